"""Writes edited data back into the YAML text that it came from.

Lines whose data is unchanged stay as they are. No comment is lost: those of a value that is removed or
written anew take lines of their own in its place. An alias is written out once its anchor has changed.
"""

from __future__ import annotations

import difflib
import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from eks_efa.findings import Refusal
from eks_efa.yaml_file import parse_documents
from eks_efa.yaml_file.dump import dump_documents
from eks_efa.yaml_file.spans import Span, find_spans

_COMMENT = re.compile(r"(?<!\S)#.*")
_NULLS = ("", "~", "null", "Null", "NULL")
_ABSENT = object()


class _Entry(NamedTuple):
    """A key with its value, or a list's item, from its first character to the end of its last line."""

    start: int
    end: int
    spans: Sequence[Span]  # The last is the value's.


def rewrite(text: str, old: Sequence[Any], new: Sequence[Any]) -> str:
    """`text` with the documents `new` in place of `old`, which is what it reads as with `as_text`.

    Every line of `text` must end in a bare newline.
    """
    edited = _Rewriter(text).documents(old, new, by_line=True)
    # An unusual layout, such as a `? key`, can defeat the edits by line.
    return edited if _reads_as(edited, new) else _Rewriter(text).documents(old, new, by_line=False)


def _reads_as(text: str, documents: Sequence[Any]) -> bool:
    try:
        read = parse_documents(text.encode(), Path(), as_text=True)
    except Refusal:
        return False
    return [document.data for document in read] == list(documents)


@dataclass
class _Rewriter:
    text: str
    stale_anchors: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        roots, self.syntax = find_spans(self.text)
        self.roots = [root for root in roots if self.text[root.start : root.end] not in _NULLS]

    def documents(self, old: Sequence[Any], new: Sequence[Any], *, by_line: bool) -> str:
        parts, position = [], 0
        for root, before, after in zip(self.roots, old, new, strict=True):
            if self._is_current([root], before, after):
                continue
            if by_line and self._is_editable(root, before, after):
                start, end, written = self._collection(root, before, after)
            else:
                start, end = root.start, self._line_end(root.end)
                written = self._discard(_Entry(start, end, [root]), 0) + dump_documents([after])
                if self._column(start):  # The document starts on the line of its `---`.
                    written = "\n" + written
            parts += [self.text[position:start], written]
            position = end
        return "".join([*parts, self.text[position:]])

    def _is_current(self, spans: Sequence[Span], old: Any, new: Any) -> bool:
        aliases = (inner.alias for span in spans for inner in span.walk())
        return bool(old == new) and self.stale_anchors.isdisjoint(aliases)

    def _is_editable(self, span: Span, old: Any, new: Any) -> bool:
        """Whether it has lines of its own to edit, and will keep some."""
        keys = span.children[::2] if span.layout == "mapping" else []
        merges = any(self.text[key.start : key.end] == "<<" for key in keys)
        return span.layout != "other" and type(old) is type(new) and bool(new) and not merges

    def _collection(self, span: Span, old: Any, new: Any) -> tuple[int, int, str]:
        """The offsets of a mapping's or a list's entries, and the text to put there."""
        if span.anchor and old != new:
            self.stale_anchors.add(span.anchor)
        entries = list(self._entries(span))
        start, column = entries[0].start, self._column(entries[0].start)
        lines, position, remaining = [], start, iter(entries)
        for key, before, after in _pairs(old, new):
            entry = None if before is _ABSENT else next(remaining)
            if entry:
                lines.append(self.text[position : entry.start - column])  # Comments and blank lines.
                position = entry.end
            if entry and (edited := self._edited(entry, before, after)):
                lines.append(" " * column + edited)
            else:
                lines.append(self._discard(entry, column) if entry else "")
                if after is not _ABSENT:
                    written = dump_documents([[after] if key is None else {key: after}])
                    lines.append(re.sub(r"(?m)^(?=.)", " " * column, written))
        return start, position, "".join(lines).removeprefix(" " * column)

    def _edited(self, entry: _Entry, old: Any, new: Any) -> str | None:
        """The entry's text with its new value. None if it must be written anew."""
        value = entry.spans[-1]
        if self._is_current(entry.spans, old, new):
            return self.text[entry.start : entry.end]
        if self._is_editable(value, old, new):
            start, _, written = self._collection(value, old, new)
            return self.text[entry.start : start] + written
        if isinstance(old, str) and isinstance(new, str) and not value.anchor:
            written = dump_documents([[new]]).removeprefix("- ").removesuffix("\n")
            if "\n" not in written + self.text[value.start : value.end]:
                return self.text[entry.start : value.start] + written + self.text[value.end : entry.end]
        return None

    def _entries(self, span: Span) -> Iterator[_Entry]:
        if span.layout == "mapping":
            for key, value in zip(span.children[::2], span.children[1::2], strict=True):
                yield _Entry(key.start, self._line_end(value.end), (key, value))
            return
        position = span.start
        for item in span.children:
            before = _COMMENT.sub(lambda comment: " " * len(comment[0]), self.syntax[position : item.start])
            yield _Entry(position + before.rindex("-"), self._line_end(item.end), (item,))
            position = item.end

    def _discard(self, entry: _Entry, column: int) -> str:
        """Notes that the entry's anchors are gone, and returns its comments."""
        self.stale_anchors.update(
            inner.anchor for span in entry.spans for inner in span.walk() if inner.anchor
        )
        comments = _COMMENT.findall(self.syntax, entry.start, entry.end)
        return "".join(f"{' ' * column}{comment}\n" for comment in comments)

    def _column(self, offset: int) -> int:
        return offset - self.text.rfind("\n", 0, offset) - 1

    def _line_end(self, offset: int) -> int:
        return self.text.index("\n", offset - 1) + 1


def _pairs(old: Any, new: Any) -> Iterator[tuple[str | None, Any, Any]]:
    """Each key with its old and new value, in the old order. A list's items have no key."""
    if isinstance(old, dict):
        yield from ((key, old.get(key, _ABSENT), new.get(key, _ABSENT)) for key in old | new)
        return
    matcher = difflib.SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)))
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        items = itertools.zip_longest(old[old_start:old_end], new[new_start:new_end], fillvalue=_ABSENT)
        yield from ((None, before, after) for before, after in items)
