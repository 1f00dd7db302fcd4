"""Checks that each node is healthy, runs its plugins, and advertises its devices."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from eks_efa.description import ExpectedPlugin, ExpectedWorkload, Group
from eks_efa.kube.views import PULL_ERRORS, Controller, Node, Pod
from eks_efa.plan.group.node import HUGEPAGES
from eks_efa.plan.kubernetes import SYSTEM_NAMESPACE
from eks_efa.plan.plugins import efa
from eks_efa.plan.quantities import MIB, amount
from eks_efa.verify.drift import check_labels_and_taints, check_other_plugins
from eks_efa.verify.identity import OTHER_CLUSTER
from eks_efa.verify.report import Issue
from eks_efa.verify.snapshot import Snapshot

CANNOT_PULL = "The node cannot pull the image: check NAT or the VPC endpoints, and any mirror."

_POD_CAUSES = dict.fromkeys(PULL_ERRORS, CANNOT_PULL) | {
    "CrashLoopBackOff": "It keeps failing: read its log. A plugin does so if it finds no device or driver.",
    "CreateContainerConfigError": "A policy may have changed its security context: it must run as root.",
    "Unschedulable": "No node has room for it.",
}
# The kubelet's and node-problem-detector's. Those of EKS's monitoring agent all end in `Ready`.
_BAD_IF_TRUE = (
    "DiskPressure",
    "MemoryPressure",
    "PIDPressure",
    "NetworkUnavailable",
    "KernelDeadlock",
    "ReadonlyFilesystem",
)


def check_excess(group: Group, nodes: Sequence[Node]) -> Iterator[Issue]:
    # EKS cordons the nodes that it is replacing.
    if (count := sum(not node.is_cordoned for node in nodes)) > group.most_nodes:
        problem = f"It has {count} nodes, and the stack says at most {group.most_nodes}."
        yield Issue(problem, f"{OTHER_CLUSTER} Or an update is under way.")


def check_workload(workload: ExpectedWorkload, snapshot: Snapshot) -> Iterator[Issue]:
    """That it exists, and that a Deployment has a ready pod. DaemonSets are checked node by node."""
    if (found := snapshot.find(workload)) is None:
        cause = "It was deleted, or the stack file has changed: run `pulumi up`."
        yield Issue(f"The {workload.kind} {workload.name} is missing.", cause)
    elif workload.kind == "Deployment" and not found.ready_replicas:
        yield pod_problem(workload.name, snapshot.pods_of(found))


def check_nodes(group: Group, daemons: Sequence[ExpectedWorkload], snapshot: Snapshot) -> Iterator[Issue]:
    """`daemons` are the add-ons' DaemonSets that the group needs."""
    for workload in filter(None, map(_workload_of, group.plugins)):
        yield from check_workload(workload, snapshot)
    for node in snapshot.nodes_of(group):
        for problem in _check_node(group, node, daemons, snapshot):
            yield problem.on(node.name)


def _workload_of(plugin: ExpectedPlugin) -> ExpectedWorkload | None:
    if not (plugin.kind and plugin.name):
        return None
    return ExpectedWorkload(kind=plugin.kind, namespace=SYSTEM_NAMESPACE, name=plugin.name)


def _check_node(
    group: Group, node: Node, daemons: Sequence[ExpectedWorkload], snapshot: Snapshot
) -> Iterator[Issue]:
    if not node.is_ready:
        cause = "It is still starting, or its kubelet or CNI has failed: describe the node."
        yield Issue("It is not Ready.", cause)
        return
    yield from _check_conditions(node)
    yield from check_labels_and_taints(group, node)
    for plugin in group.plugins:
        yield from check_other_plugins(plugin, node, snapshot)
        workload = _workload_of(plugin)
        found = snapshot.find(workload) if workload and workload.kind == "DaemonSet" else None
        if found and (problem := _daemon_problem(found, node, snapshot)):
            yield problem
        elif found or workload is None:
            for name, planned in plugin.resources.items():
                if (count := int(amount(node.allocatable.get(name, "0")))) != planned:
                    cause = _device_cause(plugin, name, count)
                    yield Issue(f"It advertises {count} of {planned} {name}.", cause)
    planned = int(amount(group.allocatable.get(HUGEPAGES, "0"))) // MIB
    mib = int(amount(node.allocatable.get(HUGEPAGES, "0"))) // MIB
    if mib < planned:
        cause = "They were not set aside at boot, or the node is older than the last edit of hugepagesMib."
        yield Issue(f"It advertises {mib}Mi of {planned}Mi {HUGEPAGES}.", cause)
    cpus = int(amount(node.capacity.get("cpu", "0")))
    if group.node.reduced_vcpus not in (None, cpus):
        cause = "The node is older than the edit of threadsPerCore, or EKS did not pass the CPU options on."
        yield Issue(f"It has {cpus} CPUs, not {group.node.reduced_vcpus}.", cause)
    for found in filter(None, map(snapshot.find, daemons)):
        if problem := _daemon_problem(found, node, snapshot):
            yield problem


def _check_conditions(node: Node) -> Iterator[Issue]:
    if node.is_cordoned:
        cause = "EKS is replacing or repairing it, or someone ran `kubectl cordon`: no job can use it."
        yield Issue("It is cordoned.", cause)
    yield from bad_conditions(node)


def bad_conditions(node: Node) -> Iterator[Issue]:
    for condition in node.conditions:
        is_true = condition.status == "True"
        if (is_true and condition.type in _BAD_IF_TRUE) or (not is_true and condition.type.endswith("Ready")):
            cause = ": ".join(filter(None, (condition.reason, condition.message))) or "Describe the node."
            yield Issue(f"Its condition {condition.type} is {condition.status}.", cause)


def _daemon_problem(daemon_set: Controller, node: Node, snapshot: Snapshot) -> Issue | None:
    pods = snapshot.pods_of(daemon_set, node.name)
    if any(pod.is_ready for pod in pods):
        return None
    tolerated = {toleration.key for toleration in daemon_set.tolerations}
    # Every DaemonSet's pods tolerate Kubernetes' own taints.
    foreign = [
        key for key in node.hard_taints if key not in tolerated and not key.startswith("node.kubernetes.io/")
    ]
    if foreign and not pods and None not in tolerated:
        cause = f"The node has the taint {foreign[0]}: add it to the group's taints."
        return Issue(f"{daemon_set.name} has no pod here.", cause)
    return pod_problem(daemon_set.name, pods)


def pod_problem(workload: str, pods: list[Pod]) -> Issue:
    if not pods:
        cause = "An admission policy may reject it, or the node is full: describe it."
        return Issue(f"{workload} has no pod here.", cause)
    reason = pods[0].why_not_ready
    cause = _POD_CAUSES.get(reason, "It may still be starting: describe the pod.")
    return Issue(f"The pod {pods[0].name} is not ready ({reason}).", cause)


def _device_cause(plugin: ExpectedPlugin, resource: str, count: int) -> str:
    if count > plugin.resources[resource]:
        return "The node is older than the last edit, or an old or second plugin counts other devices."
    if count == 0 and plugin.is_external:
        return "The plugin is `external`: check that yours selects these nodes and tolerates their taints."
    if count == 0:
        return "The plugin runs but finds no device: the node's image may lack the driver."
    if resource == efa.RESOURCE:
        return "The node was launched with fewer EFAs, from an older launch template, or one has failed."
    return "A device has failed: replace the node."
