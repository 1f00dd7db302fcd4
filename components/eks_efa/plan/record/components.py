"""The record of each kind of component, from its plan and its arguments."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from eks_efa.plan.addons import isolation
from eks_efa.plan.addons.base import AddonPlan
from eks_efa.plan.addons.eks_addons import listed_addons
from eks_efa.plan.cluster.access import unlisted_kubeconfig_role
from eks_efa.plan.cluster.control_plane import NEVER_EXPIRE
from eks_efa.plan.cluster.endpoint import EVERYWHERE
from eks_efa.plan.cluster.model import ClusterPlan
from eks_efa.plan.cluster.subnets import VPC_ID
from eks_efa.plan.group.model import GroupPlan
from eks_efa.plan.record import entries
from eks_efa.plan.record.addons import addon_entries
from eks_efa.plan.record.groups import (
    CLUSTER_ARGUMENT,
    SECURITY_GROUP_ARGUMENTS,
    group_entries,
    group_of,
    subnets_argument,
)
from eks_efa.plan.record.model import Arguments, Entry, Group, Record, Restriction, text_of
from eks_efa.plan.refs import Ref

BOUNDARY_ARGUMENT = Ref("permissions_boundary")


def cluster_record(plan: ClusterPlan, arguments: Arguments) -> Record:
    """The record of a stack file or an `EfaCluster`."""
    arguments = with_subnets(plan, arguments)
    items = [
        *_cluster_entries(plan, arguments),
        *_access_entries(plan),
        *_namespace_entries(plan),
        *addon_entries(plan.addons, listed_addons(plan.spec), arguments),
        *(item for group in plan.all_groups for item in group_entries(group, arguments)),
    ]
    return record_of(
        [*items, *_boundary(plan.context.permissions_boundary, items, arguments)],
        {group.name: group_of(group, arguments) for group in plan.all_groups},
        [*plan.spec.accept, *(id_ for group in plan.groups for id_ in group.spec.accept)],
    )


def group_record(plan: GroupPlan, arguments: Arguments) -> Record:
    """The record of an `EfaNodeGroup`."""
    items = list(group_entries(plan, arguments))
    boundary = _boundary(plan.node.context.permissions_boundary, items, arguments)
    record = record_of([*items, *boundary], {plan.name: group_of(plan, arguments)}, plan.spec.accept)
    return record.model_copy(update={"has_one_group": True})


def storage_record(plans: Sequence[AddonPlan], accept: Iterable[str], arguments: Arguments) -> Record:
    """The record of a `SharedStorage`."""
    items = list(addon_entries(plans, (), arguments))
    if any(plan.aws for plan in plans):
        clients = (name for name in arguments if name.startswith(SECURITY_GROUP_ARGUMENTS))
        items += [entries.client_rules(name, {"id": arguments[name]}) for name in clients]
    boundary = BOUNDARY_ARGUMENT if BOUNDARY_ARGUMENT.name in arguments else None
    return record_of([*items, *_boundary(boundary, items, arguments)], {}, accept)


def operators_record(plans: Sequence[AddonPlan], accept: Iterable[str], arguments: Arguments) -> Record:
    """The record of a `JobOperators`. Moving it to another cluster removes each operator from the old one."""
    items = dict(addon_entries(plans, (), arguments))
    for id_ in (entries.feature_id(plan.name) for plan in plans):
        if isinstance(entry := items.get(id_), Entry):
            on_change = f"In the old {{}}: {entry.on_removal}"
            fixed = {"cluster": arguments[CLUSTER_ARGUMENT]}
            items[id_] = entry.model_copy(update={"on_change": on_change, "fixed": fixed})
    return record_of(items.items(), {}, accept)


def found_by_lookups(plan: ClusterPlan) -> list[Record]:
    """What is there already, whoever made it: a log group outlives its cluster, and is imported."""
    retentions = plan.context.facts.log_groups.values()
    return [record_of([entries.logs(days)], {}) for days in retentions if days is not None]


def record_of(
    items: Iterable[entries.Item], groups: Mapping[str, Group], accept: Iterable[str] = ()
) -> Record:
    by_id = dict(items)
    return Record(
        entries={id_: item for id_, item in by_id.items() if isinstance(item, Entry)},
        restrictions={id_: item for id_, item in by_id.items() if isinstance(item, Restriction)},
        groups=dict(groups),
        accept=tuple(dict.fromkeys(accept)),
    )


def with_subnets(plan: ClusterPlan, arguments: Arguments) -> Arguments:
    """The arguments, and the subnets of each group that the plan itself knows."""
    planned = {subnets_argument(group): subnets for group, subnets in plan.network.group_subnets.items()}
    return {**planned, **arguments}


def _cluster_entries(plan: ClusterPlan, arguments: Arguments) -> Iterator[entries.Item]:
    network, control_plane = plan.spec.network, plan.control_plane
    yield entries.cluster(
        region=plan.region,
        name=plan.spec.name or "",
        vpc=arguments.get(VPC_ID.name, network.vpc_id or network.cidr),
        has_secrets_key=control_plane.secrets_key is not None,
    )
    if EVERYWHERE not in plan.endpoint.public_cidrs:
        yield entries.allow_list()
    if plan.network.new_vpc and network.egress == "nat":
        yield entries.internet()
    if control_plane.log_types:
        yield entries.logs(
            control_plane.log_group.retention_days if control_plane.log_group else NEVER_EXPIRE
        )


def _access_entries(plan: ClusterPlan) -> Iterator[entries.Item]:
    """Removing an admin plainly says what it does, unless Pulumi signs in as that admin."""
    yield from ((f"admin:{arn}", Entry()) for arn in plan.spec.admins)
    if role := unlisted_kubeconfig_role(plan.spec):
        reason = f"Pulumi signs in as {role}, so it will lose its own access to Kubernetes."
        yield f"access-removed:{role}", Restriction(reason=reason, affects=(f"admin:{role}",))


def _namespace_entries(plan: ClusterPlan) -> Iterator[entries.Item]:
    namespaces = [entries.namespace(namespace.name) for namespace in plan.namespaces]
    yield from namespaces
    if any(addon.name == isolation.NAME for addon in plan.addons):
        affects = (id_ for id_, _ in namespaces)
        yield entries.isolation(affects, admits_load_balancers=bool(isolation.pod_cidrs_of(plan.spec)))


def _boundary(arn: str | Ref | None, items: list[entries.Item], arguments: Arguments) -> list[entries.Item]:
    roles = (id_ for id_, _ in items if id_.startswith(entries.role_id("")))
    return [entries.boundary(text_of(arn, arguments), roles)] if arn else []
