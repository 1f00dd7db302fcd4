"""AWS's EFA device plugin, with the privileges that AWS's chart gives each version."""

from __future__ import annotations

from collections.abc import Iterator

from eks_efa.description.names import EFA_RESOURCE
from eks_efa.findings import Findings
from eks_efa.plan import kubernetes
from eks_efa.plan.group.node import NodeProfile
from eks_efa.plan.kubernetes import Manifest
from eks_efa.plan.plugins import objects
from eks_efa.plan.plugins.base import DevicePlugin, PluginImage, PodResources
from eks_efa.plan.versions import before

RESOURCE = EFA_RESOURCE

_NEWEST = "v0.5.20"
_LAST_UNPRIVILEGED = "v0.5.8"  # Later ones read the host, to pair each EFA with the accelerator beside it.


def _minimum_versions(node: NodeProfile) -> Iterator[tuple[str, str]]:
    name = node.instance_type.name
    if node.instance_type.architecture == "arm64":
        yield "v0.3.3", "arm64"
    if name.startswith(("p6", "p7")):
        yield "v0.5.10", f"{name}: it would count NVLink controllers as EFAs"
    if name.startswith("p6e"):
        yield "v0.5.14", name


def _manifests(node: NodeProfile, image: PluginImage, findings: Findings) -> Iterator[Manifest]:
    host_paths = [objects.DEVICE_PLUGINS, objects.HostPath("infiniband", "/dev/infiniband/")]
    security = kubernetes.unprivileged()
    if before(_LAST_UNPRIVILEGED, image.version):
        security = {"privileged": True, "allowPrivilegeEscalation": True, "runAsUser": 0}
        host_paths.append(objects.HostPath("neuron", "/opt/aws/neuron/", "DirectoryOrCreate"))
    # The image runs as root, so runAsNonRoot would stop it from starting.
    container = {"image": image.reference, "securityContext": security | {"runAsNonRoot": False}}
    yield objects.daemon_set("efa-device-plugin", node, container, host_paths, {"hostNetwork": True})


PLUGINS = (
    DevicePlugin(
        key="efa",
        can_be_external=True,
        is_for="nodes with an EFA",
        suits=lambda node: node.efas > 0,
        repository="eks/eks/aws-efa-k8s-device-plugin",
        newest=_NEWEST,
        default_version=lambda node: _NEWEST if node.has_gpus_or_neuron else _LAST_UNPRIVILEGED,
        minimum_versions=_minimum_versions,
        pod_resources=lambda node: PodResources({RESOURCE: node.efas}),
        manifests=_manifests,
    ),
)
