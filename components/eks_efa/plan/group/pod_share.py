"""The part of a node that one pod of a job takes: all of it, unless its GPUs are shared."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from eks_efa.description.names import OS_LABEL
from eks_efa.plan.group.node import HUGEPAGES, NodeProfile, toleration
from eks_efa.plan.plugins.base import PluginPlan


def pods_per_node(plugins: Sequence[PluginPlan]) -> int:
    """1, or the number of GPU shares where a pod may take only one."""
    shares = (
        plugin.pod_resources.resources[name] // limit
        for plugin in plugins
        for name, limit in plugin.pod_resources.pod_limits.items()
    )
    return max([1, *shares])


def pod_fields(node: NodeProfile, plugins: Sequence[PluginPlan]) -> dict[str, Any]:
    """The pod's selector, tolerations and resources, under Kubernetes' own keys.

    Devices and huge pages are divided among the node's pods, and left out where there are too few for all.
    """
    pods = pods_per_node(plugins)
    tolerations = [toleration(taint) for taint in node.lasting_taints]
    pod: dict[str, Any] = {"nodeSelector": node.selector, "tolerations": tolerations}
    if not node.is_linux:
        pod["nodeSelector"] |= {OS_LABEL: node.kubernetes_os}
    limits: dict[str, str] = {}
    for plugin in plugins:
        pod |= plugin.pod_resources.pod_fields
        devices = plugin.pod_resources.resources
        limits |= {name: str(count // pods) for name, count in devices.items() if count >= pods}
    resources: dict[str, Any] = {"limits": limits}
    if pages := node.hugepages_mib // 2 // pods:
        limits[HUGEPAGES] = f"{2 * pages}Mi"
        # Kubernetes takes huge pages only beside a request for CPU or memory.
        resources["requests"] = {"cpu": "1" if pods == 1 else f"{max(1000 // pods, 1)}m"}
    return pod | {"resources": resources}
