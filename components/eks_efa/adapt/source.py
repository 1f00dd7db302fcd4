"""Reads a file of Kubernetes objects."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from pathlib import Path

from eks_efa.adapt.keys import Key
from eks_efa.findings import Refusal
from eks_efa.yaml_file import Document, parse_documents
from eks_efa.yaml_file.source import read_bytes, refuse

# What a line that is not YAML may hold: its pattern, its name, and the fix.
_TEMPLATES = (
    (r"\{\{|\{%", "a template's {{ }}", "render it first: `helm template CHART | eks-efa adapt -`."),
    (r"\$\{|^\s*\$\w+\s*$", "a ${VARIABLE}", "fill it in first: `envsubst < FILE | eks-efa adapt -`."),
)


def read_manifest(path: Path) -> tuple[str, list[Document]]:
    """The file's text with Unix line ends, and its documents, whose scalars stay as typed."""
    content = read_bytes(path)
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        refuse(path, f"This is not YAML text: {error.reason}.", "save the file as UTF-8.", line)
    text = re.sub(r"\r\n?", "\n", text).removesuffix("\n") + "\n"
    try:
        documents = parse_documents(text.encode(), path, as_text=True)
    except Refusal as refusal:
        _refuse_template(path, text, refusal.findings[0].line)
        raise
    for document in documents:
        if not isinstance(document.data, dict):
            fix = "give each object its `kind:`, and put a line of --- between objects."
            refuse(path, "This is not a Kubernetes object.", fix, document.lines[()])
    return text, documents


def _refuse_template(path: Path, text: str, failed: int | None) -> None:
    """The parser may fail only on the line after the cause."""
    lines = text.split("\n")
    for line in (failed, failed - 1) if failed else ():
        for pattern, name, fix in _TEMPLATES:
            if 0 < line <= len(lines) and re.search(pattern, lines[line - 1]):
                refuse(path, f"This is not YAML until {name} is filled in.", fix, line)


def objects_in(key: Key) -> Iterator[Key]:
    """The object itself, or the items of a `List`."""
    if key["kind"].text.endswith("List") and isinstance(key["items"].value, list):
        for item in key["items"]:
            yield from objects_in(item)
    elif isinstance(key.value, dict):
        yield key
