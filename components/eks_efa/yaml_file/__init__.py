"""Reads users' YAML files, within limits, keeping the line of every key."""

from __future__ import annotations

import base64
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NoReturn

import yaml

from eks_efa.findings import Finding, KeyPath, prefixes
from eks_efa.yaml_file.compose import ComposeError, compose
from eks_efa.yaml_file.scalars import Unquoted, resolve, stops_pulumi
from eks_efa.yaml_file.source import read_bytes, refuse

_TAG = "tag:yaml.org,2002:"
# What a value with each of these tags must resolve to. Any other tag makes it text.
_TAGGED_TYPES = {
    f"{_TAG}bool": (bool,),
    f"{_TAG}float": (float, int),
    f"{_TAG}int": (int,),
    f"{_TAG}null": (type(None),),
    f"{_TAG}timestamp": (str,),
}


@dataclass
class Document:
    """One YAML document as plain data."""

    data: Any = None
    lines: dict[KeyPath, int] = field(default_factory=dict)
    # The text of values and keys that no longer read as they were typed, such as 1.10 and 007.
    respelt: dict[KeyPath, str] = field(default_factory=dict)
    respelt_keys: dict[KeyPath, str] = field(default_factory=dict)
    unusable: dict[KeyPath, str] = field(default_factory=dict)  # Numbers that Pulumi fails on, kept as text.

    def locate(self, findings: Iterable[Finding], under: KeyPath = ()) -> list[Finding]:
        """Gives each finding the line of its key, or else of the nearest key above it."""
        located = []
        for finding in findings:
            above = prefixes(under + finding.path)
            line = next((self.lines[key] for key in above if key in self.lines), None)
            located.append(replace(finding, line=finding.line or line))
        return located


def read_documents(path: Path, *, as_text: bool = False) -> list[Document]:
    """Every document in a file that is not empty. With `as_text`, numbers and booleans stay as typed.

    Raises:
        Refusal: The file is missing, empty, not YAML, past a limit, or repeats a key.
    """
    return parse_documents(read_bytes(path), path, as_text=as_text)


def parse_documents(content: bytes, path: Path, *, as_text: bool = False) -> list[Document]:
    """As `read_documents`, for content in memory. `path` names it in findings."""
    try:
        nodes = list(compose(yaml.parse(content, yaml.CBaseLoader)))
    except ComposeError as error:
        refuse(path, *error.args)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        problem = " ".join(filter(None, (error.context, error.problem)))
        line = mark.line + 1 if mark else None
        fix = "check the indentation and quotes there, and look for tabs and no-break spaces."
        if content.lstrip().startswith(b"```"):
            fix = "remove Markdown's ``` lines around it."
        refuse(path, f"This is not YAML: {problem}.", fix, line)
    except yaml.reader.ReaderError as error:
        line = content.count(b"\n", 0, error.position) + 1
        refuse(path, f"This is not YAML text: {error.reason}.", "save the file as UTF-8.", line)
    documents = [_Builder(path, as_text).document(node) for node in nodes]
    documents = [document for document in documents if document.data is not None]
    if not documents:
        refuse(path, "The file is empty.", "check that this is the right file.")
    return documents


class _Builder:
    def __init__(self, path: Path, as_text: bool) -> None:
        self.path, self.as_text, self.built = path, as_text, Document()

    def document(self, node: yaml.Node) -> Document:
        self.built.data = self._value(node, ())
        return self.built

    def _value(self, node: yaml.Node, at: KeyPath) -> Any:
        self.built.lines.setdefault(at, node.start_mark.line + 1)
        if isinstance(node, yaml.SequenceNode):
            return [self._value(item, (*at, index)) for index, item in enumerate(node.value)]
        if isinstance(node, yaml.ScalarNode):
            return self._scalar(node, at)
        mapping = {}
        for name, (key, value) in self._entries(node).items():
            self.built.lines[(*at, name)] = key.start_mark.line + 1
            if name != key.value:
                self.built.respelt_keys[(*at, name)] = key.value
            mapping[name] = self._value(value, (*at, name))
        return mapping

    def _entries(self, node: yaml.Node) -> dict[str, tuple[yaml.Node, yaml.Node]]:
        """A mapping's own entries, over those that `<<` merges in."""
        if not isinstance(node, yaml.MappingNode):
            refuse(self.path, "`<<` takes a mapping.", "merge one.", node.start_mark.line + 1)
        own: dict[str, tuple[yaml.Node, yaml.Node]] = {}
        merged: dict[str, tuple[yaml.Node, yaml.Node]] = {}
        seen: dict[str, int] = {}
        for key, value in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, yaml.ScalarNode):
                refuse(self.path, "A key is a list or a mapping.", "quote text that starts with {.", line)
            if (name := self._key(key)) in seen:
                refuse(self.path, f"The key {name!r} repeats line {seen[name]}.", "keep one of them.", line)
            seen[name] = line
            if name == "<<" and not key.style:
                for source in value.value if isinstance(value, yaml.SequenceNode) else [value]:
                    merged = self._entries(source) | merged
            else:
                own[name] = (key, value)
        return merged | own

    def _scalar(self, node: yaml.ScalarNode, at: KeyPath) -> object:
        text: str = node.value
        if node.tag == f"{_TAG}binary":
            return self._decoded(node)
        if _is_text(node):
            return text
        value = resolve(text)
        if node.tag in _TAGGED_TYPES and (type(value) not in _TAGGED_TYPES[node.tag] or value == text):
            self._refuse_tag(node)
        if value is None:
            return None
        if self.as_text:
            return Unquoted(text)
        if stops_pulumi(text):
            self.built.unusable[at] = text
        elif _spelling(value) != text:
            self.built.respelt[at] = text
        return value

    def _decoded(self, node: yaml.ScalarNode) -> str:
        try:
            return base64.b64decode(node.value.replace("\n", ""), validate=True).decode()
        except ValueError:
            self._refuse_tag(node)

    def _refuse_tag(self, node: yaml.ScalarNode) -> NoReturn:
        reason = f"The value cannot be read as {node.tag.replace(_TAG, '!!')}."
        refuse(self.path, reason, "remove the tag.", node.start_mark.line + 1)

    def _key(self, node: yaml.ScalarNode) -> str:
        if _is_text(node):
            return str(node.value)
        return Unquoted(node.value) if self.as_text else _spelling(resolve(node.value))


def _is_text(node: yaml.ScalarNode) -> bool:
    """Whether it is quoted, or has a tag such as `!!str`."""
    return bool(node.style) if node.tag in ("", "!") else node.tag not in _TAGGED_TYPES


def _spelling(value: object) -> str:
    return "<nil>" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
