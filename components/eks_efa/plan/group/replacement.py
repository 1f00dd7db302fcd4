"""Checks that a vCPU quota covers new nodes while those that they replace still hold their part of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from eks_efa.catalog import snapshot
from eks_efa.catalog.quotas import Quota, vcpu_quota
from eks_efa.findings import Findings
from eks_efa.plan.facts import DeployedGroup, Facts
from eks_efa.plan.group.model import GroupPlan
from eks_efa.plan.group.placement import PLACEMENT_ARGUMENT
from eks_efa.plan.group.totals import least_nodes, quota_of


def check_room_to_replace(
    groups: Sequence[tuple[GroupPlan, Findings]], others: Sequence[GroupPlan], facts: Facts
) -> None:
    """`groups` are one component's, and `others` are those of the program's earlier components."""
    plans = {plan.name: plan for plan, _ in groups}
    held: Counter[Quota | None] = Counter()
    for name, old in (facts.deployed_groups or {}).items():
        # Pulumi deletes a group that was removed or renamed only at the end of the update.
        if name not in plans or _overlaps_its_replacement(old, plans[name]):
            held[_quota_held(old)] += _vcpus_held(old, facts)
    needed: Counter[Quota | None] = Counter()
    for plan in (*others, *plans.values()):
        needed[quota_of(plan.spec)] += least_nodes(plan) * plan.node.instance_type.vcpus
    for plan, findings in groups:
        quota = quota_of(plan.spec)
        if not (quota and quota.code in facts.vcpu_quotas and least_nodes(plan) and starts_afresh(plan)):
            continue
        has, needs = int(facts.vcpu_quotas[quota.code]), needed[quota] + held[quota]
        if needed[quota] <= has < needs:
            reason = (
                f'Too few vCPUs of the quota "{quota.name}" ({quota.code}) to start the new nodes before the '
                f"old ones end: needs {needs}, has {has}."
            )
            fix = "deploy the old group with size: 0 first"
            old_reservation = plan.deployed and plan.deployed.reserved_nodes
            if plan.deployed and not (plan.capacity.deletes_first or old_reservation):
                fix += ", or set update.strategy: minimal, which ends the old nodes first"
            findings.at("size").error("no-room-to-replace", None, reason, f"{fix}.")


def starts_afresh(plan: GroupPlan) -> bool:
    """Whether the update asks EC2 for all the group's nodes: in a new reservation, or a new EKS group."""
    old = plan.deployed
    if old is None:
        return True
    is_other_hardware = old.instance_type != plan.spec.instance_type or _changes_zone(old, plan)
    if plan.capacity.makes_reservation:
        was_windows = (old.ami_type or "").startswith("WINDOWS")
        is_other_platform = old.ami_type is not None and was_windows == plan.node.is_linux
        return (
            is_other_hardware or is_other_platform or not old.reserved_nodes or _changes_placement(old, plan)
        )
    kind = (plan.name_prefix, plan.capacity.type, plan.image.ami_type)
    return is_other_hardware or kind != (old.name_prefix, old.capacity_type, old.ami_type)


def _overlaps_its_replacement(old: DeployedGroup, plan: GroupPlan) -> bool:
    # A reservation is made before any group is deleted, and cancelled after.
    is_reserving = old.reserved_nodes or plan.capacity.makes_reservation
    return starts_afresh(plan) and bool(is_reserving or not plan.capacity.deletes_first)


def _changes_zone(old: DeployedGroup, plan: GroupPlan) -> bool:
    looked_up = plan.node.context.facts.subnets
    subnets = ((looked_up.get(id_), zone) for id_, zone in old.subnet_zones.items())
    zones = {subnet.zone_id if subnet else zone for subnet, zone in subnets}
    if None in zones:  # A subnet that is still in use has been looked up, unless it is an Output.
        return bool(looked_up)
    return zones != {plan.zone} if plan.zone else len(zones) == 1 and plan.node.context.is_efa_cluster


def _changes_placement(old: DeployedGroup, plan: GroupPlan) -> bool:
    kind, name = old.reserved_in
    return plan.placement.kind != kind or plan.placement.name not in (name, PLACEMENT_ARGUMENT)


def _quota_held(old: DeployedGroup) -> Quota | None:
    if old.name_prefix.endswith("-reserved-") and not old.reserved_nodes:
        return None
    return vcpu_quota(old.instance_type, spot=old.capacity_type == "SPOT")


def _vcpus_held(old: DeployedGroup, facts: Facts) -> int:
    hardware = facts.instance_types.get(old.instance_type) or snapshot.instance_type(old.instance_type)
    return (old.reserved_nodes or old.desired_size) * hardware.vcpus if hardware else 0
