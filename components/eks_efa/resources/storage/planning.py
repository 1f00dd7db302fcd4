"""Plans a `SharedStorage`, and checks each of its arguments as soon as that is known."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial

import pulumi

from eks_efa.findings import Findings
from eks_efa.plan import zones
from eks_efa.plan.addons.storage.standalone import check_network_arguments, plan_standalone
from eks_efa.plan.cluster.subnets import VPC_ID, check_subnet_found, check_subnet_place, subnet_in
from eks_efa.plan.facts import Facts
from eks_efa.plan.kms import check_key
from eks_efa.plan.refs import Ref
from eks_efa.plan.suppress import suppress
from eks_efa.pulumi_internals import block_on
from eks_efa.resources.arguments import KeyArnInput, PolicyArnInput, VpcId
from eks_efa.resources.arn_arguments import ArnArguments
from eks_efa.resources.checks import Checks
from eks_efa.resources.cluster_handle import ControlPlaneInput, handle_of
from eks_efa.resources.deferred import RefValues
from eks_efa.resources.group.resources import PlannedNodeGroup
from eks_efa.resources.lookups.buckets import read_buckets
from eks_efa.resources.lookups.keys_and_policies import read_boundary_and_keys
from eks_efa.resources.lookups.network import read_subnets, read_zones
from eks_efa.resources.secrets import holds_secret, read_spec
from eks_efa.spec import StorageSpec
from eks_efa.spec.aws import KeyArn
from eks_efa.spec.base import Model
from eks_efa.spec.parse import validate

_DISK_KEY = Ref("disk_key")


class _DiskKey(Model):
    disk_key: KeyArn


class StoragePlanning:
    """Makes the add-ons' plans. Raises a Refusal if the spec cannot work."""

    def __init__(
        self,
        storage: pulumi.Resource,
        spec: object,
        opts: pulumi.ResourceOptions | None,
        *,
        cluster: ControlPlaneInput,
        vpc_id: VpcId,
        node_subnet_ids: Mapping[str, pulumi.Input[str]],
        node_groups: Sequence[PlannedNodeGroup],
        disk_key: KeyArnInput,
        permissions_boundary: PolicyArnInput,
    ) -> None:
        self.spec = read_spec(StorageSpec, spec)
        self.checks = Checks(storage, opts, suppressed=self.spec.suppress, has_secrets=holds_secret(spec))
        found = self.checks.lookups.cluster(cluster) if isinstance(cluster, str) else cluster
        self._facts = block_on(self._read_facts())

        findings = Findings()
        groups = [group.plan for group in node_groups]
        self.plans = plan_standalone(
            self.spec, groups, _DISK_KEY if disk_key else None, self._facts, findings
        )
        check_network_arguments(self.spec, vpc_id is not None, node_subnet_ids, self._facts, findings)
        by_group = {group.name: group.spec.suppress for group in groups}
        self.checks.add_filtered(suppress(findings, self.spec.suppress, by_group).findings)
        ArnArguments(permissions_boundary=permissions_boundary).check(self.checks)
        self.values = self._checked_values(disk_key, vpc_id, node_subnet_ids)
        self.checks.refuse_errors()
        self.handle = handle_of(found, opts)

    async def _read_facts(self) -> Facts:
        invoker = self.checks.lookups.invoker
        storage = self.spec.storage
        keys = [entry.lustre.kms_key for entry in storage.values() if entry.lustre]
        return await self.checks.lookups.gather(
            read_zones(invoker),
            read_buckets(invoker, storage),
            read_boundary_and_keys(invoker, self.checks.lookups.region, None, None, *keys),
        )

    def _checked_values(
        self, disk_key: KeyArnInput, vpc_id: VpcId, node_subnet_ids: Mapping[str, pulumi.Input[str]]
    ) -> RefValues:
        """Each value resolves once it has been checked, so the resource that uses it waits for that check."""
        values: dict[Ref, pulumi.Input[str]] = {}
        if disk_key:
            values[_DISK_KEY] = self.checks.run(self._checked_key, disk_key)
        if vpc_id:
            values[VPC_ID] = vpc_id
            for zone, id_ in node_subnet_ids.items():
                subnet = subnet_in(zones.zone_id(zone, self._facts))
                values[subnet] = self.checks.run(partial(self._checked_subnet, zone), id_, vpc_id)
        return values

    async def _checked_subnet(self, zone: str, findings: Findings, id_: str, vpc_id: str) -> str:
        subnets = await read_subnets(self.checks.lookups.invoker, [id_], have_routes=False)
        facts = self._facts._replace(**subnets)
        check_subnet_found(id_, facts, findings.at("node_subnet_ids", zone))
        check_subnet_place(id_, vpc_id, zone, facts, findings.at("node_subnet_ids", zone))
        return id_

    async def _checked_key(self, findings: Findings, arn: str) -> str:
        """Unlike a key for nodes' disks, this one need not admit Auto Scaling."""
        valid, errors = validate(_DiskKey, {"disk_key": arn})
        for error in errors:
            findings.at("disk_key").error("invalid-argument", arn, error.reason, error.fix)
        if valid:
            facts = await self.checks.lookups.for_keys(None, None, valid.disk_key)
            check_key(valid.disk_key, facts, findings.at("disk_key"))
        return arn
