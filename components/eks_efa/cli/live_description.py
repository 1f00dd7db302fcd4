"""Finds the user's namespace, and reads the description that the cluster keeps of itself."""

from __future__ import annotations

import json

from eks_efa.description import Cluster
from eks_efa.description.config_map import ADMIN_NAMESPACE, LABEL, read_config_maps
from eks_efa.description.teams import team_namespaces
from eks_efa.findings import Refusal, one_of
from eks_efa.kube.errors import Forbidden, KubectlError
from eks_efa.kube.jobs import ConfigMap
from eks_efa.kube.kubectl import Kubectl


def own_namespaces(kubectl: Kubectl) -> list[str]:
    """The namespaces of the user's teams. An admin has none."""
    review = json.loads(kubectl.run("auth", "whoami", "--output=json"))
    return team_namespaces(review["status"]["userInfo"].get("groups", ()))


def listed_namespaces(kubectl: Kubectl) -> list[str]:
    """The namespaces that the cluster runs jobs in. Only an admin learns of any."""
    try:
        return read_description(kubectl, ADMIN_NAMESPACE).job_namespaces
    except KubectlError:
        raise
    except Refusal:  # Reading the namespace's own description then says what is wrong.
        return []


def read_description(kubectl: Kubectl, namespace: str) -> Cluster:
    """What the cluster tells this namespace of itself.

    Raises:
        Refusal: There is no description, or the user may not read it.
    """
    try:
        items = kubectl.list_at(ConfigMap, f"/api/v1/namespaces/{namespace}/configmaps", labelSelector=LABEL)
    except Forbidden:
        reason = f"You may not read the namespace {namespace}."
        raise Refusal.of("cluster-description", reason, _how_to_get_access(kubectl, namespace)) from None
    if not items:
        first = "pass -s" if namespace == ADMIN_NAMESPACE else "pass -n with a namespace that the stack lists"
        fix = (
            f"{first}, or --outputs for a separate EfaNodeGroup. If the description was deleted, or "
            "eks-efa 0.2 or older deployed the cluster, its owner must upgrade and run `pulumi up --refresh`."
        )
        reason = f"The cluster keeps no description of itself in the namespace {namespace}."
        raise Refusal.of("cluster-description", reason, fix)
    return read_config_maps(namespace, {item.name: item.data for item in items})


def _how_to_get_access(kubectl: Kubectl, namespace: str) -> str:
    if namespace == ADMIN_NAMESPACE:
        return "sign in as one of the cluster's admins."
    if others := [name for name in own_namespaces(kubectl) if name != namespace]:
        return f"pass -n with {one_of(others)}."
    return (
        "pass -n with your team's namespace, or ask the cluster's owner to list your role "
        "among a namespace's editors or viewers."
    )
