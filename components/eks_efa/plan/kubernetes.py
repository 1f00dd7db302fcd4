"""Builders for the parts of Kubernetes manifests that plugins, add-ons and jobs share."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

Manifest = dict[str, Any]

SYSTEM_NAMESPACE = "kube-system"
RBAC_GROUP = "rbac.authorization.k8s.io"
NOBODY = 65534  # The user id.
WORKLOAD_KINDS = ("DaemonSet", "Deployment")


def unprivileged() -> dict[str, Any]:
    """A container's security context with no capabilities."""
    return {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}}


def env(variables: Mapping[str, object]) -> list[dict[str, Any]]:
    return [{"name": name, "value": value} for name, value in variables.items()]


def admission_policy(
    metadata: Mapping[str, Any], spec: Mapping[str, Any], namespaces: Mapping[str, Any] | None = None
) -> tuple[Manifest, Manifest]:
    """A ValidatingAdmissionPolicy, and the binding that enforces it. `namespaces` is a label selector."""
    binding: dict[str, Any] = {"policyName": metadata["name"], "validationActions": ["Deny"]}
    if namespaces:
        binding["matchResources"] = {"namespaceSelector": namespaces}
    head = {"apiVersion": "admissionregistration.k8s.io/v1", "metadata": metadata}
    return (
        head | {"kind": "ValidatingAdmissionPolicy", "spec": {"failurePolicy": "Fail", **spec}},
        head | {"kind": "ValidatingAdmissionPolicyBinding", "spec": binding},
    )
