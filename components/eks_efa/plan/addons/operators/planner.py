"""Plans each operator's chart, and what it needs beside that."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from eks_efa.description import ExpectedWorkload
from eks_efa.findings import Findings
from eks_efa.plan.addons.base import AddonPlan, HelmRelease
from eks_efa.plan.addons.operators import node_watcher
from eks_efa.plan.addons.operators.charts import CHARTS, Chart
from eks_efa.plan.group.node import ClusterContext
from eks_efa.plan.impact import IN_PLACE, Impact
from eks_efa.plan.registries import mirrored
from eks_efa.spec import Namespace
from eks_efa.spec.base import Edit
from eks_efa.spec.operators import Operators

_TITLE = "Operators"


class Target(NamedTuple):
    """The cluster that the operators are for."""

    context: ClusterContext
    namespaces: Sequence[Namespace]
    node_selector: Mapping[str, str]  # For the controllers.


def plan_operators(spec: Operators, target: Target, findings: Findings) -> Iterator[AddonPlan]:
    """`findings` is at `operators`."""
    for name in spec.enabled():
        chart = CHARTS[name]
        if name in spec.installed():
            yield _plan_chart(name, chart, target, findings.at(name))
        else:
            summary = (f"{chart.title}, which someone else installs",)
            yield AddonPlan(name=f"{name}-external", title=_TITLE, summary=summary, on_removal=IN_PLACE)
    if spec.jobset:
        yield _plan_watcher(target, findings.at("jobset"))


def _plan_chart(name: str, chart: Chart, target: Target, findings: Findings) -> AddonPlan:
    repository = mirrored(chart.image, target.context, findings)
    image = {"repository": repository, "tag": f"v{chart.version}", "pullPolicy": "IfNotPresent"}
    release = HelmRelease(
        name=chart.release,
        chart=chart.chart,
        repository=chart.chart_repository,
        version=chart.version,
        namespace=chart.namespace,
        values=chart.values(image, dict(target.node_selector)),
    )
    return AddonPlan(
        name=name,
        title=_TITLE,
        summary=(f"{chart.title} {chart.version}",),
        on_removal=Impact(Edit.IN_PLACE, losses=(chart.on_removal,)),
        releases=(release,),
        workloads=(ExpectedWorkload(kind="Deployment", namespace=chart.namespace, name=chart.deployment),),
    )


def _plan_watcher(target: Target, findings: Findings) -> AddonPlan:
    image = f"{mirrored(node_watcher.REPOSITORY, target.context, findings)}:{node_watcher.TAG}"
    namespaces = sorted({"default", *(namespace.name for namespace in target.namespaces)})
    loss = (
        "The node watcher is removed, so a job waits for a dead node until it is replaced, and gets no "
        "history. Taints that it has set stay until you remove them."
    )
    return AddonPlan(
        name="node-watcher",
        title=_TITLE,
        summary=("the node watcher, which frees a dead node's pods and keeps jobs' histories",),
        on_removal=Impact(Edit.IN_PLACE, losses=(loss,)),
        objects=node_watcher.objects(image, namespaces, target.node_selector),
    )
