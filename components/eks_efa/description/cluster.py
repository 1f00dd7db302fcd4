"""The description of a cluster and its add-ons. The field names are public."""

# ruff: noqa: RUF012  # pydantic copies mutable defaults.
from __future__ import annotations

from typing import Self

from eks_efa.description.base import Described, TextIfKnown
from eks_efa.description.group import Group
from eks_efa.findings import Refusal, choose

QUEUE_LABEL = "kueue.x-k8s.io/queue-name"
PRIORITY_LABEL = "kueue.x-k8s.io/priority-class"
DEFAULT_PRIORITY = "normal"  # Kueue ranks a job without the label the same.
# What every queue admits, as Kueue names it.
# Without `pod`, `deployment` and `statefulset`, whose webhooks would block all pods while Kueue is down.
QUEUED_KINDS = (
    "batch/job",
    "jobset.x-k8s.io/jobset",
    "kubeflow.org/mpijob",
    "kubeflow.org/pytorchjob",
    "ray.io/raycluster",
    "ray.io/rayjob",
    "trainer.kubeflow.org/trainjob",
)


class JobNamespace(Described):
    name: str
    pod_security: str
    service_accounts: tuple[str, ...] = ()


class Claim(Described):
    """A PersistentVolumeClaim that `job` mounts, and that `verify` expects to be bound."""

    name: str
    mount_path: str
    namespaces: tuple[str, ...]
    read_only: bool = False
    groups: tuple[str, ...] | None = None  # The groups that can mount it. None for every Linux group.
    link: str | None = None  # The S3 address that its Lustre file system is linked to.


class NamespaceQueue(Described):
    """The queue that admits one namespace's jobs. `job` creates them suspended; `verify` does not queue."""

    namespace: str
    labels: dict[str, str]  # For the Job.
    # By group, the most nodes that could ever be admitted, borrowing included. A missing group has no quota.
    max_nodes: dict[str, int] = {}
    # A stack file has no dates, so the deployed quota of a group on Capacity Blocks may be as high as this.
    max_nodes_if_blocks_overlap: dict[str, int] = {}
    priorities: tuple[str, ...] = ()  # Values for `PRIORITY_LABEL`, lowest first. Empty if they are off.
    kinds: tuple[str, ...] = QUEUED_KINDS  # Some operators add one.
    is_required: bool = False  # Whether a pod that bypasses the queue is refused.


class ExpectedWorkload(Described):
    """A DaemonSet or Deployment that `verify` expects to be ready."""

    kind: str
    namespace: str
    name: str
    groups: tuple[str, ...] = ()  # A DaemonSet needs a ready pod on each node of these groups.


class Inventory(Described):
    """The output `inventory`: what a cluster or a `SharedStorage` holds, but for the user's node groups."""

    region: str | None = None
    version: str | None = None
    system_group: Group | None = None
    namespaces: list[JobNamespace] = []
    claims: list[Claim] = []
    queues: list[NamespaceQueue] = []
    workloads: list[ExpectedWorkload] = []
    operators: list[str] = []  # Such as jobset, whoever installs them.

    @property
    def job_namespaces(self) -> list[str]:
        """The namespaces that are listed, or that have a queue or a claim."""
        listed = {namespace.name for namespace in self.namespaces}
        queued = {queue.namespace for queue in self.queues}
        return sorted(listed.union(queued, *(claim.namespaces for claim in self.claims)))

    def seen_from(self, namespace: str) -> Self:
        """Without the other namespaces, and their service accounts, claims and queues."""
        own = {
            "namespaces": [entry for entry in self.namespaces if entry.name == namespace],
            "claims": [
                claim.model_copy(update={"namespaces": (namespace,)})
                for claim in self.claims
                if namespace in claim.namespaces
            ],
            "queues": [queue for queue in self.queues if queue.namespace == namespace],
        }
        return self.model_copy(update=own)


class Cluster(Inventory):
    """All of a stack's outputs together. With node groups alone, the rest is empty."""

    name: TextIfKnown = None
    groups: dict[str, Group] = {}
    is_from_cluster: bool = False  # Read from the cluster itself, so it cannot be another cluster's.

    def group(self, name: str) -> Group:
        if name not in self.groups:
            fix = choose(name, self.groups) if self.groups else "add one to nodeGroups."
            reason = "The stack has no such node group."
            raise Refusal.of("unknown-group", reason, fix, at=("group",), value=name)
        return self.groups[name]
