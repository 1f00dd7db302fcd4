"""`make sandbox PODS=1`, as a user runs it."""

import os
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmarks.measure import descendants, processes
from sandbox.processes import wait_for
from tests.helpers import ROOT
from tests.sandbox.test_command import read_until


def listening_addresses(pids):
    """Those of these processes in this machine's own network namespace, in the kernel's notation."""
    sockets = set()
    for link in (link for pid in pids for link in Path(f"/proc/{pid}/fd").glob("*")):
        with suppress(OSError):
            sockets.add(str(link.readlink()))
    rows = [
        row.split()
        for name in ("tcp", "tcp6")
        for row in Path(f"/proc/net/{name}").read_text().splitlines()[1:]
    ]
    return {row[1].partition(":")[0] for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in sockets}


def machine_settings():
    """What a kubelet that runs as root changes."""
    sysctls = ("vm/overcommit_memory", "kernel/panic", "kernel/panic_on_oops", "net/ipv4/ip_forward")
    cgroups = [*Path("/sys/fs/cgroup").glob("kubepods*"), *Path("/sys/fs/cgroup").glob("*/kubepods*")]
    return (
        [Path("/proc/sys", name).read_text() for name in sysctls],
        cgroups,
        sorted(Path("/sys/class/net").iterdir()),
    )


@contextmanager
def sandbox(*variables):
    """Yields the process, and a function that signals it. Afterwards, checks that nothing is left."""
    before, started = machine_settings(), {}
    with tempfile.TemporaryDirectory() as folder:
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        command, env = ["make", "sandbox", "PODS=1", *variables], os.environ | {"TMPDIR": folder}
        with subprocess.Popen(command, cwd=ROOT, env=env, process_group=0, **output) as process:

            def end(number):
                started.update(descendants(process.pid))
                os.killpg(process.pid, number)

            try:
                yield process, end
            finally:
                if not started:
                    end(signal.SIGKILL)
        wait_for("its processes to end", lambda: processes().keys().isdisjoint(started), 30)
        assert list(Path(folder).iterdir()) == []
    assert "kubelet" in [fields["Name"] for fields in started.values()]
    assert machine_settings() == before


def test_it_trains_stays_up_for_kubectl_and_verify_and_leaves_nothing_when_killed(tmp_path):
    with sandbox("STACK=p5-train", "KEEP=1") as (process, end):
        text = read_until(process, "get nodes,pods")
        export, verify, _ = text.splitlines()[-3:]
        commands = [export, "kubectl logs -n training job/sandbox-demo", verify]
        env = {"HOME": str(tmp_path)}
        used = subprocess.run(
            " && ".join(commands), shell=True, cwd=ROOT, env=env, capture_output=True, text=True
        )
        running = descendants(process.pid)
        addresses = listening_addresses(running)
        end(signal.SIGKILL)

    assert "rank 1 of 2 in sandbox-demo-1: y = 3.0x + 1.0" in text
    assert (used.returncode, "y = 3.0x + 1.0" in used.stdout) == (0, True), used.stdout + used.stderr
    users = [fields["Uid"].split() for fields in running.values() if fields["Name"] == "kubelet"]
    assert (len(users), any("0" in ids for ids in users)) == (4, False)
    assert addresses <= {"0100007F", "0000000000000000FFFF00000100007F"}  # 127.0.0.1


def test_ctrl_c_while_the_nodes_start_leaves_nothing():
    with sandbox() as (process, end):
        read_until(process, "Adding nodes")
        wait_for(
            "a kubelet", lambda: "kubelet" in [fields["Name"] for fields in descendants(process.pid).values()]
        )
        end(signal.SIGINT)
        rest = process.stdout.read()

    assert "Nothing is left running" in rest
    assert "Traceback" not in rest
