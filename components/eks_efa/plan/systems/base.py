"""The interface of an operating system."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from eks_efa.catalog.hardware import InstanceType
from eks_efa.findings import Findings
from eks_efa.plan.facts import ClusterInfo
from eks_efa.plan.group.kubelet import linux_defaults
from eks_efa.plan.group.node import KubeletConfig, NodeProfile

# The keys of a group that work on every system. A key that a system does not list is refused there.
COMMON_KEYS = frozenset(
    {
        "accept",
        "capacity",
        "diskGib",
        "gpu",
        "gpu.isolation",
        "gpu.timeSlicing",
        "image",
        "instanceType",
        "labels",
        "name",
        "os",
        "placementGroup",
        "plugins",
        "policies",
        "pricePerHour",
        "securityGroupIds",
        "size",
        "suppress",
        "tags",
        "taints",
        "threadsPerCore",
        "update",
        "version",
        "zone",
    }
)
LINUX_KEYS = COMMON_KEYS | {
    "deviceOwnership",
    "efa",
    "gpu.deviceIdStrategy",
    "gpu.deviceListStrategy",
    "gpu.passDeviceSpecs",
    "hugepagesMib",
    "kubelet",
    "localDisks",
    "repair",
}

NOT_BOTTLEROCKET = {
    "bottlerocket": ("These settings are Bottlerocket's.", "remove them, or use os: bottlerocket.")
}


class OperatingSystem(NamedTuple):
    title: str
    # EKS's AMI types, by architecture and by "nvidia", "neuron" or None.
    ami_types: Mapping[tuple[str, str | None], str]
    release_pattern: str  # A group named `kubernetes` holds the version, where a release has one.
    sample_release: str
    pod_volume: str
    supported_keys: frozenset[str]  # Those under `gpu` are written like `gpu.mig`.
    refused_keys: Mapping[str, tuple[str, str]]  # The reason and the fix for keys that it is known to lack.
    check: Callable[[NodeProfile, Findings], None]
    user_data: Callable[[NodeProfile, ClusterInfo], str | None]
    kubernetes_os: str = "linux"
    # Prefixes of the types that the image has no driver for, though it has their architecture and vendor.
    unsupported_types: tuple[str, ...] = ()
    other_volumes: tuple[str, ...] = ()
    host_plugins: frozenset[str] = frozenset()  # Those that the system runs itself.
    kubelet_defaults: Callable[[NodeProfile], KubeletConfig] = linux_defaults
    # Updates the node with what the system's own settings key changes about it.
    with_raw_settings: Callable[[NodeProfile], NodeProfile] = lambda node: node
    # What the cluster must have for these nodes, beyond what EKS arranges for Linux.
    access_entry_type: str | None = None
    cluster_policies: tuple[str, ...] = ()
    cni: Mapping[str, str] = {}
    bakes_image: Callable[[NodeProfile], bool] = lambda node: False

    def ami_type(self, instance_type: InstanceType) -> str | None:
        if instance_type.name.startswith(self.unsupported_types):
            return None
        vendor = next((kind for kind in ("nvidia", "neuron") if instance_type.devices(kind)), None)
        return self.ami_types.get((instance_type.architecture, vendor))
