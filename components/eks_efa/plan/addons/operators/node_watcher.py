"""The node watcher's Deployment and its rights. Its program is in `eks_efa/node_watcher`."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping, Sequence

from eks_efa.package_files import PACKAGE
from eks_efa.plan import kubernetes, rbac
from eks_efa.plan.group.model import SYSTEM_GROUP
from eks_efa.plan.group.node import GROUP_LABEL
from eks_efa.plan.kubernetes import SYSTEM_NAMESPACE, Manifest

APP = "eks-efa-node-watcher"
REPOSITORY, TAG = "public.ecr.aws/docker/library/python", "3.13-alpine"

_PROGRAM = PACKAGE / "node_watcher"
_LABELS = {"app.kubernetes.io/name": APP}
_METADATA = {"name": APP, "namespace": SYSTEM_NAMESPACE, "labels": _LABELS}
_ACCOUNT = {"kind": "ServiceAccount", "name": APP, "namespace": SYSTEM_NAMESPACE}

_OTHERS_TAINTS = "spec.?taints.orValue([]).filter(t, t.?value.orValue('') != 'eks-efa')"
_NODE_FIELDS = (
    *(f"metadata.?{name}" for name in ("labels", "annotations", "finalizers", "ownerReferences")),
    "spec.?unschedulable",
    _OTHERS_TAINTS,
)
# RBAC cannot limit a right to some fields or labels. By the resource: what must hold of the watcher's writes.
_LIMITS = {
    "nodes": (
        f"oldObject.metadata.?labels[?'{GROUP_LABEL}'].orValue('{SYSTEM_GROUP}') != '{SYSTEM_GROUP}'",
        *(f"object.{field} == oldObject.{field}" for field in _NODE_FIELDS),
    ),
    "configmaps": (
        "[object, oldObject].all(o, o == null || o.metadata.?labels[?'eks-efa/history'].hasValue())",
    ),
}


def objects(image: str, namespaces: Sequence[str], node_selector: Mapping[str, str]) -> dict[str, Manifest]:
    """By their stable names. It keeps the histories of the jobs in `namespaces`."""
    program = {path.name: path.read_text("utf-8") for path in sorted(_PROGRAM.glob("*.py"))}
    del program["__init__.py"]  # It only makes the folder a part of this package.
    rights = rbac.grant(APP, None, [rbac.rule("", "nodes", "list patch")], _ACCOUNT)
    for namespace in namespaces:
        rules = [rbac.rule("", "pods", "list watch"), rbac.rule("", "configmaps", "create patch")]
        rights |= rbac.grant(APP, namespace, rules, _ACCOUNT)
    return {
        "serviceaccount": {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": _METADATA},
        **rights,
        **_admission_policy(),
        "program": {"apiVersion": "v1", "kind": "ConfigMap", "metadata": _METADATA, "data": program},
        "deployment": _deployment(image, namespaces, node_selector, program),
    }


def _admission_policy() -> dict[str, Manifest]:
    writes = {
        "apiGroups": [""],
        "apiVersions": ["v1"],
        "operations": ["CREATE", "UPDATE"],
        "resources": list(_LIMITS),
    }
    is_watcher = f"request.userInfo.username == 'system:serviceaccount:{SYSTEM_NAMESPACE}:{APP}'"
    message = "the node watcher may write only its own taints, on eks-efa's node groups, and jobs' histories"
    spec = {
        "matchConstraints": {"resourceRules": [writes]},
        "matchConditions": [{"name": "watcher", "expression": is_watcher}],
        "validations": [
            {"expression": f"request.resource.resource != '{resource}' || {limit}", "message": message}
            for resource, limits in _LIMITS.items()
            for limit in limits
        ],
    }
    policy, binding = kubernetes.admission_policy({"name": APP, "labels": _LABELS}, spec)
    return {"policy": policy, "policybinding": binding}


def _deployment(
    image: str, namespaces: Sequence[str], node_selector: Mapping[str, str], program: Mapping[str, str]
) -> Manifest:
    container = {
        "name": APP,
        "image": image,
        "command": ["python3", "-m", _PROGRAM.name],
        "workingDir": "/program",
        "env": kubernetes.env({"NAMESPACES": " ".join(namespaces)}),
        "resources": {"requests": {"cpu": "10m", "memory": "64Mi"}, "limits": {"memory": "512Mi"}},
        "securityContext": kubernetes.unprivileged() | {"readOnlyRootFilesystem": True},
        "volumeMounts": [{"name": "program", "mountPath": f"/program/{_PROGRAM.name}", "readOnly": True}],
    }
    # If its own node dies, it moves after this long, and not after 5 minutes.
    briefly = {"operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 30}
    pod = {
        "serviceAccountName": APP,
        "priorityClassName": "system-cluster-critical",
        "nodeSelector": dict(node_selector),
        "tolerations": [
            {"key": f"node.kubernetes.io/{key}"} | briefly for key in ("not-ready", "unreachable")
        ],
        "securityContext": {
            "runAsNonRoot": True,
            "runAsUser": kubernetes.NOBODY,
            "seccompProfile": {"type": "RuntimeDefault"},
        },
        "containers": [container],
        "volumes": [{"name": "program", "configMap": {"name": APP}}],
    }
    # A new program restarts the pod.
    annotations = {"eks-efa/program": hashlib.sha256(json.dumps(program).encode()).hexdigest()[:16]}
    template = {"metadata": {"labels": _LABELS, "annotations": annotations}, "spec": pod}
    spec = {"replicas": 1, "selector": {"matchLabels": _LABELS}, "template": template}
    return {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": _METADATA, "spec": spec}
