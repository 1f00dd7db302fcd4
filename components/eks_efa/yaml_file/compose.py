"""Builds YAML nodes from the parser's events, within limits.

PyYAML's own composer has no limits, and refuses an anchor that is used twice, which YAML and Pulumi allow.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import yaml

MAX_VALUES = 200_000  # Counted with every alias expanded.
MAX_CHARACTERS = 4 * 2**20  # Of text, also with every alias expanded.
MAX_DEPTH = 50


class ComposeError(Exception):
    """The arguments are the reason, the fix and the line."""


@dataclass
class _Measured:
    node: yaml.Node
    size: int = 1
    characters: int = 0
    height: int = 0
    is_open: bool = False


def compose(events: Iterable[Any]) -> Iterator[yaml.Node]:
    """The root of each document. An alias is the node of its anchor, and is never expanded here."""
    anchors: dict[str, _Measured] = {}
    parents: list[_Measured] = []
    values = characters = 0
    for event in events:
        if isinstance(event, yaml.CollectionEndEvent):
            item = _close(parents.pop())
        elif isinstance(event, yaml.NodeEvent):
            line = event.start_mark.line + 1 if event.start_mark else None
            item = _aliased(event, anchors, line) if isinstance(event, yaml.AliasEvent) else _new(event)
            values += item.size
            characters += item.characters
            _check_limits(values, characters, len(parents) + item.height, line)
            if event.anchor:
                anchors[event.anchor] = item
        else:
            continue
        if item.is_open:
            parents.append(item)
        elif parents:
            parent = parents[-1]
            parent.node.value.append(item.node)
            parent.size += item.size
            parent.characters += item.characters
            parent.height = max(parent.height, item.height + 1)
        else:
            yield item.node


def _new(event: Any) -> _Measured:
    mark = event.start_mark
    if isinstance(event, yaml.ScalarEvent):
        node = yaml.ScalarNode(event.tag or "", event.value, mark, style=event.style)
        return _Measured(node, characters=len(event.value))
    kind = yaml.MappingNode if isinstance(event, yaml.MappingStartEvent) else yaml.SequenceNode
    return _Measured(kind("", [], mark), height=1, is_open=True)


def _aliased(event: Any, anchors: dict[str, _Measured], line: int | None) -> _Measured:
    if event.anchor not in anchors:
        # Its name is left out, as it may be a password that starts with *.
        reason = "This is not YAML: no anchor comes before the alias on this line."
        raise ComposeError(reason, "define it above, or quote text that starts with *.", line)
    if anchors[event.anchor].is_open:
        raise ComposeError(f"The alias *{event.anchor} contains itself.", "write the value out.", line)
    return anchors[event.anchor]


def _close(item: _Measured) -> _Measured:
    if isinstance(node := item.node, yaml.MappingNode):
        node.value = list(zip(node.value[::2], node.value[1::2], strict=True))
    item.is_open = False
    return item


def _check_limits(values: int, characters: int, depth: int, line: int | None) -> None:
    if values > MAX_VALUES:
        reason = f"With its aliases expanded the file is past the limit of {MAX_VALUES:,} values."
        raise ComposeError(reason, "use fewer aliases inside aliases.", line)
    if characters > MAX_CHARACTERS:
        reason = f"With its aliases expanded the file is past the limit of {MAX_CHARACTERS:,} characters."
        raise ComposeError(reason, "use fewer aliases of long text.", line)
    if depth > MAX_DEPTH:
        raise ComposeError(f"The file nests past the limit of {MAX_DEPTH} levels.", "flatten it.", line)
