"""Finds what was changed or added on a live cluster beside the stack."""

from __future__ import annotations

from collections.abc import Iterator

from eks_efa.description import Cluster, ExpectedPlugin, Group
from eks_efa.kube.views import Node
from eks_efa.verify.report import Issue
from eks_efa.verify.snapshot import Snapshot

SCALE_DOWN_TAINT = "ToBeDeletedByClusterAutoscaler"

_ENFORCE = "pod-security.kubernetes.io/enforce"
# Kubernetes' own taints repeat a node's conditions, and the autoscaler's marks a node that it is removing.
_NOT_DRIFT = ("node.kubernetes.io/", SCALE_DOWN_TAINT)

_EDITED = "It was edited by hand, or the stack file has edits that are not deployed."
_UNKNOWN_TAINT = (
    "No job tolerates it. Remove it, or add it to the group's taints. A start-up taint stays until its agent "
    "is ready."
)
_TWO_PLUGINS = (
    "Two plugins take the devices from each other. Keep the other one off these nodes, or set this one to "
    "`external` under the group's `plugins`."
)
_TWO_EXTERNAL = "Two plugins take the devices from each other: keep all but one off these nodes."


def check_namespaces(cluster: Cluster, snapshot: Snapshot) -> Iterator[Issue]:
    fix = f"{_EDITED} Run `pulumi up --refresh`."
    for planned in cluster.namespaces:
        if (live := snapshot.namespaces.get(planned.name)) is None:
            yield Issue(f"The namespace {planned.name} is missing.", fix)
        elif (level := live.labels.get(_ENFORCE, "not set")) != planned.pod_security:
            says = f"the stack says {planned.pod_security}"
            yield Issue(f"The Pod Security level of {planned.name} is {level}, and {says}.", fix)


def check_labels_and_taints(group: Group, node: Node) -> Iterator[Issue]:
    for key, value in (group.labels or {}).items():
        if node.labels.get(key) != value:
            yield Issue(f"It lacks the label {key}={value}.", f"{_EDITED} Put it back with `kubectl label`.")
    for taint in sorted(set(group.taints or ()).difference(map(str, node.taints))):
        yield Issue(f"It lacks the taint {taint}.", f"{_EDITED} Put it back with `kubectl taint`.")
    for key in node.blocking_taints(group):
        if not key.startswith(_NOT_DRIFT):
            yield Issue(f"It has the taint {key}.", _UNKNOWN_TAINT)


def check_other_plugins(plugin: ExpectedPlugin, node: Node, snapshot: Snapshot) -> Iterator[Issue]:
    """An external plugin that is missing shows in the devices that the node advertises."""
    others = [
        f"{daemon_set.namespace}/{daemon_set.name}"
        for resource, daemon_set in snapshot.other_plugins
        if any(name.startswith(resource) for name in plugin.resources)
        and any(not pod.is_leaving for pod in snapshot.pods_of(daemon_set, node.name))
    ]
    if len(others) > (1 if plugin.is_external else 0):
        problem = f"It runs a second device plugin for {next(iter(plugin.resources))}: {', '.join(others)}."
        yield Issue(problem, _TWO_EXTERNAL if plugin.is_external else _TWO_PLUGINS)
