"""TensorWorks' DirectX device plugins for Windows, as HostProcess containers."""

from __future__ import annotations

from collections.abc import Iterator

from eks_efa.findings import Findings
from eks_efa.plan import kubernetes
from eks_efa.plan.group.node import NodeProfile
from eks_efa.plan.kubernetes import Manifest
from eks_efa.plan.plugins import objects
from eks_efa.plan.plugins.base import DevicePlugin, PluginImage, PodResources

DISPLAY = "directx.microsoft.com/display"


def _shares(node: NodeProfile) -> int:
    return node.spec.gpu.slicing.replicas if node.spec.gpu.slicing else 1


def _plugin(driver_model: str, *, drives_ec2_gpus: bool) -> DevicePlugin:
    def manifests(node: NodeProfile, image: PluginImage, findings: Findings) -> Iterator[Manifest]:
        variables = {f"{driver_model.upper()}_DEVICE_PLUGIN_MULTITENANCY": str(_shares(node))}
        host_process = {"hostProcess": True, "runAsUserName": "NT AUTHORITY\\SYSTEM"}
        pod = {"hostNetwork": True, "securityContext": {"windowsOptions": host_process}}
        container = {"image": image.reference, "env": kubernetes.env(variables)}
        yield objects.daemon_set(f"{driver_model}-device-plugin", node, container, pod=pod)

    def pod_resources(node: NodeProfile) -> PodResources:
        if not drives_ec2_gpus:
            return PodResources()
        return PodResources({DISPLAY: node.gpus * _shares(node)}, {DISPLAY: 1})

    return DevicePlugin(
        key=driver_model,
        is_for="Windows nodes with a GPU",
        suits=lambda node: node.gpus > 0 and node.kubernetes_os == "windows",
        repository=f"docker.io/tensorworks/{driver_model}-device-plugin",
        newest="0.0.1",
        pod_resources=pod_resources,
        manifests=manifests,
    )


# MCDM advertises directx.microsoft.com/compute, for compute-only devices. With the GRID driver there are 0.
PLUGINS = (_plugin("wddm", drives_ec2_gpus=True), _plugin("mcdm", drives_ec2_gpus=False))
