"""The Auto Scaling group tags from which Cluster Autoscaler scales a group, from zero too."""

from __future__ import annotations

from collections.abc import Mapping

from eks_efa.description.names import OS_LABEL
from eks_efa.findings import Findings
from eks_efa.plan.group.allocatable import best_case
from eks_efa.plan.group.labels import ACCELERATOR_LABEL, SKYPILOT_LABEL, node_labels
from eks_efa.plan.group.neuron_cores import with_neuron_cores
from eks_efa.plan.group.node import NodeProfile
from eks_efa.plan.plugins import nvidia
from eks_efa.plan.zones import is_zone_id

TEMPLATE_PREFIX = "k8s.io/cluster-autoscaler/node-template/"

AUTOSCALED_TAG = "eks-efa/autoscaled"
"""Marks the groups that our autoscaler may resize. EKS puts its own discovery tags on every group."""

_MAX_TAGS = 45  # Of an Auto Scaling group's 50. The rest are EKS's own.


def plan_node_template_tags(
    node: NodeProfile, allocatable: Mapping[str, str], zone: str | None, findings: Findings
) -> dict[str, str]:
    """The tags of the Auto Scaling group. A group of a fixed size has none."""
    if not node.spec.has_size_range:
        return {}
    _check_devices(node, allocatable, findings)
    labels, resources = dict(node_labels(node, allocatable)), dict(allocatable)
    if node.kubernetes_os == "windows":
        # The autoscaler assumes Linux, and EKS makes every Windows pod request an address.
        labels[OS_LABEL] = "windows"
        resources["vpc.amazonaws.com/PrivateIPv4Address"] = "1"
    # The autoscaler assumes whole NVIDIA GPUs wherever EC2 reports a GPU: shared, or of another kind.
    may_report_gpus = node.gpus or (node.context.has_autoscaler and node.instance_type.accelerator)
    if may_report_gpus and node.spec.plugins.get("nvidia") is not False:
        resources.setdefault(nvidia.RESOURCE, "0")
    tags = _taint_tags(node)
    if node.context.has_autoscaler:
        tags[AUTOSCALED_TAG] = "true"
        # An upper bound: with less, a pod that fits a real node would never get one.
        resources |= best_case(node).quantities() | with_neuron_cores(node, allocatable)
        if zone and is_zone_id(zone):
            labels["topology.k8s.aws/zone-id"] = zone
    tags |= {f"{TEMPLATE_PREFIX}label/{key}": value for key, value in labels.items()}
    tags |= {f"{TEMPLATE_PREFIX}resources/{name}": amount for name, amount in resources.items()}
    if len(tags) > _MAX_TAGS and SKYPILOT_LABEL not in node.labels:  # The user's labels come first.
        tags.pop(f"{TEMPLATE_PREFIX}label/{SKYPILOT_LABEL}", None)
    if len(tags) > _MAX_TAGS:
        reason = (
            f"Scaling from zero takes a tag for each label, taint and resource: {len(tags)} of {_MAX_TAGS}."
        )
        findings.at("labels").error("too-many-tags", None, reason, "remove some labels or taints.")
    return tags


def _taint_tags(node: NodeProfile) -> dict[str, str]:
    """A tag holds one effect. The autoscaler ignores text before its prefix, so a key can have more tags."""
    tags: dict[str, str] = {}
    for taint in reversed(node.lasting_taints):
        key = f"{TEMPLATE_PREFIX}taint/{taint.key}"
        tags[f"{taint.effect}/{key}" if key in tags else key] = f"{taint.value}:{taint.effect}"
    return tags


def _check_devices(node: NodeProfile, allocatable: Mapping[str, str], findings: Findings) -> None:
    off = [key for key, setting in node.spec.plugins.items() if setting is False and key != "neuronScheduler"]
    for key in off:
        reason = "With this plugin off, the autoscaler is not told of its devices, so it cannot scale from 0."
        findings.at("plugins", key).warn(
            "scale-from-zero-missing-device", False, reason, "write `external` if you run the plugin."
        )
    if ACCELERATOR_LABEL in node.labels and nvidia.RESOURCE not in allocatable and "nvidia" not in off:
        reason = (
            f"The autoscaler waits for {nvidia.RESOURCE} on nodes with this label, and these never offer it."
        )
        findings.at("labels", ACCELERATOR_LABEL).warn(
            "accelerator-label", node.labels[ACCELERATOR_LABEL], reason, "remove the label."
        )
