"""Stands in for EKS's access entries: a kubeconfig that has one IAM principal's rights, under real RBAC.

The rules are those that AWS lists in "Review access policy permissions". Kubernetes' own `edit` and `view`
roles would grant more, as they gain the rules of any chart that aggregates to them.
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Mapping

from eks_efa.plan.kubernetes import RBAC_GROUP
from eks_efa.plan.rbac import grant, rule
from sandbox.aws.cloud import Cloud
from sandbox.kubernetes.api import KubernetesApi, Object
from sandbox.processes import SandboxError

_ENTRY = "aws:eks/accessEntry:AccessEntry"
_ASSOCIATION = "aws:eks/accessPolicyAssociation:AccessPolicyAssociation"
_READ, _WRITE = "get list watch", "create delete deletecollection patch update"
_SESSIONS = "pods/attach pods/exec pods/portforward pods/proxy"

# Resources by API group, less `extensions`, which Kubernetes no longer serves.
_VIEWED = {
    "": "bindings configmaps endpoints events limitranges namespaces namespaces/status "
    "persistentvolumeclaims persistentvolumeclaims/status pods pods/log pods/status replicationcontrollers "
    "replicationcontrollers/scale replicationcontrollers/status resourcequotas resourcequotas/status "
    "serviceaccounts services services/status",
    "apps": "controllerrevisions daemonsets daemonsets/status deployments deployments/scale "
    "deployments/status replicasets replicasets/scale replicasets/status statefulsets statefulsets/scale "
    "statefulsets/status",
    "autoscaling": "horizontalpodautoscalers horizontalpodautoscalers/status",
    "batch": "cronjobs cronjobs/status jobs jobs/status",
    "discovery.k8s.io": "endpointslices",
    "networking.k8s.io": "ingresses ingresses/status networkpolicies",
    "policy": "poddisruptionbudgets poddisruptionbudgets/status",
}
_EDITED = {
    "": f"configmaps events persistentvolumeclaims pods {_SESSIONS} replicationcontrollers "
    "replicationcontrollers/scale secrets serviceaccounts services services/proxy",
    "apps": "daemonsets deployments deployments/rollback deployments/scale replicasets replicasets/scale "
    "statefulsets statefulsets/scale",
    "autoscaling": "horizontalpodautoscalers",
    "batch": "cronjobs jobs",
    "networking.k8s.io": "ingresses networkpolicies",
    "policy": "poddisruptionbudgets",
}
_POLICIES = {
    "AmazonEKSClusterAdminPolicy": [rule("*", "*", "*"), {"nonResourceURLs": ["*"], "verbs": ["*"]}],
    "AmazonEKSViewPolicy": [rule(group, resources, _READ) for group, resources in _VIEWED.items()],
    "AmazonEKSEditPolicy": [
        *(rule(group, resources, _READ) for group, resources in _VIEWED.items() if "discovery" not in group),
        *(rule(group, resources, _WRITE) for group, resources in _EDITED.items()),
        rule("", f"{_SESSIONS} secrets services/proxy", _READ),
        rule("", "serviceaccounts", "impersonate"),
    ],
}


def team_members(cloud: Cloud) -> dict[str, list[str]]:
    """The Kubernetes groups of each principal that has any, by its ARN."""
    entries = (entry.inputs for entry in cloud.all(_ENTRY))
    groups = {entry["principalArn"]: entry.get("kubernetesGroups") for entry in entries}
    return {arn: names for arn, names in sorted(groups.items()) if names}


def sign_in(api: KubernetesApi, cloud: Cloud, arn: str, namespace: str | None = None) -> Object:
    """A kubeconfig with the principal's groups and access policies as they are deployed now.

    Like one from `aws eks update-kubeconfig`, its context has no namespace unless one is given.
    """
    if not any(entry.inputs["principalArn"] == arn for entry in cloud.all(_ENTRY)):
        raise SandboxError(f"The cluster has no access entry for {arn}.")
    name = f"sandbox-access-{hashlib.sha256(arn.encode()).hexdigest()[:8]}"
    for kind in ("RoleBinding", "ClusterRoleBinding"):
        for binding in api.all(f"{RBAC_GROUP}/v1", kind):
            if binding["metadata"]["name"].startswith(name):
                api.delete(binding)
    for manifest in _policy_objects(cloud, arn, name):
        api.apply(dict(manifest))
    config = api.kubeconfig()
    config["users"][0]["user"] |= {"as": arn, "as-groups": team_members(cloud).get(arn, [])}
    config["contexts"][0]["context"] |= {"namespace": namespace} if namespace else {}
    return config


def _policy_objects(cloud: Cloud, arn: str, name: str) -> Iterator[Mapping[str, object]]:
    user = {"apiGroup": RBAC_GROUP, "kind": "User", "name": arn}
    for association in (live.inputs for live in cloud.all(_ASSOCIATION)):
        if association["principalArn"] == arn:
            policy = association["policyArn"].rpartition("/")[2]
            for namespace in association["accessScope"].get("namespaces") or [None]:
                yield from grant(f"{name}-{policy.lower()}", namespace, _POLICIES[policy], user).values()
