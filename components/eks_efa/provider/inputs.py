"""Splits a component's inputs into its spec and its keyword arguments."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import pulumi

from eks_efa.findings import Finding, nearest
from eks_efa.provider.components import Component, Property
from eks_efa.pulumi_internals import block_on
from eks_efa.resources.arguments import holds_output
from eks_efa.resources.run_context import refuse_errors
from eks_efa.resources.secrets import add_secret
from eks_efa.spec.fields import keys_of


def split_inputs(component: Component, inputs: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Returns the spec and the keyword arguments. An unknown input goes to the spec, which refuses it."""
    refuse_errors(_misspelt_arguments(component, inputs))
    spec = {}
    arguments = dict.fromkeys(component.required)
    for name, value in inputs.items():
        if name in component.arguments and not _is_for_key(component.arguments[name], value):
            arguments[name] = value
        else:
            spec[name] = _map_leaves(_spec_value, value)
    return spec, {component.parameters[name].name: value for name, value in arguments.items()}


def _misspelt_arguments(component: Component, names: Iterable[str]) -> Iterator[Finding]:
    """The spec knows only its keys, so it would not suggest an argument."""
    known = [*keys_of(component.spec), *component.spec.model_fields, *component.arguments]
    for name in names:
        if name not in known and (match := nearest(name, known)) in component.arguments:
            reason, fix = "There is no such input.", f"did you mean {match}?"
            yield Finding("error", (name,), None, reason, fix, id="unknown-key")


def _is_for_key(argument: Property, value: object) -> bool:
    return isinstance(value, argument.key_takes) and not holds_output(value)


def _spec_value(value: object) -> object:
    """Undoes what the engine does to a plain value: it sends numbers as floats, and secrets as Outputs."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, pulumi.Output) and block_on(value.is_secret()) and block_on(value.is_known()):
        secret = _map_leaves(_spec_value, block_on(value.future()))
        add_secret(secret)
        return secret
    return value


def _map_leaves(function: Callable[[object], object], value: object) -> object:
    if isinstance(value, dict):
        return {key: _map_leaves(function, item) for key, item in value.items()}
    return [_map_leaves(function, item) for item in value] if isinstance(value, list) else function(value)
