"""The hardware of an instance type."""

from typing import NamedTuple


class Card(NamedTuple):
    """A network card: how many interfaces it holds, and of which types."""

    slots: int
    # None where EC2 was asked through Pulumi, which does not pass the types on.
    interface_types: tuple[str, ...] | None

    def takes(self, interface_type: str) -> bool:
        return self.interface_types is None or interface_type in self.interface_types


class Accelerator(NamedTuple):
    kind: str  # "nvidia", "neuron", or the maker of a device that no EKS image has a driver for.
    model: str
    devices: int


class InstanceType(NamedTuple):
    name: str
    architecture: str
    vcpus: int
    memory_mib: int
    cards: tuple[Card, ...]
    max_efas: int
    addresses_per_interface: int
    bandwidth: str
    accelerator: Accelerator | None
    nvme_gb: int
    purchase_options: tuple[str, ...]
    cluster_placement: bool
    # The cards that get an EFA, where AWS recommends fewer than would fit.
    recommended_efa_cards: tuple[int, ...] | None = None
    card_bandwidth: str | None = None  # Of the first network card. None if it is the only one.
    threads_per_core: int = 1
    has_cpu_options: bool = False  # Whether a launch template can set the threads. Not on bare metal.
    ebs_mbps: int | None = None  # The most that it moves to and from EBS, in MB/s.

    @property
    def family(self) -> str:
        return self.name.partition(".")[0]

    @property
    def cores(self) -> int:
        return self.vcpus // self.threads_per_core

    @property
    def default_efas(self) -> int:
        """How many EFAs give it its full bandwidth."""
        return len(self.recommended_efa_cards or ()) or self.max_efas

    def devices(self, kind: str) -> int:
        """How many accelerators of this kind it has."""
        return self.accelerator.devices if self.accelerator and self.accelerator.kind == kind else 0
