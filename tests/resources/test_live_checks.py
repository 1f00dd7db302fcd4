"""What a preview learns from the account."""

import pytest

from eks_efa import Refusal
from eks_efa.testing import Account, LookupFailed, Reservation, Subnet
from tests.helpers import HPC7G, P5, RESERVATION, ZONE, cluster, deploy, group

P_QUOTA = "L-417A185B"
VPC = Account.vpc_id
HOME = {f"subnet-{number}": Subnet(VPC, f"apne1-az{number}", f"10.0.{number}.0/24", 251) for number in (1, 2)}
NETWORK = {"vpcId": VPC, "subnetIds": list(HOME), "nodeSubnets": {ZONE: "subnet-4"}}
SUBNET = Subnet(VPC, ZONE, "10.0.4.0/24", 251)
ON_BLOCK = cluster(group(P5, capacity={"block": RESERVATION}))
ON_RESERVATION = cluster(group(P5, capacity={"reservation": RESERVATION}))
IN_VPC = cluster(group(P5), network=NETWORK)


def reserved(*fields, **named):
    return Account(reservations={RESERVATION: Reservation(*fields, **named) if fields else None})


def with_subnet(subnet, **named):
    return Account(subnets=HOME | {"subnet-4": subnet}, **named)


REFUSALS = {
    "withdrawn offering": (
        cluster(group()),
        Account(offerings={HPC7G: ["apne1-az1"]}),
        r"use apne1-az1 \(ap-northeast-1c\)",
    ),
    "no offering at all": (
        cluster(group()),
        Account(offerings={HPC7G: []}),
        "no zone of ap-northeast-1 offers it",
    ),
    "zone name without the type": (
        cluster(group(zone="ap-northeast-1c")),
        Account(),
        "not offered in apne1-az1",
    ),
    "zone name that is not there": (cluster(group(zone="ap-northeast-1z")), Account(), "no such zone"),
    "zone name that cannot be read": (
        cluster(group(zone="ap-northeast-1a")),
        Account(denied={"getAvailabilityZones"}),
        "give a zone id",
    ),
    "type that EC2 lacks": (cluster(group("p5.48xlarg")), Account(), "did you mean p5.48xlarge"),
    "quota": (
        cluster(group(P5)),
        Account(vcpu_quotas={P_QUOTA: 64}),
        "Running On-Demand P instances.*needs 384, has 64",
    ),
    "quota of two groups": (
        cluster(group(P5), group(P5, name="h")),
        Account(vcpu_quotas={P_QUOTA: 400}),
        "g, h: needs 768",
    ),
    "spot quota": (cluster(group(P5, capacity="spot")), Account(vcpu_quotas={"L-7212CCBC": 0}), "All P Spot"),
    "block of another type": (
        ON_BLOCK,
        reserved("p5en.48xlarge", ZONE, 2),
        "set instanceType: p5en.48xlarge",
    ),
    "block in another zone": (ON_BLOCK, reserved(P5, "apne1-az1", 2), "move the group to apne1-az1"),
    "block that is too small": (ON_BLOCK, reserved(P5, ZONE, 1), "needs 2, has 1"),
    "block that has ended": (ON_BLOCK, reserved(P5, ZONE, 0, state="expired"), "expired"),
    "block that is not there": (ON_BLOCK, reserved(), "no such Capacity Block"),
    "reservation in a named zone": (ON_RESERVATION, reserved(P5, "ap-northeast-1c", 2), "in apne1-az1"),
    "reservation in a placement group": (ON_RESERVATION, reserved(P5, ZONE, 2, "pg"), "{existing: pg}"),
    "public subnet": (
        IN_VPC,
        with_subnet(SUBNET._replace(default_route="internet-gateway")),
        "NAT or VPC endpoints",
    ),
    "full subnet": (IN_VPC, with_subnet(SUBNET._replace(free_addresses=10)), "18 addresses.*10 free"),
    "subnet in another zone": (
        IN_VPC,
        with_subnet(SUBNET._replace(zone_id="apne1-az1")),
        "It is in apne1-az1",
    ),
    "subnet of another VPC": (IN_VPC, with_subnet(SUBNET._replace(vpc_id="vpc-2")), "It is in vpc-2"),
    "subnet that is not there": (IN_VPC, with_subnet(None), "no such subnet"),
    "zone with no subnet": (
        cluster(group(), network=NETWORK | {"nodeSubnets": {}}),
        with_subnet(SUBNET),
        "nodeSubnets",
    ),
    "two subnets in the zone": (
        cluster(group(P5, zone="apne1-az1"), network={"vpcId": VPC, "subnetIds": [*HOME, "subnet-4"]}),
        with_subnet(SUBNET._replace(zone_id="apne1-az1")),
        "2 of network.subnetIds",
    ),
    "spot that EC2 does not sell": (cluster(group(capacity="spot")), Account(), "does not sell"),
    "creator as an admin": (
        cluster(admins=["arn:aws:iam::111122223333:role/ci/deployer"]),
        Account(),
        "admin anyway",
    ),
    "no credentials": (cluster(), Account(denied={"getRegion"}), "check your AWS credentials"),
}


def no_sts_endpoint(arguments):
    if arguments["serviceName"].endswith(".sts"):
        raise LookupFailed("no matching EC2 VPC Endpoint found")
    return {"id": "vpce-1"}


WARNINGS = {
    "denied quota": (
        cluster(group(P5), group(name="h")),
        Account(denied={"getServiceQuota"}),
        "allow servicequotas:GetServiceQuota",
    ),
    "denied block": (
        ON_BLOCK,
        Account(denied={"getCapacityBlockReservation"}),
        "ec2:DescribeCapacityReservations",
    ),
    "denied zones": (
        cluster(group()),
        Account(denied={"getAvailabilityZones"}),
        "ec2:DescribeAvailabilityZones",
    ),
    "quota at the maximum": (
        cluster(group(P5, size={"min": 0, "max": 8}), suppress=["no-autoscaler"]),
        Account(vcpu_quotas={P_QUOTA: 400}),
        "needs 1536",
    ),
    "reservation that is not there": (ON_RESERVATION, reserved(), "no such reservation"),
    "block yet to start": (ON_BLOCK, reserved(P5, ZONE, 0, state="scheduled"), "size: 0 until it starts"),
    "subnet that our nodes fill": (
        IN_VPC,
        with_subnet(SUBNET._replace(free_addresses=10, has_nodes=True)),
        "may hold some",
    ),
    "subnet with no way out": (
        IN_VPC,
        with_subnet(SUBNET._replace(default_route="none")),
        "no default route",
    ),
    "missing endpoint": (
        cluster(group(P5), network=NETWORK | {"egress": "endpoints"}),
        with_subnet(SUBNET, answers={"getVpcEndpoint": no_sts_endpoint}),
        "no endpoint for sts,",
    ),
}


@pytest.mark.parametrize(("spec", "account", "words"), REFUSALS.values(), ids=REFUSALS)
def test_refusal(spec, account, words):
    with pytest.raises(Refusal, match=words):
        deploy(spec, account=account, preview=True)


@pytest.mark.parametrize(("spec", "account", "words"), WARNINGS.values(), ids=WARNINGS)
def test_warning(spec, account, words):
    (warning,) = deploy(spec, account=account, preview=True).warnings
    assert words in warning


def test_a_stale_snapshot_strands_nobody():
    spec = cluster(group(zone="apne1-az1"))
    assert deploy(spec, account=Account(offerings={HPC7G: ["apne1-az1"]}), preview=True).warnings == []
    _, stale = deploy(spec, account=Account(denied={"getInstanceTypeOfferings"}), preview=True).warnings
    assert "by the bundled snapshot" in stale


def test_ec2_has_the_last_word_on_spot():
    answer = Account().answer("getInstanceType", {"instanceType": HPC7G}, "") | {
        "supportedUsagesClasses": ["spot"]
    }
    made = deploy(cluster(group(capacity="spot")), account=Account(answers={"getInstanceType": answer}))
    assert made.one("NodeGroup", "g").inputs["capacityType"] == "SPOT"


def test_an_admin_may_deploy_a_cluster_that_exists():
    spec = cluster(name="lab", admins=["arn:aws:iam::111122223333:role/deployer"])
    assert deploy(spec, account=Account(clusters={"lab": "1.35"}), preview=True).all("AccessEntry")


def test_thirty_groups_ask_as_much_as_one():
    def lookups(count):
        types = [P5, "p5en.48xlarge", "p4d.24xlarge"]
        groups = (group(types[index % 3], name=f"g{index}") for index in range(count))
        return [lookup.token for lookup in deploy(cluster(*groups), preview=True).lookups]

    assert lookups(30) == lookups(1)


def new_type(cards, efas):
    answer = {
        "instanceType": "p9.48xlarge",
        "supportedArchitectures": ["arm64"],
        "defaultVcpus": 192,
        "memorySize": 2**21,
        "efaSupported": True,
        "efaMaximumInterfaces": efas,
        "networkCards": [{"index": index, "maximumInterfaces": 2} for index in range(cards)],
        "maximumIpv4AddressesPerInterface": 50,
        "networkPerformance": "6400 Gigabit",
        "gpuses": [{"manufacturer": "NVIDIA", "name": "X", "count": 4}],
        "supportedUsagesClasses": ["on-demand"],
        "supportedPlacementStrategies": ["cluster"],
    }
    return Account(offerings={"p9.48xlarge": [ZONE]}, answers={"getInstanceType": answer})


def test_a_type_that_the_catalog_lacks_is_looked_up():
    made = deploy(cluster(group("p9.48xlarge")), account=new_type(cards=4, efas=4))
    assert made.one("NodeGroup", "g").inputs["amiType"] == "BOTTLEROCKET_ARM_64_NVIDIA"
    assert len(made.one("LaunchTemplate", "g").inputs["networkInterfaces"]) == 4


def test_a_layout_in_doubt_must_be_written_out():
    with pytest.raises(Refusal, match=r"efa\.interfaces"):
        deploy(cluster(group("p9.48xlarge")), account=new_type(cards=5, efas=4))
    written = {"interfaces": [{"card": 0, "type": "interface"}, {"card": 1, "type": "efa-only"}]}
    made = deploy(cluster(group("p9.48xlarge", efa=written)), account=new_type(cards=5, efas=4))
    assert len(made.one("LaunchTemplate", "g").inputs["networkInterfaces"]) == 2
