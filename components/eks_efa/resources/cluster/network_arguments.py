"""The VPC and subnets that `EfaCluster` takes as arguments, which may be Outputs."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any

import pulumi

from eks_efa.findings import Finding, Findings
from eks_efa.plan import zones
from eks_efa.plan.cluster.model import ClusterPlan
from eks_efa.plan.cluster.planner import plan_cluster
from eks_efa.plan.cluster.subnets import DEFERRED_IDS, existing_subnets
from eks_efa.plan.facts import Facts
from eks_efa.resources import run_context
from eks_efa.resources.arguments import holds_output, is_made_here, is_output
from eks_efa.resources.checks import Checks
from eks_efa.resources.cluster.network import ClusterNetwork
from eks_efa.resources.cluster.network_ids import NetworkIds, SubnetIds, network_ids
from eks_efa.resources.lookups.invoke import Invoker
from eks_efa.resources.lookups.network import read_endpoints, read_subnets, subnets_named_in
from eks_efa.spec import ClusterSpec, Network
from eks_efa.spec.parse import validate

# By the field of `Network` that each stands for.
_ARGUMENTS = {"vpc_id": "vpc_id", "subnet_ids": "subnet_ids", "node_subnets": "node_subnet_ids"}


class _NetworkOfOutputs(Network):
    """A `Network` whose messages name the arguments, since a key would not take an Output."""

    key_names = _ARGUMENTS


class NetworkArguments:
    """Each argument stands for a key of `network`. The checks that need an Output wait for it."""

    def __init__(
        self,
        vpc_id: pulumi.Input[str] | None,
        subnet_ids: SubnetIds | None,
        node_subnet_ids: Mapping[str, pulumi.Input[str]] | None,
    ) -> None:
        values = dict(zip(_ARGUMENTS, (vpc_id, subnet_ids, node_subnet_ids), strict=True))
        self._arguments: dict[str, Any] = {key: value for key, value in values.items() if value is not None}
        self._keys: dict[str, Any] = {}  # Those of `network`, with the arguments among them.

    @property
    def are_deferred(self) -> bool:
        return holds_output(self._arguments)

    def merged_into(self, spec: ClusterSpec) -> ClusterSpec:
        """The spec with the plain arguments in it, or with a stand-in VPC if any is an Output."""
        if not self._arguments:
            return spec
        self._keys = spec.network.model_dump(exclude_defaults=True) | self._arguments
        run_context.refuse_errors(self._conflicts(spec.network))
        network, found = validate(
            _NetworkOfOutputs if self.are_deferred else Network, _with_samples(self._keys)
        )
        if network is None:
            raise run_context.RunRefusal(map(self._at_argument, found))
        if self.are_deferred:
            # The zones are plain, and are kept as the model spells them.
            ids = self._keys.get("node_subnets", {}).values()
            self._keys["node_subnets"] = dict(zip(network.node_subnets, ids, strict=False))
            network = network.model_copy(update=DEFERRED_IDS)
        return spec.model_copy(update={"network": network})

    def ids(self, plan: ClusterPlan, new_vpc: ClusterNetwork | None, cluster: pulumi.Resource) -> NetworkIds:
        """The ids of the VPC and subnets, from the arguments if any is an Output, and else from the plan."""
        if not self.are_deferred:
            return network_ids(plan, new_vpc)
        # Each id depends on as few Outputs as it can, so that a new subnet leaves the rest known.
        invoker = Invoker(pulumi.ResourceOptions(parent=cluster))
        facts = plan.context.facts
        control_plane = pulumi.Output.from_input(self._keys["subnet_ids"]).apply(lambda ids: sorted(set(ids)))
        listed = {zones.zone_id(zone, facts): id_ for zone, id_ in self._keys["node_subnets"].items()}

        @cache
        def subnet(zone: str) -> pulumi.Input[str]:
            return listed.get(zone) or control_plane.apply(partial(_subnet_among, invoker, facts, zone))

        return NetworkIds(
            vpc_id=self._keys["vpc_id"],
            control_plane=control_plane,
            of_group=lambda group: [subnet(group.zone)] if group.zone else control_plane,
            of_zone={zone: subnet(zone) for zone in plan.network.zone_subnets},
        )

    def check(self, checks: Checks, plan: ClusterPlan) -> None:
        """Once the Outputs are known, plans again with the real ids and reports what is new."""

        async def check(_: Findings, keys: Mapping[str, Any]) -> None:
            network, found = validate(_NetworkOfOutputs, keys)
            if network:
                spec = plan.spec.model_copy(update={"network": network})
                facts = await self._read(checks.lookups.invoker, spec, plan.context.facts)
                found = [
                    finding for finding in plan_cluster(spec, facts).findings if finding not in plan.findings
                ]
            checks.add_filtered(map(self._at_argument, found))

        if self.are_deferred:
            checks.run(check, pulumi.Output.from_input(self._keys))

    async def _read(self, invoker: Invoker, spec: ClusterSpec, facts: Facts) -> Facts:
        """Leaves out the routes and endpoints of what this program makes, which may be yet to come."""
        made: set[str] = set()
        if await is_made_here(self._keys["subnet_ids"]):
            made.update(spec.network.subnet_ids)
        for zone, id_ in self._keys["node_subnets"].items():
            if await is_made_here(id_):
                made.add(spec.network.node_subnets[zone])
        has_endpoints = not await is_made_here(self._keys["vpc_id"])
        new, old = await asyncio.gather(
            read_subnets(invoker, made, have_routes=False),
            read_subnets(invoker, set(subnets_named_in(spec)) - made),
        )
        endpoints = await read_endpoints(invoker, spec, facts.region) if has_endpoints else {}
        return facts._replace(subnets=new["subnets"] | old["subnets"], **endpoints)

    def _conflicts(self, written: Network) -> Iterator[Finding]:
        for key in self._arguments:
            if getattr(written, key):
                reason = f"{Network.key_names[key]} is given too."
                yield Finding(
                    "error", (_ARGUMENTS[key],), None, reason, "keep one of them.", id="invalid-argument"
                )

    def _at_argument(self, finding: Finding) -> Finding:
        """Moves a finding from a key to the argument that stands for it."""
        path = finding.path[1:] if finding.path[:1] == ("network",) else finding.path
        names = {Network.model_fields[key].alias: _ARGUMENTS[key] for key in self._arguments}
        names |= {key: _ARGUMENTS[key] for key in self._arguments}
        if path and path[0] in names:
            return replace(finding, path=(names[str(path[0])], *path[1:]))
        return finding if finding.path else replace(finding, path=("network",), value=None)


async def _subnet_among(invoker: Invoker, facts: Facts, zone: str, ids: list[str]) -> str:
    facts = facts._replace(**await read_subnets(invoker, ids, have_routes=False))
    findings = Findings().at("subnet_ids")
    found = existing_subnets(zone, _NetworkOfOutputs.model_construct(subnet_ids=ids), facts, findings)
    run_context.refuse_errors(findings)
    return found[0]


def _with_samples(keys: Mapping[str, Any]) -> dict[str, Any]:
    """Puts a valid id in place of each Output, so that all else can be validated at once."""

    def subnet(index: int, value: object) -> object:
        return f"subnet-{index}" if is_output(value) else value

    samples = {"vpc_id": "vpc-0", "subnet_ids": ["subnet-0", "subnet-1"]}
    plain = {key: samples[key] if is_output(value) else value for key, value in keys.items()}
    if isinstance(ids := plain.get("subnet_ids"), list | tuple):
        plain["subnet_ids"] = [subnet(index, id_) for index, id_ in enumerate(ids)]
    if isinstance(by_zone := plain.get("node_subnets"), Mapping):
        plain["node_subnets"] = {zone: subnet(0, id_) for zone, id_ in by_zone.items()}
    return plain
