"""Runs a component's checks: at once where their values are plain, and else when the Outputs are known."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import pulumi

from eks_efa.findings import Finding, Findings
from eks_efa.plan.facts import report_skipped_checks
from eks_efa.plan.suppress import suppress
from eks_efa.plan.usage import AccountUsage
from eks_efa.pulumi_internals import block_on, current_mocks
from eks_efa.resources import plain_mocks, run_context
from eks_efa.resources.arguments import is_output
from eks_efa.resources.lookups.facts import Lookups

_T = TypeVar("_T")


class Checks:
    """The look-ups and findings of one component.

    Until it is registered they are collected, so that one refusal has them all and nothing is registered.
    After that, each check raises or warns as it runs.
    """

    def __init__(
        self,
        resource: pulumi.Resource,
        opts: pulumi.ResourceOptions | None,
        *,
        group: str | None = None,
        suppressed: Sequence[str] = (),
        has_secrets: bool = False,
    ) -> None:
        self._resource = resource
        self.lookups = Lookups(opts)
        self._group = group
        self._suppressed = suppressed
        self.has_secrets = has_secrets
        self._account = run_context.this_run().usage_of(run_context.provider_for("aws", opts))
        if current_mocks():  # Each of a project's tests may declare the same component again.
            self._account = AccountUsage()
        self.usage = self._account.draft()
        self.found: list[Finding] = []
        self._is_registered = False
        self._late: list[pulumi.Output[Any]] = []

    def add_filtered(self, findings: Iterable[Finding]) -> None:
        """Adds findings that have already been filtered by `suppress`."""
        hidden = (replace(finding, value=None) if self.has_secrets else finding for finding in findings)
        new = [finding for finding in hidden if finding not in self.found]
        self.found += new
        if self._is_registered:
            run_context.warn(run_context.refuse_errors(new), self._resource)

    def add(self, findings: Iterable[Finding]) -> None:
        """Adds findings, less those that the component suppresses."""
        self.add_filtered(suppress(findings, self._suppressed, {}).findings)

    def run(self, check: Callable[..., Awaitable[_T]], *values: Any) -> _T | pulumi.Output[_T]:
        """Calls `check(findings, *values)`, now if it can, and returns its result."""
        if not any(map(is_output, values)):
            return block_on(self._call(check, values))
        if plain_mocks.are_in_use():  # They make up every Output, so there is nothing to check.
            plain_mocks.warn_of_skipped_checks()
            return pulumi.Output.from_input(values[0])  # A check that returns a value returns its first.
        known = pulumi.Output.all(*values)
        result: pulumi.Output[_T] = known.apply(lambda resolved: self._call(check, resolved))
        self._late.append(result)
        return result

    def refuse_errors(self) -> None:
        """Raises a Refusal if a check that could be made so far has failed. Call it before registering."""
        run_context.refuse_errors(self.found)
        self.usage.commit()
        self.usage = self._account

    def registered(self) -> None:
        """Logs the warnings on the component. Late checks report for themselves from here on."""
        self._is_registered = True
        run_context.warn(run_context.refuse_errors(self.found), self._resource)

    def gate(self) -> pulumi.Output[Any]:
        """An item for `depends_on` that holds a resource back until the late checks have passed.

        Passing an input through the checks would do that too, but a preview would then show it as unknown.
        """
        return pulumi.Output.all(None, *self._late).apply(lambda _: None)

    async def _call(self, check: Callable[..., Awaitable[_T]], values: Sequence[object]) -> _T:
        findings = Findings(group=self._group)
        result = await check(findings, *values)
        report_skipped_checks(self.lookups.invoker.denials, findings)
        self.add(findings)
        return result
