"""What the node watcher records of an attempt, from pods as Kubernetes reports them."""

import itertools
import json

import pytest

from eks_efa.node_watcher.api import ApiError
from eks_efa.node_watcher.history import Recorder

T = [f"2026-01-01T00:00:{second:02}Z" for second in range(60)]
BUG = "error in pod 1: rank 9 exited with 1: KeyError: 'learning_rate'"
RESET = "peer in pod 0: rank 0 exited with 1: ncclRemoteError: A call failed possibly due to a network error"


class Api:
    """One namespace's ConfigMap and pods. While `is_down`, a write fails."""

    def __init__(self):
        self.history, self.events, self.is_down = None, [], False

    def request(self, method, path, body=None, **query):
        if method == "GET":
            return {"items": [], "metadata": {"resourceVersion": "0"}}
        if self.is_down:
            raise ApiError(503, "unavailable")
        if method == "POST":
            self.history = body | {"metadata": body["metadata"] | {"resourceVersion": "1"}}
        elif not self.history:
            raise ApiError(404, "not found")
        merged = self.history["data"] | body.get("data", {})
        self.history["data"] = {key: value for key, value in merged.items() if value is not None}
        return self.history

    def watch(self, path, **query):
        for version, item in list(enumerate(self.events, 1))[int(query["resourceVersion"]) :]:
            yield {
                "type": "MODIFIED",
                "object": item | {"metadata": item["metadata"] | {"resourceVersion": str(version)}},
            }

    def entries(self):
        return {key: json.loads(text) for key, text in (self.history or {"data": {}})["data"].items()}


def pod(
    index,
    *,
    attempt=0,
    ended=None,
    code=1,
    message="",
    reason="Error",
    deleted=None,
    disruption=None,
    uid="u",
    created=0,
    **status,
):
    labels = {"jobset-name": "run", "jobset-uid": uid, "restart-attempt": str(attempt)}
    metadata = {
        "creationTimestamp": T[created],
        "labels": {f"jobset.sigs.k8s.io/{key}": value for key, value in labels.items()},
        "annotations": {"batch.kubernetes.io/job-completion-index": str(index)},
    }
    if deleted:
        metadata |= {"deletionTimestamp": T[deleted + 30], "deletionGracePeriodSeconds": 30}
    end = {"exitCode": code, "finishedAt": T[ended or 0], "message": message, "reason": reason}
    condition = {
        "type": "DisruptionTarget",
        "status": "True",
        "reason": disruption,
        "lastTransitionTime": T[5],
    }
    status = {
        "phase": ("Failed" if code else "Succeeded") if ended else "Running",
        "conditions": [condition] if disruption else [],
        "containerStatuses": [{"state": {"terminated": end} if ended else {"running": {}}}],
    } | status
    return {"metadata": metadata, "spec": {"nodeName": f"node-{index}"}, "status": status}


def record(*pods, api=None):
    recorder = Recorder(api := api or Api(), "team")
    for item in pods:
        recorder.observe(item)
    return api


PEER = pod(0, ended=3, message=RESET)
CASES = {
    "a bug, whose pod ends after its peer's": ([PEER, pod(1, ended=6, deleted=4, message=BUG)], "error", 1),
    "a bug that mpirun reports from pod 0": ([pod(0, ended=3, message=BUG), pod(1, deleted=4)], "error", 1),
    "the first of two bugs": (
        [pod(0, ended=9, message=BUG.replace("pod 1", "pod 0")), pod(1, ended=6, message=BUG)],
        "error",
        1,
    ),
    "a hang": ([pod(0, ended=3, code=124, message="hang in pod 0: silent"), pod(1, deleted=4)], "hang", 0),
    "a drain": ([PEER, pod(1, deleted=5, disruption="EvictionByEvictionAPI")], "drained", 1),
    "a dead node": ([PEER, pod(1, deleted=5, disruption="DeletionByTaintManager")], "node-lost", 1),
    "a dead node whose pod the Job had deleted": ([PEER, pod(1, deleted=4, phase="Failed")], "node-lost", 1),
    "no memory": ([PEER, pod(1, ended=4, code=137, reason="OOMKilled")], "out-of-memory", 1),
    "a program with no message": ([PEER, pod(1, ended=4, code=3)], "exit", 1),
    "a deleted pod": ([pod(1, ended=6, deleted=4, code=137), pod(0, attempt=1)], "stopped", 1),
}


@pytest.mark.parametrize("case", CASES)
def test_the_root_cause_is_recorded_whatever_the_order_of_events(case):
    pods, cause, index = CASES[case]
    for order in itertools.permutations(pods):
        entry = record(pod(0), pod(1), *order).entries()["attempt-0"]
        assert (entry["cause"], entry["pod"], entry["node"]) == (cause, index, f"node-{index}")


def test_an_entry_and_its_owner():
    api = record(pod(1, ended=6, message=BUG))
    entry = {"time": T[6], "cause": "error", "node": "node-1", "pod": 1, "exitCode": 1}
    assert api.entries() == {
        "formatVersion": 1,
        "attempt-0": entry | {"error": "rank 9 exited with 1: KeyError: 'learning_rate'"},
    }
    assert [(owner["kind"], owner["uid"]) for owner in api.history["metadata"]["ownerReferences"]] == [
        ("JobSet", "u")
    ]


def test_workers_that_are_stopped_after_a_success_are_no_interruption():
    stopped = pod(1, ended=6, deleted=4, code=143, message="stopped in pod 1: it was told to stop")
    assert record(pod(0, ended=3, code=0), stopped).entries() == {}


def test_an_init_container_that_fails_is_the_cause():
    (unpacker,) = pod(0, ended=3, code=2, message="tar: no space left")["status"]["containerStatuses"]
    waiting = {"state": {"waiting": {"reason": "PodInitializing"}}}
    api = record(pod(0, phase="Failed", containerStatuses=[waiting], initContainerStatuses=[unpacker]))
    entry = api.entries()["attempt-0"]
    assert (entry["cause"], entry["exitCode"], entry["error"]) == ("exit", 2, "tar: no space left")


def test_what_a_pod_said_when_the_queue_stopped_it_does_not_hide_the_later_end():
    preempted = pod(0, ended=6, deleted=4, code=143, message="error in pod 0: OSError: trying again")
    hung = pod(0, created=10, ended=20, code=124, message="hang in pod 0: silent")
    assert record(preempted, pod(0, created=10), hung).entries()["attempt-0"]["cause"] == "hang"


def test_a_restarted_watcher_keeps_what_it_knew_and_marks_what_it_missed():
    api = record(pod(1, ended=6, message=BUG))
    record(PEER, pod(0, attempt=1), pod(0, attempt=2), api=api)
    assert [api.entries()[f"attempt-{number}"]["cause"] for number in (0, 1)] == ["error", "unknown"]


def test_an_event_that_met_an_outage_is_handled_again():
    recorder = Recorder(api := Api(), "team")
    api.events, api.is_down = [pod(1), pod(1, ended=6, message=BUG)], True
    with pytest.raises(ApiError):
        recorder.watch()
    api.is_down = False
    recorder.watch()
    assert api.entries()["attempt-0"]["cause"] == "error"


def test_it_keeps_the_last_100_attempts_and_fits_a_configmap():
    long = "error in pod 0: " + "😀" * 4000
    api = record(*(pod(0, attempt=number, ended=3, message=long) for number in range(120)))
    assert api.entries().keys() == {"formatVersion", *(f"attempt-{number}" for number in range(20, 120))}
    assert sum(len(text.encode()) for text in api.history["data"].values()) < 2**20


@pytest.mark.parametrize(
    "data", [{"formatVersion": "2"}, {"attempt-0": "{"}, {"attempt-0": "[]"}, {"attempt-x": ""}]
)
def test_a_history_that_it_cannot_read_is_left_alone(data):
    api = record(PEER)
    api.history["data"] = dict(data)
    assert record(pod(1, ended=6, message=BUG), api=api).history["data"] == data


def test_an_earlier_job_of_the_same_name_does_not_lend_its_history():
    api = record(pod(0, uid="old", ended=3, message=RESET))
    assert record(pod(1, ended=6, message=BUG), api=api).entries()["attempt-0"]["cause"] == "peer"
