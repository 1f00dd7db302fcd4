"""Translates kubelet settings to Bottlerocket's names and back, and checks what only Bottlerocket rejects."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from typing import Any

from pydantic.alias_generators import to_snake

from eks_efa.findings import Findings
from eks_efa.plan.group.allocatable import reserved
from eks_efa.plan.group.kubelet import DEFAULT_EVICTION, GRACE_PERIODS, at_kubelet_key, seconds
from eks_efa.plan.group.node import KubeletConfig, NodeProfile
from eks_efa.plan.quantities import MIB, amount, is_quantity
from eks_efa.plan.systems.bottlerocket_schema import Setting
from eks_efa.spec import Kubelet

_IRREGULAR = {
    "registryPullQPS": "registry-qps",
    "shutdownGracePeriodCriticalPods": "shutdown-grace-period-for-critical-pods",
}
_NAMES = {
    field.alias: to_snake(field.alias).replace("_", "-")
    for field in Kubelet.model_fields.values()
    if field.alias
} | _IRREGULAR
_KEYS = {name: key for key, name in _NAMES.items()}
_MERGES_EVICTION = ("kubernetes", "merge-default-eviction-settings")
_NUMA_RESERVES = ("kubernetes", "memory-manager-reserved-memory")
# Bottlerocket takes each unit once, and in this order.
_DURATION = "".join(rf"(([0-9]+\.)?[0-9]+{unit})?" for unit in ("h", "m", "s", "ms"))


def kubelet_settings(node: NodeProfile, raw: Mapping[Setting, Any]) -> dict[Setting, Any]:
    """The `kubelet` key as settings."""
    config = dict(node.kubelet)
    # Bottlerocket writes the signals as given, and the kubelet then turns the others off.
    if config.get("evictionHard") and not raw.get(_MERGES_EVICTION):
        config["evictionHard"] = dict(sorted((DEFAULT_EVICTION | config["evictionHard"]).items()))
    return {("kubernetes", _NAMES[key]): value for key, value in config.items()}


def raw_kubelet(raw: Mapping[Setting, Any]) -> KubeletConfig:
    """The kubelet settings under the `bottlerocket` key, by Kubernetes' names."""
    config: dict[str, Any] = {}
    for setting, value in raw.items():
        match setting:
            case ("kubernetes", name) if name in _KEYS:
                config[_KEYS[name]] = value
            case ("kubernetes", name, entry) if name in _KEYS:
                config.setdefault(_KEYS[name], {})[entry] = value
    if cpus := raw.get(("kubernetes", "reserved-cpus")):
        ranges = re.findall(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", cpus)
        count = sum(max(int(last or first) - int(first), 0) + 1 for first, last in ranges)
        # The kubelet then reserves these in place of both amounts.
        config.setdefault("kubeReserved", {})["cpu"] = "0"
        config.setdefault("systemReserved", {})["cpu"] = str(count)
    return config


def check_kubelet_settings(node: NodeProfile, raw: Mapping[Setting, Any], findings: Findings) -> None:
    for key in GRACE_PERIODS:
        period = node.kubelet_overrides.get(key)
        if period and math.isfinite(seconds(period)) and not re.fullmatch(_DURATION, period):
            at = at_kubelet_key(node, key, findings)
            reason = (
                "Bottlerocket takes hours, minutes and seconds once each, in that order, or does not boot."
            )
            at.error("kubelet-config", period, reason, f"write it like {abs(seconds(period)):.0f}s.")
    if raw.get(("kubernetes", "memory-manager-policy")) == "Static":
        _check_memory_manager(node, raw, findings.at("bottlerocket"))
    signals = node.raw_kubelet.get("evictionHard", {})
    missing = [signal for signal in DEFAULT_EVICTION if signal not in signals]
    if signals and missing and not raw.get(_MERGES_EVICTION):
        reason = f"Setting some signals here turns off the others: {', '.join(missing)}."
        fix = "use kubelet.evictionHard, which keeps the defaults."
        at_kubelet_key(node, "evictionHard", findings).warn("eviction-defaults-off", None, reason, fix)


def _check_memory_manager(node: NodeProfile, raw: Mapping[Setting, Any], findings: Findings) -> None:
    """The kubelet stops unless the NUMA nodes' reserves add up to all that it holds back from pods."""
    reason = "The Static memory manager needs NUMA reserves that equal the reservations plus hard eviction."
    config = node.kubelet_overrides
    eviction = node.kubelet_in_effect["evictionHard"]["memory.available"]
    if "memory" not in config.get("kubeReserved", {}) or not is_quantity(eviction):
        fix = "give kubelet.kubeReserved.memory, and memory.available as a quantity, to settle the sum."
        findings.error("memory-manager-reserve", None, reason, fix)
        return
    needed = reserved(config, "memory") + amount(eviction)
    reserves = [
        str(value)
        for (*numa_node, key), value in raw.items()
        if tuple(numa_node[:-1]) == _NUMA_RESERVES and key == "memory" and raw.get((*numa_node, "enabled"))
    ]
    if sum(map(amount, filter(is_quantity, reserves))) != needed:
        fix = f"make the enabled entries of {'.'.join(_NUMA_RESERVES)} add up to {needed / MIB:.12g}Mi."
        findings.error("memory-manager-reserve", reserves, reason, fix)
