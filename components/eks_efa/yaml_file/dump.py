"""Writes YAML whose text reads back as the same text in PyYAML, kubectl and Pulumi."""

from __future__ import annotations

import re
from collections.abc import Iterable

import yaml

from eks_efa.yaml_file.scalars import Unquoted

# Text that no YAML parser takes for another type. Go's also reads `y`, `n` and `1e3` as such.
_PLAIN = re.compile(r"(?![yYnN]$)(--?)?[A-Za-z/][-\w./=:]*", re.ASCII)
_MARK = re.compile(r"<[A-Z]+>")


class Dumper(yaml.SafeDumper):
    """Writes no aliases, and quotes any text that is not plainly a word."""

    def ignore_aliases(self, data: object) -> bool:
        return True


def _represent_text(dumper: Dumper, text: str) -> yaml.Node:
    style = None if _PLAIN.fullmatch(text) else "|" if _is_lines(text) else '"'
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


def _is_lines(text: str) -> bool:
    """Whether it suits a block, in which a line break such as U+0085 would turn into a newline."""
    return text.endswith("\n") and bool(text.strip()) and text.replace("\n", "").isprintable()


def _represent_unquoted(dumper: Dumper, text: Unquoted) -> yaml.Node:
    tag = dumper.resolve(yaml.ScalarNode, text, (True, False))  # type: ignore[no-untyped-call]
    return dumper.represent_scalar(tag, str(text))


Dumper.add_representer(str, _represent_text)
Dumper.add_representer(Unquoted, _represent_unquoted)


class StackDumper(Dumper):
    """For a stack file, which people go on to edit. Its lists are indented."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        """A mark such as <TODO> has no quotes, which would make text of a number typed in its place."""
        return super().represent_scalar(tag, value, None if _MARK.fullmatch(value) else style)


def dump_documents(documents: Iterable[object], dumper: type[Dumper] = Dumper) -> str:
    """Keeps the order of keys, and folds no line."""
    return yaml.dump_all(documents, Dumper=dumper, sort_keys=False, allow_unicode=True, width=2**30)
