"""The printed policy covers what a stack really registers and looks up, and what the commands call."""

import ast
import re

import botocore.session
import pytest
import yaml
from botocore import xform_name
from pydantic.alias_generators import to_camel, to_snake

from eks_efa.catalog.regions import partition
from eks_efa.permissions.scopes import Scope
from eks_efa.permissions.table import TABLE
from eks_efa.testing import run
from sandbox.aws.account import account_for
from tests.helpers import ROOT, STACKS
from tests.permissions.iam import actions_of, allows, statements_of
from tests.released import resources as released

SOURCE = ROOT / "components/eks_efa"
# The released stacks add reservations, an existing VPC, private endpoints and add-ons with roles.
FILES = STACKS | {name: released.STACKS[name] for name in ("reserved", "existing-vpc", "private", "teams")}
# A row's actions in these scopes apply only if the stack has such a key, or exports to S3.
OPTIONAL = {Scope.SECRETS_KEY, Scope.DISK_KEY, Scope.LUSTRE_KEYS, Scope.EXPORTED_OBJECTS}
# IAM actions that are not the name of an API operation, and the one service whose prefix is not its name.
NOT_OPERATIONS = {"iam:PassRole", "s3:ListBucket"}
OTHER_MODELS = {"cloudformation": "cloudcontrol", "servicequotas": "service-quotas"}


def row_of(token):
    return token.split(":")[1]


def operations(prefix):
    return botocore.session.get_session().get_service_model(OTHER_MODELS.get(prefix, prefix)).operation_names


def requests_of(made, region, account):
    """Yields an action and an ARN for each thing that the policy limits by name, in IAM's own formats."""
    start = f"arn:{partition(region).name}"
    (cluster,) = (eks_cluster.outputs["name"] for eks_cluster in made.all("aws:eks/cluster:Cluster"))
    eks = f"{start}:eks:{region}:{account}"
    yield "eks:DeleteCluster", f"{eks}:cluster/{cluster}"
    yield "eks:DeleteNodegroup", f"{eks}:nodegroup/{cluster}/name/id"
    yield "eks:UpdateAddon", f"{eks}:addon/{cluster}/name/id"
    for role in made.all("aws:iam/role:Role"):
        for action in ("CreateRole", "AttachRolePolicy", "PassRole", "DeleteRole"):
            yield f"iam:{action}", f"{start}:iam::{account}:role/{role.outputs['name']}"
    for profile in made.all("InstanceProfile"):
        yield (
            "iam:CreateInstanceProfile",
            f"{start}:iam::{account}:instance-profile/{profile.outputs['name']}",
        )
    for _ in made.all("AccessEntry"):
        yield "eks:DeleteAccessEntry", f"{eks}:access-entry/{cluster}/role/{account}/name/id"
    for addon in made.all("aws:eks/addon:Addon"):
        if addon.inputs.get("podIdentityAssociations"):
            yield "eks:CreatePodIdentityAssociation", f"{eks}:cluster/{cluster}"
    for group in made.all("LogGroup"):
        yield "logs:PutRetentionPolicy", f"{start}:logs:{region}:{account}:log-group:{group.inputs['name']}:"
    for tag in made.all("aws:autoscaling/tag:Tag"):
        name = f"autoScalingGroup:id:autoScalingGroupName/{tag.inputs['autoscalingGroupName']}"
        yield "autoscaling:CreateOrUpdateTags", f"{start}:autoscaling:{region}:{account}:{name}"
    for link in made.all("DataRepositoryAssociation"):
        path = link.inputs["dataRepositoryPath"].removeprefix("s3://").rstrip("/")
        yield "s3:GetObject", f"{start}:s3:::{path}/file"
        if link.inputs.get("s3", {}).get("autoExportPolicy", {}).get("events"):
            yield "s3:PutObject", f"{start}:s3:::{path}/file"
    for system in made.all("LustreFileSystem"):
        if key := system.inputs.get("kmsKeyId"):
            yield "kms:CreateGrant", key
    if encryption := made.one("aws:eks/cluster:Cluster").inputs.get("encryptionConfig"):
        yield "kms:CreateGrant", encryption["provider"]["keyArn"]
    for token, arguments, _ in made.lookups:
        if row_of(token) == "kms/getKey":
            yield "kms:DescribeKey", arguments["keyId"]
        if row_of(token) == "s3/getBucket":
            yield "s3:ListBucket", f"{start}:s3:::{arguments['bucket']}"
        if row_of(token) == "iam/getPolicy":
            yield "iam:GetPolicyVersion", arguments["arn"]
        if arguments.get("typeName") == "AWS::KMS::Key":
            yield "kms:GetKeyPolicy", f"{start}:kms:{region}:{account}:key/{arguments['identifier']}"


@pytest.mark.parametrize("name", FILES)
def test_the_policy_covers_what_the_stack_makes_and_looks_up(name):
    config = yaml.safe_load(FILES[name].read_text())["config"]
    region, account = config["aws:region"], account_for(FILES[name])
    made = run(ROOT / "__main__.py", project="eks-efa", config=config, account=account)
    statements = statements_of(FILES[name])

    tokens = [resource.type for resource in made.resources] + [lookup.token for lookup in made.lookups]
    rows = {row_of(token) for token in tokens if token.startswith("aws:")}
    assert rows - TABLE.keys() == set()
    listed = (actions for row in rows for scope, actions in TABLE[row].items() if scope not in OPTIONAL)
    assert set(" ".join(listed).split()) - actions_of(statements) == set()
    boundary = made.all("aws:iam/role:Role")[0].inputs.get("permissionsBoundary")
    context = {"aws:RequestedRegion": region, "iam:PermissionsBoundary": boundary}
    requests = requests_of(made, region, account.account_id)
    assert [request for request in requests if not allows(statements, *request, context)] == []


def test_every_resource_and_look_up_in_the_source_has_a_row():
    """This also finds those that only an update makes, or only a group on a cluster of the user's."""
    text = "".join(path.read_text() for path in SOURCE.glob("resources/**/*.py"))
    names = re.findall(r"\baws\.(?:(\w+)\.)?([A-Z]\w+(?=\()|get_\w+)", text)
    found = {
        f"{module or 'index'}/{to_camel(to_snake(name).removesuffix('_output'))}"
        for module, name in names
        if not name.endswith("Args")
    }
    found |= set(re.findall(r'"aws:(\w+/get\w+):', text))

    assert {"eks/getNodeGroup", "s3/getBucket", "ec2/natGateway"} <= found
    assert found - TABLE.keys() == set()


def test_the_policy_covers_the_calls_of_capacity_and_verify():
    nodes = [node for path in SOURCE.glob("capacity/*.py") for node in ast.walk(ast.parse(path.read_text()))]
    words = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    words |= {node.value for node in nodes if isinstance(node, ast.Constant)}
    services = ("autoscaling", "ec2", "eks", "fsx", "servicequotas")
    called = {
        f"{service}:{name}"
        for service in services
        for name in operations(service)
        if xform_name(name) in words
    }

    assert {"ec2:DescribeRegions", "servicequotas:GetServiceQuota", "eks:DescribeNodegroup"} <= called
    assert called - actions_of(statements_of(STACKS["hpc7g-dev"])) == set()


def test_every_action_is_an_operation_in_botocores_models():
    actions = {action for row in TABLE.values() for listed in row.values() for action in listed.split()}
    prefixes = {action.partition(":")[0] for action in actions}
    known = {f"{prefix}:{name}" for prefix in prefixes for name in operations(prefix)}

    assert actions - known == NOT_OPERATIONS
