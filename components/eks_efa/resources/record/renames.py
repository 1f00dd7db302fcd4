"""Catches a component that was renamed without an alias, which Pulumi would delete and create again.

No code runs for the old name, so the new component looks for it: once the program has declared all its
components, one of the same type in the state that none of them is must be on its way out.
"""

from __future__ import annotations

from collections.abc import Sequence

import pulumi

from eks_efa.plan.record import report
from eks_efa.plan.record.state import Address
from eks_efa.plan.record.verdict import Loss, Verdict
from eks_efa.resources.checks import Checks
from eks_efa.resources.record import engine
from eks_efa.resources.run_context import running_program, this_run, until_all_is_declared

# Replacing one node group by another plainly says what it does, as it does in a stack file.
_HOLDINGS = {
    "eks-efa:index:EfaCluster": "its cluster, nodes and storage",
    "eks-efa:index:SharedStorage": "its file systems and claims",
    "eks-efa:index:JobOperators": "its operators, which running jobs need",
}


def watch(address: Address, checks: Checks, accept: Sequence[str]) -> list[str]:
    """Fails the run, before Pulumi deletes anything, if a new component takes an old one's place.

    Returns the ids that such a loss could have.
    """
    deployed_as = this_run().deployed_as
    type_ = address.types.rpartition("$")[2]
    # A program in another language has no root here, and makes each component in a run of its own.
    if type_ not in _HOLDINGS or pulumi.runtime.get_root_resource() is None:
        return []
    others = {
        other: _loss(other, address, _HOLDINGS[type_]) for other in engine.stack_state().addresses_of(type_)
    }
    if not others.keys() - deployed_as.keys():
        return []
    program = running_program()

    async def check(_: None) -> None:
        await until_all_is_declared(program)
        declared = {*deployed_as, *deployed_as.values()}
        losses = tuple(loss for other, loss in others.items() if other not in declared)
        checks.add(report.refusal(Verdict(losses, {}, tuple(accept))))

    _: pulumi.Output[None] = pulumi.Output.from_input(None).apply(check)
    return [loss.id for loss in others.values()]


def _loss(old: Address, new: Address, holdings: str) -> Loss:
    reason = (
        f"The program no longer has {old.name}, so Pulumi deletes {holdings}. If {new.name} is the same "
        "component under another name or parent, give it an alias in its options instead."
    )
    return Loss(f"component-deleted:{old.name}", reason, deletes_data=True)
