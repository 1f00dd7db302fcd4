"""The description of one node, which a group's operating system and plugins are planned from."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from eks_efa.catalog.hardware import InstanceType
from eks_efa.plan.cluster.cni import PodAddressing
from eks_efa.plan.facts import Facts
from eks_efa.plan.group.interfaces import Layout, bandwidth
from eks_efa.plan.refs import Ref
from eks_efa.spec import NodeGroupSpec, Taint

GROUP_LABEL = "eks-efa/node-group"
HUGEPAGES = "hugepages-2Mi"

# Those of the CSI drivers and Cilium, and the prefixes that Cluster Autoscaler takes for start-up taints.
_STARTUP_TAINT = re.compile(r"/agent-not-ready$|^(startup|ignore)-taint\.cluster-autoscaler\.kubernetes\.io/")
# According to aws-ofi-nccl's maintainers.
_NO_GPUDIRECT = ("g4dn.", "g5.", "g6.", "g6e.", "gr6.", "g7e.8xlarge", "p3dn.")

KubeletConfig = Mapping[str, Any]  # Under KubeletConfiguration's names.


class ClusterContext(NamedTuple):
    """The cluster that a group joins."""

    facts: Facts
    version: str | None = None  # None until a cluster of the caller's has been read.
    is_efa_cluster: bool = False  # Made by EfaCluster, so that its CNI and add-ons are known.
    has_new_vpc: bool = False  # Made by EfaCluster, so that its tenancy is known.
    has_internet: bool = True
    has_autoscaler: bool = False  # Ours, from the `autoscaler` key.
    addressing: PodAddressing = PodAddressing()  # Known for an EfaCluster only.
    registries: Mapping[str, str] = {}
    tags: Mapping[str, str] = {}
    suppress: tuple[str, ...] = ()
    disk_key: str | Ref | None = None  # The KMS key of the nodes' volumes.
    permissions_boundary: str | Ref | None = None  # A policy's ARN, for every role.


class CpuOptions(NamedTuple):
    core_count: int
    threads_per_core: int


class Mig(NamedTuple):
    profile: str
    instances: int  # On each GPU.


@dataclass(frozen=True, kw_only=True)
class NodeProfile:
    """Any one node of a group."""

    group: str
    spec: NodeGroupSpec
    context: ClusterContext
    instance_type: InstanceType
    interfaces: Layout
    kubernetes_os: str
    host_plugins: frozenset[str]
    hugepages_mib: int
    raid0: bool
    kubelet: KubeletConfig  # What the user data sets from the `kubelet` key.
    taints: tuple[Taint, ...]
    mig: Mig | None = None
    kubelet_defaults: KubeletConfig = field(default_factory=dict)  # The system's own.
    # From the `bottlerocket` key.
    raw_kubelet: KubeletConfig = field(default_factory=dict)
    hugepages_1gi: int = 0
    # These reach the launch template. None leaves EC2's default.
    cpu_options: CpuOptions | None = None
    disk_throughput: int | None = None  # MiB/s of the volume that pods use.

    @property
    def is_linux(self) -> bool:
        return self.kubernetes_os == "linux"

    @cached_property
    def efas(self) -> int:
        return sum(interface.has_efa for interface in self.interfaces)

    @property
    def vcpus(self) -> int:
        """The CPUs that the node sees. Quotas and prices count `instance_type.vcpus`."""
        options = self.cpu_options
        return options.core_count * options.threads_per_core if options else self.instance_type.vcpus

    @property
    def bandwidth(self) -> str:
        """Of the network cards that the node has an interface on."""
        return bandwidth(self.instance_type, self.interfaces)

    @property
    def ip_cards(self) -> list[int]:
        """The network cards after the first that have an IP address."""
        return sorted({nic.card for nic in self.interfaces if nic.card and nic.has_address})

    @property
    def has_multi_nic(self) -> bool:
        """Whether eks-efa sets up the CNI to give pods an interface on each of `ip_cards`."""
        return bool(self.ip_cards) and self.context.is_efa_cluster and self.spec.os != "bottlerocket"

    @property
    def pod_annotations(self) -> dict[str, str]:
        """What a pod needs to use the whole node."""
        return {"k8s.amazonaws.com/nicConfig": "multi-nic-attachment"} if self.has_multi_nic else {}

    @property
    def disk_gib(self) -> int:
        """The size of the EBS volume for pods."""
        return self.spec.disk_gib or (200 if self.instance_type.accelerator else 100)

    @cached_property
    def kubelet_overrides(self) -> KubeletConfig:
        """Every kubelet setting that the user data makes."""
        return _merged(self.raw_kubelet, self.kubelet)

    @cached_property
    def kubelet_in_effect(self) -> KubeletConfig:
        return _merged(self.kubelet_defaults, self.kubelet_overrides)

    @property
    def gpus(self) -> int:
        """Physical GPUs, however they are split or shared."""
        return self.instance_type.devices("nvidia")

    @property
    def neuron_devices(self) -> int:
        return self.instance_type.devices("neuron")

    @property
    def has_gpus_or_neuron(self) -> bool:
        """Whether it has one of the two kinds of accelerator that EKS's images have drivers for."""
        return self.gpus > 0 or self.neuron_devices > 0

    @property
    def version(self) -> str | None:
        """The nodes' Kubernetes version, where it is known."""
        return self.spec.version or self.context.version

    @property
    def selector(self) -> dict[str, str]:
        return {GROUP_LABEL: self.group}

    @property
    def derived_labels(self) -> dict[str, str]:
        # NVIDIA's charts select on this label, which EKS's images set only from Kubernetes 1.35.
        has_gpus = self.gpus and self.is_linux
        return self.selector | ({"nvidia.com/gpu.present": "true"} if has_gpus else {})

    @property
    def labels(self) -> dict[str, str]:
        return dict(sorted((self.spec.labels | self.derived_labels).items()))

    @property
    def node_labels_flag(self) -> str:
        """The kubelet's flag on a custom image. EKS adds the user's labels and taints later."""
        return "--node-labels=" + ",".join(f"{key}={value}" for key, value in self.derived_labels.items())

    @property
    def lasting_taints(self) -> tuple[Taint, ...]:
        """The taints, less those that hold jobs back until an agent is ready and removes them."""
        return tuple(taint for taint in self.taints if not _STARTUP_TAINT.search(taint.key))

    @property
    def tolerations(self) -> list[dict[str, str]]:
        """What a DaemonSet needs to run on the node."""
        return [toleration(taint) for taint in self.taints]

    @property
    def lacks_gpudirect(self) -> bool:
        """Whether EFA traffic between its GPUs must go through the host's memory."""
        return bool(self.efas and self.instance_type.name.startswith(_NO_GPUDIRECT))


def toleration(taint: Taint) -> dict[str, str]:
    match = {"operator": "Equal", "value": taint.value} if taint.value else {"operator": "Exists"}
    return {"key": taint.key, **match, "effect": taint.effect}


def _merged(base: KubeletConfig, over: KubeletConfig) -> KubeletConfig:
    """Merges maps key by key, as the kubelet merges a drop-in file."""
    maps = {key: {**base.get(key, {}), **value} for key, value in over.items() if isinstance(value, Mapping)}
    return {**base, **over, **maps}
