"""What `verify` found."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, NamedTuple


class NodeStatus(StrEnum):
    """From the worst to the best."""

    FAILED = "failed"
    SLOW = "slow"
    SUSPECT = "suspect"  # It never passed, but the fault may lie elsewhere.
    UNTESTED = "untested"
    OK = "ok"

    @property
    def is_bad(self) -> bool:
        return self in (NodeStatus.FAILED, NodeStatus.SLOW)


class Outcome(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    INCOMPLETE = "incomplete"  # No check failed, but not all was tested or explained.


def gbs(bandwidth: float) -> str:
    """A bandwidth in GB/s as text, without its unit."""
    return f"{bandwidth:.1f}" if bandwidth >= 10 else f"{bandwidth:.3g}"


class Issue(NamedTuple):
    """Something that is wrong, or that kept a node from being tested."""

    problem: str
    cause: str | None = None  # The likely one, with what to do. None if nothing is broken, as on a busy node.
    node: str | None = None  # In a list of shortfalls, the node that it is about.
    commands: tuple[str, ...] = ()  # That would tell the cause.

    def on(self, node: str) -> Issue:
        return self._replace(node=node)


@dataclass(frozen=True, kw_only=True)
class TestResult:
    """The result of one test on some nodes."""

    nodes: tuple[str, ...]
    bandwidth: float | None = None  # Bus bandwidth in GB/s.
    failure: Issue | None = None  # Of the nodes together: it does not say which is at fault.
    faults: Mapping[str, Issue] = field(default_factory=dict)  # By the node that is known to be at fault.
    skips: Mapping[str, Issue] = field(default_factory=dict)  # By the node that could not be tested.
    may_be_the_image: bool = False  # Whether an unfit image would give every node these faults.
    proof: str | None = None  # The evidence that EFA carried the traffic.

    @property
    def has_result(self) -> bool:
        """Whether the test ran on all its nodes, so that a pass or a failure is theirs together."""
        return not (self.faults or self.skips)


class NodeResult(NamedTuple):
    """What all of a node's tests with one tool come to."""

    status: NodeStatus
    bandwidth: float | None = None  # Its best.
    issue: Issue | None = None


class Floor(NamedTuple):
    bandwidth: float
    source: Literal["published", "estimated", "--min-bandwidth"]


@dataclass(frozen=True, kw_only=True)
class CheckResult:
    """The result of `--fabric` or `--collective` on one group."""

    tool: str
    node_results: Mapping[str, NodeResult]  # By node.
    shortfalls: list[Issue]
    unexplained: list[str]  # Bad results that neither recurred nor can be put down to a node.
    untested: list[str]
    rounds: int
    results: list[TestResult]
    note: str | None = None
    floor: Floor | None = None
    whole_group: TestResult | None = None

    @property
    def summary(self) -> str:
        if self.shortfalls:
            return "failed"
        if self.unexplained:
            return "incomplete"
        if not self.untested:
            return "passed"
        is_partial = any(result.status is NodeStatus.OK for result in self.node_results.values())
        return "incomplete" if is_partial else f"skipped: {self.untested[0]}"


@dataclass(kw_only=True)
class GroupReport:
    name: str
    instances: Mapping[str, str | None]  # Each node's EC2 instance id.
    allocatable: Mapping[str, str]  # As planned.
    # Of the checks that only read.
    health_shortfalls: list[Issue]
    health_untested: list[str]
    missing_nodes: Issue | None = None  # It is among the shortfalls too.
    checks: dict[str, CheckResult] = field(default_factory=dict)  # By `fabric` and `collective`.

    @property
    def shortfalls(self) -> list[Issue]:
        return [
            *self.health_shortfalls,
            *(issue for check in self.checks.values() for issue in check.shortfalls),
        ]

    @property
    def untested(self) -> list[str]:
        of_checks = (f"{name}: {text}" for name, check in self.checks.items() for text in check.untested)
        return [*self.health_untested, *of_checks]

    @property
    def unexplained(self) -> list[str]:
        return [f"{name}: {text}" for name, check in self.checks.items() for text in check.unexplained]

    @property
    def bad_nodes(self) -> list[str]:
        """Those that a test found slow or dead."""
        results = (entry for check in self.checks.values() for entry in check.node_results.items())
        return sorted({node for node, result in results if result.status.is_bad})


@dataclass(frozen=True, kw_only=True)
class Report:
    server: str
    shortfalls: list[Issue]  # Of the cluster and its add-ons.
    groups: list[GroupReport]
    untested: list[str] = field(default_factory=list)

    @property
    def outcome(self) -> Outcome:
        parts: list[Report | GroupReport] = [self, *self.groups]
        if any(part.shortfalls for part in parts):
            return Outcome.FAILED
        if any(part.untested for part in parts) or any(group.unexplained for group in self.groups):
            return Outcome.INCOMPLETE
        return Outcome.PASSED
