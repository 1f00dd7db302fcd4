"""The made-up account as a `pulumi.runtime.Mocks`, for tests that already have mocks of their own."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import pulumi

from eks_efa.testing import eks_cluster, monitor
from eks_efa.testing.account import Account, CannotAnswer, LookupFailed
from eks_efa.testing.engine import STAND_INS, custom_outputs
from eks_efa.testing.protobuf import Values, plain, to_wire

# What Pulumi declares that `call` returns. It also takes the values alone.
CallResult = Any


class Mocks(pulumi.runtime.Mocks):
    """Answers look-ups from `account`, and gives resources the ids and other outputs that AWS would.

    Override `call` or `new_resource` for what your own program needs, and leave the rest to `super()`. A
    look-up that the account does not know gets an empty answer.
    """

    @cached_property
    def account(self) -> Account:
        """What exists in AWS. Change it, or assign another."""
        return Account()

    @cached_property
    def answered_by_account(self) -> set[str]:
        """The look-ups whose answers are whole, so that the components rely on them as in a real run."""
        return set()

    def call(self, args: pulumi.runtime.MockCallArgs) -> CallResult:
        try:
            answer = self.account.answer(args.token, args.args, self._region(args.provider))
        except CannotAnswer:
            return {}
        except LookupFailed as error:
            return {}, [("", str(error))]
        self.answered_by_account.add(args.token)
        return answer

    def new_resource(self, args: pulumi.runtime.MockResourceArgs) -> tuple[str | None, dict[str, Any]]:
        monitor.keep_references()  # A resource comes through here before any that refers to it.
        region = self._region(args.provider)
        if args.typ in STAND_INS:
            inputs = monitor.serialize(args.inputs)
            return None, to_wire(STAND_INS[args.typ](args.name, inputs, self._engine(args.provider)))
        if args.typ == "pulumi:providers:aws" and "region" in args.inputs:
            self._provider_regions[args.name] = args.inputs["region"]
        if args.custom is None:  # The program gets it by its id.
            id_ = args.resource_id or ""
            return id_, args.inputs | self.account.read(args.typ, id_, region)
        if not args.custom:
            return None, args.inputs
        seed, preview = f"{args.typ}::{args.name}", pulumi.runtime.is_dry_run()
        outputs = custom_outputs(
            self.account, args.typ, args.name, args.inputs, region, seed, preview=preview
        )
        return outputs.get("id"), outputs

    @cached_property
    def _provider_regions(self) -> dict[str, str]:
        return {}

    def _region(self, provider: str | None) -> str:
        """`provider` is a reference, which ends in the provider's name and its id."""
        name = provider.split("::")[-2] if provider else ""
        return self._provider_regions.get(name) or pulumi.Config("aws").get("region") or "us-east-1"

    def _engine(self, provider: str | None) -> eks_cluster.EngineCalls:
        def register(
            type_: str, name: str, inputs: Values, _: Sequence[eks_cluster.Child]
        ) -> eks_cluster.Child:
            id_, outputs = self.new_resource(
                pulumi.runtime.MockResourceArgs(type_, name, plain(inputs), provider, custom=True)
            )
            return eks_cluster.Child(monitor.remember(type_, name, id_ or "", outputs), id_ or "", outputs)

        return eks_cluster.EngineCalls(
            self._region(provider),
            register,
            monitor.outputs_of,
            pulumi.log.warn,
            self.account.add_default_nodes,
        )
