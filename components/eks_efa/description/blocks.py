"""How many nodes a group's Capacity Blocks give, and when."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from pydantic import AwareDatetime

from eks_efa.description.base import Count, Described, TextIfKnown

DRAIN_MINUTES = 40  # EKS scales a group to 0 this long before its block ends.


class DatedBlock(Described):
    """A Capacity Block. Only the account knows its dates, so a stack file gives none."""

    id: str | None = None
    size: Count
    start: AwareDatetime | None = None
    end: AwareDatetime | None = None
    node_group_name: TextIfKnown = None  # Each block has an EKS node group of its own.


def closing_time(end: datetime, drain_minutes: int) -> datetime:
    """When a block's nodes start to go."""
    return end - timedelta(minutes=drain_minutes)


class BlockCalendar(NamedTuple):
    """One group's blocks. A block is open from its start until its closing time."""

    blocks: Sequence[DatedBlock]
    drain_minutes: int

    @property
    def lacks_dates(self) -> bool:
        return any(not (block.start and block.end) for block in self.blocks)

    @property
    def known_peak(self) -> int:
        """The most nodes that the group is sure to have at some time. A quota may count on these."""
        at_starts = (self.nodes_at(block.start) for block in self.blocks if block.start)
        return max([0, *at_starts, *(block.size for block in self.blocks)])

    @property
    def possible_peak(self) -> int:
        """The most nodes that the group may ever have. Blocks without dates may all overlap."""
        return sum(block.size for block in self.blocks) if self.lacks_dates else self.known_peak

    @property
    def fewest_while_open(self) -> int:
        """The fewest nodes that the group has during any of its blocks."""
        return min(map(self._nodes_throughout, self.blocks), default=0)

    def nodes_at(self, time: datetime) -> int:
        return sum(
            block.size
            for block in self.blocks
            if block.start and block.end and block.start <= time < closing_time(block.end, self.drain_minutes)
        )

    def has_time_left(self, now: datetime) -> bool:
        """Whether a block is open, or may still open."""
        return any(
            not block.end or now < closing_time(block.end, self.drain_minutes) for block in self.blocks
        )

    def longest_stay(self, now: datetime) -> timedelta | None:
        """The longest that a pod could still keep its node. None without dates."""
        if not self.blocks or self.lacks_dates:
            return None
        stays = (
            closing_time(block.end, self.drain_minutes) - max(block.start, now)
            for block in self.blocks
            if block.start and block.end
        )
        return max(timedelta(0), *stays)

    def _nodes_throughout(self, block: DatedBlock) -> int:
        """The block's nodes, with those of the blocks that cover all its time."""
        if not (block.start and block.end):
            return block.size
        return sum(
            other.size
            for other in self.blocks
            if other.start and other.end and other.start <= block.start and block.end <= other.end
        )
