"""Reads a component's node groups from Pulumi's state, before the component is registered."""

from __future__ import annotations

import pulumi

from eks_efa.plan.facts import DeployedGroup
from eks_efa.plan.record.state import ComponentState, Outputs, reservation_of
from eks_efa.resources.record.engine import component_state


def groups_of_cluster(name: str, opts: pulumi.ResourceOptions | None) -> dict[str, DeployedGroup]:
    return _groups(component_state("eks-efa:index:EfaCluster", name, opts))


def lone_group(name: str, group: str, opts: pulumi.ResourceOptions | None) -> dict[str, DeployedGroup]:
    """`name` is the resource's, and `group` is the group's."""
    found = _groups(component_state("eks-efa:index:EfaNodeGroup", name, opts))
    return {group: found[""]} if "" in found else {}


def _groups(state: ComponentState) -> dict[str, DeployedGroup]:
    zones = {subnet["id"]: subnet.get("availabilityZoneId") for subnet in state.all("Subnet").values()}
    templates, reservations = state.all("LaunchTemplate"), state.all("CapacityReservation")
    groups = {}
    for name, node_groups in state.node_groups().items():
        # A group of `blocks` has none under its own name.
        outputs = node_groups.get(name) or next(iter(node_groups.values()))
        group = _group(outputs, templates.get(name, {}), zones)
        if reservation := reservations.get(name):
            group = group._replace(
                reserved_nodes=int(reservation.get("instanceCount", 0)),
                reserved_in=_placement(name, reservation.get("placementGroupArn"), state),
            )
        groups[name] = group
    return groups


def _placement(group: str, arn: str | None, state: ComponentState) -> tuple[str, str | None]:
    """The kind and name that the plan gave to the placement group of a group's reservation."""
    if not arn:
        return "none", None
    name = arn.partition("placement-group/")[2]
    for key, made in state.all("PlacementGroup").items():
        if made.get("name") == name:
            if key == group:
                return "own", None
            if key.startswith("shared_"):
                return "shared", key.removeprefix("shared_")
    return "existing", name


def _group(outputs: Outputs, template: Outputs, zones: dict[str, str | None]) -> DeployedGroup:
    scaling, ami_type = outputs["scalingConfig"], outputs.get("amiType")
    return DeployedGroup(
        cluster_name=outputs["clusterName"],
        node_group_name=outputs.get("nodeGroupName", ""),  # A creation that stopped halfway leaves none.
        name_prefix=outputs.get("nodeGroupNamePrefix", ""),
        instance_type=next(iter(outputs.get("instanceTypes") or ()), ""),
        capacity_type=outputs["capacityType"],
        ami_type=None if ami_type == "CUSTOM" else ami_type,
        subnet_zones={id_: zones.get(id_) for id_ in outputs["subnetIds"]},
        min_size=int(scaling["minSize"]),
        desired_size=int(scaling["desiredSize"]),
        max_size=int(scaling["maxSize"]),
        block=reservation_of(template) if outputs["capacityType"] == "CAPACITY_BLOCK" else None,
    )
