"""Nodes for a cluster that the caller made."""

from __future__ import annotations

from collections.abc import Awaitable, Mapping, Sequence
from typing import Any

import pulumi
import pulumi_aws as aws
import pulumi_eks as eks

from eks_efa.components import program
from eks_efa.components.cluster_handle import ClusterHandle
from eks_efa.components.guest_checks import GuestChecks
from eks_efa.components.kubeconfig import kubeconfig, kubernetes_provider
from eks_efa.components.planned_group import (
    PlacementGroupInput,
    PlannedNodeGroup,
    RoleInput,
    SecurityGroupInput,
    Surroundings,
)
from eks_efa.findings import Finding
from eks_efa.plan.guest import Host
from eks_efa.spec import Kubeconfig, NodeGroupSpec

ClusterInput = eks.Cluster | aws.eks.Cluster | pulumi.Input[str]


class EfaNodeGroup(PlannedNodeGroup):
    """An EKS managed node group with every EFA attached, and the device plugins that its nodes need.

    Example:
        >>> train = EfaNodeGroup(
        ...     "train", {"instance_type": "trn2.48xlarge", "size": 2}, cluster=cluster, subnet_id=subnet.id
        ... )
        >>> pulumi.export("train", train.outputs)

    Args:
        name: The resource's name, and the group's unless the spec gives one.
        spec: A `NodeGroupSpec`, or a mapping with its keys in camelCase or snake_case. Plain values only.
        cluster: An `eks.Cluster`, an `aws.eks.Cluster`, or the name of a cluster that exists.
        subnet_id: A private subnet of the cluster's VPC. It decides the zone.
        node_role: Another group's `node_role`, a role, or a role's ARN. Default: a role of its own.
        efa_security_group: Another group's `efa_security_group`, or a security group or its id that is open
            to itself in both directions. Groups that talk EFA must share one. Default: one of its own.
        placement_group: Another group's `placement_group`, or a placement group or its name.
        security_group_ids: Like the spec's key, for ids that are Outputs.
        registries: Mirrors for the plugins' images, like a cluster's key.
        opts: A Kubernetes provider among these, or on the parent, is used for the plugins. Without one the
            group makes its own for `cluster`. The ambient kubeconfig is never used.

    Raises:
        Refusal: The group cannot work. Checks that need an Output are made once it is known, and before
            the nodes are created.
    """

    def __init__(
        self,
        name: str,
        spec: NodeGroupSpec | Mapping[str, Any],
        *,
        cluster: ClusterInput,
        subnet_id: pulumi.Input[str],
        node_role: RoleInput | None = None,
        efa_security_group: SecurityGroupInput | None = None,
        placement_group: PlacementGroupInput | None = None,
        security_group_ids: Sequence[pulumi.Input[str]] = (),
        registries: Mapping[str, str] | None = None,
        opts: pulumi.ResourceOptions | None = None,
    ) -> None:
        _check_types(cluster, subnet_id)
        host = Host(
            subnet_id=subnet_id if isinstance(subnet_id, str) else None,
            efa_security_group_id=efa_security_group if isinstance(efa_security_group, str) else None,
            gives_role=node_role is not None,
            gives_placement_group=placement_group is not None,
        )
        checks = GuestChecks(name, spec, cluster, registries, host, opts)
        handle = _handle(cluster, checks.found_cluster, opts)

        def kubernetes(group: pulumi.Resource) -> pulumi.ProviderResource:
            if given := group.get_provider("kubernetes:index:any"):
                return given
            if isinstance(cluster, eks.Cluster):
                config = cluster.kubeconfig_json
            else:
                config = kubeconfig(handle, Kubeconfig(), checks.region, group.get_provider("aws:index:any"))
            return kubernetes_provider(name, handle, config, pulumi.ResourceOptions(parent=group))

        given = Surroundings(
            cluster=handle,
            subnet_ids=[checks.when_known(handle, subnet_id, self)],
            kubernetes=kubernetes,
            nodes_need=[cluster] if isinstance(cluster, pulumi.Resource) else [],
            node_role=node_role,
            efa_security_group=efa_security_group,
            placement_group=placement_group,
            security_group_ids=security_group_ids,
        )
        super().__init__(name, checks.plan, given, opts)
        program.warn(checks.warnings, self)


def _check_types(cluster: object, subnet_id: object) -> None:
    """For callers who run no type checker."""
    expected = (
        ("cluster", cluster, (eks.Cluster, aws.eks.Cluster), "an eks.Cluster, an aws.eks.Cluster or a name"),
        ("subnet_id", subnet_id, (), "the id of one subnet"),
    )
    findings = [
        Finding("error", (name,), None, f"This is of the type {type(value).__name__}.", f"pass {what}.")
        for name, value, resources, what in expected
        if not isinstance(value, (str, pulumi.Output, Awaitable, *resources))
    ]
    program.refuse_errors(findings)


def _handle(
    cluster: ClusterInput, found: aws.eks.GetClusterResult | None, opts: pulumi.ResourceOptions | None
) -> ClusterHandle:
    if isinstance(cluster, eks.Cluster):
        return ClusterHandle(cluster.eks_cluster)
    if isinstance(cluster, aws.eks.Cluster):
        return ClusterHandle(cluster)
    invoke = pulumi.InvokeOptions(
        parent=opts.parent if opts else None, provider=program.provider_for("aws", opts)
    )
    return ClusterHandle(found or aws.eks.get_cluster_output(name=cluster, opts=invoke))
