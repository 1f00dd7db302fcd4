"""Says what deploying one stack file does to another, key by key, for `plan --against`.

What is lost, replaced or restarted comes from the two plans' records, as it does in a preview. This package
adds what only two specs can show: the edited keys, what EKS would refuse, and advice.
"""

from __future__ import annotations

from eks_efa.plan.changes.cluster import cluster_changes, cluster_replacement
from eks_efa.plan.changes.group import group_changes
from eks_efa.plan.changes.model import Change
from eks_efa.plan.cluster.model import ClusterPlan
from eks_efa.plan.record.components import cluster_record
from eks_efa.plan.record.model import CLUSTER, harmful_changes
from eks_efa.plan.record.verdict import Verdict, compare


def changes(old: ClusterPlan, new: ClusterPlan) -> list[Change]:
    return changes_and_verdict(old, new)[0]


def changes_and_verdict(old: ClusterPlan, new: ClusterPlan) -> tuple[list[Change], Verdict]:
    before, after = cluster_record(old, {}), cluster_record(new, {})
    verdict = compare(before, after)
    own = [loss for loss in verdict.losses if loss.group is None]
    if causes := tuple(harmful_changes(before.entries[CLUSTER], after.entries[CLUSTER])):
        return cluster_replacement(old, new, causes, own), verdict
    groups = group_changes(old, new, before.groups, after.groups, verdict.losses)
    return [*cluster_changes(old, new, own), *groups], verdict
