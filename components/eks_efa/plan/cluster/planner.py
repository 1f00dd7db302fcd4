"""Plans a cluster, and makes the checks that span its groups."""

from __future__ import annotations

import re
from collections.abc import Iterable

from eks_efa.findings import Finding, Findings
from eks_efa.plan import zones
from eks_efa.plan.addons import check_registries, plan_addons
from eks_efa.plan.addons.base import ClusterView
from eks_efa.plan.addons.needs import check_needs
from eks_efa.plan.cluster.access import plan_access
from eks_efa.plan.cluster.cni import pod_addressing
from eks_efa.plan.cluster.control_plane import plan_control_plane
from eks_efa.plan.cluster.endpoint import plan_endpoint
from eks_efa.plan.cluster.model import ClusterPlan
from eks_efa.plan.cluster.network import Groups, plan_network
from eks_efa.plan.facts import Facts, report_skipped_checks
from eks_efa.plan.group.model import SYSTEM_GROUP
from eks_efa.plan.group.node import ClusterContext
from eks_efa.plan.group.planner import plan_group
from eks_efa.plan.iam import managed_policy
from eks_efa.plan.suppress import Filtered, check_rule_ids, suppress
from eks_efa.plan.usage import (
    AccountUsage,
    check_group_count,
    count_capacity,
    count_cluster_name,
    count_group_name,
    count_placement,
    count_reservation,
)
from eks_efa.plan.versions import check_cluster_version
from eks_efa.spec import ClusterSpec, Namespace, NodeGroupSpec

_SYSTEM_TYPES = {"ap-southeast-4": "m7i.large", "eu-south-2": "m7i.large"}
_SYSTEM_DISK_GIB = 40
_LEAST_SYSTEM_MIB = 2048


def system_group(spec: ClusterSpec, region: str) -> NodeGroupSpec:
    return NodeGroupSpec(
        name=SYSTEM_GROUP,
        instance_type=spec.system.instance_type or _SYSTEM_TYPES.get(region, "m6i.large"),
        size=spec.system.size,
        efa=False,
        disk_gib=_SYSTEM_DISK_GIB,
        local_disks="none",
        taints=[],
        version=spec.system.version,
        image=spec.system.image,
    )


def check_resource_name(name: str) -> list[Finding]:
    """pulumi-eks makes the names of the cluster and of its IAM role from it."""
    if re.fullmatch(r"[0-9A-Za-z][-\w]{0,39}", name, re.ASCII):
        return []
    reason = "AWS would reject the names made from this resource name."
    fix = "use up to 40 letters, digits, '-' and '_', starting with a letter or digit."
    return [Finding("error", (), name, reason, fix, id="invalid-argument")]


def plan_cluster(spec: ClusterSpec, facts: Facts, usage: AccountUsage | None = None) -> ClusterPlan:
    """Plans a cluster. `usage` holds what the program's other components use."""
    findings = Findings()
    report_skipped_checks(facts.denials, findings)
    zones.check_region(facts, findings.at("aws:region"))
    check_cluster_version(spec.version, findings.at("version"))
    check_rule_ids(spec.suppress, findings.at("suppress"))
    access = plan_access(spec, facts, findings)
    check_registries(spec.registries, findings.at("registries"))
    context = ClusterContext(
        facts=facts,
        version=spec.version,
        is_efa_cluster=True,
        has_new_vpc=spec.network.vpc_id is None,
        has_internet=spec.network.egress == "nat",
        has_autoscaler=spec.autoscaler is not False,
        addressing=pod_addressing(spec),
        registries=spec.registries,
        tags=spec.tags,
        disk_key=spec.encryption.disk_key,
        permissions_boundary=spec.permissions_boundary,
        suppress=tuple(spec.suppress),
    )
    planned = _plan_groups(spec, context, findings)
    _count_shared(spec, planned, facts, usage or AccountUsage(), findings)
    endpoint = plan_endpoint(spec, findings.at("endpoint"))
    namespaces = _plan_namespaces(spec, findings.at("namespaces"))
    by_name = {plan.name: plan for plan, _ in planned}
    system = by_name.pop(SYSTEM_GROUP, None)
    if system and system.node.instance_type.memory_mib < _LEAST_SYSTEM_MIB:
        reason = "This has too little memory for CoreDNS and the nodes' own agents."
        findings.at(SYSTEM_GROUP, "instanceType").warn(
            "system-type-small", system.spec.instance_type, reason, "use one with 2 GiB or more."
        )
    groups = tuple(by_name[name] for name in sorted(by_name))
    view = ClusterView(spec=spec, context=context, system=system, groups=groups, namespaces=namespaces)
    control_plane = plan_control_plane(view, findings)
    addons = plan_addons(view, findings)
    addon_plans = [plan for plans in addons.values() for plan in plans]
    installed = (addon for plan in addon_plans for addon in plan.eks_addons)
    check_needs(view, (control_plane.cni, *installed), findings)
    network = plan_network(spec.network, planned, addon_plans, facts, findings.at("network"))
    report = suppress_in(spec, findings)
    policies = (name for group in groups for name in group.os.cluster_policies)
    return ClusterPlan(
        spec=spec,
        context=context,
        network=network,
        endpoint=endpoint,
        system=system,
        groups=groups,
        cluster_policies={name: managed_policy(name, facts.region) for name in policies},
        control_plane=control_plane,
        access=access,
        addon_plans=addons,
        namespaces=namespaces,
        findings=report.findings,
        suppressed=report.suppressed,
        unchecked=findings.unchecked_items,
    )


def suppress_in(spec: ClusterSpec, findings: Iterable[Finding]) -> Filtered:
    """Applies the `suppress` keys of the cluster and of its groups."""
    by_group = {group.name: group.suppress for group in spec.node_groups if group.name}
    return suppress(findings, spec.suppress, by_group)


def _plan_groups(spec: ClusterSpec, context: ClusterContext, findings: Findings) -> Groups:
    facts = context.facts
    located = [(system_group(spec, facts.region), findings.at(SYSTEM_GROUP))]
    located += [
        (group, findings.at("nodeGroups", i, group=group.name)) for i, group in enumerate(spec.node_groups)
    ]
    check_group_count(len(located), findings.at("nodeGroups"))
    planned, names = [], AccountUsage()
    for group, at in located:
        name = group.name or f"unnamed-{at.path[-1]}"
        if group.name is None:
            at.at("name").error("invalid-value", None, "This key is required.", "add it.")
        count_group_name(names, spec.name, name, at)
        if plan := plan_group(name, group, context, at):
            if group.zone is None and plan.why_one_zone:
                fix = zones.where_offered(group.instance_type, facts)
                at.at("zone").error(
                    "zone-required", None, f"{plan.why_one_zone}, so the group must name it.", fix
                )
            planned.append((plan, at))
    return planned


def _count_shared(
    spec: ClusterSpec, groups: Groups, facts: Facts, usage: AccountUsage, findings: Findings
) -> None:
    if spec.name:
        count_cluster_name(usage, spec.name, findings)
    count_capacity(usage, groups, facts)
    this_cluster = object()
    for plan, at in groups:
        if name := plan.placement.name:
            key = (this_cluster, name) if plan.placement.kind == "shared" else name
            count_placement(usage, key, name, plan, plan.zone, at.at("zone"))
        count_reservation(usage, plan, plan.zone, at)


def _plan_namespaces(spec: ClusterSpec, findings: Findings) -> tuple[Namespace, ...]:
    by_name: dict[str, Namespace] = {}
    for index, entry in enumerate(spec.namespaces):
        namespace = Namespace(name=entry) if isinstance(entry, str) else entry
        if by_name.setdefault(namespace.name, namespace) is not namespace:
            findings.at(index).error(
                "duplicate-name", namespace.name, "This namespace is listed twice.", "keep one."
            )
    return tuple(by_name.values())
