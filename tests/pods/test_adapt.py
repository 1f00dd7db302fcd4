"""A Job that was written for another cluster trains on real kubelets once it is adapted."""

import yaml

from tests.pods.cluster import Job

# Fits y = 3x. Each rank has one sample, and only their mean gradient leads to 3.
TRAIN = """
import os, torch, torch.distributed as dist
rank = int(os.environ["JOB_COMPLETION_INDEX"])
dist.init_process_group("gloo", init_method="tcp://moved-0.moved:29500", rank=rank, world_size=2)
weight, target = torch.zeros(1, requires_grad=True), (2.0, 4.0)[rank]
for _ in range(20):
    (gradient,) = torch.autograd.grad((weight - target) ** 2, weight)
    dist.all_reduce(gradient)
    weight.data -= 0.2 * gradient
open("/local/weight", "w").write(str(weight.item()))
shm = os.statvfs("/dev/shm")
print(f"weight {weight.item():.3f}", shm.f_blocks * shm.f_frsize > 2**26)
dist.destroy_process_group()
"""
MANIFEST = """
apiVersion: v1
kind: Service
metadata: {name: moved, labels: {eks-efa/job: moved}}
spec: {clusterIP: None, publishNotReadyAddresses: true, selector: {eks-efa/job: moved}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: moved, namespace: research, labels: {eks-efa/job: moved}}
spec:
  completionMode: Indexed
  completions: 2
  parallelism: 2
  backoffLimit: 0
  template:
    metadata: {labels: {eks-efa/job: moved}}
    spec:
      subdomain: moved
      restartPolicy: Never
      hostIPC: true
      nodeSelector: {node.kubernetes.io/instance-type: ml.p5.48xlarge}
      containers:
        - name: train
          image: example.invalid/job
          command: [python, train.py]
          securityContext: {capabilities: {add: [IPC_LOCK]}}
          resources: {limits: {nvidia.com/gpu: 8, vpc.amazonaws.com/efa: 32}}
          volumeMounts: [{name: shm, mountPath: /dev/shm}, {name: nvme, mountPath: /local}]
      volumes:
        - {name: shm, hostPath: {path: /dev/shm}}
        - {name: nvme, hostPath: {path: /mnt/k8s-disks/0}}
"""


def test_an_adapted_job_trains_on_two_nodes(cluster):
    cluster.add_to_image("train.py", TRAIN)

    # With neither -s nor --outputs, as a researcher runs it.
    done = cluster.run("eks-efa", "adapt", "-", "--group=gpu", "--namespace=team", stdin=MANIFEST)
    assert done.returncode == 0, done.stderr
    cluster.kubectl("create", "--filename=-", stdin=done.stdout)

    job = Job(cluster, list(yaml.safe_load_all(done.stdout))[-1])
    assert job.wait() == "Complete"
    assert ["weight 3.000 True" in job.log(index) for index in (0, 1)] == [True, True]
    assert len({job.node(0), job.node(1)} & set(cluster.node_names("gpu"))) == 2
    (container,) = job.pod(0)["spec"]["containers"]
    assert container["resources"]["limits"]["vpc.amazonaws.com/efa"] == "4"
    assert {"name": "NCCL_NET", "value": "Libfabric"} in container["env"]
