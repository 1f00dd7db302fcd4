"""The description of a cluster: what its outputs hold, and all that `job` and `verify` know of it.

`plan.describe` writes it through these classes, and `read_outputs` reads it back through them.
"""

from eks_efa.description.base import FORMAT_VERSION
from eks_efa.description.blocks import BlockCalendar, DatedBlock
from eks_efa.description.cluster import (
    DEFAULT_PRIORITY,
    PRIORITY_LABEL,
    QUEUE_LABEL,
    QUEUED_KINDS,
    Claim,
    Cluster,
    ExpectedWorkload,
    Inventory,
    JobNamespace,
    NamespaceQueue,
)
from eks_efa.description.group import ExpectedPlugin, Group, JobPod, NodeHardware
from eks_efa.description.reader import read_outputs

__all__ = [
    "DEFAULT_PRIORITY",
    "FORMAT_VERSION",
    "PRIORITY_LABEL",
    "QUEUED_KINDS",
    "QUEUE_LABEL",
    "BlockCalendar",
    "Claim",
    "Cluster",
    "DatedBlock",
    "ExpectedPlugin",
    "ExpectedWorkload",
    "Group",
    "Inventory",
    "JobNamespace",
    "JobPod",
    "NamespaceQueue",
    "NodeHardware",
    "read_outputs",
]
