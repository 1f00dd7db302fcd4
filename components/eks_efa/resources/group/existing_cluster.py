"""Checks an `EfaNodeGroup` against a cluster that eks-efa did not make."""

from __future__ import annotations

import pulumi
import pulumi_eks as eks

from eks_efa.findings import Findings
from eks_efa.plan.addons.needs import needs_of
from eks_efa.plan.group import existing
from eks_efa.plan.group.late_checks import ClusterAttributes
from eks_efa.plan.group.model import GroupPlan
from eks_efa.resources.arguments import is_made_here
from eks_efa.resources.checks import Checks
from eks_efa.resources.group.arguments import NodeGroupArguments
from eks_efa.resources.lookups.cluster import read_addons, read_contents
from eks_efa.resources.lookups.network import read_subnets


class ExistingClusterChecks:
    """Each check waits for as few Outputs as it can, so that a preview makes as many as it can."""

    def __init__(self, plan: GroupPlan, arguments: NodeGroupArguments, checks: Checks) -> None:
        self._plan = plan
        self._arguments = arguments
        self._checks = checks

    def run(self, cluster: pulumi.Input[ClusterAttributes]) -> None:
        arguments = self._arguments
        self._checks.run(self._authentication, cluster)
        self._checks.run(self._addons, cluster)
        self._checks.run(self._dns, cluster, arguments.subnet_id, *arguments.security_group_ids)

    async def _authentication(self, findings: Findings, cluster: ClusterAttributes) -> None:
        if cluster.authentication_mode == "CONFIG_MAP" and not await self._may_be_in_aws_auth():
            existing.report_aws_auth(cluster, findings)

    async def _addons(self, findings: Findings, cluster: ClusterAttributes) -> None:
        contents = await self._contents(cluster)
        existing.check_addons(self._plan, cluster, contents, findings)
        if not contents.is_made_here:  # This run may be changing its add-ons.
            names = sorted({need.addon for need in needs_of(self._plan.node)})
            found = await read_addons(self._checks.lookups.invoker, cluster, names)
            installed = {name: addon for name, addon in found.items() if addon}
            existing.check_addon_needs(self._plan, installed, findings)

    async def _dns(self, findings: Findings, cluster: ClusterAttributes, subnet_id: str, *ids: str) -> None:
        contents = await self._contents(cluster)
        if not contents.other_nodes:
            return
        lookups = self._checks.lookups
        facts = await lookups.gather(read_subnets(lookups.invoker, [subnet_id], have_routes=False))
        subnet = facts.subnets.get(subnet_id)
        security_group_ids = [*self._plan.spec.security_group_ids, *ids]
        existing.check_dns(cluster, contents, security_group_ids, subnet.cidr if subnet else None, findings)
        existing.check_tagged_groups(self._plan, cluster, contents, security_group_ids, findings)

    async def _contents(self, cluster: ClusterAttributes) -> existing.ClusterContents:
        control_plane = self._arguments.control_plane
        made_here = isinstance(control_plane, pulumi.Resource) or await is_made_here(control_plane)
        return await read_contents(self._checks.lookups.invoker, cluster, is_made_here=made_here)

    async def _may_be_in_aws_auth(self) -> bool:
        """Whether the group's role may be one that `aws-auth` lists. Only an `eks.Cluster` says which are."""
        role, cluster = self._arguments.node_role, self._arguments.control_plane
        if role is None or not isinstance(cluster, eks.Cluster):
            return role is not None
        listed = await cluster.instance_roles.future() or ()
        arns = [getattr(role, "arn", role) if isinstance(role, pulumi.Resource) else role]
        known = await pulumi.Output.all(*arns, *(listed_role.arn for listed_role in listed)).future()
        return known is None or known[0] in known[1:]  # None in a preview that has yet to make a role.
