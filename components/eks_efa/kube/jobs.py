"""A job's states, and typed views of the objects that decide them."""

# ruff: noqa: RUF012  # pydantic copies mutable defaults.
from __future__ import annotations

from datetime import datetime
from enum import StrEnum
from typing import Annotated, Any

from eks_efa.description.names import OS_LABEL
from eks_efa.kube.views import Part, Pod, View, at


class JobState(StrEnum):
    QUEUED = "queued"  # It is suspended, and has no claim on any node.
    PENDING = "pending"  # It has no pods, or no node has room for one.
    BLOCKED = "blocked"  # It will not start until someone acts.
    STARTING = "starting"
    RUNNING = "running"
    RESTARTING = "restarting"  # A JobSet between two attempts.
    STOPPING = "stopping"  # Its end is decided, and its pods are going.
    SUCCEEDED = "succeeded"
    FAILED = "failed"  # By itself, or at a time limit.
    INTERRUPTED = "interrupted"  # A pod was evicted or deleted.

    @property
    def is_final(self) -> bool:
        return self in (JobState.SUCCEEDED, JobState.FAILED, JobState.INTERRUPTED)


class Owner(Part):
    kind: str
    name: str
    uid: str


class Stored(View):
    """An object that the API server has stored."""

    uid: Annotated[str, at("metadata", "uid")]
    created_at: Annotated[datetime, at("metadata", "creationTimestamp")]
    owner: Annotated[Owner | None, at("metadata", "ownerReferences", 0)] = None

    @property
    def owner_uid(self) -> str | None:
        return self.owner.uid if self.owner else None


class JobSpec(Part):
    parallelism: int = 1
    completions: int | None = None
    backoff_limit: Annotated[int | None, at("backoffLimit")] = None
    node_selector: Annotated[dict[str, str], at("template", "spec", "nodeSelector")] = {}

    @property
    def pods(self) -> int:
        """How many run at once."""
        return self.parallelism if self.completions is None else min(self.parallelism, self.completions)


class Job(Stored):
    spec: JobSpec
    is_suspended: Annotated[bool, at("spec", "suspend")] = False
    succeeded: Annotated[int, at("status", "succeeded")] = 0


class ReplicatedJob(Part):
    replicas: int = 1
    spec: Annotated[JobSpec, at("template", "spec")]


class JobSet(Stored):
    jobs: Annotated[list[ReplicatedJob], at("spec", "replicatedJobs")] = []
    is_suspended: Annotated[bool, at("spec", "suspend")] = False
    max_restarts: Annotated[int, at("spec", "failurePolicy", "maxRestarts")] = 0
    restarts: Annotated[int, at("status", "restarts")] = 0


class JobPod(Pod, Stored):
    """`metadata` and `status` are whole, for the node watcher's `explain`."""

    metadata: Any
    status: Any
    system: Annotated[str | None, at("spec", "nodeSelector", OS_LABEL)] = None


class PodSet(Part):
    node_selector: Annotated[dict[str, str], at("template", "spec", "nodeSelector")] = {}


class Eviction(Part):
    reason: str
    count: int


class Workload(Stored):
    """A job's entry in Kueue. The job owns it."""

    queue: Annotated[str, at("spec", "queueName")] = ""
    priority: Annotated[int, at("spec", "priority")] = 0
    is_active: Annotated[bool, at("spec", "active")] = True
    pod_sets: Annotated[list[PodSet], at("spec", "podSets")] = []
    evictions: Annotated[list[Eviction], at("status", "schedulingStats", "evictions")] = []


class Event(Part):
    about_uid: Annotated[str, at("involvedObject", "uid")] = ""
    reason: str = ""
    message: str = ""
    last_seen: Annotated[str | None, at("lastTimestamp")] = None


class ConfigMap(Stored):
    data: dict[str, str] = {}
