"""NVIDIA's device plugin. Bottlerocket runs it on the host, and takes the same keys as settings."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from eks_efa.description.names import NVIDIA_RESOURCE
from eks_efa.findings import Findings
from eks_efa.plan import kubernetes
from eks_efa.plan.group.node import NodeProfile
from eks_efa.plan.kubernetes import Manifest
from eks_efa.plan.plugins import objects
from eks_efa.plan.plugins.base import DevicePlugin, PluginImage, PodResources
from eks_efa.spec import Gpu, TimeSlicing

RESOURCE = NVIDIA_RESOURCE


def _minimum_versions(node: NodeProfile) -> Iterator[tuple[str, str]]:
    yield "v0.9.0", "the gpu keys"
    if node.instance_type.architecture == "arm64":
        yield "v0.10.0", "arm64"
    if node.spec.gpu.slicing:
        yield "v0.12.0", "time-slicing"
    if node.spec.gpu.device_list_strategy == "cdi-cri":
        yield "v0.15.0", "cdi-cri"
    if node.spec.gpu.gdrcopy:
        yield "v0.18.0", "gdrcopy"


def resource_name(node: NodeProfile) -> str:
    slicing = node.spec.gpu.slicing
    return f"{RESOURCE}.shared" if slicing and slicing.rename_by_default else RESOURCE


def _pod_resources(node: NodeProfile) -> PodResources:
    name, slicing = resource_name(node), node.spec.gpu.slicing
    count = node.gpus * (node.mig.instances if node.mig else 1) * (slicing.replicas if slicing else 1)
    # The plugin refuses a request for two time slices, and a CUDA process uses only one MIG instance.
    return PodResources({name: count}, pod_limits={name: 1} if slicing or node.mig else {})


def _security_context(gpu: Gpu) -> dict[str, Any]:
    """The privileges that NVIDIA's chart gives each mode."""
    if gpu.pass_device_specs:
        return {"privileged": True}
    # The plugin needs this capability to see the GPUs of an isolating host, and to read MIG instances.
    if gpu.isolation or gpu.mig or gpu.device_list_strategy == "volume-mounts":
        return {"capabilities": {"add": ["SYS_ADMIN"]}}
    return kubernetes.unprivileged()


def _config(slicing: TimeSlicing) -> str:
    time_slicing = {
        "renameByDefault": slicing.rename_by_default,
        "failRequestsGreaterThanOne": True,
        "resources": [{"name": RESOURCE, "replicas": slicing.replicas}],
    }
    return json.dumps({"version": "v1", "sharing": {"timeSlicing": time_slicing}})


def _manifests(node: NodeProfile, image: PluginImage, findings: Findings) -> Iterator[Manifest]:
    gpu = node.spec.gpu
    variables = {
        "DEVICE_ID_STRATEGY": gpu.device_id_strategy,
        "DEVICE_LIST_STRATEGY": gpu.device_list_strategy,
        "PASS_DEVICE_SPECS": str(gpu.pass_device_specs).lower(),
        "MIG_STRATEGY": "single" if node.mig else "none",
        # With MOFED on, each GPU container gets every EFA, whatever it requested.
        "MOFED_ENABLED": "false",
        "NVIDIA_VISIBLE_DEVICES": "all",
        "NVIDIA_DRIVER_CAPABILITIES": "compute,utility",
    }
    if gpu.slicing:
        variables["CONFIG_FILE"] = objects.CONFIG_PATH
    if node.mig:
        variables["NVIDIA_MIG_MONITOR_DEVICES"] = "all"
    if gpu.gdrcopy:
        variables["GDRCOPY_ENABLED"] = "true"
    host_paths = [objects.DEVICE_PLUGINS]
    if gpu.device_list_strategy == "cdi-cri":
        host_paths.append(objects.HostPath("cdi", "/var/run/cdi", "DirectoryOrCreate"))
        host_paths.append(objects.HostPath("driver-root", "/", read_only=True, mount_path="/driver-root"))
    container = {
        "image": image.reference,
        "env": kubernetes.env(variables),
        "securityContext": _security_context(gpu),
    }
    config = _config(gpu.slicing) if gpu.slicing else None
    yield objects.daemon_set("nvidia-device-plugin", node, container, host_paths, config=config)


PLUGINS = (
    DevicePlugin(
        key="nvidia",
        can_be_external=True,
        is_for="Linux nodes with NVIDIA GPUs",
        suits=lambda node: node.gpus > 0 and node.is_linux,
        repository="nvcr.io/nvidia/k8s-device-plugin",
        newest="v0.20.0",
        minimum_versions=_minimum_versions,
        pod_resources=_pod_resources,
        manifests=_manifests,
    ),
)
