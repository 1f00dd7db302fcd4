"""Kueue's objects: a flavor for each group, and a ClusterQueue and a LocalQueue for each namespace."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from eks_efa.description import DEFAULT_PRIORITY
from eks_efa.description.names import OS_LABEL
from eks_efa.plan.group.allocatable import node_allocatable, whole_node_pod
from eks_efa.plan.group.model import GroupPlan
from eks_efa.plan.group.neuron_cores import with_neuron_cores
from eks_efa.plan.kubernetes import Manifest
from eks_efa.plan.quantities import MIB, amount
from eks_efa.spec import Queue

LOCAL_QUEUE = "eks-efa"
"""Not `default`: Kueue would put every Job in a queue of that name, those of `verify` included."""

PRIORITIES = {"low": -100, DEFAULT_PRIORITY: 0, "high": 100}
"""Kueue gives 0 to a job that names no class."""

_API_VERSION = "kueue.x-k8s.io/v1beta2"
_COHORT = "eks-efa"
_MAX_TAINTS = 8  # Of a ResourceFlavor.
_ARCHITECTURES = {"x86_64": "amd64"}  # EC2's names, where Kubernetes has another.

Nodes = Mapping[str, int]  # By group.


def flavor(group: GroupPlan) -> Manifest:
    """Kueue compares a job's selector with a flavor's labels only, so they include those that jobs use."""
    node = group.node
    architecture = node.instance_type.architecture
    labels = node.selector | {
        "kubernetes.io/arch": _ARCHITECTURES.get(architecture, architecture),
        OS_LABEL: node.kubernetes_os,
        "node.kubernetes.io/instance-type": node.instance_type.name,
    }
    taints = [
        taint.model_dump(exclude_defaults=True)
        for taint in node.lasting_taints
        if taint.effect != "PreferNoSchedule"
    ]
    spec = {"nodeLabels": labels} | ({"nodeTaints": taints[:_MAX_TAINTS]} if taints else {})
    return _object("ResourceFlavor", {"name": group.name}, spec)


def cluster_queue(namespace: str, groups: Sequence[GroupPlan], nodes: Nodes, queue: Queue) -> Manifest:
    spec: dict[str, Any] = {
        "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": namespace}},
        "resourceGroups": _quotas(groups, nodes),
    }
    if queue.borrow:
        spec["cohortName"] = _COHORT
    if preemption := _preemption(queue):
        spec["preemption"] = preemption
    return _object("ClusterQueue", {"name": namespace}, spec)


def _preemption(queue: Queue) -> dict[str, Any]:
    preemption: dict[str, Any] = {}
    if queue.reclaim:
        preemption["reclaimWithinCohort"] = "Any"
    if queue.priorities:
        preemption["withinClusterQueue"] = "LowerPriority"
    if queue.reclaim and queue.priorities:
        # Without this, which Kueue takes only with reclaiming, a job that is larger than the share stops
        # no other. The threshold is below every class, so it stops none of another namespace.
        threshold = min(PRIORITIES.values()) - 1
        preemption["borrowWithinCohort"] = {"policy": "LowerPriority", "maxPriorityThreshold": threshold}
    return preemption


def local_queue(namespace: str) -> Manifest:
    return _object("LocalQueue", {"name": LOCAL_QUEUE, "namespace": namespace}, {"clusterQueue": namespace})


def cohort(groups: Sequence[GroupPlan], nodes: Nodes) -> Manifest:
    """Holds the nodes that are in no namespace's share, for all to borrow."""
    return _object("Cohort", {"name": _COHORT}, {"resourceGroups": _quotas(groups, nodes)})


def priority_class(name: str) -> Manifest:
    """Unlike a pod's PriorityClass, it never makes the scheduler evict a pod of another namespace."""
    head = {"apiVersion": _API_VERSION, "kind": "WorkloadPriorityClass", "metadata": {"name": name}}
    return head | {"value": PRIORITIES[name]}


def _object(kind: str, metadata: dict[str, str], spec: Mapping[str, Any]) -> Manifest:
    return {"apiVersion": _API_VERSION, "kind": kind, "metadata": metadata, "spec": spec}


def _quotas(groups: Sequence[GroupPlan], nodes: Nodes) -> list[dict[str, Any]]:
    """One resource group, so that a pod gets all from one flavor. Each flavor must list every resource."""
    per_node = {group.name: _node_quota(group) for group in groups}
    covered = sorted({name for quota in per_node.values() for name in quota})
    flavors = [
        {
            "name": group,
            "resources": [
                {"name": name, "nominalQuota": _times(quota.get(name, "0"), nodes[group])} for name in covered
            ],
        }
        for group, quota in per_node.items()
    ]
    return [{"coveredResources": covered, "flavors": flavors}] if flavors else []


def _node_quota(group: GroupPlan) -> dict[str, str]:
    """What one node adds to a quota.

    Devices count the nodes of a job. Where there are none, CPU and memory do, so they must be exactly what
    `job` requests: any more would add up to room for a pod that has no node.
    """
    has_devices = any(plugin.pod_resources.resources for plugin in group.plugins)
    resources = node_allocatable(group.node) if has_devices else whole_node_pod(group.node)
    return resources.quantities() | with_neuron_cores(group.node, group.allocatable)


def _times(quantity: str, count: int) -> str:
    total = amount(quantity) * count
    if total and quantity.endswith("Mi"):
        return f"{round(total / MIB)}Mi"
    return f"{round(total * 1000)}m" if total and quantity.endswith("m") else str(round(total))
