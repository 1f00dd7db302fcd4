"""Chooses the node group of each pod."""

from __future__ import annotations

from collections.abc import Sequence

from eks_efa.adapt.pods import ACCELERATORS, ANY_ACCELERATOR, Pod, asked
from eks_efa.description import Cluster, Group
from eks_efa.findings import Refusal, one_of
from eks_efa.plan.group.node import GROUP_LABEL


def worker_group(pod: Pod, cluster: Cluster, chosen: str | None) -> Group:
    """The chosen one, the one that the pod selects, or the only one with the pod's kind of accelerator."""
    name = chosen or (selected(pod) if selected(pod) in cluster.groups else None)
    groups = [cluster.group(name)] if name else list(cluster.groups.values())
    groups = [group for group in groups if not group.is_windows]
    if asked(pod.main, ANY_ACCELERATOR):
        suited = [group for group in groups if asked(pod.main, ACCELERATORS.get(group.accelerator or "", ()))]
        groups = suited or groups
    if len(groups) == 1:
        return groups[0]
    if groups:
        reason = "Several groups could run the pods."
        fix = f"pass --group with {one_of(group.name for group in groups)}."
    else:
        reason, fix = "`adapt` needs a group of Linux nodes.", "use `eks-efa job` for Windows."
    raise Refusal.of("adapt-group", reason, fix, at=("group",), value=chosen)


def helper_group(pod: Pod, workers: Sequence[Pod], cluster: Cluster, of_workers: Group) -> Group:
    """The workers' group, unless the manifest already keeps it apart from them. Call it before any edit."""
    groups = cluster.groups | (
        {cluster.system_group.name: cluster.system_group} if cluster.system_group else {}
    )
    is_apart = selected(pod) not in map(selected, workers)
    return groups.get(selected(pod), of_workers) if is_apart else of_workers


def selected(pod: Pod) -> str:
    return pod.spec["nodeSelector"][GROUP_LABEL].text
