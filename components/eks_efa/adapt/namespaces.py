"""Moves a file's objects to one of the stack's namespaces, and checks what their pods expect there."""

from __future__ import annotations

import re
from collections.abc import Sequence

from eks_efa.adapt.keys import Key
from eks_efa.adapt.pods import Pod
from eks_efa.description import Cluster
from eks_efa.findings import Findings, one_of
from eks_efa.jobs.planner import plan_namespace

# A guess is enough: the API server ignores the namespace of a kind that has none.
_CLUSTER_WIDE = re.compile(r"Cluster.*|.*Class|CustomResourceDefinition|Namespace|PersistentVolume")
_SERVICE_ADDRESS = re.compile(r"\.([-\w${}]+)\.svc\b")
_FOREIGN_CLASSES = ("priorityClassName", "runtimeClassName", "schedulerName")


def choose_namespace(own: set[str], cluster: Cluster, chosen: str | None, findings: Findings) -> str | None:
    """The chosen one, the pods' own if the stack lists it, or the stack's only one."""
    named = own - {""}
    if not chosen and len(named) == 1 and named <= set(cluster.job_namespaces):
        chosen = named.pop()
    return plan_namespace(cluster, chosen, findings)


def move(objects: Sequence[Key], own: set[str], namespace: str) -> None:
    """Moves what is in the pods' `own` namespaces, as their Service and Secrets must be beside them."""
    beside = {"", *(name or "default" for name in own)}
    left = set()
    for owner in objects:
        key = owner["metadata"]["namespace"]
        if key.text in beside and owner["kind"].text and not _CLUSTER_WIDE.fullmatch(owner["kind"].text):
            left.add(key.text)
            key.set(namespace, f"The pods, and the objects that were beside them, go to {namespace}.")
    if left := left - {"", namespace}:
        for key in (key for owner in objects for key in owner.walk()):
            names = [key.text] if key.name == "namespace" else _SERVICE_ADDRESS.findall(key.text)
            for old in sorted(left.intersection(names)):
                key.warn(
                    f"This still names the namespace {old}.", f"write {namespace} if it means the pods' own."
                )


def check_references(
    pods: Sequence[Pod], objects: Sequence[Key], cluster: Cluster, namespace: str | None
) -> None:
    """Warns of what neither the stack nor the file makes. Without it, a pod does not start."""
    in_file = {(owner["kind"].text, owner["metadata"]["name"].text) for owner in objects}
    claims = sorted(claim.name for claim in cluster.claims if namespace in claim.namespaces)
    accounts = [
        name for listed in cluster.namespaces if listed.name == namespace for name in listed.service_accounts
    ]
    schedulers = {"default-scheduler", *(group.job.scheduler_name for group in cluster.groups.values())}

    def check(key: Key, kind: str, of_stack: Sequence[str]) -> None:
        if key and key.text not in of_stack and (kind, key.text) not in in_file:
            fix = f"use {one_of(of_stack)}, or " if of_stack else ""
            key.warn(
                f"The stack makes no {kind} {key.text} in this namespace.", f"{fix}check that it exists."
            )

    for pod in pods:
        for volume in pod.spec["volumes"]:
            check(volume["persistentVolumeClaim"]["claimName"], "PersistentVolumeClaim", claims)
        check(pod.spec["serviceAccountName"], "ServiceAccount", [*accounts, "default"])
        for key in (pod.spec[name] for name in _FOREIGN_CLASSES):
            if key and key.text not in schedulers and not key.text.startswith("system-"):
                key.warn(
                    f"The stack does not install {key.text}.",
                    "check that the cluster has it, or remove the key.",
                )
