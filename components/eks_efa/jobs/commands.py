"""Finds the launchers that a user's command starts, however it spells them."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import PurePosixPath
from typing import NamedTuple

# By program, or by the module after `python -m`.
_LAUNCHERS = {
    **dict.fromkeys(("torchrun", "torch.distributed.run", "torch.distributed.launch"), "torchrun"),
    **dict.fromkeys(("mpirun", "mpiexec", "orterun", "prterun", "horovodrun"), "mpirun"),
    **dict.fromkeys(("deepspeed", "deepspeed.launcher.runner", "deepspeed.launcher.launch"), "deepspeed"),
    **dict.fromkeys(("accelerate", "accelerate-launch", "accelerate.commands.launch"), "accelerate"),
    "colossalai": "colossalai",
    "composer": "composer",
}
_PACKAGE_MANAGERS = {"conda", "mamba", "micromamba", "pixi", "poetry", "uv"}
# Programs that run the rest of their arguments as a command.
_WRAPPERS = {
    *("command", "env", "exec", "nice", "nohup", "nsys", "numactl", "stdbuf", "taskset", "time", "timeout"),
    *_PACKAGE_MANAGERS,
    *("setsid", "sudo", "xvfb-run"),
    *("do", "else", "eval", "if", "then", "until", "while", "{", "!"),
}
# The next word names an environment or a package, as in `conda run -n deepspeed`.
_BEFORE_A_NAME = {"-n", "-p", "--name", "--prefix", "--environment", "--extra", "--group", "--with"}
_RUN_NO_PROGRAM = {"activate", "add", "install"}
_PYTHON_FLAGS_WITH_VALUE = {"-W", "-X"}
_TORCHRUN_SWITCHES = {
    "--",
    "-m",
    "--module",
    "--no-python",
    "--run-path",
    "--standalone",
    "--virtual-local-rank",
}
_SHELLS = {"sh", "bash", "dash", "zsh"}
_PYTHON = re.compile(r"python[0-9.]*")
_ASSIGNMENT = re.compile(r"\w+=")
_SEPARATORS = "();|&\n"


class Invocation(NamedTuple):
    launcher: str  # A value of _LAUNCHERS.
    arguments: Sequence[str]


def launchers_in(command: Sequence[str]) -> Iterator[Invocation]:
    """The launchers in the place of a program. An argument such as `--strategy deepspeed` is none."""
    is_wrapped = False  # A wrapper's own arguments are not known, so any later word may be the program.
    for index, word in enumerate(command):
        program, rest = PurePosixPath(word).name, command[index + 1 :]
        if _ASSIGNMENT.match(word) or _is_name(command, index):
            continue
        if launcher := _LAUNCHERS.get(re.sub(r"\.(openmpi|hydra|mpich)$", "", program)):
            yield Invocation(launcher, rest)
            return
        if program in _SHELLS:
            yield from _in_shell(rest)
            return
        if _PYTHON.fullmatch(program):
            yield from _in_python(rest)
            return
        is_wrapped = is_wrapped or program in _WRAPPERS
        if (
            not is_wrapped
            or word in _RUN_NO_PROGRAM
            or word.endswith((".py", ".sh"))
            or word.startswith("./")
        ):
            return


def _is_name(command: Sequence[str], index: int) -> bool:
    """Whether a word is the value of a package manager's flag."""
    is_managed = any(PurePosixPath(word).name in _PACKAGE_MANAGERS for word in command[:index])
    return is_managed and command[index - 1] in _BEFORE_A_NAME


def split_torchrun(arguments: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
    """torchrun's own flags with their values, and the command that it runs."""
    index = 0
    while index < len(arguments) and (word := arguments[index]).startswith("-"):
        index += 1
        # A newer torchrun may have more switches, and no flag's value is a script.
        if _takes_value(word) and not "".join(arguments[index : index + 1]).endswith(".py"):
            index += 1
    return arguments[:index], arguments[index:]


def torchrun_flags(arguments: Sequence[str]) -> dict[str, str]:
    """The value of each of torchrun's own flags, which is empty for a switch. Names have no underscores."""
    flags, words = {}, iter(split_torchrun(arguments)[0])
    for word in words:
        name, _, value = word.partition("=")
        flags[name.replace("_", "-")] = next(words, "") if _takes_value(word) else value
    return flags


def _takes_value(flag: str) -> bool:
    return "=" not in flag and flag.replace("_", "-") not in _TORCHRUN_SWITCHES


def _in_python(arguments: Sequence[str]) -> Iterator[Invocation]:
    for index, word in enumerate(arguments):
        if launcher := _LAUNCHERS.get(PurePosixPath(word.removeprefix("-m")).name):
            yield Invocation(launcher, arguments[index + 1 :])
        if not word.startswith("-") and not (index and arguments[index - 1] in _PYTHON_FLAGS_WITH_VALUE):
            return


def _in_shell(arguments: Sequence[str]) -> Iterator[Invocation]:
    """Reads the text after `-c`. A script's file is in the image, and cannot be read."""
    for flag, text in pairwise(arguments):
        if re.fullmatch(r"-[a-z]*c[a-z]*", flag):
            for command in _commands(text):
                yield from launchers_in(command)
            return


def _commands(text: str) -> list[list[str]]:
    words = shlex.shlex(text.replace("\\\n", " "), posix=True, punctuation_chars=_SEPARATORS)
    words.whitespace, words.whitespace_split, words.commenters = " \t", True, ""
    commands: list[list[str]] = [[]]
    try:
        for word in words:
            if word and not word.strip(_SEPARATORS):
                commands.append([])
            else:
                commands[-1].append(word)
    except ValueError:  # An open quote, as in a comment or a here-document. The words before it still count.
        pass
    return commands
