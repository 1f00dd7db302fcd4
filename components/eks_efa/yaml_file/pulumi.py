"""Where Pulumi reads a YAML stack file in another way than PyYAML does.

Pulumi parses the file with Go's yaml.v3, writes the data out again, and parses that. The round trip changes
some text, and fails on some.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, TypeGuard

import yaml

from eks_efa.findings import Finding, KeyPath

_BREAKS = ("\n", "\u2028", "\u2029")
# yaml.v3 writes text of several lines as a block, unless a line ends in a space or it needs an escape.
# Its wide ranges are slow to compile, so that waits until it is used.
_KEPT_IN_QUOTES = r" ([\n\u2028\u2029]|\Z)|[^\t\n -~\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]"
# A passphrase's and a KMS key's ciphertext starts with a version. Pulumi Cloud's is plain base64.
_CIPHERTEXT = re.compile(r"v[0-9]+:.*|[\w+/=\s-]{20,}", re.DOTALL)


def is_secret(value: object) -> TypeGuard[dict[str, str]]:
    """Whether Pulumi takes this value for an encrypted one."""
    return isinstance(value, dict) and len(value) == 1 and isinstance(value.get("secure"), str)


def check_syntax(content: bytes) -> Iterator[Finding]:
    """Errors for what PyYAML parses and yaml.v3 does not, in the first document."""
    is_flow = [False]
    try:
        # No parser knows `\q`, so this one stops where yaml.v3 stops at `\/`. Outside quotes both are text.
        for event in yaml.parse(content.replace(rb"\/", rb"\q"), yaml.CBaseLoader):
            if isinstance(event, yaml.DocumentEndEvent):
                return
            if isinstance(event, yaml.CollectionStartEvent):
                is_flow.append(bool(event.flow_style))
            elif isinstance(event, yaml.CollectionEndEvent):
                is_flow.pop()
            elif is_flow[-1] and _is_plain(event) and "?" in event.value:
                reason = "Pulumi fails on an unquoted ? inside braces or brackets."
                yield _error((), reason, "put the text in quotes.", event.start_mark)
    except yaml.MarkedYAMLError as error:
        yield _error((), r"Pulumi fails on the escape \/.", "write / with no backslash.", error.problem_mark)


def _is_plain(event: yaml.Event) -> TypeGuard[yaml.ScalarEvent]:
    return isinstance(event, yaml.ScalarEvent) and not event.style


def check_values(value: Any, path: KeyPath = ()) -> Iterator[Finding]:
    """Errors for data that Pulumi fails on, however the file spells it."""
    if is_secret(value) and not _CIPHERTEXT.fullmatch(value["secure"]):
        reason = "Pulumi takes a mapping whose only key is `secure` for a secret, and cannot decrypt it."
        fix = "rename the key or add a second one. For a secret, use `pulumi config set --secret --path`."
        yield _error(path, reason, fix)
    elif isinstance(value, dict):
        for key, item in value.items():
            if key == "<<":
                reason = "Pulumi takes the key << for a merge, even in quotes."
                yield _error((*path, key), reason, "remove the quotes to merge, or else rename it.")
            yield from check_values(key, (*path, key))
            yield from check_values(item, (*path, key))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from check_values(item, (*path, index))
    elif isinstance(value, str) and value.startswith("\t") and _is_block(value):
        yield _error(path, "Pulumi fails on text of several lines that starts with a tab.", "remove it.")


def after_round_trip(value: Any) -> Any:
    """The data as a Pulumi program gets it: text of several lines loses an empty first line."""
    if isinstance(value, dict):
        return {after_round_trip(key): after_round_trip(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(after_round_trip, value))
    return value[1:] if isinstance(value, str) and value.startswith(_BREAKS) and _is_block(value) else value


def _is_block(text: str) -> bool:
    return "\n" in text and not re.search(_KEPT_IN_QUOTES, text)


def _error(path: KeyPath, reason: str, fix: str, mark: Any = None) -> Finding:
    return Finding("error", path, None, reason, fix, line=mark and mark.line + 1, id="stack-file")
