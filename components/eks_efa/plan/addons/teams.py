"""The rights of a namespace's editors and viewers that EKS's access policies lack.

Those policies cover no custom resource and nothing outside the namespace. They do cover the ConfigMap with
the cluster's description, and all that `submit` creates but a JobSet.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from eks_efa.description.teams import team_group
from eks_efa.findings import Findings
from eks_efa.plan.addons.base import Addon, AddonPlan, ClusterView, edits_in_place
from eks_efa.plan.impact import IN_PLACE
from eks_efa.plan.kubernetes import RBAC_GROUP, Manifest
from eks_efa.plan.rbac import grant, rule
from eks_efa.spec import Namespace

NAME = "teams"

_READ = "get list watch"
# By the namespace's key that lists the principals.
_JOB_VERBS = {"editors": "create delete deletecollection get list patch update watch", "viewers": _READ}
# Resources by API group. All are granted whoever installs the operator: without its CRD, a rule does nothing.
_JOBS = {
    "jobset.x-k8s.io": "jobsets",
    "kubeflow.org": "mpijobs pytorchjobs",
    "leaderworkerset.x-k8s.io": "leaderworkersets leaderworkersets/scale",
    "ray.io": "rayclusters rayjobs rayservices",
    "trainer.kubeflow.org": "trainingruntimes trainjobs",
}
# Only read: whoever may edit a Workload can raise its priority, or shrink what the quota counts.
_QUEUE = {"kueue.x-k8s.io": "localqueues workloads"}
_CLUSTER_WIDE = {
    "": "nodes",
    "node.k8s.io": "runtimeclasses",  # SkyPilot launches nothing if it cannot list them.
    "trainer.kubeflow.org": "clustertrainingruntimes",
}


def groups_of(principal: str, namespaces: Iterable[Namespace]) -> list[str]:
    """The Kubernetes groups of a principal's access entry."""
    return sorted(
        team_group(namespace.name, key)
        for namespace, key in _teams(namespaces)
        if principal in getattr(namespace, key)
    )


def _teams(namespaces: Iterable[Namespace]) -> list[tuple[Namespace, str]]:
    """Each namespace, with each of its keys that lists someone."""
    by_name = sorted(namespaces, key=lambda namespace: namespace.name)
    return [(namespace, key) for namespace in by_name for key in _JOB_VERBS if getattr(namespace, key)]


def _plan(cluster: ClusterView, findings: Findings) -> Iterator[AddonPlan]:
    objects: dict[str, Manifest] = {}
    subjects = []
    for namespace, key in _teams(cluster.namespaces):
        subjects.append({"apiGroup": RBAC_GROUP, "kind": "Group", "name": team_group(namespace.name, key)})
        rules = [
            *(rule(group, resources, _JOB_VERBS[key]) for group, resources in _JOBS.items()),
            *(rule(group, resources, _READ) for group, resources in _QUEUE.items()),
        ]
        objects |= grant(f"eks-efa-{key}", namespace.name, rules, subjects[-1])
    if subjects:
        rules = [rule(group, resources, _READ) for group, resources in _CLUSTER_WIDE.items()]
        objects |= grant("eks-efa-teams", None, rules, *subjects)
        summary = ("editors run every kind of job; they and viewers see their queue and the nodes",)
        yield AddonPlan(name=NAME, title="Teams", summary=summary, on_removal=IN_PLACE, objects=objects)


ADDON = Addon(keys=(), plan=_plan, on_edit=edits_in_place)
