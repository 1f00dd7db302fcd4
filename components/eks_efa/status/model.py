"""What `status` reports."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from eks_efa.description import DatedBlock
from eks_efa.kube.jobs import JobState
from eks_efa.node_watcher.causes import Interruption


class Diagnosis(NamedTuple):
    """A job's state, and why it is in it."""

    state: JobState
    reason: str  # A stable name for scripts, such as `image-pull`.
    why: str  # One short sentence.
    details: Sequence[str] = ()
    fix: str | None = None  # It follows "Fix: ".
    exit_code: int | None = None  # None until the state is final.


class JobRow(NamedTuple):
    name: str
    kind: str
    group: str | None
    pods: int
    created_at: datetime
    attempt: int  # From 0. Only a JobSet makes more than one.
    diagnosis: Diagnosis


@dataclass(frozen=True, kw_only=True)
class JobReport:
    namespace: str
    job: JobRow
    max_restarts: int
    history: Mapping[int, Interruption]  # By attempt.
    queue_stops: Mapping[str, int]  # How often the queue has stopped it, by Kueue's reason.
    commands: Mapping[str, str]  # For `logs`, `shell` and `stop`, as far as each can work now.
    unchecked: Sequence[str]

    @property
    def diagnosis(self) -> Diagnosis:
        return self.job.diagnosis

    @property
    def attempt(self) -> int:
        return self.job.attempt


class Block(NamedTuple):
    """A Capacity Block that has not closed."""

    block: DatedBlock
    closes_at: datetime | None  # When its nodes start to go.
    is_open: bool


class GroupRow(NamedTuple):
    """The counts of live nodes are None if the user may not list nodes."""

    name: str
    instance_type: str
    most_nodes: int
    ready: int | None  # Those that can take a job.
    used_here: int | None  # Of those, by pods of this namespace.
    free: int | None
    blocks: Sequence[Block]


@dataclass(frozen=True, kw_only=True)
class Overview:
    namespace: str
    groups: Sequence[GroupRow]
    is_free_exact: bool  # If not, pods of other namespaces may hold some of the free nodes.
    jobs: Sequence[JobRow]
    unchecked: Sequence[str]
