"""Cuts the time that the engine takes to start a Python program, which is most of a small `pulumi up`.

Python runs `sitecustomize.py` first in every process that has this folder on its PYTHONPATH. That answers the
language host's `pip list`, and hands the program to `server.py`, which has the SDKs imported already.
"""

from __future__ import annotations

import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from sandbox.processes import running, wait_for

_HERE = Path(__file__).parent


def serve(folder: Path, stack: ExitStack) -> dict[str, str]:
    """Starts the server. Returns the environment with which programs of this virtual environment use it."""
    address = folder / "python.sock"
    command = [sys.executable, "-u", _HERE / "server.py", address]
    stack.enter_context(running(command, {"HOME": str(folder)}, subprocess.DEVNULL, subprocess.DEVNULL))
    wait_for("the Python fork server", address.exists)
    return {
        "PYTHONPATH": str(_HERE),
        "SANDBOX_FORK_SERVER": str(address),
        "GOGC": "400",  # The engine takes less time, and more memory.
    }
