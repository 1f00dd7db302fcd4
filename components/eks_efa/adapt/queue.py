"""Puts an object in its namespace's queue."""

from __future__ import annotations

from collections.abc import Iterator

from eks_efa.adapt.keys import Key
from eks_efa.adapt.pods import Pod
from eks_efa.description import PRIORITY_LABEL, NamespaceQueue
from eks_efa.findings import one_of

_ELASTIC = "kueue.x-k8s.io/elastic-job"


def is_queued_kind(owner: Key, queue: NamespaceQueue) -> bool:
    api_group, kind = owner["apiVersion"].text.partition("/")[0], _kind(owner).lower()
    return f"{api_group}/{kind}" in queue.kinds


def enqueue(owner: Key, queue: NamespaceQueue) -> None:
    """Kueue's webhook suspends whatever has the label."""
    if owner["kind"].text.endswith("TrainingRuntime"):  # Its TrainJobs are queued.
        return
    if not is_queued_kind(owner, queue):
        reason = f"The queue does not take a {owner['kind'].text or 'pod of this kind'}"
        if queue.is_required:
            owner["kind"].todo(
                f"{reason}, and the namespace refuses pods that bypass it.", "use a Job or a JobSet."
            )
        else:
            owner["kind"].warn(
                f"{reason}, so its pods can take the nodes of an admitted job.", "stop it when it is idle."
            )
        return
    job = owner["spec"]["jobTemplate"] if owner["kind"].text == "CronJob" else owner
    labels = job["metadata"]["labels"]
    for name, value in queue.labels.items():
        labels[name].set(value, "The queue starts the job when all its nodes are free.")
    if labels[PRIORITY_LABEL] and labels[PRIORITY_LABEL].text not in queue.priorities:
        fix = f"use {one_of(queue.priorities)}." if queue.priorities else "remove it."
        labels[PRIORITY_LABEL].todo("The queue has no such priority.", fix)
    _check_ray(owner)


def add_ray_submitter(owner: Key) -> Iterator[Pod]:
    """Writes out the pod that KubeRay would add to a RayJob, so that it can tolerate the group's taints."""
    spec = owner["spec"]
    image = spec["rayClusterSpec"]["headGroupSpec"]["template"]["spec"]["containers"][0]["image"]
    if image and spec["submissionMode"].text in ("", "K8sJobMode") and not spec["submitterPodTemplate"]:
        resources = {"requests": {"cpu": "500m", "memory": "200Mi"}, "limits": {"cpu": "1", "memory": "1Gi"}}
        container = {"name": "ray-job-submitter", "image": image.value, "resources": resources}
        reason = "KubeRay's own submitter tolerates no taint, so the queue may find no node for it."
        spec["submitterPodTemplate"].set(
            {"spec": {"restartPolicy": "Never", "containers": [container]}}, reason
        )
        yield Pod(spec["submitterPodTemplate"]["spec"], owner)


def _kind(owner: Key) -> str:
    return "Job" if owner["kind"].text == "CronJob" else owner["kind"].text


def _check_ray(owner: Key) -> None:
    spec = owner["spec"]
    if owner["kind"].text == "RayJob" and not spec["shutdownAfterJobFinishes"].is_true:
        reason = "The queue rejects a RayJob whose cluster outlives it."
        spec["shutdownAfterJobFinishes"].todo(reason, "set it to true, or use a RayCluster.")
    for key in spec.walk():
        if (
            key.name == "enableInTreeAutoscaling"
            and key.is_true
            and not owner["metadata"]["annotations"][_ELASTIC]
        ):
            key.todo(
                "The queue rejects a Ray cluster that scales itself.",
                "remove it, and set each group's replicas.",
            )
