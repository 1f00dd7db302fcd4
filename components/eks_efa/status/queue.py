"""Why a suspended job waits, from its Workload in Kueue and those of the namespace's other jobs."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from eks_efa.description import QUEUE_LABEL
from eks_efa.kube.jobs import JobState, Workload
from eks_efa.status.live_job import LiveJob, group_of
from eks_efa.status.model import Diagnosis
from eks_efa.status.words import one_line, quote, some

# In the message of the condition QuotaReserved. Kueue 0.19 gives them no reason of their own by default.
_IN_USE = re.compile(r"insufficient unused quota for \S+ in flavor ([^\s,]+)")
_TOO_SMALL = re.compile(r"insufficient quota for \S+ in flavor ([^\s,]+)")
_NO_FLAVOR = re.compile(r"couldn't assign flavors")
_NO_QUEUE = re.compile(r"(Local|Cluster)Queue \S+ (doesn't exist|not found|is )")
_PREEMPTING = re.compile(r"Pending the preemption|after these preemptions")

# By the reason of the condition Preempted. Its message names the other team, so it is not shown.
_PREEMPTED_FOR = {"InClusterQueue": "a job of higher priority"}
_LENDER = "the team whose nodes it had borrowed"


class _Entry(NamedTuple):
    rank: tuple[int, float]  # Kueue's order: the higher priority, and then the older.
    name: str
    queue: str
    group: str | None
    is_admitted: bool

    @classmethod
    def of(cls, workload: Workload) -> _Entry:
        return cls(
            rank=(-workload.priority, workload.created_at.timestamp()),
            name=one_line(workload.owner.name) if workload.owner else workload.name,
            queue=workload.queue,
            group=group_of(pod_set.node_selector for pod_set in workload.pod_sets),
            is_admitted=workload.condition("QuotaReserved") is not None,
        )


class Queue:
    """The namespace's jobs that wait in Kueue or hold its quota. `workloads` is None if they are hidden."""

    def __init__(self, workloads: Sequence[Workload] | None) -> None:
        self._is_known = workloads is not None
        live = (
            workload
            for workload in workloads or ()
            if workload.is_active and not workload.condition("Finished")
        )
        self._entries = sorted(map(_Entry.of, live), key=lambda entry: (entry.rank, entry.name))
        self._rivals = cache(self._find_rivals)

    def diagnose(self, job: LiveJob) -> Diagnosis:
        if job.workload:
            return self._diagnose_workload(job, job.workload)
        if not self._is_known:
            fix = "ask the cluster's owner for the right to list Kueue's Workloads."
            return Diagnosis(
                JobState.QUEUED, "queued", "It waits in the queue, which you cannot read.", fix=fix
            )
        fix = "if this lasts a minute, tell the cluster's owner that Kueue may be down."
        return Diagnosis(JobState.QUEUED, "not-in-queue-yet", "The queue has not seen it yet.", fix=fix)

    def _diagnose_workload(self, job: LiveJob, workload: Workload) -> Diagnosis:
        refusal = workload.condition("QuotaReserved", status="False")
        message = (refusal and refusal.message) or ""
        said = quote("Kueue", message)
        if not workload.is_active:
            fix = f"set spec.active to true in the Workload {workload.name}, or submit the job again."
            return Diagnosis(JobState.BLOCKED, "deactivated", "It was taken out of the queue.", said, fix)
        if _NO_QUEUE.search(message):
            fix = f"check the job's label {QUEUE_LABEL}, or ask the cluster's owner about the queue."
            return Diagnosis(JobState.BLOCKED, "no-queue", "Its queue is missing or stopped.", said, fix)
        could_fit = set(_IN_USE.findall(message)) - set(_TOO_SMALL.findall(message))
        if _NO_FLAVOR.search(message) and not could_fit:
            why = "It asks for more than the queue can ever give this namespace."
            fix = "use fewer nodes or another group, or ask the cluster's owner for a larger share."
            return Diagnosis(JobState.BLOCKED, "exceeds-quota", why, said, fix)
        if preempted := workload.condition("Preempted"):
            why = f"The queue stopped it for {_PREEMPTED_FOR.get(preempted.reason or '', _LENDER)}."
            saving = any(not pod.has_ended for pod in job.pods)
            now = "Its pods have their grace period to save." if saving else self._wait(workload).why
            details = [now, "It starts again by itself when there is room."]
            return Diagnosis(JobState.QUEUED, "preempted", why, details)
        if workload.condition("QuotaReserved"):
            return Diagnosis(JobState.QUEUED, "admitted", "The queue has room for it, and is starting it.")
        if _PREEMPTING.search(message):
            why = "The queue is stopping other jobs to make room for it."
            return Diagnosis(JobState.QUEUED, "preempting", why, ["They have their grace period to save."])
        # Kueue writes no message for a job that is just like one which did not fit, as most in a queue are.
        if could_fit or (not message and self._has_rivals(workload)):
            return self._wait(workload)
        return Diagnosis(JobState.QUEUED, "queued", "It waits in the queue.", said)

    def _has_rivals(self, workload: Workload) -> bool:
        own = _Entry.of(workload)
        admitted, waiting = self._rivals(own.queue, own.group)
        return bool(admitted) or any(name != own.name for name in waiting[:1])

    def _wait(self, workload: Workload) -> Diagnosis:
        own = _Entry.of(workload)
        admitted, waiting = self._rivals(own.queue, own.group)
        running = [name for name in admitted if name != own.name]
        ahead = waiting[: waiting.index(own.name)] if own.name in waiting else waiting
        holders = f"The nodes are held by {some(running)}" if running else "Other namespaces hold the nodes"
        fix = "wait, or submit it with fewer nodes: a later job that fits goes first."
        if not ahead:
            why = (
                f"It is next in the queue, after {some(running) if running else 'jobs of other namespaces'}."
            )
            return Diagnosis(JobState.QUEUED, "waiting-for-quota", why, fix=fix)
        why = f"It is number {len(ahead) + 1} in the queue, behind {some(ahead)}."
        return Diagnosis(JobState.QUEUED, "waiting-for-quota", why, [f"{holders}."], fix)

    def _find_rivals(self, queue: str, group: str | None) -> tuple[list[str], list[str]]:
        """Names the jobs that hold the group's nodes, and those that wait. A job with no group takes any."""
        rivals = [
            entry
            for entry in self._entries
            if entry.queue == queue and (not group or entry.group in (group, None))
        ]
        admitted = [entry.name for entry in rivals if entry.is_admitted]
        return admitted, [entry.name for entry in rivals if not entry.is_admitted]
