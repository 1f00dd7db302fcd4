"""A cluster, short ways to write manifests, and `adapt` on text."""

import functools
import re
import tempfile
from pathlib import Path
from typing import NamedTuple

import yaml

from eks_efa.adapt import adapt
from eks_efa.adapt.keys import Report
from eks_efa.description import read_outputs
from tests.helpers import HPC7G, P5, ROOT, TRN2, group
from tests.jobs.helpers import outputs_of

EFA, GPU, NEURON, PAGES = "vpc.amazonaws.com/efa", "nvidia.com/gpu", "aws.amazon.com/neuron", "hugepages-2Mi"
GROUP_LABEL, QUEUE_LABEL = "eks-efa/node-group", "kueue.x-k8s.io/queue-name"
GROUPS = (
    group(P5, name="gpu", size=4),
    group("p4d.24xlarge", name="p4d"),
    group(TRN2, name="trn"),
    group(HPC7G, name="cpu"),
    group("g5.xlarge", name="sliced", efa=False, gpu={"timeSlicing": 4}),
)
NAMESPACES = ["team", {"name": "strict", "podSecurity": "restricted"}]
OPERATORS = {"jobset": True, "kuberay": True, "lws": True}

# The manifests of the manual, by their first kind.
SAMPLES = re.findall(
    r"^```yaml other\n(.*?)^```", (ROOT / "docs/tools.md").read_text(), re.DOTALL | re.MULTILINE
)
RECIPES = {kind[1]: text for text in SAMPLES if (kind := re.search(r"^kind: (\w+)", text, re.MULTILINE))}


@functools.cache
def outputs():
    return outputs_of(*GROUPS, namespaces=NAMESPACES, queue=True, operators=OPERATORS)


@functools.cache
def described():
    return read_outputs(outputs())


class Adapted(NamedTuple):
    text: str
    report: Report

    @property
    def objects(self):
        return list(filter(None, yaml.safe_load_all(self.text)))

    @property
    def pod(self):
        return pod_specs(self.objects)[-1]

    @property
    def limits(self):
        return limits_of(self.pod)

    @property
    def todos(self):
        return "\n".join(map(str, self.report.todos))

    @property
    def warnings(self):
        return "\n".join(map(str, self.report.warnings))


def adapted(*manifests, group="gpu", namespace="team", cluster=None):
    """Takes objects, or a file's text or bytes."""
    content = manifests[0] if isinstance(manifests[0], str | bytes) else yaml.safe_dump_all(manifests)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "job.yaml")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return Adapted(*adapt(path, cluster or described(), group, namespace))


def pod(limits=None, container=None, **keys):
    """By default it asks for 8 GPUs."""
    resources = {"resources": {"limits": {GPU: 8} if limits is None else limits}} if limits != {} else {}
    return {"containers": [{"name": "main", "image": "image"} | resources | (container or {})]} | keys


def job(spec=None, pods=2):
    template = {"spec": {"restartPolicy": "Never"} | (spec or pod())}
    return manifest("batch/v1", "Job", parallelism=pods, template=template)


def manifest(api_version, kind, **spec):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": "train"}, "spec": spec}


def mpi_job(launcher, worker=None):
    specs = {
        "Launcher": {"replicas": 1, "template": {"spec": launcher}},
        "Worker": {"replicas": 2, "template": {"spec": worker or pod()}},
    }
    return manifest("kubeflow.org/v2beta1", "MPIJob", mpiReplicaSpecs=specs)


def ray_cluster(head, worker, **keys):
    workers = [{"groupName": "workers", "replicas": 2, "template": {"spec": worker}}]
    return {"headGroupSpec": {"template": {"spec": head}}, "workerGroupSpecs": workers} | keys


def mounting(path, **mount):
    """A pod that mounts a path of its node."""
    mounts = {"volumeMounts": [{"name": "host", "mountPath": path} | mount]}
    return pod(container=mounts, volumes=[{"name": "host", "hostPath": {"path": path}}])


def env(**variables):
    return {"env": [{"name": name, "value": value} for name, value in variables.items()]}


def pod_specs(value):
    if isinstance(value, dict) and "containers" in value:
        return [value]
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [spec for item in items for spec in pod_specs(item)]


def limits_of(spec):
    limits = spec["containers"][0].get("resources", {}).get("limits", {})
    return {name: str(amount) for name, amount in limits.items()}


def variables_of(spec):
    return {each["name"]: each.get("value") for each in spec["containers"][0].get("env", ())}


def _context(**keys):
    return pod(container={"securityContext": keys})


# Pods that `baseline`, or the stack's own policy, rejects. `adapt` can mend these.
MENDED = {
    "shm": mounting("/dev/shm/"),
    "nvme": mounting("/mnt/k8s-disks/0"),
    "infiniband": mounting("/dev/infiniband"),
    "gdrdrv": mounting("/dev/gdrdrv"),
    "unmounted": pod(volumes=[{"name": "unused", "hostPath": {"path": "/data"}}]),
    "network": pod(container={"ports": [{"containerPort": 80, "hostPort": 80}]}, hostNetwork=True),
    "ipc": pod(hostIPC=True),
    "privileged": _context(privileged=True),
    "locked-memory": _context(capabilities={"add": ["IPC_LOCK", "CHOWN", "SYS_RESOURCE"]}),
    "all-gpus": pod(container=env(NVIDIA_VISIBLE_DEVICES="all")),
}
# For these it can only name the need, in the words that are the key.
NEEDY = {
    "the node's /data": mounting("/data"),
    "the node's /mnt/k8s-disks/0/model": mounting("/mnt/k8s-disks/0/model", readOnly=True),
    "the node's processes": pod(hostPID=True),
    "the node's port 80": pod(container={"ports": [{"containerPort": 80, "hostPort": 80}]}),
    "SYS_ADMIN": _context(capabilities={"add": ["SYS_ADMIN"]}),
    "seccompProfile Unconfined": _context(seccompProfile={"type": "Unconfined"}),
    "appArmorProfile Unconfined": _context(appArmorProfile={"type": "Unconfined"}),
    "seLinuxOptions spc_t": _context(seLinuxOptions={"type": "spc_t"}),
    "net.core.somaxconn": pod(securityContext={"sysctls": [{"name": "net.core.somaxconn", "value": "9"}]}),
    "a named host": pod(container={"livenessProbe": {"tcpSocket": {"host": "example.invalid", "port": 80}}}),
    "a privileged container": pod(
        initContainers=[{"name": "tune", "image": "image", "securityContext": {"privileged": True}}]
    ),
}
