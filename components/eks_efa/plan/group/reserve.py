"""The reservation that `capacity: {reserve: true}` makes, and the checks of one that is passed in."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from eks_efa.findings import Findings, one_of
from eks_efa.plan import zones
from eks_efa.plan.facts import Facts
from eks_efa.plan.group.capacity import RESERVATION_ARGUMENT
from eks_efa.plan.group.model import GroupPlan
from eks_efa.plan.group.replacement import starts_afresh
from eks_efa.plan.group.reservations import PLATFORMS, check_reservation, check_reserved_zone
from eks_efa.plan.group.totals import check_totals
from eks_efa.spec import Capacity, NodeGroupSpec

# Values of aws:maxRetries. The provider retries InsufficientInstanceCapacity whatever the resource's
# timeouts, with a wait that starts at about 0.1 seconds and doubles up to 5 minutes.
DEFAULT_RETRIES = 25  # About 50 minutes. The provider also takes 0 for this.
MOST_QUICK_RETRIES = 10  # Up to a minute.
ADVISED_RETRIES = 8  # About 10 seconds. A throttled call waits longer, and still gets over 2 minutes.


def reservation_data(plan: GroupPlan) -> dict[str, Any]:
    """The arguments of `aws.ec2.CapacityReservation`, but for its zone and placement group."""
    return {
        "instance_type": plan.spec.instance_type,
        # The nodes launch into it or not at all, so it covers the whole of a size range.
        "instance_count": plan.spec.max_size,
        "instance_platform": PLATFORMS[plan.node.kubernetes_os],
        # An open one would be taken by any matching instance of the account.
        "instance_match_criteria": "targeted",
        "tags": {"Name": f"eks-efa-{plan.name}", **plan.tags},
    }


def asks_for_instances(plan: GroupPlan) -> bool:
    """Whether the update makes or grows the group's reservation."""
    return starts_afresh(plan) or bool(plan.deployed and plan.deployed.reserved_nodes < plan.spec.max_size)


def check_retries(plan: GroupPlan, findings: Findings) -> None:
    """Refuses to ask for a reservation if the AWS provider would hide a shortage for minutes."""
    facts = plan.node.context.facts
    if not (plan.capacity.makes_reservation and plan.spec.max_size and asks_for_instances(plan)):
        return
    if facts.max_retries is None:
        findings.unchecked(f"that aws:maxRetries is at most {MOST_QUICK_RETRIES}, as `reserve` needs")
    elif facts.max_retries > MOST_QUICK_RETRIES:
        reason = (
            f"If EC2 has too few instances, the AWS provider asks {facts.max_retries} times, in silence, "
            "before it fails. Its default takes about 50 minutes."
        )
        fix = f"run `pulumi config set aws:maxRetries {ADVISED_RETRIES}`, and a shortage fails in seconds."
        findings.at("capacity", "reserve").error("slow-shortage", None, reason, fix)


def request_notice(plan: GroupPlan, zone_name: str) -> str:
    """What the user needs to know if EC2 is short of the instances."""
    facts, instance_type, nodes = plan.node.context.facts, plan.spec.instance_type, plan.spec.max_size
    zone = zones.zone_id(zone_name, facts)
    others = [other for other in zones.offering_zones(instance_type, facts) or () if other != zone]
    where = f"try {one_of(others)}" if others else f"no other zone of {facts.region} is known to offer it"
    is_quick = facts.max_retries is not None and facts.max_retries <= MOST_QUICK_RETRIES
    retries = f" Unless its maxRetries is about {ADVISED_RETRIES}, the AWS provider asks again for minutes."
    return (
        f"Reserving {nodes} x {instance_type} in {zone} for {plan.name}, which takes a few seconds.\n"
        "  They are billed from then on, even if the update fails, until `size: 0` or `pulumi destroy`.\n"
        "  If it takes longer, or fails with InsufficientInstanceCapacity, the zone has too few, and no new "
        f"node is launched.{'' if is_quick else retries}\n"
        f"  Then {where}. To compare zones and regions: eks-efa capacity {instance_type} --nodes {nodes}"
    )


def with_reservation_argument(spec: NodeGroupSpec, findings: Findings) -> NodeGroupSpec:
    """The spec of a group that is passed its reservation."""
    if spec.capacity != "on-demand":
        reason = "The reservation argument is given too."
        findings.at("capacity").error("invalid-argument", None, reason, "remove one of them.")
    return spec.model_copy(update={"capacity": Capacity.model_construct(reservation=RESERVATION_ARGUMENT)})


def check_passed_reservation(
    plan: GroupPlan, id_: str, zone: str | None, facts: Facts, findings: Findings
) -> None:
    """Makes the checks of `capacity.reservation`, once the argument's id is known and looked up."""
    facts = plan.node.context.facts._replace(reservations=facts.reservations, now=facts.now)
    node = replace(plan.node, context=plan.node.context._replace(facts=facts))
    plan = plan._replace(node=node, capacity=plan.capacity._replace(reservation_id=id_))
    check_reservation(plan, findings)
    check_totals([(plan, findings)], facts)
    if zone:
        check_reserved_zone(plan, zone, findings)
