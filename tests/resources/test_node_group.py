"""EfaNodeGroup on a cluster that the caller made."""

import asyncio
import json

import pulumi
import pulumi_aws as aws
import pulumi_eks as eks
import pulumi_kubernetes as k8s
import pytest

from eks_efa import EfaCluster, EfaNodeGroup, Refusal, WorkloadNamespace
from eks_efa.testing import Account, Subnet, run, set_mocks
from tests.helpers import AMI, P5, TRN2, cluster, group

TRAIN = {"instance_type": TRN2, "size": 2}


def network(zone="use2-az1", opts=None):
    vpc = aws.ec2.Vpc("vpc", cidr_block="10.0.0.0/16", opts=opts)
    return aws.ec2.Subnet(
        "subnet", vpc_id=vpc.id, cidr_block="10.0.0.0/19", availability_zone_id=zone, opts=opts
    )


def eks_cluster(subnet, opts=None):
    return eks.Cluster(
        "lab",
        name="lab",
        version="1.35",
        vpc_id=subnet.vpc_id,
        private_subnet_ids=[subnet.id],
        authentication_mode=eks.AuthenticationMode.API,
        skip_default_node_group=True,
        skip_default_security_groups=True,
        opts=opts,
    )


def aws_cluster(subnet, opts=None):
    return aws.eks.Cluster(
        "lab",
        name="lab",
        version="1.35",
        role_arn="r",
        vpc_config={"subnet_ids": [subnet.id]},
        access_config={"authentication_mode": "API"},
        opts=opts,
    )


def by_name(subnet, opts=None):
    return "lab"


def by_output(subnet, opts=None):
    return pulumi.Output.from_input("lab")


def on(make_cluster, *specs, zone="use2-az1", **options):
    """The caller's VPC is the made-up account's own, where clusters that exist are."""

    def program():
        subnet = aws.ec2.Subnet(
            "subnet", vpc_id=Account.vpc_id, cidr_block="10.0.0.0/19", availability_zone_id=zone
        )
        cluster = make_cluster(subnet)
        for index, spec in enumerate(specs):
            made = EfaNodeGroup(f"train{index or ''}", spec, cluster=cluster, subnet_id=subnet.id)
            pulumi.export("train", made.outputs)

    return run(program, region="us-east-2", **options)


KINDS = pytest.mark.parametrize("make_cluster", [eks_cluster, aws_cluster, by_name, by_output])


@KINDS
def test_each_kind_of_cluster_gets_nodes_and_plugins(make_cluster, monkeypatch):
    monkeypatch.setenv("KUBECONFIG", "/somewhere/else")
    spec = TRAIN | {"image": {"id": AMI}, "plugins": {"neuronScheduler": True}}
    made = on(make_cluster, spec)
    provider = made.one("pulumi:providers:kubernetes").inputs

    assert made.warnings == []
    assert made.outputs["train"]["zone"] == "use2-az1"
    assert made.one("NodeGroup").inputs["clusterName"] == "lab"
    assert made.one("NodeGroup").inputs["subnetIds"] == [made.one("Subnet").outputs["id"]]
    assert made.one("SecurityGroup").inputs["vpcId"] == Account.vpc_id
    assert json.loads(provider["kubeconfig"])["clusters"][0]["cluster"]["server"] == "https://lab.eks.invalid"
    assert provider["clusterIdentifier"].endswith(":cluster/lab")
    assert [(daemon_set.name, daemon_set.provider) for daemon_set in made.all("DaemonSet")] == [
        ("train_efa", "train"),
        ("train_neuron", "train"),
    ]
    assert (
        made.one("Deployment")
        .inputs["spec"]["template"]["spec"]["containers"][0]["image"]
        .endswith(":v1.35.0")
    )
    assert 'api-server = "https://lab.eks.invalid"' in made.user_data("train")
    assert made.outputs["train"]["job"]["resources"]["limits"]["aws.amazon.com/neuron"] == "16"
    assert {resource.urn for resource in on(make_cluster, spec, preview=True).resources} == {
        resource.urn for resource in made.resources
    }


@KINDS
def test_checks_that_need_an_output_are_made_once_it_is_known(make_cluster):
    with pytest.raises(Refusal, match=r"stops at Kubernetes 1\.32"):
        on(make_cluster, TRAIN | {"os": "al2"}, preview=True)
    with pytest.raises(Refusal, match="not offered in use2-az1"):
        on(make_cluster, {"instance_type": "hpc7a.96xlarge", "size": 1})


@KINDS
def test_many_groups_share_their_look_ups(make_cluster):
    one, many = (on(make_cluster, *[TRAIN] * count) for count in (1, 3))
    assert sorted(lookup.token for lookup in many.lookups) == sorted(lookup.token for lookup in one.lookups)


def test_groups_draw_on_a_quota_together():
    with pytest.raises(Refusal, match="train, train1: needs 768, has 384"):
        on(by_name, TRAIN, TRAIN, account=Account(vcpu_quotas={"L-2C3B7624": 384}))


def test_a_group_added_to_an_efa_cluster_uses_what_that_has():
    def program():
        spec = cluster(group(P5, zone="use2-az1"), registries={"public.ecr.aws": "r.example"})
        lab = EfaCluster(
            "lab", spec, pulumi.ResourceOptions(provider=aws.Provider("ohio", region="us-east-2"))
        )
        EfaNodeGroup("train", TRAIN, cluster=lab, subnet_id=lab.network.node_subnet_ids["use2-az1"])

    made = run(program, region="eu-west-1")
    assert made.one("NodeGroup", "train").provider == "ohio"
    neuron, template = made.one("DaemonSet", "train_neuron"), made.one("LaunchTemplate", "train").inputs

    assert neuron.provider == made.one("pulumi:providers:kubernetes").name
    assert neuron.inputs["spec"]["template"]["spec"]["containers"][0]["image"].startswith("r.example/")
    assert made.one("SecurityGroup").outputs["id"] in template["networkInterfaces"][1]["securityGroups"]
    assert made.one("NatGateway").urn in made.one("NodeGroup", "train").depends_on


@pytest.mark.parametrize(
    ("spec", "zone", "shared", "words"),
    [
        (TRAIN, "use2-az2", "placement_group", "is in use2-az1, .* in use2-az2"),
        (
            {"instance_type": "m6i.large", "size": 1, "os": "windows"},
            "use2-az1",
            "node_role",
            "a linux group's",
        ),
    ],
)
def test_what_cannot_be_shared(spec, zone, shared, words):
    account = Account()
    first, second = account.private_subnet("use2-az1"), account.private_subnet(zone)

    def program():
        a = EfaNodeGroup("a", TRAIN, cluster="lab", subnet_id=first)
        EfaNodeGroup("b", spec, cluster="lab", subnet_id=second, **{shared: getattr(a, shared)})

    with pytest.raises(Refusal, match=words):
        run(program, region="us-east-2", account=account)


def test_the_callers_providers_and_options_are_used():
    def program():
        west = aws.Provider("west", region="us-west-2")
        opts = pulumi.ResourceOptions(provider=west)
        subnet = network("usw2-az1", opts)
        cluster, first = aws_cluster(subnet, opts), aws.s3.Bucket("first", opts=opts)
        parent = pulumi.ComponentResource(
            "my:index:Lab", "lab", opts=pulumi.ResourceOptions(providers=[west, k8s.Provider("mine")])
        )
        EfaNodeGroup(
            "train",
            TRAIN,
            cluster=cluster,
            subnet_id=subnet.id,
            opts=pulumi.ResourceOptions(parent=parent, depends_on=[first]),
        )

    made = run(program, region="us-east-1")
    image = made.one("DaemonSet", "train_efa").inputs["spec"]["template"]["spec"]["containers"][0]["image"]

    assert made.one("pulumi:providers:kubernetes").name == "mine"
    assert {resource.provider for resource in made.resources if resource.type.startswith("kubernetes:")} == {
        "mine"
    }
    assert {
        request.provider
        for request in (*made.lookups, *(r for r in made.resources if r.type.startswith("aws:")))
    } == {"west"}
    assert ".us-west-2." in image
    assert made.one("Bucket").urn in made.one("EfaNodeGroup").depends_on


def test_two_groups_share_a_role_a_security_group_and_a_placement_group():
    def program():
        subnet = network()
        shared = {"cluster": aws_cluster(subnet), "subnet_id": subnet.id}
        a = EfaNodeGroup("a", TRAIN, **shared)
        handed = {key: getattr(a, key) for key in ("node_role", "efa_security_group", "placement_group")}
        EfaNodeGroup("b", TRAIN, **shared, **handed, security_group_ids=[pulumi.Output.from_input("sg-1")])

    made = run(program, region="us-east-2")
    template, b = made.one("LaunchTemplate", "b").inputs, made.one("NodeGroup", "b")

    assert b.inputs["nodeRoleArn"] == made.one("Role").outputs["arn"]
    assert template["placement"]["groupName"] == made.one("PlacementGroup").outputs["name"]
    assert template["networkInterfaces"][0]["securityGroups"][1:] == [
        made.one("SecurityGroup").outputs["id"],
        "sg-1",
    ]
    assert {attachment.urn for attachment in made.all("RolePolicyAttachment")} < b.depends_on


def rules(*directions):
    def rule(arguments):
        is_egress = arguments["securityGroupRuleId"] == "egress"
        return {"ipProtocol": "-1", "isEgress": is_egress, "referencedSecurityGroupId": "sg-1"}

    return {"getSecurityGroupRules": {"ids": list(directions)}, "getSecurityGroupRule": rule}


def standalone(name="train", spec=TRAIN, account=None, again=False, **arguments):
    account = Account(**account or {})
    arguments = {"cluster": "lab", "subnet_id": account.private_subnet("use2-az1")} | arguments

    def program():
        EfaNodeGroup(name, spec, **arguments)
        if again:
            EfaNodeGroup("other", spec | {"name": name}, **arguments)

    return run(program, region="us-east-2", account=account)


REFUSALS = {
    "no such cluster": ({"account": {"clusters": {"lab": None}}}, "no such cluster"),
    "resource name": ({"name": "My Group"}, "lower-case"),
    "one name twice": ({"again": True}, "Another group"),
    "zone of another subnet": ({"spec": TRAIN | {"zone": "use2-az2"}}, "subnet is in use2-az1"),
    "subnet of another VPC": (
        {
            "subnet_id": "subnet-9",
            "account": {"subnets": {"subnet-9": Subnet("vpc-9", "use2-az1", "10.0.0.0/19", 999)}},
        },
        "the cluster's VPC",
    ),
    "shared key": ({"spec": TRAIN | {"placementGroup": {"shared": "k"}}}, "placement_group argument"),
    "placement twice": ({"spec": TRAIN | {"placementGroup": False}, "placement_group": "pg"}, "given too"),
    "placement on a block": (
        {"spec": TRAIN | {"capacity": {"block": "cr-1"}}, "placement_group": "pg"},
        "Capacity Block",
    ),
    "policies for a given role": (
        {"spec": TRAIN | {"policies": ["arn:aws:iam::aws:policy/X"]}, "node_role": "arn"},
        "handed a role",
    ),
    "no egress rule": (
        {"efa_security_group": "sg-1", "account": {"answers": rules("ingress")}},
        "no egress rule",
    ),
    "no rule at all": (
        {"efa_security_group": "sg-1", "account": {"answers": rules()}},
        "no egress or ingress rule",
    ),
    "mirror with a scheme": ({"registries": {"nvcr.io": "https://r.example"}}, "no https://"),
    "one id for a list": ({"security_group_ids": "sg-1"}, "pass a list"),
    "name of a role": ({"node_role": "my-role"}, "not an ARN"),
    "ARN of a cluster": ({"cluster": "arn:aws:eks:us-east-2:111122223333:cluster/c"}, "pass its name, c"),
    "no cluster": ({"cluster": None}, "an eks.Cluster"),
    "list of subnets": ({"subnet_id": ["subnet-1", "subnet-2"]}, "one subnet"),
}


@pytest.mark.parametrize(("arguments", "words"), REFUSALS.values(), ids=REFUSALS)
def test_refusal(arguments, words):
    with pytest.raises(Refusal, match=words):
        standalone(**arguments)


@pytest.mark.parametrize("argument", ["node_role", "efa_security_group", "placement_group"])
def test_an_empty_argument_is_refused(argument):
    with pytest.raises(Refusal, match=rf"{argument} \[invalid-argument\]\n  This is empty"):
        standalone(**{argument: ""})


def test_tags_may_differ_in_case_alone_if_no_role_gets_them():
    spec = TRAIN | {"tags": {"Team": "a", "team": "b"}}

    made = standalone(spec=spec, node_role="arn:aws:iam::111122223333:role/nodes")

    assert made.one("NodeGroup").inputs["tags"] == spec["tags"]
    with pytest.raises(Refusal, match="both Team and team"):
        standalone(spec=spec)


def test_a_valid_security_group_of_the_callers_is_taken():
    made = standalone(efa_security_group="sg-1", account={"answers": rules("ingress", "egress")})
    assert made.all("SecurityGroup") == made.warnings == []


def test_repair_says_what_the_cluster_needs():
    (warning,) = standalone(spec={"instance_type": P5, "size": 1, "repair": True}).warnings
    assert "eks-node-monitoring-agent" in warning


def test_a_namespace_never_uses_the_ambient_kubeconfig():
    with pytest.raises(Refusal, match="no Kubernetes provider"):
        run(lambda: WorkloadNamespace("jobs", {"name": "jobs"}, pulumi.ResourceOptions()))


def test_a_programs_own_look_ups_and_stack_references_are_answered():
    def program():
        name = pulumi.StackReference("org/base/prod").get_output("cluster")
        subnet = aws.ec2.get_subnet(tags={"Name": "gpu"})
        EfaNodeGroup("train", TRAIN, cluster=name, subnet_id=subnet.id)

    outputs = {"org/base/prod": {"cluster": "prod"}}
    with pytest.raises(Exception, match=r"give it in Account\(answers"):
        run(program, account=Account(stack_outputs=outputs))
    made = run(program, account=Account(stack_outputs=outputs, answers={"getSubnet": {"id": "subnet-1"}}))
    assert (made.one("NodeGroup").inputs["clusterName"], made.one("NodeGroup").inputs["subnetIds"]) == (
        "prod",
        ["subnet-1"],
    )


def test_set_mocks_serves_pulumis_own_test_decorator():
    asyncio.set_event_loop(loop := asyncio.new_event_loop())
    set_mocks(region="us-east-2")
    seen = []

    @pulumi.runtime.test
    def check():
        subnet = network()
        made = EfaNodeGroup("train", TRAIN, cluster=eks_cluster(subnet), subnet_id=subnet.id)
        return made.node_group.ami_type.apply(seen.append)

    check()
    loop.close()
    assert seen == ["BOTTLEROCKET_x86_64"]
