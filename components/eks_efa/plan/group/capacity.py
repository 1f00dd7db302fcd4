"""How a group's nodes are bought."""

from typing import NamedTuple

from eks_efa.findings import Findings, one_of
from eks_efa.plan.group.blocks import (
    BlockPlan,
    ManagedGroup,
    block_groups,
    calendar_of,
    plan_blocks,
    scaling,
    single_block_group,
)
from eks_efa.plan.group.node import NodeProfile
from eks_efa.plan.group.update import UpdatePlan, plan_update
from eks_efa.plan.refs import Ref
from eks_efa.spec import NodeGroupSpec

_CAPACITY_TYPES = {"on-demand": "ON_DEMAND", "spot": "SPOT", "capacity-block": "CAPACITY_BLOCK"}
_MOST_RESERVED = 1000  # EC2's limit for one request.

# The id of a reservation that arrives as an Output.
RESERVATION_ARGUMENT = "(the reservation argument)"
PASSED_RESERVATION = Ref("reservation")
OWN_RESERVATION = Ref("group.reservation")


class CapacityPlan(NamedTuple):
    """What the `capacity`, `size` and `update` keys come to. Components and commands read this."""

    type: str  # EKS's capacityType.
    summary: str
    update: UpdatePlan
    is_reserved: bool
    makes_reservation: bool  # With `reserve`. At size 0 there is none.
    reservation_id: str | None  # That of `reservation` or `block`.
    reservation_ref: Ref | None  # In its place, where it is known only at deployment.
    resource_group_arn: str | None
    blocks: tuple[BlockPlan, ...]  # Those of `blocks`.
    managed_groups: tuple[ManagedGroup, ...]  # The current one first. Empty once every block has ended.
    most_nodes: int  # At one time. More than any block's size where blocks overlap.

    @property
    def is_block(self) -> bool:
        return self.type == "CAPACITY_BLOCK"

    @property
    def deletes_first(self) -> bool:
        """Whether a replacement ends the old nodes first, having no room for them beside the new ones."""
        return self.is_reserved or self.update.strategy == "MINIMAL"

    @property
    def reservation_ids(self) -> tuple[str, ...]:
        """Those of the reservation and the blocks that the spec names."""
        return (self.reservation_id,) if self.reservation_id else tuple(block.id for block in self.blocks)


def purchase_option(spec: NodeGroupSpec) -> str:
    """EC2's word for it. Reservations are on demand."""
    if spec.reserved:
        return "capacity-block" if spec.reserved.block or spec.reserved.blocks else "on-demand"
    return str(spec.capacity)


def _reservation_id(spec: NodeGroupSpec) -> str | None:
    id_ = (spec.reserved.block or spec.reserved.reservation) if spec.reserved else None
    return None if id_ == RESERVATION_ARGUMENT else id_


def makes_reservation(spec: NodeGroupSpec) -> bool:
    return bool(spec.reserved and spec.reserved.reserve)


def _reservation_ref(spec: NodeGroupSpec) -> Ref | None:
    if makes_reservation(spec):
        return OWN_RESERVATION if spec.max_size else None
    return PASSED_RESERVATION if spec.reserved and spec.reserved.reservation == RESERVATION_ARGUMENT else None


def _check_reserve(spec: NodeGroupSpec, findings: Findings) -> None:
    if spec.max_size > _MOST_RESERVED:
        reason = f"EC2 reserves at most {_MOST_RESERVED} instances in one request."
        findings.at("size").error("invalid-value", spec.max_size, reason, "split the group.")
    if spec.update.strategy == "default":
        reason = "This strategy launches extra nodes first, and the group's reservation has no room for them."
        findings.at("update", "strategy").error("key-not-applicable", "default", reason, "remove the key.")


def plan_capacity(node: NodeProfile, findings: Findings) -> CapacityPlan:
    spec, option, options = node.spec, purchase_option(node.spec), node.instance_type.purchase_options
    if option not in options:
        keys = [sold_as.replace("capacity-block", "{blocks: [ID]}") for sold_as in options]
        at, fix = findings.at("capacity"), f"use {one_of(keys or ['another type'])}."
        reason = f"EC2 does not sell {node.instance_type.name} as {option}"
        if spec.instance_type in node.context.facts.instance_types:
            at.error("purchase-option", option, f"{reason}.", fix)
        else:
            at.error("purchase-option-in-catalog", option, f"{reason}, by the bundled snapshot.", fix)
    if makes_reservation(spec):
        _check_reserve(spec, findings)
    blocks = plan_blocks(spec, node.context.facts)
    return CapacityPlan(
        type=_CAPACITY_TYPES[option],
        summary=_summary(spec, blocks),
        update=plan_update(spec),
        is_reserved=spec.reserved is not None,
        makes_reservation=makes_reservation(spec),
        reservation_id=_reservation_id(spec),
        reservation_ref=_reservation_ref(spec),
        resource_group_arn=spec.reserved.reservation_group if spec.reserved else None,
        blocks=blocks,
        managed_groups=_managed_groups(node, blocks),
        most_nodes=calendar_of(blocks).known_peak if blocks else spec.max_size,
    )


def _managed_groups(node: NodeProfile, blocks: tuple[BlockPlan, ...]) -> tuple[ManagedGroup, ...]:
    spec, facts = node.spec, node.context.facts
    if blocks:
        return block_groups(blocks, (facts.deployed_groups or {}).get(node.group))
    if spec.reserved and spec.reserved.block:
        return (single_block_group(spec.reserved.block, spec, facts),)
    return (ManagedGroup(scaling(spec.min_size, spec.max_size), _reservation_id(spec)),)


def _summary(spec: NodeGroupSpec, blocks: tuple[BlockPlan, ...]) -> str:
    if blocks:
        return "blocks " + ", ".join(f"{block.id} (size {block.size})" for block in blocks)
    if makes_reservation(spec):
        return f"{spec.max_size} reserved and billed at all times" if spec.max_size else "none reserved"
    reserved = spec.reserved.overrides() if spec.reserved else {}
    return next((f"{key} {value}" for key, value in reserved.items()), str(spec.capacity))
