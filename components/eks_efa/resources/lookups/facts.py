"""Gathers a component's look-ups, all sent at once, into the facts that its plan takes."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Sequence
from typing import Any, cast

import pulumi
import pulumi_aws as aws

from eks_efa.plan.cluster.planner import system_group
from eks_efa.plan.facts import FactFields, Facts
from eks_efa.pulumi_internals import block_on
from eks_efa.resources import plain_mocks
from eks_efa.resources.lookups import (
    buckets,
    capacity,
    control_plane,
    identity,
    instance_types,
    keys_and_policies,
    network,
)
from eks_efa.resources.lookups.invoke import Invoker, LookupUnavailable, NoAnswer
from eks_efa.resources.run_context import RunRefusal
from eks_efa.spec import ClusterSpec, NodeGroupSpec


class Lookups:
    """The look-ups of one component."""

    def __init__(self, opts: pulumi.ResourceOptions | None) -> None:
        self.invoker = Invoker(opts)
        self._is_region_assumed = False
        self.region = self._read_region()

    def _read_region(self) -> str:
        """The provider's region. Raises a Refusal if it cannot be read."""
        try:
            if region := block_on(self.invoker.require("the region", aws.get_region)).region:
                return region
            cause = "the provider's settings are not known yet."
        except NoAnswer:
            configured = plain_mocks.configured_region(self.invoker.provider)
            self._is_region_assumed = configured is None
            return configured or plain_mocks.assumed_region()
        except LookupUnavailable as error:
            cause = str(error)
        reason = f"The AWS region could not be read: {cause}"
        fix = "check your AWS credentials, and give aws:region or the provider's region as a plain value."
        raise RunRefusal.of("region-unreadable", reason, fix)

    def cluster(self, name: str) -> aws.eks.GetClusterResult:
        """A cluster that exists. Raises a Refusal if it cannot be read."""
        if name.startswith("arn:"):
            reason, fix = "This is an ARN.", f"pass its name, {name.rpartition('/')[2]}."
        else:
            try:
                if found := block_on(self._find_cluster(name)):
                    return found
                reason, fix = "The region has no such cluster.", "check the name and the provider's region."
            except LookupUnavailable as error:
                reason, fix = f"The cluster could not be read: {error}", "allow eks:DescribeCluster."
        raise RunRefusal.of("cluster-unreadable", reason, fix, at=("cluster",), value=name)

    async def _find_cluster(self, name: str) -> aws.eks.GetClusterResult | None:
        """By token, as `ClusterHandle` takes a cluster whatever attributes the mocks leave out."""
        result: Any = aws.eks.GetClusterResult
        token = "aws:eks/getCluster:getCluster"
        try:
            found = await self.invoker.find_by_token("eks:DescribeCluster", token, {"name": name}, result)
        except NoAnswer:
            found = result(name=name)
        return cast("aws.eks.GetClusterResult | None", found)

    async def for_cluster(self, name: str, spec: ClusterSpec) -> Facts:
        self._assume_region_for(spec.node_groups)
        return await self.for_groups(
            [system_group(spec, self.region), *spec.node_groups],
            network.read_subnets(self.invoker, network.subnets_named_in(spec)),
            buckets.read_buckets(self.invoker, spec.storage),
            network.read_endpoints(self.invoker, spec, self.region),
            identity.read_creator(self.invoker, name, spec),
            keys_and_policies.read_for_cluster(self.invoker, spec, self.region),
            control_plane.read_log_group(self.invoker, spec),
            control_plane.read_addon_versions(self.invoker, spec),
        )

    async def for_groups(self, groups: Sequence[NodeGroupSpec], *others: Awaitable[FactFields]) -> Facts:
        """The facts that every group needs, and those that the `others` read."""
        self._assume_region_for(groups)
        return await self.gather(
            network.read_zones(self.invoker),
            instance_types.read_instance_types(self.invoker, groups),
            capacity.read_capacity(self.invoker, groups),
            *others,
        )

    async def for_keys(self, boundary: str | None, disk_key: str | None, *others: str | None) -> Facts:
        return await self.gather(
            keys_and_policies.read_boundary_and_keys(self.invoker, self.region, boundary, disk_key, *others)
        )

    async def gather(self, *reads: Awaitable[FactFields]) -> Facts:
        """Where mocks have left answers out, the plan is made as it is offline."""
        results = await asyncio.gather(*map(_if_answered, reads))
        fields = {name: value for found in results for name, value in found.items()}
        live = not self.invoker.lacks_answers
        return Facts(region=self.region, live=live, denials=self.invoker.denials, **fields)

    def _assume_region_for(self, groups: Sequence[NodeGroupSpec]) -> None:
        if self._is_region_assumed:
            self.region = plain_mocks.assumed_region(groups)


async def _if_answered(read: Awaitable[FactFields]) -> FactFields:
    try:
        return await read
    except NoAnswer:
        return {}
