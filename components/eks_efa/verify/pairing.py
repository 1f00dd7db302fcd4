"""Chooses the pairs that find a group's slow and dead nodes, in rounds that do not grow with the group.

Disjoint pairs run at once, and a node that fails gets new partners. The idea is that of DLRover's straggler
detection.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from eks_efa.verify.evidence import Evidence

Pair = tuple[str, ...]

# Two rounds of a round-robin tournament join all the nodes in a ring, so no split of the fabric goes unseen.
_OPENING_ROUNDS = 2
# Up to this size, slow nodes can well be in every pair of two rounds, and all pairs then look alike.
_SMALL_GROUP = 8
_FOLLOW_UP_ROUNDS = 8
_ROUNDS_WITH_NO_PASS = 5  # In a small group. In a large one, the opening shows that the fault is common.


def next_pairs(evidence: Evidence, rounds: int, *, compares_speed: bool) -> list[Pair]:
    """The pairs of the next round, after `rounds` earlier ones. Empty when there is no more to learn."""
    is_small = len(evidence.free_nodes) <= _SMALL_GROUP
    opening = _OPENING_ROUNDS + 1 if compares_speed and is_small else _OPENING_ROUNDS
    if rounds < opening and (pairs := list(_opening(evidence, rounds))):
        return pairs
    if evidence.good_nodes:
        most = opening + _FOLLOW_UP_ROUNDS
    else:
        most = _ROUNDS_WITH_NO_PASS if is_small else opening
    return _FollowUp(evidence).pairs if rounds < most else []


def _opening(evidence: Evidence, turn: int) -> Iterator[Pair]:
    """One round of a round-robin tournament: the first seat is fixed and the others rotate."""
    free = evidence.free_nodes
    seats: list[str | None] = [*free, None] if len(free) % 2 else [*free]
    seats[1:] = seats[1 + turn :] + seats[1 : 1 + turn]
    for first, second in zip(seats[: len(seats) // 2], reversed(seats), strict=False):
        if first and second and second not in evidence.partners(first):
            yield first, second


class _FollowUp:
    """One round that settles what the results leave open, the most urgent first."""

    def __init__(self, evidence: Evidence) -> None:
        self.pairs: list[Pair] = []
        self._evidence, self._idle = evidence, set(evidence.free_nodes)
        self._good = [node for node in evidence.free_nodes if node in evidence.good_nodes]
        self._failing = list(filter(evidence.fails_with_good_nodes, evidence.free_nodes))
        self._find_good_partners()
        self._repeat_failed_pairs()
        self._pair_failing_nodes()
        if not evidence.is_split:
            self._join_islands()

    def _find_good_partners(self) -> None:
        """With too few good nodes, the undecided ones meet each other."""
        decided = {*self._good, *self._failing}
        undecided = [node for node in self._evidence.free_nodes if node not in decided]
        for node in sorted(undecided, key=lambda node: len(self._evidence.partners(node))):
            self._pair(node, (*self._good, *undecided))

    def _repeat_failed_pairs(self) -> None:
        for pair, results in self._evidence.failed_pairs.items():
            if len(results) == 1 and self._idle.issuperset(pair):
                self._add(pair)

    def _pair_failing_nodes(self) -> None:
        """If two of them pass together, they are cut off from the rest and not broken."""
        for node in self._failing:
            self._pair(node, self._failing)

    def _join_islands(self) -> None:
        """Pairs good nodes that no chain of good results joins yet, as bad nodes lay between them."""
        islands = defaultdict(list)
        for node in filter(self._idle.__contains__, self._good):
            islands[self._evidence.islands[node]].append(node)
        joined: list[str] = []
        for members in sorted(islands.values(), key=len, reverse=True):
            self._pair(members[0], joined)
            joined += members

    def _pair(self, node: str, candidates: Iterable[str]) -> None:
        """Gives an idle node the first idle candidate that it has not met."""
        met = self._evidence.partners(node) | {node}
        partner = next((other for other in candidates if other in self._idle and other not in met), None)
        if partner and node in self._idle:
            self._add((node, partner))

    def _add(self, pair: Pair) -> None:
        self.pairs.append(pair)
        self._idle.difference_update(pair)
