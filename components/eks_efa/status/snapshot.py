"""Reads all that `status` needs, with a fixed number of requests that run at the same time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from eks_efa.description import Cluster
from eks_efa.kube.errors import Forbidden, NotFound
from eks_efa.kube.jobs import ConfigMap, Event, Job, JobPod, JobSet, Workload
from eks_efa.kube.kubectl import Kubectl
from eks_efa.kube.views import Node, Part
from eks_efa.node_watcher.taints import NODE_SELECTOR

JOB_NAME_LABEL = "batch.kubernetes.io/job-name"
JOBSET_NAME_LABEL = "jobset.sigs.k8s.io/jobset-name"

_HISTORY_LABEL = "eks-efa/history"
_NOT_ENDED = "status.phase!=Succeeded,status.phase!=Failed"


class _Kind(NamedTuple):
    view: type[Part]
    root: str
    tells: str = ""  # What goes unchecked without it. Empty if there is no report without it.


_KINDS = {
    "jobs": _Kind(Job, "/apis/batch/v1"),
    "pods": _Kind(JobPod, "/api/v1"),
    "jobsets": _Kind(JobSet, "/apis/jobset.x-k8s.io/v1alpha2", "Jobs with restarts"),
    "workloads": _Kind(Workload, "/apis/kueue.x-k8s.io/v1beta2", "The queue"),
    "events": _Kind(Event, "/api/v1", "Refused pods and failed mounts"),
    "configmaps": _Kind(ConfigMap, "/api/v1", "The history of attempts"),
    "nodes": _Kind(Node, "/api/v1", "The nodes"),
}


class _Request(NamedTuple):
    resource: str
    namespace: str | None  # None for the whole cluster.
    labels: str = ""
    fields: str = ""


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    """The objects of one namespace, and the nodes. What could not be read is None."""

    namespace: str
    jobs: Sequence[Job]
    pods: Sequence[JobPod]
    jobsets: Sequence[JobSet] | None
    workloads: Sequence[Workload] | None
    events: Sequence[Event] | None
    configmaps: Sequence[ConfigMap] | None  # The histories.
    nodes: Sequence[Node] | None
    all_pods: Sequence[JobPod] | None = None  # Those that hold a node, in any namespace.
    unchecked: list[str] = field(default_factory=list)

    def warnings_about(self, uid: str) -> Sequence[Event]:
        """The newest first."""
        return self._warnings.get(uid, ())

    @cached_property
    def _warnings(self) -> Mapping[str, list[Event]]:
        by_uid = defaultdict(list)
        for event in sorted(self.events or (), key=lambda event: event.last_seen or "", reverse=True):
            by_uid[event.about_uid].append(event)
        return by_uid


def read_namespace(kubectl: Kubectl, cluster: Cluster, namespace: str) -> Snapshot:
    everywhere = _Request("pods", None, fields=f"{_NOT_ENDED},metadata.namespace!=kube-system")
    requests = [
        _Request("jobs", namespace),
        _Request("jobsets", namespace),
        _Request("pods", namespace, fields="status.phase!=Succeeded"),  # Jobs keep a week's worth of those.
        _Request("configmaps", namespace, _HISTORY_LABEL),
    ]
    return _read(kubectl, cluster, namespace, requests, everywhere)


def read_job(kubectl: Kubectl, cluster: Cluster, namespace: str, name: str) -> Snapshot:
    """Asks for both a Job and a JobSet of this name, as a second round would wait for another sign-in."""
    named, of_jobset = f"metadata.name={name}", f"{JOBSET_NAME_LABEL}={name}"
    requests = [
        _Request("jobs", namespace, fields=named),
        _Request("pods", namespace, f"{JOB_NAME_LABEL}={name}"),
        _Request("jobsets", namespace, fields=named),
        _Request("jobs", namespace, of_jobset),
        _Request("pods", namespace, of_jobset),
        _Request("configmaps", namespace, _HISTORY_LABEL, f"{named}-history"),
    ]
    return _read(kubectl, cluster, namespace, requests)


def _read(
    kubectl: Kubectl,
    cluster: Cluster,
    namespace: str,
    requests: Sequence[_Request],
    everywhere: _Request | None = None,
) -> Snapshot:
    requests = [
        *requests,
        _Request("workloads", namespace),
        _Request("events", namespace, fields="type=Warning"),
        _Request("nodes", None, NODE_SELECTOR),
    ]
    with ThreadPoolExecutor(len(requests) + 1) as pool:
        answers = [(request.resource, pool.submit(_list, kubectl, request)) for request in requests]
        all_pods = pool.submit(_list, kubectl, everywhere) if everywhere else None
    # Without the operator a cluster has no such kind, and gives nobody a right to it.
    is_expected = {"jobsets": "jobset" in cluster.operators, "workloads": bool(cluster.queues)}
    found: dict[str, Any] = {}
    unchecked = []
    for resource, answer in answers:
        try:
            found[resource] = [*found.get(resource, ()), *answer.result()]
        except (Forbidden, NotFound) as error:
            if not (tells := _KINDS[resource].tells):
                raise
            found[resource] = None
            if is_expected.get(resource, True):
                cause = "you may not list" if isinstance(error, Forbidden) else "the cluster has no"
                unchecked.append(f"{tells}: {cause} {resource}.")
    if all_pods and not isinstance(all_pods.exception(), Forbidden):  # Only an admin may.
        found["all_pods"] = all_pods.result()
    return Snapshot(namespace=namespace, unchecked=unchecked, **found)


def _list(kubectl: Kubectl, request: _Request) -> list[Part]:
    kind = _KINDS[request.resource]
    scope = f"/namespaces/{request.namespace}" if request.namespace else ""
    path = f"{kind.root}{scope}/{request.resource}"
    return kubectl.list_at(kind.view, path, labelSelector=request.labels, fieldSelector=request.fields)
