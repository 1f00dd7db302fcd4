from .addons import Claim, ExpectedWorkload, NamespaceQueue
from .base import FORMAT_VERSION
from .blocks import BlockCalendar, DatedBlock
from .cluster import Cluster, Inventory, JobNamespace
from .group import ExpectedPlugin, Group, JobPod, NodeHardware
from .names import DEFAULT_PRIORITY, PRIORITY_LABEL, QUEUE_LABEL, QUEUED_KINDS
from .reader import read_outputs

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
