"""Plans the VPC's subnets and endpoints, and assigns subnets to node groups."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from ipaddress import IPv4Network
from typing import NamedTuple

from eks_efa.catalog.regions import ZONES_WITHOUT_CONTROL_PLANE, endpoint_service
from eks_efa.findings import Findings, one_of
from eks_efa.plan import zones
from eks_efa.plan.addons.base import AddonPlan
from eks_efa.plan.addresses import SubnetUse, check_room
from eks_efa.plan.cluster.control_plane_zones import control_plane_zones
from eks_efa.plan.cluster.listed_subnets import check_listed_subnets
from eks_efa.plan.cluster.subnets import check_new_vpc_zone, existing_subnets, is_deferred, zone_number
from eks_efa.plan.facts import Facts
from eks_efa.plan.group.model import SYSTEM_GROUP, GroupPlan
from eks_efa.spec import Network

# What nodes, Session Manager and pods' AWS identities call. Images' layers come through the S3 gateway.
INTERFACE_ENDPOINTS = ("ec2", "ecr.api", "ecr.dkr", "eks", "eks-auth", "ssm", "ssmmessages", "sts")

_REFUSED_BLOCKS = {
    "0.0.0.0/8": "reserved",
    "127.0.0.0/8": "for loopback",
    "169.254.0.0/16": "link-local",
    "224.0.0.0/4": "for multicast",
}

Groups = Sequence[tuple[GroupPlan, Findings]]


class NewVpc(NamedTuple):
    """A VPC to create. Each mapping of subnets holds CIDR blocks by zone id."""

    cidr: str
    control_plane_subnets: Mapping[str, str]
    public_subnets: Mapping[str, str]  # Empty without NAT.
    node_subnets: Mapping[str, str]
    s3_endpoint: str
    interface_endpoints: Mapping[str, str]


class NetworkPlan(NamedTuple):
    new_vpc: NewVpc | None = None
    # For each group: zone ids in a new VPC, and subnet ids in one that exists.
    group_subnets: Mapping[str, tuple[str, ...]] = {}
    zone_subnets: Mapping[str, str] = {}  # The subnet in each zone of an add-on.
    endpoints: tuple[str, ...] = ()  # The services that need an interface endpoint. None with NAT.


def plan_network(
    spec: Network, groups: Groups, addons: Sequence[AddonPlan], facts: Facts, findings: Findings
) -> NetworkPlan:
    addon_zones = sorted({zone for addon in addons for zone in addon.zones})
    services = {*INTERFACE_ENDPOINTS, *(service for addon in addons for service in addon.endpoints)}
    endpoints = () if spec.egress == "nat" else tuple(sorted(services))
    if is_deferred(spec):
        return NetworkPlan(zone_subnets={zone: zone for zone in addon_zones}, endpoints=endpoints)
    if spec.vpc_id:
        return _existing_vpc(spec, groups, addon_zones, facts, findings)._replace(endpoints=endpoints)
    return _new_vpc(spec, groups, addon_zones, endpoints, facts, findings)


def _new_vpc(
    spec: Network,
    groups: Groups,
    addon_zones: Sequence[str],
    endpoints: tuple[str, ...],
    facts: Facts,
    findings: Findings,
) -> NetworkPlan:
    """Splits the block in eight: part N is for nodes in zone azN, and part 0 for the small subnets."""
    _check_cidr(spec.cidr, findings.at("cidr"))
    small, *_ = parts = list(IPv4Network(spec.cidr).subnets(3))
    slots = list(small.subnets(4))
    control_plane = control_plane_zones(facts, findings)
    group_subnets = {plan.name: (plan.zone,) if plan.zone else control_plane for plan, _ in groups}
    for plan, at in groups:
        if plan.spec.zone is None:
            _check_spread(plan, control_plane, facts, at)
        elif plan.zone:
            check_new_vpc_zone(plan.spec.zone, facts, at.at("zone"))
    used = {*control_plane, *addon_zones, *(plan.zone for plan, _ in groups if plan.zone)}
    node_subnets = {zone: str(parts[zone_number(zone)]) for zone in sorted(used) if zone_number(zone)}
    for zone, uses in _subnet_uses(groups, group_subnets).items():
        cidr = node_subnets.get(zone, str(small))  # Offline a zone name has no subnet, but all are one size.
        check_room(f"the subnet in {zone}", cidr, uses, "use a larger network.cidr, or lower the size.")
    has_nat = spec.egress == "nat"
    vpc = NewVpc(
        cidr=spec.cidr,
        control_plane_subnets={
            zone: f"{slots[zone_number(zone)].network_address}/28" for zone in control_plane
        },
        public_subnets={zone: str(slots[8 + zone_number(zone)]) for zone in control_plane if has_nat},
        node_subnets=node_subnets,
        s3_endpoint=endpoint_service(facts.region, "s3"),
        interface_endpoints={name: endpoint_service(facts.region, name) for name in endpoints},
    )
    return NetworkPlan(
        new_vpc=vpc,
        group_subnets=group_subnets,
        zone_subnets={zone: zone for zone in addon_zones},
        endpoints=endpoints,
    )


def _check_cidr(cidr: str, findings: Findings) -> None:
    for block, use in _REFUSED_BLOCKS.items():
        if IPv4Network(cidr).overlaps(IPv4Network(block)):
            reason = f"A VPC cannot use {block}, which is {use}."
            findings.error("invalid-value", cidr, reason, "use a private block, such as 10.0.0.0/16.")


def _existing_vpc(
    spec: Network, groups: Groups, addon_zones: Sequence[str], facts: Facts, findings: Findings
) -> NetworkPlan:
    control_plane = tuple(sorted(set(spec.subnet_ids)))
    zone_of_subnet = {id_: subnet.zone_id for id_ in control_plane if (subnet := facts.subnets.get(id_))}
    group_subnets: dict[str, tuple[str, ...]] = {}
    for plan, at in groups:
        if plan.spec.zone is None:
            group_subnets[plan.name] = control_plane
            _check_spread(plan, sorted(set(zone_of_subnet.values())), facts, at)
        elif plan.zone:
            group_subnets[plan.name] = existing_subnets(plan.spec.zone, spec, facts, at.at("zone"))
    # An add-on reports its own findings on its zone.
    found = {zone: existing_subnets(zone, spec, facts, Findings()) for zone in addon_zones}
    _check_control_plane_zones(spec, zone_of_subnet, findings.at("subnetIds"))
    used_zones = {*addon_zones, *(plan.zone for plan, _ in groups if plan.zone)}
    check_listed_subnets(spec, _subnet_uses(groups, group_subnets), used_zones, facts, findings)
    if spec.egress == "endpoints":
        findings.unchecked("that the VPC has the endpoints that nodes need")
    if facts.missing_endpoints:
        reason = f"The VPC has no endpoint for {one_of(facts.missing_endpoints)}, so nodes may never join."
        findings.at("egress").warn(
            "vpc-endpoint-missing", spec.egress, reason, "add them, unless another VPC shares its own."
        )
    return NetworkPlan(
        group_subnets=group_subnets, zone_subnets={zone: ids[0] for zone, ids in found.items() if ids}
    )


def _check_spread(plan: GroupPlan, control_plane: Sequence[str], facts: Facts, findings: Findings) -> None:
    """Checks that the control plane's zones offer the type of a group that names no zone."""
    name = plan.spec.instance_type
    if plan.why_one_zone:
        return
    if plan.name == SYSTEM_GROUP:
        zones.check_offered(
            name, control_plane, name, facts, findings.at("instanceType"), fix="use another type."
        )
    else:
        can_move = zones.offering_zones(name, facts)
        fix = f"groups with no zone run there, so name one: {zones.where_offered(name, facts)}"
        at = findings.at("zone" if can_move else "instanceType")
        zones.check_offered(name, control_plane, None, facts, at, fix=fix if can_move else None)


def _check_control_plane_zones(spec: Network, zone_of: Mapping[str, str], findings: Findings) -> None:
    for id_, zone in zone_of.items():
        if zone in ZONES_WITHOUT_CONTROL_PLANE:
            reason = f"EKS puts no control plane in {zone}."
            findings.at(spec.subnet_ids.index(id_)).error(
                "control-plane-zones", id_, reason, f"move it to {spec.key_names['node_subnets']}."
            )
    if zone_of.keys() == set(spec.subnet_ids) and len(set(zone_of.values())) < 2:
        findings.error(
            "control-plane-zones",
            spec.subnet_ids,
            "These are all in one zone, and EKS needs two.",
            "add another zone's.",
        )


def _subnet_uses(groups: Groups, group_subnets: Mapping[str, tuple[str, ...]]) -> dict[str, list[SubnetUse]]:
    uses = defaultdict(list)
    for plan, findings in groups:
        subnets = group_subnets.get(plan.name, ())
        for subnet in subnets:
            uses[subnet].append(SubnetUse(plan.node, findings, len(subnets)))
    return uses
