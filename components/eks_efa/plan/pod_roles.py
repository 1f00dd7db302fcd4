"""IAM roles that pods get through EKS Pod Identity."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from eks_efa.plan.refs import CLUSTER_ARN

Statement = Mapping[str, Any]


class PodRole(NamedTuple):
    """The role of one service account."""

    namespace: str  # Empty for an EKS add-on whose namespace is not known.
    service_account: str
    statements: tuple[Statement, ...] = ()
    policies: tuple[str, ...] = ()  # ARNs.
    versioned: bool = False  # An edit makes a new inline policy, and the old one goes after what used it.

    @property
    def name_prefix(self) -> str:
        return f"eks-pod-{self.service_account[:29]}-"  # The provider allows 38 characters.

    @property
    def trust(self) -> Statement:
        """Lets only this service account, in this namespace of this cluster, assume the role."""
        tags = {
            "eks-cluster-arn": CLUSTER_ARN,
            "kubernetes-namespace": self.namespace,
            "kubernetes-service-account": self.service_account,
        }
        return {
            "Effect": "Allow",
            "Principal": {"Service": "pods.eks.amazonaws.com"},
            "Action": ["sts:AssumeRole", "sts:TagSession"],
            "Condition": {
                "StringEquals": {f"aws:RequestTag/{key}": value for key, value in tags.items() if value}
            },
        }


def policy_document(statements: Iterable[Statement]) -> dict[str, Any]:
    return {"Version": "2012-10-17", "Statement": list(statements)}
