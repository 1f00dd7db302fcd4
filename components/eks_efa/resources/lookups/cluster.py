"""Looks up the nodes and add-ons of a cluster that another tool made. All its groups share the answers."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

import pulumi_aws as aws
import yaml

from eks_efa.plan.addons.base import EksAddon
from eks_efa.plan.group.existing import (
    CORE_ADDONS,
    DNS_PORT,
    ClusterContents,
    OtherNodes,
    may_lack_addons,
)
from eks_efa.plan.group.late_checks import ClusterAttributes
from eks_efa.resources.lookups.invoke import Invoker, if_available, read_available
from eks_efa.resources.lookups.network import security_group_rules

_UDP = ("udp", "17")


async def read_contents(
    invoker: Invoker, cluster: ClusterAttributes, *, is_made_here: bool
) -> ClusterContents:
    """Takes two look-ups if every node is in the cluster security group."""
    contents = await if_available(_nodes(invoker, cluster)) or ClusterContents()
    contents = replace(contents, is_made_here=is_made_here)
    if not may_lack_addons(cluster, contents):
        return contents
    addons = await read_addons(invoker, cluster, CORE_ADDONS)
    return replace(contents, missing_addons=tuple(name for name, addon in addons.items() if addon is None))


async def read_addons(
    invoker: Invoker, cluster: ClusterAttributes, names: Iterable[str]
) -> dict[str, EksAddon | None]:
    return await read_available(names, partial(_addon, invoker, cluster.name))


async def _nodes(invoker: Invoker, cluster: ClusterAttributes) -> ClusterContents:
    nodes, inside = await asyncio.gather(
        _node_addresses(invoker, cluster), _node_addresses(invoker, cluster, [cluster.security_group_id])
    )
    if nodes <= inside:
        return ClusterContents(has_nodes=bool(nodes))
    other_nodes, tagged = await asyncio.gather(
        _other_nodes(invoker, cluster, nodes - inside), if_available(_tagged_groups(invoker, cluster))
    )
    return ClusterContents(
        has_nodes=True, other_nodes=other_nodes, tagged_security_groups=tagged or frozenset()
    )


async def _other_nodes(
    invoker: Invoker, cluster: ClusterAttributes, addresses: set[str]
) -> tuple[OtherNodes, ...]:
    """Reads one node, and lets it stand for all that share a security group with it."""
    found = []
    while addresses:
        address = min(addresses)
        alike = {address}
        if groups := await _security_groups_at(invoker, cluster, address):  # It may have ended meanwhile.
            alike |= addresses & await _node_addresses(invoker, cluster, groups)
            sources = await asyncio.gather(*(_dns_sources(invoker, group) for group in groups))
            found.append(OtherNodes(len(alike), dict(zip(groups, sources, strict=True))))
        addresses = addresses - alike
    return tuple(found)


async def _node_addresses(
    invoker: Invoker, cluster: ClusterAttributes, groups: Sequence[str] = ()
) -> set[str]:
    """The IP addresses of the running nodes, or of those that are in any of these security groups."""
    filters = [{"name": "tag-key", "values": [cluster.tag]}]
    if groups:
        filters.append({"name": "instance.group-id", "values": list(groups)})
    found = await invoker.find("ec2:DescribeInstances", aws.ec2.get_instances, filters=filters)
    return set(found.private_ips or ()) if found else set()


async def _security_groups_at(invoker: Invoker, cluster: ClusterAttributes, address: str) -> list[str]:
    # By its interface, as the look-up of an instance needs the right to read its user data too.
    filters = [
        {"name": "vpc-id", "values": [cluster.vpc_id]},
        {"name": "addresses.private-ip-address", "values": [address]},
    ]
    found = await invoker.find(
        "ec2:DescribeNetworkInterfaces", aws.ec2.get_network_interface, filters=filters
    )
    return sorted(found.security_groups or ()) if found else []


async def _dns_sources(invoker: Invoker, security_group_id: str) -> frozenset[str]:
    sources = (
        # A group of another account is written ACCOUNT/ID.
        (rule.referenced_security_group_id or "").rpartition("/")[2] or rule.cidr_ipv4 or rule.prefix_list_id
        for rule in await security_group_rules(invoker, security_group_id)
        if not rule.is_egress
        and (
            rule.ip_protocol == "-1"
            or (rule.ip_protocol in _UDP and rule.from_port <= DNS_PORT <= rule.to_port)
        )
    )
    return frozenset(filter(None, sources))


async def _tagged_groups(invoker: Invoker, cluster: ClusterAttributes) -> frozenset[str]:
    filters = [{"name": "tag-key", "values": [cluster.tag]}]
    found = await invoker.find("ec2:DescribeSecurityGroups", aws.ec2.get_security_groups, filters=filters)
    return frozenset(found.ids or ()) if found else frozenset()


async def _addon(invoker: Invoker, cluster: str, name: str) -> EksAddon | None:
    found = await invoker.find("eks:DescribeAddon", aws.eks.get_addon, cluster_name=cluster, addon_name=name)
    if found is None:
        return None
    # EKS takes JSON or YAML, and the second includes the first.
    return EksAddon(name, found.addon_version, yaml.safe_load(found.configuration_values or "") or {})
