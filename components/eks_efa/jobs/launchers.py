"""How each launcher starts the user's command in a pod."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from eks_efa.jobs.commands import split_torchrun, torchrun_flags
from eks_efa.jobs.options import Launcher
from eks_efa.package_files import read_package_file

KEY_FOLDER = "/run/secrets/eks-efa"  # As in scripts/ssh.sh.

_MONITOR_INTERVAL = "--monitor-interval=0.1"  # Its default, which `nesting_guard` takes away.
_KINDS_OF_PROGRAM = {"-m", "--module", "--no-python", "--run-path"}


class Launch(NamedTuple):
    command: list[str]
    args: list[str]
    over_ssh: bool = False  # Pod 0 drives the others, and its end is the job's.


def launch(launcher: Launcher, command: Sequence[str]) -> Launch:
    if launcher == "mpirun":
        return over_ssh(read_package_file("jobs/scripts/mpirun.sh"), command)
    if launcher == "torchrun":
        return Launch(["torchrun", _MONITOR_INTERVAL], _torchrun_arguments(command))
    return Launch([command[0]], list(command[1:]))


def over_ssh(script: str, command: Sequence[str]) -> Launch:
    """Runs `script` in pod 0 once it can log in to every pod."""
    return Launch(
        ["sh", "-c", read_package_file("jobs/scripts/ssh.sh") + script, "eks-efa"],
        list(command),
        over_ssh=True,
    )


def ssh_key_pair() -> dict[str, str]:
    """A new key, as the files in `KEY_FOLDER`."""
    # Slow to import, and only mpirun needs it.
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
    from cryptography.hazmat.primitives.serialization import (
        Encoding,
        NoEncryption,
        PrivateFormat,
        PublicFormat,
    )

    key = Ed25519PrivateKey.generate()
    return {
        "key": key.private_bytes(Encoding.PEM, PrivateFormat.OpenSSH, NoEncryption()).decode(),
        "key.pub": key.public_key().public_bytes(Encoding.OpenSSH, PublicFormat.OpenSSH).decode() + "\n",
    }


def _torchrun_arguments(command: Sequence[str]) -> list[str]:
    """Leading flags are torchrun's own. The rest is kept from its option parser and its `$` templates."""
    given, program = split_torchrun(command)
    flags = [flag for flag in given if flag != "--"]
    if not program:
        return flags
    if not program[0].endswith(".py") and _KINDS_OF_PROGRAM.isdisjoint(torchrun_flags(command)):
        flags.append("--no-python")
    return [*flags, "--", *(word.replace("$", "$$") for word in program)]
