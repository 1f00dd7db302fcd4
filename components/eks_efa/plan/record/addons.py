"""The entries of add-ons. All that a plan holds is guarded, unless a table here says that it is harmless."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from eks_efa.catalog.eks_addons import CLOUDWATCH
from eks_efa.plan.addons import core
from eks_efa.plan.addons.base import AddonPlan, AwsResources
from eks_efa.plan.addons.storage import edits, lustre, mountpoint
from eks_efa.plan.addons.storage.model import ClientRules, ExistingFileSystem, NewFileSystem
from eks_efa.plan.kubernetes import Manifest
from eks_efa.plan.pod_roles import PodRole
from eks_efa.plan.record import entries
from eks_efa.plan.record.groups import CLUSTER_ARGUMENT
from eks_efa.plan.record.model import CLUSTER, Arguments, Entry, text_of
from eks_efa.plan.record.rights import rights_of

# Plans that no user's pod needs in order to keep running.
_OBSERVERS = {"autoscaler", "cloudwatch", "exporters"}
# Plans whose EKS add-ons come and go with other keys, which have losses of their own.
_DEPENDENCIES = {core.NAME, lustre.DRIVER_PLAN, mountpoint.DRIVER_PLAN, *_OBSERVERS}
_HARMLESS_KINDS = {
    # They follow a claim, a pod role or a role binding, which has the entry.
    *("PersistentVolume", "ServiceAccount", "ClusterRole", "Role"),
    # They follow the groups and the namespaces' shares.
    *("ClusterQueue", "Cohort", "ResourceFlavor", "ConfigMap"),
    # A queued job keeps the value that it was given.
    "WorkloadPriorityClass",
    # They only forbid.
    *("NetworkPolicy", "ResourceQuota", "ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding"),
}


def addon_entries(
    plans: Sequence[AddonPlan], listed: Collection[str], arguments: Arguments
) -> Iterator[entries.Item]:
    """`listed` holds the EKS add-ons that the user names."""
    for plan in plans:
        owners: tuple[str, ...] = ()
        if plan.releases or (plan.on_removal.losses and not (plan.claims or plan.roles)):
            owners = (entries.feature_id(plan.name),)
            yield entries.feature(plan.name, " ".join(plan.on_removal.losses))
        for addon in plan.eks_addons:
            is_harmless = plan.name in _DEPENDENCIES and addon.name not in listed
            yield entries.addon(addon.name, is_harmless=is_harmless, part_of=owners)
            yield from (_role(role, (entries.addon_id(addon.name),)) for role in addon.roles)
            if addon.name == CLOUDWATCH:
                yield from entries.container_logs(addon.configuration, by_default=False)
        if plan.name in _OBSERVERS:
            continue
        yield from (_role(role, owners) for role in plan.roles)
        for part in plan.aws:
            yield from _aws_entries(plan, part, arguments)
        for manifest in plan.objects.values():
            yield from _object_entries(manifest, owners, arguments)


def _role(role: PodRole, owners: tuple[str, ...]) -> entries.Item:
    rights = rights_of(role.statements, role.policies)
    return entries.role(f"{role.namespace}/{role.service_account}", rights, owners)


def _aws_entries(plan: AddonPlan, part: AwsResources, arguments: Arguments) -> Iterator[entries.Item]:
    if isinstance(part, NewFileSystem):
        yield entries.file_system_id(part.name), edits.file_system_entry(part, arguments)
        if part.link:
            yield from entries.link(part.name, part.link.uri, part.export_events)
    elif isinstance(part, ExistingFileSystem):
        yield entries.EXISTING_FILE_SYSTEMS, Entry()
    elif isinstance(part, ClientRules):
        yield from entries.lustre_rules(part.security_group_id)
    else:
        kind = type(part).__name__
        reason = f"The AWS resources of {plan.name} ({kind}) are deleted."
        yield f"resource-deleted:{plan.name}/{kind}", Entry(on_removal=reason)


def _object_entries(
    manifest: Manifest, owners: tuple[str, ...], arguments: Arguments
) -> Iterator[entries.Item]:
    kind, name = manifest["kind"], str(manifest["metadata"]["name"])
    namespace = manifest["metadata"].get("namespace", "")
    if kind == "PersistentVolumeClaim":
        volume = text_of(manifest["spec"].get("volumeName", ""), {})
        yield entries.claim(
            name, namespace, {"volume": volume, "cluster": arguments.get(CLUSTER_ARGUMENT, "")}
        )
    elif kind not in _HARMLESS_KINDS and not _binds_only_people(manifest):
        path = f"{namespace}/{name}".removeprefix("/")
        reason = f"The {kind} {path} is deleted, and whatever relies on it stops working."
        part_of = (CLUSTER, entries.namespace_id(namespace), *owners)
        yield f"object-deleted:{kind}/{path}", Entry(on_removal=reason, part_of=part_of)


def _binds_only_people(manifest: Manifest) -> bool:
    """Such a binding goes when a team's members do, which the edit plainly says."""
    subjects = manifest.get("subjects")
    return subjects is not None and all(subject["kind"] != "ServiceAccount" for subject in subjects)
