"""The time and peak memory of a command, with all the processes that it starts."""

from __future__ import annotations

import re
import subprocess
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sandbox.processes import SandboxError, running, session_of


class Sample(NamedTuple):
    seconds: float
    mib: float
    output: str


def measure(command: Sequence[object], env: Mapping[str, str], folder: Path) -> Sample:
    peaks, ended = [0.0], threading.Event()

    def watch(leader: int) -> None:
        while not ended.wait(0.2):
            peaks.append(sum(map(_peak_mib, session_of(leader))))

    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        with running(command, env, output, subprocess.STDOUT, folder) as process:
            threading.Thread(target=watch, args=(process.pid,), daemon=True).start()
            code = process.wait()
            seconds = time.perf_counter() - started
            ended.set()
        output.seek(0)
        if code:
            raise SandboxError(output.read())
        return Sample(seconds, max(peaks), output.read())


def processes() -> dict[str, dict[str, str]]:
    """The fields of each live process's status, by its id."""
    found = {}
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):
            found[status.parent.name] = dict(
                line.partition(":\t")[::2] for line in status.read_text().splitlines()
            )
    return {pid: fields for pid, fields in found.items() if not fields["State"].startswith("Z")}


def descendants(ancestor: int) -> dict[str, dict[str, str]]:
    """The same for a process and all below it, in any session or namespace."""
    everyone, found = processes(), {str(ancestor)}
    while children := {pid for pid, fields in everyone.items() if fields["PPid"] in found} - found:
        found |= children
    return {pid: fields for pid, fields in everyone.items() if pid in found}


def _peak_mib(pid: int) -> float:
    with suppress(OSError):
        if peak := re.search(r"VmHWM:\s*([0-9]+)", Path(f"/proc/{pid}/status").read_text()):
            return int(peak[1]) / 1024
    return 0
