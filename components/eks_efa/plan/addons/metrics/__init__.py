"""The `metrics` key: Prometheus exporters with alert rules, and CloudWatch's add-on."""

from __future__ import annotations

from collections.abc import Iterator

from eks_efa.catalog.eks_addons import CLOUDWATCH
from eks_efa.findings import Findings
from eks_efa.plan.addons.base import Addon, AddonPlan, ClusterView, edits_in_place
from eks_efa.plan.addons.metrics.cloudwatch import plan_cloudwatch
from eks_efa.plan.addons.metrics.exporters import REGISTRIES, plan_exporters
from eks_efa.spec import Exporters


def _plan(cluster: ClusterView, findings: Findings) -> Iterator[AddonPlan]:
    metrics = cluster.spec.metrics
    if metrics.exporters:
        exporters = Exporters() if metrics.exporters is True else metrics.exporters
        yield plan_exporters(exporters, cluster, findings.at("metrics", "exporters"))
    if metrics.cloudwatch:
        yield plan_cloudwatch(cluster, findings.at("metrics", "cloudwatch"))
    elif cluster.spec.addons.get(CLOUDWATCH):  # Without our values it would turn on all that is billed.
        yield plan_cloudwatch(cluster, findings.at("addons", CLOUDWATCH))


ADDON = Addon(keys=("metrics",), plan=_plan, on_edit=edits_in_place, registries=REGISTRIES)
