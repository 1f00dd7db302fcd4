"""Builders for a role and its binding."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from eks_efa.plan.kubernetes import RBAC_GROUP, Manifest


def rule(group: str, resources: str, verbs: str, name: str | None = None) -> dict[str, Any]:
    """`resources` and `verbs` are separated by spaces. With `name`, it covers only that object."""
    allowed = {"apiGroups": [group], "resources": resources.split(), "verbs": verbs.split()}
    return allowed | ({"resourceNames": [name]} if name else {})


def grant(
    name: str, namespace: str | None, rules: Sequence[Mapping[str, Any]], *subjects: Mapping[str, str]
) -> dict[str, Manifest]:
    """Both objects, by their stable names. With no namespace, they are for the whole cluster."""
    kind = "Role" if namespace else "ClusterRole"
    metadata = {"name": name} | ({"namespace": namespace} if namespace else {})
    head = {"apiVersion": f"{RBAC_GROUP}/v1", "metadata": metadata}
    role = {"apiGroup": RBAC_GROUP, "kind": kind, "name": name}
    binding = {"roleRef": role, "subjects": list(map(dict, subjects))}
    path = f"{namespace}/{name}" if namespace else name
    return {
        f"role_{path}": head | {"kind": kind, "rules": list(rules)},
        f"binding_{path}": head | {"kind": f"{kind}Binding", **binding},
    }
