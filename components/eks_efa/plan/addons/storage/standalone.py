"""Plans shared storage for a cluster of the caller's."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from eks_efa.findings import Findings, choose
from eks_efa.plan import zones
from eks_efa.plan.addons.base import AddonPlan
from eks_efa.plan.addons.storage.drivers import DRIVERS
from eks_efa.plan.addons.storage.storage_class import plan_storage_class
from eks_efa.plan.addons.storage.target import StorageTarget
from eks_efa.plan.addons.storage.volumes import plan_volumes
from eks_efa.plan.facts import Facts, report_skipped_checks
from eks_efa.plan.group.model import GroupPlan
from eks_efa.plan.refs import Ref
from eks_efa.plan.suppress import check_rule_ids
from eks_efa.spec import StorageSpec


def plan_standalone(
    spec: StorageSpec, groups: Sequence[GroupPlan], disk_key: Ref | None, facts: Facts, findings: Findings
) -> tuple[AddonPlan, ...]:
    report_skipped_checks(facts.denials, findings)
    check_rule_ids(spec.suppress, findings.at("suppress"))
    target = StorageTarget(
        facts=facts,
        namespaces=tuple(spec.namespaces),
        groups=groups,
        disk_key=disk_key,
        tags=spec.tags,
        suppress=tuple(spec.suppress),
    )
    plans = list(plan_volumes(spec.storage, target, findings.at("storage")))
    if spec.default_storage_class:
        plans.append(plan_storage_class(target))
    _check_driver_names(spec.installed_drivers, findings.at("installedDrivers"))
    return tuple(_without_drivers(spec.installed_drivers, plan) for plan in plans)


def check_network_arguments(
    spec: StorageSpec, has_vpc: bool, subnet_zones: Collection[str], facts: Facts, findings: Findings
) -> None:
    """A new file system's VPC and subnet are arguments, so that no change to the cluster can move it."""
    zone_ids = {zones.zone_id(zone, facts) for zone in subnet_zones}
    for name, entry in spec.storage.items():
        if not (entry.lustre and entry.lustre.zone):
            continue
        zone = entry.lustre.zone
        fix = f'pass node_subnet_ids={{"{zone}": ...}}.'
        if not has_vpc:
            reason = "A new file system needs the cluster's VPC."
            findings.at("vpc_id").error("invalid-argument", None, reason, "pass it.")
        at = findings.at("storage", name, "lustre")
        if entry.lustre.subnet_id:
            reason = "This key is for a cluster's own spec."
            at.at("subnetId").error("invalid-argument", entry.lustre.subnet_id, reason, fix)
        elif zones.zone_id(zone, facts) not in zone_ids:
            at.at("zone").error("zone-without-subnet", zone, "No subnet is given for this zone.", fix)


def _check_driver_names(names: Sequence[str], findings: Findings) -> None:
    known = [driver.addon for driver in DRIVERS]
    for index, name in enumerate(names):
        if name not in known:
            findings.at(index).error("invalid-value", name, "This is not a driver.", choose(name, known))


def _without_drivers(installed: Collection[str], plan: AddonPlan) -> AddonPlan:
    return replace(plan, eks_addons=tuple(addon for addon in plan.eks_addons if addon.name not in installed))
