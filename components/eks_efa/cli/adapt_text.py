"""The report of `adapt` as text."""

from __future__ import annotations

import re
from pathlib import Path

from eks_efa.adapt.keys import Change, Report
from eks_efa.cli.output import Line, plural
from eks_efa.cli.report_sections import by_reason, titled, with_fixes

# The line tells which pod it is.
_UP_TO_THE_POD = re.compile(r".*\bspec\.")


def report_lines(report: Report, output: Path | None) -> list[Line]:
    """The to-dos come last, so that they stay on the screen."""
    sections = {
        "Changed (lines of the original)": by_reason(
            (change.reason, _edit(change)) for change in report.changes
        ),
        "Warnings": with_fixes(report.warnings, "yellow"),
        "To do": with_fixes(report.todos, "red"),
    }
    done = f"Wrote {output}" if output else "Adapted"
    counts = {"change": len(report.changes), "warning": len(report.warnings), "to-do": len(report.todos)}
    summary = ", ".join(plural(count, noun) if count else f"no {noun}" for noun, count in counts.items())
    return [*titled(sections), (f"{done}: {summary}.", "bold")]


def _edit(change: Change) -> str:
    old, new = _shown(change.old), _shown(change.new)
    if change.old is None:
        edit = f"added {new}"
    elif change.new is None:
        edit = f"removed {old}"
    else:
        edit = f"{old} -> {new}"
    return f"line {change.line}: {_UP_TO_THE_POD.sub('', change.key)}: {edit}"


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name}: {_shown(item)}" for name, item in value.items()) + "}"
    return f"[{', '.join(map(_shown, value))}]" if isinstance(value, list) else str(value)
