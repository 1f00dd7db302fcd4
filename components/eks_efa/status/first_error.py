"""Finds the error in a failed pod's log, for a job whose pods write no termination message.

The rules are those of `jobs/scripts/cause.awk`, which does this inside the pods that have the wrapper.
"""

from __future__ import annotations

import re
from typing import NamedTuple

_COLOR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_RANK = re.compile(r"^\[rank\d+\]: *")
_SUMMARY = "failed (exitcode: "  # torchrun. What follows is the failure's result.
_PEER = re.compile(
    r"remote process exit|Connection (closed|reset|refused)|Broken pipe|Dist(Network|Store)Error"
    r"|gloo/transport|collective operation timeout|Rendezvous(Connection|Timeout)Error"
    r"|lost communication with a remote daemon"
)
_ERROR = re.compile(
    r"[A-Za-z](Error|Exception)(: |$)|(rror|ERROR|atal|FATAL|panic): +[^ 0-9]|MPI_ABORT was invoked"
)
_STACK_TRACE = re.compile(r" |$|\[rank\d+\]:|frame #|Traceback")
_SURVIVED_AFTER = 20  # An error with more ordinary lines after it did not end the program.


class LoggedError(NamedTuple):
    text: str
    is_from_peer: bool  # It is the network error that a rank sees when another has failed.


def first_error(log: str) -> LoggedError:
    """The error that ended the program, and not those that followed from it. Else the last line."""
    error = peer = last = ""
    age = 0  # Ordinary lines since the last error.
    before, summary, _ = log.partition(_SUMMARY)
    lines = before.split("\n")
    for raw in lines[:-1] if summary else lines:
        line = _COLOR.sub("", raw.removesuffix("\r").rpartition("\r")[2]).replace("\t", " ")
        if _PEER.search(line):
            peer, age = peer or line, 0
        elif _ERROR.search(line) and not re.search("[Ww]arning", line):
            error, age = line, 0
        else:
            if error and last.endswith("Last error:"):  # NCCL gives its reason on a line of its own.
                error = f"{error[:300]}: {_RANK.sub('', line)}"
            last = line if re.search("[A-Za-z]", line) else last
            age += not _STACK_TRACE.match(line)
            if age > _SURVIVED_AFTER:
                error = peer = ""
    return LoggedError(_RANK.sub("", error or peer or last), is_from_peer=bool(peer and not error))
