"""Plans an `EfaNodeGroup` once, and checks each of its arguments as soon as that is known."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import cast

import pulumi
import pulumi_aws as aws

from eks_efa.findings import Findings
from eks_efa.plan.facts import Facts, report_skipped_checks
from eks_efa.plan.group import late_checks
from eks_efa.plan.group.late_checks import ClusterAttributes
from eks_efa.plan.group.model import GroupPlan
from eks_efa.plan.group.standalone import plan_standalone
from eks_efa.plan.usage import check_group_count, count_capacity, count_group_name, count_placement
from eks_efa.pulumi_internals import block_on
from eks_efa.resources import plain_mocks, run_context
from eks_efa.resources.arguments import is_made_here
from eks_efa.resources.checks import Checks
from eks_efa.resources.cluster_handle import attributes_of, handle_of
from eks_efa.resources.group.arguments import NodeGroupArguments
from eks_efa.resources.group.deployed import lone_group
from eks_efa.resources.group.existing_cluster import ExistingClusterChecks
from eks_efa.resources.group.placement import subnet_of
from eks_efa.resources.group.reservation_checks import check_capacity_arguments
from eks_efa.resources.group.security_group import EfaSecurityGroup
from eks_efa.resources.lookups import network
from eks_efa.resources.secrets import holds_secret, read_spec
from eks_efa.spec import NodeGroupSpec
from eks_efa.spec.cluster import GroupArguments
from eks_efa.spec.parse import validate


class GroupPlanning:
    """Makes the plan. Raises a Refusal if the group cannot work."""

    def __init__(
        self,
        group: pulumi.Resource,
        name: str,
        spec: object,
        arguments: NodeGroupArguments,
        opts: pulumi.ResourceOptions | None,
    ) -> None:
        self._arguments = arguments
        self._make_plan(group, name, spec, opts)
        attributes = self._check_cluster()
        if attributes is not None:
            self.checks.run(self._subnet_vpc, arguments.subnet_id, attributes)
            if not arguments.efa_cluster:
                ExistingClusterChecks(self.plan, arguments, self.checks).run(attributes)
        self.zone: pulumi.Input[str | None] = self.plan.zone
        if not plain_mocks.are_in_use() or isinstance(arguments.subnet_id, str):
            self.zone = self.checks.run(self._subnet, arguments.subnet_id)
        if self.plan.placement.kind == "existing":
            self.check_placement(arguments.placement_group or self.plan.placement.name)
        if arguments.node_role is not None and not isinstance(arguments.node_role, pulumi.Resource):
            self.checks.run(self._role_arn, arguments.node_role)
        self._check_efa_security_group(arguments.efa_security_group, attributes)
        check_capacity_arguments(self.plan, arguments, self.zone, self.checks)
        arguments.arns.check(self.checks)
        self.checks.refuse_errors()

    def check_placement(self, group: object) -> None:
        """Checks that a placement group, or one of this name, has no nodes in another zone."""
        if made_for := subnet_of(group):
            self.checks.run(self._placement_subnet, made_for, self.zone)
        name = group.name if isinstance(group, aws.ec2.PlacementGroup) else group
        self.checks.run(self._placement_name, name, self.zone)

    def _make_plan(
        self, group: pulumi.Resource, name: str, data: object, opts: pulumi.ResourceOptions | None
    ) -> None:
        spec = read_spec(NodeGroupSpec, data)
        has_secrets = holds_secret(data)
        deployed = lone_group(name, spec.name or name, opts)
        name = spec.name or name
        inputs = self._arguments.plan_inputs()
        valid, invalid = validate(GroupArguments, {"name": name, "registries": self._arguments.registries})
        suppressed = (*spec.suppress, *(inputs.context.suppress if inputs.context else ()))
        self.checks = Checks(group, opts, group=name, suppressed=suppressed, has_secrets=has_secrets)
        self.checks.add_filtered(invalid)

        lookups = self.checks.lookups
        cluster = self._arguments.control_plane
        self._found = lookups.cluster(cluster) if isinstance(cluster, str) else None
        self.handle = handle_of(self._found or cluster, opts)
        subnets = network.read_subnets(lookups.invoker, filter(None, [inputs.subnet_id]))
        facts = block_on(lookups.for_groups([spec], subnets))
        facts = facts._replace(has_secrets=has_secrets, deployed_groups=deployed)

        findings = Findings(group=name)
        version = self._found.version if self._found else None
        inputs = replace(inputs, version=version, registries=valid.registries if valid else {})
        report_skipped_checks(facts.denials, findings)
        plan = plan_standalone(name, spec, inputs, facts, findings)
        if plan:
            count_capacity(self.checks.usage, [(plan, findings)], facts)
        self.checks.add(findings)
        if plan is None:
            raise run_context.RunRefusal(self.checks.found)
        self.plan: GroupPlan = plan

    def _check_cluster(self) -> ClusterAttributes | pulumi.Output[ClusterAttributes] | None:
        """Checks the cluster and the group's name in it, and returns what the subnet's checks need."""
        found = self._found
        run = self.checks.run
        run(partial(self._name, cluster=cast("Hashable", self._arguments.control_plane)))
        if not found:
            run(self._name, self.handle.name)
        if self.plan.node.context.version is None:
            run(self._version, self.handle.version)
        attributes = attributes_of(found) if found else self.handle.attributes
        return None if attributes is None else run(self._attributes, attributes)

    def _check_efa_security_group(self, group: object, cluster: object) -> None:
        if cluster is not None and isinstance(group, EfaSecurityGroup | aws.ec2.SecurityGroup):
            self.checks.run(self._security_group_vpc, group.vpc_id, cluster)
        if group is not None and not isinstance(group, EfaSecurityGroup):
            id_ = group.id if isinstance(group, aws.ec2.SecurityGroup) else group
            self.checks.run(partial(self._security_group, id_), id_)

    async def _name(self, findings: Findings, cluster: Hashable) -> None:
        check_group_count(count_group_name(self.checks.usage, cluster, self.plan.name, findings), findings)

    async def _version(self, findings: Findings, version: str) -> None:
        late_checks.check_cluster_version(self.plan, version, findings)

    async def _attributes(self, findings: Findings, cluster: ClusterAttributes) -> ClusterAttributes:
        late_checks.check_cluster(self.plan, cluster, findings)
        return cluster

    async def _subnet(self, findings: Findings, id_: str) -> str | None:
        facts = await self._read_subnet(id_)
        return late_checks.check_subnet(self.plan, id_, facts, self.checks.usage, findings)

    async def _subnet_vpc(self, findings: Findings, id_: str, cluster: ClusterAttributes) -> None:
        late_checks.check_subnet_vpc(id_, cluster, await self._read_subnet(id_), findings)

    async def _placement_subnet(self, findings: Findings, made_for: str | None, zone: str | None) -> None:
        if made_for:
            late_checks.check_placement_zone(made_for, zone, await self._read_subnet(made_for), findings)

    async def _placement_name(self, findings: Findings, name: object, zone: str | None) -> None:
        at = findings.at("placement_group")
        if isinstance(name, str):
            count_placement(self.checks.usage, name, name, self.plan, zone, at)
        elif name is not None:  # Another stack's output is None if its group has no placement group.
            at.error("invalid-argument", name, "This Output is not a name.", "pass True or False as it is.")

    async def _role_arn(self, findings: Findings, arn: object) -> None:
        late_checks.check_role_arn(arn, findings)

    async def _security_group_vpc(
        self, findings: Findings, vpc_id: str | None, cluster: ClusterAttributes
    ) -> None:
        late_checks.check_security_group_vpc(vpc_id, cluster, findings)

    async def _security_group(self, group: object, findings: Findings, id_: str) -> None:
        sources = await group.resources() if isinstance(group, pulumi.Output) else set()
        if sources & run_context.this_run().efa_security_groups:
            return
        facts = await self.checks.lookups.gather(network.read_self_rules(self.checks.lookups.invoker, [id_]))
        late_checks.check_efa_security_group(id_, facts, findings, is_made_here=await is_made_here(group))

    async def _read_subnet(self, id_: str) -> Facts:
        is_plain = isinstance(self._arguments.subnet_id, str)
        lookups = self.checks.lookups
        return await lookups.gather(network.read_subnets(lookups.invoker, [id_], have_routes=is_plain))
