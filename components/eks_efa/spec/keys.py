"""Finds one's way around the models by the keys that users write."""

from __future__ import annotations

from collections.abc import Iterator
from typing import get_args

from pydantic.fields import FieldInfo

from eks_efa.spec.base import Model


def keys_of(model: type[Model]) -> dict[str, FieldInfo]:
    """A model's fields by their camelCase key."""
    return {field.alias or name: field for name, field in model.model_fields.items()}


def model_under(field: FieldInfo) -> type[Model] | None:
    """The model that a field holds, be it in a list, a table or a union."""
    return next(_models(field.annotation), None)


def is_table(field: FieldInfo) -> bool:
    """Whether the keys right under this field are the user's own words."""
    return getattr(field.annotation, "__origin__", None) is dict


def _models(annotation: object) -> Iterator[type[Model]]:
    if isinstance(annotation, type) and issubclass(annotation, Model):
        yield annotation
    for argument in get_args(annotation):
        yield from _models(argument)
