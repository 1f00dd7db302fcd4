"""The control plane's logs, keys and guards, and the two add-ons that pulumi-eks makes with it."""

from collections.abc import Iterator
from typing import NamedTuple

from eks_efa.findings import Findings
from eks_efa.plan.addons import core
from eks_efa.plan.addons.base import ClusterView, EksAddon
from eks_efa.plan.addons.eks_addons import with_user_settings
from eks_efa.plan.cluster.access import ADMINS, AccessPlan, Grant
from eks_efa.plan.facts import Facts
from eks_efa.plan.iam import check_boundary
from eks_efa.plan.kms import check_disk_key, check_key
from eks_efa.plan.refs import Ref
from eks_efa.spec import ClusterSpec, Logging

NEVER_EXPIRE = 0  # As CloudWatch's provider writes it.


class LogGroupPlan(NamedTuple):
    name: str
    retention_days: int
    exists: bool  # EKS or an earlier cluster of this name made it, or this stack did.


class ControlPlanePlan(NamedTuple):
    log_types: tuple[str, ...]
    log_group: LogGroupPlan | None  # None if EKS makes it, or if there are no logs.
    secrets_key: str | Ref | None
    deletion_protection: bool | None  # None leaves EKS's flag as it is.
    cni: EksAddon
    kube_proxy: EksAddon


def plan_control_plane(cluster: ClusterView, findings: Findings) -> ControlPlanePlan:
    spec, context, logging = cluster.spec, cluster.context, logging_of(cluster.spec)
    facts, secrets_key = context.facts, spec.encryption.secrets_key
    # A Ref's value is not known yet, so only text can be checked.
    if isinstance(secrets_key, str):
        check_key(secrets_key, facts, findings.at("encryption", "secretsKey"))
    if isinstance(context.disk_key, str):
        check_disk_key(context.disk_key, facts, findings.at("encryption", "diskKey"))
    if isinstance(context.permissions_boundary, str):
        check_boundary(context.permissions_boundary, facts, findings.at("permissionsBoundary"))
    return ControlPlanePlan(
        log_types=tuple(sorted(set(logging.types))) if logging else (),
        log_group=_plan_log_group(spec, facts, findings.at("logging")),
        secrets_key=secrets_key,
        deletion_protection=spec.deletion_protection,
        cni=with_user_settings(core.plan_cni(cluster.groups), cluster, findings),
        kube_proxy=with_user_settings(EksAddon(core.KUBE_PROXY), cluster, findings),
    )


def check_secrets_key_in_use(wanted: str, in_use: str | None) -> Findings:
    """Checks the key that EKS reports after an update. The provider accepts a new key but never sends it."""
    findings = Findings().at("encryption", "secretsKey")
    if in_use not in (None, wanted):
        reason = f"EKS cannot change a cluster's secrets key, and still uses {in_use}."
        findings.error("secrets-key-unchanged", wanted, reason, "put that key back, and never delete it.")
    return findings


def logging_of(spec: ClusterSpec) -> Logging | None:
    return Logging() if spec.logging is True else spec.logging or None


def log_group_name(spec: ClusterSpec) -> str | None:
    """The name of the log group to manage. It must exist before the cluster logs, so that needs a `name`."""
    return f"/aws/eks/{spec.name}/cluster" if spec.logging and spec.name else None


def _plan_log_group(spec: ClusterSpec, facts: Facts, findings: Findings) -> LogGroupPlan | None:
    logging, name = logging_of(spec), log_group_name(spec)
    days = (logging and logging.retention_days) or NEVER_EXPIRE
    if name is None:
        if days:
            reason = (
                "The log group is named after the cluster and made before it, so the cluster needs a name."
            )
            fix = (
                "set name. For a live cluster, give the one that `pulumi stack output clusterName` prints: "
                "any other replaces it."
            )
            findings.at("retentionDays").error("log-retention-needs-name", days, reason, fix)
        return None
    found = facts.log_groups.get(name)
    if found and not days:
        reason = f"{name} keeps logs for {found} days, and will now keep them for ever."
        findings.warn("log-retention-lifted", None, reason, f"write {{retentionDays: {found}}} to keep that.")
    return LogGroupPlan(name, days, exists=found is not None)


def expires_sooner(days: int, other_days: int) -> bool:
    return days != NEVER_EXPIRE and (other_days == NEVER_EXPIRE or days < other_days)


def security_summary(spec: ClusterSpec, plan: ControlPlanePlan, access: AccessPlan) -> dict[str, list[str]]:
    """The lines that `plan` prints, by their label."""
    days = plan.log_group and plan.log_group.retention_days
    kept = f"for {days} days" if days else "for ever"
    keys = {"secrets": spec.encryption.secrets_key, "disks": spec.encryption.disk_key}
    return {
        "Logging": [f"{', '.join(plan.log_types)}; kept {kept}"] if plan.log_types else [],
        "Encryption": [f"{what} with {str(key).rpartition(':')[2]}" for what, key in keys.items() if key],
        "Boundary": [f"{spec.permissions_boundary} on every role"] if spec.permissions_boundary else [],
        "Deletion": ["refused by EKS and by Pulumi"] if plan.deletion_protection else [],
        "Access": list(_access_lines(access)),
    }


def _access_lines(access: AccessPlan) -> Iterator[str]:
    for arn, grants in access.items():
        yield f"{arn}: {'; '.join(map(_role_in_words, grants))}"


def _role_in_words(grant: Grant) -> str:
    if grant.key == ADMINS:
        return "admin"
    return f"{grant.key.removesuffix('s')} in {', '.join(grant.namespaces)}"
