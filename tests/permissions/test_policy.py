"""What the policy must not allow, its size, and the command's other answers."""

import json
import re

import pytest
import yaml
from moto.iam.policy_validation import IAMPolicyDocumentValidator

from tests.helpers import P5, STACKS, cluster, group
from tests.permissions.iam import actions_of, allows, permissions, statements_of

MANAGED_POLICY, INLINE_POLICIES_OF_A_ROLE = 6144, 10240  # IAM's quotas, which ignore white space.
IN_REGION = {"aws:RequestedRegion": "us-east-1"}
NODE_ROLE = "arn:aws:iam::111122223333:role/eks-node-g-20270101000000000000000001"
BOUNDARY = "arn:aws:iam::111122223333:policy/boundary"


@pytest.fixture
def stack_file(tmp_path):
    def write(spec, region="ap-northeast-1"):
        path = tmp_path / "stack.yaml"
        path.write_text(yaml.safe_dump({"config": {"aws:region": region, "eks-efa:cluster": spec}}))
        return path

    return write


def size(result):
    return len("".join(result.stdout.split()))


def grants(statements):
    return {
        (action, resource, str(statement.get("Condition")))
        for statement in statements
        for action in statement["Action"]
        for resource in statement["Resource"]
    }


def check_parts(path):
    """Each part is a valid managed policy, and together they grant what the whole does."""
    whole = permissions(path)
    assert whole.exit_code == 0, whole.stderr
    named = re.search(r"--part 1 to (\d+)", whole.stderr)
    count = int(named[1]) if named else 1
    assert (count > 1) == (size(whole) > MANAGED_POLICY)
    statements = []
    for number in range(1, count + 1):
        part = permissions(path, "--part", str(number))
        assert size(part) <= MANAGED_POLICY
        IAMPolicyDocumentValidator(part.stdout).validate()
        statements += json.loads(part.stdout)["Statement"]
    assert grants(statements) == grants(json.loads(whole.stdout)["Statement"])
    assert permissions(path, "--part", str(count + 1)).exit_code == 2
    return count


@pytest.mark.parametrize("name", STACKS)
def test_a_shipped_stacks_policy_fits_and_has_no_wildcard_action(name):
    check_parts(STACKS[name])

    assert size(permissions(STACKS[name])) <= INLINE_POLICIES_OF_A_ROLE
    assert [action for action in actions_of(statements_of(STACKS[name])) if "*" in action] == []


def test_a_first_stack_needs_one_managed_policy():
    assert size(permissions(STACKS["hpc7g-dev"])) <= MANAGED_POLICY


def test_a_statement_that_is_too_large_alone_is_split(stack_file):
    accounts = {f"account-{number}": {} for number in range(200)}
    spec = cluster(namespaces=[{"name": "team", "serviceAccounts": accounts}])

    assert check_parts(stack_file(spec)) >= 3


@pytest.mark.parametrize(
    ("action", "resource", "context"),
    [
        ("iam:PassRole", "arn:aws:iam::111122223333:role/admin", {}),
        ("iam:PassRole", "arn:aws:iam::111122223333:role/eks-node-role", {}),
        ("iam:AttachRolePolicy", "arn:aws:iam::111122223333:role/deployer", {}),
        ("eks:DeleteCluster", "arn:aws:eks:us-east-1:111122223333:cluster/production", IN_REGION),
        ("eks:CreateAccessEntry", "arn:aws:eks:us-east-1:111122223333:cluster/hpc7g-dev-2", IN_REGION),
        ("ec2:RunInstances", "*", {"aws:RequestedRegion": "us-west-2"}),
        ("fsx:DeleteFileSystem", "*", IN_REGION),
    ],
)
def test_what_is_not_the_stacks_is_not_allowed(action, resource, context):
    statements = statements_of(STACKS["hpc7g-dev"])

    assert allows(statements, "ec2:RunInstances", "*", IN_REGION)
    assert not allows(statements, action, resource, context)


def test_with_a_boundary_no_role_can_be_made_or_left_without_it(stack_file):
    statements = statements_of(stack_file(cluster(group(), permissionsBoundary=BOUNDARY)))

    for action in ("CreateRole", "PutRolePermissionsBoundary", "AttachRolePolicy", "PutRolePolicy"):
        assert allows(statements, f"iam:{action}", NODE_ROLE, {"iam:PermissionsBoundary": BOUNDARY})
        assert not allows(statements, f"iam:{action}", NODE_ROLE, {})
    assert "iam:DeleteRolePermissionsBoundary" not in actions_of(statements)


@pytest.mark.parametrize(("region", "name"), [("cn-north-1", "aws-cn"), ("us-gov-west-1", "aws-us-gov")])
def test_every_arn_is_in_the_regions_partition(stack_file, region, name):
    keys = {
        "name": "lab",
        "logging": True,
        "namespaces": ["team"],
        "storage": {"data": {"s3": "s3://bucket"}},
    }
    result = permissions(stack_file(cluster(group(P5, zone=f"{region}a"), **keys), region))

    assert set(re.findall(r"arn:([-a-z]+):", result.stdout)) == {name}, result.stderr


def test_a_secret_arn_is_a_placeholder_that_needs_a_person(stack_file):
    result = permissions(stack_file(cluster(permissionsBoundary={"secure": "v1:AAAA:BBBB"})))

    assert result.exit_code == 3
    assert "stands for the secret in permissionsBoundary" in result.stderr


def test_a_stack_that_cannot_work_gets_no_policy(stack_file):
    result = permissions(stack_file(cluster(group("hpc7g.17xlarge"))))

    assert (result.exit_code, result.stdout) == (1, "")
    assert "unknown-instance-type" in result.stderr
