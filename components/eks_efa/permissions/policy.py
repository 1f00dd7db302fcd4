"""Builds the policy from the table, and splits it to fit IAM's limit."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from eks_efa.permissions.scopes import Scope, limits
from eks_efa.permissions.table import FOR_EVERY_STACK, TABLE
from eks_efa.permissions.usage import rows_used
from eks_efa.plan.cluster.model import ClusterPlan
from eks_efa.plan.pod_roles import Statement, policy_document

MANAGED_POLICY_LIMIT = 6144  # Characters, not counting white space.


def statements_for(plan: ClusterPlan) -> list[Statement]:
    actions: dict[Scope, set[str]] = defaultdict(set)
    for name in (*FOR_EVERY_STACK, *rows_used(plan)):
        for scope, listed in TABLE[name].items():
            actions[scope].update(listed.split())
    actions[Scope.REGION] -= actions[Scope.ANYWHERE]
    if not plan.spec.permissions_boundary:
        actions[Scope.ROLES] |= actions.pop(Scope.BOUNDED_ROLES)
    statements: list[Statement] = []
    for scope, (resources, condition) in limits(plan).items():
        if actions[scope] and resources:
            statement: dict[str, Any] = {
                "Sid": scope.value,
                "Effect": "Allow",
                "Action": sorted(actions[scope]),
                "Resource": resources,
            }
            statements.append(statement | ({"Condition": condition} if condition else {}))
    return statements


def size_of(statements: Sequence[Statement]) -> int:
    """The size of their policy, as IAM counts it."""
    return len(json.dumps(policy_document(statements), separators=(",", ":")))


def split(statements: Sequence[Statement]) -> list[list[Statement]]:
    """Packs the statements, in order, into managed policies."""
    parts: list[list[Statement]] = [[]]
    for piece in (piece for statement in statements for piece in _pieces(statement)):
        if size_of([*parts[-1], piece]) > MANAGED_POLICY_LIMIT:
            parts.append([])
        parts[-1].append(piece)
    return parts


def _pieces(statement: Statement) -> Iterator[Statement]:
    """Halves the resources of a statement that is too large for a policy of its own."""
    resources = statement["Resource"]
    if len(resources) == 1 or size_of([statement]) <= MANAGED_POLICY_LIMIT:
        yield statement
        return
    middle = len(resources) // 2
    for suffix, half in (("1", resources[:middle]), ("2", resources[middle:])):
        yield from _pieces({**statement, "Sid": statement["Sid"] + suffix, "Resource": half})
