"""Checks that the add-ons' claims are bound and their workloads ready."""

from __future__ import annotations

from collections.abc import Iterator

from eks_efa.description import Claim, Cluster
from eks_efa.verify.nodes import check_workload, pod_problem
from eks_efa.verify.report import Issue
from eks_efa.verify.snapshot import Snapshot

_CLAIM_CAUSES = {
    "missing": "It was deleted, or the stack file has changed: run `pulumi up`.",
    "Pending": "Its volume is missing, or still bound to a deleted claim: describe both.",
    "Lost": "Its volume was deleted: run `pulumi up --refresh`.",
}


def check_addons(cluster: Cluster, snapshot: Snapshot) -> Iterator[Issue]:
    for workload in cluster.workloads:
        yield from check_workload(workload, snapshot)
        # One that names its groups is checked on each of their nodes.
        if workload.kind == "DaemonSet" and not workload.groups and (found := snapshot.find(workload)):
            pods = [pod for pod in snapshot.pods_of(found) if not pod.is_ready]
            if pods or found.ready_daemons < found.desired_daemons:
                yield pod_problem(workload.name, pods)
    for claim in cluster.claims:
        for namespace in claim.namespaces:
            live = snapshot.claims.get((namespace, claim.name))
            if (phase := live.phase if live else "missing") != "Bound":
                cause = _CLAIM_CAUSES.get(phase, "Describe it.")
                yield Issue(f"The claim {claim.name} in {namespace} is {phase}.", cause)


def linked_file_systems(cluster: Cluster, snapshot: Snapshot) -> Iterator[tuple[Claim, str | None]]:
    """Each claim with a link to S3, and the id of its file system if the claim is bound."""
    for claim in cluster.claims:
        if claim.link:
            found = filter(None, (snapshot.claims.get((name, claim.name)) for name in claim.namespaces))
            handles = (snapshot.volume_handles.get(live.volume) for live in found)
            yield claim, next(filter(None, handles), None)
