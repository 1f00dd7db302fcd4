"""The resources of a node group, from its plan."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import cast

import pulumi
import pulumi_aws as aws

from eks_efa.plan.describe_group import describe_group
from eks_efa.plan.group.model import GroupPlan
from eks_efa.plan.refs import CLUSTER_NAME
from eks_efa.resources.arguments import attribute_of
from eks_efa.resources.cluster_handle import ClusterHandle
from eks_efa.resources.deferred import RefValues
from eks_efa.resources.group.device_plugins import DevicePlugins
from eks_efa.resources.group.launch_template import launch_template
from eks_efa.resources.group.managed_group import managed_node_group
from eks_efa.resources.group.placement import PlacementGroupInput, placement_group
from eks_efa.resources.group.reservation import ReservationInput, capacity_reservation
from eks_efa.resources.group.role import NodeRole
from eks_efa.resources.group.security_group import EfaSecurityGroup
from eks_efa.resources.group.windows_image import BakeInputs, WindowsGpuImage
from eks_efa.resources.outputs import NodeGroupOutputs, PlannedOutputs
from eks_efa.resources.plain_outputs import JobPodDict
from eks_efa.resources.record.guard import Guard

RoleInput = NodeRole | aws.iam.Role | pulumi.Input[str]
SecurityGroupInput = EfaSecurityGroup | aws.ec2.SecurityGroup | pulumi.Input[str]


@dataclass(frozen=True, kw_only=True)
class GroupDependencies:
    """What a group builds on. It creates each role, group or reservation that it needs and is not given."""

    cluster: ClusterHandle
    subnet_ids: Sequence[pulumi.Input[str]] | pulumi.Output[list[str]]
    # Called with the group, when its Kubernetes provider is first needed.
    kubernetes: Callable[[pulumi.Resource], pulumi.ProviderResource]
    zone: pulumi.Input[str | None] = None  # Where the plan does not know it.
    # Made before the nodes, and deleted after them.
    depends_on: Sequence[pulumi.Input[pulumi.Resource]] = ()
    bake: BakeInputs | None = None  # Where those are known before the control plane exists.
    node_role: RoleInput | None = None
    efa_security_group: SecurityGroupInput | None = None
    placement_group: PlacementGroupInput | None = None
    reservation: ReservationInput | None = None
    security_group_ids: Sequence[pulumi.Input[str]] = ()
    values: RefValues = field(default_factory=dict)  # For the cluster's Refs, such as its disk key.
    guard: Callable[[], Guard] | None = None  # Called once it is registered. A cluster guards its own groups.


class PlannedNodeGroup(pulumi.ComponentResource):
    """Creates a node group from its plan. `EfaCluster` holds these, and `EfaNodeGroup` is one."""

    plan: GroupPlan
    """Every decision about the group. Its fields may change between releases."""
    job: JobPodDict
    """`nodeSelector`, `tolerations` and `resources` for a pod that takes a whole node, and `schedulerName`
    if the group has Neuron's scheduler. Plain values, under Kubernetes' own keys."""
    node_group: aws.eks.NodeGroup | None
    """With `capacity.blocks`, that of the current block or else the next, and None once all have ended."""
    launch_template: aws.ec2.LaunchTemplate | None
    """That of `node_group`."""
    node_groups_by_block: dict[str, aws.eks.NodeGroup]
    """For each of `capacity.blocks` that has not ended, by its id."""
    device_plugins: DevicePlugins | None
    """None if the nodes need no plugin of ours."""
    node_role: RoleInput
    """Pass this, `efa_security_group` or `placement_group` to another group to share it."""
    efa_security_group: SecurityGroupInput | None
    placement_group: PlacementGroupInput | None
    reservation: ReservationInput | None
    """The one that `capacity.reserve` made, or the one that was passed in."""
    outputs: NodeGroupOutputs
    """`job`, and the group's type, zone, devices and names in AWS. Export it."""

    def __init__(
        self, name: str, plan: GroupPlan, dependencies: GroupDependencies, opts: pulumi.ResourceOptions | None
    ) -> None:
        super().__init__("eks-efa:index:EfaNodeGroup", name, None, opts)
        self.plan = plan
        self.job = cast("JobPodDict", plan.job)
        guard = dependencies.guard() if dependencies.guard else None
        self._guarded = [guard.gate] if guard else []
        self._uses = replace(dependencies, depends_on=[*dependencies.depends_on, *self._guarded])
        self._create_shareable_resources(name)
        self._create_reservation(name)
        self._create_managed_groups(name)
        self._create_device_plugins(name)
        self.outputs = self._collect_outputs()
        self.register_outputs(guard.finish() if guard else {})

    @cached_property
    def provider(self) -> pulumi.ProviderResource:
        """The Kubernetes provider for the group's cluster. Your own resources may use it too."""
        return self._uses.kubernetes(self)

    def _create_shareable_resources(self, name: str) -> None:
        """Creates the role, security group and placement group, unless they were passed in."""
        plan, uses = self.plan, self._uses
        child = pulumi.ResourceOptions(parent=self)
        self.node_role = uses.node_role or NodeRole(
            name, plan, cluster_name=uses.cluster.name, values=uses.values, opts=child
        )
        self.efa_security_group = uses.efa_security_group
        if plan.node.efas and not uses.efa_security_group:
            self.efa_security_group = EfaSecurityGroup(
                name, vpc_id=uses.cluster.vpc_id, tags=plan.tags, opts=child
            )
        self.placement_group = uses.placement_group or plan.placement.name
        if plan.placement.kind == "own" and not uses.placement_group:
            self.placement_group = placement_group(name, uses.subnet_ids[0], plan.tags, self, self._guarded)

    def _create_reservation(self, name: str) -> None:
        plan, uses = self.plan, self._uses
        self.reservation = uses.reservation
        if plan.capacity.reservation_ref and not uses.reservation:
            # It waits for the subnet's checks, which give the zone, and not for the cluster.
            checked = pulumi.Output.all(uses.zone, *self._guarded)
            self.reservation = capacity_reservation(
                name, plan, uses.subnet_ids[0], self.placement_group, checked, self
            )

    def _create_managed_groups(self, name: str) -> None:
        """Creates an EKS node group with its launch template, or one for each Capacity Block."""
        plan, uses = self.plan, self._uses
        baked_image_id = self._bake_image(name) if plan.image.is_baked else None
        shareable = (self.node_role, self.efa_security_group, self.placement_group)
        depends_on = [*uses.depends_on, *(part for part in shareable if isinstance(part, pulumi.Resource))]
        # The template waits for the late checks too. A new version of it would restart the nodes on the next
        # run, even if the refused edit were undone.
        checks = [item for item in uses.depends_on if isinstance(item, pulumi.Output)]
        values = {**uses.values, CLUSTER_NAME: uses.cluster.name}
        if plan.capacity.reservation_ref:
            values[plan.capacity.reservation_ref] = attribute_of(self.reservation, "id")
        templates = {}
        node_groups = {}
        for managed in plan.capacity.managed_groups:
            aliases = None if managed.alias_suffix is None else [pulumi.Alias(name + managed.alias_suffix)]
            templates[managed.reservation_id] = launch_template(
                name + managed.suffix,
                plan.during(managed.reservation_id),
                uses.cluster,
                reservation_id=managed.reservation_id,
                efa_security_group_id=attribute_of(self.efa_security_group, "id"),
                security_group_ids=uses.security_group_ids,
                placement_group_name=attribute_of(self.placement_group, "name"),
                baked_image_id=baked_image_id,
                values=values,
                opts=pulumi.ResourceOptions(parent=self, aliases=aliases, depends_on=checks),
            )
            node_groups[managed.reservation_id] = managed_node_group(
                name + managed.suffix,
                plan,
                managed,
                cluster_name=uses.cluster.name,
                role_arn=attribute_of(self.node_role, "arn"),
                subnet_ids=uses.subnet_ids,
                template=templates[managed.reservation_id],
                opts=pulumi.ResourceOptions(parent=self, aliases=aliases, depends_on=depends_on),
            )
        self.launch_template = next(iter(templates.values()), None)
        self.node_group = next(iter(node_groups.values()), None)
        self.node_groups_by_block = {
            block.id: node_groups[block.id] for block in plan.capacity.blocks if block.id in node_groups
        }

    def _bake_image(self, name: str) -> pulumi.Output[str]:
        uses = self._uses
        inputs = uses.bake or BakeInputs(uses.cluster.vpc_id, uses.cluster.version, uses.depends_on)
        opts = pulumi.ResourceOptions(parent=self, depends_on=list(inputs.depends_on))
        return WindowsGpuImage(
            name, self.plan, inputs, subnet_id=uses.subnet_ids[0], values=uses.values, opts=opts
        ).image_id

    def _create_device_plugins(self, name: str) -> None:
        self.device_plugins = None
        if any(plugin.manifests for plugin in self.plan.plugins):
            opts = pulumi.ResourceOptions(parent=self, providers=[self.provider])
            self.device_plugins = DevicePlugins(
                name, self.plan.plugins, cluster_version=self._uses.cluster.version, opts=opts
            )

    def _collect_outputs(self) -> NodeGroupOutputs:
        outputs: NodeGroupOutputs = {
            **cast("PlannedOutputs", describe_group(self.plan)),
            "zone": self._uses.zone or self.plan.zone,
            "nodeGroupName": attribute_of(self.node_group, "node_group_name"),
            "placementGroup": attribute_of(self.placement_group, "name"),
            "nodeRoleArn": attribute_of(self.node_role, "arn"),
            "efaSecurityGroupId": attribute_of(self.efa_security_group, "id"),
            "subnetIds": self._uses.subnet_ids,
        }
        if self.reservation:
            outputs["reservationId"] = attribute_of(self.reservation, "id")
        for block in outputs.get("blocks", ()):
            block["nodeGroupName"] = attribute_of(
                self.node_groups_by_block.get(block["id"]), "node_group_name"
            )
        return outputs
