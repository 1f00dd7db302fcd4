"""The sections that the reports of `from-eksctl` and `adapt` share."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from eks_efa.cli.output import Line, Row, bullet
from eks_efa.findings import Finding

_INDENT = " " * 6


def titled(sections: Mapping[str, Iterable[Line]]) -> Iterator[Line]:
    """Each section that is not empty, under its title."""
    for title, section in sections.items():
        if body := list(section):
            yield from ((f"{title}:", "bold"), *body, "")


def by_reason(reasons_and_places: Iterable[tuple[str, str]]) -> Iterator[Line]:
    grouped = defaultdict(list)
    for reason, place in reasons_and_places:
        grouped[reason].append(place)
    for reason, places in grouped.items():
        yield bullet(reason)
        yield from (Row(_INDENT, place, style="cyan") for place in places if place)


def with_fixes(findings: Iterable[Finding], style: str) -> Iterator[Line]:
    for finding in findings:
        yield bullet(finding.where, style)
        yield Row(_INDENT, finding.reason)
        yield Row(_INDENT, f"Fix: {finding.fix}")
