"""The format of a record. Pulumi's state holds these, so a renamed id or setting needs a new `VERSION`."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from datetime import datetime
from typing import Any, Final, Literal

from pydantic import BaseModel, ConfigDict

from eks_efa.plan.refs import Ref, fill

VERSION: Final = 1
CLUSTER = "cluster-replaced"
"""The id of the cluster's own entry."""

Settings = dict[str, str | list[str] | None]
"""Values by their name in a message. See `changed`."""

Arguments = Mapping[str, Any]
"""A component's arguments, by the name of their Ref where they have one. None is not known yet."""


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Entry(Stored):
    """Something that is deployed. Its key in the record is the id of its loss."""

    on_removal: str = ""  # What is lost when it goes. Empty if that is harmless.
    on_change: str = ""  # What is lost when `fixed` or `floors` change. `{}` stands for their names.
    fixed: Settings = {}
    floors: dict[str, int] = {}  # Numbers that may only grow.
    rights: dict[str, list[str]] = {}  # A role's IAM actions, by resource.
    part_of: tuple[str, ...] = ()  # Ids. If one of those goes too, its loss covers this one.
    holds_data: bool = False
    group: str | None = None  # The node group whose nodes alone have it.


class Restriction(Stored):
    """Something whose arrival is the loss, such as a network policy. Its key is the id of that loss."""

    reason: str
    fixed: Settings = {}  # A change of these counts as an arrival.
    affects: tuple[str, ...]  # The ids of entries. It harms only those that are deployed already.
    at_least: int = 1  # How many of them it takes.


class Pool(Stored):
    """One EKS managed node group. A group has one, or one for each Capacity Block."""

    identity: Settings  # A change replaces it.
    template: Settings  # A change restarts its nodes.
    size: int
    start: datetime | None = None  # Of its block, if that has been looked up.
    end: datetime | None = None

    def has_nodes(self, now: datetime | None) -> bool:
        is_open = self.start <= now < self.end if now and self.start and self.end else True
        return is_open and self.size > 0


class Group(Stored):
    pools: dict[str, Pool]  # By the id of their block. The key is empty for other capacity.
    ended_blocks: tuple[str, ...] = ()  # Those that are still listed, and so have no pool.
    reservation: str | None = None
    # None if the reservation is active or was not looked up.
    reservation_problem: Literal["was not found", "is not active", "could not be read"] | None = None
    evicting_taints: tuple[str, ...] = ()


class Record(Stored):
    """What one component deploys, as far as an edit can lose it."""

    entries: dict[str, Entry] = {}
    restrictions: dict[str, Restriction] = {}
    groups: dict[str, Group] = {}
    has_one_group: bool = False  # As an `EfaNodeGroup` has. Under another name it is still that group.
    accept: tuple[str, ...] = ()


def changed(old: Settings, new: Settings) -> list[str]:
    """The names of the old settings that change.

    A new value of None changes nothing: it is not known yet, or AWS keeps the old one when it is left out.
    A list holds the candidates for a value that only the account knows, and must keep them all.
    """

    def differs(before: object, after: object) -> bool:
        if isinstance(before, list) and isinstance(after, list):
            return not set(before) <= set(after)
        return after is not None and after != before

    return [name for name, before in old.items() if differs(before, new.get(name, ""))]


def harmful_changes(old: Entry, new: Entry) -> list[str]:
    """The names of the settings whose change has the effect `on_change`."""
    lowered = [name for name, floor in old.floors.items() if new.floors.get(name, floor) < floor]
    return [*changed(old.fixed, new.fixed), *lowered]


def text_of(data: object, arguments: Arguments) -> str | None:
    """The data as text, with the arguments filled in. None if one of them is not known yet."""
    unknown = []

    def value_of(ref: Ref) -> str:
        if ref.name not in arguments:
            return str(ref)
        if arguments[ref.name] is None:
            unknown.append(ref)
        return f"{ref.before}{arguments[ref.name]}{ref.after}"

    filled = fill(data, value_of)
    if unknown:
        return None
    return filled if isinstance(filled, str) else json.dumps(filled, sort_keys=True)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
