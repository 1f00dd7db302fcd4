"""Why an attempt or a job has ended."""

from __future__ import annotations

import re
from collections.abc import Mapping

from eks_efa.kube.jobs import JobPod, JobState
from eks_efa.node_watcher.causes import Interruption, explain
from eks_efa.status.first_error import first_error
from eks_efa.status.history import cause_of, in_words, read_history
from eks_efa.status.live_job import FAILED, LiveJob
from eks_efa.status.model import Diagnosis
from eks_efa.status.words import one_line, quote

Logs = Mapping[str, str]  # By pod name.

# The container runtime's words. Such a container has no log.
_NO_PROGRAM = re.compile(r'exec: "(.+?)": (executable file not found|stat |permission denied)')
_NO_PROGRAM_FIXES = {
    "tar": "use an image with tar and gzip, which unpack --code.",
    "sh": "use an image with a shell, which mpirun and the options for restarts need.",
    "torchrun": "use an image that has PyTorch's torchrun on its PATH.",
}
_NO_PROGRAM_FIX = "check its name. Start a script with `python FILE`, or as ./FILE if it is executable."


def silent_failures(job: LiveJob) -> list[JobPod]:
    """The pods that failed and left no message of ours, the earliest first. Only their logs can say why."""
    ends = [(end, pod) for pod in job.pods if (end := _end_of(pod, {})) and end.cause == "exit"]
    return [pod for _, pod in sorted(ends, key=lambda pair: pair[0].time)]


def root_cause(job: LiveJob, logs: Logs) -> Interruption | None:
    """Of this attempt's end, from the pods that are left and from the history."""
    nodes = {pod.index: pod.node for pod in job.pods}
    ends = [end._replace(node=nodes.get(end.pod or 0)) for pod in job.pods if (end := _end_of(pod, logs))]
    if recorded := read_history(job.history)[0].get(job.attempt):
        ends.append(recorded)
    best = None
    for end in ends:
        if end.explains_more_than(best):
            best = end
    return best


def _end_of(pod: JobPod, logs: Logs) -> Interruption | None:
    if not (pod.phase == "Failed" or pod.is_leaving):
        return None
    end = explain({"metadata": pod.metadata, "status": pod.status})
    if end and end.cause == "exit" and (found := first_error(logs.get(pod.name, ""))).text:
        cause = "peer" if found.is_from_peer else "error"
        return end._replace(cause=cause, error=f"exited with {end.exit_code}: {found.text}")
    return end


def failure(job: LiveJob, logs: Logs) -> Diagnosis:
    """For a job whose last attempt has failed."""
    conditions = (owner.condition(*FAILED) for owner in (*job.jobs, job.top))
    condition = next(filter(None, conditions), None)
    end = root_cause(job, logs)
    if condition and condition.reason == "DeadlineExceeded":
        end = Interruption("", "time-limit")
    elif end is None and condition and condition.reason == "BackoffLimitExceeded":
        end = Interruption("", "stopped")  # A pod that fails by itself stays.
    elif end is None:
        said = quote("Kubernetes", condition.message if condition else None)
        return Diagnosis(
            JobState.FAILED, "unknown", "It failed, and no pod is left.", said, "submit it again.", 1
        )
    if end.cause == "exit" and (match := _NO_PROGRAM.search(end.error or "")):
        why = f"The pod has no program {one_line(match[1])} that it can run."
        details = [*quote("Kubernetes", end.error), *_restarts_used(job)]
        fix = _NO_PROGRAM_FIXES.get(match[1], _NO_PROGRAM_FIX)
        return Diagnosis(JobState.FAILED, "no-program", why, details, fix, end.exit_code or 1)
    if end.cause == "peer" and job.size == 1:  # No other pod can be at fault.
        end = end._replace(cause="error")
    cause = cause_of(end)
    fix = (
        "submit it again, with more --restarts." if cause.is_from_outside and job.max_restarts else cause.fix
    )
    state = JobState.INTERRUPTED if cause.is_from_outside else JobState.FAILED
    reason = "error" if end.cause == "exit" else end.cause
    return Diagnosis(state, reason, in_words(end), _restarts_used(job), fix, end.exit_code or 1)


def _restarts_used(job: LiveJob) -> list[str]:
    return [f"It has used {job.attempt} of its {job.max_restarts} restarts."] if job.max_restarts else []
