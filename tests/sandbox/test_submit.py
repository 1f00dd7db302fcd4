"""`eks-efa submit` as an editor, under real RBAC and the real garbage collector. No container runs."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from eks_efa.cli import main
from sandbox.processes import wait_for
from tests.helpers import P5, cluster, group

EDITOR, VIEWER = (f"arn:aws:iam::111122223333:role/{name}" for name in ("editor", "viewer"))
SPEC = cluster(
    group(P5, name="gpu", size=1),
    system={"size": 1},
    queue={"priorities": True, "required": True},
    operators={"jobset": True},
    namespaces=[{"name": "team", "editors": [EDITOR], "viewers": [VIEWER]}],
)
KINDS = {
    **dict.fromkeys(("Service", "Secret"), "v1"),
    "PodDisruptionBudget": "policy/v1",
    "Job": "batch/v1",
    "JobSet": "jobset.x-k8s.io/v1alpha2",
}
# Runs kubectl and records its arguments. After a create that ends in $SIGNAL_AFTER, it signals its caller.
# It fails a call whose arguments have $FAIL_ON.
KUBECTL = """#!/bin/sh
echo "$*" >>"$0.calls"
case "$*" in *"${{FAIL_ON-never}}"*) echo "Unable to connect to the server" >&2 && exit 1 ;; esac
"{real}" "$@" || exit
case "$*" in create*"${{SIGNAL_AFTER-never}}") kill -"$SIGNAL" "$PPID" && exec "{sleep}" 60 ;; esac
"""


@pytest.fixture(scope="module")
def stack(deployed):
    with deployed(SPEC) as made:
        yield made


@pytest.fixture
def shell(stack, world, tmp_path):
    """An editor's variables."""
    wrapper = tmp_path / "kubectl"
    wrapper.write_text(KUBECTL.format(real=world.tools["kubectl"], sleep=shutil.which("sleep")))
    wrapper.chmod(0o755)
    (tmp_path / "git").symlink_to(shutil.which("git"))
    env = world.shell_environment() | {"HOME": str(stack.folder)}  # For kubectl's cache.
    return env | {"KUBECONFIG": str(world.kubeconfig_of(EDITOR)), "PATH": f"{tmp_path}:{env['PATH']}"}


@pytest.fixture(autouse=True)
def _ctrl_c():
    """A shell has its background jobs ignore SIGINT, and `eks-efa` would inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def words(name, *flags):
    return ["submit", "gpu", "--image=example.invalid/job", f"--name={name}", *flags, "--", "true"]


def submit(shell, name, *flags):
    return CliRunner().invoke(main, words(name, *flags), env=shell, catch_exceptions=False)


def submit_by_flag(shell, name, *flags):
    """Names the kubeconfig with a flag. Returns the result, and the kubectl command that it suggests."""
    done = submit(shell, name, f"--kubeconfig={shell['KUBECONFIG']}", *flags)
    return done, shlex.split(re.search("`(kubectl --kubeconfig=.*?)`", done.stderr)[1])


def objects_of(world, name):
    return [
        item | {"kind": kind, "apiVersion": version}
        for kind, version in KINDS.items()
        for item in world.api.all(version, kind)
        if item["metadata"].get("labels", {}).get("eks-efa/job") == name
    ]


@contextmanager
def no_room_for_secrets(world):
    quota = {"apiVersion": "v1", "kind": "ResourceQuota", "metadata": {"name": "none", "namespace": "team"}}
    world.api.apply(quota | {"spec": {"hard": {"secrets": "0"}}})
    wait_for("the quota to count", lambda: world.api.get(quota)["status"].get("used"))
    try:
        yield
    finally:
        world.api.delete(quota)


def wait_until_gone(world, name):
    wait_for(f"the objects of {name} to go", lambda: not objects_of(world, name))


@pytest.mark.parametrize(("kind", "flags"), [("Job", ()), ("JobSet", ("--restarts=2",))])
def test_the_job_owns_all_that_came_with_it_and_only_a_secret_has_its_variables(
    world, shell, tmp_path, kind, flags
):
    (code := tmp_path / "code").mkdir()
    (code / "noise").write_bytes(os.urandom(1_040_000))  # Close to the limit.
    flags += ("--launcher=mpirun", f"--code={code}", "--env=TOKEN", "--gpus=1", "--priority=high")

    done = submit(shell | {"TOKEN": "hunter2"}, "whole", *flags)

    assert (done.exit_code, done.stdout) == (0, "whole\n"), done.stderr
    *parts, workload = objects_of(world, "whole")
    assert workload["kind"] == kind
    assert [part["kind"] for part in parts].count("Secret") == 3
    assert {part["metadata"]["ownerReferences"][0]["uid"] for part in parts} == {workload["metadata"]["uid"]}
    assert (workload["spec"]["suspend"], workload["spec"]["ttlSecondsAfterFinished"]) == (True, 604800)
    queued = {"kueue.x-k8s.io/queue-name": "eks-efa", "kueue.x-k8s.io/priority-class": "high"}
    assert queued.items() <= workload["metadata"]["labels"].items()
    for text in (done.output, json.dumps(workload), (tmp_path / "kubectl.calls").read_text()):
        assert "hunter2" not in text
        assert "aHVudGVyM" not in text

    for again in ((), ("--restarts=2",)):
        if kind == "JobSet":  # Its controller makes the Service.
            service = {
                "apiVersion": "v1",
                "kind": "Service",
                "metadata": {"name": "whole", "namespace": "team"},
            }
            wait_for("the Service", lambda: world.api.get(service))  # noqa: B023
        assert "[job-name-taken]" in submit(shell, "whole", *again).stderr
    subprocess.run(["kubectl", "delete", "-n", "team", kind, "whole"], env=shell, check=True)
    wait_until_gone(world, "whole")


@pytest.mark.parametrize(
    ("flag", "expected"),
    [
        ("--secret=absent", "kubectl create secret generic"),
        ("--pull-secret=absent", "kubectl create secret docker-registry"),
        ("--priority=hihg", "did you mean high?"),
        ("--namespace=kube-public", "pass -n with team."),
    ],
)
def test_a_job_that_could_not_start_is_refused(world, shell, flag, expected):
    done = submit(shell, "refused", flag)
    assert (done.exit_code, done.stdout, objects_of(world, "refused")) == (1, "", [])
    assert expected in done.stderr


def test_a_name_is_taken_while_the_pods_of_a_deleted_job_save(world, shell):
    metadata = {"name": "saving-0", "namespace": "team", "labels": {"eks-efa/job": "saving"}}
    spec = {"containers": [{"name": "job", "image": "job"}], "nodeSelector": {"eks-efa/node-group": "system"}}
    pod = world.api.apply({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec})
    done, wait = submit_by_flag(shell, "saving")
    world.api.delete(pod)

    assert (done.exit_code, objects_of(world, "saving")) == (1, [])
    subprocess.run(wait, env=shell, check=True)
    assert submit(shell, "saving").exit_code == 0


def test_suggested_commands_keep_the_kubeconfig_that_was_named(world, shell):
    """The shell's own is a viewer's here, which may neither create nor delete."""
    viewer = shell | {"KUBECONFIG": str(world.kubeconfig_of(VIEWER))}
    _, create_secret = submit_by_flag(shell, "secret", "--secret=token")
    subprocess.run([*create_secret, "token", "--dry-run=server"], env=viewer, check=True)

    with no_room_for_secrets(world):
        done, delete = submit_by_flag(shell | {"FAIL_ON": " delete "}, "left", "--env=TOKEN=hunter2")
    assert (done.exit_code, bool(objects_of(world, "left"))) == (1, True)
    taken = submit(shell, "left", f"--kubeconfig={shell['KUBECONFIG']}").stderr
    status = shlex.split(re.search("`(eks-efa status .*?)`", taken)[1])
    report = subprocess.run(status, env=viewer, capture_output=True, text=True).stdout
    assert f"kubectl --kubeconfig={shell['KUBECONFIG']} -n team delete job left\n" in report
    subprocess.run(delete, env=viewer, check=True)
    wait_until_gone(world, "left")


def test_a_viewer_is_refused(world, shell):
    done = submit(shell | {"KUBECONFIG": str(world.kubeconfig_of(VIEWER))}, "viewer")
    assert (done.exit_code, objects_of(world, "viewer")) == (1, [])
    assert "does not allow this" in done.stderr
    assert "could not be deleted" not in done.stderr


def test_a_submit_that_fails_half_way_leaves_nothing(world, shell):
    with no_room_for_secrets(world):
        done = submit(shell, "half", "--env=TOKEN=hunter2")

    assert (done.exit_code, done.stdout) == (1, "")
    assert "exceeded quota" in done.stderr
    assert "hunter2" not in done.stderr
    wait_until_gone(world, "half")


@pytest.mark.parametrize(("name", "call"), [("INT", "{.metadata.uid}"), ("TERM", "--filename=-")])
def test_a_submit_that_is_interrupted_leaves_nothing(world, shell, name, call):
    env = shell | {"SIGNAL": name, "SIGNAL_AFTER": call}
    done = subprocess.run(["eks-efa", *words("cut")], env=env, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (130, ""), done.stderr
    wait_until_gone(world, "cut")


@pytest.mark.parametrize("ending", ["ctrl-c", "deleted"])
def test_waiting_ends_without_a_result(world, shell, ending):
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(["eks-efa", *words(ending, "--wait")], env=shell, text=True, **pipes) as process:
        assert any(line.startswith("queued: ") for line in process.stderr)
        made = objects_of(world, ending)
        if ending == "ctrl-c":
            process.send_signal(signal.SIGINT)
        else:
            world.api.delete(made[-1])
        rest = process.stderr.read()

    if ending == "ctrl-c":
        assert (process.returncode, len(objects_of(world, ending))) == (130, len(made))
        assert "not stopped: eks-efa status ctrl-c -n team" in rest
    else:
        assert process.returncode == 1
        assert "was deleted" in rest


def test_waiting_does_not_take_the_result_of_a_later_job_of_the_same_name(world, shell, monkeypatch):
    def replace_job(seconds):
        world.api.delete(objects_of(world, "again")[-1])
        wait_until_gone(world, "again")
        pod = {"containers": [{"name": "job", "image": "job"}], "restartPolicy": "Never"}
        pod["nodeSelector"] = {"eks-efa/node-group": "system"}
        job = {"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": "again", "namespace": "team"}}
        world.api.apply(job | {"spec": {"completions": 0, "template": {"spec": pod}}})  # It succeeds at once.

    clock = SimpleNamespace(monotonic=time.monotonic, sleep=replace_job)
    monkeypatch.setattr(sys.modules["eks_efa.cli.submit"], "time", clock)
    done = submit(shell, "again", "--wait")

    assert (done.exit_code, "was deleted" in done.stderr) == (1, True)


def test_an_exit_code_of_windows_is_not_cut_down_to_0(shell, monkeypatch):
    failed = SimpleNamespace(diagnosis=SimpleNamespace(exit_code=256))
    monkeypatch.setattr("eks_efa.submit.wait.wait_for_end", lambda *_: failed)
    monkeypatch.setattr("eks_efa.cli.status_output.job_lines", lambda _: [])
    assert submit(shell, "windows", "--wait").exit_code == 1
