"""IAM roles for EC2 instances."""

from __future__ import annotations

import json
from collections.abc import Iterable

import pulumi
import pulumi_aws as aws

from eks_efa.plan.group.model import GroupPlan
from eks_efa.plan.iam import SESSION_MANAGER, ec2_trust_policy, node_role_prefix
from eks_efa.plan.pod_roles import policy_document
from eks_efa.resources.deferred import RefValues, resolve


class NodeRole(pulumi.ComponentResource):
    """A node group's IAM role. What depends on it is created after its policies, and deleted before them."""

    arn: pulumi.Output[str]

    def __init__(
        self,
        name: str,
        plan: GroupPlan,
        *,
        cluster_name: pulumi.Input[str],
        values: RefValues,
        opts: pulumi.ResourceOptions,
    ) -> None:
        self.kubernetes_os = plan.node.kubernetes_os
        # An access entry's type cannot change, so a group that needs another gets a new role.
        entry_type = plan.os.access_entry_type
        name = f"{name}_{entry_type}" if entry_type else name
        super().__init__("eks-efa:index:NodeRole", name, None, opts)
        role = instance_role(name, node_role_prefix(plan.name), plan.policies, plan, values, self)
        self.arn = role.arn
        aws.iam.RolePolicy(
            f"{name}_session-manager",
            name="session-manager",
            role=role.name,
            policy=json.dumps(policy_document([SESSION_MANAGER])),
            opts=pulumi.ResourceOptions(parent=self),
        )
        if entry_type:
            aws.eks.AccessEntry(
                name,
                cluster_name=cluster_name,
                principal_arn=self.arn,
                type=entry_type,
                tags=plan.tags or None,
                opts=pulumi.ResourceOptions(parent=self),
            )
        self.register_outputs({})


def instance_role(
    name: str,
    prefix: str,
    policies: Iterable[str],
    plan: GroupPlan,
    values: RefValues,
    parent: pulumi.Resource,
) -> aws.iam.Role:
    """Creates a role for EC2 instances, with the group's tags and permissions boundary."""
    context = plan.node.context
    role = aws.iam.Role(
        name,
        name_prefix=prefix,
        assume_role_policy=json.dumps(ec2_trust_policy(context.facts.region)),
        permissions_boundary=resolve(context.permissions_boundary, values),
        tags=plan.tags or None,
        opts=pulumi.ResourceOptions(parent=parent),
    )
    attach_policies(name, role, policies, parent)
    return role


def attach_policies(
    name: str, role: aws.iam.Role, arns: Iterable[str], parent: pulumi.Resource
) -> list[pulumi.Resource]:
    return [
        aws.iam.RolePolicyAttachment(
            f"{name}_{arn.partition('::')[2].removeprefix('aws:policy/')}",
            role=role.name,
            policy_arn=arn,
            opts=pulumi.ResourceOptions(parent=parent),
        )
        for arn in arns
    ]
