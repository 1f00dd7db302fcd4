"""The guards of the components that join a cluster of the caller's."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

import pulumi

from eks_efa.plan.group.capacity import PASSED_RESERVATION
from eks_efa.plan.group.launch_template import EFA_SECURITY_GROUP
from eks_efa.plan.group.model import GroupPlan
from eks_efa.plan.record.components import BOUNDARY_ARGUMENT, group_record, storage_record
from eks_efa.plan.record.groups import (
    CLUSTER_ARGUMENT,
    ROLE_ARGUMENT,
    SECURITY_GROUP_ARGUMENTS,
    subnets_argument,
)
from eks_efa.resources.arguments import attribute_of
from eks_efa.resources.checks import Checks
from eks_efa.resources.group.resources import GroupDependencies
from eks_efa.resources.record.guard import Guard
from eks_efa.resources.storage.planning import StoragePlanning


def group_guard(
    group: pulumi.Resource,
    plan: GroupPlan,
    uses: GroupDependencies,
    checks: Checks,
    opts: pulumi.ResourceOptions | None,
) -> Guard:
    checks.registered()
    placement = plan.placement.ref
    arguments = {
        CLUSTER_ARGUMENT: uses.cluster.name,
        subnets_argument(plan.name): uses.subnet_ids,
        ROLE_ARGUMENT: attribute_of(uses.node_role, "arn"),
        EFA_SECURITY_GROUP.name: attribute_of(uses.efa_security_group, "id"),
        **({placement.name: attribute_of(uses.placement_group, "name")} if placement else {}),
        PASSED_RESERVATION.name: attribute_of(uses.reservation, "id"),
        **_security_groups(uses.security_group_ids),
        **{ref.name: value for ref, value in uses.values.items()},
    }
    return Guard(group, checks, opts, partial(group_record, plan), _present(arguments), groups=[plan])


def storage_guard(
    storage: pulumi.Resource,
    planning: StoragePlanning,
    security_group_ids: Sequence[pulumi.Input[str]],
    permissions_boundary: pulumi.Input[str] | None,
    opts: pulumi.ResourceOptions | None,
) -> Guard:
    arguments = {
        CLUSTER_ARGUMENT: planning.handle.name,
        BOUNDARY_ARGUMENT.name: permissions_boundary,
        **_security_groups(security_group_ids),
        **{ref.name: value for ref, value in planning.values.items()},
    }
    record = partial(storage_record, planning.plans, planning.spec.accept)
    return Guard(storage, planning.checks, opts, record, _present(arguments))


def _security_groups(ids: Sequence[pulumi.Input[str]]) -> dict[str, pulumi.Input[str]]:
    return {f"{SECURITY_GROUP_ARGUMENTS}{index}]": id_ for index, id_ in enumerate(ids)}


def _present(arguments: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if value is not None}
