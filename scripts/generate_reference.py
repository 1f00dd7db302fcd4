"""Rewrites the key reference and the JSON Schema from the spec's models: `make generate`."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pydantic.fields import FieldInfo

from eks_efa import spec
from eks_efa.catalog import snapshot
from eks_efa.plan.plugins import PLUGINS
from eks_efa.plan.systems import OPERATING_SYSTEMS
from eks_efa.rules import RULES
from eks_efa.spec import ClusterSpec, Kubelet, NodeGroupSpec, Taint
from eks_efa.spec.base import Edit, Model
from eks_efa.spec.docstrings import docstrings, without_links
from eks_efa.spec.fields import is_table, keys_of, model_under

DOCS = Path(__file__).parents[1] / "docs"

_INTRODUCTION = """\
# Keys

<!-- Written by `make generate`. Edit the docstrings under components/eks_efa/spec. -->

These keys go under `eks-efa:cluster` in a stack file, or in the spec of a component, in camelCase or
snake_case. [stack.schema.json](stack.schema.json) gives editors completion: the first line of each file in
`stacks/` turns it on. The last column says what an edit does to a [live cluster](changing.md). Where it is
empty, the edit is made in place and restarts nothing.

Choices and instance types may be in any case, numbers may be quoted, and `version: 1.40` needs no quotes.
Do quote a label or tag such as `1.10`, `007` or `2027-01-31`, which YAML would respell. `eks-efa` reads files
of up to 1 MiB, 200,000 values with aliases expanded, and 50 levels.
"""
_RULES = """\
## Rules

Every error or warning shows the id of its rule in brackets, and as `id` in JSON. To drop a warning, list
its id under `suppress`, on the cluster or on a group. The schema has every id with its meaning, so an editor
completes them. Ids never change, and `plan --json` lists what was suppressed under `suppressed`.

An error cannot be suppressed, unless it rests on bundled data that may be stale. These become warnings:

| Id | Meaning |
|---|---|"""


class Row(NamedTuple):
    key: str
    text: str
    field: FieldInfo
    edit: Edit | None


def rows(model: type[Model], prefix: str = "", inherited: Edit | None = None) -> Iterator[Row]:
    texts = docstrings(model)
    for key, field in keys_of(model).items():
        edit = next((item for item in field.metadata if isinstance(item, Edit)), inherited)
        yield Row(prefix + key, texts[key], field, edit)
        if (child := model_under(field)) and child not in (NodeGroupSpec, Kubelet, Taint):
            yield from rows(child, f"{prefix}{key}.{'NAME.' if is_table(field) else ''}", edit)


def _line(row: Row) -> str:
    text, default = row.text, row.field.default
    if model_under(row.field) is Kubelet:
        text += " " + ", ".join(f"`{key}`" for key in keys_of(Kubelet)) + "."
    if row.field.is_required():
        text += " Required."
    elif isinstance(default, str | int):
        text += f" Default: `{json.dumps(default).strip(chr(34))}`."
    edit = "" if row.edit in (None, Edit.IN_PLACE) else f"{row.edit} "
    return f"| `{row.key}` | {text} | {edit}|"


def reference() -> str:
    sections = (
        "\n".join((f"## {title}\n", "| Key | Meaning | An edit |", "|---|---|---|", *map(_line, rows(model))))
        for title, model in (("Cluster", ClusterSpec), ("Node group", NodeGroupSpec))
    )
    rules = (f"| `{id_}` | {rule.summary} |" for id_, rule in sorted(RULES.items()) if rule.overridable)
    return "\n".join((_INTRODUCTION, *(f"{section}\n" for section in sections), _RULES, *rules, ""))


def _with_standard_bounds(keywords: dict[str, Any]) -> dict[str, Any]:
    """pydantic keeps its own names for bounds that follow a validator."""
    for own, standard in (("ge", "minimum"), ("le", "maximum")):
        if own in keywords:
            keywords[standard] = keywords.pop(own)
    return keywords


def schema() -> dict[str, Any]:
    cluster = json.loads(json.dumps(ClusterSpec.model_json_schema()), object_hook=_with_standard_bounds)
    definitions = cluster.pop("$defs")
    for name, definition in ({"ClusterSpec": cluster} | definitions).items():
        for key, text in docstrings(getattr(spec, name)).items():
            definition["properties"][key]["description"] = without_links(text)
    group = definitions["NodeGroupSpec"]
    group["required"].append("name")
    keys = group["properties"]
    keys["os"]["enum"] = list(OPERATING_SYSTEMS)
    keys["plugins"]["properties"] = dict.fromkeys(PLUGINS, keys["plugins"]["additionalProperties"])
    keys["plugins"]["additionalProperties"] = False
    keys["instanceType"]["examples"] = [instance_type.name for instance_type in snapshot.efa_types()]
    # Any text is valid, as an id may be retired or belong to a newer release.
    ids = [{"const": id_, "description": rule.summary} for id_, rule in sorted(RULES.items())]
    definitions["Rule"] = {"anyOf": [*ids, {"type": "string"}]}
    for model in (cluster, group):
        model["properties"]["suppress"]["items"] = {"$ref": "#/$defs/Rule"}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Pulumi stack file for eks-efa",
        "type": "object",
        "properties": {"config": {"type": "object", "properties": {"eks-efa:cluster": cluster}}},
        "$defs": definitions,
    }


def files() -> dict[Path, str]:
    return {DOCS / "keys.md": reference(), DOCS / "stack.schema.json": json.dumps(schema(), indent=1) + "\n"}


if __name__ == "__main__":
    for path, content in files().items():
        path.write_text(content)
