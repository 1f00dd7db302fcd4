"""Reads the node watcher's record of a JobSet's attempts, and says in words why one ended."""

from __future__ import annotations

from typing import NamedTuple

from pydantic import AwareDatetime, Field, ValidationError

from eks_efa.kube.jobs import ConfigMap
from eks_efa.kube.views import Part
from eks_efa.node_watcher.causes import CAUSES, Interruption
from eks_efa.status.words import one_line

_FORMAT_VERSION = "1"
_AGAIN = "submit it again. With --restarts a job resumes by itself."
_READ_LOG = "read the log, mend the cause, and submit it again."


class Cause(NamedTuple):
    sentence: str  # `{pod}` and `{node}` are filled in.
    fix: str
    is_from_outside: bool = False  # Whether the program is blameless.


# By the node watcher's names.
_CAUSES = {
    "node-lost": Cause("The node{node} of {pod} was lost", _AGAIN, is_from_outside=True),
    "drained": Cause("The node{node} of {pod} was drained", _AGAIN, is_from_outside=True),
    "preempted": Cause("The scheduler removed {pod} for a more important one", _AGAIN, is_from_outside=True),
    "evicted": Cause("The node{node} evicted {pod}", _AGAIN, is_from_outside=True),
    "rejected": Cause("The node{node} refused to start {pod}", _AGAIN, is_from_outside=True),
    # The Job then deletes the others, so the pods that are left do not show which was first.
    "stopped": Cause("A pod was deleted, by a person or with its node", _AGAIN, is_from_outside=True),
    "time-limit": Cause("It reached its time limit", "submit it again with a longer --time-limit."),
    "out-of-memory": Cause(
        "The kernel killed {pod} for lack of memory", "use less memory. /dev/shm counts too."
    ),
    "error": Cause("The program failed in {pod}", _READ_LOG),
    "exit": Cause("The program failed in {pod}", _READ_LOG),
    "hang": Cause("It hung", "read the log. If the silence is normal, raise --hang-timeout."),
    "peer": Cause(
        "The program met a network error in {pod}",
        "read the log. Another pod may have failed first, and --log-dir would keep its log too.",
    ),
}
_UNKNOWN = Cause("The cause was not recorded", "read the log, and submit it again.")


class _Entry(Part):
    time: AwareDatetime
    cause: str
    node: str | None = None
    pod: int | None = None
    exit_code: int | None = Field(None, alias="exitCode")
    error: str | None = None


def read_history(stored: ConfigMap | None) -> tuple[dict[int, Interruption], list[str]]:
    """Returns the interruptions by attempt, and what could not be read. The team's editors can change it."""
    if stored is None:
        return {}, []
    if stored.data.get("formatVersion") != _FORMAT_VERSION:
        return {}, [f"The history of attempts: {stored.name} has a format that needs a newer eks-efa."]
    history, damaged = {}, []
    for key, text in stored.data.items():
        if (number := key.removeprefix("attempt-")).isdecimal():
            try:
                entry = _Entry.model_validate_json(text)
                cause = entry.cause if entry.cause in CAUSES else "unknown"  # A newer watcher may know more.
                history[int(number)] = Interruption(
                    entry.time.isoformat(), cause, entry.node, entry.pod, entry.exit_code, entry.error
                )
            except ValidationError:
                damaged.append(f"Attempt {number}: its entry in {stored.name} is damaged.")
    return dict(sorted(history.items())), damaged


def cause_of(interruption: Interruption) -> Cause:
    return _CAUSES.get(interruption.cause, _UNKNOWN)


def in_words(interruption: Interruption) -> str:
    pod = "a pod" if interruption.pod is None else f"pod {interruption.pod}"
    node = f" {one_line(interruption.node)}" if interruption.node else ""
    sentence = cause_of(interruption).sentence.format(pod=pod, node=node)
    if interruption.error:
        return f"{sentence}: {one_line(interruption.error)}"
    if interruption.cause == "exit":
        return f"{sentence}: exited with {interruption.exit_code}."
    return f"{sentence}."
