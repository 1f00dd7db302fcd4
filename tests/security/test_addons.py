"""The `addons` key, under mocks."""

import json

import pytest

from eks_efa import Refusal
from eks_efa.testing import Account
from tests.helpers import P5, ZONE, cluster, deploy, group, plan_of
from tests.security.samples import DISK_KEY, POLICY, addon_of, configuration, policies_of

PINNED = "v1.2.3-eksbuild.4"
ON_SYSTEM = {"eks-efa/node-group": "system"}
FEATURES = cluster(
    group(P5, repair=True),
    namespaces=["a"],
    defaultStorageClass=True,
    storage={"bucket": {"s3": "s3://data"}, "fast": {"lustre": {"zone": ZONE, "sizeGib": 1200}}},
    metrics={"cloudwatch": True},
)


def role_of(made, addon):
    (association,) = addon_of(made, addon).inputs["podIdentityAssociations"]
    (role,) = (
        role for role in made.all("aws:iam/role:Role") if role.outputs["arn"] == association["roleArn"]
    )
    return role


def trusted(role):
    (statement,) = json.loads(role.inputs["assumeRolePolicy"])["Statement"]
    tags = statement["Condition"]["StringEquals"]
    return [tags.get(f"aws:RequestTag/kubernetes-{key}") for key in ("namespace", "service-account")]


def test_whatever_a_feature_installs_can_be_pinned_and_configured_with_no_other_change():
    before = deploy(FEATURES)
    names = [addon.inputs["addonName"] for addon in before.all("Addon")]
    settings = {"configurationValues": {"podLabels": {"a": "b"}}}
    versions = dict.fromkeys(names, "v9.2.3-eksbuild.4") | {"kube-proxy": PINNED}

    after = deploy(FEATURES | {"addons": {name: settings | {"version": versions[name]} for name in names}})

    assert len(names) == 9
    assert {resource.urn for resource in after.resources} == {resource.urn for resource in before.resources}
    for name in names:
        selector = {"nodeSelector": ON_SYSTEM} if name == "coredns" else {}
        assert addon_of(after, name).inputs["addonVersion"] == versions[name]
        assert (
            configuration(after, name)
            == (configuration(before, name) or {}) | selector | settings["configurationValues"]
        )


def test_an_add_on_keeps_its_urn_when_a_feature_takes_it_over():
    spec = cluster(encryption={"diskKey": DISK_KEY})
    listed = deploy(spec | {"addons": {"aws-ebs-csi-driver": True}})
    owned = deploy(spec | {"defaultStorageClass": True})

    assert DISK_KEY in listed.one("RolePolicy", "kube-system/ebs-csi-controller-sa").inputs["policy"]
    assert addon_of(listed, "aws-ebs-csi-driver").urn == addon_of(owned, "aws-ebs-csi-driver").urn
    assert role_of(listed, "aws-ebs-csi-driver").urn == role_of(owned, "aws-ebs-csi-driver").urn


@pytest.fixture(scope="module")
def made():
    addons = {
        "adot": True,
        "aws-efs-csi-driver": {"serviceAccounts": {"efs-csi-controller-sa": {"policies": [POLICY]}}},
        "cert-manager": None,
        "coredns": {"version": "default", "configurationValues": '{"replicaCount": 3}'},
        "eks-pod-identity-agent": {"configurationValues": {}},
        "metrics-server": {"version": "latest"},
        "vendor_agent": {"namespace": "vendor", "serviceAccounts": {"agent": {"s3": {"read": "s3://rules"}}}},
        "vpc-cni": {
            "configurationValues": {"enableNetworkPolicy": True, "env": {"ENABLE_PREFIX_DELEGATION": True}},
            "serviceAccounts": {"aws-node": {}},
        },
    }
    versions = ["v1.0.0-eksbuild.1", "v2.0.0-eksbuild.1"]
    account = Account(addon_versions={"coredns": versions, "metrics-server": versions})
    return deploy(cluster(addons=addons), account=account)


def test_default_and_latest_are_looked_up(made):
    versions = [
        addon_of(made, name).inputs.get("addonVersion") for name in ("coredns", "metrics-server", "adot")
    ]
    assert versions == ["v1.0.0-eksbuild.1", "v2.0.0-eksbuild.1", None]


def test_controllers_run_on_the_system_group(made):
    assert configuration(made, "coredns") == {"nodeSelector": ON_SYSTEM, "replicaCount": 3}
    assert configuration(made, "aws-efs-csi-driver") == {"controller": {"nodeSelector": ON_SYSTEM}}
    assert configuration(made, "cert-manager")["webhook"] == {"nodeSelector": ON_SYSTEM}
    assert configuration(made, "vendor_agent") is None


def test_empty_values_are_sent_so_that_eks_clears_the_old_ones(made):
    assert configuration(made, "eks-pod-identity-agent") == {}


def test_the_cni_keeps_our_values_and_gets_text(made):
    values = configuration(made, "vpc-cni")

    assert values["enableNetworkPolicy"] == "true"
    assert values["env"].items() >= {"ENABLE_PREFIX_DELEGATION": "true", "WARM_IP_TARGET": "2"}.items()


def test_roles(made):
    efs, aws_policies = role_of(made, "aws-efs-csi-driver"), "arn:aws:iam::aws:policy/"

    assert policies_of(made, efs) == [POLICY, f"{aws_policies}service-role/AmazonEFSCSIDriverPolicy"]
    assert trusted(efs) == ["kube-system", "efs-csi-controller-sa"]
    assert trusted(role_of(made, "vendor_agent")) == ["vendor", "agent"]
    assert policies_of(made, made.one("Role", "kube-system/aws-node")) == [
        f"{aws_policies}AmazonEKS_CNI_Policy"
    ]


def test_order(made):
    agent = addon_of(made, "eks-pod-identity-agent").urn

    assert addon_of(made, "cert-manager").urn in addon_of(made, "adot").depends_on
    assert agent in addon_of(made, "aws-efs-csi-driver").depends_on
    # The CNI would wait for credentials from an agent that waits for nodes, which wait for the CNI.
    assert agent in made.one("PodIdentityAssociation").depends_on


@pytest.mark.parametrize(
    ("account", "rule"),
    [
        (Account(addon_versions={"coredns": []}), "addon-not-found"),
        (Account(denied={"getAddonVersion"}), "addon-version-unreadable"),
    ],
)
def test_a_version_that_cannot_be_found_stops_the_run(account, rule):
    with pytest.raises(Refusal, match=rule):
        deploy(cluster(addons={"coredns": {"version": "latest"}}), account=account)


def test_without_nat_an_add_on_gets_its_endpoint():
    made = deploy(cluster(network={"egress": "endpoints"}, addons={"aws-efs-csi-driver": True}))
    assert any(
        endpoint.inputs["serviceName"].endswith(".elasticfilesystem") for endpoint in made.all("VpcEndpoint")
    )


def test_arns_follow_the_partition():
    plan = plan_of(cluster(addons={"aws-efs-csi-driver": True}), "us-gov-west-1")
    (role,) = plan.addons[-1].eks_addons[0].roles
    assert role.policies == ("arn:aws-us-gov:iam::aws:policy/service-role/AmazonEFSCSIDriverPolicy",)
