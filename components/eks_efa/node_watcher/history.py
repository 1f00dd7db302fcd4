"""Copies why each attempt of a JobSet ended into the ConfigMap `NAME-history`, which the JobSet owns.

JobSet deletes a failed attempt's pods, and events expire. The ConfigMap has the key `formatVersion`, and a
key `attempt-N` for each interrupted attempt, counted from 0, whose value is a JSON object.
"""

from __future__ import annotations

import json
import logging
from dataclasses import dataclass, field
from typing import NamedTuple

from .api import Api, ApiError, Object
from .causes import Interruption, explain, has_failed_the_attempt, index_of

FORMAT_VERSION = "1"
MAX_ATTEMPTS = 100  # Older ones are dropped.
JOB_LABEL, HISTORY_LABEL = "eks-efa/job", "eks-efa/history"

_NAME, _UID, _ATTEMPT = (
    f"jobset.sigs.k8s.io/{key}" for key in ("jobset-name", "jobset-uid", "restart-attempt")
)
_FIELDS = ("time", "cause", "node", "pod", "exitCode", "error")
_MAX_REMEMBERED = 10_000


class Attempt(NamedTuple):
    job_set: str
    uid: str
    number: int


@dataclass
class _AttemptState:
    """What the pods of one attempt have shown so far."""

    best: Interruption | None = None
    has_failed: bool = False
    nodes: dict[int | None, str | None] = field(default_factory=dict)  # By the pods' indexes.
    saved: Interruption | None = None


def data_patch(data: dict[str, str], number: int, interruption: Interruption) -> dict[str, str | None]:
    """A merge patch for a history's data. It keeps an entry that explains more, and drops the oldest."""
    key = f"attempt-{number}"
    stored = Interruption(*map(json.loads(data[key]).get, _FIELDS)) if key in data else None
    is_our_format = data.get("formatVersion", FORMAT_VERSION) == FORMAT_VERSION
    if not (is_our_format and interruption.explains_more_than(stored)):
        return {}
    earlier = (int(name.removeprefix("attempt-")) for name in data if name.startswith("attempt-"))
    dropped = {f"attempt-{old}": None for old in sorted({number, *earlier})[:-MAX_ATTEMPTS]}
    entry = json.dumps(dict(zip(_FIELDS, interruption, strict=True)), ensure_ascii=False)
    return {"formatVersion": FORMAT_VERSION, key: entry, **dropped}


class Recorder:
    """Keeps the histories of one namespace."""

    def __init__(self, api: Api, namespace: str) -> None:
        self._api, self._path = api, f"/api/v1/namespaces/{namespace}"
        self._resource_version = ""
        self._attempts: dict[Attempt, _AttemptState] = {}

    def watch(self) -> None:
        """Follows the pods until the watch ends. The next call goes on from the last event handled."""
        path, selector = f"{self._path}/pods", f"{JOB_LABEL},{_NAME},{_UID},{_ATTEMPT}"
        if not self._resource_version:
            listed = self._api.request("GET", path, labelSelector=selector)
            for pod in listed["items"]:
                self.observe(pod)
            self._resource_version = listed["metadata"]["resourceVersion"]
        for event in self._api.watch(path, labelSelector=selector, resourceVersion=self._resource_version):
            if event["type"] == "ERROR":  # Most often, that version is too old.
                self._resource_version = ""
                raise ApiError(event["object"]["code"], event["object"]["message"])
            if event["type"] != "BOOKMARK":
                self.observe(event["object"])
            self._resource_version = event["object"]["metadata"]["resourceVersion"]

    def observe(self, pod: Object) -> None:
        while len(self._attempts) > _MAX_REMEMBERED:
            del self._attempts[next(iter(self._attempts))]
        labels = pod["metadata"]["labels"]
        if not labels[_ATTEMPT].isdecimal():  # Anyone can label a pod.
            return
        attempt = Attempt(labels[_NAME], labels[_UID], int(labels[_ATTEMPT]))
        if attempt.number:
            unknown = Interruption(pod["metadata"]["creationTimestamp"], "unknown")
            self._note(attempt._replace(number=attempt.number - 1), unknown, has_failed=True)
        state = self._attempts.setdefault(attempt, _AttemptState())
        state.nodes[index_of(pod)] = pod["spec"].get("nodeName")
        if state.best and not state.has_failed and pod["metadata"]["creationTimestamp"] > state.best.time:
            state.best = None  # The queue stopped the attempt and has resumed it, so that was not its end.
        if interruption := explain(pod):
            interruption = interruption._replace(node=state.nodes.get(interruption.pod))
            self._note(attempt, interruption, has_failed=has_failed_the_attempt(pod, interruption))

    def _note(self, attempt: Attempt, interruption: Interruption, *, has_failed: bool) -> None:
        state = self._attempts.setdefault(attempt, _AttemptState())
        state.has_failed |= has_failed
        if interruption.explains_more_than(state.best):
            state.best = interruption
        if state.has_failed and state.best and state.best != state.saved:
            try:
                self._save(attempt, state.best)
            except (ApiError, AttributeError, TypeError, ValueError) as error:
                if isinstance(error, ApiError) and error.code not in (403, 404, 422):
                    raise
                # Such as a ConfigMap of that name that is not ours, or was edited. Other jobs must not wait.
                logging.warning("Could not write the history of %s: %s", attempt.job_set, error)
            state.saved = state.best

    def _save(self, attempt: Attempt, interruption: Interruption) -> None:
        name = f"{attempt.job_set}-history"
        owner = {
            "apiVersion": "jobset.x-k8s.io/v1alpha2",
            "kind": "JobSet",
            "name": attempt.job_set,
            "uid": attempt.uid,
        }
        metadata = {
            "name": name,
            "labels": {JOB_LABEL: attempt.job_set, HISTORY_LABEL: "true"},
            "ownerReferences": [owner],
        }
        try:
            # An empty patch reads it. With `get`, the watcher could read all of a team's ConfigMaps.
            stored = self._api.request("PATCH", f"{self._path}/configmaps/{name}", {})
        except ApiError as error:
            if error.code != 404:
                raise
            history = {"metadata": metadata, "data": data_patch({}, attempt.number, interruption)}
            self._api.request("POST", f"{self._path}/configmaps", history)
            return
        # One of an earlier JobSet of this name is about to be deleted with it.
        owners = stored["metadata"].get("ownerReferences", [owner])
        if attempt.uid not in (reference["uid"] for reference in owners):
            raise ApiError(404, f"{name} belongs to another JobSet")
        if patch := data_patch(stored.get("data", {}), attempt.number, interruption):
            version = {"resourceVersion": stored["metadata"]["resourceVersion"]}
            self._api.request(
                "PATCH", f"{self._path}/configmaps/{name}", {"metadata": version, "data": patch}
            )
