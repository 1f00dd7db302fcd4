"""What the components need from the running Pulumi program, before they register anything."""

from __future__ import annotations

import asyncio
from collections.abc import Hashable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import pulumi

from eks_efa.findings import Finding, Refusal, has_errors
from eks_efa.plan.record.state import Address, StackState
from eks_efa.plan.usage import AccountUsage
from eks_efa.pulumi_internals import one_per_run


class RunRefusal(Refusal, pulumi.RunError):
    """Pulumi prints a RunError without a traceback."""

    def __str__(self) -> str:
        """Pulumi puts `error: ` before this text, so an error comes first, and without that word."""
        errors_first = sorted(self.findings, key=lambda finding: finding.level != "error")
        return "\n".join(map(str, errors_first)).removeprefix("error: ")


@dataclass
class RunState:
    """What all the components of one run of a program share."""

    lookups: dict[Hashable, asyncio.Future[object]] = field(default_factory=dict)
    # Each EKS node group's URN and status, so that one error names all that failed.
    node_group_statuses: list[tuple[pulumi.Output[str], pulumi.Output[str | None]]] = field(
        default_factory=list
    )
    cluster_handles: dict[object, object] = field(default_factory=dict)
    secret_texts: set[str] = field(default_factory=set)
    efa_security_groups: set[pulumi.Resource] = field(default_factory=set)  # Those that have their rules.
    has_state: bool | None = None  # None until that has been asked.
    state: StackState | None = None
    # The address that each guarded component has in the state, which an alias makes differ from its own.
    deployed_as: dict[Address, Address] = field(default_factory=dict)
    usage: dict[pulumi.ProviderResource | None, AccountUsage] = field(default_factory=dict)

    def usage_of(self, provider: pulumi.ProviderResource | None) -> AccountUsage:
        """What is in use in the account and region of an AWS provider."""
        return self.usage.setdefault(provider, AccountUsage())


def this_run() -> RunState:
    return one_per_run(RunState)


def running_program() -> asyncio.Task[Any] | None:
    """The task that is declaring resources. A unit test may declare them with no event loop running."""
    with suppress(RuntimeError):
        return asyncio.current_task()
    return None


async def until_all_is_declared(program: asyncio.Task[Any] | None) -> None:
    """Waits for the rest of the program. A plain look-up runs the event loop in the middle of it."""
    while program and getattr(program.get_coro(), "cr_running", False):
        await asyncio.sleep(0.05)


def refuse_errors(findings: Iterable[Finding]) -> list[Finding]:
    """Raises if there is any error. Else returns the warnings."""
    found = list(findings)
    if has_errors(found):
        raise RunRefusal(found)
    return found


def warn(warnings: Iterable[Finding], resource: pulumi.Resource) -> None:
    for warning in warnings:
        pulumi.log.warn(str(warning).removeprefix("warning: "), resource)


def provider_for(package: str, opts: pulumi.ResourceOptions | None) -> pulumi.ProviderResource | None:
    """The explicit provider that the children of a component with these options will inherit."""
    if opts is None:
        return None
    providers = opts.providers.values() if isinstance(opts.providers, Mapping) else opts.providers or ()
    for provider in (*providers, opts.provider):
        if provider and provider.package == package:
            return provider
    return provider_of(opts.parent, package) if opts.parent else None


def provider_of(resource: pulumi.Resource, package: str) -> pulumi.ProviderResource | None:
    """The explicit provider that a resource gives its children for a package."""
    return resource.get_provider(f"{package}:index:any")
