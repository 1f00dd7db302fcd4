"""Builders of click options that several commands share."""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, get_args, get_origin

import click

if TYPE_CHECKING:
    from pydantic.fields import FieldInfo

    from eks_efa.jobs.options import Flag


def parse_pairs(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    """The callback of a repeatable `NAME=VALUE` option."""
    values: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not (name and equals):
            raise click.BadParameter(f"Number {len(values) + 1} is not NAME=VALUE.")  # It may be a secret.
        if name in values:
            raise click.BadParameter(f"{name} is given twice. Keep one.")
        values[name] = value
    return values


def _parse_variables(
    context: click.Context, option: click.Parameter, words: tuple[str, ...]
) -> dict[str, str]:
    """Like `parse_pairs`, and a name alone takes its value from the shell."""
    for number, word in enumerate(words, 1):
        if "=" not in word and word not in os.environ:  # It is not shown, as `--env $TOKEN` gives a secret.
            raise click.BadParameter(
                f"Number {number} names no variable that your shell exports. Export it, or write NAME=VALUE."
            )
    pairs = (word if "=" in word else f"{word}={os.environ[word]}" for word in words)
    return parse_pairs(context, option, tuple(pairs))


class JobCommand(click.Command):
    """A command that also takes every job option. They are built on first use, as pydantic loads slowly."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self._own_params: list[click.Parameter] = vars(self).pop("params")

    @cached_property
    def params(self) -> list[click.Parameter]:  # type: ignore[override]
        from eks_efa.jobs.options import Flag, JobOptions

        return self._own_params + [
            _option(name, field, flag)
            for name, field in JobOptions.model_fields.items()
            for flag in field.metadata
            if isinstance(flag, Flag)
        ]


def _option(name: str, field: FieldInfo, flag: Flag) -> click.Option:
    """An option that is left out gives None, and so the model's default."""
    from eks_efa.jobs.options import DURATION

    origin, types = get_origin(field.annotation), get_args(field.annotation)
    choices = next((get_args(type_) for type_ in types if get_origin(type_) is Literal), None)
    parsing: dict[str, Any] = {}
    if choices:
        parsing = {"type": click.Choice(choices)}
    elif origin is Mapping:
        parsing = {"multiple": True, "callback": _parse_variables}
    elif origin is list:
        parsing = {"multiple": True}
    elif int in types and flag.metavar != DURATION:
        parsing = {"type": int}
    names = [f"--{name.replace('_', '-')}"]
    return click.Option(names, required=field.is_required(), metavar=flag.metavar, help=flag.help, **parsing)
