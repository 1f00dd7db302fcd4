"""Reads the user's `bottlerocket` key against the schema, and against what EKS can merge."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from eks_efa.findings import Findings, choose, nearest, one_of
from eks_efa.plan.group.node import NodeProfile
from eks_efa.plan.systems.bottlerocket_schema import NEWEST_KNOWN_RELEASE, NVIDIA_TABLES, SCHEMA, Setting
from eks_efa.plan.versions import before
from eks_efa.spec.base import as_text

Leaves = Iterator[tuple[Setting, Any, Findings]]

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_KINDS = {str: "text", int: "a whole number", bool: "true or false", list: "a list"}


def read_settings(node: NodeProfile, findings: Findings) -> Leaves:
    """Each valid setting, with its value in the type that Bottlerocket wants. `settings` may lead."""
    settings: Mapping[str, Any] = node.spec.bottlerocket
    if list(settings) == ["settings"] and isinstance(settings["settings"], Mapping):
        settings, findings = settings["settings"], findings.at("settings")
    if not node.gpus:
        for name in [name for name in NVIDIA_TABLES if name in settings]:
            reason = (
                f"{node.instance_type.name} runs a variant with no NVIDIA settings, which would not boot."
            )
            _reject(findings.at(name), None, reason, "remove it.")
    yield from _Reader(node).table(settings, SCHEMA, (), findings)


class _Reader:
    """Walks the settings beside the schema. EKS merges them with its own, except on a custom image."""

    def __init__(self, node: NodeProfile) -> None:
        self.is_merged_by_eks = not node.spec.image_id
        self.may_be_newer = bool(node.spec.image_id) or before(NEWEST_KNOWN_RELEASE, node.spec.release or "0")

    def table(self, table: Mapping[Any, Any], schema: Any, path: Setting, findings: Findings) -> Leaves:
        for written, value in table.items():
            key = str(as_text(written))
            at = findings.at(key)
            kind = schema.get(key, schema.get("*")) if isinstance(schema, Mapping) else object
            kind = kind or self._unknown(key, schema, at)
            if kind is None or not self._can_merge(key, at):
                continue
            if isinstance(value, Mapping) and (isinstance(kind, Mapping) or kind is object):
                if _BARE_KEY.fullmatch(key) or not self.is_merged_by_eks:
                    yield from self.table(value, kind, (*path, key), at)
                else:
                    _reject(at, None, "EKS cannot merge a table whose name needs quotes.", "rename it.")
            elif (typed := self._value(value, kind, at)) is not None and self._can_merge(typed, at):
                yield (*path, key), typed, at

    def _unknown(self, key: str, schema: Mapping[str, Any], findings: Findings) -> type | None:
        reason = (
            f"Bottlerocket {NEWEST_KNOWN_RELEASE} has no such setting, and an unknown one stops the boot."
        )
        if key.partition(".")[0] in schema or key.startswith("settings."):
            _reject(findings, None, reason, "nest the parts of the name as mappings, rather than with dots.")
        elif match := nearest(key, schema):
            _reject(findings, None, reason, f"did you mean {match}?")
        elif self.may_be_newer:
            findings.warn("bottlerocket-setting-unknown", None, reason, "check that your image has it.")
            return object
        else:
            _reject(findings, None, reason, "remove it, or pin the newer image.release that has it.")
        return None

    def _value(self, value: object, kind: Any, findings: Findings) -> object:
        text = as_text(value)
        if isinstance(kind, Mapping):
            _reject(
                findings,
                value,
                "This must be a mapping.",
                f"give {one_of(kind).replace('*', 'named entries')}.",
            )
        elif isinstance(kind, tuple) and text not in kind:
            _reject(findings, value, "This is not one of the choices.", choose(str(text), kind))
        elif (kind is str and isinstance(text, str)) or isinstance(kind, tuple):
            return text
        elif kind is int and isinstance(text, str) and re.fullmatch(r"-?[0-9]{1,18}", text):
            return int(text)
        elif kind is bool and isinstance(text, str) and text.lower() in ("true", "false"):
            return text.lower() == "true"
        elif (kind is list and isinstance(value, list)) or (kind is object and value is not None):
            return _ordered(value)
        else:
            _reject(
                findings, value, f"This must be {_KINDS.get(kind, 'a value')}.", "correct it, or remove it."
            )
        return None

    def _can_merge(self, value: object, findings: Findings) -> bool:
        if isinstance(value, list | dict):
            items = [*value, *value.values()] if isinstance(value, dict) else value
            if isinstance(value, list) and self.is_merged_by_eks and len(set(map(type, value))) > 1:
                _reject(
                    findings, value, "EKS cannot merge a list of mixed types.", "quote every item, or none."
                )
                return False
            return all(self._can_merge(item, findings) for item in items)
        if not isinstance(value, str | int | float) or re.search("[\ud800-\udfff]", str(value)):
            _reject(findings, None, "TOML has no such value.", "give text, a number, a boolean or a list.")
            return False
        if self.is_merged_by_eks and isinstance(value, str) and '"' in value:
            _reject(
                findings, value, "EKS cannot merge text that has double quotes in it.", "use single quotes."
            )
            return False
        return True


def _reject(findings: Findings, value: object, reason: str, fix: str) -> None:
    findings.error("bottlerocket-setting", value, reason, fix)


def _ordered(value: object) -> object:
    """Sorts mappings, so that reordering keys restarts no node."""
    if isinstance(value, Mapping):
        return {str(key): _ordered(value[key]) for key in sorted(value, key=str)}
    return [_ordered(item) for item in value] if isinstance(value, list) else value
