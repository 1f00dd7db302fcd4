"""Compares two records: what the second loses, whose nodes it restarts, and what `accept` says of that."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from eks_efa.plan.record.model import CLUSTER, Entry, Group, Pool, Record, changed, harmful_changes
from eks_efa.plan.record.rights import WHOLE_POLICY, lost_rights, short_name
from eks_efa.spec.base import Edit

_MOUNTS_ROLE = "kube-system/s3-csi-driver-sa"


class Loss(NamedTuple):
    id: str
    reason: str
    group: str | None = None
    deletes_data: bool = False


class Verdict(NamedTuple):
    losses: tuple[Loss, ...]  # The accepted ones too.
    restarts: dict[str, tuple[str, ...]]  # The causes, by group.
    accept: tuple[str, ...]

    @property
    def refused(self) -> list[Loss]:
        return [loss for loss in self.losses if loss.id not in self.accept]

    @property
    def unused(self) -> list[str]:
        """The entries of `accept` that name no loss."""
        ids = {loss.id for loss in self.losses}
        return [id_ for id_ in self.accept if id_ not in ids]


def compare(old: Record, new: Record, now: datetime | None = None) -> Verdict:
    """What deploying `new` over `old` does. Without `now`, every Capacity Block is taken to be running."""
    gone = {id_: _loss_reason(entry, new.entries.get(id_)) for id_, entry in old.entries.items()}
    gone = {id_: reason for id_, reason in gone.items() if reason or id_ not in new.entries}
    empty = {name for name, group in old.groups.items() if not _has_nodes(group, None)}
    losses = [loss for loss in _entry_losses(old, new, gone) if loss.group not in empty]
    losses += _restriction_losses(old, new, gone)
    restarts = {}
    for name, before, after in () if CLUSTER in gone else _paired_groups(old, new):
        ended = list(_group_losses(name, before, after, now))
        losses += ended
        effect, causes = group_edit(before, after)
        if effect == Edit.RESTARTS and _has_nodes(before, now) and _has_nodes(after, None):
            restarts[name] = causes
    numbered = (loss._replace(id=_unused_id(loss.id, old.accept)) for loss in losses)
    return Verdict(tuple(numbered), restarts, new.accept)


def combined(verdicts: Iterable[Verdict], accept: tuple[str, ...]) -> Verdict:
    """All that any of the verdicts finds."""
    losses: dict[str, Loss] = {}
    restarts: dict[str, tuple[str, ...]] = {}
    for verdict in verdicts:
        losses = {loss.id: loss for loss in verdict.losses} | losses
        restarts = verdict.restarts | restarts
    return Verdict(tuple(losses.values()), restarts, accept)


def group_edit(old: Group, new: Group) -> tuple[Edit, tuple[str, ...]]:
    """What happens to a group's nodes, and why. A block that both records name is compared with itself."""
    pairs = [(pool, new.pools[key]) for key, pool in old.pools.items() if key in new.pools]
    if "" in old.pools and not new.pools:  # Every block that it moves to has ended.
        return Edit.REPLACES, ("capacity type",)
    if not pairs and old.pools and new.pools:
        before, after = (next(iter(group.pools.values())) for group in (old, new))
        return Edit.REPLACES, tuple(changed(before.identity, after.identity)) or ("reservation",)
    replacing = [name for before, after in pairs for name in changed(before.identity, after.identity)]
    restarting = [name for before, after in pairs for name in changed(before.template, after.template)]
    # EKS updates a group on a Capacity Block only while it is empty, so it is replaced.
    if replacing or (restarting and "" not in new.pools):
        return Edit.REPLACES, tuple(dict.fromkeys(replacing or restarting))
    return Edit.RESTARTS if restarting else Edit.IN_PLACE, tuple(dict.fromkeys(restarting))


def _unused_id(id_: str, spent: tuple[str, ...]) -> str:
    """The id, with a number if it is in the deployed `accept`, so that an old entry covers no new loss."""
    numbered = (f"{id_}:{number}" for number in itertools.count(2))
    return next(name for name in itertools.chain([id_], numbered) if name not in spent)


def _loss_reason(old: Entry, new: Entry | None) -> str:
    """What is lost of an entry. Empty if nothing is."""
    if new is None:
        return old.on_removal
    if not (causes := harmful_changes(old, new)):
        return ""
    reason = new.on_change.replace("{}", " and ".join(causes))
    if "{}" in new.on_change:
        return reason
    # The old one's address is what changes, so both its end and the new one's start are losses.
    return " ".join(dict.fromkeys(filter(None, (old.on_removal, reason))))


def _entry_losses(old: Record, new: Record, gone: dict[str, str]) -> Iterator[Loss]:
    for id_, entry in old.entries.items():
        if not gone.keys().isdisjoint(entry.part_of):
            continue
        if gone.get(id_):
            yield Loss(id_, gone[id_], entry.group, entry.holds_data)
        elif entry.rights and id_ in new.entries:
            yield from _right_losses(id_.partition(":")[2], entry, new.entries[id_])


def _right_losses(role: str, old: Entry, new: Entry) -> Iterator[Loss]:
    group = role.removeprefix("nodes/") if role.startswith("nodes/") and not old.on_removal else None
    who = f"The nodes of {group}" if group else f"Running pods of {role}"
    who = "Pods that mount S3" if role == _MOUNTS_ROLE else who
    for resource, actions in lost_rights(old.rights, new.rights).items():
        name = short_name(resource)
        what = f"the policy {name}" if actions == [WHOLE_POLICY] else f"{', '.join(actions)} on {name}"
        reason = f"{who} lose {what}."
        if role == _MOUNTS_ROLE and actions == ["s3:DeleteObject"]:
            reason += " To let them delete and overwrite, write allowDelete: true in that entry of storage."
        yield Loss(f"right-removed:{role}:{name}", reason, group)


def _restriction_losses(old: Record, new: Record, gone: dict[str, str]) -> Iterator[Loss]:
    for id_, restriction in () if CLUSTER in gone else new.restrictions.items():
        before = old.restrictions.get(id_)
        if before and not changed(before.fixed, restriction.fixed):
            continue
        affected = [name for name in restriction.affects if name in old.entries and not gone.get(name)]
        if len(affected) >= restriction.at_least:
            yield Loss(id_, restriction.reason)


def _paired_groups(old: Record, new: Record) -> list[tuple[str, Group, Group]]:
    """The groups that stay. Removing one plainly says what it does."""
    if new.has_one_group:
        return [(name, before, after) for before in old.groups.values() for name, after in new.groups.items()]
    return [(name, group, new.groups[name]) for name, group in old.groups.items() if name in new.groups]


def _has_nodes(group: Group, now: datetime | None) -> bool:
    return any(pool.has_nodes(now) for pool in group.pools.values())


def _group_losses(name: str, old: Group, new: Group, now: datetime | None) -> Iterator[Loss]:
    live = {key: pool for key, pool in old.pools.items() if key not in new.ended_blocks}
    running = {key: pool for key, pool in live.items() if _is_running(pool, new.pools.get(key), now)}
    if not running or (new.pools and not _has_nodes(new, None)):
        return
    old = old.model_copy(update={"pools": running})
    effect, causes = group_edit(old, new)
    if effect == Edit.REPLACES and (old.pools.keys() & new.pools.keys() or "" in old.pools | new.pools):
        reason = f"The group {name} is replaced, for a change of {' and '.join(causes)}, which ends its nodes"
        yield Loss(f"group-replaced:{name}", f"{reason} and their jobs.{_launch_problem(new)}", name)
        return
    for block in running.keys() - new.pools.keys():
        reason = f"Unless {block} has ended, its nodes are terminated, or never start."
        yield Loss(f"nodes-ended:{name}/{block}", reason, name)
    is_moved = old.reservation != new.reservation
    if (
        effect == Edit.RESTARTS
        and new.reservation_problem
        and (is_moved or new.reservation_problem == "is not active")
    ):
        reason = f"The nodes of {name} end before new ones launch.{_launch_problem(new)}"
        yield Loss(f"nodes-ended:{name}/{new.reservation}", reason, name)
    for taint in (taint for taint in new.evicting_taints if taint not in old.evicting_taints):
        reason = f"A new NoExecute taint evicts running pods of {name} that do not tolerate it."
        yield Loss(f"pods-evicted:{name}/{taint.removesuffix(':NoExecute')}", reason, name)


def _is_running(old: Pool, new: Pool | None, now: datetime | None) -> bool:
    """A block can be extended, so its newest dates count."""
    dated = new if new and new.end else old
    return old.size > 0 and dated.model_copy(update={"size": old.size}).has_nodes(now)


def _launch_problem(group: Group) -> str:
    if not group.reservation_problem:
        return ""
    return f" The reservation {group.reservation} {group.reservation_problem}, so none may launch again."
