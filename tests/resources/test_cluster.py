import json
import tomllib

import pulumi
import pulumi_aws as aws
import pytest
import yaml

from eks_efa import EfaCluster, Refusal
from eks_efa.testing import UNKNOWN, Account, run
from sandbox.aws.account import account_for
from tests.helpers import AMI, P5, REGION, STACKS, TRN2, cluster, config_of, deploy, group, mime_parts


@pytest.fixture(scope="module")
def p5():
    return deploy(cluster(group(P5, securityGroupIds=["sg-1"], diskGib=500, tags={"team": "ml"})))


def test_the_efa_group_is_open_to_itself_both_ways_and_on_every_interface(p5):
    efa = p5.one("SecurityGroup", "efa")
    own = p5.one("aws:eks/cluster:Cluster").outputs["vpcConfig"]["clusterSecurityGroupId"]
    template = p5.one("LaunchTemplate", "g").inputs
    primary, *others = template["networkInterfaces"]

    for kind in ("SecurityGroupIngressRule", "SecurityGroupEgressRule"):
        id_ = efa.outputs["id"]
        assert p5.one(kind).inputs == {
            "securityGroupId": id_,
            "referencedSecurityGroupId": id_,
            "ipProtocol": "-1",
        }
    assert primary["securityGroups"] == [own, efa.outputs["id"], "sg-1"]
    assert others == [
        {
            "networkCardIndex": card,
            "deviceIndex": 0,
            "interfaceType": "efa-only",
            "deleteOnTermination": "true",
            "securityGroups": [own, efa.outputs["id"]],
        }
        for card in range(1, 32)
    ]
    assert "vpcSecurityGroupIds" not in template
    assert not any(key.startswith("kubernetes.io/cluster") for key in efa.inputs["tags"])


def test_the_group_has_one_private_subnet_and_its_own_placement_group(p5):
    node_group, subnet = p5.one("NodeGroup", "g").inputs, p5.one("Subnet", "efa_nodes_apne1-az4")
    placement = p5.one("PlacementGroup")

    assert node_group["subnetIds"] == [subnet.outputs["id"]]
    assert node_group["launchTemplate"]["version"] == "1"
    assert not node_group.keys() & {"version", "releaseVersion"}
    assert placement.inputs["strategy"] == "cluster"
    assert p5.one("LaunchTemplate", "g").inputs["placement"] == {"groupName": placement.outputs["name"]}
    table = p5.one("RouteTableAssociation", subnet.name).inputs["routeTableId"]
    (route,) = (route.inputs for route in p5.all("Route") if route.inputs["routeTableId"] == table)
    assert route["natGatewayId"] == p5.one("NatGateway").outputs["id"]
    assert p5.one("VpcEndpoint").inputs["routeTableIds"] == [table]


def test_nodes_are_hardened(p5):
    template = p5.one("LaunchTemplate", "g").inputs
    role = p5.one("Role", "g").outputs["name"]

    assert template["metadataOptions"] == {
        "httpEndpoint": "enabled",
        "httpTokens": "required",
        "httpPutResponseHopLimit": 1,
    }
    assert {
        attachment.inputs["policyArn"].split("/")[1]
        for attachment in p5.all("RolePolicyAttachment")
        if attachment.inputs["role"] == role
    } == {
        "AmazonEKSWorkerNodePolicy",
        "AmazonEKS_CNI_Policy",
        "AmazonEC2ContainerRegistryPullOnly",
    }
    assert {tag_spec["tags"]["team"] for tag_spec in template["tagSpecifications"]} == {"ml"}


@pytest.mark.parametrize(
    ("os", "sizes"),
    [
        ("bottlerocket", {"/dev/xvda": None, "/dev/xvdb": 500}),
        ("al2023", {"/dev/xvda": 500}),
        ("al2", {"/dev/xvda": 500}),
    ],
)
def test_the_size_goes_to_the_volume_that_pods_use(os, sizes):
    volumes = (
        deploy(cluster(group(os=os, diskGib=500))).one("LaunchTemplate", "g").inputs["blockDeviceMappings"]
    )
    assert {volume["deviceName"]: volume["ebs"].get("volumeSize") for volume in volumes} == sizes
    assert {volume["ebs"]["encrypted"] for volume in volumes} == {"true"}


def test_the_control_plane(p5):
    control_plane = p5.one("eks:index:Cluster").inputs
    small = [
        subnet.outputs["id"] for subnet in p5.all("Subnet") if subnet.inputs["cidrBlock"].endswith("/28")
    ]

    assert control_plane["privateSubnetIds"] == small
    assert (control_plane["authenticationMode"], control_plane["endpointPrivateAccess"]) == ("API", True)
    assert control_plane["vpcCniOptions"]["configurationValues"]["env"].keys() == {
        "WARM_IP_TARGET",
        "MINIMUM_IP_TARGET",
    }
    assert p5.one("NodeGroup", "system").urn in p5.one("Addon", "coredns").depends_on
    assert "taints" not in p5.one("NodeGroup", "system").inputs


@pytest.mark.parametrize("os", ["bottlerocket", "al2023", "al2"])
def test_a_custom_image_gets_the_whole_bootstrap_and_a_stock_one_none(os):
    made = deploy(cluster(group(os=os, image={"id": AMI}), group(name="stock", os=os), name="lab"))
    eks, text = made.one("aws:eks/cluster:Cluster").outputs, made.user_data("g")
    joins = ["lab", eks["endpoint"], eks["certificateAuthority"]["data"]]

    assert made.one("LaunchTemplate", "g").inputs["imageId"] == AMI
    assert not made.one("NodeGroup", "g").inputs.keys() & {"amiType", "version", "releaseVersion"}
    assert eks["endpoint"] not in made.user_data("stock")
    if os == "bottlerocket":
        found = tomllib.loads(text)["settings"]["kubernetes"]
        assert [found[key] for key in ("cluster-name", "api-server", "cluster-certificate")] == joins
        assert found["cluster-dns-ip"] == "172.20.0.10"
    elif os == "al2023":
        found = yaml.safe_load(mime_parts(text)[0][1])["spec"]["cluster"]
        assert [found[key] for key in ("name", "apiServerEndpoint", "certificateAuthority")] == joins
        assert found["cidr"] == "172.20.0.0/16"
    else:
        command = "bootstrap.sh {} --apiserver-endpoint {} --b64-cluster-ca {} --dns-cluster-ip 172.20.0.10"
        assert command.format(*joins) in mime_parts(text)[-1][1]


def test_a_pinned_release_goes_to_the_node_group():
    made = deploy(cluster(group(os="al2023", image={"release": "1.35.0-20260714"})))
    assert made.one("NodeGroup", "g").inputs["releaseVersion"] == "1.35.0-20260714"
    assert made.one("NodeGroup", "g").inputs["version"] == "1.35"
    assert "imageId" not in made.one("LaunchTemplate", "g").inputs


def test_a_refusal_registers_nothing_and_is_a_run_error():
    def program():
        with pytest.raises(Refusal) as caught:
            EfaCluster("efa", cluster(group(), group(P5, zone="apne1-az2")))
        assert isinstance(caught.value, pulumi.RunError)
        assert {finding.id for finding in caught.value.findings} == {"duplicate-name", "zone-not-offered"}

    assert run(program, region=REGION).resources == []


def test_a_refusal_reads_well_after_pulumis_own_prefix():
    with pytest.raises(Refusal) as refusal:
        deploy(cluster(group(zone=None), version="1.33"))  # The version's warning is found first.
    heads = [line for line in f"error: {refusal.value}".splitlines() if not line.startswith(" ")]
    assert heads[0].startswith("error: nodeGroups[0].zone")
    assert heads[1].startswith("warning: version")


def test_an_output_in_a_spec_is_explained():
    with pytest.raises(Refusal, match="plain values"):
        run(lambda: EfaCluster("efa", cluster(group(size=pulumi.Output.from_input(2)))), region=REGION)


@pytest.mark.parametrize("stack", STACKS)
def test_the_first_preview_shows_every_resource(stack):
    config = config_of(stack)
    preview, up = (
        deploy(
            config["eks-efa:cluster"],
            config["aws:region"],
            account=account_for(STACKS[stack]),
            preview=is_preview,
        )
        for is_preview in (True, False)
    )

    assert {resource.urn for resource in preview.resources} == {resource.urn for resource in up.resources}
    given = config["eks-efa:cluster"].get("network", {}).get("subnetIds")
    assert preview.one("NodeGroup", "system").inputs["subnetIds"] == (given or [UNKNOWN, UNKNOWN])


def test_an_explicit_provider_reaches_every_child_and_look_up():
    def program():
        west = aws.Provider("west", region="us-west-2", profile="lab")
        spec = cluster(
            group(TRN2, zone="usw2-az1"), namespaces=["jobs"], admins=["arn:aws:iam::111122223333:role/ops"]
        )
        made = EfaCluster("efa", spec, pulumi.ResourceOptions(providers=[west], protect=True))
        pulumi.export("kubeconfig", made.kubeconfig)

    made = run(program, region="us-east-1")
    by_package = {(resource.type.split(":")[0], resource.provider) for resource in made.resources}

    assert by_package == {
        ("aws", "west"),
        ("eks", "west"),
        ("kubernetes", "efa"),
        ("eks-efa", None),
        ("pulumi", None),
    }
    assert {lookup.provider for lookup in made.lookups} == {"west"}
    assert (
        ".us-west-2."
        in made.one("DaemonSet", "efa_g_efa").inputs["spec"]["template"]["spec"]["containers"][0]["image"]
    )
    assert [resource.name for resource in made.resources if not resource.protect] == ["west"]
    assert '"--profile", "lab"' in made.outputs["kubeconfig"]


def test_transformations_reach_the_children():
    def longer_timeout(args):
        if args.type_ == "aws:eks/nodeGroup:NodeGroup":
            return pulumi.ResourceTransformationResult(args.props | {"force_update_version": True}, args.opts)
        return None

    made = run(
        lambda: EfaCluster("efa", cluster(group()), pulumi.ResourceOptions(transformations=[longer_timeout])),
        region=REGION,
    )
    assert [node_group.inputs["forceUpdateVersion"] for node_group in made.all("NodeGroup")] == [True, True]


def test_two_clusters_never_clash():
    made = run(
        lambda: [EfaCluster(name, cluster(group(name=own))) for name, own in (("a", "b-c"), ("a-b", "c"))],
        region=REGION,
    )
    for kind, key in (
        ("NodeGroup", "nodeGroupName"),
        ("Role", "name"),
        ("PlacementGroup", "name"),
        ("LaunchTemplate", "name"),
    ):
        names = [resource.outputs[key] for resource in made.all(kind)]
        assert len(set(names)) == len(names) >= 2


def sign_in(spec, **options):
    kubeconfig = json.loads(deploy(spec, **options).one("pulumi:providers:kubernetes").inputs["kubeconfig"])
    return " ".join(kubeconfig["users"][0]["user"]["exec"]["args"])


def test_a_profile_or_role_is_in_the_kubeconfig_only_when_configured(monkeypatch):
    monkeypatch.setenv("AWS_PROFILE", "mine")
    role = "arn:aws:iam::111122223333:role/deploy"
    plain = f"eks get-token --output json --region {REGION} --cluster-name lab"

    assert sign_in(cluster(name="lab")) == plain
    configured = {"aws:profile": "team", "aws:assumeRoles": [{"roleArn": role}]}
    assert sign_in(cluster(name="lab"), config=configured) == f"{plain} --profile team --role-arn {role}"
    assert (
        sign_in(cluster(name="lab", kubeconfig={"profile": "own"}), config={"aws:profile": "x"})
        == f"{plain} --profile own"
    )


def test_a_vpc_with_endpoints_and_no_nat_in_china():
    spec = cluster(group("c5n.18xlarge", zone="cn-north-1a"), network={"egress": "endpoints"})
    made = deploy(spec, "cn-north-1")
    services = {endpoint.inputs["serviceName"] for endpoint in made.all("VpcEndpoint")}

    assert made.all("NatGateway") == made.all("InternetGateway") == []
    assert {f"cn.com.amazonaws.cn-north-1.{name}" for name in ("ec2", "ecr.api", "ecr.dkr", "sts")} < services
    assert "com.amazonaws.cn-north-1.s3" in services
    assert all(
        attachment.inputs["policyArn"].startswith("arn:aws-cn:")
        for attachment in made.all("RolePolicyAttachment")
    )
    assert "ec2.amazonaws.com.cn" in made.one("Role", "g").inputs["assumeRolePolicy"]


def test_an_existing_vpc_is_used_and_not_changed():
    account = Account()
    first, second, third = (account.private_subnet(f"apne1-az{number}") for number in (1, 2, 4))
    network = {
        "vpcId": account.vpc_id,
        "subnetIds": [second, first],
        "nodeSubnets": {"ap-northeast-1a": third},
    }
    made = deploy(cluster(group(), group(P5, name="h", zone="apne1-az1"), network=network), account=account)

    assert made.all("Vpc") == made.all("Subnet") == made.warnings == []
    assert {node_group.name: node_group.inputs["subnetIds"] for node_group in made.all("NodeGroup")} == {
        "efa_g": [third],
        "efa_h": [first],
        "efa_system": [first, second],
    }


def test_endpoint_access_and_admins():
    admin = "arn:aws:iam::111122223333:role/ops"
    public = deploy(cluster(endpoint={"allowedCidrs": ["203.0.113.0/24"]})).one("eks:index:Cluster").inputs
    private = deploy(cluster(endpoint={"public": False, "allowedCidrs": ["10.8.0.0/16"]}, admins=[admin]))
    rule, association = private.one("SecurityGroupIngressRule"), private.one("AccessPolicyAssociation")

    assert (public["publicAccessCidrs"], public["endpointPrivateAccess"]) == (["203.0.113.0/24"], True)
    assert private.one("eks:index:Cluster").inputs["endpointPublicAccess"] is False
    assert (rule.inputs["cidrIpv4"], rule.inputs["fromPort"]) == ("10.8.0.0/16", 443)
    assert association.inputs["principalArn"] == private.one("AccessEntry").inputs["principalArn"] == admin
    assert {rule.urn, association.urn} < private.one("pulumi:providers:kubernetes").depends_on
