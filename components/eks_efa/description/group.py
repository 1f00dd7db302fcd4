"""The description of a node group. The field names are public."""

# ruff: noqa: RUF012  # pydantic copies mutable defaults.
from __future__ import annotations

from datetime import datetime
from typing import Literal

from pydantic import Field

from eks_efa.description.base import Count, Described, TextIfKnown
from eks_efa.description.blocks import DRAIN_MINUTES, BlockCalendar, DatedBlock
from eks_efa.description.names import EFA_RESOURCE, NEURON_RESOURCE, NVIDIA_RESOURCE, OS_LABEL


class NodeHardware(Described):
    # CPU and memory left after the DaemonSets' requests.
    cpu_millis: Count
    memory_mib: Count
    cores: Count
    reduced_vcpus: int | None = None  # With threadsPerCore.
    gpus: Count
    mig: bool
    neuron_cores: Count
    has_all_efas: bool
    lacks_gpudirect: bool = False
    has_gdrcopy: bool = False
    network_gbps: int | None = None  # Of the cards in use. None unless EC2 states a steady rate.
    pods_per_node: int = Field(ge=1)


class ExpectedPlugin(Described):
    """A device plugin, and the devices that it must advertise on each node."""

    resources: dict[str, int] = {}
    kind: str | None = None  # None if the operating system or someone else runs it.
    name: str | None = None
    is_external: bool = False


class JobResources(Described):
    limits: dict[str, str] = {}
    requests: dict[str, str] = {}


class JobPod(Described):
    """The parts of a pod that takes a whole node, or one share of a shared GPU."""

    node_selector: dict[str, str]
    tolerations: list[dict[str, str]] = []
    resources: JobResources
    scheduler_name: str | None = None


class Group(Described):
    name: str
    instance_type: str
    zone: TextIfKnown = None
    node_group_name: TextIfKnown = None  # EKS's name, which a stack file does not have.
    min_size: Count
    max_size: Count
    blocks: list[DatedBlock] = []
    drain_minutes: Count = DRAIN_MINUTES  # How long before a block's end its nodes go.
    is_reclaimed: bool = False  # EC2 takes the nodes back, as on Spot and at a Capacity Block's end.
    pinned_version: str | None = None
    # None in the outputs of 0.2 and older. A taint is `key=value:Effect`; start-up taints are left out.
    labels: dict[str, str] | None = None
    taints: list[str] | None = None
    efas: Count
    allocatable: dict[str, str] = {}
    job: JobPod
    pod_annotations: dict[str, str] = {}
    node: NodeHardware
    plugins: list[ExpectedPlugin] = []
    registries: dict[str, str] = {}
    suppress: list[str] = []

    @property
    def calendar(self) -> BlockCalendar:
        return BlockCalendar(self.blocks, self.drain_minutes)

    @property
    def most_nodes(self) -> int:
        """The most nodes that it may have at once."""
        return self.calendar.possible_peak if self.blocks else self.max_size

    def nodes_due(self, now: datetime, present: int = 0) -> int:
        """The nodes that it must have. Without dates, those of the smallest block that holds `present`."""
        if self.blocks and not self.calendar.lacks_dates:
            return self.calendar.nodes_at(now)
        return min((block.size for block in self.blocks if block.size >= present), default=self.min_size)

    @property
    def is_windows(self) -> bool:
        return self.job.node_selector.get(OS_LABEL) == "windows"

    @property
    def offers_efa(self) -> bool:
        return EFA_RESOURCE in self.allocatable

    @property
    def is_shared(self) -> bool:
        """Whether a pod gets one time slice or MIG device, and not the whole node."""
        return self.node.pods_per_node > 1 or self.node.mig

    @property
    def accelerator(self) -> Literal["nvidia", "neuron"] | None:
        """The kind of device that pods can request."""
        if any(name.startswith(NVIDIA_RESOURCE) for name in self.allocatable):
            return "nvidia"
        return "neuron" if NEURON_RESOURCE in self.allocatable else None

    @property
    def lacks_plugin(self) -> bool:
        """Whether the nodes have GPUs or Neuron devices that no plugin of the stack offers."""
        return bool(self.node.gpus or self.node.neuron_cores) and not self.accelerator
