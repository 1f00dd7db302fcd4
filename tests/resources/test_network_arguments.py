"""A VPC and subnets that the same program makes, and the parts of the VPC that `EfaCluster` makes."""

import pulumi
import pulumi_aws as aws
import pytest

from eks_efa import EfaCluster, Refusal
from eks_efa.testing import UNKNOWN, Account, LookupFailed, run
from tests.helpers import REGION, ZONE, cluster, deploy, group

HOME = ("apne1-az1", "apne1-az2")
SPEC = cluster(
    group(),
    group("c5n.18xlarge", name="home", zone=HOME[0]),
    storage={"data": {"lustre": {"zone": HOME[0], "sizeGib": 1200}}},
    suppress=["lustre-other-zone"],
)


def in_own_vpc(spec=SPEC, arguments=lambda ids: {}, bits=19, **options):
    def program():
        vpc = aws.ec2.Vpc("vpc", cidr_block="10.0.0.0/16")
        ids = {
            zone: aws.ec2.Subnet(
                zone, vpc_id=vpc.id, availability_zone_id=zone, cidr_block=f"10.0.{32 * index}.0/{bits}"
            ).id
            for index, zone in enumerate((*HOME, ZONE))
        }
        given = {"vpc_id": vpc.id, "subnet_ids": [ids[zone] for zone in HOME]}
        EfaCluster("efa", spec, **given | {"node_subnet_ids": {ZONE: ids[ZONE]}} | arguments(ids))

    return run(program, region=REGION, **options)


@pytest.mark.parametrize(
    "arguments",
    [lambda ids: {}, lambda ids: {"subnet_ids": pulumi.Output.all(*(ids[zone] for zone in HOME))}],
    ids=["a list of Outputs", "an Output of a list"],
)
def test_everything_lands_in_the_subnet_of_its_zone(arguments):
    made = in_own_vpc(arguments=arguments)

    ids = {subnet.name: subnet.outputs["id"] for subnet in made.all("Subnet")}
    home = sorted(ids[zone] for zone in HOME)
    assert {node_group.name: node_group.inputs["subnetIds"] for node_group in made.all("NodeGroup")} == {
        "efa_g": [ids[ZONE]],
        "efa_home": [ids[HOME[0]]],
        "efa_system": home,
    }
    assert made.one("aws:eks/cluster:Cluster").inputs["vpcConfig"]["subnetIds"] == home
    assert made.one("LustreFileSystem").inputs["subnetIds"] == ids[HOME[0]]
    assert (len(ids), made.warnings) == (3, [])


def test_a_first_preview_goes_through():
    assert in_own_vpc(preview=True).one("LustreFileSystem").inputs["subnetIds"] == UNKNOWN


def test_a_new_subnet_leaves_the_file_systems_known_in_a_preview():
    account = Account()
    home = [account.private_subnet(zone) for zone in HOME]

    made = in_own_vpc(
        arguments=lambda ids: {"vpc_id": account.vpc_id, "subnet_ids": home}, account=account, preview=True
    )

    assert made.one("LustreFileSystem").inputs["subnetIds"] == home[0]
    assert made.one("NodeGroup", "system").inputs["subnetIds"] == home


def test_plain_arguments_give_what_the_keys_give():
    account = Account()
    *home, own = (account.private_subnet(zone) for zone in (*HOME, ZONE))
    network = {"vpcId": account.vpc_id, "subnetIds": home, "nodeSubnets": {ZONE: own}}
    given = {"vpc_id": account.vpc_id, "subnet_ids": home, "node_subnet_ids": {ZONE: own}}

    by_arguments = run(lambda: EfaCluster("efa", SPEC, **given), region=REGION, account=account)
    by_keys = deploy(SPEC | {"network": network}, account=account)

    assert {resource.urn: resource.inputs for resource in by_arguments.resources} == {
        resource.urn: resource.inputs for resource in by_keys.resources
    }


def test_the_routes_and_endpoints_of_another_stacks_vpc_are_checked():
    account = Account(answers={"getVpcEndpoint": no_endpoint})
    home = [account.private_subnet(zone) for zone in HOME]
    account.subnets[home[0]] = account.subnets[home[0]]._replace(default_route="none")
    account.stack_outputs["org/network/prod"] = {"vpc": account.vpc_id, "subnets": home}

    def warnings(egress):
        def program():
            other = pulumi.StackReference("org/network/prod").require_output
            spec = cluster(network={"egress": egress})
            EfaCluster("efa", spec, vpc_id=other("vpc"), subnet_ids=other("subnets"))

        return " ".join(run(program, region=REGION, account=account, preview=True).warnings)

    assert "subnet_ids[0]" in warnings("nat")
    assert "vpc-endpoint-missing" in warnings("endpoints")


def no_endpoint(arguments):
    raise LookupFailed("no matching EC2 VPC Endpoint found")


REFUSED = {
    "wrong zone": (
        {"arguments": lambda ids: {"node_subnet_ids": {ZONE: ids[HOME[1]]}}},
        "It is in apne1-az2",
    ),
    "no subnet in a zone": ({"arguments": lambda ids: {"node_subnet_ids": None}}, "to node_subnet_ids"),
    "another VPC": ({"arguments": lambda ids: {"vpc_id": "vpc-9"}}, "use a subnet of vpc-9"),
    "one subnet": ({"arguments": lambda ids: {"subnet_ids": [ids[HOME[0]]]}}, "two zones"),
    "one subnet twice": ({"arguments": lambda ids: {"subnet_ids": [ids[HOME[0]]] * 2}}, "two zones"),
    "too small": ({"bits": 28}, "subnet-too-small"),
    "no VPC": ({"arguments": lambda ids: {"vpc_id": None}}, r"network \[invalid-value\]\n.*\n.*add vpc_id"),
    "a resource": ({"arguments": lambda ids: {"vpc_id": aws.ec2.Vpc("other")}}, "pass the id of a VPC"),
    "not a zone": ({"arguments": lambda ids: {"node_subnet_ids": {"x": ids[ZONE]}}}, "node_subnet_ids.x"),
    "zones as an Output": (
        {"arguments": lambda ids: {"node_subnet_ids": pulumi.Output.from_input({})}},
        "pass a dict of ids or Outputs",
    ),
    "a cidr too": ({"spec": SPEC | {"network": {"cidr": "10.1.0.0/16"}}}, "cidr is for a new VPC"),
    "the keys too": (
        {"spec": SPEC | {"network": {"vpcId": "vpc-1", "subnetIds": ["subnet-1", "subnet-2"]}}},
        "network.vpcId is given too",
    ),
}


@pytest.mark.parametrize(("options", "words"), REFUSED.values(), ids=REFUSED)
def test_refused_before_the_control_plane_the_nodes_and_the_file_system(options, words):
    created = []

    class Recording(Account):
        def create(self, type_, *rest):
            created.append(type_.rpartition(":")[2])
            return super().create(type_, *rest)

    with pytest.raises(Refusal, match=words):
        in_own_vpc(**options, account=Recording())

    assert not {"Cluster", "NodeGroup", "LustreFileSystem"} & set(created)


@pytest.mark.parametrize("egress", ["nat", "endpoints"])
def test_a_new_vpc_exposes_every_part(egress):
    def program():
        network = EfaCluster("efa", cluster(group(), network={"egress": egress})).network
        by_zone = [*network.node_subnet_ids.values(), *network.public_subnet_ids.values()]
        pulumi.export("Vpc", [network.vpc_id])
        pulumi.export("Subnet", [*network.control_plane_subnet_ids, *by_zone])
        pulumi.export("RouteTable", [network.private_route_table_id, network.public_route_table_id])
        pulumi.export("SecurityGroup", [network.endpoint_security_group_id])

    made = run(program, region=REGION)

    for kind, ids in made.outputs.items():
        own = [resource.outputs["id"] for resource in made.all(kind) if "ClusterNetwork" in resource.parent]
        assert sorted(filter(None, ids)) == sorted(own)


@pytest.mark.parametrize(
    ("keys", "fix"),
    [
        (lambda output: {"network": {"vpcId": output}}, "argument vpc_id"),
        (lambda output: {"network": {"subnet_ids": [output]}}, "argument subnet_ids"),
        (lambda output: {"encryption": {"diskKey": output}}, "argument disk_key"),
        (lambda output: {"name": output}, "write the value itself"),
    ],
)
def test_an_output_in_the_spec_is_pointed_to_its_argument(keys, fix):
    with pytest.raises(Refusal, match=fix):
        run(lambda: EfaCluster("efa", cluster(**keys(pulumi.Output.from_input("x")))), region=REGION)
