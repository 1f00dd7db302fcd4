"""Builders for the Kubernetes objects of one group's plugins and exporters."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from eks_efa.description.names import OS_LABEL
from eks_efa.plan.group.node import NodeProfile
from eks_efa.plan.kubernetes import RBAC_GROUP, SYSTEM_NAMESPACE, Manifest
from eks_efa.plan.rbac import rule


class HostPath(NamedTuple):
    name: str
    path: str
    type: str | None = None
    read_only: bool = False
    mount_path: str | None = None  # If not the host's.


DEVICE_PLUGINS = HostPath("device-plugins", "/var/lib/kubelet/device-plugins")
CONFIG_PATH = "/config/config.yaml"


def object_name(app: str, node: NodeProfile) -> str:
    return f"{app}-{node.group}"


def field_env(name: str, field_path: str) -> dict[str, Any]:
    """An environment variable from a field of the pod."""
    return {"name": name, "valueFrom": {"fieldRef": {"fieldPath": field_path}}}


def labels(app: str, node: NodeProfile) -> dict[str, str]:
    return {"app.kubernetes.io/name": app} | node.selector


def metadata(app: str, node: NodeProfile, *, namespaced: bool = True) -> dict[str, Any]:
    named = {"name": object_name(app, node), "labels": labels(app, node)}
    return named | ({"namespace": SYSTEM_NAMESPACE} if namespaced else {})


def workload(
    kind: str, app: str, node: NodeProfile, pod: dict[str, Any], config: str | None = None
) -> Manifest:
    """A DaemonSet or Deployment. `config` reaches its first container as the file `CONFIG_PATH`.

    It travels in an annotation, not a ConfigMap, so that an edit restarts the pods that read it.
    """
    pod_metadata: dict[str, Any] = {"labels": labels(app, node)}
    if config:
        pod_metadata["annotations"] = {"eks-efa/config": config}
        item = {"path": "config.yaml", "fieldRef": {"fieldPath": "metadata.annotations['eks-efa/config']"}}
        pod.setdefault("volumes", []).append({"name": "config", "downwardAPI": {"items": [item]}})
        pod["containers"][0].setdefault("volumeMounts", []).append({"name": "config", "mountPath": "/config"})
    return {
        "apiVersion": "apps/v1",
        "kind": kind,
        # A group may have no nodes yet, or ever.
        "metadata": metadata(app, node) | {"annotations": {"pulumi.com/skipAwait": "true"}},
        "spec": {
            "selector": {"matchLabels": labels(app, node)},
            "template": {"metadata": pod_metadata, "spec": pod},
        },
    }


def daemon_set(
    app: str,
    node: NodeProfile,
    container: dict[str, Any],
    host_paths: Iterable[HostPath] = (),
    pod: Mapping[str, Any] | None = None,
    config: str | None = None,
) -> Manifest:
    """A DaemonSet for this group's nodes alone."""
    not_auto_mode = {"key": "eks.amazonaws.com/compute-type", "operator": "NotIn", "values": ["auto"]}
    container = {"name": app, "resources": {"requests": {"cpu": "10m", "memory": "20Mi"}}} | container
    spec: dict[str, Any] = {
        "priorityClassName": "system-node-critical",
        "automountServiceAccountToken": False,
        "nodeSelector": node.selector | {OS_LABEL: node.kubernetes_os},
        "affinity": {
            "nodeAffinity": {
                "requiredDuringSchedulingIgnoredDuringExecution": {
                    "nodeSelectorTerms": [{"matchExpressions": [not_auto_mode]}]
                }
            }
        },
        "tolerations": node.tolerations,
        "containers": [container],
        **(pod or {}),
    }
    for name, path, type_, read_only, mount_path in host_paths:
        source = {"path": path} | ({"type": type_} if type_ else {})
        spec.setdefault("volumes", []).append({"name": name, "hostPath": source})
        mount = {"name": name, "mountPath": mount_path or path} | ({"readOnly": True} if read_only else {})
        container.setdefault("volumeMounts", []).append(mount)
    return workload("DaemonSet", app, node, spec, config)


def service_account(
    app: str, node: NodeProfile, verbs: Mapping[str, str], also: Iterable[str] = ()
) -> list[Manifest]:
    """An account that may do `verbs` to each core resource, and is bound to the ClusterRoles in `also`."""
    name, cluster_wide = object_name(app, node), metadata(app, node, namespaced=False)
    rules = [rule("", resource, allowed) for resource, allowed in verbs.items()]
    bindings = [
        {
            "apiVersion": f"{RBAC_GROUP}/v1",
            "kind": "ClusterRoleBinding",
            "metadata": cluster_wide | {"name": name if role == name else f"{name}:{role}"},
            "roleRef": {"apiGroup": RBAC_GROUP, "kind": "ClusterRole", "name": role},
            "subjects": [{"kind": "ServiceAccount", "name": name, "namespace": SYSTEM_NAMESPACE}],
        }
        for role in (name, *also)
    ]
    return [
        {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": metadata(app, node)},
        {"apiVersion": f"{RBAC_GROUP}/v1", "kind": "ClusterRole", "metadata": cluster_wide, "rules": rules},
        *bindings,
    ]
