"""Typed views of Kubernetes objects. Each has only the fields that eks-efa reads."""

# pydantic copies mutable defaults.
from __future__ import annotations

from itertools import pairwise
from typing import Annotated, Any

from pydantic import AliasPath, BaseModel, ConfigDict, Field

from eks_efa.description.group import Group
from eks_efa.description.names import EFA_RESOURCE

HOSTNAME_LABEL = "kubernetes.io/hostname"
INDEX_KEY = "batch.kubernetes.io/job-completion-index"  # Both a label and an annotation of a pod.
PULL_ERRORS = ("ErrImagePull", "ImagePullBackOff", "InvalidImageName")


def at(top: str, *path: str | int) -> Any:
    """A field that is read from this path of the object."""
    return Field(validation_alias=AliasPath(top, *path))


class Part(BaseModel):
    model_config = ConfigDict(defer_build=True, frozen=True)


class Condition(Part):
    type: str
    status: str
    reason: str | None = None
    message: str | None = None


class View(Part):
    """What every object has."""

    name: Annotated[str, at("metadata", "name")]
    namespace: Annotated[str | None, at("metadata", "namespace")] = None
    labels: Annotated[dict[str, str], at("metadata", "labels")] = {}
    deleted_at: Annotated[str | None, at("metadata", "deletionTimestamp")] = None
    conditions: Annotated[list[Condition], at("status", "conditions")] = []

    def condition(self, *types: str, status: str = "True") -> Condition | None:
        """The first condition that has one of these types, and this status."""
        return next(
            (found for found in self.conditions if found.type in types and found.status == status), None
        )

    @property
    def is_ready(self) -> bool:
        return self.condition("Ready") is not None


class Container(Part):
    image: str = ""
    limits: Annotated[dict[str, str], at("resources", "limits")] = {}


class ContainerStatus(Part):
    name: str = ""
    image: str = ""
    waiting_reason: Annotated[str | None, at("state", "waiting", "reason")] = None
    waiting_message: Annotated[str, at("state", "waiting", "message")] = ""
    end_reason: Annotated[str | None, at("state", "terminated", "reason")] = None
    exit_code: Annotated[int | None, at("state", "terminated", "exitCode")] = None


class Pod(View):
    index: Annotated[int, at("metadata", "annotations", INDEX_KEY)] = 0  # In its Indexed Job.
    node: Annotated[str | None, at("spec", "nodeName")] = None
    containers: Annotated[list[Container], at("spec", "containers")] = []
    init_containers: Annotated[list[Container], at("spec", "initContainers")] = []
    resource_claims: Annotated[list[object], at("spec", "resourceClaims")] = []
    phase: Annotated[str, at("status", "phase")] = "Pending"
    reason: Annotated[str | None, at("status", "reason")] = None
    statuses: Annotated[list[ContainerStatus], at("status", "containerStatuses")] = []
    init_statuses: Annotated[list[ContainerStatus], at("status", "initContainerStatuses")] = []

    @property
    def has_started(self) -> bool:
        return self.phase == "Running" or self.has_ended

    @property
    def has_ended(self) -> bool:
        return self.phase in ("Succeeded", "Failed")

    @property
    def is_evicted(self) -> bool:
        return self.condition("DisruptionTarget") is not None

    @property
    def is_leaving(self) -> bool:
        """Whether it was deleted or evicted, so that its end says nothing of its program."""
        return self.deleted_at is not None or self.is_evicted

    @property
    def exit_code(self) -> int | None:
        """None unless it has ended by itself. 1 if it failed before any container ran."""
        if self.is_leaving or not self.has_ended:
            return None
        if self.phase == "Succeeded":
            return 0
        # A sidecar is an init container too, and is killed once the program has ended.
        return next(
            (status.exit_code for status in (*self.statuses, *self.init_statuses) if status.exit_code), 1
        )

    @property
    def why_not_ready(self) -> str:
        """The reason that Kubernetes gives, such as `ImagePullBackOff`, or else the phase."""
        unfinished = [status for status in self.init_statuses if status.exit_code != 0]
        reasons = [
            *(status.waiting_reason or status.end_reason for status in (*self.statuses, *unfinished)),
            *(condition.reason for condition in self.conditions),
            self.reason,
        ]
        # PodInitializing only says that the cause is in an init container.
        return next((reason for reason in reasons if reason and reason != "PodInitializing"), self.phase)


class Taint(Part):
    key: str
    value: str = ""
    effect: str

    def __str__(self) -> str:
        return f"{self.key}{'=' if self.value else ''}{self.value}:{self.effect}"


class Node(View):
    provider_id: Annotated[str, at("spec", "providerID")] = ""
    is_cordoned: Annotated[bool, at("spec", "unschedulable")] = False
    taints: Annotated[list[Taint], at("spec", "taints")] = []
    allocatable: Annotated[dict[str, str], at("status", "allocatable")] = {}
    capacity: Annotated[dict[str, str], at("status", "capacity")] = {}
    kubelet_version: Annotated[str, at("status", "nodeInfo", "kubeletVersion")] = ""

    @property
    def instance_id(self) -> str | None:
        """From a provider id such as `aws:///us-east-1a/i-0123456789abcdef0`."""
        return self.provider_id.rpartition("/")[2] or None

    @property
    def hard_taints(self) -> list[str]:
        """The keys of the taints that a pod must tolerate."""
        return [taint.key for taint in self.taints if taint.effect != "PreferNoSchedule"]

    def blocking_taints(self, group: Group) -> list[str]:
        """The keys of the taints that keep the group's jobs off the node."""
        # EKS lets a pod tolerate the taint of each device that it requests.
        tolerated = {toleration["key"] for toleration in group.job.tolerations} | {EFA_RESOURCE}
        return [key for key in self.hard_taints if key not in tolerated]


class BatchJob(View):
    """A `batch/v1` Job."""

    parallelism: Annotated[int, at("spec", "parallelism")] = 1
    is_suspended: Annotated[bool, at("spec", "suspend")] = False


class Toleration(Part):
    key: str | None = None  # None tolerates every taint.


class Volume(Part):
    host_path: Annotated[str, at("hostPath", "path")] = ""


class Controller(View):
    """A DaemonSet or a Deployment."""

    kind: str
    selector: Annotated[dict[str, str], at("spec", "selector", "matchLabels")] = {}
    tolerations: Annotated[list[Toleration], at("spec", "template", "spec", "tolerations")] = []
    containers: Annotated[list[Container], at("spec", "template", "spec", "containers")] = []
    volumes: Annotated[list[Volume], at("spec", "template", "spec", "volumes")] = []
    ready_replicas: Annotated[int, at("status", "readyReplicas")] = 0
    ready_daemons: Annotated[int, at("status", "numberReady")] = 0
    desired_daemons: Annotated[int, at("status", "desiredNumberScheduled")] = 0

    def owns(self, pod: Pod) -> bool:
        return pod.namespace == self.namespace and self.selector.items() <= pod.labels.items()


class PersistentVolume(View):
    handle: Annotated[str | None, at("spec", "csi", "volumeHandle")] = None


class PersistentVolumeClaim(View):
    volume: Annotated[str | None, at("spec", "volumeName")] = None
    phase: Annotated[str, at("status", "phase")] = "Pending"


class Variable(Part):
    name: str
    value: str


class Kubeconfig(Part):
    """The context in use, as `kubectl config view --minify` prints it."""

    server: Annotated[str, at("clusters", 0, "cluster", "server")]
    namespace: Annotated[str | None, at("contexts", 0, "context", "namespace")] = None
    sign_in_arguments: Annotated[list[str] | None, at("users", 0, "user", "exec", "args")] = None
    sign_in_variables: Annotated[list[Variable] | None, at("users", 0, "user", "exec", "env")] = None

    def sign_in_option(self, *flags: str) -> str | None:
        """The value that the sign-in command gets for one of these flags."""
        words = [word for argument in self.sign_in_arguments or () for word in argument.split("=", 1)]
        return next((value for flag, value in pairwise(words) if flag in flags), None)
