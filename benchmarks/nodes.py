"""Times `make sandbox STACK=p5-train PODS=1` until its four real nodes are ready, and takes its memory."""

from __future__ import annotations

import os
import re
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks.measure import descendants
from eks_efa.cli.output import show_table
from sandbox.kubernetes.nodes.programs import Programs
from sandbox.processes import SandboxError, running
from sandbox.tools import SANDBOX_PACKAGES, Tools
from sandbox.world import CHECKOUT

_NODES, _MAX_SECONDS, _MAX_GB = 4, 30, 2
_COMMAND = (sys.executable, "-u", "-m", "sandbox", "--pods", "p5-train")
_STEP_AFTER_THE_NODES = "==> Running a PyTorch job"


class _Start(NamedTuple):
    seconds: float
    gb: float
    kubelets: int


def _gb(pid: str) -> float:
    """The proportional set size, in which a page that several processes share counts once in all."""
    with suppress(OSError):
        totals = Path(f"/proc/{pid}/smaps_rollup").read_text()
        if found := re.search(r"\nPss: *([0-9]+)", totals):
            return int(found[1]) * 1024 / 1e9
    return 0


def _start() -> _Start:
    samples, is_ready, lines = [0.0], threading.Event(), []

    def watch(pid: int) -> None:
        while not is_ready.wait(1):
            samples.append(sum(map(_gb, descendants(pid))))

    started = time.perf_counter()
    with running(_COMMAND, os.environ, subprocess.PIPE, subprocess.STDOUT, CHECKOUT) as process:
        threading.Thread(target=watch, args=(process.pid,), daemon=True).start()
        for line in process.stdout or ():
            if line.startswith(_STEP_AFTER_THE_NODES):
                break
            lines.append(line)
        else:
            raise SandboxError("".join(lines))
        seconds = time.perf_counter() - started
        is_ready.set()
        alive = descendants(process.pid)
        samples.append(sum(map(_gb, alive)))
        process.terminate()
        process.communicate()
    return _Start(seconds, max(samples), sum(fields["Name"] == "kubelet" for fields in alive.values()))


@click.command(help=__doc__)
@click.option("--rounds", default=3, show_default=True, type=click.IntRange(1), help="How many starts.")
def main(rounds: int) -> None:
    Tools.install(*SANDBOX_PACKAGES)
    Programs.install()
    starts = [_start() for _ in range(rounds)]
    if any(start.kubelets != _NODES for start in starts):
        raise click.ClickException(f"The targets are for {_NODES} nodes, and p5-train has another number.")
    seconds, gb = min(start.seconds for start in starts), max(start.gb for start in starts)
    rows = [
        ("Time until ready", f"{seconds:.1f} s", f"{_MAX_SECONDS} s" + ", missed" * (seconds > _MAX_SECONDS)),
        ("Peak memory", f"{gb:.2f} GB", f"{_MAX_GB} GB" + ", missed" * (gb > _MAX_GB)),
    ]
    show_table((f"{_NODES} real nodes", "Measured", "At most"), rows)
    click.echo(f"The load average over 1 minute was {os.getloadavg()[0]:.1f}, on {os.cpu_count()} cores.")
    sys.exit(seconds > _MAX_SECONDS or gb > _MAX_GB)


if __name__ == "__main__":
    main()
