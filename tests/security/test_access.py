"""Teams' access entries and pods' roles, under mocks."""

import json
from fnmatch import fnmatchcase

import pulumi
import pulumi_kubernetes as k8s
import pytest

from eks_efa import EfaCluster, Refusal, WorkloadNamespace
from eks_efa.plan.s3 import s3_statements
from eks_efa.testing import Account, run
from tests.helpers import REGION, cluster, deploy
from tests.security.samples import ALICE, BOB, DEPLOYER, IAM, POLICY, policies_of, with_account

ADMIN = f"{IAM}role/ops"
TRAINER = {
    "s3": {"read": ["s3://data", "s3://ckpt/shared/"], "write": "s3://ckpt/team"},
    "policies": [POLICY],
}


@pytest.fixture(scope="module")
def made():
    namespaces = [
        {"name": "b", "editors": [ALICE, ALICE], "viewers": [BOB], "serviceAccounts": {"default": None}},
        {"name": "a", "editors": [ALICE, BOB], "serviceAccounts": {"trainer": TRAINER}},
    ]

    def program():
        built = EfaCluster("efa", cluster(admins=[ADMIN], namespaces=namespaces))
        metadata = {"namespace": built.namespaces["b"].namespace}
        k8s.core.v1.Pod("job", metadata=metadata, opts=pulumi.ResourceOptions(provider=built.provider))

    return run(program, region=REGION)


def test_a_principal_has_one_entry_and_one_scope_for_each_policy(made):
    scopes = [
        (
            association.inputs["principalArn"],
            association.inputs["policyArn"].rpartition("/")[2],
            association.inputs["accessScope"],
        )
        for association in made.all("AccessPolicyAssociation")
    ]

    assert [entry.inputs["principalArn"] for entry in made.all("AccessEntry")] == [ALICE, ADMIN, BOB]
    assert scopes == [
        (ALICE, "AmazonEKSEditPolicy", {"type": "namespace", "namespaces": ["a", "b"]}),
        (ADMIN, "AmazonEKSClusterAdminPolicy", {"type": "cluster"}),
        (BOB, "AmazonEKSEditPolicy", {"type": "namespace", "namespaces": ["a"]}),
        (BOB, "AmazonEKSViewPolicy", {"type": "namespace", "namespaces": ["b"]}),
    ]


def test_the_creator_cannot_be_in_a_team():
    with pytest.raises(Refusal, match=r"namespaces\[0\].viewers\[0\].*admin-is-creator"):
        deploy(cluster(namespaces=[{"name": "a", "viewers": [DEPLOYER]}]))


def test_on_a_live_cluster_the_deployer_may_be_its_creator():
    spec = cluster(name="c", namespaces=[{"name": "a", "editors": [DEPLOYER]}])
    (warning,) = deploy(spec, account=Account(clusters={"c": "1.35"}), preview=True).warnings
    assert "[team-member-is-deployer]" in warning


def test_a_role_trusts_one_account_of_one_namespace_of_one_cluster(made):
    role, association = made.one("Role", "a/trainer"), made.one("PodIdentityAssociation", "a/trainer")

    (trust,) = json.loads(role.inputs["assumeRolePolicy"])["Statement"]

    assert trust["Principal"] == {"Service": "pods.eks.amazonaws.com"}
    assert trust["Action"] == ["sts:AssumeRole", "sts:TagSession"]
    assert trust["Condition"] == {
        "StringEquals": {
            "aws:RequestTag/eks-cluster-arn": made.one("aws:eks/cluster:Cluster").outputs["arn"],
            "aws:RequestTag/kubernetes-namespace": "a",
            "aws:RequestTag/kubernetes-service-account": "trainer",
        }
    }
    assert association.inputs["roleArn"] == role.outputs["arn"]
    assert policies_of(made, role) == [POLICY]


def is_allowed(statements, action, resource, prefix=None):
    """As IAM decides. A condition on a key that the request lacks is false."""

    def matches(value, patterns):
        return value is not None and any(fnmatchcase(value, pattern) for pattern in patterns)

    return any(
        action in statement["Action"]
        and matches(f"arn:aws:s3:::{resource}", statement["Resource"])
        and (
            "Condition" not in statement or matches(prefix, statement["Condition"]["StringLike"]["s3:prefix"])
        )
        for statement in statements
    )


@pytest.mark.parametrize(
    ("action", "resource", "prefix", "allowed"),
    [
        ("s3:PutObject", "ckpt/team/step-1/model.pt", None, True),
        ("s3:GetObject", "ckpt/team/model.pt", None, True),
        ("s3:DeleteObject", "ckpt/team/model.pt", None, True),
        ("s3:AbortMultipartUpload", "ckpt/team/model.pt", None, True),
        ("s3:GetObject", "ckpt/shared/model.pt", None, True),
        ("s3:GetObject", "data/any", None, True),
        ("s3:ListBucket", "ckpt", "team/", True),
        ("s3:ListBucket", "data", None, True),
        ("s3:PutObject", "ckpt/team-b/model.pt", None, False),
        ("s3:GetObject", "ckpt/team-b/model.pt", None, False),
        ("s3:PutObject", "ckpt/shared/model.pt", None, False),
        ("s3:PutObject", "data/any", None, False),
        ("s3:GetObject", "data-private/any", None, False),
        ("s3:ListBucket", "ckpt", "team", False),  # It would show team-b's keys.
        ("s3:ListBucket", "ckpt", None, False),
    ],
)
def test_s3_access_stops_at_the_prefix(made, action, resource, prefix, allowed):
    statements = json.loads(made.one("RolePolicy", "a/trainer").inputs["policy"])["Statement"]
    assert is_allowed(statements, action, resource, prefix) is allowed


def test_a_directory_bucket_in_china():
    read, write = s3_statements(
        "cn-north-1", read=["s3://a--cnn1-az1--x-s3"], write=["s3://b--cnn1-az1--x-s3"]
    )

    assert read["Resource"] == ["arn:aws-cn:s3express:*:*:bucket/a--cnn1-az1--x-s3"]
    assert read["Condition"] == {"StringEquals": {"s3express:SessionMode": "ReadOnly"}}
    assert (write["Action"], "Condition" in write) == (["s3express:CreateSession"], False)


def test_no_pod_can_start_before_its_association(made):
    account = made.one("ServiceAccount")  # Kubernetes makes `default`, and admits no pod without its account.

    assert account.inputs["metadata"] == {"name": "trainer", "namespace": "a"}
    assert made.one("PodIdentityAssociation", "a/trainer").urn in account.depends_on
    assert made.one("Addon", "eks-pod-identity-agent").urn in account.depends_on
    assert made.one("PodIdentityAssociation", "b/default").urn in made.one("Pod").depends_on


def test_a_long_name_gives_a_role_name_that_iam_takes():
    name = "a.b-" * 60 + "c"
    assert len(deploy(with_account({}, name)).one("Role", f"a/{name}").inputs["namePrefix"]) <= 38


def test_a_namespace_on_its_own_refuses_keys_that_it_cannot_carry_out():
    def program():
        opts = pulumi.ResourceOptions(providers=[k8s.Provider("k")])
        WorkloadNamespace("a", {"name": "a", "editors": [ALICE]}, opts)

    with pytest.raises(Refusal, match="editors"):
        run(program, region=REGION)
