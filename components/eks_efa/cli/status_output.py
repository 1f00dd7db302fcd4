"""The reports of `eks-efa status`, as text and as JSON."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

from eks_efa.cli.output import Line, Row, bullet, plural
from eks_efa.kube.jobs import JobState
from eks_efa.status.history import in_words
from eks_efa.status.model import Block, GroupRow, JobReport, JobRow, Overview
from eks_efa.status.words import one_line, when

_STYLES = {
    JobState.SUCCEEDED: "green",
    JobState.BLOCKED: "yellow",
    JobState.FAILED: "red",
    JobState.INTERRUPTED: "red",
}
_AGE_UNITS = {"d": 86400, "h": 3600, "m": 60}
_LONGEST_WHY = 100  # In the list of jobs.


def job_lines(report: JobReport) -> Iterator[Line]:
    job, found = report.job, report.diagnosis
    facts = [
        f"{plural(job.pods, 'pod')}{f' on {job.group}' if job.group else ''}",
        f"created {when(job.created_at)}",
    ]
    if report.max_restarts:
        facts.append(f"{job.attempt} of {plural(report.max_restarts, 'restart')} used")
    yield f"{job.name}: {found.state} ({', '.join(facts)})", f"bold {_STYLES.get(found.state, '')}"
    yield from (Row("  ", sentence) for sentence in (found.why, *found.details))
    if found.fix:
        yield Row("  Fix: ", found.fix)
    if report.history or report.queue_stops:
        yield from ("", ("History", "bold"))
    for attempt, end in report.history.items():
        yield Row(f"  Attempt {attempt}, {when(datetime.fromisoformat(end.time))}: ", in_words(end))
    for reason, count in report.queue_stops.items():
        yield Row("  ", f"The queue has stopped it {plural(count, 'time')} ({one_line(reason)}).")
    yield ""
    for purpose, command in report.commands.items():
        label = "Delete" if purpose == "stop" and found.state.is_final else purpose.title()
        yield Row(f"{label + ':':<8}{command}", "")  # A prefix never wraps.
    yield from _unchecked_lines(report.unchecked)


def overview_lines(found: Overview) -> Iterator[Line]:
    heads = ("GROUP", "TYPE", "READY", "USED HERE", "FREE")
    yield from _table(heads, [(_group_cells(group, found.is_free_exact), "") for group in found.groups])
    if not found.is_free_exact and any(group.free for group in found.groups):
        yield "Jobs of other namespaces, which you cannot see, may hold some of the free nodes.", "dim"
    if blocks := [(group.name, block) for group in found.groups for block in group.blocks]:
        yield from ("", ("Capacity Blocks", "bold"))
        yield from (bullet(f"{name}: {_block_words(block)}") for name, block in blocks)
    yield ""
    if found.jobs:
        now = datetime.now(UTC)
        rows = [(_job_cells(job, now), _STYLES.get(job.diagnosis.state, "")) for job in found.jobs]
        yield from _table(("JOB", "STATE", "GROUP", "PODS", "AGE", "WHY"), rows)
    else:
        yield f"The namespace {found.namespace} has no jobs."
    yield from _unchecked_lines(found.unchecked)


def _table(heads: Sequence[str], rows: Sequence[tuple[Sequence[str], str]]) -> Iterator[Line]:
    """One line for each row and its style, as kubectl prints them, so that grep and `watch` work."""
    rows = [(heads, "bold"), *rows]
    widths = [max(map(len, column)) for column in zip(*(cells for cells, _ in rows), strict=True)]
    for cells, style in rows:
        yield Row("  ".join(map(str.ljust, cells, widths)).rstrip(), "", style=style)


def _group_cells(group: GroupRow, is_free_exact: bool) -> tuple[str, ...]:
    if group.free is None:
        return group.name, group.instance_type, f"? of {group.most_nodes}", "?", "?"
    free = f"at most {group.free}" if group.free and not is_free_exact else str(group.free)
    return group.name, group.instance_type, f"{group.ready} of {group.most_nodes}", str(group.used_here), free


def _block_words(left: Block) -> str:
    nodes = plural(left.block.size, "node")
    if not (left.block.start and left.closes_at):
        return f"{nodes}, on dates that a stack file does not have"
    return f"{nodes} from {'now' if left.is_open else when(left.block.start)} until {when(left.closes_at)}"


def _job_cells(job: JobRow, now: datetime) -> tuple[str, ...]:
    seconds = max(int((now - job.created_at).total_seconds()), 0)
    ages = (f"{seconds // size}{unit}" for unit, size in _AGE_UNITS.items() if seconds >= 2 * size)
    why = job.diagnosis.why
    short = why if len(why) <= _LONGEST_WHY else f"{why[: _LONGEST_WHY - 3]}..."
    return job.name, job.diagnosis.state, job.group or "-", str(job.pods), next(ages, f"{seconds}s"), short


def _unchecked_lines(unchecked: Sequence[str]) -> Iterator[Line]:
    if unchecked:
        yield from ("", ("Not checked", "bold yellow"))
        yield from map(bullet, unchecked)


def job_json(report: JobReport) -> dict[str, Any]:
    history = [
        {
            "attempt": attempt,
            "time": end.time,
            "cause": end.cause,
            "node": end.node,
            "pod": end.pod,
            "exitCode": end.exit_code,
            "error": end.error,
        }
        for attempt, end in report.history.items()
    ]
    return {
        "namespace": report.namespace,
        **_row_json(report.job),
        "maxRestarts": report.max_restarts,
        "history": history,
        "queueStops": report.queue_stops,
        "commands": report.commands,
        "unchecked": report.unchecked,
    }


def overview_json(found: Overview) -> dict[str, Any]:
    return {
        "namespace": found.namespace,
        "nodeGroups": {group.name: _group_json(group, found.is_free_exact) for group in found.groups},
        "jobs": list(map(_row_json, found.jobs)),
        "unchecked": found.unchecked,
    }


def _group_json(group: GroupRow, is_free_exact: bool) -> dict[str, Any]:
    blocks = [
        {
            "id": left.block.id,
            "size": left.block.size,
            "start": left.block.start and left.block.start.isoformat(),
            "closes": left.closes_at and left.closes_at.isoformat(),
            "open": left.is_open if left.block.start else None,
        }
        for left in group.blocks
    ]
    return {
        "instanceType": group.instance_type,
        "maxNodes": group.most_nodes,
        "ready": group.ready,
        "usedHere": group.used_here,
        "free": group.free if is_free_exact else None,
        "freeAtMost": group.free,
        "blocks": blocks,
    }


def _row_json(job: JobRow) -> dict[str, Any]:
    found = job.diagnosis
    return {
        "name": job.name,
        "kind": job.kind,
        "group": job.group,
        "pods": job.pods,
        "created": job.created_at.isoformat(),
        "attempt": job.attempt,
        "state": found.state,
        "reason": found.reason,
        "why": found.why,
        "details": found.details,
        "fix": found.fix,
        "exitCode": found.exit_code,
    }
