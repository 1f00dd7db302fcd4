"""Validates a spec, and reports every invalid value at once. Only a valid spec is planned."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from eks_efa.findings import Finding, KeyPath
from eks_efa.spec.base import Model, Name

_MOST_ERRORS = 200  # Each unknown key is compared with every known one.

_M = TypeVar("_M", bound=Model)


def validate(model: type[_M], data: object) -> tuple[_M | None, list[Finding]]:
    """Returns the spec, or None and an error for each invalid value."""
    try:
        return model.model_validate(data), []
    except ValidationError as error:
        from eks_efa.spec.errors import as_finding  # Here, as a valid spec never needs it.

        findings = [as_finding(details, model) for details in error.errors(include_url=False)[:_MOST_ERRORS]]
        if (more := error.error_count() - _MOST_ERRORS) > 0:
            reason = f"{more} more values are invalid."
            findings.append(Finding("error", (), None, reason, "fix those first.", id="invalid-value"))
        return None, [replace(finding, group=_group_name(data, finding.path)) for finding in findings]


def _group_name(data: Any, path: KeyPath) -> str | None:
    """The name of the node group that a path is in, if it has a valid one."""
    match path:
        case ("nodeGroups", int(index), *_):
            with suppress(LookupError, TypeError, ValidationError):
                groups = data.get("nodeGroups") or data["node_groups"]
                return TypeAdapter[str](Name).validate_python(groups[index]["name"])
    return None
