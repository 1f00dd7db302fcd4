"""One view of a cluster, whichever way it was made."""

from __future__ import annotations

from functools import cached_property, partial
from typing import Any, cast

import pulumi
import pulumi_aws as aws
import pulumi_eks as eks

from eks_efa.plan.facts import UNBUILT_CLUSTER, ClusterInfo
from eks_efa.plan.group.late_checks import ClusterAttributes
from eks_efa.resources import plain_mocks
from eks_efa.resources.run_context import provider_for, this_run

ControlPlaneInput = eks.Cluster | aws.eks.Cluster | pulumi.Input[str]

# A look-up has these blocks under a plural name, and in a list.
_LOOKED_UP_AS = {
    "access_config": "access_configs",
    "certificate_authority": "certificate_authorities",
    "compute_config": "compute_configs",
    "kubernetes_network_config": "kubernetes_network_configs",
}
_ATTRIBUTE_PATHS = (
    "name",
    "vpc_config.vpc_id",
    "vpc_config.cluster_security_group_id",
    "vpc_config.endpoint_private_access",
    "vpc_config.public_access_cidrs",
    "kubernetes_network_config.ip_family",
    "access_config.authentication_mode",
    "compute_config.enabled",
    "tags",
)


class ClusterHandle:
    """A cluster's attributes as Outputs, which are made once and shared by all its groups."""

    def __init__(
        self,
        cluster: pulumi.Input[aws.eks.Cluster | aws.eks.GetClusterResult],
        *,
        is_eks_component: bool = False,
    ) -> None:
        # Through apply, as Output.from_input would turn a look-up's objects into dicts.
        self._cluster: pulumi.Output[Any] = pulumi.Output.from_input(None).apply(lambda _: cluster)
        self._is_eks_component = is_eks_component
        self.name = self._text("name", UNBUILT_CLUSTER.name)
        self.version = self._text("version", "1.35")
        self.security_group_id = self._text("vpc_config.cluster_security_group_id", "CLUSTER-SECURITY-GROUP")
        self.vpc_id = self._text("vpc_config.vpc_id", "CLUSTER-VPC")

    @cached_property
    def arn(self) -> pulumi.Output[str]:
        return self._text("arn", "CLUSTER-ARN")

    @cached_property
    def role_arn(self) -> pulumi.Output[str]:
        return self._text("role_arn", "CLUSTER-ROLE")

    @cached_property
    def role_name(self) -> pulumi.Output[str]:
        return self.role_arn.apply(lambda arn: arn.rpartition("/")[2])

    @cached_property
    def info(self) -> pulumi.Output[ClusterInfo]:
        return pulumi.Output.all(
            self.name,
            self._text("endpoint", UNBUILT_CLUSTER.endpoint),
            self._text("certificate_authority.data", UNBUILT_CLUSTER.certificate_authority),
            self._text("kubernetes_network_config.service_ipv4_cidr", UNBUILT_CLUSTER.service_cidr),
        ).apply(lambda values: ClusterInfo(*values))

    @cached_property
    def attributes(self) -> pulumi.Output[ClusterAttributes]:
        values = pulumi.Output.all(**{path: self._get(path) for path in _ATTRIBUTE_PATHS})
        return values.apply(partial(_as_attributes, is_eks_component=self._is_eks_component))

    def _text(self, path: str, placeholder: str) -> pulumi.Output[str]:
        return plain_mocks.or_placeholder(self._get(path), placeholder)

    def _get(self, path: str) -> pulumi.Output[Any]:
        name, _, key = path.partition(".")
        value: pulumi.Output[Any] = self._cluster.apply(partial(_attribute, name=name))
        return value.apply(partial(_in_block, key=key)) if key else value


def attributes_of(cluster: aws.eks.GetClusterResult) -> ClusterAttributes | None:
    """The attributes of a cluster that was looked up. None if mocks left out its VPC."""
    parts = {path: path.partition(".") for path in _ATTRIBUTE_PATHS}
    values = {path: _in_block(_attribute(cluster, name), key) for path, (name, _, key) in parts.items()}
    return _as_attributes(values) if values["vpc_config.cluster_security_group_id"] else None


def handle_of(
    cluster: ControlPlaneInput | aws.eks.GetClusterResult,
    opts: pulumi.ResourceOptions | None = None,
) -> ClusterHandle:
    """Returns the run's handle for a cluster. A name is looked up with the parent and provider in `opts`."""
    provider = provider_for("aws", opts)
    known = this_run().cluster_handles
    key = (cluster, provider)
    if key not in known:
        if isinstance(cluster, eks.Cluster):
            known[key] = ClusterHandle(cluster.eks_cluster, is_eks_component=True)
        elif isinstance(cluster, aws.eks.Cluster | aws.eks.GetClusterResult):
            known[key] = ClusterHandle(cluster)
        else:
            invoke = pulumi.InvokeOptions(parent=opts.parent if opts else None, provider=provider)
            known[key] = handle = ClusterHandle(aws.eks.get_cluster_output(name=cluster, opts=invoke))
            if plain_mocks.are_in_use():
                handle.name = pulumi.Output.from_input(cluster)
    return cast("ClusterHandle", known[key])


def _attribute(cluster: object, name: str) -> Any:
    """An Output of a resource, or a plain value of a look-up. Mocks may give no cluster at all."""
    if isinstance(cluster, aws.eks.GetClusterResult):
        return getattr(cluster, _LOOKED_UP_AS.get(name, name))
    return cluster and getattr(cluster, name)


def _in_block(block: Any, key: str) -> Any:
    """A key's value in a nested block, which may be absent. With no key, the value itself."""
    if key and isinstance(block, list):
        block = next(iter(block), None)
    return getattr(block, key) if key and block else block or None


def _as_attributes(values: dict[str, Any], *, is_eks_component: bool = False) -> ClusterAttributes:
    # pulumi-eks gives its clusters this tag, by which one from another stack is known.
    has_its_tag = (values["tags"] or {}).get("Name", "").endswith("-eksCluster")
    return ClusterAttributes(
        name=values["name"],
        vpc_id=values["vpc_config.vpc_id"],
        security_group_id=values["vpc_config.cluster_security_group_id"],
        ip_family=values["kubernetes_network_config.ip_family"] or "ipv4",
        authentication_mode=values["access_config.authentication_mode"] or "CONFIG_MAP",
        has_private_endpoint=bool(values["vpc_config.endpoint_private_access"]),
        public_cidrs=tuple(values["vpc_config.public_access_cidrs"] or ["0.0.0.0/0"]),
        is_auto_mode=bool(values["compute_config.enabled"]),
        is_from_pulumi_eks=is_eks_component or has_its_tag,
    )
