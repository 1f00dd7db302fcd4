"""What an edit of `storage` does to a file system, and advice on it."""

from __future__ import annotations

from collections.abc import Iterator

from eks_efa.description import Claim
from eks_efa.plan import zones
from eks_efa.plan.addons.base import AddonPlan
from eks_efa.plan.addons.storage.model import ExistingFileSystem, NewFileSystem
from eks_efa.plan.cluster.subnets import VPC_ID
from eks_efa.plan.impact import IN_PLACE, Impact, note
from eks_efa.plan.record import entries
from eks_efa.plan.record.model import Arguments, Entry, Settings, harmful_changes
from eks_efa.plan.refs import Ref
from eks_efa.spec.base import Edit


def deletion(system: NewFileSystem) -> Impact:
    """Removing a file system's key, or renaming it."""
    return Impact(Edit.DELETES_DATA, notes=(_protection(system, system),))


def unmounting(claim: Claim) -> Impact:
    """Removing a key whose data belongs to someone else."""
    return note(f"The data behind `{claim.name}` is left as it is.")


def on_edit(old: AddonPlan, new: AddonPlan) -> Impact:
    before, after = file_system_of(old), file_system_of(new)
    if not before:
        return IN_PLACE
    if not after:
        notes = old.on_removal.notes
        if any(isinstance(part, ExistingFileSystem) for part in new.aws):
            notes += ("That holds even if the id is this file system's own.",)
        return old.on_removal._replace(notes=notes)
    if causes := harmful_changes(file_system_entry(before, {}), file_system_entry(after, {})):
        return Impact(Edit.DELETES_DATA, notes=(_protection(before, after), *_caveats(before, after, causes)))
    return Impact(Edit.IN_PLACE, notes=tuple(_notes(before, after)))


def file_system_of(plan: AddonPlan) -> NewFileSystem | None:
    return next((part for part in plan.aws if isinstance(part, NewFileSystem)), None)


def file_system_entry(system: NewFileSystem, arguments: Arguments) -> Entry:
    """Its entry in a record, with every setting that FSx cannot change."""
    # One that is listed for nodes wins, if it is in the file system's zone.
    for_nodes = [id_ for id_ in system.possible_subnets if id_ not in system.control_plane_subnets]
    subnets: list[str] | None = for_nodes or list(system.possible_subnets)
    if isinstance(system.subnet, Ref) and system.subnet.name in arguments:
        subnet = arguments[system.subnet.name]
        subnets = [subnet] if subnet else None
    fixed: Settings = {
        "another VPC": arguments.get(VPC_ID.name, system.vpc),
        "another zone": system.zone,
        "another subnet": subnets,
        "a change of scratch": system.deployment_type,
        "another KMS key": system.kms_key,  # FSx keeps one that is left out.
    }
    return entries.file_system(system.name, fixed, system.size_gib, exports=bool(system.export_events))


def _protection(old: NewFileSystem, new: NewFileSystem) -> str:
    """Pulumi stops a replacement only if the resource is protected both before and after the edit."""
    key = f"storage.{old.name}.lustre.deletionProtection"
    if not old.protected:
        return f"Nothing stops this: {key} is off in the deployed stack."
    if not new.protected:
        return f"Nothing stops this: the same edit turns {key} off."
    return (
        "Pulumi refuses this while the file system is protected. To delete the data, "
        f"first deploy only `{key}: false`, and then deploy this edit."
    )


def _caveats(old: NewFileSystem, new: NewFileSystem, causes: list[str]) -> Iterator[str]:
    """Notes where the file system may stay after all, which only the account can tell."""
    if old.zone != new.zone and not zones.differ(old.zone, new.zone):
        yield f"If {old.zone} and {new.zone} are one zone in your account, the zone does not change."
    elif (old.vpc, old.zone) == (new.vpc, new.zone) and "another subnet" in causes:
        if kept := sorted(set(old.possible_subnets) & set(new.possible_subnets)):
            yield f"If it is in {' or '.join(kept)} now, its subnet may not change: see `pulumi preview`."
        yield f"To keep it where it is, give its present subnet as storage.{old.name}.lustre.subnetId."


def _notes(old: NewFileSystem, new: NewFileSystem) -> Iterator[str]:
    if old.throughput_per_tib != new.throughput_per_tib:
        yield f"The file system `{new.name}` keeps its files, and is unavailable for up to an hour."
    elif old.size_gib != new.size_gib:
        yield f"The file system `{new.name}` keeps its files, and is unavailable for a few minutes."
    if (old.size_gib, old.throughput_per_tib) != (new.size_gib, new.throughput_per_tib):
        yield "FSx then refuses another change of size or throughput for 6 hours."
    exported = new.export_events
    if new.link and exported and (new.link != old.link or set(exported) - set(old.export_events)):
        edits = "changing or deleting" if "DELETED" in exported else "changing"
        yield f"From now on, {edits} a file of `{new.name}` does the same in {new.link.uri}."
    if old.link and old.link.uri != (new.link and new.link.uri) and old.protected:
        key = f"storage.{old.name}.lustre.deletionProtection"
        yield f"The link is protected with its file system: first deploy only `{key}: false`."
    if old.kms_key and not new.kms_key:
        yield f"The file system `{new.name}` keeps its KMS key, so do not delete that key."
    if old.protected and not new.protected:
        yield f"From now on, a destroy or an edit can delete the file system `{new.name}` and its link."
        if new.export_events:
            yield entries.UNEXPORTED
