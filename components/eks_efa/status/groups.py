"""A node group's nodes and Capacity Blocks, as a job finds them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import datetime

from eks_efa.description import Group
from eks_efa.description.blocks import closing_time
from eks_efa.kube.jobs import JobPod
from eks_efa.kube.views import Node
from eks_efa.node_watcher.taints import FAULTY, GROUP_LABEL
from eks_efa.plan.quantities import amount
from eks_efa.status.model import Block, GroupRow
from eks_efa.status.snapshot import Snapshot
from eks_efa.status.words import when


def nodes_of(group: Group, nodes: Sequence[Node]) -> list[Node]:
    return [node for node in nodes if node.labels.get(GROUP_LABEL) == group.name]


def why_unusable(node: Node, group: Group) -> str | None:
    """What keeps the group's jobs off the node, in words that follow its name."""
    if not node.is_ready:
        return "is not Ready"
    if node.is_cordoned:
        return "is cordoned"
    if FAULTY["key"] in node.hard_taints:
        return "has a fault that EKS's monitoring agent found"
    if taints := node.blocking_taints(group):
        return f"has the taint {taints[0]}"
    for resource, needed in group.job.resources.limits.items():
        if amount(offered := node.allocatable.get(resource, "0")) < amount(needed):
            return f"offers {offered} of {needed} {resource}"
    return None


def blocks_left(group: Group, now: datetime) -> list[Block]:
    """The earliest first."""
    blocks = []
    for block in sorted(group.blocks, key=lambda block: block.start or now):
        closes_at = block.end and closing_time(block.end, group.drain_minutes)
        if not closes_at or now < closes_at:
            blocks.append(Block(block, closes_at, is_open=bool(block.start and block.start <= now)))
    return blocks


def lacks_blocks(group: Group, nodes: int, now: datetime) -> bool:
    """Whether the Capacity Blocks that are open are known to have fewer nodes than this."""
    return bool(group.blocks) and not group.calendar.lacks_dates and group.calendar.nodes_at(now) < nodes


def next_opening(group: Group, nodes: int, now: datetime) -> str | None:
    """When the blocks next give the group this many nodes. None if they never do."""
    starts = sorted(block.start for block in group.blocks if block.start and block.start > now)
    return next((when(start) for start in starts if group.calendar.nodes_at(start) >= nodes), None)


def group_row(group: Group, snapshot: Snapshot, now: datetime) -> GroupRow:
    row = GroupRow(
        group.name, group.instance_type, group.most_nodes, None, None, None, blocks_left(group, now)
    )
    if snapshot.nodes is None:
        return row
    ready = {node.name for node in nodes_of(group, snapshot.nodes) if not why_unusable(node, group)}
    here = ready & _held_by(snapshot.pods)
    free = ready - here - _held_by(snapshot.all_pods or ())
    return row._replace(ready=len(ready), used_here=len(here), free=len(free))


def _held_by(pods: Iterable[JobPod]) -> set[str | None]:
    """A job asks for all that the DaemonSets leave of a node, so any other pod keeps it off."""
    return {
        pod.node for pod in pods if not pod.has_ended and not (pod.owner and pod.owner.kind == "DaemonSet")
    }
