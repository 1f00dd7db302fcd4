"""Cluster Autoscaler's service account and its permissions in Kubernetes."""

from __future__ import annotations

from eks_efa.plan.kubernetes import RBAC_GROUP, SYSTEM_NAMESPACE, Manifest
from eks_efa.plan.rbac import rule

APP = "cluster-autoscaler"
LABELS = {"app.kubernetes.io/name": APP}

_READ = "get list watch"


# The reads include the scheduler's, which it embeds. If one watch is denied, it runs but never scales.
_CLUSTER_RULES = (
    rule("", "namespaces nodes pods podtemplates replicationcontrollers services", _READ),
    rule("", "persistentvolumeclaims persistentvolumes", _READ),
    rule("apps", "daemonsets deployments replicasets statefulsets", _READ),
    rule("autoscaling.x-k8s.io", "capacitybuffers capacityquotas provisioningrequests", _READ),
    rule("batch", "cronjobs jobs", _READ),
    rule("policy", "poddisruptionbudgets", _READ),
    rule("resource.k8s.io", "deviceclasses resourceclaims resourceslices", _READ),
    rule("storage.k8s.io", "csidrivers csinodes csistoragecapacities", _READ),
    rule("storage.k8s.io", "storageclasses volumeattachments", _READ),
    rule("", "events", "create patch"),
    rule("", "nodes pods/status", "update"),
    rule("", "pods/eviction", "create"),
)
# RBAC cannot limit `create` to a name.
_NAMESPACE_RULES = (
    rule("", "configmaps", f"create {_READ}"),
    rule("", "configmaps", "delete update", f"{APP}-status"),
    rule("coordination.k8s.io", "leases", "create"),
    rule("coordination.k8s.io", "leases", "get update", APP),
)


def rbac_objects() -> dict[str, Manifest]:
    """The objects, by their stable names."""
    cluster_wide = {"name": APP, "labels": LABELS}
    namespaced = cluster_wide | {"namespace": SYSTEM_NAMESPACE}
    objects: dict[str, Manifest] = {
        "serviceaccount": {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": namespaced}
    }
    for kind, metadata, rules in (
        ("ClusterRole", cluster_wide, _CLUSTER_RULES),
        ("Role", namespaced, _NAMESPACE_RULES),
    ):
        head = {"apiVersion": f"{RBAC_GROUP}/v1", "kind": kind, "metadata": metadata}
        objects[kind.lower()] = head | {"rules": list(rules)}
        objects[f"{kind.lower()}binding"] = head | {
            "kind": f"{kind}Binding",
            "roleRef": {"apiGroup": RBAC_GROUP, "kind": kind, "name": APP},
            "subjects": [{"kind": "ServiceAccount", "name": APP, "namespace": SYSTEM_NAMESPACE}],
        }
    return objects
