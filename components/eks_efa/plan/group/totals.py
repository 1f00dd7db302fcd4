"""Checks that the vCPU quotas and the reservations cover all the groups that draw on them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from eks_efa.catalog.quotas import Quota, vcpu_quota
from eks_efa.findings import Findings
from eks_efa.plan.facts import Facts
from eks_efa.plan.group.blocks import Stage
from eks_efa.plan.group.capacity import makes_reservation
from eks_efa.plan.group.model import GroupPlan
from eks_efa.spec import NodeGroupSpec

_CLUSTER_ZONES = 2  # A cluster's group that names no zone is spread over this many, or more.


class _Supply(NamedTuple):
    """A quota or a reservation."""

    what: str  # Its units and name.
    has: int
    fix: str


class _Demand(NamedTuple):
    """What one group takes from a supply, in the supply's units."""

    group: str
    findings: Findings
    least: int
    most: int
    during_restart: int = 0  # Beyond `most`.


def quota_of(spec: NodeGroupSpec) -> Quota | None:
    """The vCPU quota that the group counts against. None for capacity that was reserved elsewhere."""
    if spec.reserved and not makes_reservation(spec):
        return None
    return vcpu_quota(spec.instance_type, spot=spec.capacity == "spot")


def least_nodes(group: GroupPlan) -> int:
    """The fewest nodes that count against the quota. Reserved ones count whether or not they run."""
    return group.spec.max_size if group.capacity.makes_reservation else group.spec.min_size


def check_totals(groups: Iterable[tuple[GroupPlan, Findings]], facts: Facts) -> None:
    """Checks the groups' total demand against each quota and reservation.

    Each `Findings` is at its group. That of another component's group has no path and no group name.
    """
    by_supply: dict[_Supply, list[_Demand]] = defaultdict(list)
    for group, findings in groups:
        if quota_of(group.spec):
            findings.unchecked("that the vCPU quotas cover the groups")
        for supply, demand in _demands(group, findings, facts):
            by_supply[supply].append(demand)
    for supply, demands in by_supply.items():
        _check_supply(supply, demands)


def _demands(group: GroupPlan, findings: Findings, facts: Facts) -> Iterator[tuple[_Supply, _Demand]]:
    spec, node, capacity = group.spec, group.node, group.capacity
    zones = 1 if spec.zone or node.efas or not node.context.is_efa_cluster else _CLUSTER_ZONES
    # A group on a Capacity Block is replaced, not restarted.
    extra = 0 if capacity.is_block else capacity.update.extra_nodes(spec.max_size, zones)
    nodes = (least_nodes(group), spec.max_size, extra)
    if (quota := quota_of(spec)) and quota.code in facts.vcpu_quotas:
        what = f'vCPUs of the quota "{quota.name}" ({quota.code})'
        supply = _Supply(
            what, int(facts.vcpu_quotas[quota.code]), "ask Service Quotas for more, or lower the size."
        )
        yield supply, _Demand(node.group, findings, *(count * node.instance_type.vcpus for count in nodes))
    id_ = capacity.reservation_id
    if id_ and (found := facts.reservations.get(id_)) and found.state == "active":
        yield _reservation_supply(id_, found.instances), _Demand(node.group, findings, *nodes)
    for block in capacity.blocks:
        # EC2 may give a block's count as 0 until it starts.
        found = facts.reservations.get(block.id)
        if found and found.instances and block.stage in (Stage.RUNNING, Stage.SCHEDULED):
            demand = _Demand(node.group, findings, block.size, block.size)
            yield _reservation_supply(block.id, found.instances), demand


def _reservation_supply(id_: str, instances: int) -> _Supply:
    return _Supply(f"instances of {id_}", instances, "lower the size.")


def _check_supply(supply: _Supply, demands: Sequence[_Demand]) -> None:
    least, most = sum(demand.least for demand in demands), sum(demand.most for demand in demands)
    names = ", ".join(demand.group for demand in demands if demand.most)
    largest = max(
        demands, key=lambda demand: (bool(demand.findings.path or demand.findings.group), demand.most)
    )
    if least > supply.has:
        reason = f"Too few {supply.what} for {names}: needs {least}, has {supply.has}."
        largest.findings.at("size").error("capacity-too-small", None, reason, supply.fix)
    elif most > supply.has:
        reason = f"Too few {supply.what} for {names} at the largest size: needs {most}, has {supply.has}."
        largest.findings.at("size").warn("capacity-below-max", None, reason, supply.fix)
    else:
        for demand in demands:
            _check_room_to_restart(supply, demand, most + demand.during_restart)


def _check_room_to_restart(supply: _Supply, demand: _Demand, needs: int) -> None:
    if needs <= supply.has:
        return
    reason = (
        f"Too few {supply.what} to restart {demand.group}, as EKS first launches extra nodes: "
        f"needs up to {needs}, has {supply.has}."
    )
    if demand.findings.path == ("system",):  # It has no `update` key.
        at, fix = demand.findings.at("size"), supply.fix
    else:
        at = demand.findings.at("update")
        fix = "set update.strategy: minimal, and deploy that on its own before any edit that restarts nodes."
    at.warn("no-room-to-restart", None, reason, fix)
