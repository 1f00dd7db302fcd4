"""Capacity Blocks as time passes, and the recovery of a failed group, under the real engine."""

import re
import shlex
import threading
from contextlib import contextmanager
from unittest import mock

import pytest
import yaml

from eks_efa.testing.reservations import RESERVATION
from sandbox.aws import node_groups
from sandbox.aws.cloud import NODE_GROUP, SCHEDULE
from sandbox.processes import SandboxError
from tests.blocks import DAY, MINUTE, A, B, block
from tests.helpers import P5, REGION, ROOT, ZONE, cluster, group
from tests.released.state import restore

PROGRAM = ROOT / "tests/sandbox/programs/groups"
PROVIDER = {"aws:region": REGION, "aws:maxRetries": 8}


@pytest.fixture
def stack(world, new_stack):
    world.cloud.account.clusters["c"] = "1.35"
    made = new_stack(project=PROGRAM)
    made.subnet = world.cloud.account.private_subnet(ZONE)
    return made


def up(world, stack, *groups, options=("--refresh",)):
    """Deploys the groups, and returns what that did to EKS groups, templates and scheduled actions."""
    stack.configure(PROVIDER | {"groups:subnet": stack.subnet, "groups:specs": list(groups)})
    world.cloud.events.clear()
    stack.log = stack.pulumi("up", "--yes", "--skip-preview", *options)
    return touched(world)


def touched(world):
    kinds = ("NodeGroup", "LaunchTemplate", "Schedule")
    return sorted(" ".join(event) for event in world.cloud.events if event.kind in kinds)


def nodes(world):
    return sum(
        node_groups.running_nodes(world.cloud, node_group) for node_group in world.cloud.all(NODE_GROUP)
    )


@contextmanager
def node_groups_created_together(cloud, count):
    """As on AWS, where each takes minutes. The engine starts nothing more once one has failed."""
    create, barrier = cloud.create, threading.Barrier(count, timeout=120)

    def wait_and_create(type_, *arguments):
        if type_ == NODE_GROUP:
            barrier.wait()
        return create(type_, *arguments)

    with mock.patch.object(cloud, "create", wait_and_create):
        yield


def test_the_life_of_two_blocks(world, stack):
    cloud = world.cloud
    cloud.account.reservations = {A: block(-DAY), B: block(9 * DAY)}

    def on(capacity, **keys):
        return group(P5, capacity=capacity, **keys)

    up(world, stack, on({"block": A}))
    with pytest.raises(SandboxError, match=f"nodes-ended:g/{A}"):
        up(world, stack, on({"block": B}))
    assert (touched(world), nodes(world)) == ([], 2)

    # The running block is left alone, and so is its version.
    calendar = on({"blocks": [A, {"id": B, "size": 3, "version": "1.35"}]})
    assert up(world, stack, calendar) == [
        f"create {kind} g_{B}" for kind in ("LaunchTemplate", "NodeGroup", "Schedule")
    ]

    node_groups.advance(cloud, 6 * DAY - 30 * MINUTE)  # EKS has drained A.
    cloud.all(NODE_GROUP)[0].outputs["status"] = "DEGRADED"
    assert (up(world, stack, calendar), nodes(world)) == ([], 0)
    assert "The node group is DEGRADED" in stack.log

    node_groups.advance(cloud, DAY)  # Between the two.
    assert up(world, stack, calendar) == [f"delete LaunchTemplate g_{A}", f"delete NodeGroup g_{A}"]
    assert nodes(world) == 0

    node_groups.advance(cloud, 3 * DAY)  # B has started, with no update.
    assert (nodes(world), cloud.all(SCHEDULE)) == (3, [])
    # With no refresh, the state still holds the action that has fired.
    grown = on({"blocks": [{"id": B, "size": 4, "version": "1.35"}]})
    assert (up(world, stack, grown, options=()), nodes(world)) == ([f"update NodeGroup g_{B}"], 4)
    assert stack.outputs()["g"]["nodeGroupName"] == cloud.all(NODE_GROUP)[0].outputs["nodeGroupName"]

    node_groups.advance(cloud, 7 * DAY)
    assert up(world, stack, grown) == [f"delete LaunchTemplate g_{B}", f"delete NodeGroup g_{B}"]


def test_a_block_that_the_release_deployed_joins_a_calendar_untouched(world, new_stack):
    stack = restore(world, new_stack, ROOT / "tests/released/v0.1/state/deployed.json")
    world.cloud.account.reservations[B] = block(9 * DAY, instance_type="p4d.24xlarge", zone="use2-az2")
    config = yaml.safe_load(stack.file.read_text())["config"]
    config["eks-efa:cluster"]["nodeGroups"][0]["capacity"] = {"blocks": [B, "cr-0b"]}
    config["eks-efa:cluster"]["accept"] = ["right-removed:nodes:ssm:GetParameter"]
    stack.configure(config)

    steps = [f"{step['op']} {step['urn'].rpartition('$')[2]}" for step in stack.preview()]

    kinds = ("autoscaling/schedule:Schedule", "ec2/launchTemplate:LaunchTemplate", "eks/nodeGroup:NodeGroup")
    assert sorted(step for step in steps if any(f"{kind}::efa_block" in step for kind in kinds)) == [
        *(f"create aws:{kind}::efa_block_{B}" for kind in kinds),
        "update aws:eks/nodeGroup:NodeGroup::efa_block_cr-0b",  # Its minimum becomes 0.
    ]


@pytest.mark.parametrize("options", [("--refresh",), ()], ids=["refresh", "no refresh"])
def test_failed_groups_are_replaced_removed_and_destroyed(world, stack, options):
    statuses = world.cloud.account.node_group_statuses
    statuses.update(dict.fromkeys("abc", "CREATE_FAILED"))
    a, b, c = (group("m7i.large", name=name, efa=False) for name in "abc")
    a["size"] = {"min": 1, "max": 4}  # Its tags need an Auto Scaling group, which the state may lack.
    with (
        node_groups_created_together(world.cloud, 3),
        pytest.raises(SandboxError, match="InsufficientInstance"),
    ):
        up(world, stack, a, b, c, options=options)

    # The second update, with c removed, is the one that would pass.
    with pytest.raises(SandboxError, match="could not create a, b ") as failure:
        up(world, stack, a, b, options=options)
    assert "Traceback" not in str(failure.value)

    statuses.clear()
    command = shlex.split(re.search(r"run: (.*)", str(failure.value))[1])
    assert up(world, stack, a, b, options=(*options, *command[2:])) == [
        "create NodeGroup a",
        "create NodeGroup b",
        "delete LaunchTemplate c",
        *(f"delete NodeGroup {name}" for name in "abc"),
    ]
    assert nodes(world) == 3

    statuses["c"] = "CREATE_FAILED"
    with pytest.raises(SandboxError, match="InsufficientInstanceCapacity"):
        up(world, stack, a, b, c, options=options)
    stack.pulumi("destroy", "--yes", "--skip-preview", *options)
    assert world.cloud.resources == {}


def reservations(world):
    return [live.inputs["instanceCount"] for live in world.cloud.all(RESERVATION)]


def in_order(world):
    kinds = ("CapacityReservation", "NodeGroup", "PlacementGroup")
    return [f"{event.operation} {event.kind}" for event in world.cloud.events if event.kind in kinds]


def test_the_life_of_a_reservation(world, stack):
    world.cloud.account.available_instances[P5, ZONE] = 6

    def reserve(size, instance_type=P5, **keys):
        up(world, stack, group(instance_type, capacity={"reserve": True}, size=size, **keys))
        return in_order(world)

    assert reserve(2) == ["create PlacementGroup", "create CapacityReservation", "create NodeGroup"]
    assert reserve(3) == ["update CapacityReservation", "update NodeGroup"]
    assert touched(world) == ["update NodeGroup g"]  # No new template, so no node restarts.

    with pytest.raises(SandboxError, match="InsufficientInstanceCapacity"):
        reserve(7)
    assert (in_order(world), nodes(world), reservations(world)) == ([], 3, [3])

    # The provider alone would update the reservation, and leave it in the old placement group.
    assert reserve(3, placementGroup=False) == [
        "create CapacityReservation",
        "update NodeGroup",
        "delete CapacityReservation",
        "delete PlacementGroup",
    ]

    assert reserve(0, placementGroup=False) == [
        "delete NodeGroup",
        "create NodeGroup",
        "delete CapacityReservation",
    ]
    assert (nodes(world), reservations(world)) == (0, [])

    reserve(2)
    # Another type is reserved while the old nodes still run.
    replacement = ["create CapacityReservation", "delete NodeGroup", "create NodeGroup"]
    replaced = reserve(2, "p4d.24xlarge", accept=["group-replaced:g"])
    assert replaced == [*replacement, "delete CapacityReservation"]
    assert (nodes(world), reservations(world)) == (2, [2])
    world.cloud.events.clear()
    stack.pulumi("destroy", "--yes", "--skip-preview")
    assert in_order(world) == ["delete NodeGroup", "delete CapacityReservation", "delete PlacementGroup"]


def test_a_shortage_starts_no_control_plane_and_names_the_other_zones(world, new_stack):
    world.cloud.account.available_instances[P5, ZONE] = 1
    world.cloud.account.offerings[P5] = ["apne1-az1", ZONE]
    stack = new_stack()
    settings = {"eks-efa:cluster": cluster(group(P5, capacity={"reserve": True}))}

    stack.configure({"aws:region": REGION} | settings)
    with pytest.raises(SandboxError, match="pulumi config set aws:maxRetries 8"):
        stack.up()
    assert world.cloud.events == []

    stack.configure(PROVIDER | settings)
    with pytest.raises(SandboxError, match="InsufficientInstanceCapacity") as failure:
        stack.pulumi("up", "--yes", "--skip-preview")

    assert "Then try apne1-az1." in str(failure.value)
    assert "Traceback" not in str(failure.value)
    assert not {event.kind for event in world.cloud.events} & {"Cluster", "NodeGroup"}


def test_raising_max_without_a_refresh_ends_no_node(world, stack):
    up(world, stack, group(P5, size={"min": 0, "max": 8}))
    node_groups.resize(world.cloud.all(NODE_GROUP)[0], {"desiredSize": 8})

    assert up(world, stack, group(P5, size={"min": 0, "max": 16}), options=()) == ["update NodeGroup g"]
    assert nodes(world) == 8


def test_block_to_blocks_keeps_the_nodes_when_another_listed_block_is_in_use(world, stack):
    world.cloud.account.reservations = {A: block(-DAY), B: block(-2 * DAY)}
    other = group(P5, name="h", capacity={"block": B})
    up(world, stack, group(P5, capacity={"block": A}), other)

    assert up(world, stack, group(P5, capacity={"blocks": [A, B]}), other) == [
        f"create {kind} g_{B}" for kind in ("LaunchTemplate", "NodeGroup")
    ]
