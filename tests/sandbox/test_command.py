"""`make sandbox`, as a user runs it."""

import contextlib
import os
import re
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.helpers import ROOT


def changes():
    return subprocess.run(["git", "status", "--porcelain"], cwd=ROOT, capture_output=True, check=True).stdout


def processes_under(folder):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            text = (process / "cmdline").read_bytes() + (process / "environ").read_bytes()
            found += [process.name] if os.fsencode(folder) in text else []
    return found


@pytest.fixture
def start():
    """In a temporary folder of its own, with a short path for the Terraform provider's socket."""
    before = changes()
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {
            "TMPDIR": folder,
            "AWS_PROFILE": "not-to-be-used",
            "KUBECONFIG": "/not/to/be/used",
        }
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        yield lambda *words: subprocess.Popen(
            ["make", "sandbox", *words], cwd=ROOT, env=env, process_group=0, **output
        )
        assert processes_under(folder) == []
        assert list(Path(folder).iterdir()) == []
    assert changes() == before


def read_until(process, words):
    lines = []
    while line := process.stdout.readline():
        lines.append(line)
        if words in line:
            return "".join(lines)
    pytest.fail("".join(lines))


def test_it_shows_nodes_and_a_pod_and_stays_up_for_kubectl(start, tmp_path):
    with start("KEEP=1") as process:
        text = read_until(process, "get nodes,pods")
        nodes = subprocess.run(
            "\n".join(text.splitlines()[-2:]),
            shell=True,
            capture_output=True,
            text=True,
            env={"HOME": str(tmp_path)},
        )
        os.killpg(process.pid, signal.SIGINT)
        assert "Nothing is left running" in process.stdout.read()

    assert "Made up:" in text
    assert re.search(r"mpi-\w+-1 +hpc7g.16xlarge +efa ", text)
    assert "vpc.amazonaws.com/efa: 1) -> mpi-" in text
    assert nodes.stdout.count("efa-device-plugin-mpi") == 2


def test_ctrl_c_during_the_deployment_leaves_nothing(start):
    with start("STACK=mixed") as process:
        read_until(process, " created ")
        os.killpg(process.pid, signal.SIGINT)
        rest = process.stdout.read()

    assert "Nothing is left running" in rest
    assert "Traceback" not in rest


def test_an_unknown_stack_lists_the_known(start):
    with start("STACK=p5") as process:
        assert "p5-train" in process.stdout.read()
    assert process.returncode != 0
