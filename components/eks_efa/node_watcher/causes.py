"""Reads from a pod why its attempt ended."""

from __future__ import annotations

import re
from datetime import datetime, timedelta
from typing import Any, NamedTuple

Object = dict[str, Any]

# From the root cause down. Of an attempt's pods, the one with the earliest cause here explains it.
CAUSES = (
    "node-lost",
    "drained",
    "preempted",
    "evicted",  # By the kubelet: the node is short of memory or disk, or is shutting down.
    "rejected",  # By the kubelet, as when a device has gone.
    "time-limit",
    "out-of-memory",
    "error",
    "hang",
    "exit",  # With no message of ours.
    "peer",  # Only the network error that a rank sees when another has failed.
    "stopped",  # Its pod was deleted.
    "unknown",
)
MAX_ERROR_LENGTH = 700

_DISRUPTIONS = {
    "DeletionByPodGC": "node-lost",
    "DeletionByTaintManager": "node-lost",
    "EvictionByEvictionAPI": "drained",
    "PreemptionByScheduler": "preempted",
    "TerminationByKubelet": "evicted",
}
_POD_REASONS = {"DeadlineExceeded": "time-limit", "Evicted": "evicted", "Terminated": "evicted"}
# A job's termination message. It names the pod at fault, as under mpirun pod 0 speaks for all.
_MESSAGE = re.compile(r"(error|hang|peer|stopped) in pod (\d+): (.*)")


class Interruption(NamedTuple):
    time: str
    cause: str
    node: str | None = None
    pod: int | None = None  # Its index.
    exit_code: int | None = None
    error: str | None = None

    def explains_more_than(self, other: Interruption | None) -> bool:
        """On a tie, the earlier one does, and then the one that has an exit code."""
        return other is None or self._order() < other._order()

    def _order(self) -> tuple[int, str, bool]:
        return CAUSES.index(self.cause), self.time, self.exit_code is None


def index_of(pod: Object) -> int:
    index = pod["metadata"].get("annotations", {}).get("batch.kubernetes.io/job-completion-index", "")
    return int(index) if index.isdecimal() else 0


def explain(pod: Object) -> Interruption | None:
    """What happened to the pod, without its node. None while it is well, and once it has succeeded."""
    status, stopped_at = pod["status"], _deleted_at(pod)
    conditions = {condition["type"]: condition for condition in status.get("conditions", ())}
    changes = filter(None, (condition.get("lastTransitionTime") for condition in conditions.values()))
    states = [container["state"] for container in status.get("containerStatuses", ())]
    # If an init container fails, such as the one that unpacks the code, no other runs.
    early = (container["state"] for container in status.get("initContainerStatuses", ()))
    states += [state for state in early if state.get("terminated", {}).get("exitCode")]
    end: Object = next((state["terminated"] for state in states if "terminated" in state), {})
    time = end.get("finishedAt") or max(changes, default=pod["metadata"]["creationTimestamp"])
    found = Interruption(time, "exit", pod=index_of(pod), exit_code=end.get("exitCode"))

    if (disruption := conditions.get("DisruptionTarget", {})).get("status") == "True":
        cause = _DISRUPTIONS.get(disruption.get("reason"), "evicted")
        return found._replace(time=disruption.get("lastTransitionTime") or time, cause=cause)
    if status.get("phase") == "Succeeded":
        return None
    if status.get("phase") == "Failed" and status.get("reason"):
        error = status.get("message", "")[:MAX_ERROR_LENGTH] or None
        return found._replace(cause=_POD_REASONS.get(status["reason"], "rejected"), error=error)
    if status.get("phase") == "Failed" and any("running" in state for state in states):
        return found._replace(cause="node-lost")  # A kubelet would have reported the container's end.
    if end.get("reason") == "OOMKilled":
        return found._replace(cause="out-of-memory")
    if match := _MESSAGE.match(end.get("message", "")):
        return found._replace(cause=match[1], pod=int(match[2]), error=match[3][:MAX_ERROR_LENGTH])
    if found.exit_code and not (stopped_at and stopped_at <= time):
        return found._replace(error=end.get("message", "").strip()[-MAX_ERROR_LENGTH:] or None)
    return found._replace(time=stopped_at, cause="stopped") if stopped_at else None


def has_failed_the_attempt(pod: Object, interruption: Interruption) -> bool:
    """A pod that was deleted may not have: its job may be suspended, or have succeeded."""
    is_from_kubernetes = CAUSES.index(interruption.cause) < CAUSES.index("error")
    return is_from_kubernetes or "deletionTimestamp" not in pod["metadata"]


def _deleted_at(pod: Object) -> str | None:
    """When it was told to stop. Its deletionTimestamp is the end of its grace period."""
    metadata = pod["metadata"]
    if "deletionTimestamp" not in metadata:
        return None
    grace = timedelta(seconds=metadata.get("deletionGracePeriodSeconds", 0))
    return f"{datetime.fromisoformat(metadata['deletionTimestamp']) - grace:%Y-%m-%dT%H:%M:%SZ}"
