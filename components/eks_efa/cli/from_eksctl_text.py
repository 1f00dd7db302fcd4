"""A conversion's report as text."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from eks_efa.cli.output import Line, plural
from eks_efa.cli.report_sections import by_reason, titled, with_fixes
from eks_efa.converters.eksctl.conversion import Conversion
from eks_efa.findings import Finding


def report(conversion: Conversion, output: Path | None) -> list[Line]:
    """The report's lines. The to-dos come last, so that they stay on the screen."""
    sections = {
        "Not carried over (lines of the eksctl file)": _by_reason(conversion.not_carried),
        "Different from eksctl (lines of the eksctl file)": _by_reason(conversion.differences),
        "Warnings": with_fixes(conversion.warnings, "yellow"),
        "To do (lines of the stack file)": with_fixes(conversion.todos, "red"),
    }
    count = len(conversion.todos)
    done = f"Wrote {output}" if output else "Converted"
    state = f"{plural(count, 'to-do')}. It is refused while any is open." if count else "no to-do."
    return [*titled(sections), (f"{done}, with {state}", "bold")]


def _by_reason(findings: list[Finding]) -> Iterator[Line]:
    return by_reason((finding.reason, finding.where) for finding in findings)
