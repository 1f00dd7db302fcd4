"""Compares a component's plan with what it has deployed, and records the plan."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

import pulumi
from pydantic import ValidationError

from eks_efa.plan.group.model import GroupPlan
from eks_efa.plan.record import report
from eks_efa.plan.record.history import NOTHING, History, as_found, mark_of
from eks_efa.plan.record.model import Arguments, Record
from eks_efa.plan.record.state import Address
from eks_efa.plan.record.unrecorded import unrecorded
from eks_efa.plan.record.verdict import Verdict, combined, compare
from eks_efa.pulumi_internals import children_of
from eks_efa.resources import plain_mocks
from eks_efa.resources.arguments import holds_output
from eks_efa.resources.checks import Checks
from eks_efa.resources.record import engine, renames
from eks_efa.resources.run_context import RunRefusal, this_run
from eks_efa.resources.secrets import secret_if

_MARK = "eks-efa:index:Record"
_UNREADABLE = "record-unreadable"


class Guard:
    """Make one as soon as the component is registered, and before any of its children.

    It raises a Refusal for each loss that plain values show. One that only an Output shows fails `gate`.

    Args:
        component: Its outputs hold its history, so it must register those that `finish` returns.
        checks: The component's.
        opts: The component's.
        record: Makes the component's record.
        arguments: For `record`. They may be Outputs, or lists of them.
        groups: The plans of the component's node groups.
        also_deployed: Records of what look-ups have found.
    """

    gate: pulumi.Output[Any]
    """An item for `depends_on`, for every resource that takes one of the arguments."""

    def __init__(
        self,
        component: pulumi.Resource,
        checks: Checks,
        opts: pulumi.ResourceOptions | None,
        record: Callable[[Arguments], Record],
        arguments: Mapping[str, Any],
        *,
        groups: Sequence[GroupPlan] = (),
        also_deployed: Sequence[Record] = (),
    ) -> None:
        self._component, self._checks, self._record = component, checks, record
        self._groups, self._also_deployed = groups, also_deployed
        self._address = Address.of(engine.urn_of(component))
        plain = {name: None if holds_output(value) else value for name, value in arguments.items()}
        early = record(plain)
        self._last_text = engine.last_outputs(component).get("record")
        self._history = _parse(self._last_text, early.accept)
        if self._history:
            self._state = engine.stack_state(is_known_to_exist=True).of(self._history.component)
        else:
            self._state = engine.component_state(
                self._address.types.rpartition("$")[2], self._address.name, opts
            )
        this_run().deployed_as[self._address] = self._state.component
        can_lose = self._history or self._state
        self._renamed = [] if can_lose else renames.watch(self._address, checks, early.accept)
        if holds_output(arguments) and not plain_mocks.are_in_use():
            checks.add(report.refusal(self._judge(early, plain)[0]))
            known = pulumi.Output.all(**arguments)
            self._text = known.apply(lambda values: self._check(record(values), values))
        else:
            self._text = pulumi.Output.from_input(self._check(early, plain))
        # A first deployment has nothing to lose, and so need not wait.
        self.gate = self._text.apply(lambda _: None) if can_lose else pulumi.Output.from_input(None)

    def finish(self) -> dict[str, Any]:
        """Call it after the component's last child. Returns the outputs for the component to register."""
        text = secret_if(self._checks.has_secrets, self._text)
        # It waits for every other child, so a failed update never gets here.
        opts = pulumi.ResourceOptions(parent=self._component, depends_on=children_of(self._component))
        mark = pulumi.ComponentResource(_MARK, self._address.name, None, opts)
        mark.register_outputs({"finished": text.apply(mark_of)})
        return {"record": text}

    def _check(self, new: Record, arguments: Arguments) -> str:
        """Refuses or warns. Returns the history with the new record, as text."""
        verdict, standing = self._judge(new, arguments)
        self._checks.add(report.refusal(verdict))
        used = (*self._renamed, _UNREADABLE) if self._history is None else ()
        self._checks.add(
            report.warnings(verdict._replace(accept=tuple(id_ for id_ in verdict.accept if id_ not in used)))
        )
        return History.after(self._address, standing, new).text()

    def _judge(self, new: Record, arguments: Arguments) -> tuple[Verdict, list[Record]]:
        """Returns the verdict, and the records of what may be deployed."""

        def verdict_on(records: Sequence[Record]) -> Verdict:
            now = datetime.now(UTC)
            return combined((compare(old, new, now) for old in (*records, *self._also_deployed)), new.accept)

        if self._history:
            types, name = self._history.component
            mark = engine.stack_state().outputs(Address(f"{types}${_MARK}", name)) or {}
            is_finished = mark.get("finished") == mark_of(str(self._last_text))
            standing = self._history.standing(self._state, is_finished=is_finished)
        else:
            standing = [unrecorded(self._state, new, self._groups, arguments) if self._state else NOTHING]
        verdict = verdict_on(standing)
        if verdict.losses or verdict.restarts:
            verdict = verdict_on(as_found(standing, new, self._state))
        return verdict, standing


def _parse(text: str | None, accept: Sequence[str]) -> History | None:
    try:
        return None if text is None else History.model_validate_json(text)
    except ValidationError:
        if _UNREADABLE in accept:
            return None
    reason = "The record of what is deployed is damaged, or is from a newer release of eks-efa."
    fix = (
        f"install the release that deployed this stack. Or write accept: [{_UNREADABLE}] for one update, "
        "which then compares only with the resources in Pulumi's state."
    )
    raise RunRefusal.of(_UNREADABLE, reason, fix)
