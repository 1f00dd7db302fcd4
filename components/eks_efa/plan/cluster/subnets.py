"""Chooses the subnet that serves a zone. The choice depends on `network` alone, never on the groups."""

from __future__ import annotations

from eks_efa.findings import Findings
from eks_efa.plan import zones
from eks_efa.plan.facts import Facts
from eks_efa.plan.refs import Ref
from eks_efa.spec import Network

VPC_ID = Ref("network.vpc")

# Stands in for a VPC whose ids are Outputs. It is checked once they are known.
DEFERRED_IDS = {"vpc_id": "(an Output)", "subnet_ids": [], "node_subnets": {}}


def is_deferred(network: Network) -> bool:
    return network.vpc_id == DEFERRED_IDS["vpc_id"]


def subnet_in(zone: str) -> Ref:
    """The id of the subnet for nodes in a zone."""
    return Ref(f"network.subnet.{zone}")


def zone_number(zone: str) -> int:
    """N of the zone id `region-azN`, if a new VPC has room for that zone. Otherwise 0."""
    _, _, suffix = zone.partition("-")
    return int(suffix[2]) if len(suffix) == 3 and "az1" <= suffix <= "az7" else 0


def check_new_vpc_zone(zone: str, facts: Facts, findings: Findings) -> None:
    """Refuses a zone that a new VPC has no room for."""
    zone_id = zones.zone_id(zone, facts)
    is_local_zone = zone_id.startswith(f"{facts.region}-")
    if is_local_zone or (zones.is_zone_id(zone_id) and not zone_number(zone_id)):
        reason = "A new VPC has subnets for the Availability Zones az1 to az7 only."
        fix = "give a VPC with a subnet there: see network.vpcId."
        findings.error("zone-without-subnet", zone, reason, fix)


def existing_subnets(zone: str, network: Network, facts: Facts, findings: Findings) -> tuple[str, ...]:
    """The zone's subnet in a VPC that exists. Offline, every subnet that it may turn out to be."""
    zone_id = zones.zone_id(zone, facts)
    listed = [(_zone_of(key, id_, facts), id_) for key, id_ in network.node_subnets.items()]
    if found := [id_ for listed_zone, id_ in listed if listed_zone == zone_id]:
        return (found[-1],)
    unresolved = sorted(id_ for listed_zone, id_ in listed if not zones.differ(listed_zone, zone_id))
    control_plane = sorted(set(network.subnet_ids))
    if not facts.live:
        return (*unresolved, *control_plane)
    subnet_ids, node_subnets = network.key_names["subnet_ids"], network.key_names["node_subnets"]
    if unresolved and facts.zone_ids is None and zones.is_zone_id(zone_id):
        reason = f"Whether {unresolved[0]} of {node_subnets} is in this zone could not be read."
        findings.error("zone-without-subnet", zone, reason, "try again, or list that subnet by its zone id.")
        return ()
    found = [id_ for id_ in control_plane if (subnet := facts.subnets.get(id_)) and subnet.zone_id == zone_id]
    if len(found) != 1:
        reason = f"{len(found)} of {subnet_ids} are known to be in this zone, and exactly one must be."
        fix = f"add `{zone_id}: subnet-...` to {node_subnets}."
        if not found and any(id_ not in facts.subnets for id_ in control_plane):
            fix = f"try again if a look-up failed, or {fix}"
        findings.error("zone-without-subnet", zone, reason, fix)
    return tuple(found)


def check_subnet_found(id_: str, facts: Facts, findings: Findings) -> None:
    if id_ in facts.subnets and facts.subnets[id_] is None:
        reason = f"{facts.region} has no such subnet."
        findings.error("subnet-not-found", id_, reason, "check the id and the region.")


def check_subnet_place(id_: str, vpc_id: str, zone: str | None, facts: Facts, findings: Findings) -> None:
    """Refuses a subnet that is known to be in another VPC or zone."""
    subnet = facts.subnets.get(id_)
    if subnet and subnet.vpc_id != vpc_id:
        findings.error("subnet-mismatch", id_, f"It is in {subnet.vpc_id}.", f"use a subnet of {vpc_id}.")
    elif subnet and zone and _is_elsewhere(subnet.zone_id, zone, facts):
        reason = f"It is in {subnet.zone_id}."
        findings.error("subnet-mismatch", id_, reason, f"give a subnet that is in {zone}.")


def _is_elsewhere(zone_id: str, zone: str, facts: Facts) -> bool:
    can_tell = zones.is_zone_id(zone) or facts.zone_ids is not None
    return can_tell and zones.zone_id(zone, facts) != zone_id


def _zone_of(key: str, id_: str, facts: Facts) -> str:
    """The zone of an entry of `nodeSubnets`. The subnet tells it where the zones could not be read."""
    subnet = facts.subnets.get(id_)
    if subnet and not zones.is_zone_id(key) and facts.zone_ids is None:
        return subnet.zone_id
    return zones.zone_id(key, facts)
