"""Fits each object that has pods. This decides what applies to which pod, and in what order."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from eks_efa.adapt import packing, queue, resources, traps, variables
from eks_efa.adapt.groups import helper_group, worker_group
from eks_efa.adapt.keys import Key
from eks_efa.adapt.namespaces import check_references
from eks_efa.adapt.placement import node_conditions, place
from eks_efa.adapt.pods import ANY_ACCELERATOR, Pod, asked
from eks_efa.adapt.security import fit_security
from eks_efa.adapt.volumes import fit_volumes
from eks_efa.description import Cluster, Group, NamespaceQueue
from eks_efa.description.names import EFA_RESOURCE
from eks_efa.findings import prefixes

# The keys under `operators`, by the API group that each serves.
_OPERATORS = {"jobset.x-k8s.io": "jobset", "leaderworkerset.x-k8s.io": "lws", "ray.io": "kuberay"}


@dataclass(frozen=True)
class Target:
    """Where a file's objects go."""

    cluster: Cluster
    group: str | None
    namespace: str | None

    @property
    def queue(self) -> NamespaceQueue | None:
        return next((queued for queued in self.cluster.queues if queued.namespace == self.namespace), None)

    @property
    def pod_security(self) -> str | None:
        return next(
            (listed.pod_security for listed in self.cluster.namespaces if listed.name == self.namespace), None
        )


def fit_objects(objects: Sequence[Key], pods: Sequence[Pod], target: Target) -> None:
    takes_nodes = _mark_workers(pods, target)
    workers = [pod for pod in pods if pod.is_worker]
    # One pod needs no network, and so no plugin for it in the image.
    is_distributed = len(workers) > 1 or any(pod.has_copies for pod in workers)
    by_owner: dict[Key, list[Pod]] = {owner: [] for owner in objects}
    for pod in pods:
        by_owner[pod.owner].append(pod)
    for owner, own in by_owner.items():
        _check_stray_devices(owner, own)
        is_placed = any(pod.is_worker for pod in own)
        for pod in own:
            variables.fit_variables(pod)
        if is_placed:
            own += queue.add_ray_submitter(owner) if target.queue else []
            _fit_job(owner, own, target, takes_nodes=takes_nodes, is_distributed=is_distributed)
        elif owner["kind"].text == "TrainJob" and target.queue:  # Its pods are in its runtime.
            queue.enqueue(owner, target.queue)
        for pod in own:
            fit_volumes(pod)
            fit_security(pod, target.pod_security, is_placed=is_placed)
            for key, *_ in () if is_placed else node_conditions(pod.spec):
                key.warn(
                    "The pod has no devices, so its placement is as it was.", "check that a node meets this."
                )
        _check_operator(owner, target.cluster)
    check_references(pods, objects, target.cluster, target.namespace)


def _mark_workers(pods: Sequence[Pod], target: Target) -> bool:
    """Workers are the pods that ask for devices. Returns True if none does, and they were inferred."""
    workers = [pod for pod in pods if pod.asks_for_devices]
    is_inferred = not workers
    if is_inferred:
        candidates = [pod for pod in pods if not pod.is_head]
        owners = {pod.owner for pod in candidates if pod.has_copies} or {pod.owner for pod in candidates}
        workers = [pod for pod in candidates if pod.owner in owners and _may_take_node(pod, target)]
    for pod in workers:
        pod.is_worker = True
    if pods and not workers:
        reason = "No pod asks for a GPU or a Neuron device, so it is not clear which are the workers."
        pods[-1].main["resources"].todo(reason, "add the workers' devices to their `resources.limits`.")
    return is_inferred


def _may_take_node(pod: Pod, target: Target) -> bool:
    """A pod that lists its resources and no accelerator is not meant to have a node's accelerators."""
    has_resources = any(kind.value for kind in pod.main["resources"])
    return not (has_resources and worker_group(pod, target.cluster, target.group).accelerator)


def _fit_job(
    owner: Key, pods: Sequence[Pod], target: Target, *, takes_nodes: bool, is_distributed: bool
) -> None:
    """Fits an object that has workers."""
    workers = {pod: worker_group(pod, target.cluster, target.group) for pod in pods if pod.is_worker}
    first = next(iter(workers.values()))
    helpers = {
        pod: helper_group(pod, list(workers), target.cluster, first) for pod in pods if not pod.is_worker
    }
    for pod, group in helpers.items():
        resources.fit_helper(pod, group)
    efa_groups = []
    for pod, group in workers.items():
        had_efa = bool(asked(pod.main, (EFA_RESOURCE,)))
        if is_distributed and had_efa and not group.offers_efa:
            reason = f"The pods ask for EFAs, and the group {group.name} offers none."
            pod.main["resources"].todo(reason, "use a group with EFA, or remove the request to use TCP.")
            continue
        beside = [helper for helper, other in helpers.items() if other.name == group.name]
        resources.fit_worker(pod, group, beside, takes_node=takes_nodes)
        traps.check_ray_neuron(pod, group)
        if 0 < resources.node_share(pod, group) < 1 and not group.is_shared:
            packing.pack_part_of_node(pod)
        if is_distributed and _check_efa(pod, group, had_efa=had_efa):
            variables.require_efa(pod, group)
            efa_groups.append(group)
    for pod, group in (workers | helpers).items():
        place(pod, group)
        if first.offers_efa:
            traps.check_transfers(pod)
        if efa_groups:
            traps.check_network(pod, efa_groups[0])
            variables.require_efa_in_mpirun(pod, efa_groups[0])
    if efa_groups:
        traps.check_gdrcopy(pods, efa_groups[0])
    for pod, group in helpers.items():
        packing.seat_helper(pod, [worker for worker, other in workers.items() if other.name == group.name])
    _check_size(workers, helpers, target.queue)
    _enqueue(owner, workers, helpers, target)


def _check_efa(pod: Pod, group: Group, *, had_efa: bool) -> bool:
    """Whether a worker of a job with several pods has an EFA."""
    has_efa, resources_key = bool(asked(pod.main, (EFA_RESOURCE,))), pod.main["resources"]
    if has_efa and not had_efa:
        reason = "The manifest asked for no EFA. The job now fails if its image lacks EFA's libraries."
        resources_key.warn(reason, "use an image with libfabric, and for NCCL with aws-ofi-nccl.")
    elif not has_efa and not group.offers_efa:
        resources_key.warn(
            f"The group {group.name} offers no EFA, so the pods talk over TCP.", "use a group with EFA."
        )
    elif not has_efa and resources.node_share(pod, group):
        resources_key.warn(
            "This part of a node has no EFA, so the pods talk over TCP.", "ask for more of a node."
        )
    return has_efa and group.offers_efa


def _check_size(
    workers: dict[Pod, Group], helpers: dict[Pod, Group], of_namespace: NamespaceQueue | None
) -> None:
    for name, group in {group.name: group for group in workers.values()}.items():
        pods = [pod for pod, other in (helpers | workers).items() if other.name == name]
        nodes = resources.nodes_needed(pods, group)
        quotas = of_namespace.max_nodes | of_namespace.max_nodes_if_blocks_overlap if of_namespace else {}
        if nodes > (most := min(group.most_nodes, quotas.get(name, group.most_nodes))):
            reason = f"The pods need {nodes} nodes, and can have at most {most} of {name}."
            pods[-1].spec.todo(
                reason, "run fewer or smaller pods, or have the group's size or your share raised."
            )


def _enqueue(owner: Key, workers: dict[Pod, Group], helpers: dict[Pod, Group], target: Target) -> None:
    if not target.queue:
        return
    unqueued = {
        pod: group for pod, group in (workers | helpers).items() if group.name not in target.queue.max_nodes
    }
    if workers.keys() <= unqueued.keys():
        owner["kind"].warn(
            "The queue has no quota for a separate EfaNodeGroup, so the job is not queued.",
            "move the group to the cluster's nodeGroups.",
        )
        return
    queue.enqueue(owner, target.queue)
    for pod, group in unqueued.items() if queue.is_queued_kind(owner, target.queue) else ():
        reason = f"The queue has no quota for {group.name}, so it would never admit the job."
        pod.spec["nodeSelector"].todo(reason, "remove this selector, and adapt again.")


def _check_stray_devices(owner: Key, pods: Sequence[Pod]) -> None:
    """Some kinds, such as a TrainJob, take resources outside any pod spec."""
    specs = {pod.spec.path for pod in pods}
    for key in owner["spec"].walk():
        is_in_pod = not specs.isdisjoint(prefixes(key.path))
        is_device = key.name.startswith((*ANY_ACCELERATOR, EFA_RESOURCE)) or key.name == "gpu"
        if is_device and not is_in_pod and {"limits", "requests"} & set(key.path) and key.quantity != 0:
            reason = "These devices are outside any pod spec, so their pods were not fitted."
            key.todo(
                reason,
                "move them to a pod spec, such as that of a TrainJob's runtime, or fit the pods by hand.",
            )
            return


def _check_operator(owner: Key, cluster: Cluster) -> None:
    name = _OPERATORS.get(owner["apiVersion"].text.partition("/")[0])
    if name and name not in cluster.operators:
        reason = f"The stack does not list the operator that runs a {owner['kind'].text}."
        owner["kind"].warn(
            reason, f"add `operators: {{{name}: true}}`, or `external` if someone else runs it."
        )
