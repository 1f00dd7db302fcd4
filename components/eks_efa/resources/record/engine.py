"""Reads the stack's own state, through the functions of the engine's built-in provider."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from typing import Any

import pulumi

from eks_efa.plan.record.state import Address, ComponentState, Outputs, StackState
from eks_efa.pulumi_internals import EngineError, block_on, call_engine, to_python
from eks_efa.resources.run_context import RunRefusal, this_run

_SELF_MANAGED_BACKEND = "organization"  # The organization of every stack outside Pulumi Cloud.
_UNKNOWN_ID = "04da6b54-80e4-46f7-96ec-b56ff0331ba9"


def last_outputs(resource: pulumi.Resource) -> Outputs:
    """What a component registered in the last update. The engine keeps it until it registers anew."""
    found = _call("getResource", urn=urn_of(resource))
    return dict(to_python(found["state"])) if "state" in found else {}


def urn_of(resource: pulumi.Resource) -> str:
    return str(block_on(resource.urn.future()))


def stack_state(*, is_known_to_exist: bool = False) -> StackState:
    """Every resource of the stack. It is read once in a run, and is empty before a first update."""
    run = this_run()
    if run.has_state is None:
        run.has_state = is_known_to_exist or _has_state()
    if run.state is None and (is_known_to_exist or run.has_state):
        found = _call("readStackResourceOutputs", stackName=_stack_name())
        run.state = StackState(_Resources(found["outputs"]) if "outputs" in found else {})
    return run.state or StackState({})


def component_state(type_: str, name: str, opts: pulumi.ResourceOptions | None) -> ComponentState:
    """What a component has deployed, under its name or an alias. It need not be registered yet."""
    state = stack_state()
    parent = opts.parent if opts else None
    types = Address.of(urn_of(parent)).types if parent and not state.is_empty else ""
    own = Address(type_ if types in ("", "pulumi:pulumi:Stack") else f"{types}${type_}", name)
    found = (state.of(address) for address in (own, *_aliases(own, opts)))
    return next(filter(None, found), state.of(own))


def deployed_outputs(parent: pulumi.Resource, type_: str, name: str) -> Outputs | None:
    """The outputs of a component's child as it is deployed, in camelCase. None if it is not."""
    now = Address.of(urn_of(parent))
    before = this_run().deployed_as.get(now, now)
    earlier_name = before.name + name.removeprefix(now.name) if name.startswith(now.name) else name
    addresses = (Address(f"{now.types}${type_}", name), Address(f"{before.types}${type_}", earlier_name))
    return next(filter(None, map(stack_state().outputs, addresses)), None)


def _aliases(own: Address, opts: pulumi.ResourceOptions | None) -> Iterator[Address]:
    for alias in (opts.aliases if opts else None) or ():
        if isinstance(alias, str):
            yield Address.of(alias)
        elif isinstance(alias, pulumi.Alias):
            name = alias.name if isinstance(alias.name, str) else own.name
            yield Address(own.types, name)
            yield Address(own.types.rpartition("$")[2], name)  # From before it had a parent.


def _has_state() -> bool:
    """Whether the state can be read: on a self-managed backend, reading one that was never saved crashes
    Pulumi itself.
    """
    if pulumi.get_organization() != _SELF_MANAGED_BACKEND:
        return True
    root = pulumi.runtime.get_root_resource()
    if root:
        urn_of(root)  # An update saves the state as it registers this.
    is_saved_as_it_goes = os.environ.get("PULUMI_SKIP_CHECKPOINTS", "").lower() not in ("1", "true")
    if is_saved_as_it_goes and not pulumi.runtime.is_dry_run():
        return True
    stack = _call("readStackOutputs", name=_stack_name())
    if "outputs" in stack and len(stack["outputs"]):
        return True
    if not pulumi.runtime.is_dry_run():
        return False
    # That call has registered the built-in provider, which in a preview has an id only if it is in the state.
    urn = f"urn:pulumi:{pulumi.get_stack()}::{pulumi.get_project()}::pulumi:providers:pulumi::default"
    provider = _call("getResource", urn=urn)
    return "id" in provider and provider["id"] not in ("", _UNKNOWN_ID)


def _stack_name() -> str:
    organization, stack = pulumi.get_organization(), pulumi.get_stack()
    # A self-managed backend with the older layout takes only the bare name.
    return (
        stack if organization == _SELF_MANAGED_BACKEND else f"{organization}/{pulumi.get_project()}/{stack}"
    )


def _call(function: str, **arguments: str) -> Any:
    try:
        return call_engine(f"pulumi:pulumi:{function}", arguments)
    except EngineError as error:
        reason = f"Pulumi's state could not be read, so what this update would lose is not known: {error}"
        fix = "check that `pulumi stack export --show-secrets` works, and try again."
        raise RunRefusal.of("record-unreadable", reason, fix) from None


class _Resources(Mapping[str, Outputs]):
    """Outputs by URN, converted when they are asked for, as a large stack has thousands."""

    def __init__(self, found: Any) -> None:
        self._found = found

    def __getitem__(self, urn: str) -> Outputs:
        return dict(to_python(self._found[urn]["outputs"]))

    def __iter__(self) -> Iterator[str]:
        yield from self._found.keys()

    def __len__(self) -> int:
        return len(self._found)
