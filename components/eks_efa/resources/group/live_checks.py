"""Checks on a deployed group, which have to wait for Outputs: its live size and its status."""

from __future__ import annotations

import asyncio
from typing import Any, NamedTuple

import pulumi
import pulumi_aws as aws

from eks_efa.plan.group import live
from eks_efa.plan.group.model import GroupPlan
from eks_efa.resources import plain_mocks, run_context
from eks_efa.resources.lookups.capacity import read_node_group
from eks_efa.resources.lookups.invoke import Invoker, if_available

# How long a failed group waits to hear of others. Without a limit, one that depends on it would never report.
_WAIT_SECONDS = 30


class _State(NamedTuple):
    status: str | None
    resources: Any  # The node group's output of that name.


def live_size(plan: GroupPlan, template: aws.ec2.LaunchTemplate) -> pulumi.Output[int]:
    """The desired size to send with new bounds. It is read as late as can be, after the template."""
    deployed = plan.deployed

    async def read(_: object) -> int:
        invoker = Invoker(pulumi.ResourceOptions(parent=template))
        found = None
        if deployed and deployed.node_group_name:
            found = await if_available(
                read_node_group(invoker, deployed.cluster_name, deployed.node_group_name)
            )
        run_context.refuse_errors(live.size_unreadable(plan, denial) for denial in invoker.denials)
        return live.size_to_keep(plan, int(found.scaling_configs[0].desired_size) if found else 0)

    return template.id.apply(read)


def check_status(plan: GroupPlan, node_group: aws.eks.NodeGroup) -> pulumi.Output[Any]:
    """Fails the run if the node group's creation has failed, and else gives its `resources`.

    The provider records such a group as created, so the next update would succeed and leave it with no nodes.
    """
    program = run_context.running_program()

    async def read(id_: str | None, status: str | None) -> _State:
        # A creation that stopped halfway leaves only the id, `cluster:group`, in the state until a refresh.
        if status is None and ":" in (id_ or "") and not plain_mocks.are_in_use():
            invoker = Invoker(pulumi.ResourceOptions(parent=node_group))
            found = await if_available(read_node_group(invoker, *str(id_).split(":", 1)))
            return _State(found.status, found.resources) if found else _State(live.CREATE_FAILED, None)
        return _State(status, node_group.resources)

    async def report(state: _State) -> _State:
        if state.status == live.CREATE_FAILED:
            raise run_context.RunRefusal([live.creation_failed(await _failed(program), pulumi.get_stack())])
        run_context.warn(live.status_warnings(plan, state.status), node_group)
        return state

    state: pulumi.Output[_State] = pulumi.Output.all(node_group.id, node_group.status).apply(
        lambda values: read(*values)
    )
    run_context.this_run().node_group_statuses.append(
        (node_group.urn, state.apply(lambda found: found.status))
    )
    reported: pulumi.Output[_State] = state.apply(report)
    return reported.apply(lambda found: found.resources)


async def _failed(program: asyncio.Task[Any] | None) -> list[str]:
    """The URNs of all the run's node groups whose creation has failed."""
    await run_context.until_all_is_declared(program)
    statuses = {
        asyncio.ensure_future(status.future()): urn
        for urn, status in run_context.this_run().node_group_statuses
    }
    done, _ = await asyncio.wait(statuses, timeout=_WAIT_SECONDS)
    failed = (task for task in done if not task.exception() and task.result() == live.CREATE_FAILED)
    return sorted([str(await statuses[task].future()) for task in failed])
