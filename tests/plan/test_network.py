import itertools
import re
from ipaddress import IPv4Network

import pytest

from eks_efa.catalog import snapshot
from eks_efa.catalog.regions import endpoint_service
from eks_efa.plan.changes import changes
from eks_efa.plan.facts import Denial, Subnet
from eks_efa.plan.impact import REFUSED
from eks_efa.spec.base import Edit
from tests.helpers import P5, REGION, ZONE, cluster, findings_of, group, plan_of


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
    subnets = [IPv4Network(subnet) for kind in kinds for subnet in kind.values()]

    assert len(subnets) == 10
    assert all(subnet.subnet_of(IPv4Network(cidr)) and subnet.prefixlen <= 28 for subnet in subnets)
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


ACTION = "ec2:DescribeAvailabilityZones"
THROTTLED = Denial(ACTION, "RequestLimitExceeded: Request limit exceeded.")
DENIED = Denial(ACTION, "UnauthorizedOperation: You are not authorized to perform this operation.")
VPC = {"vpcId": "vpc-1", "subnetIds": ["subnet-1", "subnet-2"]}
SUBNETS = {f"subnet-{n}": Subnet("vpc-1", f"apne1-az{n}", "10.0.0.0/19", 8000) for n in (1, 2, 4)}


def errors(spec, **facts):
    return [(finding.id, finding.key) for finding in findings_of(spec, **facts)]


def test_a_throttled_zone_look_up_stops_a_new_vpc_and_says_to_try_again():
    (error,) = findings_of(cluster(group()), live=True, denials=(THROTTLED,))

    assert (error.id, error.fix) == ("zones-unreadable", "try again.")
    assert errors(cluster(network=VPC), live=True, denials=(THROTTLED,), subnets=SUBNETS) == []


def test_a_denied_zone_look_up_goes_on_unless_the_offerings_show_other_zones():
    def ids(*offered):
        facts = {"live": True, "denials": (DENIED,), "offerings": {"m6i.large": offered}}
        return [finding.id for finding in findings_of(cluster(), "ap-northeast-2", **facts)]

    assert ids("apne2-az1", "apne2-az2", "apne2-az3") == []
    assert ids("apne2-az2", "apne2-az3") == ["zone-not-offered"]


def test_a_zone_that_the_bundled_data_lacks_stops_a_run_that_cannot_read_the_zones(monkeypatch):
    monkeypatch.setattr(snapshot, "zones", lambda region: ("apne1-az2", "apne1-az4"))
    offerings = {"m6i.large": ("apne1-az1", "apne1-az2", "apne1-az4")}

    found = errors(cluster(), live=True, denials=(DENIED,), offerings=offerings)

    assert found == [("zones-differ-from-catalog", "network")]


def test_a_failed_look_up_never_moves_a_group_out_of_a_subnet_listed_by_zone_name():
    network = {
        "vpcId": "vpc-1",
        "subnetIds": ["subnet-1", "subnet-4"],
        "nodeSubnets": {f"{REGION}a": "subnet-5"},
    }
    spec, facts = cluster(group(), network=network), {"live": True, "denials": (THROTTLED,)}

    plan = plan_of(spec, subnets=SUBNETS | {"subnet-5": SUBNETS["subnet-4"]}, **facts)

    assert plan.network.group_subnets["g"] == ("subnet-5",)
    assert errors(spec, subnets=SUBNETS, **facts) == [("zone-without-subnet", "nodeGroups[0].zone")]


def test_one_subnet_under_two_zones():
    network = VPC | {"nodeSubnets": {ZONE: "subnet-1", "apne1-az1": "subnet-1"}}
    other = group("c5n.18xlarge", name="h", zone="apne1-az1")
    wrong = [("subnet-mismatch", f"network.nodeSubnets.{ZONE}")]

    assert errors(cluster(group(), network=network), live=True, subnets=SUBNETS) == wrong
    assert errors(cluster(group(), other, network=network)) == wrong
    # An entry that nothing uses has always deployed.
    plan = plan_of(cluster(other, network=network), live=True, subnets=SUBNETS)
    assert [finding.id for finding in plan.findings] == ["subnet-listed-twice"]


def test_one_zone_under_its_name_and_its_id_warns():
    network = VPC | {"nodeSubnets": {f"{REGION}a": "subnet-5", ZONE: "subnet-4"}}

    plan = plan_of(cluster(group(), network=network), zone_ids={f"{REGION}a": ZONE})

    assert [finding.id for finding in plan.findings] == ["subnet-listed-twice"]
    assert plan.network.group_subnets["g"] == ("subnet-4",)


@pytest.mark.parametrize("cidr", ["0.0.0.0/16", "127.1.0.0/16", "169.254.8.0/21", "239.0.0.0/16"])
def test_a_block_that_vpcs_refuse(cidr):
    assert errors(cluster(network={"cidr": cidr})) == [("invalid-value", "network.cidr")]


LISTED = {"apne1-az1": "subnet-1", "apne1-az2": "subnet-2", ZONE: "subnet-4"}
EDITS = {
    "gains a zone": (VPC, {"subnetIds": ["subnet-1", "subnet-2", "subnet-4"]}, REFUSED, "nodeSubnets"),
    "loses a zone": (VPC | {"subnetIds": list(LISTED.values())}, VPC, REFUSED, "nodeSubnets"),
    "swaps known zones": (
        VPC | {"nodeSubnets": LISTED},
        {"subnetIds": ["subnet-1", "subnet-4"]},
        REFUSED,
        "keeps",
    ),
    "swaps a subnet": (VPC, {"subnetIds": ["subnet-1", "subnet-3"]}, Edit.IN_PLACE, "must be in the zone"),
    "another order": (VPC, {"subnetIds": ["subnet-2", "subnet-1"]}, Edit.IN_PLACE, ""),
    "loses NAT": ({}, {"egress": "endpoints"}, Edit.IN_PLACE, "no longer reach the internet"),
    "gains NAT": ({"egress": "endpoints"}, {"egress": "nat"}, Edit.IN_PLACE, "endpoints are deleted"),
}


@pytest.mark.parametrize(("network", "edit", "effect", "words"), EDITS.values(), ids=EDITS)
def test_against(network, edit, effect, words):
    found = changes(plan_of(cluster(network=network)), plan_of(cluster(network=network | edit)))

    (change,) = (finding for finding in found if finding.group is None)
    assert change.effect == effect
    assert words in " ".join((*change.losses, *change.notes))


@pytest.mark.parametrize(
    "name",
    [
        "com.amazonaws.us-gov-west-1.ecr.api",
        "cn.com.amazonaws.cn-north-1.ec2",
        "com.amazonaws.cn-north-1.logs",
        "com.amazonaws.cn-north-1.s3",
        "gov.ic.c2s.us-iso-east-1.ec2",
        "com.amazonaws.us-iso-east-1.sts",
        "gov.sgov.sc2s.us-isob-east-1.ecr.dkr",
        "gov.ic.hci.csp.us-isof-south-1.ecr.api",
        "com.amazonaws.us-isof-south-1.ec2",
        "uk.adc-e.cloud.eu-isoe-west-1.ecr.api",
        "eu.amazonaws.eusc-de-east-1.ecr.api",
    ],
)
def test_endpoint_names_in_other_partitions(name):
    region, service = re.search(r"\.([-a-z]+-[0-9])\.(.*)", name).groups()
    assert endpoint_service(region, service) == name
