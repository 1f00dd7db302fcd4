"""Which rows of the table a plan uses."""

from __future__ import annotations

from collections.abc import Iterator

from eks_efa.plan.addons.storage.model import ExistingFileSystem, NewFileSystem
from eks_efa.plan.cluster.control_plane import log_group_name
from eks_efa.plan.cluster.model import ClusterPlan
from eks_efa.plan.pod_roles import PodRole

_IN_EVERY_CLUSTER = (
    *("eks/cluster", "eks/addon", "eks/nodeGroup", "ec2/launchTemplate"),
    *("iam/role", "iam/rolePolicy", "iam/rolePolicyAttachment"),
    *("ec2/securityGroup", "vpc/securityGroupEgressRule", "vpc/securityGroupIngressRule"),
)


def rows_used(plan: ClusterPlan) -> set[str]:
    """The names of rows in `table.TABLE`, beyond those that every stack gets."""
    parts = (_of_network, _of_control_plane, _of_groups, _of_addons)
    return {*_IN_EVERY_CLUSTER, *(name for rows_of in parts for name in rows_of(plan))}


def _of_network(plan: ClusterPlan) -> Iterator[str]:
    if not (vpc := plan.network.new_vpc):
        yield "ec2/getVpcEndpoint"
        return
    yield from ("ec2/vpc", "ec2/subnet", "ec2/routeTable", "ec2/routeTableAssociation", "ec2/vpcEndpoint")
    if vpc.public_subnets:
        yield from ("ec2/internetGateway", "ec2/route", "ec2/eip", "ec2/natGateway")
    if vpc.interface_endpoints:
        yield "private DNS"


def _of_control_plane(plan: ClusterPlan) -> Iterator[str]:
    spec = plan.spec
    if log_group_name(spec):
        yield from ("cloudwatch/logGroup", "cloudwatch/getLogGroup")
    if plan.access:
        yield from ("eks/accessEntry", "eks/accessPolicyAssociation")
    if not spec.permissions_boundary:
        yield "removing a boundary"
    if spec.encryption.disk_key:
        yield "cloudcontrol/getResource"


def _of_groups(plan: ClusterPlan) -> Iterator[str]:
    for group in plan.all_groups:
        capacity = group.capacity
        if group.placement.kind in ("own", "shared"):
            yield "ec2/placementGroup"
        if group.placement.kind == "existing" or (capacity.reservation_id and not capacity.is_block):
            yield "cloudcontrol/getResource"
        if capacity.makes_reservation:
            yield "ec2/capacityReservation"
        if capacity.is_block:  # Only the account knows a block's dates, which decide on its actions.
            yield "autoscaling/schedule"
        if group.node_template_tags:
            yield "autoscaling/tag"
        if group.os.access_entry_type:
            yield "eks/accessEntry"
        if group.image.is_baked:
            yield from ("iam/instanceProfile", "imagebuilder/infrastructureConfiguration")
            yield from ("imagebuilder/component", "imagebuilder/imageRecipe", "imagebuilder/image")


def _of_addons(plan: ClusterPlan) -> Iterator[str]:
    if pod_roles(plan):
        yield "eks/podIdentityAssociation"
    if any(isinstance(part, ExistingFileSystem) for addon in plan.addons for part in addon.aws):
        yield "reading a file system"
    for system in new_file_systems(plan):
        yield "fsx/lustreFileSystem"
        if system.link:
            yield "fsx/dataRepositoryAssociation"


def pod_roles(plan: ClusterPlan) -> list[PodRole]:
    return [role for addon in plan.addons for role in addon.all_roles]


def new_file_systems(plan: ClusterPlan) -> list[NewFileSystem]:
    return [part for addon in plan.addons for part in addon.aws if isinstance(part, NewFileSystem)]
