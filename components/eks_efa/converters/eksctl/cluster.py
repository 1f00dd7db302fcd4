"""The keys of the cluster as a whole."""

from __future__ import annotations

from eks_efa.converters.eksctl.access import Access
from eks_efa.converters.eksctl.addons import read_addons
from eks_efa.converters.eksctl.draft import Draft, Todo, present
from eks_efa.converters.eksctl.group import read_group
from eks_efa.converters.eksctl.logs import read_logging
from eks_efa.converters.eksctl.network import Vpc, read_endpoint
from eks_efa.converters.eksctl.scaling import autoscaler_policies, read_autoscaler
from eks_efa.converters.eksctl.shared_values import read_boundary, read_encryption
from eks_efa.converters.eksctl.source import Key
from eks_efa.findings import Refusal
from eks_efa.plan.addons.core import MONITORING_AGENT
from eks_efa.plan.zones import is_region

_MOST_GROUPS = 500  # EKS's default quota is 30.
_BUILT_IN_ADDONS = ("coredns", "eks-pod-identity-agent", "kube-proxy", "vpc-cni")


def read_region(config: Key) -> str | Todo:
    region = config["metadata"]["region"].text() or Todo("The eksctl file names no region.")
    if isinstance(region, Todo):
        return region
    region = region.strip().lower()
    return region if is_region(region) else Todo(f"{region[:80]} is not the name of a region.")


def read_cluster(config: Key) -> Draft:
    metadata = config["metadata"]
    managed, self_managed = config["managedNodeGroups"].items(), config["nodeGroups"].items()
    if (count := len(managed) + len(self_managed)) > _MOST_GROUPS:
        reason = f"The eksctl file has {count} node groups, past the limit of {_MOST_GROUPS}."
        fix = "split it into several clusters."
        raise Refusal.of("eksctl-file", reason, fix)
    all_groups = [*managed, *self_managed]
    vpc = Vpc(config, all_groups)
    policies = autoscaler_policies(config, all_groups)
    groups = [read_group(group, vpc, has_autoscaler=bool(policies)) for group in all_groups]
    access, agents = Access(config), [MONITORING_AGENT for group in groups if group.get("repair")]
    addons = read_addons(config, (*_BUILT_IN_ADDONS, *agents), access.boundaries)
    for group in self_managed:
        group.differs("This self-managed group becomes a managed one.")
    config.differs("The cluster also gets a group named system: two small nodes for CoreDNS and the like.")
    return present(
        name=metadata["name"].text() or Todo("The eksctl file gives the cluster no name."),
        version=metadata["version"].text() or Todo("The eksctl file leaves the version to eksctl."),
        network=vpc.network(),
        endpoint=read_endpoint(config),
        admins=access.admins or None,
        logging=read_logging(config),
        encryption=read_encryption(config, all_groups),
        permissionsBoundary=read_boundary(config, all_groups, access.boundaries),
        deletionProtection=config["deletionProtection"].flag(no=None),
        addons=addons,
        autoscaler=read_autoscaler(policies, groups),
        namespaces=access.namespaces or None,
        tags=metadata["tags"].table(),
        nodeGroups=groups or None,
    )
