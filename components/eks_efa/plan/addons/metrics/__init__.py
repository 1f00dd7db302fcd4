"""The `metrics` key: Prometheus exporters with alert rules, and CloudWatch's add-on.

Their code is imported on first use, so that a stack without them is planned sooner.
"""

from __future__ import annotations

from collections.abc import Iterator

from eks_efa.catalog.eks_addons import CLOUDWATCH
from eks_efa.findings import Findings
from eks_efa.plan.addons.base import Addon, AddonPlan, ClusterView, edits_in_place
from eks_efa.spec import Exporters


def _plan(cluster: ClusterView, findings: Findings) -> Iterator[AddonPlan]:
    metrics = cluster.spec.metrics
    if metrics.exporters:
        from eks_efa.plan.addons.metrics.exporters import plan_exporters

        exporters = Exporters() if metrics.exporters is True else metrics.exporters
        yield plan_exporters(exporters, cluster, findings.at("metrics", "exporters"))
    # Also if it is only listed under `addons`: without our values it would turn on all that is billed.
    if metrics.cloudwatch or cluster.spec.addons.get(CLOUDWATCH):
        from eks_efa.plan.addons.metrics.cloudwatch import plan_cloudwatch

        key = ("metrics", "cloudwatch") if metrics.cloudwatch else ("addons", CLOUDWATCH)
        yield plan_cloudwatch(cluster, findings.at(*key))


ADDON = Addon(keys=("metrics",), plan=_plan, on_edit=edits_in_place, registries=("nvcr.io", "public.ecr.aws"))
