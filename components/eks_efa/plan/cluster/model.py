"""The plan of a cluster."""

from collections.abc import Mapping
from typing import NamedTuple

from eks_efa.findings import Finding
from eks_efa.plan.addons.base import AddonPlan
from eks_efa.plan.cluster.access import AccessPlan
from eks_efa.plan.cluster.control_plane import ControlPlanePlan
from eks_efa.plan.cluster.endpoint import EndpointPlan
from eks_efa.plan.cluster.network import NetworkPlan
from eks_efa.plan.group.model import GroupPlan
from eks_efa.plan.group.node import ClusterContext
from eks_efa.spec import ClusterSpec, Namespace


class ClusterPlan(NamedTuple):
    """Every decision about a cluster. If a finding is an error, it may be shown but not deployed."""

    spec: ClusterSpec
    context: ClusterContext
    network: NetworkPlan
    endpoint: EndpointPlan
    system: GroupPlan | None
    groups: tuple[GroupPlan, ...]  # By name.
    cluster_policies: Mapping[str, str]  # ARNs by name, beyond pulumi-eks's own.
    control_plane: ControlPlanePlan
    access: AccessPlan
    addon_plans: Mapping[str, tuple[AddonPlan, ...]]  # By their add-on's name in ADDONS.
    namespaces: tuple[Namespace, ...]
    findings: tuple[Finding, ...]
    suppressed: tuple[Finding, ...]
    unchecked: tuple[str, ...]  # What only a live preview can check.

    @property
    def region(self) -> str:
        return self.context.facts.region

    @property
    def all_groups(self) -> tuple[GroupPlan, ...]:
        return (self.system, *self.groups) if self.system else self.groups

    @property
    def addons(self) -> tuple[AddonPlan, ...]:
        """The add-ons' plans, in the order that they are deployed."""
        return tuple(plan for plans in self.addon_plans.values() for plan in plans)
