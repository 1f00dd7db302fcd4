"""Keys and boundaries that the same program makes, and what the components hand on."""

import json

import pulumi
import pulumi_aws as aws
import pulumi_kubernetes as k8s
import pytest

from eks_efa import EfaCluster, EfaNodeGroup, Refusal
from eks_efa.testing import Account, run
from tests.helpers import P5, ROOT, cluster, config_of, group
from tests.resources.test_node_group import TRAIN, standalone

KEY = "arn:aws:kms:us-east-2:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab"
BOUNDARY = "arn:aws:iam::111122223333:policy/boundary"
SPEC = cluster(group(P5, zone="use2-az2"), defaultStorageClass=True)
as_output = pulumi.Output.from_input


def made_here(arn):
    """An Output of one of the program's resources, with an ARN that the test chooses."""
    return aws.s3.Bucket(arn[-8:]).arn.apply(lambda _: arn)


def disk_keys(made):
    templates = made.all("LaunchTemplate")
    return {
        disk["ebs"].get("kmsKeyId")
        for template in templates
        for disk in template.inputs["blockDeviceMappings"]
    }


def boundaries(made):
    return {role.inputs.get("permissionsBoundary") for role in made.all("aws:iam/role:Role")}


def test_a_cluster_and_a_group_on_it_take_keys_and_a_boundary_as_outputs():
    def program():
        key = made_here(KEY)
        lab = EfaCluster("lab", SPEC, secrets_key=key, disk_key=key, permissions_boundary=made_here(BOUNDARY))
        EfaNodeGroup("more", TRAIN, cluster=lab, subnet_id=lab.network.node_subnet_ids["use2-az1"])

    made = run(program, region="us-east-2")

    assert made.one("aws:eks/cluster:Cluster").inputs["encryptionConfig"]["provider"]["keyArn"] == KEY
    assert (disk_keys(made), boundaries(made)) == ({KEY}, {BOUNDARY})
    assert made.one("StorageClass").inputs["parameters"]["kmsKeyId"] == KEY
    previewed = run(program, region="us-east-2", preview=True)
    assert {resource.urn for resource in previewed.resources} == {resource.urn for resource in made.resources}


@pytest.mark.parametrize("form", [str, as_output])
def test_a_standalone_group_takes_a_boundary_and_a_disk_key(form):
    account = Account()
    subnet = account.private_subnet("use2-az1")

    def program():
        arns = {"permissions_boundary": form(BOUNDARY), "disk_key": form(KEY)}
        EfaNodeGroup("g", TRAIN, cluster="lab", subnet_id=subnet, **arns)

    made = run(program, region="us-east-2", account=account)
    assert (disk_keys(made), boundaries(made)) == ({KEY}, {BOUNDARY})


@pytest.mark.parametrize("form", [str, made_here])
@pytest.mark.parametrize(
    ("name", "arn", "words"),
    [
        ("secrets_key", KEY.replace("us-east-2", "us-west-2"), "key-wrong-region"),
        ("disk_key", "1234abcd-12ab-34cd-56ef-1234567890ab", "invalid-value"),
        ("permissions_boundary", BOUNDARY.replace(":aws:", ":aws-cn:"), "wrong-partition"),
    ],
)
def test_a_bad_arn_is_refused_before_the_control_plane(name, arn, words, form, monkeypatch):
    account, created = Account(), []
    create = account.create
    monkeypatch.setattr(account, "create", lambda type_, *rest: created.append(type_) or create(type_, *rest))

    with pytest.raises(Refusal) as caught:
        run(lambda: EfaCluster("lab", cluster(), **{name: form(arn)}), region="us-east-2", account=account)

    assert (name, words) in [(finding.key, finding.id) for finding in caught.value.findings]
    assert "aws:eks/cluster:Cluster" not in created


def test_a_key_and_its_argument_do_not_go_together():
    with pytest.raises(Refusal, match="permissionsBoundary is given too"):
        run(lambda: EfaCluster("lab", cluster(permissionsBoundary=BOUNDARY), permissions_boundary=BOUNDARY))
    with pytest.raises(Refusal, match="handed a role"):
        standalone(node_role="arn:aws:iam::111122223333:role/r", permissions_boundary=BOUNDARY)


def test_the_outputs_name_the_network_security_groups_and_roles():
    config = config_of("p5-train")
    config["eks-efa:cluster"]["namespaces"] = [
        {"name": "ml", "serviceAccounts": {"trainer": {"s3": {"read": ["s3://data"]}}}}
    ]
    made = run(ROOT / "__main__.py", project="eks-efa", config=config)
    outputs, train = made.outputs, made.outputs["nodeGroups"]["train"]
    network = outputs["network"]

    def ids(kind):
        return {resource.outputs["id"] for resource in made.all(kind)}

    assert {network["vpcId"]} == ids("Vpc")
    by_zone = (*network["nodeSubnetIds"].values(), *network["publicSubnetIds"].values())
    assert {*network["controlPlaneSubnetIds"], *by_zone} == ids("Subnet")
    assert {network["privateRouteTableId"], network["publicRouteTableId"]} == ids("RouteTable")
    first_interface = made.one("LaunchTemplate", "train").inputs["networkInterfaces"][0]
    assert first_interface["securityGroups"] == [
        outputs["securityGroupIds"][key] for key in ("cluster", "efa")
    ]
    roles = (outputs["clusterRoleArn"], outputs["systemNodeRoleArn"], train["nodeRoleArn"])
    assert {*roles, outputs["podRoleArns"]["ml/trainer"]} == {
        role.outputs["arn"] for role in made.all("Role")
    }
    assert train["subnetIds"] == [network["nodeSubnetIds"]["use2-az2"]]


@pytest.mark.parametrize("spec", [TRAIN, {"instanceType": "m6i.large", "size": 1, "efa": False}])
def test_a_standalone_groups_provider_serves_the_callers_resources(spec):
    def program():
        nodes = EfaNodeGroup("g", spec, cluster="lab", subnet_id="subnet-1")
        k8s.core.v1.ConfigMap("mine", opts=pulumi.ResourceOptions(provider=nodes.provider))

    made = run(program, region="us-east-2")
    provider = made.one("pulumi:providers:kubernetes")

    assert made.one("ConfigMap").provider == provider.name
    assert json.loads(provider.inputs["kubeconfig"])["current-context"] == "lab"
