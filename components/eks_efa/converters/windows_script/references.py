"""Replaces `{{ }}` with constants, parameters and inputs, or with placeholders for loops and outputs."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from eks_efa.converters.windows_script.actions import ACTIONS
from eks_efa.converters.windows_script.field import Field
from eks_efa.converters.windows_script.values import UNREADABLE, LoopField, Output, Part, Text
from eks_efa.findings import KeyPath, nearest, suggest

MAX_CHARACTERS = 1024 * 1024
MAX_DEPTH = 30

_BRACES = re.compile(r"(\{\{[^{}]*\}\})")
_CHAIN = re.compile(r"(.+)\.(inputs|outputs)((?:\.[\w-]+|\[[0-9]{1,6}\])+)")
# Anything else in braces, such as Docker's {{.Id}} or the {{0}} of a format string, is plain text.
_NAME = re.compile(r"[\w-]{3,}|\w[\w-]*(\.[\w\[\]-]+)+")


@dataclass
class References:
    variables: Mapping[str, Field | Text]
    steps: Mapping[str, Field]  # By `phase.step`, in the order in which they run.
    _done: dict[KeyPath, Text] = field(default_factory=dict)
    _open: set[KeyPath] = field(default_factory=set)

    def within(self, field: Field) -> Field:
        """The field, with references replaced in all the text under it."""
        return replace(field, expand=self._expand, expanded=self._done)

    def _expand(self, field: Field) -> Text:
        at = field.found.path
        if at in self._open or len(self._open) > MAX_DEPTH:
            field.error(
                f"Its references form a circle or nest over {MAX_DEPTH} deep.", "write the value out."
            )
            return UNREADABLE
        if at not in self._done:
            self._open.add(at)
            self._done[at] = self._substitute(field)
            self._open.remove(at)
        return self._done[at]

    def _substitute(self, field: Field) -> Text:
        parts: list[Part] = []
        size = 0
        for index, piece in enumerate(_BRACES.split(field.value or "")):
            text = (index % 2 and self._look_up(piece[2:-2].strip(), field)) or Text((piece,))
            parts += filter(None, text.parts)
            size += sum(len(part) if isinstance(part, str) else 1 for part in text.parts)
            if size > MAX_CHARACTERS:
                field.error("With its references replaced the text is over 1 MiB.", "download it as a file.")
                return UNREADABLE
        return Text(tuple(parts))

    def _look_up(self, name: str, field: Field) -> Text | None:
        """What a reference stands for, or None if it stays as it is written."""
        if (variable := self.variables.get(name)) is not None:
            return variable if isinstance(variable, Text) else self.within(variable).text()
        if chain := _CHAIN.fullmatch(name):
            return self._chain(field, *chain.groups())
        loop, _, member = name.rpartition(".")
        if member in ("index", "value") and loop:
            step = self.steps.get(self._owner(field) or "")
            looping = step and step["loop"].is_set and field.found.path[len(step.found.path)] == "inputs"
            if step and looping and loop in ("loop", step["loop"]["name"].value):
                return Text((LoopField(member),))
            if loop == "loop":
                reason = "Outside the inputs of a step with a loop, this stays as text, as it does in AWS."
                field.found.warn("component-reference", _braced(name), reason, "add a loop if you meant one.")
                return None
        if not _NAME.fullmatch(name):
            return None
        fix = suggest(name, self.variables, "define it, or write literal {{ through a constant.")
        return _refuse(field, name, "No constant, parameter or loop has this name.", fix)

    def _chain(self, field: Field, source: str, side: str, keys: str) -> Text:
        name, names, owner = f"{source}.{side}{keys}", list(self.steps), self._owner(field)
        earlier = names[: names.index(owner) + (side == "inputs")] if owner else []
        if source not in earlier:
            match = None if source in names else nearest(source, earlier)
            fix = f"did you mean {match}?" if match else "refer to an earlier step of a translated phase."
            return _refuse(field, name, f"No step {source} runs before this point.", fix)
        step = self.steps[source]
        if side == "outputs":
            if not (action := ACTIONS.get(str(step["action"].value))):
                return UNREADABLE
            if action.output and keys.removeprefix("[0]") == f".{action.output}":
                return Text((Output(source),))
            fix = f"use outputs.{action.output}." if action.output else "refer to one of its inputs."
            return _refuse(field, name, f"{step['action'].value} has no such output.", fix)
        target = step["inputs"]
        for key, index in re.findall(r"\.([\w-]+)|\[([0-9]+)\]", keys):
            target = target[key or int(index)]
        if not isinstance(target.value, str):
            fix = "name one value, such as inputs.path or inputs[0].destination."
            return _refuse(field, name, f"{source} has no text at that input.", fix)
        text = self.within(target).text()
        if source != owner and any(isinstance(part, LoopField) for part in text.parts):
            return _refuse(
                field, name, "That input changes with each turn of its loop.", "write the value out."
            )
        return text

    def _owner(self, field: Field) -> str | None:
        at = field.found.path[:4]  # phases[i].steps[j]
        return next((name for name, step in self.steps.items() if step.found.path == at), None)


def _braced(name: str) -> str:
    return "{{ " + name + " }}"


def _refuse(field: Field, name: str, reason: str, fix: str) -> Text:
    field.found.error("component-file", _braced(name), reason, fix)
    return UNREADABLE
