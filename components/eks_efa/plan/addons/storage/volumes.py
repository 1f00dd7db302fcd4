"""Plans the `storage` key: each file system or prefix, its claims and its driver."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from eks_efa.description import Claim
from eks_efa.findings import Findings, choose
from eks_efa.plan.addons.base import AddonPlan
from eks_efa.plan.addons.storage import lustre, mountpoint
from eks_efa.plan.addons.storage.lustre_limits import check_quotas
from eks_efa.plan.addons.storage.target import StorageTarget
from eks_efa.spec.storage import Storage

_DEFAULT_NAMESPACE = "default"
_MOST_CLAIMS = 2000


def plan_volumes(
    storage: Mapping[str, Storage], target: StorageTarget, findings: Findings
) -> Iterator[AddonPlan]:
    """`findings` is at the `storage` key."""
    count = sum(len(_namespaces(spec, target)) for spec in storage.values())
    if count > _MOST_CLAIMS:
        reason = f"These entries and their namespaces make {count} claims, and the limit is {_MOST_CLAIMS}."
        findings.error("too-many-claims", None, reason, "use fewer entries, or give each fewer namespaces.")
        return
    if file_systems := [spec.lustre for spec in storage.values() if spec.lustre]:
        check_quotas(file_systems, findings)
        yield lustre.plan_driver(file_systems, target)
    if any(spec.s3 for spec in storage.values()):
        yield mountpoint.plan_driver(storage.values(), target, findings)
    claims = [_claim(name, storage[name], target, findings.at(name)) for name in sorted(storage)]
    _check_clashes(storage, claims, findings)
    for claim in claims:
        spec, at = storage[claim.name], findings.at(claim.name)
        if spec.lustre:
            plan = lustre.plan_lustre(
                spec.lustre, claim, target, at.at("lustre"), allow_delete=spec.allow_delete
            )
        else:
            plan = mountpoint.plan_mount(spec, claim, target, at.at("s3"))
        access = ", read-only" if claim.read_only else ""
        line = f"  on {claim.mount_path}{access}, in {', '.join(claim.namespaces)}"
        yield replace(plan, summary=(*plan.summary, line))


def _namespaces(spec: Storage, target: StorageTarget) -> Sequence[str]:
    return spec.namespaces or target.namespaces or [_DEFAULT_NAMESPACE]


def _claim(name: str, spec: Storage, target: StorageTarget, findings: Findings) -> Claim:
    known = dict.fromkeys((*target.namespaces, _DEFAULT_NAMESPACE))
    for index, namespace in enumerate(spec.namespaces or ()):
        if namespace not in known:
            reason, fix = "This is not among `namespaces`.", choose(namespace, known)
            findings.at("namespaces", index).error("unknown-namespace", namespace, reason, fix)
    namespaces = tuple(sorted(set(_namespaces(spec, target))))
    if spec.namespaces is None and len(namespaces) > 1:
        reason = "With two or more namespaces, an entry must say which of them get its data."
        fix = f"list them. To give it to all, add `namespaces: [{', '.join(namespaces)}]` to {name}."
        findings.at("namespaces").error("storage-namespaces-required", None, reason, fix)
    return Claim(
        name=name,
        mount_path=spec.mount_path or f"/mnt/{name}",
        namespaces=namespaces,
        read_only=spec.read_only,
        link=spec.lustre.link.uri if spec.lustre and spec.lustre.link else None,
    )


def _check_clashes(storage: Mapping[str, Storage], claims: Sequence[Claim], findings: Findings) -> None:
    """A job mounts every claim of its namespace, so those must fit in one pod."""
    first: dict[tuple[str, str], str] = {}  # An entry's name, by a namespace and a path or an id.
    # Default paths first, so that a clash is reported where the path is written.
    for claim in sorted(claims, key=lambda claim: storage[claim.name].mount_path is not None):
        system, at = storage[claim.name].lustre, findings.at(claim.name)
        for namespace in claim.namespaces:
            if (other := first.setdefault((namespace, claim.mount_path), claim.name)) != claim.name:
                reason = f"{other} is mounted there too."
                at.at("mountPath").error("duplicate-name", claim.mount_path, reason, "use another path.")
            if not (system and system.id):
                continue
            if (other := first.setdefault((namespace, system.id), claim.name)) != claim.name:
                reason = f"{other} is the same file system, and a pod that mounts both never starts."
                fix = "keep one, or give them different namespaces."
                at.at("lustre", "id").error("duplicate-name", system.id, reason, fix)
