"""Checks that span a program's components, and those of EfaNodeGroup's arguments in each of their forms."""

import pulumi
import pulumi_aws as aws
import pytest

from eks_efa import EfaCluster, EfaNodeGroup, EfaSecurityGroup, Refusal
from eks_efa.testing import Account, Subnet, run
from tests.helpers import P5, RESERVATION, cluster, group
from tests.resources.test_node_group import TRAIN, rules, standalone

P_QUOTA = "L-417A185B"
as_output = pulumi.Output.from_input
FORMS = pytest.mark.parametrize("form", [str, as_output], ids=["plain", "Output"])


def deploy(program, account=None, **options):
    return run(program, region="us-east-2", account=account, **options)


def test_two_clusters_draw_on_a_quota_together():
    def program():
        for name in "ab":
            EfaCluster(name, cluster(group(P5, name=name, zone="use2-az2")))

    with pytest.raises(Refusal, match=r"(?s)group b.*for a, b: needs 768, has 400"):
        deploy(program, Account(vcpu_quotas={P_QUOTA: 400}))


def test_two_clusters_cannot_have_one_name_in_one_account():
    def program(second_provider):
        EfaCluster("a", cluster(name="lab"))
        opts = pulumi.ResourceOptions(provider=second_provider())
        EfaCluster("b", cluster(name="lab"), opts)

    with pytest.raises(Refusal, match="Another cluster of this program"):
        deploy(lambda: program(lambda: None))
    elsewhere = deploy(lambda: program(lambda: aws.Provider("west", region="us-west-2")))
    assert len(elsewhere.all("EfaCluster")) == 2


def test_a_refused_component_takes_nothing():
    def program():
        with pytest.raises(Refusal):
            EfaCluster("a", cluster(group(P5, zone="use2-az2", diskGib=1), name="lab"))
        EfaCluster("a", cluster(group(P5, zone="use2-az2"), name="lab"))

    assert len(deploy(program, Account(vcpu_quotas={P_QUOTA: 384})).all("NodeGroup")) == 2


@pytest.mark.parametrize("preview", [True, False])
@pytest.mark.parametrize(
    "given", [lambda lab: "lab", lambda lab: as_output("lab"), lambda lab: lab, lambda lab: lab.cluster]
)
def test_a_name_is_taken_however_the_cluster_is_given(given, preview):
    account = Account()
    subnet = account.private_subnet("use2-az1")

    def program():
        lab = EfaCluster("lab", cluster(group(P5, name="train", zone="use2-az2"), name="lab"))
        EfaNodeGroup("train", TRAIN, cluster=given(lab), subnet_id=subnet)

    with pytest.raises(Refusal, match="Another group has this name"):
        deploy(program, account, preview=preview)


def test_a_late_refusal_comes_before_the_nodes(monkeypatch):
    account, created = Account(), []
    subnet, create = account.private_subnet("use2-az1"), account.create
    monkeypatch.setattr(account, "create", lambda type_, *rest: created.append(type_) or create(type_, *rest))

    def program():
        for name in "ab":
            EfaNodeGroup(name, TRAIN | {"name": "train"}, cluster=as_output("lab"), subnet_id=subnet)

    with pytest.raises(Refusal, match="Another group"):
        deploy(program, account)
    assert created.count("aws:eks/nodeGroup:NodeGroup") <= 1


def two_groups(first, second, zones=("use2-az1", "use2-az2"), subnet_form=str):
    """Each is a function of the earlier group, if any, that gives a spec's keys and the arguments."""
    account = Account()
    subnets = [account.private_subnet(zone) for zone in zones]

    def program():
        made = None
        for name, given, subnet in zip("ab", (first, second), subnets, strict=True):
            keys, arguments = given(made)
            spec = {"instanceType": P5, "size": 1} | keys
            made = EfaNodeGroup(name, spec, cluster="lab", subnet_id=subnet_form(subnet), **arguments)

    return deploy(program, account)


SHARED = {
    "key": lambda _: ({"placementGroup": {"existing": "pg"}}, {}),
    "argument": lambda _: ({}, {"placement_group": "pg"}),
    "Output": lambda _: ({}, {"placement_group": as_output("pg")}),
    "the first group's name": lambda a: ({}, {"placement_group": a.placement_group.name} if a else {}),
    "reservation": lambda _: ({"capacity": {"reservation": RESERVATION}}, {}),
}


@FORMS
@pytest.mark.parametrize("given", SHARED.values(), ids=SHARED)
def test_groups_in_two_zones_cannot_share_what_is_in_one(given, form):
    with pytest.raises(Refusal, match=r"is in use2-az\d, with [ab], and this group is in use2-az\d"):
        two_groups(given, given, subnet_form=form)
    assert len(two_groups(given, given, zones=["use2-az1"] * 2, subnet_form=form).all("NodeGroup")) == 2


def test_groups_fill_a_subnet_together():
    account = Account(subnets={"subnet-1": Subnet(Account.vpc_id, "use2-az1", "10.0.0.0/27", 27)})

    def program():
        for name in "ab":
            EfaNodeGroup(name, TRAIN, cluster="lab", subnet_id="subnet-1")

    with pytest.raises(Refusal, match=r"2 x 9 \(a\) \+ 2 x 9 \(b\) = 36"):
        deploy(program, account)


def with_security_group(make, *directions):
    account = Account(answers=rules(*directions))
    subnet = account.private_subnet("use2-az1")
    return deploy(
        lambda: EfaNodeGroup("g", TRAIN, cluster="lab", subnet_id=subnet, efa_security_group=make()), account
    )


@FORMS
def test_a_security_group_that_exists_needs_its_egress_rule(form):
    with pytest.raises(Refusal, match="no egress rule"):
        with_security_group(lambda: form("sg-1"), "ingress")
    assert with_security_group(lambda: form("sg-1"), "ingress", "egress").warnings == []


@pytest.mark.parametrize("part", [lambda made: made, lambda made: made.id])
def test_a_security_group_of_this_program_gets_a_warning_unless_it_is_ours(part):
    (warning,) = with_security_group(lambda: part(aws.ec2.SecurityGroup("sg"))).warnings
    assert "unless this run is creating them" in warning
    assert with_security_group(lambda: part(EfaSecurityGroup("sg", vpc_id=Account.vpc_id))).warnings == []


@pytest.mark.parametrize(
    ("endpoint", "warns"),
    [
        ({"public_access_cidrs": ["203.0.113.0/24"]}, True),
        ({"public_access_cidrs": ["203.0.113.0/24"], "endpoint_private_access": True}, False),
        ({}, False),
    ],
)
def test_a_cluster_that_nodes_may_not_reach(endpoint, warns):
    account = Account()
    subnet = account.private_subnet("use2-az1")

    def program():
        lab = aws.eks.Cluster(
            "lab",
            role_arn="r",
            vpc_config={"subnet_ids": [subnet]} | endpoint,
            access_config={"authentication_mode": "API"},
        )
        EfaNodeGroup("g", TRAIN, cluster=lab, subnet_id=subnet)

    assert ["[cluster-endpoint-narrow]" in warning for warning in deploy(program, account).warnings] == [
        True
    ] * warns


@pytest.mark.parametrize("key", ["aws:team", "kubernetes.io/cluster/c"])
def test_a_security_groups_tags_meet_a_specs_rules(key):
    with pytest.raises(Refusal, match="reserved"):
        deploy(lambda: EfaSecurityGroup("sg", vpc_id="vpc-1", tags={key: "owned"}))


@FORMS
def test_the_security_group_ids_argument_counts_towards_the_quota(form):
    def warnings(count):
        account, spec = Account(), TRAIN | {"securityGroupIds": ["sg-a"]}
        subnet_id = account.private_subnet("use2-az1")

        def program():
            ids = [form(f"sg-{n}") for n in range(count)]
            EfaNodeGroup("train", spec, cluster="lab", subnet_id=subnet_id, security_group_ids=ids)

        return deploy(program, account).warnings

    assert warnings(2) == []
    (warning,) = warnings(3)
    assert "would have 6 security groups" in warning


def test_the_security_group_ids_argument_takes_no_name():
    with pytest.raises(Refusal, match=r'security_group_ids\[1\] = "default"'):
        standalone(security_group_ids=["sg-1", "default"])


def test_placement_group_false_means_none_and_true_its_own():
    none, own = (
        standalone(placement_group=False),
        standalone(spec=TRAIN | {"efa": False}, placement_group=True),
    )

    assert (none.all("PlacementGroup"), none.one("LaunchTemplate").inputs.get("placement")) == ([], None)
    assert (
        own.one("LaunchTemplate").inputs["placement"]["groupName"]
        == own.one("PlacementGroup").outputs["name"]
    )


@pytest.mark.parametrize(
    "arguments",
    [
        {"placement_group": " "},
        {"placement_group": {"existing": "pg"}},
        {"node_role": True},
        {"efa_security_group": True},
        {"efa_security_group": ["sg-1"]},
        {"security_group_ids": [None]},
        {"subnet_id": ""},
        {"security_group_ids": ["sg-1", ""]},
        {"disk_key": 7},
        {"registries": "r.example"},
        {"opts": {"protect": True}},
        {"name": None},
    ],
    ids=str,
)
def test_an_argument_of_the_wrong_type_is_named(arguments):
    with pytest.raises(Refusal) as caught:
        standalone(**arguments)
    assert [finding.key for finding in caught.value.findings] == list(arguments)


@pytest.mark.parametrize("name", [None, 7, ""])
def test_a_cluster_needs_a_name(name):
    with pytest.raises(Refusal, match="pass the resource's name"):
        deploy(lambda: EfaCluster(name, cluster()))


@pytest.mark.parametrize(
    ("name", "make", "words"),
    [
        ("node_role", lambda: as_output("my-role"), "not an ARN"),
        ("placement_group", lambda: as_output(False), "not a name"),
        ("efa_security_group", lambda: EfaSecurityGroup("sg", vpc_id="vpc-9"), "It is in vpc-9"),
        ("efa_security_group", lambda: aws.ec2.SecurityGroup("sg", vpc_id="vpc-9"), "It is in vpc-9"),
    ],
)
def test_an_argument_is_checked_once_it_is_known(name, make, words):
    with pytest.raises(Refusal, match=words):
        deploy(lambda: EfaNodeGroup("g", TRAIN, cluster="lab", subnet_id="subnet-1", **{name: make()}))


def test_groups_whose_placement_group_turns_out_to_be_none_share_nothing():
    def given(_):
        return {}, {"placement_group": as_output(None)}

    assert len(two_groups(given, given).all("NodeGroup")) == 2
