"""The description of a cluster. The field names are public."""

# ruff: noqa: RUF012  # pydantic copies mutable defaults.
from __future__ import annotations

from typing import Self

from eks_efa.description.addons import Claim, ExpectedWorkload, NamespaceQueue
from eks_efa.description.base import Described, TextIfKnown
from eks_efa.description.group import Group
from eks_efa.findings import Refusal, choose


class JobNamespace(Described):
    name: str
    pod_security: str
    service_accounts: tuple[str, ...] = ()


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
