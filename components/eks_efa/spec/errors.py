"""Turns pydantic's errors into findings."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic.alias_generators import to_camel
from pydantic_core import ErrorDetails

from eks_efa.findings import Finding, KeyPath, choose, one_of, prefixes
from eks_efa.spec.base import SHORT_FORM, Invalid, Model, Name
from eks_efa.spec.fields import keys_of, locate
from eks_efa.spec.unknown_keys import explain_unknown_key

_MOST_ERRORS = 200  # Each unknown key is compared with every known one.

_MAPPING = ("This must be a mapping.", "write it as `key: value` lines.")
_LIST = ("This must be a list.", "start each item with `- `.")
_NUMBER = ("This must be a whole number.", "write digits alone, with no unit.")
_BOOLEAN = ("This must be true or false.", "write true or false.")
_DECIMAL = ("This must be a number.", "write it like 12.5, with no unit or currency sign.")
_OUTPUT = (
    "This is a Pulumi Output. A spec holds plain values, so that it is checked before anything is created."
)
_READ_PLAIN = (
    "write the value itself, or read it with a plain look-up such as aws.ec2.get_vpc, or from another stack "
    "with StackReference.get_output_details."
)
# The components' keyword arguments, which take Outputs, by the keys that they stand for.
_ARGUMENTS: dict[KeyPath, str] = {
    ("network", "vpcId"): "vpc_id",
    ("network", "subnetIds"): "subnet_ids",
    ("network", "nodeSubnets"): "node_subnet_ids",
    ("encryption", "secretsKey"): "secrets_key",
    ("encryption", "diskKey"): "disk_key",
    ("permissionsBoundary",): "permissions_boundary",
    ("placementGroup", "existing"): "placement_group",
    ("securityGroupIds",): "security_group_ids",
}
_WORDING = {
    "missing": ("This key is required.", "add it."),
    "model_type": _MAPPING,
    "dict_type": _MAPPING,
    "list_type": _LIST,
    "int_type": _NUMBER,
    "int_parsing": _NUMBER,
    "int_from_float": _NUMBER,
    "float_type": _DECIMAL,
    "float_parsing": _DECIMAL,
    "finite_number": _DECIMAL,
    "bool_type": _BOOLEAN,
    "bool_parsing": _BOOLEAN,
    "string_type": ("This must be text.", "write one value, in quotes if it has special characters."),
    "greater_than_equal": ("This is too small.", "use {ge} or more."),
    "greater_than": ("This is too small.", "use more than {gt}."),
    "string_too_short": ("This is empty.", "write a value."),
    "too_short": ("This has too few entries.", "give at least {min_length}."),
    "too_long": ("This has too many entries.", "give at most {max_length}."),
    "invalid_key": ("A key must be text.", "remove it."),
    "less_than_equal": ("This is too large.", "use {le} or less."),
    "less_than": ("This is too large.", "use less than {lt}."),
}


def as_findings(error: ValidationError, root: type[Model], data: object) -> list[Finding]:
    """A finding for each invalid value in `data`, with the name of its node group."""
    findings = [as_finding(details, root) for details in error.errors(include_url=False)[:_MOST_ERRORS]]
    if (more := error.error_count() - _MOST_ERRORS) > 0:
        reason = f"{more} more values are invalid."
        findings.append(Finding("error", (), None, reason, "fix those first.", id="invalid-value"))
    return [replace(finding, group=_group_name(data, finding.path)) for finding in findings]


def as_finding(error: ErrorDetails, root: type[Model]) -> Finding:
    location = locate(root, error["loc"])
    if error["type"] == "extra_forbidden":
        reason, fix = explain_unknown_key(str(location.path[-1]), location.owner)
        return Finding("error", location.path, error["input"], reason, fix, id="unknown-key")
    if type(error["input"]).__name__ == "Output":  # This layer does not import Pulumi.
        return Finding("error", location.path, None, _OUTPUT, _output_fix(location.path), id="invalid-value")
    reason, fix = _explain(error)
    if location.model and error["loc"][-1:] == (SHORT_FORM,):
        fix += f" Or give a mapping with {', '.join(keys_of(location.model))}."
    elif location.model and location.path and error["type"] == "model_type":
        fix = f"give a mapping with {one_of(keys_of(location.model))}."
    elif error["type"] == "dict_type" and isinstance(error["input"], list):
        fix = "write each entry as `name: value`, with no `- ` before it."
    value = None if error["type"] == "missing" else error["input"]
    return Finding("error", location.path, value, reason, fix, id="invalid-value")


def _group_name(data: Any, path: KeyPath) -> str | None:
    """The name of the node group that a path is in, if it has a valid one."""
    match path:
        case ("nodeGroups", int(index), *_):
            with suppress(LookupError, TypeError, ValidationError):
                groups = data.get("nodeGroups") or data["node_groups"]
                return TypeAdapter[str](Name).validate_python(groups[index]["name"])
    return None


def _output_fix(path: KeyPath) -> str:
    keys = [to_camel(str(step)) for step in path]
    argument = next((_ARGUMENTS[prefix] for prefix in prefixes(keys) if prefix in _ARGUMENTS), None)
    return f"remove the key, and pass the Output as the argument {argument}." if argument else _READ_PLAIN


def _explain(error: ErrorDetails) -> tuple[str, str]:
    context = error.get("ctx", {})
    if isinstance(cause := context.get("error"), Invalid):
        return cause.reason, cause.fix
    if error["type"] == "literal_error":
        choices = [choice.strip("'") for choice in re.split(", | or ", context["expected"])]
        word = error["input"] if isinstance(error["input"], str) else ""
        return "This is not one of the choices.", choose(word, choices)
    reason, fix = _WORDING.get(error["type"], (f"{error['msg']}.", "correct the value."))
    return reason, fix.format_map(context)
