"""The commands of docs/researchers.md, typed in order by an editor who has only a kubeconfig."""

import json
import re
import subprocess

import pytest

from sandbox.processes import wait_for
from tests.helpers import ROOT
from tests.pods.cluster import EDITOR, Job


class Laptop:
    def __init__(self, cluster):
        self.env = cluster.env | {
            "KUBECONFIG": str(cluster.world.kubeconfig_of(EDITOR)),
            "HF_TOKEN": "hunter2",
        }
        self.env["PATH"] += ":/usr/bin:/bin"
        _needs_aws, *blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/researchers.md").read_text(), re.S)
        self.lines = "".join(blocks).replace("\\\n", "").splitlines()
        self._settings = []

    def type(self, start, stdin=""):
        """Runs the page's next command, which must start with these words, and returns what it prints."""
        while (line := self.lines.pop(0)).startswith(("cd ", "IMAGE=")):
            self._settings.append(line)
        assert line.startswith(start)
        # This machine has no room for a PyTorch process for each of a node's GPUs.
        done = self.run(
            line.replace("--launcher torchrun", "--launcher torchrun --processes-per-node 1"), stdin
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def run(self, line, stdin=""):
        script = "\n".join([*self._settings, line])
        return subprocess.run(
            ["sh", "-ec", script], cwd=ROOT, env=self.env, input=stdin, capture_output=True, text=True
        )


@pytest.fixture
def laptop(cluster):
    return Laptop(cluster)


def job_named(cluster, name):
    return Job(cluster, {"metadata": {"name": name, "namespace": "team"}})


def test_from_a_laptop_to_a_resumed_run(cluster, laptop):
    laptop.type("kubectl config set-context")
    assert "p4d.24xlarge" in laptop.type("eks-efa status")

    assert laptop.type("eks-efa submit gpu --name debug") == "debug\n"
    job_named(cluster, "debug").pod(0, "Running")
    assert "running" in laptop.type("eks-efa status debug").lower()
    assert laptop.type("kubectl exec", stdin="cat train.py") == (ROOT / "examples/jobs/train.py").read_text()
    laptop.type("kubectl delete job debug")

    laptop.type("eks-efa submit gpu --name run")
    logs = cluster.nodes.claim_folder("team", "data") / "logs/run"

    def steps(attempt):
        text = "".join(log.read_text() for log in logs.glob(f"attempt-{attempt}/pod-0-*.log"))
        return [int(number) for number in re.findall(r"^step (\d+) ", text, re.M)]

    wait_for("the first steps", lambda: steps(0), 240)
    assert " loss " in laptop.type("kubectl logs")
    assert job_named(cluster, "run").exec(1, "printenv", "HF_TOKEN") == "hunter2\n"
    laptop.type("kubectl delete pods")
    assert wait_for("the next steps", lambda: steps(1), 240)[0] == steps(0)[-1] + 1
    assert "deleted" in laptop.type("eks-efa status run")
    laptop.type("kubectl delete jobset run")

    laptop.type("eks-efa submit mpi")
    laptop.type("eks-efa submit mpi --name hybrid")
    assert "4 ranks ran 32 threads" in laptop.type("kubectl logs")
    assert laptop.lines == []


def test_a_restricted_job_has_its_code_secrets_and_scratch_and_wait_gives_its_exit_code(cluster, tmp_path):
    (tmp_path / "run.sh").write_text(
        '#!/bin/sh\n: >/scratch/a && : >b && echo "fatal: $PWD $KEY" && exit 7\n'
    )
    (tmp_path / "run.sh").chmod(0o700)
    (tmp_path / "link").symlink_to("run.sh")
    metadata = {"name": "keys", "namespace": "strict", "labels": {"eks-efa/job": "keys"}}
    secret = {"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "stringData": {"KEY": "value"}}
    cluster.kubectl("create", "--filename=-", stdin=json.dumps(secret))
    flags = (
        f"-n strict --user 1000 --code {tmp_path} --workdir /app --scratch /scratch --secret keys --gpus 1"
    )
    command = f"eks-efa submit gpu --image example.invalid/job {flags} --wait -- ./link"

    done = subprocess.run(
        command.split(),
        env=cluster.env | {"PATH": f"{cluster.env['PATH']}:/usr/bin"},
        capture_output=True,
        text=True,
    )

    assert done.returncode == 7, done.stderr
    assert "fatal: /app value" in done.stderr
