"""Logs, keys, the boundary and deletion protection, under mocks."""

import pulumi
import pulumi_aws as aws
import pytest

from eks_efa import EfaCluster, Refusal
from eks_efa.testing import Account, run
from tests.helpers import REGION, ZONE, cluster, deploy, group
from tests.security.samples import ALICE, BOUNDARY, DEPLOYER, DISK_KEY, IAM, SECRETS_KEY

CLUSTER, LOGS = "aws:eks/cluster:Cluster", "/aws/eks/c/cluster"
AUTO_SCALING = f"{IAM}role/aws-service-role/autoscaling.amazonaws.com/AWSServiceRoleForAutoScaling"
GUARDED = cluster(encryption={"secretsKey": SECRETS_KEY, "diskKey": DISK_KEY}, permissionsBoundary=BOUNDARY)


def refusal_of(spec, account):
    with pytest.raises(Refusal) as caught:
        deploy(spec, account=account)
    return [(finding.key, finding.id) for finding in caught.value.findings]


def rules_in(made):
    return [warning.partition("]\n")[0].rpartition("[")[2] for warning in made.warnings]


@pytest.fixture(scope="module")
def everything():
    """A cluster with each feature that makes a role."""
    windows = group("g4dn.xlarge", name="win", os="windows", size={"min": 0, "max": 1})
    spec = GUARDED | {
        "name": "c",
        "logging": {"retentionDays": 90},
        "deletionProtection": True,
        "nodeGroups": [group(), windows],
        "autoscaler": True,
        "defaultStorageClass": True,
        "storage": {"data": {"s3": "s3://data"}},
        "metrics": {"cloudwatch": True},
        "namespaces": [{"name": "a", "serviceAccounts": {"trainer": {}}}],
        "addons": {"aws-efs-csi-driver": True, "vpc-cni": {"serviceAccounts": {"aws-node": {}}}},
    }
    return deploy(spec, account=Account(offerings={"g4dn.xlarge": [ZONE]}))


def test_every_role_has_the_boundary(everything):
    roles = everything.all("aws:iam/role:Role")

    assert [role.name for role in roles if role.inputs.get("permissionsBoundary") != BOUNDARY] == []
    for kind in ("eksRole", "builder", "autoscaler", "ebs-csi", "s3-csi", "cloudwatch", "trainer"):
        assert any(kind in role.name for role in roles), kind


def test_every_disk_has_the_disk_key(everything):
    owners = (*everything.all("LaunchTemplate"), *everything.all("ImageRecipe"))
    disks = [mapping["ebs"] for owner in owners for mapping in owner.inputs["blockDeviceMappings"]]

    assert len(owners) == 4
    assert {(disk["encrypted"], disk["kmsKeyId"]) for disk in disks} == {("true", DISK_KEY)}


def test_the_cluster_has_its_logs_and_its_key(everything):
    inputs = everything.one(CLUSTER).inputs

    assert inputs["enabledClusterLogTypes"] == ["api", "audit", "authenticator"]
    assert inputs["encryptionConfig"] == {"provider": {"keyArn": SECRETS_KEY}, "resources": ["secrets"]}


def test_the_log_group_comes_before_the_cluster_and_outlasts_it(everything):
    logs = everything.one("LogGroup")

    assert (logs.inputs, logs.retain_on_delete) == ({"name": LOGS, "retentionInDays": 90}, True)
    assert logs.urn in everything.one("eks:index:Cluster").depends_on


def test_protection_is_on_the_cluster_alone(everything):
    assert [resource.type for resource in everything.resources if resource.protect] == [CLUSTER]
    assert everything.one(CLUSTER).inputs["deletionProtection"] is True


@pytest.mark.parametrize(("keys", "flag"), [({}, None), ({"deletionProtection": False}, False)])
def test_only_false_turns_the_flag_off(keys, flag):
    assert deploy(cluster(**keys)).one(CLUSTER).inputs.get("deletionProtection") is flag


@pytest.mark.parametrize(
    ("logging", "existing_days", "rules"),
    [
        ({"retentionDays": 90}, 90, []),
        ({"retentionDays": 90}, 30, []),
        (True, 30, ["log-retention-lifted"]),
    ],
)
def test_a_log_group_that_exists(logging, existing_days, rules):
    made = deploy(cluster(name="c", logging=logging), account=Account(log_groups={LOGS: existing_days}))
    assert rules_in(made) == rules


def test_importing_a_log_group_stops_before_it_deletes_older_logs():
    with pytest.raises(Refusal, match="logs-deleted:control-plane"):
        deploy(cluster(name="c", logging={"retentionDays": 90}), account=Account(log_groups={LOGS: 0}))


@pytest.mark.parametrize(
    ("account", "key", "rule"),
    [
        (Account(key_states={SECRETS_KEY: None}), "encryption.secretsKey", "key-not-found"),
        (Account(key_states={SECRETS_KEY: "PendingDeletion"}), "encryption.secretsKey", "key-unusable"),
        (Account(key_states={DISK_KEY: "Disabled"}), "encryption.diskKey", "key-unusable"),
        (Account(policies={BOUNDARY: None}), "permissionsBoundary", "boundary-not-found"),
    ],
)
def test_what_the_account_lacks_is_refused(account, key, rule):
    assert refusal_of(GUARDED, account) == [(key, rule)]


def test_a_signing_key_is_refused():
    account = Account(answers={"getKey": {"keyState": "Enabled", "keySpec": "RSA_2048"}})
    assert refusal_of(cluster(encryption={"diskKey": DISK_KEY}), account) == [
        ("encryption.diskKey", "key-unusable")
    ]


def statement(principal, actions="kms:*", effect="Allow", **more):
    return {"Effect": effect, "Principal": {"AWS": principal}, "Action": actions, "Resource": "*"} | more


# KMS's default policy, and the two statements that the Auto Scaling user guide adds to it.
DEFAULT = statement(f"{IAM}root")
USE = statement(
    [AUTO_SCALING],
    ["kms:Encrypt", "kms:Decrypt", "kms:ReEncrypt*", "kms:GenerateDataKey*", "kms:DescribeKey"],
)
GRANT = statement(AUTO_SCALING, "kms:CreateGrant", Condition={"Bool": {"kms:GrantIsForAWSResource": True}})


def through(service):
    return statement("*", Condition={"StringEquals": {"kms:ViaService": f"{service}.{REGION}.amazonaws.com"}})


def to_roles(pattern):
    return statement("*", Condition={"ArnLike": {"aws:PrincipalArn": [f"{IAM}role/{pattern}"]}})


KEY_POLICIES = {
    "the guide's": ([DEFAULT, USE, GRANT], True),
    "anyone through EC2": (through("ec2"), True),
    "service-linked roles": ([to_roles("aws-service-role/*")], True),
    "a conditional denial": (
        [USE, GRANT, statement("*", effect="Deny", Condition={"Bool": {"a": "b"}})],
        True,
    ),
    "the default": ([DEFAULT], False),
    "no grants": ([DEFAULT, USE], False),
    "anyone through S3": ([through("s3")], False),
    "other roles": ([to_roles("people/*")], False),
    "a denial": ([USE, GRANT, statement("*", "kms:decrypt", "Deny")], False),
}


@pytest.mark.parametrize(("statements", "works"), KEY_POLICIES.values(), ids=KEY_POLICIES)
def test_auto_scaling_must_be_allowed_the_disk_key(statements, works):
    spec, account = (
        cluster(encryption={"diskKey": DISK_KEY}),
        Account(policies={DISK_KEY: {"Statement": statements}}),
    )
    if works:
        assert deploy(spec, account=account, preview=True).warnings == []
    else:
        assert refusal_of(spec, account) == [("encryption.diskKey", "disk-key-policy")]


WARNINGS = {
    "a key that a grant opens": (
        GUARDED | {"suppress": ["disk-key-policy"]},
        Account(policies={DISK_KEY: {"Statement": [DEFAULT]}}),
        ["disk-key-policy"],
    ),
    "another account's key": (
        cluster(encryption={"diskKey": DISK_KEY.replace("111122223333", "444455556666")}),
        Account(),
        ["disk-key-other-account"],
    ),
    "a boundary without Pod Identity": (
        GUARDED,
        Account(policies={BOUNDARY: {"Statement": {"Effect": "Allow", "NotAction": "eks-auth:*"}}}),
        ["boundary-too-narrow"],
    ),
    "denied look-ups": (
        GUARDED,
        Account(denied={"getKey", "getResource", "getPolicy"}),
        ["check-skipped"] * 3,
    ),
    "signing in as the creator": (cluster(kubeconfig={"roleArn": DEPLOYER}), Account(), []),
    "signing in as another": (
        cluster(kubeconfig={"roleArn": ALICE}),
        Account(),
        ["kubeconfig-role-not-admin"],
    ),
}


@pytest.mark.parametrize(("spec", "account", "rules"), WARNINGS.values(), ids=WARNINGS)
def test_warnings_from_the_account(spec, account, rules):
    assert rules_in(deploy(spec, account=account, preview=True)) == rules


def test_the_boundary_and_protection_leave_an_explicit_provider_in_place():
    def program():
        opts = pulumi.ResourceOptions(providers=[aws.Provider("own", region=REGION)])
        EfaCluster("efa", cluster(permissionsBoundary=BOUNDARY, deletionProtection=True), opts)

    made = run(program, region="us-east-1")

    assert {resource.provider for resource in made.resources if resource.type.startswith("aws:")} == {"own"}


def test_look_ups_do_not_grow_with_the_groups():
    one, five = (
        deploy(GUARDED | {"nodeGroups": [group(name=f"g{index}") for index in range(count)]}, preview=True)
        for count in (1, 5)
    )
    assert len(one.lookups) == len(five.lookups)
