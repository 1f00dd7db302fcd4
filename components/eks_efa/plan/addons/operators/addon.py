"""The `operators` key of a cluster, as an add-on.

Its code is imported on first use, so that a stack without operators is planned sooner.
"""

from __future__ import annotations

from collections.abc import Iterable

from eks_efa.findings import Findings
from eks_efa.plan.addons.base import ON_SYSTEM_GROUP, Addon, AddonPlan, ClusterView, edits_in_place

KEY = "operators"

_REGISTRIES = ("public.ecr.aws", "quay.io", "registry.k8s.io")


def _plan(cluster: ClusterView, findings: Findings) -> Iterable[AddonPlan]:
    if not cluster.spec.operators.enabled():
        return []
    from eks_efa.plan.addons.operators.planner import Target, plan_operators

    target = Target(cluster.context, cluster.namespaces, ON_SYSTEM_GROUP)
    return plan_operators(cluster.spec.operators, target, findings.at(KEY))


ADDON = Addon(keys=(KEY,), plan=_plan, on_edit=edits_in_place, registries=_REGISTRIES)
