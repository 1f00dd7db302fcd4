"""Plans `defaultStorageClass`: the EBS driver, and encrypted gp3 volumes for claims that name no class."""

from __future__ import annotations

from dataclasses import dataclass

from eks_efa.plan.addons.base import AddonPlan
from eks_efa.plan.addons.storage.drivers import EBS
from eks_efa.plan.addons.storage.ebs import ebs_role
from eks_efa.plan.addons.storage.target import StorageTarget
from eks_efa.plan.impact import Impact
from eks_efa.plan.kubernetes import Manifest
from eks_efa.plan.refs import Ref
from eks_efa.spec.base import Edit

_CLASS = "gp3"
_RESERVED_TAGS = ("kubernetes.io", f"{EBS.name}/")  # The controller does not start if it is given one.
_WITHOUT_DRIVER = (
    "Without the EBS driver, pods can no longer attach their volumes. Those that remain are billed."
)


@dataclass(frozen=True, kw_only=True)
class StorageClassPlan(AddonPlan):
    namespaces: tuple[str, ...]  # Their volumes are deleted with them.
    disk_key: str | Ref | None


def plan_storage_class(target: StorageTarget) -> AddonPlan:
    role = ebs_role(target.facts.region, target.disk_key)
    tags = {key: value for key, value in target.tags.items() if not key.startswith(_RESERVED_TAGS)}
    key = "your key" if target.disk_key else "the account's default key"
    return StorageClassPlan(
        name="ebs-driver",
        title="Storage",
        summary=(f"default StorageClass {_CLASS}, retained, encrypted with {key}, through {EBS.addon}",),
        on_removal=Impact(Edit.IN_PLACE, losses=(_WITHOUT_DRIVER,)),
        eks_addons=(EBS.eks_addon(target, role, controller={"extraVolumeTags": tags} if tags else {}),),
        objects={_CLASS: _storage_class(target.disk_key)},
        workloads=EBS.workloads(target),
        namespaces=target.namespaces,
        disk_key=target.disk_key,
    )


def on_edit(old: AddonPlan, new: AddonPlan) -> Impact:
    assert isinstance(old, StorageClassPlan)
    assert isinstance(new, StorageClassPlan)
    notes = []
    if old.disk_key and old.disk_key != new.disk_key:
        notes.append("Existing EBS volumes keep the old key: let the EBS driver's role go on using it.")
    if gone := sorted(set(old.namespaces) - set(new.namespaces)):
        loss = f"Any EBS volumes of the claims in {', '.join(gone)} are deleted. Nothing protects them."
        return Impact(Edit.DELETES_DATA, (loss,), tuple(notes))
    return Impact(Edit.IN_PLACE, notes=tuple(notes))


def _storage_class(key: str | Ref | None) -> Manifest:
    return {
        "apiVersion": "storage.k8s.io/v1",
        "kind": "StorageClass",
        "metadata": {"name": _CLASS, "annotations": {"storageclass.kubernetes.io/is-default-class": "true"}},
        "provisioner": EBS.name,
        "parameters": {"type": "gp3", "encrypted": "true", **({"kmsKeyId": key} if key else {})},
        "allowVolumeExpansion": True,
        "reclaimPolicy": "Retain",  # So that deleting a claim or a namespace deletes no data.
        "volumeBindingMode": "WaitForFirstConsumer",  # So that the volume is made in its pod's zone.
    }
