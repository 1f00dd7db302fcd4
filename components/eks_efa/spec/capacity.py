"""The keys for a group's size, capacity, placement and updates."""

import re
from collections import Counter
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from eks_efa.spec.base import (
    Choice,
    Count,
    Edit,
    Either,
    Invalid,
    KubernetesVersion,
    List,
    Model,
    Name,
    OneOf,
    Token,
    Word,
    as_text,
    matching,
    resource_id,
)
from eks_efa.spec.image import Image


class SizeRange(Model):
    """The bounds of a group whose live size an autoscaler owns."""

    min: Count
    """The fewest nodes, and the size at creation."""
    max: Annotated[Count, Field(ge=1)]
    """The most nodes."""

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.min > self.max:
            raise Invalid("min is above max.", "lower min or raise max.")
        return self


class PlacementGroup(OneOf):
    """A placement group that is not the node group's own."""

    existing: Annotated[Token, matching(r"[ -~]{1,255}", "a placement group", "give its name.")] | None = None
    """The name of a placement group that exists."""
    shared: Name | None = None
    """A key of your choice. Groups with the same key share one placement group."""


_ReservationId = Annotated[Word, resource_id("cr", "a capacity reservation")]
_ResourceGroupArn = Annotated[
    Token,
    matching(
        r"arn:aws[-a-z]*:resource-groups:[-a-z0-9]+:[0-9]{12}:group/[-\w./]+",
        "the ARN of a resource group",
        "write it like arn:aws:resource-groups:us-east-1:111122223333:group/my-reservations.",
    ),
]


class Block(Model):
    """A Capacity Block with a size, an image or a version of its own."""

    id: Annotated[_ReservationId, Edit.REPLACES]
    """The block's reservation id."""
    size: Count | None = None
    """The number of nodes during this block. Default: the group's `size`."""
    image: Annotated[Image | None, Edit.REPLACES] = None
    """The nodes' AMI during this block. Default: the group's `image`."""
    version: Annotated[KubernetesVersion | None, Edit.REPLACES] = None
    """The nodes' Kubernetes version during this block. Default: the group's `version`."""


def _each_once(blocks: list[str | Block]) -> list[str | Block]:
    if not blocks:
        raise Invalid("The list is empty.", "list a Capacity Block, or remove the group.")
    for id_, count in Counter(block if isinstance(block, str) else block.id for block in blocks).items():
        if count > 1:
            raise Invalid(f"{id_} is listed {count} times.", "list it once.")
    return blocks


_Blocks = Annotated[List[Either[_ReservationId, Block]], AfterValidator(_each_once)]


def _only_true(value: bool) -> bool:
    if not value:
        raise Invalid("Only true has a meaning here.", "write capacity: on-demand to reserve nothing.")
    return value


class Capacity(OneOf):
    """Capacity that is reserved."""

    reserve: Annotated[Annotated[bool, AfterValidator(_only_true)] | None, Edit.REPLACES] = None
    """`true` reserves all the group's nodes before any is launched. The reservation follows `size`, or its
    `max`, and is billed whether or not the nodes run."""
    reservation: Annotated[_ReservationId | None, Edit.RESTARTS] = None
    """The id of an On-Demand Capacity Reservation. Moving on or off reserved capacity replaces the group."""
    reservation_group: Annotated[_ResourceGroupArn | None, Edit.RESTARTS] = None
    """The ARN of a resource group of reservations. EC2 launches on demand once they are full."""
    block: Annotated[_ReservationId | None, Edit.REPLACES] = None
    """The id of a Capacity Block, with no schedule: prefer `blocks`. On a block, every edit that would
    restart nodes replaces the group."""
    blocks: Annotated[_Blocks | None, Edit.IN_PLACE] = None
    """Capacity Blocks, each an id or a mapping. The group has its nodes during each and none outside.
    Adding one leaves the others alone. Removing one, or changing its id, ends its nodes."""

    def block_sizes(self, default: int) -> dict[str, int]:
        """The number of nodes in each of `blocks`, by id."""
        blocks = (Block(id=block) if isinstance(block, str) else block for block in self.blocks or ())
        return {block.id: default if block.size is None else block.size for block in blocks}


def size_bounds(size: int | SizeRange, capacity: Capacity | None) -> tuple[int, int]:
    """The fewest and the most nodes. With `blocks`, those of the smallest block and of the largest."""
    if isinstance(size, SizeRange):
        return size.min, size.max
    sizes = capacity.block_sizes(size).values() if capacity else ()
    return min(sizes, default=size), max(sizes, default=size)


def _nodes_or_percentage(value: object) -> int | str:
    match = re.fullmatch(r"([0-9]{1,3}) ?(%?)", str(as_text(value)).strip())
    if not match or not 1 <= int(match[1]) <= 100:
        fix = "write a number of nodes or a percentage in that range, such as 4 or 25%."
        raise Invalid("EKS takes from 1 to 100 nodes, or from 1% to 100%.", fix)
    return f"{int(match[1])}%" if match[2] else int(match[1])


class Update(Model):
    """How EKS restarts the nodes. Deploy a change of these keys before the edit that restarts them.

    A group on a Capacity Block is replaced and never restarted, so they have no effect on it.
    """

    strategy: Choice[Literal["default", "minimal"]] | None = None
    """`default` launches new nodes before it drains old ones. `minimal` ends old ones first, also when the
    group is replaced, so it needs no spare quota. Default: `minimal` on reserved capacity, else `default`."""
    max_unavailable: Annotated[int | str, BeforeValidator(_nodes_or_percentage)] = 1
    """How many nodes restart at a time: up to 100, or a percentage such as `25%`."""
