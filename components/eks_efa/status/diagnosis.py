"""Decides a job's state, and which question explains it. It reads no cluster and no clock."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime

from eks_efa.description import QUEUE_LABEL, Cluster, Group
from eks_efa.kube.jobs import JobPod, JobState
from eks_efa.kube.kubectl import Kubectl
from eks_efa.status import end, start
from eks_efa.status.groups import blocks_left
from eks_efa.status.history import in_words, read_history
from eks_efa.status.live_job import FAILED, SUCCEEDED, LiveJob
from eks_efa.status.model import Diagnosis
from eks_efa.status.queue import Queue
from eks_efa.status.snapshot import Snapshot
from eks_efa.status.words import some, when

_SAVING = "Its other pods have their grace period to save."


class Diagnoser:
    def __init__(self, kubectl: Kubectl, cluster: Cluster, snapshot: Snapshot, now: datetime) -> None:
        self._groups, self._snapshot, self._now = cluster.groups, snapshot, now
        self._kubectl = kubectl  # Only for the commands that it suggests.
        self._queue = Queue(snapshot.workloads)
        self._silent_nodes = {node.name for node in snapshot.nodes or () if not node.is_ready}

    def diagnose(self, job: LiveJob, logs: end.Logs) -> Diagnosis:
        """Only the job's conditions make a state final: pods also end in a restart or a preemption."""
        if job.top.condition(*SUCCEEDED):
            return Diagnosis(JobState.SUCCEEDED, "succeeded", "It succeeded.", exit_code=0)
        if job.top.condition(*FAILED):
            return end.failure(job, logs)
        if job.top.deleted_at:
            return Diagnosis(JobState.STOPPING, "deleted", "It was deleted, and its pods are stopping.")
        if _waits_for_its_old_pods(job):
            why = "It starts again once its earlier pods have saved and gone."
            return Diagnosis(JobState.RESTARTING, "preempted", why)
        group = self._groups.get(job.group or "")
        if job.top.is_suspended:
            is_queued = job.workload or QUEUE_LABEL in job.top.labels
            found = self._queue.diagnose(job) if is_queued else self._suspended(job)
            block = self._waiting_for_block(job, group) if found.state is JobState.QUEUED else None
            return found._replace(details=[*found.details, block.why]) if block else found
        return self._ending(job, logs) or self._before_start(job, group) or self._running(job, group)

    def _suspended(self, job: LiveJob) -> Diagnosis:
        target = (job.kind.lower(), job.name, "-n", str(job.top.namespace))
        patch = ("--type", "merge", "-p", '{"spec":{"suspend":false}}')
        fix = f"resume it: {self._kubectl.command_line('patch', *target, *patch)}"
        return Diagnosis(JobState.QUEUED, "suspended", "It is suspended, and is in no queue.", fix=fix)

    def _ending(self, job: LiveJob, logs: end.Logs) -> Diagnosis | None:
        if job.jobs and all(child.condition(*SUCCEEDED) for child in job.jobs):
            return Diagnosis(JobState.STOPPING, "succeeded", "The program has finished.")
        if job.has_failed_attempt:
            found = end.failure(job, logs)
            if job.attempt < job.max_restarts:
                if silent := self._silent_nodes_of(job.pods):
                    # The node watcher releases no pod while most of the group is silent.
                    details = [
                        f"It starts again once its pods have gone from {some(silent)}, which is not Ready."
                    ]
                    fix = (
                        "if this lasts ten minutes, ask the cluster's owner to repair or terminate that node."
                    )
                    return Diagnosis(JobState.RESTARTING, found.reason, found.why, details, fix)
                details = [_SAVING, "Then it starts again."]
                return Diagnosis(JobState.RESTARTING, found.reason, found.why, details)
            return Diagnosis(JobState.STOPPING, found.reason, found.why, [_SAVING], found.fix)
        if job.attempt and not job.jobs:
            last = read_history(job.history)[0].get(job.attempt - 1)
            why = "It starts again once the last attempt's pods have gone."
            return Diagnosis(JobState.RESTARTING, "restarting", why, [in_words(last)] if last else [])
        return None

    def _before_start(self, job: LiveJob, group: Group | None) -> Diagnosis | None:
        pods = job.active_pods
        waiting = [pod for pod in pods if not pod.has_started]
        is_short = len(pods) + job.succeeded < job.size
        if not (waiting or is_short):
            return None
        if found := start.blocked_pod(waiting, self._snapshot):
            return found
        if is_short and (found := start.refused_pods(job, self._snapshot)):
            return found
        if any(pod.condition("PodScheduled", status="False") for pod in waiting if not pod.node):
            return self._waiting_for_block(job, group) or start.short_of_nodes(
                job, group, self._snapshot.nodes
            )
        if not pods:
            fix = "if this lasts a minute, show it to the cluster's owner."
            return Diagnosis(JobState.PENDING, "no-pods", "It has no pods yet.", fix=fix)
        return start.starting(job, len(pods) - len(waiting) + job.succeeded, self._snapshot)

    def _waiting_for_block(self, job: LiveJob, group: Group | None) -> Diagnosis | None:
        return start.waiting_for_block(group, job.size, self._now) if group else None

    def _silent_nodes_of(self, pods: Sequence[JobPod]) -> list[str]:
        return sorted(self._silent_nodes.intersection(pod.node for pod in pods if not pod.has_ended))

    def _running(self, job: LiveJob, group: Group | None) -> Diagnosis:
        pods = job.active_pods
        if silent := self._silent_nodes_of(pods):
            then = "restarts" if job.attempt < job.max_restarts else "fails"
            details = [f"Unless that mends within minutes, the job {then}."]
            return Diagnosis(JobState.RUNNING, "node-not-ready", f"No word from {some(silent)}.", details)
        blocks = blocks_left(group, self._now) if group else []
        closings = [block.closes_at for block in blocks if block.is_open and block.closes_at]
        details = (
            [f"An open Capacity Block takes its nodes back on {when(min(closings))}."] if closings else []
        )
        return Diagnosis(JobState.RUNNING, "running", f"{len(pods)} of {job.size} pods are running.", details)


def _waits_for_its_old_pods(job: LiveJob) -> bool:
    """Kueue may admit a preempted job again during its grace period. Its Job stays suspended until then."""
    return (
        bool(
            job.workload and job.workload.condition("QuotaReserved") and not job.workload.condition("Evicted")
        )
        and any(child.is_suspended for child in job.jobs)
        and any(pod.deleted_at and not pod.has_ended for pod in job.pods)
    )
