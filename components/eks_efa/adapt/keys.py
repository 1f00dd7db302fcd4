"""Reads and edits a manifest key by key. Every edit takes a reason, and enters the report."""

from __future__ import annotations

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from eks_efa.findings import Finding, KeyPath
from eks_efa.plan.quantities import amount, is_quantity
from eks_efa.yaml_file import Document
from eks_efa.yaml_file.scalars import Unquoted

TRUE, FALSE = Unquoted("true"), Unquoted("false")

_TRUE_WORDS = ("true", "yes", "y", "on")  # kubectl reads YAML 1.1.
_REMOVED = object()  # Holds an item's place, so that those after it keep their index and line.


class Change(NamedTuple):
    """One edit. `old` is None for an addition, and `new` for a removal."""

    key: str
    line: int | None
    old: Any
    new: Any
    reason: str


@dataclass
class Report:
    changes: list[Change] = field(default_factory=list)
    warnings: list[Finding] = field(default_factory=list)
    todos: list[Finding] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Key:
    """A place in a document. It need not exist: setting it creates the mappings above it."""

    document: Document
    report: Report
    path: KeyPath = ()

    def __getitem__(self, name: str | int) -> Key:
        return Key(self.document, self.report, (*self.path, name))

    def __iter__(self) -> Iterator[Key]:
        """A mapping's keys or a list's items, less those that are null."""
        value = self.value
        names = (
            list(value) if isinstance(value, dict) else range(len(value) if isinstance(value, list) else 0)
        )
        return filter(None, (self[name] for name in names))

    def __bool__(self) -> bool:
        return self.value is not None

    @property
    def name(self) -> str:
        return str(self.path[-1]) if self.path else ""

    @property
    def line(self) -> int | None:
        """In the original."""
        return self.invalid("", "")[0].line

    @property
    def parent(self) -> Key:
        return Key(self.document, self.report, self.path[:-1])

    @property
    def value(self) -> Any:
        """None if it is missing. Numbers and booleans are text, as typed."""
        value = self.document.data
        for name in self.path:
            if isinstance(value, dict):
                value = value.get(name)
            else:
                is_item = isinstance(value, list) and isinstance(name, int) and name < len(value)
                value = value[name] if is_item else None
        return None if value is _REMOVED else value

    @property
    def text(self) -> str:
        """Empty for anything but a scalar."""
        return value if isinstance(value := self.value, str) else ""

    @property
    def is_true(self) -> bool:
        return self.text.lower() in _TRUE_WORDS

    @property
    def quantity(self) -> float | None:
        """In its base unit. None if it is missing, or is other text, such as a placeholder."""
        return amount(self.text) if is_quantity(self.text) else None

    def walk(self) -> Iterator[Key]:
        """This key and all below it."""
        yield self
        for child in self:
            yield from child.walk()

    def named(self, name: str) -> Key | None:
        """The item of this list that has that `name`. Of several variables, the last one counts."""
        return next((item for item in reversed(list(self)) if item["name"].text == name), None)

    def set(self, value: Any, reason: str) -> None:
        if self.value != value:
            self._record(self.value, value, reason)
            self._store(deepcopy(value))

    def append(self, item: Any, reason: str) -> None:
        self.insert(len(self.value or ()), [item], reason)

    def insert(self, index: int, items: list[Any], reason: str) -> None:
        self[index]._record(None, items[0] if len(items) == 1 else items, reason)
        old = self.value or []
        self._store([*old[:index], *deepcopy(items), *old[index:]])

    def insert_text(self, offset: int, text: str, reason: str) -> None:
        """Reports only the new words, as the script around them may hold a secret."""
        self._record(None, text.strip(), reason)
        self._store(self.text[:offset] + text + self.text[offset:])

    def remove(self, reason: str) -> None:
        if self:
            self._record(self.value, None, reason)
            self._store(_REMOVED)

    def warn(self, reason: str, fix: str) -> None:
        self.report.warnings += self.document.locate(
            [Finding("warning", self.path, None, reason, fix, id="adapt-warning")]
        )

    def todo(self, reason: str, fix: str) -> None:
        self.report.todos += self.document.locate(
            [Finding("error", self.path, None, reason, fix, id="adapt-todo")]
        )

    def invalid(self, reason: str, fix: str) -> list[Finding]:
        """For a `Refusal`."""
        return self.document.locate([Finding("error", self.path, None, reason, fix, id="manifest-file")])

    def _store(self, value: Any) -> None:
        if not self.parent:
            self.parent._store({})
        self.parent.value[self.path[-1]] = value

    def _record(self, old: Any, new: Any, reason: str) -> None:
        (place,) = self.invalid(reason, "")  # Only for its key's spelling and its line.
        self.report.changes.append(Change(place.key, place.line, without_removed(old), new, reason))


def without_removed(value: Any) -> Any:
    """A copy without what was removed, and without the lists and mappings that this left empty."""
    kept = _sweep(value)
    return type(value)() if kept is _REMOVED else kept


def _sweep(value: Any) -> Any:
    kept: Any
    if isinstance(value, dict):
        kept = {name: rest for name, item in value.items() if (rest := _sweep(item)) is not _REMOVED}
    elif isinstance(value, list):
        kept = [rest for item in value if (rest := _sweep(item)) is not _REMOVED]
    else:
        return value
    return _REMOVED if value and not kept else kept
