"""AWS Neuron's device plugin, for Trainium and Inferentia."""

from __future__ import annotations

from collections.abc import Iterator

from eks_efa.description.names import NEURON_RESOURCE
from eks_efa.findings import Findings
from eks_efa.plan import kubernetes
from eks_efa.plan.group.node import NodeProfile
from eks_efa.plan.kubernetes import Manifest
from eks_efa.plan.plugins import objects
from eks_efa.plan.plugins.base import DevicePlugin, PluginImage, PodResources

RESOURCE = NEURON_RESOURCE
NEWEST = "2.33.1.0"

_APP = "neuron-device-plugin"
_FIRST_VERSIONS = {"Trainium2": "2.23.0.0", "Trainium3": "2.29.0.0"}

VERBS = {
    "events": "create patch",
    "nodes": "get list watch",
    "nodes/status": "patch update",
    "pods": "get list patch update watch",
}


def suits(node: NodeProfile) -> bool:
    return node.neuron_devices > 0 and node.is_linux


def minimum_versions(node: NodeProfile) -> Iterator[tuple[str, str]]:
    accelerator = node.instance_type.accelerator
    if accelerator and accelerator.model in _FIRST_VERSIONS:
        yield _FIRST_VERSIONS[accelerator.model], accelerator.model


def _manifests(node: NodeProfile, image: PluginImage, findings: Findings) -> Iterator[Manifest]:
    node_name = objects.field_env("NODE_NAME", "spec.nodeName")
    container = {
        "image": image.reference,
        "env": [*kubernetes.env({"KUBECONFIG": "/etc/kubernetes/kubelet.conf"}), node_name],
        "securityContext": kubernetes.unprivileged(),
    }
    host_paths = (
        objects.DEVICE_PLUGINS,
        objects.HostPath("run", "/run"),
        objects.HostPath("neuron-config", "/opt/aws", "DirectoryOrCreate", read_only=True),
    )
    pod = {"serviceAccountName": objects.object_name(_APP, node), "automountServiceAccountToken": True}
    # Neuron's chart always grants nodes/proxy, which also lets its holder run commands in any pod. The plugin
    # has a pod to look up only when the scheduler has chosen its devices.
    proxy = {"nodes/proxy": "get list"} if node.spec.plugins.get("neuronScheduler") else {}
    yield from objects.service_account(_APP, node, VERBS | proxy)
    yield objects.daemon_set(_APP, node, container, host_paths, pod)


PLUGINS = (
    DevicePlugin(
        key="neuron",
        can_be_external=True,
        is_for="Linux nodes with Trainium or Inferentia",
        suits=suits,
        repository="public.ecr.aws/neuron/neuron-device-plugin",
        newest=NEWEST,
        minimum_versions=minimum_versions,
        pod_resources=lambda node: PodResources({RESOURCE: node.neuron_devices}),
        manifests=_manifests,
    ),
)
