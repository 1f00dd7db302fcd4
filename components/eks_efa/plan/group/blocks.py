"""Plans the EKS managed node group of each Capacity Block, by whether the block has started or ended."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from enum import IntEnum
from typing import NamedTuple

from eks_efa.description.blocks import DRAIN_MINUTES, BlockCalendar, DatedBlock, closing_time
from eks_efa.migrations import ALIAS_OF_LISTED_BLOCK, alias_of_single_block
from eks_efa.plan.facts import DeployedGroup, Facts, Reservation
from eks_efa.spec import NodeGroupSpec

# EC2's states of a reservation that will never have capacity again.
ENDED_STATES = ("cancelled", "cancelling", "expired", "failed", "payment-failed", "unsupported")

# EC2 starts to terminate an UltraServer's instances 60 minutes before its block ends, and others' 30 minutes
# before. EKS drains every group at 40. Ten minutes for the drain are what EKS allows the others.
_ULTRASERVER_DRAIN_MINUTES = 70
_ULTRASERVER_TYPES = re.compile(r"p\d+e-gb\d+\.|trn\d+u\.|trn3\.")


class Stage(IntEnum):
    """Where a block is in its life. A group's current block is the one with the lowest."""

    RUNNING = 1
    DRAINING = 2
    SCHEDULED = 3
    UNKNOWN = 4  # Not looked up, as in `eks-efa plan`.
    ENDED = 5


class BlockPlan(NamedTuple):
    id: str
    size: int
    stage: Stage
    start: datetime | None = None
    end: datetime | None = None
    drain_minutes: int = DRAIN_MINUTES


class Scaling(NamedTuple):
    min_size: int
    desired_size: int
    max_size: int


class ManagedGroup(NamedTuple):
    """One EKS managed node group, with its launch template. A group has one, or one for each live block."""

    scaling: Scaling
    reservation_id: str | None
    suffix: str = ""  # Of its logical names.
    alias_suffix: str | None = None  # The suffix that it has under the other of `block` and `blocks`.
    scale_up_at: str | None = None  # When a scheduled action raises it to its maximum.
    scale_down_at: str | None = None  # When one empties it, where EKS would be too late.


def drain_minutes(instance_type: str) -> int:
    """How long before a block's end a group of this type loses its nodes."""
    return _ULTRASERVER_DRAIN_MINUTES if _ULTRASERVER_TYPES.match(instance_type) else DRAIN_MINUTES


def stage_of(found: Reservation | None, now: datetime | None) -> Stage:
    if found and found.state in ENDED_STATES:
        return Stage.ENDED
    if not (found and found.start and found.end and now):
        return Stage.UNKNOWN
    if now >= found.end:
        return Stage.ENDED
    if now >= closing_time(found.end, drain_minutes(found.instance_type)):
        return Stage.DRAINING
    # Either sign is enough: EC2 may be late to change the state, and this machine's clock may be slow.
    return Stage.RUNNING if found.state == "active" or now >= found.start else Stage.SCHEDULED


def plan_blocks(spec: NodeGroupSpec, facts: Facts) -> tuple[BlockPlan, ...]:
    """The entries of `capacity.blocks`, as listed."""
    size = spec.size if isinstance(spec.size, int) else spec.size.max
    sizes = spec.reserved.block_sizes(size) if spec.reserved else {}
    return tuple(_plan_block(id_, nodes, spec, facts) for id_, nodes in sizes.items())


def _plan_block(id_: str, size: int, spec: NodeGroupSpec, facts: Facts) -> BlockPlan:
    found = facts.reservations.get(id_)
    dates = (found.start, found.end) if found else (None, None)
    return BlockPlan(id_, size, stage_of(found, facts.now), *dates, drain_minutes(spec.instance_type))


def single_block_group(id_: str, spec: NodeGroupSpec, facts: Facts) -> ManagedGroup:
    """The managed group of `capacity.block`, which asks for nodes even before the block starts."""
    block = _plan_block(id_, spec.max_size, spec, facts)
    nodes = 0 if block.stage == Stage.DRAINING else spec.min_size
    return ManagedGroup(
        scaling(nodes, block.size) if spec.has_size_range else _block_scaling(nodes, block),
        id_,
        alias_suffix=alias_of_single_block(id_),
        scale_down_at=_scale_down_at(block),
    )


def block_groups(blocks: Sequence[BlockPlan], deployed: DeployedGroup | None) -> tuple[ManagedGroup, ...]:
    """A managed group for each block that has not ended: the current block's first, or else the next's."""
    live = [block for block in blocks if block.stage != Stage.ENDED]
    live.sort(key=lambda block: (block.stage, _start(block)))
    # The group may have been deployed with `block`, under no suffix. Only one resource may claim that name.
    as_deployed = (block for block in live if deployed and block.id == deployed.block)
    aliased = next(as_deployed, None) or min(live, key=_start, default=None)
    return tuple(_block_group(block, is_aliased=block is aliased) for block in live)


def _start(block: BlockPlan) -> str:
    return timestamp(block.start) or ""


def _block_group(block: BlockPlan, *, is_aliased: bool) -> ManagedGroup:
    nodes = 0 if block.stage in (Stage.SCHEDULED, Stage.DRAINING) else block.size
    return ManagedGroup(
        _block_scaling(nodes, block),
        block.id,
        suffix=f"_{block.id}",
        alias_suffix=ALIAS_OF_LISTED_BLOCK if is_aliased else None,
        scale_up_at=timestamp(block.start) if block.stage == Stage.SCHEDULED and block.size else None,
        scale_down_at=_scale_down_at(block),
    )


def _block_scaling(nodes: int, block: BlockPlan) -> Scaling:
    """The minimum stays 0, so that it cannot stand in the way of the drain at the block's end."""
    return scaling(0, block.size)._replace(desired_size=nodes)


def _scale_down_at(block: BlockPlan) -> str | None:
    is_ahead = block.stage in (Stage.SCHEDULED, Stage.RUNNING)
    if block.end and block.size and is_ahead and block.drain_minutes > DRAIN_MINUTES:
        return timestamp(closing_time(block.end, block.drain_minutes))
    return None


def scaling(least: int, most: int) -> Scaling:
    """A group that starts at its smallest size. EKS takes no maximum below 1."""
    return Scaling(least, least, most or 1)


def calendar_of(blocks: Sequence[BlockPlan]) -> BlockCalendar:
    """The calendar of one group's blocks, of which there is at least one."""
    dated = [DatedBlock(id=block.id, size=block.size, start=block.start, end=block.end) for block in blocks]
    return BlockCalendar(dated, blocks[0].drain_minutes)


def timestamp(time: datetime | None) -> str | None:
    """In UTC, as Auto Scaling takes it."""
    return time.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ") if time else None
