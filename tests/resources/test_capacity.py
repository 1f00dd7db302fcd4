import json

import pytest

from eks_efa.testing import Account, Reservation
from tests.helpers import P5, RESERVATION, ZONE, cluster, deploy, group

RESOURCE_GROUP = "arn:aws:resource-groups:ap-northeast-1:111122223333:group/gpus"


def resources(placement_group=None, **keys):
    account = Account(reservations={RESERVATION: Reservation(P5, ZONE, 2, placement_group)})
    made = deploy(cluster(group(P5, **keys), suppress="no-autoscaler"), account=account)
    assert made.warnings == []
    return made, made.one("NodeGroup", "g"), made.one("LaunchTemplate", "g").inputs


@pytest.mark.parametrize(("capacity", "type_"), [("on-demand", "ON_DEMAND"), ("spot", "SPOT")])
def test_open_capacity_leaves_no_empty_block_in_the_template(capacity, type_):
    _, node_group, template = resources(capacity=capacity)
    assert (node_group.inputs["capacityType"], node_group.inputs["instanceTypes"]) == (type_, [P5])
    assert not template.keys() & {"instanceMarketOptions", "capacityReservationSpecification", "instanceType"}
    assert not node_group.delete_before_replace


@pytest.mark.parametrize(
    ("capacity", "target"),
    [
        ({"reservation": RESERVATION}, {"capacityReservationId": RESERVATION}),
        ({"reservationGroup": RESOURCE_GROUP}, {"capacityReservationResourceGroupArn": RESOURCE_GROUP}),
        ({"block": RESERVATION}, {"capacityReservationId": RESERVATION}),
    ],
)
def test_reserved_capacity(capacity, target):
    made, node_group, template = resources(capacity=capacity)
    assert template["capacityReservationSpecification"] == {"capacityReservationTarget": target}
    assert made.all("PlacementGroup") == []
    assert "placement" not in template
    assert node_group.inputs["updateConfig"]["updateStrategy"] == "MINIMAL"
    assert node_group.delete_before_replace


def test_a_capacity_block_has_its_type_in_the_template():
    _, node_group, template = resources(capacity={"block": RESERVATION})
    assert (template["instanceType"], template["instanceMarketOptions"]) == (
        P5,
        {"marketType": "capacity-block"},
    )
    assert node_group.inputs["capacityType"] == "CAPACITY_BLOCK"
    assert "instanceTypes" not in node_group.inputs


def test_a_reservation_in_an_existing_placement_group():
    made, _, template = resources(
        "reserved-pg", capacity={"reservation": RESERVATION}, placementGroup={"existing": "reserved-pg"}
    )
    assert template["placement"] == {"groupName": "reserved-pg"}
    assert made.all("PlacementGroup") == []


def test_groups_share_a_placement_group_or_have_none():
    shared = {"placementGroup": {"shared": "rack"}}
    made = deploy(
        cluster(
            group(name="a", **shared), group(P5, name="b", **shared), group(name="c", placementGroup=False)
        )
    )
    placement = {"groupName": made.one("PlacementGroup").outputs["name"]}
    assert [made.one("LaunchTemplate", name).inputs.get("placement") for name in "abc"] == [
        placement,
        placement,
        None,
    ]


@pytest.mark.parametrize(
    ("size", "scaling"), [(0, (0, 0, 1)), (2, (2, 2, 2)), ({"min": 0, "max": 8}, (0, 0, 8))]
)
def test_size(size, scaling):
    made, node_group, _ = resources(size=size)
    assert node_group.inputs["scalingConfig"] == dict(
        zip(("minSize", "desiredSize", "maxSize"), scaling, strict=True)
    )
    assert bool(node_group.ignore_changes) == bool(made.all("Tag")) == isinstance(size, dict)


def test_an_empty_group_tells_the_autoscaler_what_its_nodes_will_have():
    made, node_group, _ = resources(size={"min": 0, "max": 8}, labels={"team": "ml"})
    (auto_scaling_group,) = node_group.outputs["resources"][0]["autoscalingGroups"]
    tags = {each.inputs["tag"]["key"]: each.inputs["tag"]["value"] for each in made.all("Tag")}

    assert {each.inputs["autoscalingGroupName"] for each in made.all("Tag")} == {auto_scaling_group["name"]}
    assert {key.removeprefix("k8s.io/cluster-autoscaler/node-template/"): tags[key] for key in tags} == {
        "label/eks-efa/node-group": "g",
        "label/k8s.amazonaws.com/accelerator": "nvidia-h100",
        "label/nvidia.com/gpu.present": "true",
        "label/skypilot.co/accelerator": "h100",
        "label/team": "ml",
        "taint/nvidia.com/gpu": "true:NoSchedule",
        "resources/vpc.amazonaws.com/efa": "32",
        "resources/nvidia.com/gpu": "8",
        "resources/hugepages-2Mi": "42240Mi",
    }


def test_repair_brings_its_agent_and_is_set_for_each_group():
    made = deploy(cluster(group(P5, repair=True), group(name="h")))
    agent = json.loads(made.one("Addon", "eks-node-monitoring-agent").inputs["configurationValues"])

    assert agent == {"dcgmAgent": {"tolerations": [{"operator": "Exists"}]}}
    assert [made.one("NodeGroup", name).inputs["nodeRepairConfig"]["enabled"] for name in "gh"] == [
        True,
        False,
    ]
    assert not any("monitoring" in each.name for each in deploy(cluster(group(P5))).all("Addon"))


def test_under_the_minimal_strategy_a_replacement_needs_no_spare_quota():
    _, node_group, _ = resources(update={"strategy": "minimal"})
    assert node_group.delete_before_replace
