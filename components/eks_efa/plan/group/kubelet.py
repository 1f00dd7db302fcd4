"""The kubelet's settings: ours, the systems' defaults, and the values that a kubelet would not start with."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from typing import Any

from eks_efa.catalog.hardware import InstanceType
from eks_efa.findings import Findings
from eks_efa.plan.group.allocatable import best_case, node_allocatable, reserved
from eks_efa.plan.group.interfaces import Layout, pod_ceiling
from eks_efa.plan.group.node import ClusterContext, KubeletConfig, NodeProfile
from eks_efa.plan.quantities import amount, is_quantity
from eks_efa.spec import NodeGroupSpec

# The kubelet's own, which apply only while `evictionHard` is not set at all.
DEFAULT_EVICTION = {
    "imagefs.available": "15%",
    "imagefs.inodesFree": "5%",
    "memory.available": "100Mi",
    "nodefs.available": "10%",
    "nodefs.inodesFree": "5%",
}

GRACE_PERIODS = ("shutdownGracePeriod", "shutdownGracePeriodCriticalPods")

# The sysctls that the kubelet knows to be namespaced, from k8s.io/component-helpers.
_NAMESPACED = (
    r"kernel\.(sem|msg(max|mnb|mni)?|shm(all|max|mni|_rmid_forced)?)\*?"
    r"|(net|fs\.mqueue)\.([a-z0-9]([-_a-z0-9]*[a-z0-9])?\.)*([a-z0-9][-_a-z0-9]*)?[a-z0-9*]"
)
_LONGEST_DURATION = 2**63 / 10**9  # Go counts nanoseconds.
_LARGEST_LOG = 95 * 2**40  # The kubelet fails to parse sizes from about here.
_SYSTEM_PODS = 3  # The CNI, kube-proxy and the Pod Identity agent.

_Fault = tuple[str, str, str]  # The key, the reason and the fix.


def plan_kubelet(
    spec: NodeGroupSpec,
    instance_type: InstanceType,
    interfaces: Layout,
    context: ClusterContext,
    findings: Findings,
) -> dict[str, Any]:
    """The `kubelet` key's settings, with a `maxPods` that fits the interfaces."""
    settings: dict[str, Any] = {key: _sorted(value) for key, value in spec.kubelet.overrides().items()}
    ceiling = pod_ceiling(instance_type, interfaces)
    most = context.addressing.most_pods(ceiling, instance_type.addresses_per_interface)
    if settings.get("maxPods", 0) > most:
        reason = f"With this layout {instance_type.name} has addresses for {most} pods."
        if context.is_efa_cluster:
            findings.at("maxPods").error("max-pods", settings["maxPods"], reason, f"use {most} or less.")
        else:
            fix = f"use {most} or less, unless the cluster's CNI delegates prefixes."
            findings.at("maxPods").warn("max-pods-prefixes", settings["maxPods"], reason, fix)
    elif ceiling < pod_ceiling(instance_type, ()):
        # The images would count the slot that an EFA has taken.
        settings.setdefault("maxPods", min(ceiling, _managed_group_pod_cap(instance_type)))
    return settings


def _managed_group_pod_cap(instance_type: InstanceType) -> int:
    return 110 if instance_type.vcpus < 30 else 250


def _sorted(value: object) -> object:
    """Sorts a map or list, so that reordering it restarts no node."""
    if isinstance(value, dict):
        return dict(sorted(value.items()))
    return sorted(value) if isinstance(value, list) else value


def linux_defaults(node: NodeProfile) -> dict[str, Any]:
    """What EKS's Linux images reserve, rounded up. They all use the same formulas."""
    # Amazon Linux counts the pods that the type has addresses for, whatever maxPods is.
    pods = max(pod_ceiling(node.instance_type, ()), node.kubelet.get("maxPods", 0))
    if node.context.addressing.prefixes or not node.context.is_efa_cluster:  # Another's CNI may use them.
        pods = max(pods, _managed_group_pod_cap(node.instance_type))
    return {
        "kubeReserved": {
            "cpu": f"{math.ceil(70 + 2.5 * node.vcpus)}m",
            "memory": f"{255 + 11 * pods}Mi",
            "ephemeral-storage": "1Gi",
        },
        "evictionHard": DEFAULT_EVICTION,
    }


def seconds(duration: str) -> float:
    """The length of a Go duration, such as `2m30s`. It is infinite if the kubelet cannot read the text."""
    import durationpy  # Here, as few stacks have a duration.

    try:
        length = durationpy.from_str(duration).total_seconds()
    except (ValueError, OverflowError):
        return math.inf
    return length if length < _LONGEST_DURATION else math.inf


def check_kubelet(node: NodeProfile, findings: Findings) -> None:
    """Checks the `kubelet` key, and the same settings under `bottlerocket`."""
    config = node.kubelet_overrides
    for key, reason, fix in (*_value_faults(config), *_conflicts(node.kubelet_in_effect)):
        at = at_kubelet_key(node, key, findings)
        at.error("kubelet-config", config.get(key), reason, fix)
    _check_allocatable(node, findings)
    daemon_sets = _SYSTEM_PODS + bool(node.efas)
    if node.kubelet.get("maxPods", math.inf) <= daemon_sets:
        reason = f"The cluster's own DaemonSets take {daemon_sets} pods on each node, so no job would fit."
        findings.at("kubelet", "maxPods").warn("kubelet-no-room", config["maxPods"], reason, "raise it.")
    if (
        node.kubelet.get("topologyManagerPolicy") == "single-numa-node"
        and node.gpus + node.neuron_devices >= 8
    ):
        reason = "The devices are on several NUMA nodes, so a pod that asks for all of them is rejected."
        at = findings.at("kubelet", "topologyManagerPolicy")
        at.warn("kubelet-single-numa", "single-numa-node", reason, "use best-effort for whole-node pods.")


def at_kubelet_key(node: NodeProfile, key: str, findings: Findings) -> Findings:
    """Where the user set a kubelet setting. With no `key`, where they set any."""
    if key in node.kubelet:
        return findings.at("kubelet", key)
    if key in node.raw_kubelet or (node.raw_kubelet and not node.spec.kubelet.overrides()):
        return at_bottlerocket(node, findings).at("kubernetes")
    return findings.at("kubelet")


def at_bottlerocket(node: NodeProfile, findings: Findings) -> Findings:
    """The `bottlerocket` key, or the `settings` that may lead it."""
    return findings.at("bottlerocket", *(["settings"] if "settings" in node.spec.bottlerocket else []))


def _value_faults(config: KubeletConfig) -> Iterator[_Fault]:
    for name in config.get("allowedUnsafeSysctls", ()):
        if not re.fullmatch(_NAMESPACED, str(name).replace("/", ".")):
            reason = f"The kubelet stops on {name}: pods can set only net.*, fs.mqueue.* and IPC sysctls."
            fix = "remove it. Set a sysctl of the whole node in bottlerocket.kernel.sysctl, or in script."
            yield "allowedUnsafeSysctls", reason, fix
    for signal, threshold in config.get("evictionHard", {}).items():
        if not _is_amount(threshold.removesuffix("%")) or not (threshold.endswith("%") or amount(threshold)):
            reason = f"The kubelet stops on an eviction threshold of {threshold} for {signal}."
            yield "evictionHard", reason, "write it like 500Mi or 10%. 0% turns the signal off."
    for key in ("kubeReserved", "systemReserved"):
        for resource, quantity in config.get(key, {}).items():
            if not _is_amount(quantity):
                yield key, f"{quantity!r} is not an amount of {resource}.", "write it like 500m or 2Gi."
    size = config.get("containerLogMaxSize", "10Mi")
    if not _is_log_size(size):
        reason = f"The kubelet cannot read {size} as a log size, and stops."
        yield "containerLogMaxSize", reason, "use a whole number and a unit, such as 1536Mi."
    if config.get("containerLogMaxFiles", 2) < 2:
        yield "containerLogMaxFiles", "The kubelet stops with fewer than 2 log files.", "use 2 or more."
    for key in GRACE_PERIODS:
        if key in config and math.isinf(seconds(config[key])):
            yield key, "The kubelet cannot read this as a duration, and stops.", "write it like 2m30s."


def _is_amount(text: str) -> bool:
    """Whether every system takes the text as a quantity. Bottlerocket takes 1e3, but not 1E3 or 1e-3."""
    return is_quantity(text) and not re.search(r"E[0-9]|[eE][-+]", text)


def _is_log_size(text: str) -> bool:
    if not _is_amount(text) or re.search(r"\..*i", text):
        return False
    return round(amount(text), 3).is_integer() and amount(text) < _LARGEST_LOG


def _conflicts(config: KubeletConfig) -> Iterator[_Fault]:
    low, high = config.get("imageGCLowThresholdPercent", 80), config.get("imageGCHighThresholdPercent", 85)
    if low >= high:
        reason = f"Image collection would start at {high}% and stop at {low}%."
        yield "", reason, "set imageGCLowThresholdPercent below imageGCHighThresholdPercent."
    if config.get("cpuManagerPolicy") == "static" and not reserved(config, "cpu"):
        reason = "The static CPU manager stops the kubelet unless some CPU is reserved."
        yield "cpuManagerPolicy", reason, "remove kubeReserved.cpu, or set it above 0."
    total, critical = (config.get(key, "0s") for key in GRACE_PERIODS)
    # Equal ones are not parsed, so that the defaults do not load durationpy.
    if total != critical and seconds(total) < seconds(critical) < math.inf:
        reason = f"The kubelet stops, as critical pods would get {critical} of a grace period of {total}."
        yield "shutdownGracePeriod", reason, f"set shutdownGracePeriod to {critical} or more."


def _check_allocatable(node: NodeProfile, findings: Findings) -> None:
    name, pages = node.instance_type.name, node.hugepages_mib
    if pages > node.instance_type.memory_mib * 0.9:
        return  # hugepagesMib is refused by itself.
    if node.raw_kubelet or node.spec.kubelet.overrides():
        at = at_kubelet_key(node, "", findings)
    elif node.spec.hugepages_mib or node.hugepages_1gi:
        at = findings.at("bottlerocket" if node.hugepages_1gi else "hugepagesMib")
    else:
        return
    takers = {
        "cpu": "kubeReserved and systemReserved",
        "memory": f"Reservations, hard eviction and {pages + 1024 * node.hugepages_1gi} MiB of huge pages",
        "ephemeral storage": "Reservations and hard eviction",
    }
    fix = "reserve less, and mind the unit: 500m is half a CPU, and 500Mi is memory."
    for (resource, taker), most, least in zip(
        takers.items(), best_case(node), node_allocatable(node), strict=True
    ):
        if most <= 0:
            at.error("kubelet-config", None, f"{taker} take all the {resource} of {name}.", fix)
        elif least <= 0:
            at.warn("kubelet-no-room", None, f"{taker} may leave pods no {resource} on {name}.", fix)
