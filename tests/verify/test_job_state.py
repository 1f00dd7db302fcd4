"""A test Job's state, from objects in the shapes that Kubernetes writes."""

import pytest

from eks_efa.kube.views import BatchJob, Pod
from eks_efa.verify.job_state import job_state


def condition(type_, reason=None, status="True", **more):
    return {"conditions": [{"type": type_, "status": status, "reason": reason, **more}]}


def job(status=None, **spec):
    metadata = {"name": "j"}
    return BatchJob.model_validate(
        {"metadata": metadata, "spec": {"parallelism": 2} | spec, "status": status}
    )


def pod(phase, deleted=False, **status):
    metadata = {"name": "j-0", "deletionTimestamp": "2027-01-01T00:00:00Z" if deleted else None}
    return Pod.model_validate({"metadata": metadata, "status": {"phase": phase} | status})


def waiting(reason):
    return [{"state": {"waiting": {"reason": reason}}}]


def ended(code, reason="Error"):
    return [{"state": {"terminated": {"exitCode": code, "reason": reason}}}]


RUNNING, DELETED = pod("Running"), pod("Running", deleted=True)
BACKOFF = condition("Failed", "BackoffLimitExceeded")
INITIALIZING = {"containerStatuses": waiting("PodInitializing")}
CASES = {
    "suspended": (job(suspend=True), [], "queued"),
    "preempted by the queue": (job(suspend=True), [DELETED], "queued"),
    "new": (job(), [], "pending"),
    "no room": (
        job(),
        [RUNNING, pod("Pending", **condition("PodScheduled", "Unschedulable", "False"))],
        "pending",
    ),
    "no image": (job(), [pod("Pending", containerStatuses=waiting("ErrImagePull"))], "blocked"),
    "no image for an init container": (
        job(),
        [
            pod(
                "Pending",
                initContainerStatuses=ended(0, "Completed") + waiting("ErrImagePull"),
                **INITIALIZING,
            )
        ],
        "blocked",
    ),
    "half up": (job(), [RUNNING, pod("Pending")], "starting"),
    "up": (job(), [RUNNING, RUNNING], "running"),
    "one pod done": (job(), [RUNNING, pod("Succeeded")], "running"),
    "mpirun done": (job(condition("SuccessCriteriaMet")), [pod("Succeeded"), DELETED], "succeeded"),
    "out of memory": (
        job(BACKOFF),
        [DELETED, pod("Failed", containerStatuses=ended(137, "OOMKilled"))],
        "failed",
    ),
    "an init container failed": (
        job(),
        [pod("Failed", initContainerStatuses=ended(7), **INITIALIZING)],
        "failed",
    ),
    "a sidecar was killed after the failure": (
        job(),
        [pod("Failed", initContainerStatuses=ended(143), containerStatuses=ended(2))],
        "failed",
    ),
    "too late": (job(condition("FailureTarget", "DeadlineExceeded")), [DELETED], "failed"),
    "evicted": (
        job(BACKOFF),
        [pod("Failed", containerStatuses=ended(143), **condition("DisruptionTarget")), DELETED],
        "interrupted",
    ),
    "deleted and gone": (job(BACKOFF), [], "interrupted"),
}


@pytest.mark.parametrize(("live", "pods", "state"), CASES.values(), ids=CASES)
def test_states(live, pods, state):
    assert job_state(live, pods) == state
