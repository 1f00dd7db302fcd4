"""Checks of a standalone group's arguments, each of which may be an Output."""

from __future__ import annotations

from dataclasses import dataclass, replace

from eks_efa.findings import Findings, Level
from eks_efa.plan.addresses import SubnetUse, check_existing_subnet
from eks_efa.plan.facts import Facts
from eks_efa.plan.group.gpu import check_gpu
from eks_efa.plan.group.image import plan_image
from eks_efa.plan.group.model import GroupPlan
from eks_efa.plan.group.planner import check_in_zone
from eks_efa.plan.usage import AccountUsage, count_reservation, count_subnet

_ANYWHERE = "0.0.0.0/0"


@dataclass(frozen=True, kw_only=True)
class ClusterAttributes:
    """What EKS reports of the cluster that a group joins."""

    name: str
    vpc_id: str
    security_group_id: str  # The cluster security group, which EKS makes and every node of ours is in.
    ip_family: str
    authentication_mode: str
    has_private_endpoint: bool
    public_cidrs: tuple[str, ...]
    is_auto_mode: bool
    is_from_pulumi_eks: bool

    @property
    def tag(self) -> str:
        """The key of the tag that the cluster's instances and security groups have."""
        return f"kubernetes.io/cluster/{self.name}"


def check_cluster_version(plan: GroupPlan, version: str, findings: Findings) -> None:
    """Repeats the checks that depend on the cluster's Kubernetes version."""
    node = replace(plan.node, context=plan.node.context._replace(version=version))
    check_gpu(node, findings.at("gpu"))
    plan.os.check(node, findings)
    plan_image(node, plan.os, findings)
    for index, block in enumerate(plan.capacity.blocks):
        if block_plan := plan.block_plans.get(block.id):
            check_cluster_version(block_plan, version, findings.at("capacity", "blocks", index))


def check_cluster(plan: GroupPlan, cluster: ClusterAttributes, findings: Findings) -> None:
    at = findings.at("cluster")
    if cluster.ip_family != "ipv4":
        reason = "The cluster uses IPv6, which eks-efa does not."
        at.error("cluster-unsupported", None, reason, "use an IPv4 cluster.")
    if plan.os.access_entry_type and cluster.authentication_mode == "CONFIG_MAP":
        reason = "These nodes join through an access entry, and the cluster takes none."
        at.error("cluster-unsupported", None, reason, "set its authentication mode to API_AND_CONFIG_MAP.")
    if not cluster.has_private_endpoint and _ANYWHERE not in cluster.public_cidrs:
        reason = (
            "The cluster has no private endpoint, so nodes can join only if their NAT gateway's address is "
            f"in {', '.join(cluster.public_cidrs)}."
        )
        at.warn("cluster-endpoint-narrow", None, reason, "turn on its endpoint_private_access.")


def check_subnet(
    plan: GroupPlan, id_: str, facts: Facts, usage: AccountUsage, findings: Findings
) -> str | None:
    """Checks the subnet's routes, room and zone. Returns the group's zone, if it is known."""
    subnet, has_internet = facts.subnets.get(id_), plan.node.context.has_internet
    uses = [SubnetUse(node, findings) for node in (*count_subnet(usage, id_, plan), plan.node)]
    check_existing_subnet(id_, uses, facts, findings.at("subnet_id"), expects_internet=has_internet)
    if subnet:
        check_in_zone(plan, subnet.zone_id, findings)
    zone = subnet.zone_id if subnet else plan.zone
    count_reservation(usage, plan, zone, findings)
    return zone


def check_subnet_vpc(id_: str, cluster: ClusterAttributes, facts: Facts, findings: Findings) -> None:
    if (subnet := facts.subnets.get(id_)) and subnet.vpc_id != cluster.vpc_id:
        reason = f"It is in {subnet.vpc_id}, and the cluster in {cluster.vpc_id}."
        findings.at("subnet_id").error("subnet-mismatch", id_, reason, "pass a subnet of the cluster's VPC.")


def check_role_arn(arn: object, findings: Findings) -> None:
    if not (isinstance(arn, str) and arn.startswith("arn:")):
        fix = "pass the role's ARN, or the role."
        findings.at("node_role").error("invalid-argument", arn, "This is not an ARN.", fix)


def check_security_group_vpc(vpc_id: str | None, cluster: ClusterAttributes, findings: Findings) -> None:
    if vpc_id and vpc_id != cluster.vpc_id:
        reason = f"It is in {vpc_id}, and the cluster in {cluster.vpc_id}."
        findings.at("efa_security_group").error(
            "invalid-argument", None, reason, "make it in the cluster's VPC."
        )


def check_placement_zone(made_for: str, zone: str | None, facts: Facts, findings: Findings) -> None:
    """Checks another group's placement group, which was `made_for` a subnet."""
    if (subnet := facts.subnets.get(made_for)) and zone not in (None, subnet.zone_id):
        reason = f"It is in {subnet.zone_id}, and the subnet in {zone}."
        fix = "use that zone, or another placement group."
        findings.at("placement_group").error("placement-group-conflict", None, reason, fix)


def check_efa_security_group(id_: str, facts: Facts, findings: Findings, *, is_made_here: bool) -> None:
    """Only warns of a security group that this program makes, since its rules may be yet to come."""
    lacking = sorted({"egress", "ingress"} - facts.self_rules[id_]) if id_ in facts.self_rules else []
    if lacking:
        reason = f"It has no {' or '.join(lacking)} rule for all traffic with itself, which EFA needs."
        fix = "add the rules, unless this run is creating them." if is_made_here else "add the rules."
        level: Level = "warning" if is_made_here else "error"
        fix += " Or pass an EfaSecurityGroup."
        findings.at("efa_security_group").add(level, "efa-security-group-rules", id_, reason, fix)
