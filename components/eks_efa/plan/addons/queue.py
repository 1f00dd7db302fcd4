"""Kueue, so that a job starts with all its nodes or waits."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

import yaml

from eks_efa.description import QUEUE_LABEL, QUEUED_KINDS, ExpectedWorkload, NamespaceQueue
from eks_efa.findings import Findings
from eks_efa.plan import versions
from eks_efa.plan.addons import queue_checks, queue_objects
from eks_efa.plan.addons.base import ON_SYSTEM_GROUP, Addon, AddonPlan, ClusterView, HelmRelease
from eks_efa.plan.addons.operators import kueue
from eks_efa.plan.addons.queue_objects import LOCAL_QUEUE, PRIORITIES, Nodes
from eks_efa.plan.addons.queue_policy import required_queue, resume_after_saving
from eks_efa.plan.addons.queue_shares import UNASSIGNED, plan_shares, whole_nodes
from eks_efa.plan.group.blocks import calendar_of
from eks_efa.plan.impact import Impact
from eks_efa.plan.kubernetes import Manifest
from eks_efa.plan.registries import mirrored
from eks_efa.spec import Namespace, Operators, Queue
from eks_efa.spec.base import Edit

_REGISTRY = "registry.k8s.io"
_NAMESPACE = "kueue-system"
_DEFAULT_NAMESPACE = Namespace.model_construct(name="default")

# With the frameworks, this replaces the chart's whole configuration.
_CONFIGURATION = {
    "apiVersion": "config.kueue.x-k8s.io/v1beta2",
    "kind": "Configuration",
    "leaderElection": {"leaderElect": True},
    # As in the chart. Without these, each kind has one worker.
    "controller": {
        "groupKindConcurrency": {
            "Job.batch": 5,
            "Workload.kueue.x-k8s.io": 10,
            "LocalQueue.kueue.x-k8s.io": 5,
            "ClusterQueue.kueue.x-k8s.io": 5,
        }
    },
    # A job may wait weeks for a Capacity Block. By default Kueue evicts it after 30 minutes, and holds it
    # back for up to an hour. The switch that turns this off is deprecated, so the timeout is a year.
    "waitForPodsReady": {"timeout": "8760h", "blockAdmission": False},
}

# What `plan --against` says of each key that an edit turns on.
_ON_ENABLING = {
    "reclaim": "From now on, a job that runs on borrowed nodes may be stopped.",
    "priorities": "From now on, a job may be stopped for one of higher priority in its namespace.",
    "required": "Pods that bypass the queue keep running, but one that could use a group is not made again.",
}


def _plan(cluster: ClusterView, findings: Findings) -> Iterator[AddonPlan]:
    setting = cluster.spec.queue
    queue_checks.check_shares(cluster, findings)
    if setting is False:
        return
    queue, at = Queue() if setting is True else setting, findings.at("queue")
    queue_checks.check_queue(queue, cluster, at)
    kueue.check_version(cluster.spec.operators, queue.version, at.at("version"))
    queue_checks.check_devices(cluster, findings)
    queue_checks.check_blocks(cluster, findings)
    shares = plan_shares(cluster.namespaces or [_DEFAULT_NAMESPACE])
    sizes = {group.name: group.capacity.most_nodes for group in cluster.groups}
    quotas = _quotas(shares, sizes)
    unassigned = quotas.pop(UNASSIGNED)
    if not queue.borrow:
        queue_checks.warn_of_unusable_nodes(quotas, unassigned, sizes, at.at("borrow"))
    note = "Jobs that wait in the queue stay suspended, and Kueue is not removed until running jobs end."
    yield AddonPlan(
        name="queue",
        title="Queue",
        summary=tuple(_summary(queue, quotas)),
        on_removal=Impact(Edit.IN_PLACE, losses=(note,)),
        requires=kueue.charts(cluster.spec.operators),
        releases=(
            _release(
                queue, cluster.spec.operators, mirrored(f"{_REGISTRY}/kueue/kueue", cluster.context, at)
            ),
        ),
        objects=_objects(cluster, queue, quotas, unassigned),
        queues=tuple(_describe(cluster, queue, shares, sizes)),
        workloads=(
            ExpectedWorkload(kind="Deployment", namespace=_NAMESPACE, name="kueue-controller-manager"),
        ),
    )


def _quotas(shares: Mapping[str, Fraction], sizes: Nodes) -> dict[str, Nodes]:
    """Each namespace's nodes of each group."""
    split = {group: whole_nodes(shares, size) for group, size in sizes.items()}
    return {name: {group: split[group][name] for group in sizes} for name in sorted(shares)}


def _describe(
    cluster: ClusterView, queue: Queue, shares: Mapping[str, Fraction], sizes: Nodes
) -> Iterator[NamespaceQueue]:
    # A live plan sets the quota. An offline one only guesses it, as it lacks the blocks' dates.
    is_offline = cluster.context.facts.now is None
    peaks = {
        group.name: calendar_of(group.capacity.blocks).possible_peak
        for group in cluster.groups
        if group.capacity.blocks and is_offline
    }
    options: dict[str, Any] = {"priorities": tuple(PRIORITIES)} if queue.priorities else {}
    options |= {"is_required": True} if queue.required else {}
    kinds = kueue.frameworks(cluster.spec.operators, queue.version)
    options |= {"kinds": kinds} if kinds != QUEUED_KINDS else {}
    quotas, peak_quotas = _quotas(shares, sizes), _quotas(shares, peaks)
    for name in sorted(shares.keys() - {UNASSIGNED}):
        described = NamespaceQueue(
            namespace=name,
            labels={QUEUE_LABEL: LOCAL_QUEUE},
            max_nodes=dict(sizes if queue.borrow else quotas[name]),
            **options,
        )
        guess = {"max_nodes_if_blocks_overlap": peaks if queue.borrow else peak_quotas[name]}
        yield described.model_copy(update=guess) if peaks else described


def _release(queue: Queue, operators: Operators, repository: str) -> HelmRelease:
    frameworks = list(kueue.frameworks(operators, queue.version))
    configuration = _CONFIGURATION | {"integrations": {"frameworks": frameworks}}
    manager = {
        "image": {"repository": repository, "tag": f"v{queue.version}", "pullPolicy": "IfNotPresent"},
        "priorityClassName": "system-cluster-critical",
    }
    return HelmRelease(
        name="kueue",
        chart=f"oci://{_REGISTRY}/kueue/charts/kueue",
        version=queue.version,
        namespace=_NAMESPACE,
        values={
            "controllerManager": {"nodeSelector": ON_SYSTEM_GROUP, "manager": manager},
            "managerConfig": {"controllerManagerConfigYaml": yaml.safe_dump(configuration)},
        },
    )


def _objects(
    cluster: ClusterView, queue: Queue, quotas: Mapping[str, Nodes], unassigned: Nodes
) -> dict[str, Manifest]:
    # Kueue tries flavors in this order, so a job that fits any group gets accelerators and Windows last.
    groups = sorted(
        cluster.groups,
        key=lambda group: (not group.node.is_linux, group.node.has_gpus_or_neuron, group.name),
    )
    objects = {f"flavor_{group.name}": queue_objects.flavor(group) for group in groups}
    for name, nodes in quotas.items():
        objects[f"clusterqueue_{name}"] = queue_objects.cluster_queue(name, groups, nodes, queue)
        objects[f"localqueue_{name}"] = queue_objects.local_queue(name)
    if queue.borrow and any(unassigned.values()):
        objects["cohort"] = queue_objects.cohort(groups, unassigned)
    if queue.priorities:
        objects |= {f"priority_{name}": queue_objects.priority_class(name) for name in PRIORITIES}
    if queue.priorities or queue.reclaim:
        objects |= resume_after_saving(quotas)
    if queue.required and groups:
        objects |= required_queue(groups, quotas)
    return objects


def _summary(queue: Queue, quotas: Mapping[str, Nodes]) -> Iterator[str]:
    borrowing = "idle nodes are lent until their owner needs them" if queue.reclaim else "idle nodes are lent"
    yield f"Kueue {queue.version}; {borrowing if queue.borrow else 'no borrowing'}"
    if queue.priorities:
        yield f"priorities {', '.join(PRIORITIES)}; a higher job may stop a lower one of its namespace"
    if queue.required:
        yield "required: a pod that bypasses it cannot use the groups"
    for name, nodes in quotas.items():
        yield f"{name}: " + (", ".join(f"{count} of {group}" for group, count in nodes.items()) or "no nodes")


def _on_edit(old: AddonPlan, new: AddonPlan) -> Impact:
    """Running jobs are not stopped by a lower quota, but waiting ones may never fit it."""
    limits = {queue.namespace: queue.max_nodes for queue in new.queues}
    notes = [
        f"Waiting jobs of {queue.namespace} that need more than {now} nodes of {group} will not start."
        for queue in old.queues
        for group, before in queue.max_nodes.items()
        if (now := limits.get(queue.namespace, {}).get(group, 0)) < before
    ]
    if versions.before(new.releases[0].version, old.releases[0].version):
        notes.append("An older Kueue may not read what a newer one stored: let the queue empty first.")
    was_on, is_on = _switches(old), _switches(new)
    notes += [note for switch, note in _ON_ENABLING.items() if switch in is_on - was_on]
    if "priorities" in was_on - is_on:
        notes.append("A new job that names a priority will never start.")
    return Impact(Edit.IN_PLACE, notes=tuple(notes))


def _switches(plan: AddonPlan) -> set[str]:
    """The keys of `_ON_ENABLING` that are true."""
    preemptions = (manifest.get("spec", {}).get("preemption", {}) for manifest in plan.objects.values())
    switches = {
        "reclaim": any("reclaimWithinCohort" in preemption for preemption in preemptions),
        "priorities": any(queue.priorities for queue in plan.queues),
        "required": any(queue.is_required for queue in plan.queues),
    }
    return {key for key, is_on in switches.items() if is_on}


ADDON = Addon(keys=("queue",), plan=_plan, on_edit=_on_edit, registries=(_REGISTRY,))
