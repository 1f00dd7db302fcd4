"""Writes steps as PowerShell data, and puts the fixed code that runs them around it.

The script is ASCII throughout. Windows PowerShell 5.1 reads a file that has no byte order mark in the
system's code page, and PowerShell takes curly quotes for real ones.
"""

from __future__ import annotations

import hashlib
import itertools
import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence

from eks_efa.converters.windows_script.values import Deferred, LoopField, Output, Part, Text, Value
from eks_efa.package_files import read_package_file

# runner.ps1 comes last, as it starts the work.
_RUNTIME = ("processes", "files", "downloads", "registry", "conditions", "runner")


def render_script(steps: Sequence[Value]) -> str:
    data = render(steps)
    # Progress is saved under this ID, so a changed component never resumes from another one's place.
    identity = hashlib.sha256(data.encode()).hexdigest()[:16]
    own = f"$ScriptId = '{identity}'\n$Steps = {data}\n"
    return "\n".join([_runtime_file("header"), own, *map(_runtime_file, _RUNTIME)])


def render(value: Value) -> str:
    match value:
        case None:
            return "$null"
        case bool():
            return "$true" if value else "$false"
        case int():
            return str(value)
        case str():
            return _text([value])
        case Text(parts):
            return _text(parts)
        case Deferred(inner):
            return f"{{ {render(inner)} }}"
        case Mapping():
            entries = (f"{key} = {render(item)}" for key, item in value.items() if item is not None)
            return _block("@{", entries, "}")
        case _:
            return _block("@(", map(render, value), ")")


def _block(opening: str, items: Iterable[str], closing: str) -> str:
    body = textwrap.indent("\n".join(items), "    ")
    return f"{opening}\n{body}\n{closing}" if body else opening + closing


def _text(parts: Iterable[Part]) -> str:
    """No literal spans lines, so neither indentation nor a checkout's line ends can change the text."""
    lines: list[list[str]] = [[]]
    for is_text, run in itertools.groupby(parts, key=lambda part: isinstance(part, str)):
        if is_text:
            first, *others = map(_literals, "".join(map(str, run)).split("\n"))
            lines[-1] += first
            lines += others
        else:
            lines[-1] += map(_hole, run)
    joined = [_concatenate(terms) for terms in lines]
    return joined[0] if len(joined) == 1 else _block("(@(", joined, ') -join "`n")')


def _literals(line: str) -> list[str]:
    terms = []
    for printable, other in re.findall(r"([ -~]+)|([^ -~]+)", line):
        if printable:
            terms.append("'" + printable.replace("'", "''") + "'")
        else:
            units = other.encode("utf-16-be", "surrogatepass").hex(" ", 2).split()
            terms += (f"[char]0x{unit}" for unit in units)
    return terms


def _concatenate(terms: Sequence[str]) -> str:
    if len(terms) == 1 and not terms[0].startswith("[char]"):
        return terms[0]
    return f"(-join @({', '.join(terms)}))" if terms else "''"


def _hole(part: Part) -> str:
    match part:
        case LoopField(name):
            return f"$Loop.{name}"
        case Output(step):
            return f"(Get-StepOutput {render(step)})"
    raise ValueError(f"{part!r} cannot be written")


def _runtime_file(name: str) -> str:
    return read_package_file(f"converters/windows_script/runtime/{name}.ps1")
