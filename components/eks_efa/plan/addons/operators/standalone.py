"""Plans the operators for a cluster of the caller's."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pydantic import Field

from eks_efa.description import Inventory
from eks_efa.findings import Findings
from eks_efa.plan.addons.base import AddonPlan
from eks_efa.plan.addons.operators.planner import Target, plan_operators
from eks_efa.plan.facts import Facts
from eks_efa.plan.group.node import ClusterContext
from eks_efa.spec import Namespace, Operators
from eks_efa.spec.base import List, Model, Name, Token
from eks_efa.spec.cluster import Registries


class JobOperatorsSpec(Model):
    """Its keys mean what they do in a `ClusterSpec`."""

    operators: Operators
    """The operators to install."""
    namespaces: List[Name] = Field(default_factory=list)
    """The namespaces whose jobs get a history, beside `default`. They are not created."""
    registries: Registries = Field(default_factory=dict)
    """Mirrors for the operators' images."""
    accept: List[Token] = Field(default_factory=list)
    """Ids of losses that the next update may cause."""


def plan_standalone(spec: JobOperatorsSpec, region: str, findings: Findings) -> tuple[AddonPlan, ...]:
    context = ClusterContext(facts=Facts(region=region), registries=spec.registries)
    namespaces = [Namespace.model_construct(name=name) for name in spec.namespaces]
    target = Target(context, namespaces, {"kubernetes.io/os": "linux"})
    return tuple(plan_operators(spec.operators, target, findings.at("operators")))


def describe_operators(spec: JobOperatorsSpec, plans: Sequence[AddonPlan]) -> dict[str, Any]:
    workloads = [workload for plan in plans for workload in plan.workloads]
    return Inventory(operators=spec.operators.enabled(), workloads=workloads).as_output("operators")
