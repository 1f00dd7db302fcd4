"""The plan of a node group."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from eks_efa.plan.facts import UNBUILT_CLUSTER, ClusterInfo, DeployedGroup
from eks_efa.plan.group.capacity import CapacityPlan
from eks_efa.plan.group.image import ImagePlan
from eks_efa.plan.group.labels import node_labels
from eks_efa.plan.group.node import NodeProfile
from eks_efa.plan.group.placement import Placement
from eks_efa.plan.group.pod_share import pod_fields
from eks_efa.plan.plugins.base import PluginPlan
from eks_efa.plan.systems.base import OperatingSystem
from eks_efa.spec import NodeGroupSpec

SYSTEM_GROUP = "system"  # The name of a cluster's own group.
NAME_STEM_LENGTH = 20  # How much of a group's name starts that of its EKS node group.


class Volume(NamedTuple):
    device: str
    gib: int | None  # None keeps the image's size.
    throughput: int | None = None  # MiB/s. None is gp3's baseline.
    iops: None = None  # Always gp3's baseline. `plan --json` shows it.


@dataclass
class LazyUserData:
    """Renders user data on first use. That is slow, and `eks-efa plan` seldom needs it."""

    os: OperatingSystem
    node: NodeProfile

    @cached_property
    def text(self) -> str | None:
        return self.os.user_data(self.node, UNBUILT_CLUSTER)


class GroupPlan(NamedTuple):
    """Every decision about a node group."""

    node: NodeProfile
    os: OperatingSystem
    image: ImagePlan
    zone: str | None  # An id, or a name that only the account can resolve.
    capacity: CapacityPlan
    placement: Placement
    volumes: tuple[Volume, ...]
    plugins: tuple[PluginPlan, ...]
    allocatable: Mapping[str, str]  # The devices and huge pages that each node advertises.
    policies: tuple[str, ...]
    tags: Mapping[str, str]
    node_template_tags: Mapping[str, str]
    lazy_user_data: LazyUserData
    # The group as it is in each block that has an image or a version of its own, by the block's id.
    block_plans: Mapping[str, GroupPlan] = {}

    def during(self, reservation_id: str | None) -> GroupPlan:
        """The plan for the nodes in one of the group's blocks."""
        return self.block_plans.get(reservation_id or "", self)

    @property
    def pinned_version(self) -> str | None:
        """The Kubernetes version of the nodes, if it is pinned to the same one in every block."""
        versions = {self.during(group.reservation_id).image.version for group in self.capacity.managed_groups}
        return versions.pop() if len(versions) == 1 else None

    @property
    def name(self) -> str:
        return self.node.group

    @property
    def spec(self) -> NodeGroupSpec:
        return self.node.spec

    @property
    def deployed(self) -> DeployedGroup | None:
        """The group as it is deployed. None if it is new, or if no state was read."""
        return (self.node.context.facts.deployed_groups or {}).get(self.name)

    @property
    def labels(self) -> dict[str, str]:
        return node_labels(self.node, self.allocatable)

    @property
    def is_autoscaled(self) -> bool:
        return self.spec.has_size_range

    @property
    def why_one_zone(self) -> str | None:
        """None if the nodes may be spread over zones."""
        reasons = {
            "EFA traffic stays inside one zone": self.node.efas,
            "A placement group is in one zone": self.placement.kind != "none",
            "Reserved capacity is in one zone": self.capacity.is_reserved,
        }
        return next((text for text, holds in reasons.items() if holds), None)

    @property
    def name_stem(self) -> str:
        """The start of its EKS node groups' names. The provider allows 37 characters in the whole prefix."""
        return self.name[:NAME_STEM_LENGTH]

    @property
    def name_prefix(self) -> str:
        """The prefix of its EKS node groups' names. A new one replaces the group, which two edits need.

        EKS cannot move a group between its own images and others. And an update onto a reservation would
        roll the nodes before it set the strategy that a reservation needs. So would the way to `size: 0` with
        `reserve`, which leaves the group with no reservation.
        """
        custom = "-custom" if self.image.is_custom else ""
        is_parked = self.capacity.makes_reservation and not self.spec.max_size
        reserved = "-reserved" if self.capacity.is_reserved and not is_parked else ""
        return f"{self.name_stem}{custom}{reserved}-"

    @property
    def user_data(self) -> str | None:
        """With a custom image this has placeholders for the cluster: see `user_data_for`."""
        return self.lazy_user_data.text

    def user_data_for(self, cluster: ClusterInfo) -> str | None:
        return self.os.user_data(self.node, cluster) if self.image.is_custom else self.user_data

    @property
    def job(self) -> dict[str, Any]:
        """The parts of a pod that takes a whole node, or one share of a shared GPU."""
        return pod_fields(self.node, self.plugins)
