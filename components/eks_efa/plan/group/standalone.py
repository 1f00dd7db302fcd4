"""Plans a node group for a cluster that the caller made. `late_checks` has the checks that need Outputs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from eks_efa.findings import Findings
from eks_efa.plan.addons import check_registries, monitoring_agent
from eks_efa.plan.addons.core import MONITORING_AGENT
from eks_efa.plan.facts import Facts
from eks_efa.plan.group.model import GroupPlan
from eks_efa.plan.group.node import ClusterContext
from eks_efa.plan.group.placement import PLACEMENT_ARGUMENT
from eks_efa.plan.group.planner import check_security_group_quota, plan_group
from eks_efa.plan.group.reserve import with_reservation_argument
from eks_efa.plan.refs import Ref
from eks_efa.spec import NodeGroupSpec, PlacementGroup


@dataclass(frozen=True, kw_only=True)
class GroupInputs:
    """What is known of `EfaNodeGroup`'s arguments before any Output is."""

    context: ClusterContext | None = None  # If the cluster is an EfaCluster.
    version: str | None = None
    subnet_id: str | None = None
    registries: Mapping[str, str] = field(default_factory=dict)
    gives_role: bool = False
    role_is_for: str | None = None  # A Kubernetes operating system, if the role is another group's.
    placement_group: bool | PlacementGroup | None = None  # As the spec's key would say it.
    gives_reservation: bool = False
    security_group_ids: Sequence[object] = ()  # Each is text or an Output.
    disk_key: Ref | None = None
    permissions_boundary: Ref | None = None


def plan_standalone(
    name: str, spec: NodeGroupSpec, inputs: GroupInputs, facts: Facts, findings: Findings
) -> GroupPlan | None:
    check_registries(inputs.registries, findings.at("registries"))
    if inputs.placement_group is not None:
        spec = _with_placement(spec, inputs.placement_group, findings.at("placementGroup"))
    if inputs.gives_reservation:
        spec = with_reservation_argument(spec, findings)
    context = inputs.context or ClusterContext(facts=facts, version=inputs.version)
    context = context._replace(
        facts=facts,
        registries={**context.registries, **inputs.registries},
        disk_key=inputs.disk_key or context.disk_key,
        permissions_boundary=inputs.permissions_boundary or context.permissions_boundary,
    )
    subnet = facts.subnets.get(inputs.subnet_id or "")
    zone = subnet.zone_id if subnet else None
    plan = plan_group(name, spec, context, findings, subnet_zone=zone, makes_role=not inputs.gives_role)
    if plan:
        _check_arguments(plan, inputs, findings)
        _check_security_groups(plan, inputs.security_group_ids, findings.at("security_group_ids"))
        _check_repair(plan, findings)
        _warn_of_cluster_settings(plan, findings)
    return plan


def placement_argument(argument: object) -> bool | PlacementGroup | None:
    """The `placement_group` argument as a value of the spec's key."""
    if argument is None or isinstance(argument, bool):
        return argument
    return PlacementGroup(existing=PLACEMENT_ARGUMENT)


def _with_placement(
    spec: NodeGroupSpec, argument: bool | PlacementGroup, findings: Findings
) -> NodeGroupSpec:
    agrees = spec.placement_group == argument if isinstance(argument, bool) else spec.placement_group is True
    if spec.placement_group is not None and not agrees:
        reason = "The placement_group argument is given too."
        findings.error("invalid-argument", None, reason, "remove one of them.")
    return spec.model_copy(update={"placement_group": argument})


def _check_arguments(plan: GroupPlan, inputs: GroupInputs, findings: Findings) -> None:
    region = plan.node.context.facts.region
    if plan.placement.kind == "shared":
        reason = "Only the groups of an EfaCluster share a placement group by key."
        fix = "remove it, and pass one group's placement_group to the other as the placement_group argument."
        findings.at("placementGroup", "shared").error("key-not-applicable", plan.placement.name, reason, fix)
    if inputs.gives_role and plan.spec.policies:
        reason = "The group is handed a role, which it does not change."
        findings.at("policies").error(
            "key-not-applicable", None, reason, "attach them where the role is made."
        )
    if inputs.gives_role and inputs.permissions_boundary and not plan.image.is_baked:
        reason = "The group is handed a role, which it does not change."
        fix = "set it where the role is made."
        findings.at("permissions_boundary").error("key-not-applicable", None, reason, fix)
    if inputs.role_is_for not in (None, plan.node.kubernetes_os):
        reason = f"It is a {inputs.role_is_for} group's, and a role's access entry is for one system."
        findings.at("node_role").error("invalid-argument", None, reason, "let the group make its own.")
    if inputs.context and inputs.context.facts.region != region:
        reason = f"It is in {inputs.context.facts.region}, and the group's AWS provider in {region}."
        findings.at("cluster").error(
            "invalid-argument", None, reason, "give the group the cluster's provider."
        )


def _check_security_groups(plan: GroupPlan, ids: Sequence[object], findings: Findings) -> None:
    for index, id_ in enumerate(ids):
        if isinstance(id_, str) and not id_.startswith("sg-"):
            reason, fix = "This is not the id of a security group.", "write it like sg-0123456789abcdef0."
            findings.at(index).error("invalid-argument", id_, reason, fix)
    if ids:
        check_security_group_quota(plan.node, [*plan.spec.security_group_ids, *ids], findings)


def _check_repair(plan: GroupPlan, findings: Findings) -> None:
    node = plan.node
    monitoring_agent.check_interfaces(node, findings)
    # An EfaCluster plans its agent for its own groups alone. Another cluster's agent is looked up.
    if plan.spec.repair and node.context.is_efa_cluster and monitoring_agent.needs_affinity(node):
        reason = f"No DCGM pod runs on {plan.spec.instance_type}, so repair would replace healthy nodes."
        fix = "move the group into the cluster's nodeGroups. If one there has its type, suppress this rule."
        findings.at("repair").error("addon-need-unmet", True, reason, fix)


def _warn_of_cluster_settings(plan: GroupPlan, findings: Findings) -> None:
    """Names the cluster-wide settings that the group needs and does not make."""
    os = plan.os
    if plan.spec.repair:
        reason = "Repair sees faults of GPUs and the network only through the monitoring agent."
        fix = f"give the cluster the {MONITORING_AGENT} add-on, with dcgmAgent.tolerations for these taints."
        findings.at("repair").warn("repair-needs-agent", True, reason, fix)
    if os.cni or os.cluster_policies:
        reason = f"Pods get IP addresses only if the cluster supports {os.title}."
        fix = f"set {', '.join(os.cni)} on vpc-cni, and give its role {', '.join(os.cluster_policies)}."
        findings.at("os").warn("cluster-needs-windows", plan.spec.os, reason, fix)
