"""Edits to a live cluster, with the real provider's verdict on replacement."""

import json

import pytest

from eks_efa.testing import Reservation
from eks_efa.yaml_file import read_documents
from sandbox.aws.cloud import NODE_GROUP, Event
from sandbox.processes import SandboxError
from tests.edit_cases import is_description
from tests.helpers import AMI, P5, REGION, RESERVATION, ZONE, cluster, group


@pytest.fixture
def edit(world):
    def edit(stack, spec):
        """Deploys the spec, and returns what happened to all but the description."""
        world.cloud.events.clear()
        stack.configure({"aws:region": REGION, "eks-efa:cluster": spec})
        stack.up()
        return [event for event in world.cloud.events if not is_description(event.name)]

    return edit


def live(world, name):
    (found,) = (
        each for each in world.cloud.all(NODE_GROUP) if each.inputs["labels"]["eks-efa/node-group"] == name
    )
    return found


def test_everyday_edits_replace_nothing_and_leave_launch_templates_alone(world, new_stack, edit):
    mpi, custom = group(name="mpi"), group(P5, name="custom", os="al2023", image={"id": AMI})
    windows = group("g4dn.2xlarge", name="windows", os="windows")
    stack = new_stack()
    edit(stack, cluster(mpi, custom, windows))
    assert edit(stack, cluster(windows, custom, mpi)) == []

    changed = [
        each | {"size": 4, "labels": {"team": "ml"}, "taints": ["team=ml:NoSchedule"]}
        for each in (mpi, custom, windows)
    ]
    upgraded = {"version": "1.36", "kubeconfig": {"proxyUrl": "http://proxy.invalid:3128"}}
    stack.configure({"aws:region": REGION, "eks-efa:cluster": cluster(*changed, **upgraded)})
    assert {step["op"] for step in stack.preview() if not is_description(step["urn"])} == {"update"}
    events = edit(stack, cluster(*changed, **upgraded))
    assert {each[:2] for each in events} == {
        ("update", kind) for kind in ("Cluster", "NodeGroup", "DaemonSet")
    }
    assert live(world, "mpi").inputs["scalingConfig"]["desiredSize"] == 4

    added = edit(stack, cluster(group(P5, name="far", zone="apne1-az1"), *changed, **upgraded))
    removed = edit(stack, cluster(*changed, **upgraded))
    assert {each.operation for each in added} == {"create"}
    assert sorted(removed) == sorted(each._replace(operation="delete") for each in added)


def test_a_group_in_a_new_zone_brings_its_subnet_and_moves_with_new_placement_groups(world, new_stack, edit):
    def spec(zone, accept=()):
        shared = {"zone": zone, "placementGroup": {"shared": "k"}}
        groups = group(P5, zone=zone), group(P5, name="a", **shared), group(P5, name="b", **shared)
        return cluster(*groups, accept=list(accept))

    stack = new_stack()
    edit(stack, spec("apne1-az1"))
    there = edit(stack, spec(ZONE, [f"group-replaced:{name}" for name in "gab"]))
    back = edit(stack, spec("apne1-az1", [f"group-replaced:{name}:2" for name in "gab"]))

    assert [each for each in there if each.kind == "Subnet"] == [
        Event("create", "Subnet", f"efa_nodes_{ZONE}")
    ]
    assert [each for each in back if each.kind == "Subnet"] == [
        Event("delete", "Subnet", f"efa_nodes_{ZONE}")
    ]
    for name, placement in (("efa_g", "efa_g"), ("efa_a", "efa_shared_k")):
        steps = [("create", "PlacementGroup", placement), ("create", "NodeGroup", name)]
        steps += [("delete", "NodeGroup", name), ("delete", "PlacementGroup", placement)]
        assert [each for each in there if each in steps] == steps
    assert world.cloud.zones_of(live(world, "g")) == ["apne1-az1"]


@pytest.mark.parametrize(("key", "change"), [("reservation", {"os": "al2023"}), ("block", {"diskGib": 300})])
def test_replacing_a_group_that_fills_its_reservation_deletes_first(world, new_stack, edit, key, change):
    world.cloud.account.reservations[RESERVATION] = Reservation(P5, ZONE, 4)
    reserved, stack = group(P5, size=4, capacity={key: RESERVATION}), new_stack()
    edit(stack, cluster(reserved))

    events = edit(stack, cluster(reserved | change, accept=["group-replaced:g"]))

    assert [each.operation for each in events if each.kind == "NodeGroup"] == ["delete", "create"]


def test_the_autoscaler_keeps_its_size_and_a_fixed_size_follows_the_file(world, new_stack, edit):
    def spec(least, most):
        return cluster(group(P5, name="auto", size={"min": least, "max": most}), group(name="fixed"))

    def sizes():
        return [live(world, name).inputs["scalingConfig"]["desiredSize"] for name in ("auto", "fixed")]

    stack = new_stack()
    edit(stack, spec(0, 8))
    for name in ("auto", "fixed"):
        for values in (live(world, name).inputs, live(world, name).outputs):
            values["scalingConfig"] = values["scalingConfig"] | {"desiredSize": 6, "maxSize": 8}

    edit(stack, spec(1, 10))
    assert sizes() == [6, 2]
    edit(stack, spec(7, 10))
    assert sizes() == [7, 2]


def test_an_update_that_fails_halfway_finishes_on_the_next_up(world, new_stack, edit):
    stack = new_stack()
    for operation, spec in (("create", cluster(group())), ("update", cluster(group(diskGib=300)))):
        world.cloud.fail_once.add(Event(operation, "NodeGroup", "efa_g"))
        with pytest.raises(SandboxError, match="InternalFailure"):
            edit(stack, spec)
        assert Event(operation, "NodeGroup", "efa_g") in edit(stack, spec)

    assert world.cloud.template_of(live(world, "g"))["blockDeviceMappings"][-1]["ebs"]["volumeSize"] == 300
    assert stack.preview() == []


@pytest.mark.parametrize("egress", ["nat", "endpoints"])
def test_destroy_keeps_access_network_and_permissions_until_they_are_not_needed(
    world, new_stack, edit, egress
):
    private = {"public": False, "allowedCidrs": ["10.8.0.0/16"]}
    admins = ["arn:aws:iam::111122223333:role/ops"]
    stack = new_stack(destroy=True)
    edit(
        stack,
        cluster(group(P5), admins=admins, endpoint=private, namespaces=["jobs"], network={"egress": egress}),
    )
    world.cloud.events.clear()

    stack.destroy()

    def when(*kinds, name=""):
        found = [
            index for index, each in enumerate(world.cloud.events) if each.kind in kinds and name in each.name
        ]
        assert found
        return found

    inside = when("DaemonSet", "Namespace", "ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding")
    assert max(inside) < min(
        when("AccessEntry", "AccessPolicyAssociation", "Cluster")
        + when("SecurityGroupIngressRule", name="api")
    )
    network = when("Subnet", "Route", "RouteTableAssociation", "NatGateway", "VpcEndpoint") + when(
        "Addon", name="vpc-cni"
    )
    assert max(when("NodeGroup")) < min(network)
    own = when("RolePolicyAttachment", "PlacementGroup", name="efa_g") + when("SecurityGroupEgressRule")
    assert max(when("NodeGroup", name="efa_g")) < min(own)


def test_values_set_with_pulumi_config_mean_the_same_as_the_file(new_stack):
    stack = new_stack(
        spec=cluster(group(labels={"a": "1", "b": "true", "c": "no"}, taints=["a=b:NoSchedule"]))
    )
    stack.up()
    stack.configure({"aws:region": REGION})
    typed = {
        "name": "g",
        "instanceType": "HPC7g.16xlarge",
        "zone": ZONE,
        "size": "2",
        "os": "Bottlerocket",
        "efa": "true",
    }
    typed |= {"labels.a": "1", "labels.b": "true", "labels.c": "no", "taints[0]": "a=b:NoSchedule"}
    pairs = [
        "cluster.version=1.35",
        *(f"cluster.nodeGroups[0].{key}={value}" for key, value in typed.items()),
    ]
    stack.pulumi("config", "set-all", "--path", *(word for pair in pairs for word in ("--plaintext", pair)))

    assert stack.preview() == []


def test_the_command_line_reads_yaml_as_pulumi_does(new_stack):
    stack = new_stack()
    numbers = "1.40, 1.35, 2.0, 007, 0x1f, 1e3, 1_000, 089"
    values = f"[{numbers}, no, on, True, 12:30, '1.10', !!str 2, 2026-01-02, {{<<: {{a: 1}}}}]"
    stack.file.write_text(f"{stack.file.read_text()}config:\n  eks-efa:cluster:\n    values: {values}\n")

    from_pulumi = json.loads(stack.pulumi("config", "get", "cluster"))

    assert read_documents(stack.file)[0].data["config"]["eks-efa:cluster"] == from_pulumi
