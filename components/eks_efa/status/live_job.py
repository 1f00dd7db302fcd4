"""Puts each Job or JobSet together with the objects that belong to it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from eks_efa.kube.jobs import ConfigMap, Job, JobPod, JobSet, Stored, Workload
from eks_efa.node_watcher.taints import GROUP_LABEL
from eks_efa.status.snapshot import Snapshot
from eks_efa.status.words import one_line

# The conditions of a Job or JobSet whose end is decided. Its pods may still be going.
SUCCEEDED = ("Complete", "Completed", "SuccessCriteriaMet")
FAILED = ("Failed", "FailureTarget")

_ATTEMPT_LABEL = "jobset.sigs.k8s.io/restart-attempt"

_Owned = TypeVar("_Owned", bound=Stored)


@dataclass(frozen=True, kw_only=True)
class LiveJob:
    top: Job | JobSet  # What the user created.
    jobs: Sequence[Job]  # Of this attempt. A plain Job is its own.
    pods: Sequence[JobPod]  # Of those, by index.
    workload: Workload | None
    history: ConfigMap | None

    @property
    def name(self) -> str:
        return self.top.name

    @property
    def kind(self) -> str:
        return "JobSet" if isinstance(self.top, JobSet) else "Job"

    @property
    def attempt(self) -> int:
        return self.top.restarts if isinstance(self.top, JobSet) else 0

    @property
    def max_restarts(self) -> int:
        return self.top.max_restarts if isinstance(self.top, JobSet) else 0

    @property
    def size(self) -> int:
        """How many pods it runs at once."""
        if isinstance(self.top, Job):
            return self.top.spec.pods
        return sum(job.replicas * job.spec.pods for job in self.top.jobs)

    @property
    def group(self) -> str | None:
        specs = [self.top.spec] if isinstance(self.top, Job) else [job.spec for job in self.top.jobs]
        return one_line(group_of(spec.node_selector for spec in specs) or "") or None

    @property
    def has_failed_attempt(self) -> bool:
        """Also in the second that the Job controller takes to see a failed pod."""
        never_retries = all(job.spec.backoff_limit == 0 for job in self.jobs)
        return any(job.condition(*FAILED) for job in self.jobs) or (
            never_retries and any(pod.exit_code for pod in self.pods)
        )

    @property
    def succeeded(self) -> int:
        """How many pods have finished their part."""
        return sum(job.succeeded for job in self.jobs)

    @property
    def active_pods(self) -> list[JobPod]:
        return [pod for pod in self.pods if not (pod.has_ended or pod.deleted_at)]


def group_of(node_selectors: Iterable[Mapping[str, str]]) -> str | None:
    """The first node group that one of them names."""
    return next(filter(None, (selector.get(GROUP_LABEL) for selector in node_selectors)), None)


def live_jobs(snapshot: Snapshot) -> Iterator[LiveJob]:
    """Follows owner references, and so never takes the objects of an earlier job of the same name."""
    jobs, pods = _by_owner(snapshot.jobs), _by_owner(snapshot.pods)
    workloads, histories = _by_owner(snapshot.workloads), _by_owner(snapshot.configmaps)
    jobsets = {jobset.uid: jobset for jobset in snapshot.jobsets or ()}
    tops: list[Job | JobSet] = [job for job in snapshot.jobs if job.owner_uid not in jobsets]
    for top in (*tops, *jobsets.values()):
        if isinstance(top, Job):
            current = [top]
        else:
            current = [job for job in jobs[top.uid] if job.labels.get(_ATTEMPT_LABEL) == str(top.restarts)]
        yield LiveJob(
            top=top,
            jobs=current,
            pods=sorted((pod for job in current for pod in pods[job.uid]), key=lambda pod: pod.index),
            workload=max(workloads[top.uid], key=lambda workload: workload.created_at, default=None),
            history=next(iter(histories[top.uid]), None),
        )


def _by_owner(objects: Iterable[_Owned] | None) -> defaultdict[str | None, list[_Owned]]:
    owned = defaultdict(list)
    for item in objects or ():
        owned[item.owner_uid].append(item)
    return owned
