"""Validates a spec, and reports every invalid value at once. Only a valid spec is planned."""

from __future__ import annotations

from typing import TypeVar

from pydantic import ValidationError

from eks_efa.findings import Finding
from eks_efa.spec.base import Model

_M = TypeVar("_M", bound=Model)


def validate(model: type[_M], data: object) -> tuple[_M | None, list[Finding]]:
    """Returns the spec, or None and an error for each invalid value."""
    try:
        return model.model_validate(data), []
    except ValidationError as error:
        from eks_efa.spec.errors import as_findings  # Here, as a valid spec never needs it.

        return None, as_findings(error, model, data)
