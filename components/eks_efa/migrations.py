"""All that lets today's code open what earlier releases stored: stack files, outputs and Pulumi state."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from eks_efa.catalog import snapshot
from eks_efa.findings import Refusal

RETIRED_RULES: frozenset[str] = frozenset(
    {
        "autoscaler-idle",
        "logs-expire-sooner",
        "running-nodes-lost",
        "storage-on-windows",
        "tag-not-advised",
        "threads-already-one",
    }
)
"""Ids that no check raises any more, and that `suppress` still accepts."""

OLDEST_VERSION_EVER_ACCEPTED = "1.32"
"""A stack file may name this Kubernetes version for ever, as its cluster may still run it."""

ALIAS_OF_LISTED_BLOCK = ""
"""The suffix that a group of `blocks` has in a state that was deployed with `block`."""

_HUGEPAGES = "hugepages-2Mi"
_NEURON_CORES_PER_DEVICE = {"inf2": 2, "trn1": 2, "trn1n": 2}  # The other families of 0.1 have 4.


def alias_of_single_block(block_id: str | None) -> str | None:
    """The suffix that the group of `block` has in a state that was deployed with `blocks`."""
    return f"_{block_id}" if block_id else None


def upgrade_outputs(outputs: Mapping[str, Any], size: int | None) -> Mapping[str, Any]:
    """Brings one mapping among a stack's outputs to today's format. Any other mapping is left as it is.

    Releases 0.1 and 0.2 wrote no version, so their outputs are known by their keys.
    """
    keys = outputs.keys()
    if "formatVersion" in keys:
        return outputs
    if {"job", "instanceType", "efas"} <= keys:
        missing = {} if "name" in keys else _missing_from_0_1_group(outputs, size)
        return {**outputs, **missing, "formatVersion": 1, "describes": "nodeGroup"}
    if {"claims", "queues", "workloads"} <= keys:
        return {**outputs, "formatVersion": 1, "describes": "cluster" if "region" in keys else "storage"}
    if "clusterName" in keys and _are_groups_of_0_1(outputs.get("nodeGroups")):
        return {**outputs, "inventory": {"formatVersion": 1, "describes": "cluster"}}
    return outputs


def _are_groups_of_0_1(groups: object) -> bool:
    return isinstance(groups, Mapping) and any(
        isinstance(group, Mapping) and "job" in group and "name" not in group for group in groups.values()
    )


def _missing_from_0_1_group(group: Mapping[str, Any], size: int | None) -> dict[str, Any]:
    """The fields that came with 0.2. Nothing for a damaged group, which the reader then refuses."""
    try:
        hardware = snapshot.instance_type(group["instanceType"])
        name = group["job"]["nodeSelector"]["eks-efa/node-group"]
        offered = {key: int(text.removesuffix("Mi")) for key, text in group["allocatable"].items()}
        taken = {
            key: int(text.removesuffix("Mi")) for key, text in group["job"]["resources"]["limits"].items()
        }
        pods = max([1, *(offered[key] // taken[key] for key in taken)])
    except (AttributeError, KeyError, TypeError, ValueError, ZeroDivisionError):
        return {}
    if hardware is None:
        return {}
    if size is None:
        reason = f"Release 0.1 wrote these outputs, and did not store how many nodes {name} has."
        fix = "pass --nodes with that number, or run `pulumi up` and export the outputs again."
        raise Refusal.of("outputs-file", reason, fix)
    # 0.1 gave a pod on a shared GPU all the node's EFAs and huge pages.
    pages = offered.pop(_HUGEPAGES, 0) // 2 // pods
    limits = {key: str(count // pods) for key, count in offered.items() if key in taken and count >= pods}
    if pages:
        limits[_HUGEPAGES] = f"{2 * pages}Mi"
    return {
        "name": name,
        "minSize": size,
        "maxSize": size,
        "job": {**group["job"], "resources": {"limits": limits}},
        "plugins": [{"resources": offered}],
        "node": {
            # The kubelet's reservations were not stored. Half the CPUs always fit, and never twice.
            "cpuMillis": hardware.vcpus * 500,
            "memoryMib": 0,
            "cores": hardware.cores,
            "gpus": hardware.devices("nvidia"),
            "mig": False,
            "neuronCores": hardware.devices("neuron") * _NEURON_CORES_PER_DEVICE.get(hardware.family, 4),
            "hasAllEfas": group["efas"] == hardware.default_efas,
            "podsPerNode": pods,
        },
    }
