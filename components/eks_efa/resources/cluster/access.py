"""What lets people, and Pulumi itself, into the Kubernetes API."""

from __future__ import annotations

from collections.abc import Iterator

import pulumi
import pulumi_aws as aws

from eks_efa.plan.addons.teams import groups_of
from eks_efa.plan.cluster.access import Grant
from eks_efa.plan.cluster.model import ClusterPlan
from eks_efa.resources.cluster.network import allow_https
from eks_efa.resources.cluster_handle import ClusterHandle


def grant_access(
    name: str, plan: ClusterPlan, cluster: ClusterHandle, parent: pulumi.Resource
) -> Iterator[pulumi.Resource]:
    """Makes the rules and access entries, which must outlast every Kubernetes resource."""
    tags = plan.spec.tags
    for cidr in plan.endpoint.private_cidrs:
        yield allow_https(f"{name}_api_{cidr}", cluster.security_group_id, cidr, tags, parent)
    for arn, grants in plan.access.items():
        principal = f"{name}_{arn.partition('::')[2]}"
        entry = aws.eks.AccessEntry(
            principal,
            cluster_name=cluster.name,
            principal_arn=arn,
            kubernetes_groups=groups_of(arn, plan.namespaces) or None,
            tags=tags or None,
            opts=pulumi.ResourceOptions(parent=parent),
        )
        yield from (_association(principal, entry, grant, cluster, parent) for grant in grants)


def _association(
    name: str, entry: aws.eks.AccessEntry, grant: Grant, cluster: ClusterHandle, parent: pulumi.Resource
) -> pulumi.Resource:
    scoped = bool(grant.namespaces)
    return aws.eks.AccessPolicyAssociation(
        f"{name}:{grant.key}" if scoped else name,
        cluster_name=cluster.name,
        principal_arn=entry.principal_arn,
        policy_arn=grant.policy_arn,
        access_scope=aws.eks.AccessPolicyAssociationAccessScopeArgs(
            type="namespace" if scoped else "cluster", namespaces=list(grant.namespaces) or None
        ),
        # A new scope is a replacement under the same id: deleting the old one last would remove the new.
        opts=pulumi.ResourceOptions(parent=parent, delete_before_replace=scoped or None),
    )
