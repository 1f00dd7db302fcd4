"""Decides the state of a test's Job. It never retries, so one pod's failure is its end."""

from __future__ import annotations

from collections.abc import Sequence

from eks_efa.kube.jobs import JobState
from eks_efa.kube.views import PULL_ERRORS, BatchJob, Pod


def job_state(job: BatchJob, pods: Sequence[Pod]) -> JobState:
    return _end(job, pods) or _progress(job, pods)


def _end(job: BatchJob, pods: Sequence[Pod]) -> JobState | None:
    """A Job that ends or is suspended deletes its pods, so a leaving pod is the last sign to count."""
    if job.condition("Complete", "SuccessCriteriaMet"):
        return JobState.SUCCEEDED
    failure = job.condition("Failed", "FailureTarget")
    if any(pod.exit_code for pod in pods) or (failure and failure.reason != "BackoffLimitExceeded"):
        return JobState.FAILED
    # A pod that fails by itself stays.
    if failure or (not job.is_suspended and any(pod.is_leaving for pod in pods)):
        return JobState.INTERRUPTED
    return None


def _progress(job: BatchJob, pods: Sequence[Pod]) -> JobState:
    if job.is_suspended:
        return JobState.QUEUED
    waiting = [pod.why_not_ready for pod in pods if not pod.has_started]
    if any(reason in PULL_ERRORS for reason in waiting):
        return JobState.BLOCKED
    if not pods or "Unschedulable" in waiting:
        return JobState.PENDING
    return JobState.STARTING if len(pods) - len(waiting) < job.parallelism else JobState.RUNNING
