"""The shape of an add-on: a cluster-wide feature whose plan is plain data."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from eks_efa.catalog.eks_addons import KNOWN_ADDONS
from eks_efa.description import Claim, ExpectedWorkload, NamespaceQueue
from eks_efa.findings import Findings
from eks_efa.plan.group.model import SYSTEM_GROUP, GroupPlan
from eks_efa.plan.group.node import GROUP_LABEL, ClusterContext
from eks_efa.plan.impact import IN_PLACE, Impact
from eks_efa.plan.kubernetes import Manifest
from eks_efa.plan.pod_roles import PodRole
from eks_efa.spec import ClusterSpec, Namespace

ON_SYSTEM_GROUP = {GROUP_LABEL: SYSTEM_GROUP}
"""The node selector of a controller, which must not keep an autoscaled node up."""


class ClusterView(NamedTuple):
    """What an add-on plans from. Groups are planned first, so no add-on can feed a launch template."""

    spec: ClusterSpec
    context: ClusterContext
    system: GroupPlan | None  # None after an error.
    groups: tuple[GroupPlan, ...]  # By name, without the system group.
    namespaces: tuple[Namespace, ...]

    def at_group(self, group: GroupPlan, findings: Findings) -> Findings:
        """The view at one of `groups`, from the view at the cluster."""
        return findings.at("nodeGroups", self.spec.node_groups.index(group.spec), group=group.name)


class EksAddon(NamedTuple):
    name: str
    version: str | None = None
    configuration: Mapping[str, Any] = {}
    roles: tuple[PodRole, ...] = ()
    sends_empty_configuration: bool = False  # Without this, EKS keeps the values that it has.
    optional_keys: tuple[str, ...] = ()  # Keys of `configuration`, at any depth, that are only defaults.

    def takes_role(self, role: PodRole) -> bool:
        """Whether EKS associates the role with the add-on. Any other needs an association of its own."""
        return self.name not in KNOWN_ADDONS or role.service_account in KNOWN_ADDONS[self.name].accounts


class HelmRelease(NamedTuple):
    name: str
    chart: str  # An oci:// address, or a name in `repository`.
    version: str
    namespace: str
    values: Mapping[str, Any]
    repository: str | None = None


class AwsResources:
    """The base of an add-on's own AWS resources. `resources.addons.aws` has a builder for each kind."""


class CostItem(NamedTuple):
    name: str
    hourly: float | None  # US dollars. None if the price is unknown.


@dataclass(frozen=True, kw_only=True)
class AddonPlan:
    """One unit that is added and removed as a whole. Its parts are created in the order of these fields.

    Configuration, values, policies and manifests may hold a `Ref`.
    """

    name: str  # Part of its resources' logical names, so it can never change.
    title: str  # The label of its lines in `plan`: at most 10 characters.
    summary: tuple[str, ...]
    on_removal: Impact
    requires: tuple[str, ...] = ()  # Names of earlier plans. Every plan follows `core`.
    after_groups: tuple[str, ...] = ()  # Node groups that its pods read as they start.
    aws: tuple[AwsResources, ...] = ()
    roles: tuple[PodRole, ...] = ()  # For pods that are not an EKS add-on's.
    eks_addons: tuple[EksAddon, ...] = ()
    releases: tuple[HelmRelease, ...] = ()
    objects: Mapping[str, Manifest] = field(default_factory=dict)  # By a name that can never change.
    endpoints: tuple[str, ...] = ()  # The interface endpoints that it needs without NAT.
    zones: tuple[str, ...] = ()  # Where it needs a subnet, whatever the groups do: see `subnet_in`.
    costs: tuple[CostItem, ...] = ()
    claims: tuple[Claim, ...] = ()
    queues: tuple[NamespaceQueue, ...] = ()
    workloads: tuple[ExpectedWorkload, ...] = ()  # For `verify`, which also checks those among `objects`.

    @property
    def all_roles(self) -> tuple[PodRole, ...]:
        """Its own roles, and then those of its EKS add-ons."""
        return (*self.roles, *(role for addon in self.eks_addons for role in addon.roles))


class Addon(NamedTuple):
    keys: tuple[str, ...]  # The cluster keys that it reads.
    plan: Callable[[ClusterView, Findings], Iterable[AddonPlan]]  # The findings are at the cluster.
    on_edit: Callable[[AddonPlan, AddonPlan], Impact]  # From a deployed plan to another of the same name.
    registries: tuple[str, ...] = ()  # The hosts of its images, which `registries` may mirror.


def edits_in_place(old: AddonPlan, new: AddonPlan) -> Impact:
    """The `on_edit` of an add-on that no edit can harm."""
    return IN_PLACE
