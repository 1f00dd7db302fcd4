"""The labels of a group's EKS node group. They are not in the user data, so an edit restarts no node."""

from __future__ import annotations

import re
from collections.abc import Mapping

from eks_efa.plan.group.node import NodeProfile
from eks_efa.plan.plugins import nvidia

ACCELERATOR_LABEL = "k8s.amazonaws.com/accelerator"
"""The autoscaler counts a node with this label as still starting until it advertises `nvidia.com/gpu`."""

SKYPILOT_LABEL = "skypilot.co/accelerator"
"""SkyPilot finds a node's GPUs by this label, which holds its own name for them in lower case."""

# By instance family, where SkyPilot's name is not EC2's.
_SKYPILOT_NAMES = {"g7e": "rtxpro6000", "p4de": "a100-80gb", "p6e-gb200": "gb200"}


def node_labels(node: NodeProfile, allocatable: Mapping[str, str]) -> dict[str, str]:
    """The user's own value for either of the two labels above wins."""
    accelerator, labels = node.instance_type.accelerator, {}
    if not accelerator or nvidia.RESOURCE not in allocatable:
        return node.labels
    words = re.findall(r"[a-z0-9]+", accelerator.model.lower())
    if node.spec.has_size_range:
        labels[ACCELERATOR_LABEL] = "-".join((accelerator.kind, *words))
    # SkyPilot would take a MIG instance or a time slice for a whole GPU.
    if int(allocatable[nvidia.RESOURCE]) == node.gpus:
        labels[SKYPILOT_LABEL] = _SKYPILOT_NAMES.get(node.instance_type.family, "".join(words))
    return dict(sorted((labels | node.labels).items()))
