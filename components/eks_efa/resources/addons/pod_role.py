"""Creates a service account's IAM role."""

from __future__ import annotations

import hashlib
import json
from typing import NamedTuple

import pulumi
import pulumi_aws as aws

from eks_efa.plan.pod_roles import PodRole, policy_document
from eks_efa.resources.addons.target import AddonTarget
from eks_efa.resources.deferred import resolve_json
from eks_efa.resources.group.role import attach_policies


class CreatedRole(NamedTuple):
    role: aws.iam.Role
    policies: list[pulumi.Resource]  # Whatever uses the role waits for these.


def pod_role(name: str, plan: PodRole, target: AddonTarget) -> CreatedRole:
    role = aws.iam.Role(
        name,
        name_prefix=plan.name_prefix,
        assume_role_policy=resolve_json(policy_document([plan.trust]), target.values),
        permissions_boundary=target.permissions_boundary,
        tags=target.tags or None,
        opts=target.child(),
    )
    target.role_arns[f"{plan.namespace}/{plan.service_account}"] = role.arn
    policies = attach_policies(name, role, plan.policies, target.parent)
    if plan.statements:
        document = resolve_json(policy_document(plan.statements), target.values)
        digest = hashlib.sha256(json.dumps(plan.statements, default=str).encode()).hexdigest()
        suffix = f"-{digest[:8]}" if plan.versioned else ""
        policies.append(
            aws.iam.RolePolicy(
                name + suffix, name=f"eks-efa{suffix}", role=role.name, policy=document, opts=target.child()
            )
        )
    return CreatedRole(role, policies)
