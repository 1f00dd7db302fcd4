"""The add-ons. To add one, write a module with an `ADDON` and list it here."""

from __future__ import annotations

from collections.abc import Iterable

from eks_efa.findings import Findings, choose
from eks_efa.plan.addons import (
    autoscaler,
    core,
    eks_addons,
    isolation,
    metrics,
    queue,
    service_accounts,
    storage,
    teams,
)
from eks_efa.plan.addons.base import Addon, AddonPlan, ClusterView
from eks_efa.plan.addons.operators import addon as operators
from eks_efa.plan.plugins import PLUGINS

# By a name for `plan --json`, in the order that they are deployed.
ADDONS: dict[str, Addon] = {
    "core": core.ADDON,
    isolation.KEY: isolation.ADDON,
    "storage": storage.VOLUMES,
    "defaultStorageClass": storage.STORAGE_CLASS,
    "autoscaler": autoscaler.ADDON,
    operators.KEY: operators.ADDON,
    "queue": queue.ADDON,
    teams.NAME: teams.ADDON,
    "metrics": metrics.ADDON,
    "serviceAccounts": service_accounts.ADDON,
    eks_addons.KEY: eks_addons.ADDON,
}


def plan_addons(cluster: ClusterView, findings: Findings) -> dict[str, tuple[AddonPlan, ...]]:
    """Each add-on's plans. One that is turned off has none."""
    plans = {name: tuple(addon.plan(cluster, findings)) for name, addon in ADDONS.items()}
    return eks_addons.merge_listed(plans, cluster, findings)


def check_registries(mirrored: Iterable[str], findings: Findings) -> None:
    """Refuses a mirror for a registry that no plugin or add-on pulls from."""
    repositories = [
        repository for plugin in PLUGINS.values() for repository in (plugin.repository, *plugin.also_pulls)
    ]
    hosts = {repository.partition("/")[0] for repository in repositories}
    hosts.update(host for addon in ADDONS.values() for host in addon.registries)
    for host in mirrored:
        if host not in hosts:
            fix = choose(host, sorted(hosts))
            findings.at(host).error("unknown-registry", None, "No image comes from this registry.", fix)
