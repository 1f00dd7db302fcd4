"""Plans an `EfaCluster` from its spec and the account, before anything is registered."""

from __future__ import annotations

from collections.abc import Hashable
from functools import partial
from typing import Any

import pulumi

from eks_efa.findings import Findings
from eks_efa.plan.cluster.planner import check_resource_name, plan_cluster
from eks_efa.plan.record.components import cluster_record, found_by_lookups, with_subnets
from eks_efa.plan.record.groups import subnets_argument
from eks_efa.plan.usage import count_group_name
from eks_efa.pulumi_internals import block_on
from eks_efa.resources.arn_arguments import ArnArguments
from eks_efa.resources.checks import Checks
from eks_efa.resources.cluster.network_arguments import NetworkArguments
from eks_efa.resources.group.deployed import groups_of_cluster
from eks_efa.resources.record.guard import Guard
from eks_efa.resources.secrets import holds_secret, read_spec
from eks_efa.spec import ClusterSpec


class ClusterPlanning:
    """Makes the plan. Raises a Refusal if the spec cannot work."""

    def __init__(
        self,
        cluster: pulumi.Resource,
        name: str,
        data: object,
        network: NetworkArguments,
        arns: ArnArguments,
        opts: pulumi.ResourceOptions | None,
    ) -> None:
        self._network, self._arns = network, arns
        spec = network.merged_into(read_spec(ClusterSpec, data))
        has_secrets = holds_secret(data)
        self.checks = Checks(cluster, opts, suppressed=spec.suppress, has_secrets=has_secrets)
        self.checks.add_filtered(check_resource_name(name))
        merged = arns.merged_into(spec, self.checks)
        facts = block_on(self.checks.lookups.for_cluster(name, merged))
        facts = facts._replace(has_secrets=has_secrets, deployed_groups=groups_of_cluster(name, opts))
        self.plan = plan_cluster(merged, facts, self.checks.usage)
        self.checks.add_filtered(self.plan.findings)
        network.check(self.checks, self.plan)
        arns.check(self.checks)
        self.checks.refuse_errors()

    def guard(self, cluster: pulumi.Resource, opts: pulumi.ResourceOptions | None) -> Guard:
        """Refuses an update that would lose something. Call it once the cluster is registered."""
        plan, values, subnets = self.plan, dict(self._arns.values), {}
        if self._network.are_deferred:
            ids = self._network.ids(plan, None, cluster)
            values |= ids.values
            subnets = {subnets_argument(group.name): ids.of_group(group) for group in plan.all_groups}
        arguments = {ref.name: value for ref, value in values.items()} | subnets
        return Guard(
            cluster,
            self.checks,
            opts,
            partial(cluster_record, plan),
            with_subnets(plan, arguments),
            groups=plan.all_groups,
            also_deployed=found_by_lookups(plan),
        )

    def gate(self, guard: Guard) -> pulumi.Output[Any]:
        """An item for `depends_on` that holds a resource back until every check has passed."""
        return pulumi.Output.all(self.checks.gate(), guard.gate).apply(lambda _: None)

    def count_group_names(self, control_plane: pulumi.Resource, name: pulumi.Output[str]) -> None:
        """Records the groups' names, so that an `EfaNodeGroup` cannot reuse one."""
        self.checks.run(partial(self._count, cluster=control_plane))
        self.checks.run(self._count, self.plan.spec.name or name)

    async def _count(self, findings: Findings, cluster: Hashable) -> None:
        for group in self.plan.all_groups:
            count_group_name(self.checks.usage, cluster, group.name, findings.at(group=group.name))
