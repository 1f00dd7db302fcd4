import itertools
from ipaddress import IPv4Network

import pytest

from eks_efa.catalog import snapshot
from tests.helpers import P5, cluster, group, plan_of


def vpc(*zones, region="us-east-1", **keys):
    groups = (group(P5, name=f"g{index}", zone=zone) for index, zone in enumerate(zones))
    return plan_of(cluster(*groups, **keys), region).network.new_vpc


def test_addresses_follow_the_zone_and_not_the_other_groups():
    alone, together = vpc("use1-az6"), vpc("use1-az3", "use1-az6", "use1-az4")
    assert alone.node_subnets["use1-az6"] == together.node_subnets["use1-az6"] == "10.0.192.0/19"
    assert alone.control_plane_subnets == together.control_plane_subnets
    assert alone.public_subnets == together.public_subnets


@pytest.mark.parametrize("cidr", ["10.0.0.0/16", "172.16.8.0/21"])
def test_subnets_fit_the_vpc_and_never_overlap(cidr):
    made = vpc(*(f"use1-az{number}" for number in range(1, 7)), network={"cidr": cidr})
    kinds = (made.control_plane_subnets, made.public_subnets, made.node_subnets)
    subnets = [IPv4Network(each) for kind in kinds for each in kind.values()]

    assert len(subnets) == 10
    assert all(each.subnet_of(IPv4Network(cidr)) and each.prefixlen <= 28 for each in subnets)
    assert not any(a.overlaps(b) for a, b in itertools.combinations(subnets, 2))


@pytest.mark.parametrize("region", snapshot.regions())
def test_the_defaults_work_in_every_region(region):
    zones = set(vpc(region=region).control_plane_subnets)
    assert len(zones) == 2
    assert zones.isdisjoint({"use1-az3", "usw1-az2", "cac1-az3"})


def test_the_control_plane_skips_a_zone_that_eks_refuses():
    zone_ids = {"us-west-1a": "usw1-az1", "us-west-1b": "usw1-az2", "us-west-1c": "usw1-az3"}
    plan = plan_of(cluster(), "us-west-1", zone_ids=zone_ids)
    assert list(plan.network.new_vpc.control_plane_subnets) == ["usw1-az1", "usw1-az3"]
