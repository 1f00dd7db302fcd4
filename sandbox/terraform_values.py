"""Turns pulumi-aws's inputs into the Terraform values that they wrap."""

from __future__ import annotations

import json
import re
from typing import Any

import msgpack

from eks_efa.testing import UNKNOWN

TERRAFORM_UNKNOWN = msgpack.ExtType(0, b"\0")

_SINGLE = 1  # Schema.NestedBlock.SINGLE


class Block:
    """A resource's schema, or a nested block's."""

    def __init__(self, block: Any) -> None:
        self.types = {each.name: json.loads(each.type) for each in block.attributes}
        self.computed = {each.name for each in block.attributes if each.computed}
        self.settable = {each.name for each in block.attributes if each.required or each.optional}
        self._blocks = {
            each.type_name: (Block(each.block), each.nesting == _SINGLE) for each in block.block_types
        }

    def name_of(self, key: str) -> str | None:
        """Pulumi writes names in camelCase, and lists' names in the plural."""
        snake = re.sub("[A-Z]", lambda letter: f"_{letter[0].lower()}", key)
        candidates = (snake, snake.removesuffix("s"), snake.removesuffix("es"))
        return next((name for name in candidates if name in self.types or name in self._blocks), None)

    def value(self, inputs: dict[str, Any]) -> dict[str, Any]:
        """Terraform wants every attribute present."""
        value: dict[str, Any] = dict.fromkeys(self.types)
        value |= {name: None if single else [] for name, (_, single) in self._blocks.items()}
        for key, given in inputs.items():
            name = self.name_of(key)
            if name is None:
                raise ValueError(f"the Terraform provider has no argument for {key}")
            if name in self.types or given == UNKNOWN:
                value[name] = _attribute(given)
            else:
                block, single = self._blocks[name]
                items = [block.value(item) for item in (given if isinstance(given, list) else [given])]
                value[name] = items[0] if single else items
        return value


def _attribute(given: Any) -> Any:
    if isinstance(given, list):
        return [_attribute(item) for item in given]
    if isinstance(given, dict):
        return {key: _attribute(item) for key, item in given.items()}
    return TERRAFORM_UNKNOWN if given == UNKNOWN else given


def settled(planned: Any) -> Any:
    """A planned value with nothing unknown left in it."""
    if isinstance(planned, msgpack.ExtType):
        return None
    if isinstance(planned, dict):
        return {key: settled(item) for key, item in planned.items()}
    return [settled(item) for item in planned] if isinstance(planned, list) else planned
