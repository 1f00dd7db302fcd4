"""`eks_efa.testing`, as users' own tests meet it."""

import ast
import gc
import json
import weakref

import pulumi
import pulumi_aws as aws
import pulumi_eks as eks
import pulumi_kubernetes as k8s
import pytest

from eks_efa import EfaCluster
from eks_efa.testing import UNKNOWN, Account, run, set_mocks
from tests.helpers import REGION, ROOT, cluster, deploy, group

BOUNDARY = "arn:aws:iam::111122223333:policy/boundary"
CLUSTER = "aws:eks/cluster:Cluster"


def with_boundary(args):
    if args.type_ == "aws:iam/role:Role":
        return pulumi.ResourceTransformResult(args.props | {"permissionsBoundary": BOUNDARY}, args.opts)
    return None


def stack_transform():
    pulumi.runtime.register_resource_transform(with_boundary)
    EfaCluster("efa", cluster(group()))


def option_transform():
    EfaCluster("efa", cluster(group()), pulumi.ResourceOptions(transforms=[with_boundary]))


@pytest.mark.parametrize("preview", [False, True], ids=["up", "preview"])
@pytest.mark.parametrize("program", [stack_transform, option_transform])
def test_a_transform_reaches_every_role_with_the_control_planes(program, preview):
    roles = run(program, region=REGION, preview=preview).all("Role")

    assert {role.name: role.inputs["permissionsBoundary"] for role in roles} == dict.fromkeys(
        ("efa-eksRole-role", "efa_g", "efa_system"), BOUNDARY
    )


def test_transforms_run_from_the_resource_outwards_and_may_set_options():
    def append(word):
        def transform(args):
            props = args.props | {"description": f"{args.props.get('description', '')}{word} "}
            options = pulumi.ResourceOptions(protect=True, aliases=[pulumi.Alias(name=word)])
            return pulumi.ResourceTransformResult(props, pulumi.ResourceOptions.merge(args.opts, options))

        return transform

    def program():
        pulumi.runtime.register_resource_transform(append("stack"))
        parent = pulumi.ComponentResource(
            "a:b:C", "c", None, pulumi.ResourceOptions(transforms=[append("parent")])
        )
        aws.kms.Key("inside", opts=pulumi.ResourceOptions(parent=parent, transforms=[append("own")]))
        aws.kms.Key("outside", opts=pulumi.ResourceOptions(retain_on_delete=True))

    inside, outside = run(program).all("Key")

    assert (inside.inputs["description"], outside.inputs["description"]) == ("own parent stack ", "stack ")
    assert (outside.protect, outside.retain_on_delete, inside.retain_on_delete) == (True, True, False)
    assert outside.aliases == ("urn:pulumi:test::project::aws:kms/key:Key::stack",)


def test_an_invoke_transform_changes_a_look_up():
    def program():
        pulumi.runtime.register_invoke_transform(
            lambda args: pulumi.InvokeTransformResult({"name": "other"}, args.opts)
        )
        pulumi.export("name", aws.eks.get_cluster("one").name)

    assert run(program).outputs == {"name": "other"}


def test_the_cluster_stand_in_passes_its_inputs_on():
    def program():
        role = aws.iam.Role("own", assume_role_policy="{}")
        made = eks.Cluster(
            "c",
            service_role=role,
            enabled_cluster_log_types=["audit"],
            encryption_config_key_arn="arn:key",
            deletion_protection=True,
            kubernetes_service_ip_address_range="10.100.0.0/16",
            cluster_tags={"a": "1", "b": "1"},
            tags={"b": "2"},
            create_oidc_provider=True,
            kube_proxy_addon_options={"version": "v1", "configuration_values": {"mode": "ipvs"}},
            vpc_cni_options={"addon_version": "v2", "warm_ip_target": 5},
            access_entries={
                "ops": eks.AccessEntryArgs(
                    principal_arn="arn:ops",
                    access_policies={
                        "view": eks.AccessPolicyAssociationArgs(
                            policy_arn="arn:view",
                            access_scope=aws.eks.AccessPolicyAssociationAccessScopeArgs(type="cluster"),
                        )
                    },
                )
            },
        )
        pulumi.export("oidc", made.oidc_provider_arn)

    made = run(program)

    assert made.one(CLUSTER).inputs == {
        "accessConfig": {"authenticationMode": "CONFIG_MAP"},
        "deletionProtection": True,
        "enabledClusterLogTypes": ["audit"],
        "encryptionConfig": {"provider": {"keyArn": "arn:key"}, "resources": ["secrets"]},
        "kubernetesNetworkConfig": {"ipFamily": "ipv4", "serviceIpv4Cidr": "10.100.0.0/16"},
        "roleArn": made.one("Role").outputs["arn"],
        "tags": {"a": "1", "b": "2"},
        "vpcConfig": {"subnetIds": ["subnet-0default"]},
    }
    assert [
        (addon.inputs["addonVersion"], json.loads(addon.inputs["configurationValues"]))
        for addon in made.all("Addon")
    ] == [("v1", {"mode": "ipvs"}), ("v2", {"env": {"WARM_IP_TARGET": "5"}})]
    assert made.one("AccessPolicyAssociation").inputs["policyArn"] == "arn:view"
    assert made.outputs["oidc"] == made.one("OpenIdConnectProvider").outputs["arn"]


def test_the_cluster_stand_in_drops_no_input_silently():
    with pytest.raises(ValueError, match="does not support fargate"):
        run(lambda: eks.Cluster("c", fargate=True))
    (warning,) = run(lambda: eks.Cluster("c", instance_type="t3.large")).warnings
    assert "instanceType" in warning


def test_a_component_with_no_stand_in_gets_a_warning():
    (warning,) = run(lambda: eks.Addon("a", addon_name="a", cluster=eks.Cluster("c"))).warnings

    assert "no stand-in for eks:index:Addon" in warning


def test_a_subnet_can_be_read_by_its_id():
    account = Account()
    id_ = account.private_subnet("use1-az6")

    made = run(
        lambda: pulumi.export("zone", aws.ec2.Subnet.get("s", id_).availability_zone_id), account=account
    )

    assert made.outputs == {"zone": "use1-az6"}


def test_a_secret_input_stays_secret():
    def program():
        password = pulumi.Config().require_secret("password")
        template = aws.ec2.LaunchTemplate("t", user_data=password, description="plain")
        eks.Cluster("c", vpc_cni_options={"configuration_values": {"env": {"A": password}}})
        pulumi.export("userData", template.user_data)
        pulumi.export("description", template.description)

    made = run(program, config={"password": "hunter2"}, secrets=["password"])

    template, cni = made.one("LaunchTemplate"), made.one("Addon", "c-vpc-cni")
    assert template.secret_inputs == template.secret_outputs == made.secret_outputs == {"userData"}
    assert made.outputs == {"userData": "hunter2", "description": "plain"}
    assert cni.secret_inputs == {"configurationValues"}
    assert "hunter2" in cni.inputs["configurationValues"]


def test_a_node_group_has_a_status():
    made = deploy(cluster(group()), account=Account(node_group_statuses={"system": "DEGRADED"}))

    assert [node_group.outputs["status"] for node_group in made.all("NodeGroup")] == ["ACTIVE", "DEGRADED"]


def test_kubernetes_resources_get_a_name():
    def program():
        pulumi.export("map", k8s.core.v1.ConfigMap("settings").metadata.name)
        pulumi.export("release", k8s.helm.v3.Release("chart", chart="c").status.name)

    outputs = run(program).outputs
    assert outputs["map"].startswith("settings-")
    assert outputs["release"].startswith("chart-")
    assert run(program, preview=True).one("ConfigMap").outputs["metadata"] == {"name": UNKNOWN}


def test_each_run_finds_the_modules_and_files_beside_its_own_program(tmp_path):
    for name in ("one", "two"):
        (tmp_path / name / "parts").mkdir(parents=True)
        (tmp_path / name / "__main__.py").write_text("import network, parts.key\nopen('network.py').close()")
        (tmp_path / name / "network.py").write_text(f"import pulumi_aws\npulumi_aws.ec2.Vpc('{name}')")
        (tmp_path / name / "parts/key.py").write_text(f"import pulumi_aws\npulumi_aws.kms.Key('{name}')")

    for name in ("one", "one", "two"):
        assert [resource.name for resource in run(tmp_path / name / "__main__.py").resources] == [name, name]


def test_set_mocks_takes_the_region_from_the_config():
    def program():
        made = set_mocks(config={"aws:region": "eu-west-1"})
        assert aws.get_region().region == "eu-west-1"
        assert len(made.lookups) == 1

    run(program)


def test_only_one_module_of_the_mocks_imports_pulumis_private_api():
    def imports_it(path):
        nodes = (node for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.ImportFrom))
        return any(node.module.startswith("pulumi.") for node in nodes)

    assert [path.name for path in ROOT.glob("components/eks_efa/testing/*.py") if imports_it(path)] == [
        "monitor.py"
    ]


def test_a_finished_run_frees_its_resources():
    """Else each run of a long test suite is slower than the last."""
    made = weakref.WeakSet()

    def program():
        pulumi.runtime.register_stack_transformation(lambda args: made.add(args.resource))
        EfaCluster("efa", cluster(group()))
        assert len(made) > 10

    run(program, region=REGION)
    run(lambda: None)  # Pulumi's settings hold on to the latest run.
    gc.collect()

    assert list(made) == []


def test_a_failed_run_raises_its_error_once_and_logs_nothing_later(caplog):
    with pytest.raises(ValueError, match="fargate"):
        run(lambda: eks.Cluster("c", fargate=True))
    gc.collect()

    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []
