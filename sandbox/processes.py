"""Child processes that end with the sandbox."""

from __future__ import annotations

import json
import random
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import IO, TypeVar

from sandbox import janitor
from sandbox.janitor import session_of as session_of

_T = TypeVar("_T")
_leftovers: list[int | str] = []
_leftovers_lock = threading.Lock()


class SandboxError(Exception):
    """The sandbox, or something that it ran, failed."""


@cache
def _janitor() -> subprocess.Popen[bytes]:
    command = [sys.executable, "-I", "-S", janitor.__file__]
    return subprocess.Popen(
        command,
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


@contextmanager
def _removed_if_killed(session_or_folder: int | str) -> Iterator[None]:
    def tell_janitor(change: Callable[[int | str], None]) -> None:
        with _leftovers_lock:
            change(session_or_folder)
            if pipe := _janitor().stdin:
                pipe.write(f"{json.dumps(_leftovers)}\n".encode())

    tell_janitor(_leftovers.append)
    try:
        yield
    finally:
        tell_janitor(_leftovers.remove)


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """A folder that is removed on the way out, even if this process is killed."""
    folder = tempfile.TemporaryDirectory(prefix="eks-efa-")
    with _removed_if_killed(folder.name), folder:
        yield Path(folder.name)


@contextmanager
def running(
    command: Sequence[object],
    env: Mapping[str, str],
    stdout: IO[str] | int,
    stderr: IO[str] | int,
    cwd: object = None,
) -> Iterator[subprocess.Popen[str]]:
    """Runs a command in a session of its own, and kills all that is in the session on the way out.

    If this process is killed first, the janitor does that.
    """
    with (
        subprocess.Popen(
            [str(word) for word in command],
            env=env,
            cwd=str(cwd) if cwd else None,
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=stderr,
            text=True,
            start_new_session=True,
        ) as process,
        _removed_if_killed(process.pid),
    ):
        try:
            yield process
        finally:
            janitor.end_session(process.pid)


def free_ports(count: int) -> list[int]:
    """Picks ports below Linux's ephemeral range, where no outgoing connection can take one before its use."""
    found: list[int] = []
    for port in random.sample(range(15000, 32768), 1000):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            found.append(port)
        if len(found) == count:
            return found
    raise SandboxError("No port is free on loopback.")


def wait_for(what: str, probe: Callable[[], _T | None], seconds: float = 120) -> _T:
    """Returns the probe's first true result.

    To leave the CPU to others, it probes less often when the probe is slow, and as the wait grows long.
    """
    first = time.monotonic()
    while True:
        started = time.monotonic()
        if found := probe():
            return found
        if started > first + seconds:
            raise SandboxError(f"Waited {seconds:.0f} seconds for {what}.")
        pause = min(0.05 + (started - first) / 20, 0.3)
        time.sleep(min(pause + 4 * (time.monotonic() - started), 1))
