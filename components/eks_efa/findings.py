"""Errors and warnings about an input, collected so that one run reports all of them."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, Self, TypeVar

KeyPath = tuple[str | int, ...]

Level = Literal["error", "warning"]

_Part = TypeVar("_Part")

_LONGEST_VALUE = 80
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def prefixes(path: Sequence[_Part]) -> Iterator[tuple[_Part, ...]]:
    """The path, and then each key above it."""
    return (tuple(path[:length]) for length in range(len(path), 0, -1))


@dataclass(frozen=True)
class Finding:
    """One error or warning: its key and value, the reason, the fix, and the id of its rule."""

    level: Level
    path: KeyPath
    value: object
    reason: str
    fix: str
    group: str | None = None
    line: int | None = None
    id: str = "invalid-value"

    @property
    def key(self) -> str:
        """The path as `pulumi config set --path` spells it, such as `nodeGroups[0].zone`."""
        return "".join(map(_step, self.path)).removeprefix(".")

    @property
    def where(self) -> str:
        """The key and its value, then the group and the line where they are known."""
        text = self.key if self.value is None else f"{self.key} = {_shorten(self.value)}".removeprefix(" = ")
        context = [f"{word} {at}" for word, at in (("group", self.group), ("line", self.line)) if at]
        return f"{text} ({', '.join(context)})" if text and context else text or ", ".join(context)

    def __str__(self) -> str:
        head, *rest = filter(None, (self.where, self.reason, self.fix and f"Fix: {self.fix}"))
        return "\n  ".join(map(printable, (f"{self.level}: {head} [{self.id}]", *rest)))


class Refusal(Exception):
    """The input cannot work. `findings` holds every reason, and any warnings beside them."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.findings = tuple(findings)
        super().__init__(self.findings)

    @classmethod
    def of(cls, rule: str, reason: str, fix: str, *, at: KeyPath = (), value: object = None) -> Self:
        """A refusal with one error. `rule` is an id from `eks_efa.rules`."""
        return cls([Finding("error", at, value, reason, fix, id=rule)])

    def __str__(self) -> str:
        return "\n".join(map(str, self.findings))


@dataclass(frozen=True)
class Findings:
    """A list of findings, seen from one key. Views made by `at` all add to the same list.

    A function that plans or checks one key takes the view at that key. One that reads several keys takes the
    view at their group or cluster, and calls `at` itself.
    """

    path: KeyPath = ()
    group: str | None = None
    _found: list[Finding] = field(default_factory=list)
    _unchecked: dict[str, None] = field(default_factory=dict)

    def at(self, *path: str | int, group: str | None = None) -> Findings:
        return Findings(self.path + path, group or self.group, self._found, self._unchecked)

    def error(self, rule: str, value: object, reason: str, fix: str) -> None:
        self.add("error", rule, value, reason, fix)

    def warn(self, rule: str, value: object, reason: str, fix: str) -> None:
        self.add("warning", rule, value, reason, fix)

    def unchecked(self, question: str) -> None:
        """Notes, once for the whole plan, something that only a live preview can check."""
        self._unchecked[question] = None

    @property
    def unchecked_items(self) -> tuple[str, ...]:
        return tuple(self._unchecked)

    def add(self, level: Level, rule: str, value: object, reason: str, fix: str) -> None:
        """Adds a finding. `rule` is an id from `eks_efa.rules`."""
        self._found.append(Finding(level, self.path, value, reason, fix, self.group, id=rule))

    def __iter__(self) -> Iterator[Finding]:
        without_repeats = {str(finding): finding for finding in self._found}
        return iter(without_repeats.values())


def has_errors(findings: Iterable[Finding]) -> bool:
    return any(finding.level == "error" for finding in findings)


def printable(text: str) -> str:
    """Escapes control characters, so that text from a file cannot drive the terminal."""
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def one_of(choices: Iterable[object]) -> str:
    """`a, b or c`."""
    *others, last = map(str, choices)
    return f"{', '.join(others)} or {last}" if others else last


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` was most likely meant to be."""
    import difflib  # Here, as valid input never needs it.

    by_lower = {choice.lower(): choice for choice in choices}
    matches = difflib.get_close_matches(word.lower()[:_LONGEST_VALUE], by_lower, n=1, cutoff=0.65)
    return by_lower[matches[0]] if matches else None


def suggest(word: str, choices: Iterable[str], otherwise: str) -> str:
    """The fix for a word that may be a typo of one of the choices."""
    match = nearest(word, choices)
    return f"did you mean {match}?" if match else otherwise


def choose(word: str, choices: Iterable[str]) -> str:
    """Like `suggest`, for choices that are few enough to list."""
    choices = list(choices)
    return suggest(word, choices, f"use {one_of(choices)}.")


def _step(part: str | int) -> str:
    if isinstance(part, int):
        return f"[{part}]"
    return f"[{json.dumps(part)}]" if "." in part or not part.isprintable() else f".{part}"


def _shorten(value: object) -> str:
    text = json.dumps(value, default=str, skipkeys=True)
    return text if len(text) <= _LONGEST_VALUE else f"{text[: _LONGEST_VALUE - 3]}..."
