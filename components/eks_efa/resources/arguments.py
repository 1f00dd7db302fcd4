"""Validates a component's arguments, for callers who run no type checker."""

from __future__ import annotations

import inspect
from collections.abc import Awaitable, Callable, Iterator, Mapping
from functools import cache, wraps
from typing import Annotated, Any, ParamSpec, get_origin, get_type_hints

import pulumi
from pydantic import ConfigDict, TypeAdapter, ValidationError

from eks_efa.findings import Findings
from eks_efa.resources.run_context import refuse_errors

Name = Annotated[str, "the resource's name"]
Options = Annotated[pulumi.ResourceOptions | None, "a pulumi.ResourceOptions"]
VpcId = Annotated[pulumi.Input[str] | None, "the id of a VPC"]
SubnetsByZone = Annotated[Mapping[str, pulumi.Input[str]] | None, "a dict of ids or Outputs, by zone id"]
KeyArnInput = Annotated[pulumi.Input[str] | None, "a KMS key's ARN"]
PolicyArnInput = Annotated[pulumi.Input[str] | None, "an IAM policy's ARN"]

_P = ParamSpec("_P")
_STRICT = ConfigDict(strict=True, arbitrary_types_allowed=True, str_strip_whitespace=True, str_min_length=1)


def validate_arguments(constructor: Callable[_P, None]) -> Callable[_P, None]:
    """Makes a constructor refuse arguments of a wrong type, and empty text, which is often an unset variable.

    It covers the parameters written as `Annotated[TYPE, "what to pass"]`.
    """

    @wraps(constructor)
    def validated(*args: _P.args, **kwargs: _P.kwargs) -> None:
        findings, hints = Findings(), _described_hints(constructor)
        for name, value in inspect.signature(constructor).bind(*args, **kwargs).arguments.items():
            if name in hints and (reason := _problem(value, hints[name])):
                fix = f"pass {hints[name].__metadata__[-1]}."
                findings.at(name).error("invalid-argument", None, reason, fix)
        refuse_errors(findings)
        constructor(*args, **kwargs)

    return validated


async def is_made_here(value: object) -> bool:
    """Whether a value is, or holds, an Output of a resource that this program makes."""
    sources = await pulumi.Output.from_input(value).resources()
    return any(not isinstance(source, pulumi.StackReference) for source in sources)


def is_output(value: object) -> bool:
    """Whether it is known only later: an Output, or an awaitable, which Pulumi takes for one."""
    return isinstance(value, pulumi.Output | Awaitable)


def holds_output(value: object) -> bool:
    """Whether it is an Output, or has one in its lists and mappings."""
    return any(map(is_output, leaves(value)))


def attribute_of(argument: object, name: str) -> Any:
    """A resource's attribute, or the value that was passed in the resource's place."""
    return getattr(argument, name) if isinstance(argument, pulumi.Resource) else argument


def leaves(value: object) -> Iterator[object]:
    """The value, or all the values in its lists and mappings."""
    if isinstance(value, Mapping | list | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from leaves(item)
    else:
        yield value


@cache
def _described_hints(constructor: Callable[..., None]) -> dict[str, Any]:
    # `pulumi.Input` holds a forward reference, which only its own module can resolve.
    hints = get_type_hints(constructor, localns=vars(pulumi.output), include_extras=True)
    return {name: hint for name, hint in hints.items() if get_origin(hint) is Annotated}


@cache
def _adapter(hint: Any) -> TypeAdapter[Any]:
    return TypeAdapter(hint, config=_STRICT)


def _problem(value: object, hint: Any) -> str | None:
    try:
        _adapter(hint).validate_python(value)
    except ValidationError as error:
        wrong_items = [details["input"] for details in error.errors() if details["input"] is not value]
        subject, wrong = ("One of its items", wrong_items[0]) if wrong_items else ("This", value)
        if wrong is None:
            return f"{subject} is missing."
        if isinstance(wrong, str) and not wrong.strip():
            return f"{subject} is empty."
        return f"{subject} is of the type {type(wrong).__name__}."
    return None
