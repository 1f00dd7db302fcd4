"""Checks that nodes can work in a cluster that another tool made. `findings` is at the group."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from ipaddress import IPv4Network
from typing import NamedTuple

from eks_efa.findings import Findings, Level
from eks_efa.plan.addons import monitoring_agent
from eks_efa.plan.addons.base import EksAddon
from eks_efa.plan.addons.needs import needs_of
from eks_efa.plan.group.late_checks import ClusterAttributes
from eks_efa.plan.group.model import GroupPlan
from eks_efa.plan.versions import before

CORE_ADDONS = ("vpc-cni", "kube-proxy", "coredns")
DNS_PORT = 53

_NO_LOAD_BALANCERS = "node.kubernetes.io/exclude-from-external-load-balancers"


class OtherNodes(NamedTuple):
    """Running nodes that share a security group, and are not in the cluster security group."""

    size: int
    # For each of their security groups, the ids and CIDR blocks that it admits to the DNS port.
    dns_sources: Mapping[str, frozenset[str]]


@dataclass(frozen=True, kw_only=True)
class ClusterContents:
    """What runs in a cluster. What could not be read is empty or None."""

    is_made_here: bool = False  # By the same program.
    has_nodes: bool | None = None
    other_nodes: tuple[OtherNodes, ...] = ()
    tagged_security_groups: frozenset[str] = frozenset()
    missing_addons: tuple[str, ...] = ()  # Of CORE_ADDONS.


def may_lack_addons(cluster: ClusterAttributes, contents: ClusterContents) -> bool:
    """Whether the absence of an EKS add-on says anything.

    EKS does not list a self-managed add-on, which is what Pulumi's clusters get by default. Running nodes
    show that the cluster has one kind or the other, unless they are Auto Mode's, which need neither.
    """
    return cluster.is_auto_mode or (contents.has_nodes is False and not contents.is_made_here)


def report_aws_auth(cluster: ClusterAttributes, findings: Findings) -> None:
    """EKS adds a managed group's role to `aws-auth`, and a tool that writes that ConfigMap removes it."""
    at = findings.at("cluster")
    if cluster.is_from_pulumi_eks:
        reason = (
            "Its nodes join through aws-auth, and pulumi-eks writes that ConfigMap with its own roles alone. "
            "The new nodes would lose access at its next change."
        )
        fix = (
            "give the cluster authentication_mode=API_AND_CONFIG_MAP, "
            "or pass node_role= one of its instance_roles."
        )
        at.error("aws-auth-overwritten", None, reason, fix)
    else:
        reason = "Its nodes join through aws-auth. They lose access if a tool rewrites that ConfigMap."
        fix = "set the authentication mode to API_AND_CONFIG_MAP, or pass node_role= a role that it lists."
        at.warn("aws-auth-overwritten", None, reason, fix)


def check_addons(
    plan: GroupPlan, cluster: ClusterAttributes, contents: ClusterContents, findings: Findings
) -> None:
    """Only warns of a cluster that this program makes, since its add-ons may be yet to come."""
    at = findings.at("cluster")
    missing = list(contents.missing_addons)
    if contents.has_nodes is False and not (cluster.is_auto_mode or contents.is_made_here):
        # EKS cannot install CoreDNS until there is a node for it.
        missing = [addon for addon in missing if addon != "coredns"]
        if any(taint.effect != "PreferNoSchedule" for taint in plan.node.taints):
            reason = "It has no running node, and this group's taints keep CoreDNS off it."
            fix = "add a group with no taints, unless CoreDNS runs on Fargate."
            at.warn("cluster-has-no-nodes", None, reason, fix)
    if missing:
        why = (
            "Auto Mode serves only its own nodes, and the cluster" if cluster.is_auto_mode else "The cluster"
        )
        reason = f"{why} lacks these EKS add-ons, which the new nodes need: {', '.join(missing)}."
        fix = (
            f"install each first, as with `aws eks create-addon --cluster-name {cluster.name} --addon-name "
            f"{missing[0]}`. If you run your own in their place, suppress this rule."
        )
        level: Level = "warning" if contents.is_made_here else "error"
        at.add(level, "core-addon-missing", None, reason, fix)


def check_addon_needs(plan: GroupPlan, addons: Mapping[str, EksAddon], findings: Findings) -> None:
    """Checks the versions of the EKS add-ons that are installed. Their settings may be made in other ways."""
    for need in needs_of(plan.node):
        version = addons[need.addon].version if need.addon in addons else None
        if version and need.oldest and before(version, need.oldest):
            reason = f"Its {need.addon} add-on is at {version}, with which {need.purpose}."
            fix = f"first update it to {need.oldest} or later."
            findings.at("cluster").error("addon-need-unmet", None, reason, fix)
    agent, type_name = addons.get(monitoring_agent.NAME), plan.spec.instance_type
    lists_type = agent and type_name in json.dumps(agent.configuration.get("dcgmAgent", {}))
    if agent and plan.spec.repair and monitoring_agent.needs_affinity(plan.node) and not lists_type:
        reason = f"No DCGM pod runs on {type_name}, so repair would replace the nodes over and over."
        fix = f"first list that type in the dcgmAgent.affinity of the {agent.name} add-on."
        findings.at("repair").error("addon-need-unmet", True, reason, fix)
    is_tainted = any(taint.effect != "PreferNoSchedule" for taint in plan.node.taints)
    needs_toleration = plan.spec.repair and is_tainted and monitoring_agent.watches_gpus(plan.node)
    if agent and needs_toleration and not agent.configuration.get("dcgmAgent", {}).get("tolerations"):
        reason = "The agent's DCGM pod tolerates no taint, so repair would replace the nodes over and over."
        fix = f"first give the {agent.name} add-on dcgmAgent.tolerations for this group's taints."
        findings.at("repair").error("addon-need-unmet", True, reason, fix)


def check_dns(
    cluster: ClusterAttributes,
    contents: ClusterContents,
    security_group_ids: Collection[str],
    subnet_cidr: str | None,
    findings: Findings,
) -> None:
    """Refuses nodes that would be kept from any node on which CoreDNS may serve the cluster."""
    own = {cluster.security_group_id, *security_group_ids}
    for nodes in contents.other_nodes:
        sources = {source for admitted in nodes.dns_sources.values() for source in admitted}
        # Where no source is admitted, CoreDNS serves no other node today either.
        if not sources or any(_covers(source, own, subnet_cidr) for source in sources):
            continue
        # Best is a group that admits itself, as it was made for the cluster's nodes to share.
        target, source = min(
            ((group, source) for group, admitted in nodes.dns_sources.items() for source in admitted),
            key=lambda rule: (rule[0] != rule[1], not rule[1].startswith("sg-"), rule),
        )
        reason = (
            f"{nodes.size} of the cluster's nodes are in {' and '.join(sorted(nodes.dns_sources))}, which "
            "would not admit the new nodes to CoreDNS. Jobs could not find their peers by name."
        )
        fix = f"first open port {DNS_PORT} of {target} to {cluster.security_group_id}, for UDP and TCP."
        if source.startswith("sg-"):
            fix = f"pass security_group_ids={json.dumps([*security_group_ids, source])}, or {fix}"
        fix += " If CoreDNS never runs on those nodes, suppress this rule."
        findings.at("security_group_ids").error("dns-unreachable", None, reason, fix)


def check_tagged_groups(
    plan: GroupPlan,
    cluster: ClusterAttributes,
    contents: ClusterContents,
    security_group_ids: Collection[str],
    findings: Findings,
) -> None:
    tagged = sorted(
        contents.tagged_security_groups.intersection(security_group_ids) - {cluster.security_group_id}
    )
    if tagged and _NO_LOAD_BALANCERS not in plan.spec.labels:
        reason = (
            f"It has the tag {cluster.tag}, as the cluster security group does. Load balancer controllers "
            "fail on a target that has two such groups."
        )
        fix = f'add the label {_NO_LOAD_BALANCERS}: "true", which keeps the nodes out of their targets.'
        findings.at("security_group_ids").warn("security-groups-both-tagged", tagged[0], reason, fix)


def _covers(source: str, security_group_ids: Collection[str], subnet_cidr: str | None) -> bool:
    """Whether a rule's source may include the new nodes. A prefix list is not read, so it may."""
    if source.startswith("sg-"):
        return source in security_group_ids
    if source.startswith("pl-") or subnet_cidr is None:
        return True
    return IPv4Network(subnet_cidr).subnet_of(IPv4Network(source, strict=False))
