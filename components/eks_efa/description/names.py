"""The names that Kubernetes, the device plugins and Kueue give to resources, labels and kinds."""

EFA_RESOURCE = "vpc.amazonaws.com/efa"
NEURON_RESOURCE = "aws.amazon.com/neuron"
NVIDIA_RESOURCE = "nvidia.com/gpu"
OS_LABEL = "kubernetes.io/os"

QUEUE_LABEL = "kueue.x-k8s.io/queue-name"
PRIORITY_LABEL = "kueue.x-k8s.io/priority-class"
DEFAULT_PRIORITY = "normal"  # Kueue ranks a job without the label the same.
# What every queue admits, as Kueue names it.
# Without `pod`, `deployment` and `statefulset`, whose webhooks would block all pods while Kueue is down.
QUEUED_KINDS = (
    "batch/job",
    "jobset.x-k8s.io/jobset",
    "kubeflow.org/mpijob",
    "kubeflow.org/pytorchjob",
    "ray.io/raycluster",
    "ray.io/rayjob",
    "trainer.kubeflow.org/trainjob",
)
