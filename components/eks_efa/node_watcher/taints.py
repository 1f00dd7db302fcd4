"""Decides which nodes have the watcher's two taints."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any

Object = dict[str, Any]

GROUP_LABEL, SYSTEM_GROUP = "eks-efa/node-group", "system"
NODE_SELECTOR = f"{GROUP_LABEL},{GROUP_LABEL}!={SYSTEM_GROUP}"

OWNER = "eks-efa"  # The value of each taint, which tells it from one that an admin set.
# Kubernetes then ends the node's pods without the kubelet's word, for which a Job would wait for ever.
OUT_OF_SERVICE = {"key": "node.kubernetes.io/out-of-service", "value": OWNER, "effect": "NoExecute"}
# With this prefix, Cluster Autoscaler does not expect the group's next node to have the taint too.
FAULTY = {
    "key": "status-taint.cluster-autoscaler.kubernetes.io/faulty",
    "value": OWNER,
    "effect": "NoSchedule",
}

# After Kubernetes' own 50 seconds of silence. A job's pods tolerate an unreachable node for as long.
UNREACHABLE_FOR = timedelta(seconds=30)
# The conditions of EKS's node monitoring agent, which neither taints nor cordons a node.
_AGENT_CONDITIONS = {
    "AcceleratedHardwareReady",
    "ContainerRuntimeReady",
    "KernelReady",
    "NetworkingReady",
    "StorageReady",
}
_AGENTS_OWN_FAULT = "DCGMError"  # It cannot reach DCGM, as on a node that has just started.


def changes(nodes: Sequence[Object], now: datetime) -> dict[str, list[Object]]:
    """All the taints of each node whose taints must change, by its name."""
    groups = defaultdict(list)
    for node in nodes:
        groups[node["metadata"].get("labels", {}).get(GROUP_LABEL, SYSTEM_GROUP)].append(node)
    groups.pop(SYSTEM_GROUP, None)
    return dict(change for group in groups.values() for change in _group_changes(group, now))


def _group_changes(group: Sequence[Object], now: datetime) -> Iterator[tuple[str, list[Object]]]:
    """Adds no taint if that could put most of the group out of use.

    Such a failure is more likely the network's, the control plane's or the agent's than the nodes' own.
    """
    unreachable = [_unreachable_since(node) is not None for node in group]
    has_faulty_taint = [_is_faulty(node) and _has(node, FAULTY) for node in group]
    may_end_pods = 2 * sum(map(max, unreachable, has_faulty_taint)) <= len(group)
    may_keep_off = 2 * sum(map(max, unreachable, map(_is_faulty, group))) <= len(group)
    for node in group:
        since = _unreachable_since(node)
        is_dead = since is not None and now - since >= UNREACHABLE_FOR
        taints = _taints(node)
        taints = _with(taints, OUT_OF_SERVICE, applies=since is not None, may_add=is_dead and may_end_pods)
        taints = _with(taints, FAULTY, applies=_is_faulty(node), may_add=may_keep_off)
        if taints != _taints(node):
            yield node["metadata"]["name"], taints


def _with(taints: list[Object], ours: Object, *, applies: bool, may_add: bool) -> list[Object]:
    if not applies:
        return [taint for taint in taints if not ours.items() <= taint.items()]
    is_there = any(taint["key"] == ours["key"] for taint in taints)
    return [*taints, ours] if may_add and not is_there else taints


def _taints(node: Object) -> list[Object]:
    return list(node["spec"].get("taints", ()))


def _has(node: Object, ours: Object) -> bool:
    return any(ours.items() <= taint.items() for taint in _taints(node))


def _unreachable_since(node: Object) -> datetime | None:
    for condition in node["status"].get("conditions", ()):
        if (condition["type"], condition["status"]) == ("Ready", "Unknown"):
            return datetime.fromisoformat(condition["lastTransitionTime"])
    return None


def _is_faulty(node: Object) -> bool:
    return any(
        condition["type"] in _AGENT_CONDITIONS
        and condition["status"] == "False"
        and condition.get("reason") != _AGENTS_OWN_FAULT
        for condition in node["status"].get("conditions", ())
    )
