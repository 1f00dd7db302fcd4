"""Why a job that may run has not started: its pods are refused, lack nodes, or cannot start on them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from eks_efa.description import Group
from eks_efa.kube.jobs import JobPod, JobState
from eks_efa.kube.views import PULL_ERRORS, Node
from eks_efa.status.groups import lacks_blocks, next_opening, nodes_of, why_unusable
from eks_efa.status.live_job import LiveJob
from eks_efa.status.model import Diagnosis
from eks_efa.status.snapshot import Snapshot
from eks_efa.status.words import one_line, quote, some


class _Known(NamedTuple):
    pattern: str  # In Kubernetes' message. Its groups fill `why` and `fix`.
    reason: str
    why: str
    fix: str


# In each table the first match counts.
_REFUSALS = (
    _Known(
        r'violates PodSecurity "restricted',
        "pod-security",
        "Pod Security refuses its pods: the namespace is restricted.",
        "submit it again with --user and a UID other than 0, such as 1000.",
    ),
    _Known(
        r'violates PodSecurity "(\w+)',
        "pod-security",
        "Pod Security refuses its pods: the namespace's level is {0}.",
        "remove what the message names from the manifest. EFA needs no privilege.",
    ),
    _Known(
        r'serviceaccount "(.+?)" not found',
        "missing-service-account",
        "The service account {0} does not exist.",
        "submit it again with another --service-account, or ask the cluster's owner to add this one.",
    ),
    _Known(
        r"(?:exceeded|failed) quota: ([^\s,:]+)",
        "resource-quota",
        "The ResourceQuota {0} refuses its pods.",
        "stop other jobs, or ask the cluster's owner to raise that quota.",
    ),
    _Known(
        r"", "pod-refused", "The cluster refuses its pods.", "do as the message says, and submit it again."
    ),
)
_MISSING = (
    _Known(
        r'secret "(.+?)" not found',
        "missing-secret",
        "The Secret {0} does not exist.",
        "create it in this namespace, with `kubectl create secret`. The job then starts by itself.",
    ),
    _Known(
        r"couldn't find key (\S+) in (Secret|ConfigMap) \S+/(\S+)",
        "missing-key",
        "The {1} {2} has no key {0}.",
        "add the key. The job then starts by itself.",
    ),
    _Known(
        r'configmap "(.+?)" not found',
        "missing-config-map",
        "The ConfigMap {0} does not exist.",
        "create it in this namespace. The job then starts by itself.",
    ),
    _Known(
        r'persistentvolumeclaim "(.+?)" not found',
        "missing-claim",
        "The volume claim {0} does not exist.",
        "ask the cluster's owner to offer that storage to this namespace.",
    ),
)
_NO_CONTAINER = _Known(
    r"",
    "container-config",
    "Its container cannot be created.",
    "do as the message says, and submit it again.",
)
_CONTAINER_ERRORS = ("CreateContainerConfigError", "CreateContainerError")
# The kubelet tries again after these events, and often succeeds.
_SLOW_STEPS = {
    "FailedMount": "a volume",
    "FailedAttachVolume": "a volume",
    "FailedCreatePodSandBox": "its network",
}


def refused_pods(job: LiveJob, snapshot: Snapshot) -> Diagnosis | None:
    """For a job that is short of pods."""
    events = (event for child in (*job.jobs, job.top) for event in snapshot.warnings_about(child.uid))
    refusal = next((event for event in events if event.reason in ("FailedCreate", "JobCreationFailed")), None)
    return _match(_REFUSALS, refusal.message) if refusal else None


def blocked_pod(pods: Sequence[JobPod], snapshot: Snapshot) -> Diagnosis | None:
    """The first of these pending pods that waits for something which only a person can give it."""
    return next((found for pod in pods for found in _obstacles(pod, snapshot) if found), None)


def _obstacles(pod: JobPod, snapshot: Snapshot) -> Iterator[Diagnosis | None]:
    for container in (*pod.init_statuses, *pod.statuses):
        if container.waiting_reason in PULL_ERRORS:
            yield _cannot_pull(pod, container.image, container.waiting_message, snapshot)
        elif container.waiting_reason in _CONTAINER_ERRORS:
            yield _match((*_MISSING, _NO_CONTAINER), container.waiting_message)
    if unscheduled := pod.condition("PodScheduled", status="False"):
        yield _match(_MISSING, unscheduled.message or "")
    # Once a pod is ready to start, its volumes are mounted, whatever the events say.
    elif not pod.condition("PodReadyToStartContainers"):
        failed = (event for event in snapshot.warnings_about(pod.uid) if event.reason == "FailedMount")
        yield from (_match(_MISSING, event.message) for event in failed)


def _match(table: Sequence[_Known], message: str) -> Diagnosis | None:
    for known in table:
        if match := re.search(known.pattern, one_line(message)):
            why, fix = known.why.format(*match.groups()), known.fix.format(*match.groups())
            return Diagnosis(JobState.BLOCKED, known.reason, why, quote("Kubernetes", message), fix)
    return None


def _cannot_pull(pod: JobPod, image: str, message: str, snapshot: Snapshot) -> Diagnosis:
    events = snapshot.warnings_about(pod.uid)
    # While the kubelet backs off, only an event may have the registry's answer.
    answer = next((event.message for event in events if event.message.startswith("Failed to pull")), message)
    logins = [event.message for event in events if event.reason == "FailedToRetrieveImagePullSecret"]
    return Diagnosis(
        JobState.BLOCKED,
        "image-pull",
        f"The image {one_line(image)} cannot be pulled.",
        [line for text in (answer, *logins[:1]) for line in quote("Kubernetes", text)],
        "check its name, tag and architecture. A private registry other than ECR needs --pull-secret.",
    )


def starting(job: LiveJob, started: int, snapshot: Snapshot) -> Diagnosis:
    why = f"{started} of {job.size} pods have started."
    pending = (
        pod for pod in job.active_pods if not (pod.has_started or pod.condition("PodReadyToStartContainers"))
    )
    for pod in pending:
        for event in snapshot.warnings_about(pod.uid):
            if step := _SLOW_STEPS.get(event.reason):
                details = [f"Pod {pod.index} waits for {step}.", *quote("Kubernetes", event.message)]
                fix = "if this lasts, show the message to the cluster's owner."
                return Diagnosis(JobState.STARTING, "starting", why, details, fix)
    return Diagnosis(JobState.STARTING, "starting", why, ["A large image takes minutes to pull."])


def waiting_for_block(group: Group, nodes: int, now: datetime) -> Diagnosis | None:
    if not lacks_blocks(group, nodes, now):
        return None
    details = [
        f"It needs {nodes} of {group.name}'s nodes, and the open blocks have {group.calendar.nodes_at(now)}."
    ]
    if opening := next_opening(group, nodes, now):
        why = f"It waits for the Capacity Block that starts on {opening}."
        return Diagnosis(JobState.PENDING, "waiting-for-block", why, details, "wait: it starts by itself.")
    fix = "ask the cluster's owner to add a block, or submit it to another group."
    return Diagnosis(
        JobState.BLOCKED, "no-block", "No Capacity Block that is left can hold it.", details, fix
    )


def short_of_nodes(job: LiveJob, group: Group | None, nodes: Sequence[Node] | None) -> Diagnosis:
    unplaced = [pod for pod in job.active_pods if not pod.node]
    refusal = next(filter(None, (pod.condition("PodScheduled", status="False") for pod in unplaced)))
    why = f"It has {job.size - len(unplaced)} of {job.size} nodes."
    details: list[str] = []
    fix = "wait, or ask for less."
    if group and nodes is not None:
        details, fix = _shortage(job, group, nodes)
    details += quote("The scheduler", refusal.message)
    return Diagnosis(JobState.PENDING, "waiting-for-nodes", why, details, fix)


def _shortage(job: LiveJob, group: Group, all_nodes: Sequence[Node]) -> tuple[list[str], str]:
    """Where the group's other nodes are, and the fix."""
    own, nodes = {pod.node for pod in job.active_pods}, nodes_of(group, all_nodes)
    others = {node.name: why_unusable(node, group) for node in nodes if node.name not in own}
    unusable = [f"{name} {reason}" for name, reason in others.items() if reason]
    details = [f"{some(unusable)}."] if unusable else []
    if busy := len(others) - len(unusable):
        details.append(f"Other pods hold {busy} of {group.name}'s nodes, or its pods do not fit them.")
    if len(nodes) < group.most_nodes:
        details.append(
            f"Only {len(nodes)} of {group.name}'s {group.most_nodes} nodes have joined the cluster."
        )
    or_fewer = ", or submit it with fewer nodes" if job.size > 1 else ""
    if len(nodes) - len(unusable) >= job.size:
        if job.workload:  # Kueue gives a preempted job's quota away while its pods still run.
            return details, "wait: the queue has admitted it, so a stopped job is most likely still saving."
        return details, f"wait for other jobs to end{or_fewer}. `eks-efa status` lists your team's."
    if group.calendar.lacks_dates:
        return details, "leave out -s to see when its Capacity Blocks start: a stack file has no dates."
    if len(nodes) < group.most_nodes and group.min_size < group.max_size and not group.blocks:
        fix = (
            "wait for the group to grow. If it does not, EC2 may have no capacity: tell the cluster's owner."
        )
        return details, fix
    return details, f"ask the cluster's owner to run `eks-efa verify`{or_fewer}."
