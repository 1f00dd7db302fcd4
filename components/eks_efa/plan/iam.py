"""The permissions of a node, and the checks that all IAM roles share."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from eks_efa.catalog.regions import partition
from eks_efa.findings import Findings
from eks_efa.plan.facts import Facts
from eks_efa.plan.group.node import NodeProfile
from eks_efa.plan.policies import missing_actions

CNI_POLICY = "AmazonEKS_CNI_Policy"
_NODE_POLICIES = (
    "AmazonEC2ContainerRegistryPullOnly",
    "AmazonEKSWorkerNodePolicy",
    CNI_POLICY,
)
# AmazonSSMManagedInstanceCore would also let a pod on the host's network read every SSM parameter.
SESSION_MANAGER = {
    "Effect": "Allow",
    "Action": [
        "ssm:UpdateInstanceInformation",
        "ssmmessages:CreateControlChannel",
        "ssmmessages:CreateDataChannel",
        "ssmmessages:OpenControlChannel",
        "ssmmessages:OpenDataChannel",
    ],
    "Resource": "*",
}
# Some of those policies' actions: to pull images, to give pods addresses, and to give pods roles.
_NODE_ACTIONS = (
    "ecr:BatchGetImage",
    "ecr:GetAuthorizationToken",
    "ecr:GetDownloadUrlForLayer",
    "ec2:AssignPrivateIpAddresses",
    "ec2:DescribeInstances",
    "ec2:DescribeNetworkInterfaces",
    "eks-auth:AssumeRoleForPodIdentity",
)
_POLICY_QUOTA = 10  # Managed policies on a role. Sources differ on whether the default has since become 20.
_MOST_POLICIES = 25


def managed_policy(name: str, region: str) -> str:
    return f"arn:{partition(region).name}:iam::aws:policy/{name}"


def node_role_prefix(group: str) -> str:
    return f"eks-node-{group[:28]}-"  # The provider allows 38 characters.


def account_of(arn: str) -> str:
    return arn.split(":")[4]


def ec2_trust_policy(region: str) -> dict[str, object]:
    service = "ec2.amazonaws.com.cn" if partition(region).name == "aws-cn" else "ec2.amazonaws.com"
    statement = {"Effect": "Allow", "Principal": {"Service": service}, "Action": "sts:AssumeRole"}
    return {"Version": "2012-10-17", "Statement": [statement]}


def plan_node_policies(node: NodeProfile, findings: Findings) -> tuple[str, ...]:
    facts = node.context.facts
    own = [managed_policy(name, facts.region) for name in _NODE_POLICIES]
    return plan_policies(own, node.spec.policies, facts, findings)


def plan_policies(
    own: Iterable[str], listed: Collection[str], facts: Facts, findings: Findings
) -> tuple[str, ...]:
    """A role's managed policies: ours and the user's."""
    check_partition(listed, facts, findings)
    policies = tuple(sorted({*own, *listed}))
    ours = len(policies) - len(set(listed))
    count = f"The role would have {len(policies)} policies" + (f", {ours} of them built in" if ours else "")
    if len(policies) > _MOST_POLICIES:
        reason = f"{count}. IAM allows {_MOST_POLICIES} at most."
        findings.error("too-many-policies", None, reason, "merge some of yours.")
    elif len(policies) > _POLICY_QUOTA:
        reason = f"{count}. An account's quota may be as low as {_POLICY_QUOTA}."
        fix = 'merge some of yours, or check the quota "Managed policies per role" (L-0DA4ABF3).'
        findings.warn("policy-quota", None, reason, fix)
    return policies


def check_partition(arns: Iterable[str], facts: Facts, findings: Findings) -> None:
    for index, arn in enumerate(arns):
        check_arn_partition(arn, facts, findings.at(index))


def check_arn_partition(arn: str, facts: Facts, findings: Findings) -> bool:
    """Returns False after an error."""
    name = partition(facts.region).name
    if arn.split(":")[1] == name:
        return True
    reason = f"{facts.region} is in the partition {name}."
    findings.error("wrong-partition", arn, reason, f"start the ARN with arn:{name}:.")
    return False


def check_boundary(arn: str, facts: Facts, findings: Findings) -> None:
    """Checks that a permissions boundary exists, and leaves nodes what they need."""
    if not check_arn_partition(arn, facts, findings):
        return
    findings.unchecked("that the permissions boundary exists, and allows what nodes need")
    if facts.caller and account_of(arn) not in ("aws", account_of(facts.caller)):
        reason = f"A boundary must be in the roles' own account, {account_of(facts.caller)}."
        findings.error("boundary-not-found", arn, reason, "use that account's copy of the policy.")
    elif arn not in facts.boundaries:
        return
    elif (policy := facts.boundaries[arn]) is None:
        findings.error("boundary-not-found", arn, "IAM has no such policy.", "check its name and path.")
    elif missing := missing_actions(policy, _NODE_ACTIONS, {}):
        reason = f"Nodes need {', '.join(missing)}, which this boundary does not allow."
        findings.warn(
            "boundary-too-narrow", arn, reason, f"allow all that is in {', '.join(_NODE_POLICIES)}."
        )
