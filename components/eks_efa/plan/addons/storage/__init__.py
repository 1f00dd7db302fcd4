"""The add-ons behind `storage` and `defaultStorageClass`.

Their code is imported on first use, so that a stack without them is planned sooner.
"""

from __future__ import annotations

from collections.abc import Iterable

from eks_efa.findings import Findings
from eks_efa.plan.addons.base import Addon, AddonPlan, ClusterView
from eks_efa.plan.addons.storage.target import StorageTarget
from eks_efa.plan.impact import Impact


def _target(cluster: ClusterView) -> StorageTarget:
    return StorageTarget(
        facts=cluster.context.facts,
        namespaces=tuple(namespace.name for namespace in cluster.namespaces),
        groups=cluster.groups,
        system=cluster.system,
        network=cluster.spec.network,
        disk_key=cluster.context.disk_key,
        tags=cluster.spec.tags,
        suppress=cluster.context.suppress,
    )


def _volumes(cluster: ClusterView, findings: Findings) -> Iterable[AddonPlan]:
    if not cluster.spec.storage:
        return []
    from eks_efa.plan.addons.storage.volumes import plan_volumes

    return plan_volumes(cluster.spec.storage, _target(cluster), findings.at("storage"))


def _on_volumes_edit(old: AddonPlan, new: AddonPlan) -> Impact:
    from eks_efa.plan.addons.storage.edits import on_edit

    return on_edit(old, new)


def _storage_class(cluster: ClusterView, findings: Findings) -> Iterable[AddonPlan]:
    if not cluster.spec.default_storage_class:
        return []
    from eks_efa.plan.addons.storage.storage_class import plan_storage_class

    return [plan_storage_class(_target(cluster))]


def _on_storage_class_edit(old: AddonPlan, new: AddonPlan) -> Impact:
    from eks_efa.plan.addons.storage.storage_class import on_edit

    return on_edit(old, new)


VOLUMES = Addon(keys=("storage",), plan=_volumes, on_edit=_on_volumes_edit)
STORAGE_CLASS = Addon(keys=("defaultStorageClass",), plan=_storage_class, on_edit=_on_storage_class_edit)
