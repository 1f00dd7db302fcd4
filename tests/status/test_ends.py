"""Why a run ended, from real programs' logs and from the node watcher's history."""

import subprocess

import pytest

from eks_efa.kube.jobs import ConfigMap
from eks_efa.node_watcher.causes import CAUSES, Interruption
from eks_efa.node_watcher.history import data_patch
from eks_efa.status.first_error import first_error
from eks_efa.status.history import in_words, read_history
from tests.helpers import ROOT

LOGS = {path.stem: path.read_text() for path in sorted(ROOT.glob("tests/jobs/recordings/*.log"))} | {
    "survived": "OSError: try again\n" + "step\n" * 21 + "Segmentation fault\n",
    "progress bar": "10%\r20%\r\x1b[31mValueError: nan\x1b[0m\r\n",
    "warning": "UserWarning: RuntimeError: may follow\nbye\n",
    "empty": "",
}
TIME = "2027-01-02T03:04:05Z"


@pytest.mark.parametrize("log", LOGS.values(), ids=LOGS)
def test_a_log_gives_the_error_that_the_wrapper_in_the_pod_would_report(log):
    awk = ["awk", "-v", "pod=0", "-v", "code=1", "-f", ROOT / "components/eks_efa/jobs/scripts/cause.awk"]
    reported = subprocess.run(awk, input=log.encode(), capture_output=True, check=True).stdout.decode()

    text, is_from_peer = first_error(log)

    message = f"exited with 1: {text}".removesuffix(": ")[:600]
    assert reported == f"{'peer' if is_from_peer else 'error'} in pod 0: {message}\n"


def history_of(data):
    metadata = {"name": "run-history", "uid": "1", "creationTimestamp": TIME}
    return read_history(ConfigMap.model_validate({"metadata": metadata, "data": data}))


def test_every_cause_that_the_watcher_records_has_words():
    data = {}
    for attempt, cause in enumerate(CAUSES):
        data |= data_patch(data, attempt, Interruption(TIME, cause, "node-1", 2, 3))

    history, unchecked = history_of(dict(sorted(data.items())))

    assert ([end.cause for end in history.values()], unchecked) == (list(CAUSES), [])
    assert [end.cause for end in history.values() if "not recorded" in in_words(end)] == ["unknown"]


@pytest.mark.parametrize("text", ["", "[]", "{", '{"cause": "drained"}', '{"time": "soon", "cause": "hang"}'])
def test_a_damaged_entry_is_reported_and_the_rest_are_read(text):
    history, unchecked = history_of(data_patch({}, 1, Interruption(TIME, "hang")) | {"attempt-0": text})
    assert (list(history), unchecked) == ([1], ["Attempt 0: its entry in run-history is damaged."])


def test_a_newer_format_is_not_guessed_at():
    history, (note,) = history_of(data_patch({}, 0, Interruption(TIME, "hang")) | {"formatVersion": "2"})
    assert (history, "newer eks-efa" in note) == ({}, True)


def test_a_cause_from_a_newer_watcher_ranks_last_and_keeps_its_error():
    history, _ = history_of(data_patch({}, 0, Interruption(TIME, "flood", error="the hall is wet")))
    assert Interruption(TIME, "peer").explains_more_than(history[0])
    assert "the hall is wet" in in_words(history[0])
