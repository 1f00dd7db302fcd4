"""A namespace's Pod Security labels, and its policy against pods that take GPUs without requesting them."""

from __future__ import annotations

from eks_efa.plan.addons.isolation import WORKLOAD_LABEL
from eks_efa.plan.kubernetes import Manifest, admission_policy
from eks_efa.spec import Namespace

_CONTAINERS = (
    "object.spec.containers + object.spec.?initContainers.orValue([]) + "
    "object.spec.?ephemeralContainers.orValue([])"
)
_RULES = {
    "NVIDIA_VISIBLE_DEVICES may only be void or none: request GPUs in resources.limits": (
        "variables.containers.all(c, c.?env.orValue([]).all(e, e.name != 'NVIDIA_VISIBLE_DEVICES' || "
        "(!has(e.valueFrom) && e.?value.orValue('') in ['', 'void', 'none'])))"
    ),
    # Matching the folder's name alone also catches /run, `//` and `..`.
    "nothing may be mounted under /var/run/nvidia-container-devices: request GPUs in resources.limits": (
        "variables.containers.all(c, c.?volumeMounts.orValue([]).all(m, "
        "!m.mountPath.contains('nvidia-container-devices')))"
    ),
}


def namespace_manifests(namespace: Namespace) -> list[Manifest]:
    levels = {f"pod-security.kubernetes.io/{mode}": namespace.pod_security for mode in ("enforce", "warn")}
    labels = {**levels, WORKLOAD_LABEL: "true"}
    pods = {
        "apiGroups": [""],
        "apiVersions": ["v1"],
        "operations": ["CREATE", "UPDATE"],
        "resources": ["pods", "pods/ephemeralcontainers"],
    }
    policy = {
        "matchConstraints": {"resourceRules": [pods]},
        "variables": [{"name": "containers", "expression": _CONTAINERS}],
        "validations": [{"expression": rule, "message": message} for message, rule in _RULES.items()],
    }
    only_here = {"matchLabels": {"kubernetes.io/metadata.name": namespace.name}}
    return [
        {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": namespace.name, "labels": labels}},
        *admission_policy({"name": f"{namespace.name}.gpu-isolation.eks-efa"}, policy, only_here),
    ]
