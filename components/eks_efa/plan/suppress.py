"""Applies the `suppress` keys to a list of findings."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from eks_efa.findings import Finding, Findings, suggest
from eks_efa.migrations import RETIRED_RULES

if TYPE_CHECKING:
    from eks_efa.rules.base import Rule


class Filtered(NamedTuple):
    findings: tuple[Finding, ...]
    suppressed: tuple[Finding, ...]  # As they were raised.


def _rules() -> Mapping[str, Rule]:
    from eks_efa.rules import RULES  # Only a stack that suppresses something needs them.

    return RULES


def check_rule_ids(ids: Sequence[str], findings: Findings) -> None:
    """Warns of each id in a `suppress` list that names no rule."""
    for index, id_ in enumerate(ids):
        if id_ not in _rules() and id_ not in RETIRED_RULES:
            fix = suggest(id_, _rules(), "use an id that a finding shows in brackets.")
            findings.at(index).warn("unknown-rule", id_, "There is no such rule.", fix)


def suppress(
    findings: Iterable[Finding], everywhere: Sequence[str], by_group: Mapping[str, Sequence[str]]
) -> Filtered:
    """Drops listed warnings, and turns listed errors into warnings where their rule allows it."""
    kept, suppressed = [], []
    for finding in findings:
        if finding.id not in (*everywhere, *by_group.get(finding.group or "", ())):
            kept.append(finding)
        elif finding.level == "warning":
            suppressed.append(finding)
        elif _rules()[finding.id].overridable:
            kept.append(replace(finding, level="warning"))
            suppressed.append(finding)
        else:
            kept.append(replace(finding, fix=f"{finding.fix} This error cannot be suppressed."))
    return Filtered(tuple(kept), tuple(suppressed))
