"""The Kubernetes objects of a job whose every value is decided."""

from __future__ import annotations

import base64
import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from eks_efa.description import Claim, Group, NamespaceQueue
from eks_efa.jobs.environment import REPLICATED_JOB, Variables
from eks_efa.jobs.launchers import KEY_FOLDER, Launch, ssh_key_pair
from eks_efa.kube.views import HOSTNAME_LABEL
from eks_efa.plan.kubernetes import Manifest, unprivileged

JOB_LABEL = "eks-efa/job"
PARTIAL_LABEL = "eks-efa/partial-node"  # On a pod that takes only some of its node's devices.
PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution"

SHARED_MEMORY = {"emptyDir": {"medium": "Memory"}}  # For /dev/shm, whose 64 MiB are too little for NCCL.
SCRATCH: dict[str, Any] = {"emptyDir": {}}  # The kubelet's folder is on local NVMe where the group has it.

_ARCHIVE_FOLDER, _ARCHIVE = "/run/secrets/eks-efa-code", "code.tar.gz"

# In place of Kubernetes' 300 seconds. Less would evict a pod when its kubelet restarts.
_LOST_NODE_TOLERATIONS = [
    {
        "key": f"node.kubernetes.io/{state}",
        "operator": "Exists",
        "effect": "NoExecute",
        "tolerationSeconds": 30,
    }
    for state in ("not-ready", "unreachable")
]


@dataclass(frozen=True, kw_only=True)
class Job:
    name: str
    namespace: str | None
    group: Group
    nodes: int
    image: str
    launch: Launch
    env: Variables
    secret_env: Mapping[str, str] = field(default_factory=dict, repr=False)  # The user's, which win.
    secrets: Sequence[str] = ()  # Existing ones, whose keys become variables.
    pull_secrets: Sequence[str] = ()
    code: bytes | None = field(default=None, repr=False)  # An archive, which is unpacked in `workdir`.
    workdir: str | None = None
    scratch: str | None = None
    resources: Mapping[str, Mapping[str, str]]
    claims: Sequence[Claim] = ()
    queue: NamespaceQueue | None = None
    service_account: str | None = None
    user: int | None = None
    labels: Mapping[str, str] = field(default_factory=dict)  # For the Job and its pods.
    hostnames: Sequence[str] = ()  # The only nodes of the group that it may use. Empty for any.
    priority_class: str | None = None
    grace_period: int | None = None  # Seconds from a pod's deletion to SIGKILL.
    stop_delay: int | None = None  # Of those, the seconds by which SIGTERM is held back.
    time_limit: int | None = None  # Seconds from when a pod gets its node.
    deadline: int | None = None  # Seconds from the Job's admission, so with the wait for nodes.
    blocks_evictions: bool = False
    restarts: int = 0  # With any, it is a JobSet.
    liveness_probe: Mapping[str, Any] | None = None


def manifests(job: Job) -> list[Manifest]:
    """The Job or JobSet comes last, so that what it needs exists."""
    objects = []
    if not job.restarts:  # JobSet makes its own.
        service = {"clusterIP": "None", "selector": {JOB_LABEL: job.name}, "publishNotReadyAddresses": True}
        objects.append(_object("v1", "Service", job) | {"spec": service})
    if job.launch.over_ssh:
        objects.append(_secret(job, job.name, _encoded(ssh_key_pair())))
    if job.secret_env:
        objects.append(_secret(job, _env_secret_name(job), _encoded(job.secret_env)))
    if job.code:
        objects.append(_secret(job, _secret_name(job, "code", job.code), {_ARCHIVE: job.code}))
    if job.blocks_evictions:
        # A count, as Kubernetes takes maxUnavailable only for controllers that can be scaled.
        budget = {"minAvailable": job.nodes, "selector": {"matchLabels": {JOB_LABEL: job.name}}}
        objects.append(_object("policy/v1", "PodDisruptionBudget", job) | {"spec": budget})
    return [*objects, _jobset(job) if job.restarts else _job(job)]


def pod_annotations(group: Group) -> dict[str, str]:
    return {"cluster-autoscaler.kubernetes.io/safe-to-evict": "false"} | group.pod_annotations


def preference_for(labels: dict[str, str]) -> dict[str, Any]:
    """An item of `PREFERRED`, for the nodes that run a pod with these labels, in any namespace."""
    term = {"labelSelector": {"matchLabels": labels}, "namespaceSelector": {}, "topologyKey": HOSTNAME_LABEL}
    return {"weight": 100, "podAffinityTerm": term}


def _encoded(texts: Mapping[str, str]) -> dict[str, bytes]:
    return {key: text.encode() for key, text in texts.items()}


def _secret(job: Job, name: str, values: Mapping[str, bytes]) -> Manifest:
    data = {key: base64.b64encode(value).decode() for key, value in values.items()}
    return _object("v1", "Secret", job, name) | {"data": data}


def _env_secret_name(job: Job) -> str:
    return _secret_name(job, "env", json.dumps(sorted(job.secret_env.items())).encode())


def _secret_name(job: Job, purpose: str, content: bytes) -> str:
    """Follows the content, so that a job never reads that of an earlier one with its name.

    Five digits are too few to confirm a guess at a secret.
    """
    digest = hashlib.sha256(job.name.encode() + content).hexdigest()
    return f"{job.name}-{purpose}-{digest[:5]}"


def _variables(job: Job) -> list[dict[str, Any]]:
    secret = _env_secret_name(job)
    variables = job.env | {name: {"secretKeyRef": {"name": secret, "key": name}} for name in job.secret_env}
    return [
        {"name": name} | ({"value": _literal(value)} if isinstance(value, str) else {"valueFrom": value})
        for name, value in variables.items()
    ]


def _object(api_version: str, kind: str, job: Job, name: str | None = None) -> Manifest:
    metadata = _without_none(name=name or job.name, namespace=job.namespace, labels={JOB_LABEL: job.name})
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata}


def _job(job: Job) -> Manifest:
    return _workload("batch/v1", "Job", job, _job_spec(job))


def _jobset(job: Job) -> Manifest:
    """Its Job has no podFailurePolicy, with which a drained pod's peers get no signal until it has ended."""
    template = {"metadata": {"labels": {JOB_LABEL: job.name, **job.labels}}, "spec": _job_spec(job)}
    spec = {
        # A pod that starts before the last attempt's have gone would join their rendezvous, and hang.
        "failurePolicy": {"maxRestarts": job.restarts, "restartStrategy": "BlockingRecreate"},
        "network": {"enableDNSHostnames": True, "publishNotReadyAddresses": True},
        "replicatedJobs": [{"name": REPLICATED_JOB, "replicas": 1, "template": template}],
    }
    return _workload("jobset.x-k8s.io/v1alpha2", "JobSet", job, spec)


def _workload(api_version: str, kind: str, job: Job, spec: dict[str, Any]) -> Manifest:
    """The object that the queue admits."""
    manifest = _object(api_version, kind, job)
    manifest["metadata"]["labels"] |= {**job.labels, **(job.queue.labels if job.queue else {})}
    return manifest | {"spec": _without_none(suspend=True if job.queue else None, **spec)}


def _job_spec(job: Job) -> dict[str, Any]:
    annotations = pod_annotations(job.group)
    if job.code:  # Or kubectl says at each use which of the two containers it chose.
        annotations["kubectl.kubernetes.io/default-container"] = "job"
    pod_metadata = {"labels": {JOB_LABEL: job.name, **job.labels}, "annotations": annotations}
    return _without_none(
        completionMode="Indexed",
        completions=job.nodes,
        parallelism=job.nodes,
        activeDeadlineSeconds=job.deadline,
        backoffLimit=0,  # One failed pod ends the others.
        successPolicy={"rules": [{"succeededIndexes": "0"}]} if job.launch.over_ssh else None,
        template={"metadata": pod_metadata, "spec": _pod(job)},
    )


def _pod(job: Job) -> dict[str, Any]:
    mounted = _volumes(job)
    volumes = [volume for volume, _ in mounted]
    if job.code:
        volumes.append({"name": "archive", "secret": {"secretName": _secret_name(job, "code", job.code)}})
    container = _container(
        job,
        "job",
        command=[_literal(word) for word in job.launch.command],
        args=[_literal(word) for word in job.launch.args] or None,
        workingDir=job.workdir,
        env=_variables(job),
        envFrom=[{"secretRef": {"name": name}} for name in job.secrets] or None,
        livenessProbe=job.liveness_probe,
        lifecycle={"preStop": {"sleep": {"seconds": job.stop_delay}}} if job.stop_delay else None,
        resources={kind: dict(amounts) for kind, amounts in job.resources.items() if amounts},
        volumeMounts=[mount for _, mount in mounted] or None,
    )
    security = _without_none(runAsUser=job.user)
    if job.user:
        security |= {"runAsNonRoot": True, "seccompProfile": {"type": "RuntimeDefault"}}
    placement = job.group.job.model_dump(by_alias=True, exclude={"resources"})
    if job.restarts:
        placement["tolerations"] += [dict(toleration) for toleration in _LOST_NODE_TOLERATIONS]
    return _without_none(
        subdomain=job.name,
        restartPolicy="Never",
        activeDeadlineSeconds=job.time_limit,
        terminationGracePeriodSeconds=job.grace_period,
        priorityClassName=job.priority_class,
        serviceAccountName=job.service_account,
        **placement,
        affinity=_affinity(job) or None,
        securityContext=security or None,
        imagePullSecrets=[{"name": name} for name in job.pull_secrets] or None,
        initContainers=[_unpacker(job)] if job.code else None,
        containers=[container],
        volumes=volumes or None,
    )


def _container(job: Job, name: str, **fields: Any) -> dict[str, Any]:
    return _without_none(
        name=name,
        image=job.image,
        # A tag can move, and nodes with an older copy would run other code than the rest.
        imagePullPolicy=None if "@" in job.image else "Always",
        **fields,
        securityContext=unprivileged() if job.user else None,
    )


def _unpacker(job: Job) -> dict[str, Any]:
    """Unpacks the code as the job's user, with its modes. GNU's tar and BusyBox's both take these flags."""
    return _container(
        job,
        "code",
        command=["tar", "-xzpof", f"{_ARCHIVE_FOLDER}/{_ARCHIVE}", "-C", "/code"],
        # A ResourceQuota admits no container without requests. They are not added to the program's.
        resources={"requests": dict(job.resources["requests"])},
        volumeMounts=[
            {"name": "archive", "mountPath": _ARCHIVE_FOLDER},
            {"name": "code", "mountPath": "/code"},
        ],
        terminationMessagePolicy="FallbackToLogsOnError",
    )


def _affinity(job: Job) -> dict[str, Any]:
    affinity: dict[str, Any] = {}
    required = "requiredDuringSchedulingIgnoredDuringExecution"
    if job.group.is_shared and job.nodes > 1:
        one_per_node = {
            "labelSelector": {"matchLabels": {JOB_LABEL: job.name}},
            "topologyKey": HOSTNAME_LABEL,
        }
        affinity["podAntiAffinity"] = {required: [one_per_node]}
    if PARTIAL_LABEL in job.labels:  # The scheduler would spread such pods, and leave no node whole.
        affinity["podAffinity"] = {PREFERRED: [preference_for({PARTIAL_LABEL: job.labels[PARTIAL_LABEL]})]}
    # Unlike `nodeName`, this goes through the scheduler, and takes no running job's device.
    if job.hostnames:
        these = {"key": HOSTNAME_LABEL, "operator": "In", "values": list(job.hostnames)}
        affinity["nodeAffinity"] = {required: {"nodeSelectorTerms": [{"matchExpressions": [these]}]}}
    return affinity


def _volumes(job: Job) -> list[tuple[dict[str, Any], dict[str, Any]]]:
    """Each volume, with its mount."""
    volumes = []

    def add(name: str, source: dict[str, Any], path: str, *, read_only: bool = False) -> None:
        volumes.append(
            (
                {"name": name} | deepcopy(source),
                _without_none(name=name, mountPath=path, readOnly=read_only or None),
            )
        )

    if not job.group.is_windows:
        add("shm", SHARED_MEMORY, "/dev/shm")
    if job.code and job.workdir:
        add("code", SCRATCH, job.workdir)
    if job.scratch:
        add("scratch", SCRATCH, job.scratch)
    if job.launch.over_ssh:
        add("ssh-key", {"secret": {"secretName": job.name}}, KEY_FOLDER, read_only=True)
    for claim in job.claims:
        source = {"persistentVolumeClaim": {"claimName": claim.name}}
        add(f"claim-{claim.name}", source, claim.mount_path, read_only=claim.read_only)
    return volumes


def _literal(text: str) -> str:
    """Escapes text from the kubelet, which replaces `$(NAME)` by a variable and `$$` by `$`."""
    return re.sub(r"\$(?=[$(])", "$$", text)


def _without_none(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}
