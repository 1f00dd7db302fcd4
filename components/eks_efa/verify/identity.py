"""Checks that the kubeconfig leads to the stack's own cluster, and that its nodes are of the planned kind."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from eks_efa.description import Cluster, Group
from eks_efa.kube.views import Kubeconfig, Node
from eks_efa.plan.versions import before
from eks_efa.plan.zones import is_zone_id
from eks_efa.verify.report import Issue

OTHER_CLUSTER = "The kubeconfig is another cluster's, or the stack file has edits that are not deployed."
UNCONFIRMED = "whether this is the stack's own cluster, or one of the same shape: pass --outputs"
EKS_GROUP_LABEL = "eks.amazonaws.com/nodegroup"

_EKS_ENDPOINT = re.compile(
    r"\.([a-z]+(?:-[a-z]+)+-\d+)\.(?:eks\.amazonaws\.com|api\.aws|api\.amazonwebservices)"
)


class LiveCluster(NamedTuple):
    """What the kubeconfig and the control plane tell of the cluster. None is unknown."""

    name: str | None
    region: str | None
    version: str | None  # The minor version. None for any Kubernetes but EKS.
    profile: str | None  # With which the kubeconfig signs in.

    @classmethod
    def read(cls, config: Kubeconfig, git_version: str) -> LiveCluster:
        endpoint = _EKS_ENDPOINT.search(config.server)  # A tunnel's address tells no region.
        variables = {variable.name: variable.value for variable in config.sign_in_variables or ()}
        return cls(
            name=config.sign_in_option("--cluster-name", "-i"),
            region=endpoint[1] if endpoint else config.sign_in_option("--region"),
            version=_minor(git_version) if "-eks-" in git_version else None,
            profile=config.sign_in_option("--profile") or variables.get("AWS_PROFILE"),
        )


def check_cluster(cluster: Cluster, live: LiveCluster) -> Iterator[Issue]:
    for what, found, planned in (
        ("name", live.name, cluster.name),
        ("region", live.region, cluster.region),
        ("version", live.version, cluster.version),
    ):
        if found and planned and found != planned:
            yield Issue(f"The cluster's {what} is {found}, and the stack says {planned}.", OTHER_CLUSTER)


def is_confirmed(cluster: Cluster, live: LiveCluster, nodes: Iterable[Node]) -> bool:
    """Whether a name that only this stack has was found: the cluster's, or that of an EKS node group."""
    ours = {name for group in cluster.groups.values() for name in eks_names(group)}
    has_our_node = any(node.labels.get(EKS_GROUP_LABEL) in ours for node in nodes)
    has_our_name = cluster.name is not None and cluster.name == live.name
    return cluster.is_from_cluster or has_our_node or has_our_name


def eks_names(group: Group) -> list[str]:
    """The names of its EKS node groups. A stack file has none."""
    names = (group.node_group_name, *(block.node_group_name for block in group.blocks))
    return list(dict.fromkeys(filter(None, names)))


def check_kind(
    group: Group, nodes: Sequence[Node], cluster_version: str | None, *, may_lag: bool
) -> Iterator[Issue]:
    """Compares the nodes' labels and version. EKS leaves nodes on their version when the cluster moves on."""
    is_id = is_zone_id(group.zone or "")
    zone_label = "topology.k8s.aws/zone-id" if is_id else "topology.kubernetes.io/zone"
    version = group.pinned_version or cluster_version
    eks_group = None if group.blocks else group.node_group_name  # Each block has its own.
    differences: Counter[tuple[str, str, str]] = Counter()
    for node in nodes:
        labels = node.labels
        kubelet = _minor(node.kubelet_version)
        lags = may_lag and not group.pinned_version and kubelet and version and before(kubelet, version)
        for what, found, planned in (
            ("type", labels.get("node.kubernetes.io/instance-type"), group.instance_type),
            ("EKS group", labels.get(EKS_GROUP_LABEL), eks_group),
            ("zone", labels.get(zone_label), group.zone),
            ("version", None if lags else kubelet, version),
        ):
            if found and planned and found != planned:
                differences[what, found, planned] += 1
    for (what, found, planned), count in differences.items():
        problem = f"The {what} of {count} of its {len(nodes)} nodes is {found}, and the stack says {planned}."
        yield Issue(problem, OTHER_CLUSTER)


def _minor(version: str) -> str | None:
    return match[1] if (match := re.match(r"v?(\d+\.\d+)", version)) else None
