"""The report of `eks-efa verify`, as text and as JSON."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from statistics import median
from typing import Any

from eks_efa.cli.output import Line, Row, bullet, plural, show, show_table
from eks_efa.verify.report import (
    CheckResult,
    GroupReport,
    Issue,
    NodeResult,
    NodeStatus,
    Outcome,
    Report,
    TestResult,
    gbs,
)

_GOOD_ROWS = 8  # With more good nodes than this, one row stands for them all.
_FLOOR_WORDS = {"published": "published", "estimated": "loose", "--min-bandwidth": "your"}
_LAST_LINES = {
    Outcome.PASSED: ("Passed.", "bold green"),
    Outcome.FAILED: ("Failed.", "bold red"),
    Outcome.INCOMPLETE: ("Incomplete: not all was tested or explained.", "bold yellow"),
}


def report_json(report: Report) -> dict[str, Any]:
    return {
        "ok": report.outcome is Outcome.PASSED,
        "outcome": report.outcome,
        "server": report.server,
        "shortfalls": [_issue_json(issue) for issue in report.shortfalls],
        "untested": report.untested,
        "nodeGroups": {group.name: _group_json(group) for group in report.groups},
    }


def _group_json(group: GroupReport) -> dict[str, Any]:
    checks = group.checks
    return {
        "nodes": list(group.instances),
        **{name: checks[name].summary if name in checks else None for name in ("fabric", "collective")},
        "shortfalls": [_issue_json(issue) for issue in group.shortfalls],
        "untested": group.untested,
        "unexplained": group.unexplained,
        "instanceIds": group.instances,
        "badNodes": [{"node": node, "instanceId": group.instances[node]} for node in group.bad_nodes],
        "tests": {name: _check_json(check) for name, check in checks.items()},
    }


def _check_json(check: CheckResult) -> dict[str, Any]:
    return {
        "tool": check.tool,
        "note": check.note,
        "rounds": check.rounds,
        "floor": check.floor and check.floor._asdict(),
        "nodes": {node: _node_json(result) for node, result in check.node_results.items()},
        "pairs": [_test_json(result) for result in check.results],
        "wholeGroup": check.whole_group and _test_json(check.whole_group),
    }


def _issue_json(issue: Issue) -> dict[str, Any]:
    return {"node": issue.node, "problem": issue.problem, "cause": issue.cause, "commands": issue.commands}


def _node_json(result: NodeResult) -> dict[str, Any]:
    problem, cause = (result.issue.problem, result.issue.cause) if result.issue else (None, None)
    return {"status": result.status, "bandwidth": result.bandwidth, "problem": problem, "cause": cause}


def _test_json(result: TestResult) -> dict[str, Any]:
    issues = (*result.faults.values(), result.failure, *result.skips.values())
    return {
        "nodes": result.nodes,
        "bandwidth": result.bandwidth,
        "proof": result.proof,
        "problem": " ".join(dict.fromkeys(issue.problem for issue in issues if issue)) or None,
    }


def show_report(report: Report) -> None:
    show([(f"Cluster at {report.server}", "bold"), *_shortfall_lines(report.shortfalls)])
    for group in report.groups:
        show(_group_lines(group))
        if any(check.rounds for check in group.checks.values()):
            show([""])
            show_table(("Node", "Instance", *(name.title() for name in group.checks)), list(_rows(group)))
            show([""])
    ids = [group.instances[node] or node for group in report.groups for node in group.bad_nodes]
    to_replace: list[Line] = (
        [(f"Instances to replace or report to AWS: {' '.join(ids)}", "bold")] if ids else []
    )
    show([*(f"Not tested: {text}" for text in report.untested), *to_replace, _LAST_LINES[report.outcome]])


def _group_lines(group: GroupReport) -> Iterator[Line]:
    nodes = plural(len(group.instances), "node")
    if group.shortfalls:
        yield f"FAIL {group.name}: {nodes}", "bold red"
    elif group.untested or group.unexplained:
        yield f"?    {group.name}: {nodes}", "yellow"
    else:
        yield f"ok   {group.name}: {nodes}", "green"
    if group.allocatable and group.instances and not group.health_shortfalls:
        amounts = ", ".join(f"{name}={amount}" for name, amount in sorted(group.allocatable.items()))
        yield bullet(f"each advertises {amounts}")
    for name, check in group.checks.items():
        method = f" ({check.tool}, {plural(check.rounds, 'round')})" if check.rounds else ""
        yield bullet(f"{name}: {check.summary}{method}")
        yield from (Row("    ", line) for line in (check.note, *_bandwidth_lines(check)) if line)
    yield from _shortfall_lines(group.shortfalls)
    yield from (bullet(f"unexplained: {text}", "yellow") for text in group.unexplained)
    said = {f"{name}: {check.summary.removeprefix('skipped: ')}" for name, check in group.checks.items()}
    yield from (bullet(f"not tested: {text}") for text in group.untested if text not in said)


def _shortfall_lines(shortfalls: Iterable[Issue]) -> Iterator[Line]:
    """Nodes with the same problem share a line."""
    nodes: dict[Issue, list[str]] = {}
    for issue in shortfalls:
        nodes.setdefault(issue._replace(node=None), []).extend([issue.node] if issue.node else [])
    for issue, names in nodes.items():
        yield bullet(f"{', '.join(names)}: {issue.problem}" if names else issue.problem, "red")
        # It may quote a node or a pod, whose line breaks must not start a line of the report.
        yield Row("    ", " ".join(f"Likely cause: {issue.cause}".split()))
        yield from (Row(f"      {command}", "") for command in issue.commands)  # A prefix never wraps.


def _bandwidth_lines(check: CheckResult) -> Iterator[str]:
    if not (speeds := [result.bandwidth for result in check.results if result.bandwidth is not None]):
        return
    floor = f", {_FLOOR_WORDS[check.floor.source]} floor {check.floor.bandwidth:g}" if check.floor else ""
    yield f"Pairs: median bus bandwidth {gbs(median(speeds))} GB/s{floor}"
    if check.whole_group and check.whole_group.bandwidth is not None:
        yield f"{len(check.whole_group.nodes)} nodes together: {gbs(check.whole_group.bandwidth)} GB/s"
    yield from (
        f"Over EFA: {proof}" for proof in sorted({result.proof for result in check.results if result.proof})
    )


def _rows(group: GroupReport) -> Iterator[list[str]]:
    results = {
        node: [check.node_results[node] for check in group.checks.values()] for node in group.instances
    }
    worst_first = list(NodeStatus)
    rank = {node: min(worst_first.index(result.status) for result in results[node]) for node in results}
    good = [node for node in results if worst_first[rank[node]] is NodeStatus.OK]
    summed_up = set(good) if len(good) > _GOOD_ROWS else set()
    for node in sorted((node for node in results if node not in summed_up), key=rank.__getitem__):
        yield [node, group.instances[node] or "-", *(_cell([result]) for result in results[node])]
    if summed_up:
        columns = zip(*(results[node] for node in good), strict=True)
        yield [f"{len(good)} good nodes", "-", *map(_cell, columns)]


def _cell(results: Sequence[NodeResult]) -> str:
    """For results of one status."""
    status = results[0].status
    word = status.value if status in (NodeStatus.OK, NodeStatus.UNTESTED) else status.upper()
    if not (speeds := [result.bandwidth for result in results if result.bandwidth is not None]):
        return word
    ends = dict.fromkeys([gbs(min(speeds)), gbs(max(speeds))])
    return f"{word}, {' to '.join(ends)} GB/s"
