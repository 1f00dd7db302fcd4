"""A namespace's service accounts, each with an IAM role through Pod Identity."""

from __future__ import annotations

import json
from collections.abc import Iterator

from eks_efa.findings import Findings
from eks_efa.plan.addons.base import Addon, AddonPlan, ClusterView
from eks_efa.plan.group.node import ClusterContext
from eks_efa.plan.iam import plan_policies
from eks_efa.plan.impact import Impact
from eks_efa.plan.kubernetes import Manifest
from eks_efa.plan.pod_roles import PodRole, policy_document
from eks_efa.plan.s3 import s3_statements
from eks_efa.spec import Namespace, ServiceAccount
from eks_efa.spec.aws import S3Location
from eks_efa.spec.base import Edit

_LONGEST_INLINE_POLICY = 10_240


def plan_name(namespace: str, service_account: str) -> str:
    return f"serviceAccounts/{namespace}/{service_account}"


def with_permissions(
    role: PodRole, account: ServiceAccount, context: ClusterContext, findings: Findings
) -> PodRole:
    """The role, with what the user gave the service account. The findings are at the account."""
    s3, facts = account.s3, context.facts
    statements = (*role.statements, *s3_statements(facts.region, read=s3.read, write=s3.write))
    size = len(
        json.dumps(policy_document(statements), separators=(",", ":"), default=str, ensure_ascii=False)
    )
    # IAM's limit is for a role's inline policies together, and an update of a versioned role holds two.
    limit = _LONGEST_INLINE_POLICY // 2 if role.versioned else _LONGEST_INLINE_POLICY
    if size > limit:
        reason = f"The role's policy would have {size} characters, and the limit is {limit}."
        fix = "grant a prefix above several of these, or move some to a policy of your own under policies."
        findings.at("s3").error("pod-policy-too-long", None, reason, fix)
    if not context.has_internet and any(
        S3Location.of(uri).is_directory_bucket for uri in (*s3.read, *s3.write)
    ):
        reason = "Without NAT, a directory bucket is reached only through an s3express gateway endpoint."
        findings.at("s3").warn("directory-bucket-no-route", None, reason, "add that endpoint to the VPC.")
    policies = plan_policies(role.policies, account.policies, facts, findings.at("policies"))
    return role._replace(statements=statements, policies=policies)


def describe(account: ServiceAccount) -> str:
    """What the account may do, in words."""
    names = [arn.rpartition("/")[2] for arn in account.policies]
    parts = {"reads": account.s3.read, "writes": account.s3.write, "has": names}
    said = [f"{verb} {', '.join(items)}" for verb, items in parts.items() if items]
    return "; ".join(said) or "has a role with no permissions"


def _plan(cluster: ClusterView, findings: Findings) -> Iterator[AddonPlan]:
    for index, namespace in enumerate(cluster.spec.namespaces):
        if not isinstance(namespace, Namespace):
            continue
        for name, account in sorted(namespace.service_accounts.items()):
            at, title = findings.at("namespaces", index, "serviceAccounts", name), f"{namespace.name}/{name}"
            yield AddonPlan(
                name=plan_name(namespace.name, name),
                title="Pod roles",
                summary=(f"{title} {describe(account)}",),
                on_removal=Impact(Edit.IN_PLACE, losses=(f"Pods that run as {title} lose their IAM role.",)),
                roles=(with_permissions(PodRole(namespace.name, name), account, cluster.context, at),),
                # Kubernetes makes the account `default` itself.
                objects={} if name == "default" else {"account": _manifest(namespace.name, name)},
            )


def _manifest(namespace: str, name: str) -> Manifest:
    return {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": name, "namespace": namespace}}


def _on_edit(old: AddonPlan, new: AddonPlan) -> Impact:
    if old.roles == new.roles:
        return Impact(Edit.IN_PLACE)
    return Impact(Edit.IN_PLACE, notes=(f"For running pods too, {new.summary[0]}, and no more.",))


ADDON = Addon(keys=("namespaces",), plan=_plan, on_edit=_on_edit)
