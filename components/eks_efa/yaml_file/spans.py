"""Finds where each value and comment of a YAML text is."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

import yaml


@dataclass
class Span:
    """One value, as offsets into the text. A mapping's children are its keys and values in turn."""

    start: int
    end: int
    layout: Literal["mapping", "list", "other"] = "other"  # The first two are those with no brackets.
    anchor: str | None = None
    alias: str | None = None
    children: list[Span] = field(default_factory=list)

    def walk(self) -> Iterator[Span]:
        yield self
        for child in self.children:
            yield from child.walk()


def find_spans(text: str) -> tuple[list[Span], str]:
    """Each document's root, and the text with all scalars blanked, in which any # starts a comment."""
    stream, syntax = Span(0, len(text)), list(text)
    parents = [stream]
    event: Any
    for event in yaml.parse(text, yaml.CBaseLoader):
        start, end = event.start_mark.index, event.end_mark.index
        if isinstance(event, yaml.CollectionEndEvent):
            span = parents.pop()
            span.end = end if span.layout == "other" else span.children[-1].end
        elif isinstance(event, yaml.AliasEvent):
            parents[-1].children.append(Span(start, end, alias=event.anchor))
        elif isinstance(event, yaml.NodeEvent):
            span = Span(start, end, anchor=event.anchor)
            parents[-1].children.append(span)
            if isinstance(event, yaml.CollectionStartEvent):
                parents.append(span)
                if not event.flow_style:
                    span.layout = "mapping" if isinstance(event, yaml.MappingStartEvent) else "list"
                continue
            if event.style in ("|", ">"):  # type: ignore[attr-defined]
                start = min(text.index("\n", start), end)  # Its first line may hold a comment.
            syntax[start:end] = re.sub(r".", "_", text[start:end])
    return stream.children, "".join(syntax)
