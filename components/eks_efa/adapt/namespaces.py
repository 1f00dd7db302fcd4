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
_FOREIGN_CLASSES = ("priorityClassName", "runtimeClassName", "schedulerName")


def choose_namespace(
    objects: Sequence[Key], cluster: Cluster, chosen: str | None, findings: Findings
) -> str | None:
    """The chosen one, the file's own if the stack lists it, or the stack's only one."""
    own = {name for each in objects if (name := each["metadata"]["namespace"].text)}
    if not chosen and len(own) == 1 and own <= set(cluster.job_namespaces):
        chosen = own.pop()
    return plan_namespace(cluster, chosen, findings)


def move(objects: Sequence[Key], namespace: str) -> None:
    """Moves them all, as a job's Service, Secrets and ConfigMaps must be beside it."""
    left = {each["metadata"]["namespace"].text for each in objects} - {namespace, ""}
    for each in objects:
        if each["kind"].text and not _CLUSTER_WIDE.fullmatch(each["kind"].text):
            each["metadata"]["namespace"].set(
                namespace, f"The file's objects go to the namespace {namespace}."
            )
    for old in sorted(left):
        for key in (key for each in objects for key in each.walk()):
            if f".{old}.svc" in key.text or (key.name == "namespace" and key.text == old):
                key.warn(
                    f"This still names the namespace {old}.", f"write {namespace} if it means the file's own."
                )


def check_references(pod: Pod, objects: Sequence[Key], cluster: Cluster, namespace: str | None) -> None:
    """Warns of what neither the stack nor the file makes. Without it, the pod does not start."""

    def in_file(kind: str) -> set[str]:
        return {each["metadata"]["name"].text for each in objects if each["kind"].text == kind}

    claims = sorted(claim.name for claim in cluster.claims if namespace in claim.namespaces)
    for key in (volume["persistentVolumeClaim"]["claimName"] for volume in pod.spec["volumes"]):
        if key and key.text not in {*claims, *in_file("PersistentVolumeClaim")}:
            fix = (
                f"use {one_of(claims)}, or create it."
                if claims
                else "create it, or add `storage` to the stack."
            )
            key.warn(f"The stack makes no claim {key.text} in this namespace.", fix)
    accounts = [
        name for each in cluster.namespaces if each.name == namespace for name in each.service_accounts
    ]
    key = pod.spec["serviceAccountName"]
    if key and key.text not in {"default", *accounts, *in_file("ServiceAccount")}:
        fix = f"use {one_of(accounts)}, or create it." if accounts else "create it, or remove the key."
        key.warn(f"The stack makes no service account {key.text} in this namespace.", fix)
    known = {"default-scheduler", *(group.job.scheduler_name for group in cluster.groups.values())}
    for key in (pod.spec[name] for name in _FOREIGN_CLASSES):
        if key and key.text not in known and not key.text.startswith("system-"):
            key.warn(
                f"The stack does not install {key.text}.", "check that the cluster has it, or remove the key."
            )
