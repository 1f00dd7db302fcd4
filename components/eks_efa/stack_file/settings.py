"""Reads a stack's settings by Pulumi's rules."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from eks_efa.findings import Finding, KeyPath, Level, Refusal, has_errors, nearest
from eks_efa.plan.zones import is_region
from eks_efa.stack_file.project import check_ignored_files, find_project
from eks_efa.yaml_file import Document, parse_documents
from eks_efa.yaml_file.pulumi import after_round_trip, check_syntax, check_values, is_secret
from eks_efa.yaml_file.source import name_of, read_bytes

SETTING = "eks-efa:cluster"

_REGION = "aws:region"
_USE_MERGED_SETTINGS = "plan the merged settings: `pulumi config --json | eks-efa plan -s -`."


class Settings(NamedTuple):
    path: Path
    document: Document
    keys: Mapping[str, str]  # Each setting's key as it is written, by its full name.
    warnings: tuple[Finding, ...]
    environments: tuple[str, ...]

    @property
    def cluster_path(self) -> KeyPath:
        return ("config", self.keys[SETTING])

    @property
    def cluster(self) -> object:
        value = _config(self.document.data)[self.keys[SETTING]]
        with suppress(TypeError, ValueError, RecursionError):
            value = json.loads(value)  # As `pulumi config set` without --path stores it.
        return value

    def region(self, option: str | None, others: list[Finding]) -> str:
        """The stack's region, else that of --region, else the project's. A refusal also lists `others`."""
        key = self.keys.get(_REGION, _REGION)
        written = _config(self.document.data).get(key)
        is_hidden = is_secret(written)
        region = option if is_hidden else written or option or self._project_region()
        if option and region != option:
            reason, fix = f"The stack is not in {option}.", "leave out --region."
        elif isinstance(region, str) and is_region(region):
            return region
        elif region:
            reason, fix = "This is not a region.", "write it like us-east-1."
        elif is_hidden:
            reason, fix = "The region is a secret, which this command cannot read.", "pass --region."
        else:
            reason, fix = "The stack file names no region.", "add aws:region under config, or pass --region."
        error = Finding("error", ("config", key), region, reason, fix, id="stack-file")
        raise Refusal([*self.document.locate([error]), *self.warnings, *others])

    def _project_region(self) -> object:
        # A copy of a stack file, as for --against, may be outside its project.
        project = find_project(self.path.absolute().parent) or find_project(Path.cwd())
        config = _config(project and project.settings)
        region = next((config[key] for key in config if _full_name(key) == _REGION), None)
        return region.get("value") if isinstance(region, Mapping) else region


def read_settings(path: Path) -> Settings:
    """Reads a stack file, or the output of `pulumi config --json`.

    Raises:
        Refusal: It has no cluster that can be read, or Pulumi would not take it.
    """
    content = read_bytes(path)
    documents = parse_documents(content, path)
    if _is_listing(documents[0].data):
        documents = [_as_stack_file(documents[0].data)]
    elif path.suffix != ".json":
        if errors := documents[0].locate([*check_syntax(content), *check_values(documents[0].data)]):
            raise Refusal(errors)
        documents = [replace(found, data=after_round_trip(found.data)) for found in documents]
    document = next((found for found in documents if SETTING in _keys(found)), documents[0])
    keys, environments = _keys(document), _environments(document.data)
    findings = document.locate([*_check_keys(document), *_check_cluster(path, document, environments)])
    findings += check_ignored_files(path)
    for ignored in (later for later in documents[1:] if SETTING in _keys(later)):
        reason, fix = "Pulumi reads only the first document of a stack file.", "move this one to the top."
        findings.append(
            Finding("warning", (), None, reason, fix, line=ignored.lines.get(()), id="setting-ignored")
        )
    if has_errors(findings):
        raise Refusal(findings)
    return Settings(path, document, keys, tuple(findings), environments)


def _config(data: object) -> Mapping[str, Any]:
    config = data.get("config") if isinstance(data, Mapping) else None
    return config if isinstance(config, Mapping) else {}


def _full_name(key: str) -> str:
    """A key with no namespace is the project's, and `aws:config:region` is an old spelling."""
    return key.replace(":config:", ":", 1) if ":" in key else f"eks-efa:{key}"


def _keys(document: Document) -> dict[str, str]:
    return {_full_name(key): key for key in _config(document.data)}


def _is_listing(data: object) -> bool:
    """Whether it is the output of `pulumi config --json`."""
    return isinstance(data, Mapping) and all(
        isinstance(entry, Mapping) and isinstance(entry.get("secret"), bool) for entry in data.values()
    )


def _as_stack_file(data: Mapping[str, Any]) -> Document:
    """Reshapes a listing. A secret's value is dropped, even if it is shown."""
    config = {key: {"secure": ""} if entry["secret"] else entry.get("value") for key, entry in data.items()}
    return Document({"config": config})


def _environments(data: object) -> tuple[str, ...]:
    environment = data.get("environment") if isinstance(data, Mapping) else None
    if isinstance(environment, list):
        return tuple(map(str, environment))
    return (json.dumps(environment),) if environment else ()  # Written inline, with `imports` and `values`.


def _check_keys(document: Document) -> Iterator[Finding]:
    config, keys = _config(document.data), _keys(document)
    for key in config:
        name, at = _full_name(key), ("config", key)
        other = keys[name]
        if name in (SETTING, _REGION) and other != key:
            reason = f"This is also given as `{other}`, and Pulumi takes one of the two at random."
            level: Level = "warning" if config[key] == config[other] else "error"
            yield Finding(level, at, None, reason, f"keep only {name}.", id="setting-repeated")
        elif key.startswith("eks-efa:") and name != SETTING:
            fix = f"move it under {SETTING}."
            yield Finding("warning", at, None, "Nothing reads this.", fix, id="setting-ignored")
    for path, text in document.unusable.items():
        if path[:1] == ("config",):
            reason = (
                f"Pulumi fails on the number {text}: it takes no infinity and no unsigned 64-bit integer."
            )
            yield Finding("error", path, None, reason, f'write "{text}" in quotes.', id="stack-file")


def _check_cluster(path: Path, document: Document, environments: tuple[str, ...]) -> Iterator[Finding]:
    config, key = _config(document.data), _keys(document).get(SETTING)
    if environments:
        reason = (
            "Pulumi merges this environment's settings into the stack's, and this command cannot see them."
        )
        yield Finding(
            "warning", ("environment",), None, reason, _USE_MERGED_SETTINGS, id="environment-unread"
        )
    if not key:
        match = nearest(SETTING, (name for name in config if _full_name(name) != _REGION))
        fix = f"add it, as in the files under stacks/. If it is set elsewhere, {_USE_MERGED_SETTINGS}"
        fix = f"rename {match}." if match else fix
        yield Finding(
            "error", ("config", SETTING), None, f"{name_of(path)} has no such setting.", fix, id="stack-file"
        )
    elif is_secret(config[key]):
        reason = "The whole setting is hidden as a secret, so there is nothing to plan."
        fix = (
            "give a stack file in which only single values are secret, as `pulumi config set --path` writes."
        )
        yield Finding("error", ("config", key), None, reason, fix, id="secret-unreadable")
