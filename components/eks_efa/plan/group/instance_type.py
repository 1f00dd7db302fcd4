"""Finds a group's instance type, or suggests the one that was meant."""

from __future__ import annotations

import difflib
from collections import defaultdict
from functools import cache

from eks_efa.catalog import snapshot
from eks_efa.catalog.corrections import SUCCESSORS
from eks_efa.catalog.hardware import InstanceType
from eks_efa.findings import Findings, nearest, one_of
from eks_efa.plan.facts import Facts

_LONGEST_NAME = 40


def find_instance_type(name: str, facts: Facts, findings: Findings) -> InstanceType | None:
    listed, live = snapshot.instance_type(name), facts.instance_types.get(name)
    if listed and live:
        # The snapshot knows the cards better, and the layout must not change with the answer.
        return listed._replace(purchase_options=live.purchase_options)
    if found := listed or live:
        return found
    family = name.partition(".")[0]
    if family in SUCCESSORS:
        reason = f"EC2 has retired the {family} family."
        fix = f"use a current type, such as {SUCCESSORS[family]}."
    else:
        match = _suggestion(name[:_LONGEST_NAME])
        reason, fix = _why_unknown(name, facts), f"did you mean {match}?" if match else "see `eks-efa types`."
    findings.error("unknown-instance-type", name, reason, fix)
    return None


def _why_unknown(name: str, facts: Facts) -> str:
    if name in facts.instance_types:
        return f"EC2 has no such instance type in {facts.region}."
    if facts.live:
        return "The catalog has no such instance type, and EC2 could not be asked."
    return "The catalog has no such instance type. If it is new, `pulumi preview` looks it up."


@cache
def _suggestion(name: str) -> str | None:
    """The nearest type in the nearest families. The first letter gives the kind, so it is kept."""
    by_family = _names_by_family()
    if name in by_family:
        return one_of(snapshot.efa_sizes(name) or by_family[name])
    name = name.removeprefix("ml.")  # SageMaker's spelling.
    family = name.partition(".")[0]
    if family in by_family:
        return nearest(name, by_family[family])
    same_kind = [other for other in by_family if other[0] == name[:1]]
    families = difflib.get_close_matches(family, same_kind or by_family, n=4, cutoff=0)
    return nearest(name, (member for family in families for member in by_family[family]))


@cache
def _names_by_family() -> dict[str, list[str]]:
    by_family = defaultdict(list)
    for name in snapshot.instance_type_names():
        by_family[name.partition(".")[0]].append(name)
    return dict(by_family)
