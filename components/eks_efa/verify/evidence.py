"""What the results of one test on one group say of each node.

A node with one good result is good. Any other is named once it has failed beside several good nodes, unless
the good nodes themselves fail with each other: a fabric that is split in two makes healthy nodes fail too.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from eks_efa.verify.report import Floor, Issue, NodeResult, NodeStatus, TestResult, gbs

SLOW_SHARE = 0.8  # A pair below this share of the group's fast pairs is slow.
SLOW_NODE = "A degraded EFA, accelerator or link: replace the node."

# How many good nodes a node must fail with to be blamed. Two are enough only where no third is free.
_GOOD_PARTNERS, _FEWEST_GOOD_PARTNERS = 3, 2


@dataclass(frozen=True)
class Evidence:
    nodes: Sequence[str]
    results: Sequence[TestResult]
    floor: Floor | None = None

    @cached_property
    def faults(self) -> dict[str, TestResult]:
        """The result in which a node showed a fault of its own, by node."""
        return {node: result for result in self.results for node in result.faults}

    @cached_property
    def skips(self) -> dict[str, Issue]:
        return {node: issue for result in self.results for node, issue in result.skips.items()}

    @cached_property
    def free_nodes(self) -> list[str]:
        """Those that can take part in another test."""
        return [node for node in self.nodes if node not in self.faults and node not in self.skips]

    @cached_property
    def passes(self) -> list[TestResult]:
        return list(filter(self.is_good, self._pair_results))

    @cached_property
    def good_nodes(self) -> set[str]:
        return {node for result in self.passes for node in result.nodes} - self.faults.keys()

    @cached_property
    def islands(self) -> dict[str, str]:
        """The connected component of each node, named by one member. Good results are the edges."""
        members = {node: [node] for node in self.nodes}
        for result in self.passes:
            smaller, larger = sorted((members[node] for node in result.nodes), key=len)
            if smaller is not larger:
                larger += smaller
                members |= dict.fromkeys(smaller, larger)
        return {node: island[0] for node, island in members.items()}

    @cached_property
    def failed_pairs(self) -> dict[tuple[str, ...], list[TestResult]]:
        """The results of each pair of good nodes that has never passed together."""
        by_pair = defaultdict(list)
        for result in self._pair_results:
            if self.good_nodes.issuperset(result.nodes):
                by_pair[tuple(sorted(result.nodes))].append(result)
        return {pair: results for pair, results in by_pair.items() if not any(map(self.is_good, results))}

    @cached_property
    def is_split(self) -> bool:
        """Whether two good nodes have failed together, and no chain of good results joins them."""
        return any(self.islands[first] != self.islands[second] for first, second in self.failed_pairs)

    def is_good(self, result: TestResult) -> bool:
        return not result.failure and (result.bandwidth is None or result.bandwidth >= self._least_bandwidth)

    def partners(self, node: str) -> set[str]:
        """The nodes that it has a result with, and that have shown no fault since."""
        return {other for result in self._results_of[node] for other in result.nodes} - {node, *self.faults}

    def fails_with_good_nodes(self, node: str) -> bool:
        """Whether it has failed beside enough good nodes for the fault to be its own."""
        if node in self.good_nodes:
            return False
        good_partners = self.partners(node) & self.good_nodes
        possible = good_partners | self.good_nodes.difference(self.skips)
        return len(good_partners) >= max(_FEWEST_GOOD_PARTNERS, min(_GOOD_PARTNERS, len(possible)))

    def node_result(self, node: str) -> NodeResult:
        results = self._results_of[node]
        best = max((result.bandwidth for result in results if result.bandwidth is not None), default=None)
        if faulty := self.faults.get(node):
            is_sure = self.good_nodes or not faulty.may_be_the_image
            return NodeResult(NodeStatus.FAILED if is_sure else NodeStatus.SUSPECT, best, faulty.faults[node])
        if node in self.good_nodes:
            return NodeResult(NodeStatus.OK, best)
        if self.fails_with_good_nodes(node) and not self.is_split:
            if best is not None:
                return NodeResult(NodeStatus.SLOW, best, self.slowness(best))
            *_, last = (result for result in results if not self.good_nodes.isdisjoint(result.nodes))
            return NodeResult(NodeStatus.FAILED, None, last.failure)
        if node in self.skips and (self.good_nodes or not results):
            return NodeResult(NodeStatus.UNTESTED, None, self.skips[node])
        if not self.partners(node):
            return NodeResult(NodeStatus.UNTESTED, None, Issue("needs two healthy nodes"))
        return NodeResult(NodeStatus.SUSPECT, best, results[-1].failure or self.slowness(best or 0))

    def slowness(self, bandwidth: float) -> Issue:
        if self.floor and self.floor.bandwidth > SLOW_SHARE * self._fast_bandwidth:
            against = f"below the floor of {self.floor.bandwidth:g} GB/s"
        else:
            against = f"where other pairs reach {gbs(self._fast_bandwidth)} GB/s"
        return Issue(f"The all-reduce reached {gbs(bandwidth)} GB/s at best, {against}.", SLOW_NODE)

    @cached_property
    def _pair_results(self) -> list[TestResult]:
        return [result for result in self.results if result.has_result]

    @cached_property
    def _results_of(self) -> dict[str, list[TestResult]]:
        by_node: dict[str, list[TestResult]] = {node: [] for node in self.nodes}
        for result in self._pair_results:
            for node in result.nodes:
                by_node[node].append(result)
        return by_node

    @cached_property
    def _fast_bandwidth(self) -> float:
        """The best result, once the top sixteenth is set aside as luck."""
        speeds = sorted((result.bandwidth for result in self.results if result.bandwidth), reverse=True)
        return speeds[len(speeds) // 16] if speeds else 0

    @cached_property
    def _least_bandwidth(self) -> float:
        return max(SLOW_SHARE * self._fast_bandwidth, self.floor.bandwidth if self.floor else 0)
