"""Turns the results of one test on one group into its report, so that no failure is left out."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import median

from eks_efa.verify.collective_logs import CORRUPT
from eks_efa.verify.evidence import SLOW_NODE, Evidence
from eks_efa.verify.report import Issue, NodeStatus, TestResult, gbs

# Four healthy nodes reach half of what two do, in AWS's figures. None is published for large groups.
_WHOLE_GROUP_SHARE = 0.2
_NAMED = 4  # How many nodes or pairs a sentence lists.

_ALL_SLOW = "Look at the placement group, the number of EFAs and the image."
_WHOLE_GROUP = (
    "Its nodes passed in pairs, so look at the placement group and at limits that many ranks reach."
)
_NOT_REPEATED = "One of these nodes corrupts data at times: report them to AWS."
_BETWEEN = (
    "Each node passed with others, so the fault lies between them: compare their subnets, security groups "
    "and placement groups."
)


class Conclusions:
    """A bad result is put down to a bad node, or is a shortfall of its own, or is reported as unexplained.

    The one exception is a slow pair that passes when it runs again, which gets a note.
    """

    def __init__(self, evidence: Evidence, whole_group: TestResult | None) -> None:
        self.node_results = {node: evidence.node_result(node) for node in evidence.nodes}
        self.shortfalls: list[Issue] = []
        self.unexplained: list[str] = []
        self.untested: list[str] = []
        self.notes: list[str] = []
        self._evidence = evidence
        self.pairs = [
            result for result in evidence.results if len(result.nodes) > 1 and result is not whole_group
        ]
        self._judge_nodes()
        self._judge_pairs()
        self._judge_skips()
        if whole_group:
            self._judge_whole_group(whole_group)
        ran = [*self.pairs, *filter(None, [whole_group])]
        if unproven := [result for result in ran if result.bandwidth is not None and not result.proof]:
            nodes = sorted({node for result in unproven for node in result.nodes})
            self.untested.append(f"it ran, but no log shows which network carried it ({listed(nodes)})")

    def _judge_nodes(self) -> None:
        suspects: dict[str | None, dict[str, Issue]] = defaultdict(dict)  # By cause, and then by node.
        for node, (status, _, issue) in self.node_results.items():
            if issue and status.is_bad:
                self.shortfalls.append(issue.on(node))
            elif issue and status is NodeStatus.SUSPECT:
                suspects[issue.cause][node] = issue
        for cause, issues in suspects.items():
            example = next(iter(issues.values())).problem
            problem = f"No pair with {listed([*issues])} passed, but no one node is to blame. {example}"
            self.shortfalls.append(Issue(problem, _ALL_SLOW if cause == SLOW_NODE else cause))

    def _judge_pairs(self) -> None:
        evidence = self._evidence
        repeated: dict[str | None, dict[str, Issue]] = defaultdict(dict)  # By cause, and then by pair.
        unexplained: dict[str, list[str]] = defaultdict(list)  # The pairs, by problem.
        for result in self.pairs:
            if evidence.is_good(result) or self._is_put_down_to_a_node(result):
                continue
            pair = " and ".join(result.nodes)
            issue = result.failure or evidence.slowness(result.bandwidth or 0)
            failed_runs = len(evidence.failed_pairs.get(tuple(sorted(result.nodes)), ()))
            if issue.cause == CORRUPT:
                self.shortfalls.append(Issue(f"On {pair}: {issue.problem}", _NOT_REPEATED))
            elif failed_runs > 1:
                repeated[issue.cause].setdefault(" and ".join(sorted(result.nodes)), issue)
            elif result.failure or failed_runs:
                unexplained[issue.problem].append(pair)
            else:
                self.notes.append(
                    f"{pair} reached only {gbs(result.bandwidth or 0)} GB/s once, and passed since."
                )
        for issues in repeated.values():
            example = next(iter(issues.values())).problem
            self.shortfalls.append(Issue(f"Twice on {listed([*issues], '; ')}: {example}", _BETWEEN))
        self.unexplained += [f"On {listed(pairs, '; ')}: {text}" for text, pairs in unexplained.items()]

    def _is_put_down_to_a_node(self, result: TestResult) -> bool:
        """Whether one of its nodes is in the report with a problem of the same kind."""
        issues = [issue for node in result.nodes if (issue := self.node_results[node].issue)]
        return any(not result.failure or issue.cause == result.failure.cause for issue in issues)

    def _judge_skips(self) -> None:
        """A result that was lost counts even if its node passed another time."""
        skips = [skip for result in self.pairs for skip in result.skips.items()]
        skips += [
            (node, result.issue)
            for node, result in self.node_results.items()
            if result.status is NodeStatus.UNTESTED and result.issue
        ]
        for issue, nodes in _by_issue(skips):
            self.untested.append(f"{issue.problem} ({listed(nodes)})")
            if issue.cause:
                self.shortfalls.append(
                    Issue(f"The test cannot run on {listed(nodes)}: {issue.problem}.", issue.cause)
                )
        evidence = self._evidence
        if len({evidence.islands[node] for node in evidence.good_nodes}) > 1 and not evidence.is_split:
            self.untested.append("too few pairs ran to show that all the good nodes reach each other")

    def _judge_whole_group(self, whole: TestResult) -> None:
        together, floor = f"{len(whole.nodes)} nodes together", self._evidence.floor
        if whole.skips:
            self.untested.append(f"the whole group did not run: {next(iter(whole.skips.values())).problem}")
        elif absent := sorted(self._evidence.good_nodes.difference(whole.nodes)):
            self.untested.append(f"the whole group ran without {listed(absent)}, no longer free")
        if failure := whole.failure:
            cause = _NOT_REPEATED if failure.cause == CORRUPT else _WHOLE_GROUP
            if cause == _WHOLE_GROUP and not whole.has_result:  # A node went down or left meanwhile.
                self.unexplained.append(f"On {together}: {failure.problem}")
            else:
                self.shortfalls.append(Issue(f"On {together}: {failure.problem}", cause))
        if whole.bandwidth is None:
            return
        reached = f"{together} reached {gbs(whole.bandwidth)} GB/s"
        in_pairs = median(result.bandwidth or 0 for result in self._evidence.passes)
        if floor and floor.source == "--min-bandwidth":  # Any other floor is for two nodes.
            if whole.bandwidth < floor.bandwidth:
                self.shortfalls.append(
                    Issue(f"{reached}, below the floor of {floor.bandwidth:g} GB/s.", _WHOLE_GROUP)
                )
        elif whole.bandwidth < _WHOLE_GROUP_SHARE * in_pairs:
            advice = "Check the placement group, or pass --min-bandwidth with what your job needs."
            self.unexplained.append(f"{reached}, where pairs reach {gbs(in_pairs)} GB/s. {advice}")


def _by_issue(skips: Iterable[tuple[str, Issue]]) -> Iterator[tuple[Issue, list[str]]]:
    nodes = defaultdict(set)
    for node, issue in skips:
        nodes[issue].add(node)
    return ((issue, sorted(names)) for issue, names in nodes.items())


def listed(names: Sequence[str], separator: str = ", ") -> str:
    more = f"{separator}and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
    return separator.join(names[:_NAMED]) + more
