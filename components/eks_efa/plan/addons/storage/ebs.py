"""The IAM role of the EBS driver."""

from __future__ import annotations

from collections.abc import Iterator

from eks_efa.catalog.regions import partition
from eks_efa.plan.iam import managed_policy
from eks_efa.plan.kubernetes import SYSTEM_NAMESPACE
from eks_efa.plan.pod_roles import PodRole, Statement
from eks_efa.plan.refs import Ref


def ebs_role(region: str, disk_key: str | Ref | None) -> PodRole:
    """The role of the EBS driver's controller."""
    # V2 covers only the driver's own volumes. It is not known to exist in other partitions.
    is_commercial = partition(region).name == "aws"
    policy = "AmazonEBSCSIDriverPolicyV2" if is_commercial else "service-role/AmazonEBSCSIDriverPolicy"
    return PodRole(
        SYSTEM_NAMESPACE,
        "ebs-csi-controller-sa",
        statements=tuple(_key_statements(disk_key)) if disk_key else (),
        policies=(managed_policy(policy, region),),
    )


def _key_statements(key: str | Ref) -> Iterator[Statement]:
    use = ["kms:Decrypt", "kms:DescribeKey", "kms:GenerateDataKeyWithoutPlaintext", "kms:ReEncrypt*"]
    yield {"Effect": "Allow", "Action": use, "Resource": [key]}
    for_ebs = {"Bool": {"kms:GrantIsForAWSResource": "true"}}
    yield {"Effect": "Allow", "Action": ["kms:CreateGrant"], "Resource": [key], "Condition": for_ebs}
