"""The `eks-efa` command. It never imports Pulumi, and each command loads what it needs when it runs."""

from __future__ import annotations

import io
import os
import sys
from typing import Any

from eks_efa.garbage import collect_less_often

INTERRUPTED = 130  # As a shell reports SIGINT.


def run() -> None:
    """The console script. Ctrl-C and a failure of the system, such as a full disk, end with no traceback."""
    collect_less_often(200_000)  # More than `plan` makes for a small stack.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _run_command()
        print(end="", flush=True)  # os._exit does not flush.
        os._exit(0)  # As mypy does. Freeing every imported class would add 2% to `plan`'s time.
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Or Python retries a failed write as it exits.
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"error: {place}{error.strerror or error}.")


def _run_command() -> None:
    """Returns only if the command succeeds."""
    from eks_efa.cli.commands import main
    from eks_efa.cli.pydantic_plugins import disable_plugins

    disable_plugins()
    try:
        main()
    except SystemExit as ending:
        if ending.code:
            raise


def __getattr__(name: str) -> Any:
    """`main` is the click group. It loads late, so that `run` also catches Ctrl-C during the imports."""
    if name != "main":
        raise AttributeError(name)
    from eks_efa.cli.commands import main

    return main
