"""`capacity.blocks` under mocks, at each stage of a block's life."""

import pulumi
import pytest

from eks_efa import EfaCluster, EfaNodeGroup, Refusal
from eks_efa.plan.describe_group import group_description
from eks_efa.testing import Account, LookupFailed, Reservation, run
from tests.blocks import DAY, MINUTE, A, B, C, as_text, block
from tests.helpers import P5, REGION, TRN2, ZONE, cluster, deploy, findings_of, group, group_plan, plan_of


def deployed(reservations, *, standalone=False, answers=None, capacity=None, over=None, **keys):
    """The deployment and the group's component. The group lists all the reservations by default."""
    account = Account(reservations=reservations, answers=answers or {})
    spec, made = group(P5, capacity=capacity or {"blocks": list(reservations)}, **keys), []

    def program():
        if standalone:
            made.append(EfaNodeGroup("efa_g", spec, cluster="c", subnet_id=account.private_subnet(ZONE)))
        else:
            made.append(EfaCluster("efa", cluster(spec)).node_groups["g"])
        pulumi.export("g", made[0].outputs)

    return run(program, region=REGION, account=account, deployed=over), made[0]


def errors(reservations, **keys):
    with pytest.raises(Refusal) as refusal:
        deployed(reservations, **keys)
    return [finding for finding in refusal.value.findings if finding.level == "error"]


def sizes(node_group):
    return tuple(node_group.inputs["scalingConfig"][key] for key in ("minSize", "desiredSize", "maxSize"))


def throttled(_):
    raise LookupFailed("RequestLimitExceeded: Request limit exceeded.")


def denied(_):
    raise LookupFailed("UnauthorizedOperation: You are not authorized to perform this operation.")


@pytest.mark.parametrize("standalone", [False, True], ids=["EfaCluster", "EfaNodeGroup"])
def test_a_block_that_has_ended_one_that_runs_and_one_to_come(standalone):
    blocks = {A: block(-20 * DAY), C: block(9 * DAY), B: block(-DAY)}
    capacity = {"blocks": [A, {"id": C, "size": 3}, B]}

    made, component = deployed(blocks, capacity=capacity, standalone=standalone)

    running, coming, action = made.one("NodeGroup", B), made.one("NodeGroup", C), made.one("Schedule")
    assert (sizes(running), sizes(coming)) == ((0, 2, 2), (0, 0, 3))
    assert not [resource for resource in made.resources if A in resource.name]
    assert action.inputs == {
        "autoscalingGroupName": coming.outputs["resources"][0]["autoscalingGroups"][0]["name"],
        "scheduledActionName": "eks-efa-capacity-block-start",
        "startTime": as_text(blocks[C].start),
        "desiredCapacity": 3,
        "minSize": -1,
        "maxSize": -1,
    }
    for id_ in (B, C):
        template, node_group = made.one("LaunchTemplate", id_), made.one("NodeGroup", id_)
        target = template.inputs["capacityReservationSpecification"]["capacityReservationTarget"]
        assert target == {"capacityReservationId": id_}
        assert node_group.inputs["launchTemplate"]["id"] == template.outputs["id"]
        assert node_group.inputs["labels"]["eks-efa/node-group"] == "g"
    names = {A: None, B: running.outputs["nodeGroupName"], C: coming.outputs["nodeGroupName"]}
    listed = made.outputs["g"]["blocks"]
    assert [(block_id["id"], block_id["size"], block_id.get("nodeGroupName")) for block_id in listed] == [
        (A, 2, None),
        (C, 3, names[C]),
        (B, 2, names[B]),
    ]
    assert (listed[0]["start"], listed[0]["end"]) == (as_text(blocks[A].start), as_text(blocks[A].end))
    assert made.outputs["g"]["nodeGroupName"] == names[B]
    assert list(component.node_groups_by_block) == [C, B]
    assert component.node_group is component.node_groups_by_block[B]
    assert made.warnings == []


@pytest.mark.parametrize(
    ("found", "expected", "actions"),  # Made as the test runs, which may be long after its collection.
    [
        pytest.param(lambda: block(10 * MINUTE), (0, 0, 2), 1, id="about to start"),
        pytest.param(lambda: block(DAY, instances=0), (0, 0, 2), 1, id="EC2 gives no count yet"),
        pytest.param(lambda: block(DAY, state="payment-pending"), (0, 0, 2), 1, id="not yet paid"),
        pytest.param(lambda: block(-MINUTE, state="scheduled"), (0, 2, 2), 0, id="EC2 is late"),
        pytest.param(lambda: block(60 * MINUTE - 7 * DAY), (0, 2, 2), 0, id="an hour left"),
        pytest.param(lambda: block(39 * MINUTE - 7 * DAY), (0, 0, 2), 0, id="draining"),
    ],
)
def test_stages(found, expected, actions):
    made, _ = deployed({A: found()})
    assert (sizes(made.one("NodeGroup", A)), len(made.all("Schedule"))) == (expected, actions)


def test_a_block_of_size_0_gets_no_action():
    made, _ = deployed({A: block(DAY)}, size=0)
    assert (sizes(made.one("NodeGroup", A)), made.all("Schedule")) == ((0, 0, 1), [])


def test_between_blocks_the_group_is_the_next_ones():
    made, _ = deployed({C: block(20 * DAY), A: block(-20 * DAY), B: block(DAY)})
    assert made.outputs["g"]["nodeGroupName"] == made.one("NodeGroup", B).outputs["nodeGroupName"]


def test_blocks_that_are_over_stop_nothing_whatever_they_were_for():
    old = block(-20 * DAY, instance_type=TRN2, zone="apne1-az1", instances=0)

    made, component = deployed({A: old, B: block(DAY, state="payment-failed")})

    assert [node_group.name for node_group in made.all("NodeGroup")] == ["efa_system"]
    assert (component.node_group, component.launch_template, made.outputs["g"].get("nodeGroupName")) == (
        None,
    ) * 3
    assert ["[block-not-delivered]" in made.warnings[0], "[blocks-ended]" in made.warnings[1]] == [True, True]


@pytest.mark.parametrize(
    ("blocks", "heir"),
    [
        pytest.param({B: block(9 * DAY), A: block(-DAY)}, A, id="listed last"),
        pytest.param({C: block(-20 * DAY), A: block(-DAY)}, A, id="after one that has ended"),
        pytest.param({B: block(-2 * DAY), A: block(-DAY)}, A, id="beside an older one that runs"),
        pytest.param({B: block(9 * DAY), A: block(DAY)}, A, id="before it starts"),
    ],
)
@pytest.mark.parametrize("standalone", [False, True], ids=["EfaCluster", "EfaNodeGroup"])
def test_one_block_takes_over_the_resources_of_capacity_block(blocks, heir, standalone):
    before, _ = deployed(blocks, capacity={"block": heir}, standalone=standalone)
    after, _ = deployed(blocks, over=before, standalone=standalone)

    for kind in ("LaunchTemplate", "NodeGroup"):
        claims = [
            resource.name for resource in after.all(kind) if before.one(kind, "g").urn in resource.aliases
        ]
        assert claims == [f"efa_g_{heir}"]
        assert after.one(kind, heir).urn in before.one(kind, "g").aliases  # The way back.
    assert after.one("LaunchTemplate", heir).inputs == before.one("LaunchTemplate", "g").inputs


@pytest.mark.parametrize(
    ("found", "rule", "words"),
    [
        (None, "block-unreadable", "no such Capacity Block"),
        (block(DAY, zone="apne1-az1"), "reservation-mismatch", "list it in another group, in apne1-az1"),
        (block(DAY, instance_type=TRN2), "reservation-mismatch", f"It is for {TRN2}"),
        (Reservation(P5, ZONE, 4, is_block=False), "reservation-kind", f"{{reservation: {B}}}"),
    ],
)
def test_a_block_that_does_not_suit(found, rule, words):
    (error,) = errors({A: block(-DAY), B: found})
    assert (error.id, error.key) == (rule, "nodeGroups[0].capacity.blocks[1]")
    assert words in str(error)


@pytest.mark.parametrize(("answer", "fix"), [(throttled, "try again."), (denied, "allow ec2:Describe")])
def test_a_block_that_cannot_be_looked_up_stops_the_run(answer, fix):
    (error,) = errors({A: block(-DAY)}, answers={"getCapacityBlockReservation": answer})
    assert error.id == "block-unreadable"
    assert error.fix.startswith(fix)


def test_sizes_are_checked_against_each_block_and_across_groups():
    (error,) = errors({A: block(-DAY), B: block(9 * DAY)}, capacity={"blocks": [A, {"id": B, "size": 5}]})
    assert f"instances of {B} for g: needs 5, has 4" in error.reason

    both = cluster(group(P5, capacity={"block": A}), group(P5, name="h", size=3, capacity={"blocks": A}))
    with pytest.raises(Refusal, match="for g, h: needs 5, has 4"):
        deploy(both, account=Account(reservations={A: block(-DAY)}))


@pytest.mark.parametrize(
    ("keys", "key", "words"),
    [
        ({"capacity": {"blocks": []}}, "capacity.blocks", "empty"),
        ({"capacity": {"blocks": [A, {"id": A.upper()}]}}, "capacity.blocks", "listed 2 times"),
        ({"capacity": {"blocks": ["cb-1"]}}, "capacity.blocks[0]", "not the id"),
        ({"capacity": {"blocks": [{"size": 2}]}}, "capacity.blocks[0].id", "required"),
        ({"capacity": {"blocks": [A], "block": B}}, "capacity", "exactly one"),
        ({"capacity": {"blocks": [A]}, "size": {"min": 0, "max": 2}}, "size", "autoscaler"),
        ({"capacity": {"blocks": [A]}, "placementGroup": True}, "placementGroup", "cannot use a placement"),
    ],
)
def test_what_is_refused_offline(keys, key, words):
    (error,) = findings_of(cluster(group(P5, **keys)))
    assert error.key == f"nodeGroups[0].{key}"
    assert words in error.reason


def test_the_most_nodes_at_once():
    spec = cluster(group(P5, capacity={"blocks": [A, {"id": B, "size": 3}]}))
    first = block(-DAY)
    following, overlapping = first._replace(start=first.end, end=first.end + DAY), block(DAY)

    def most(**facts):
        return plan_of(spec, **facts).groups[0].capacity.most_nodes

    assert most() == most(reservations={A: first, B: following}) == 3
    assert most(reservations={A: first, B: overlapping}) == 5


def test_a_first_deployment_on_a_scheduled_block_only_warns():
    made, _ = deployed({B: block(DAY)}, capacity={"block": B})
    (warning,) = made.warnings
    assert "[reservation-not-active]" in warning
    assert sizes(made.one("NodeGroup", "g")) == (0, 2, 2)


def test_capacity_block_warns_while_eks_drains_it():
    made, _ = deployed({A: block(30 * MINUTE - 7 * DAY)}, capacity={"block": A})
    assert "[block-ending]" in made.warnings[0]
    assert sizes(made.one("NodeGroup", "g")) == (0, 0, 2)


ULTRASERVER = "trn2u.48xlarge"


def on_ultraserver(found, capacity):
    account = Account(
        reservations={A: found._replace(instance_type=ULTRASERVER)}, offerings={ULTRASERVER: [ZONE]}
    )
    return deploy(cluster(group(ULTRASERVER, capacity=capacity)), account=account)


@pytest.mark.parametrize("capacity", [{"blocks": [A]}, {"block": A}], ids=["blocks", "block"])
def test_an_ultraserver_group_is_emptied_ten_minutes_before_ec2_ends_its_nodes(capacity):
    found = block(-DAY)
    action = on_ultraserver(found, capacity).one("Schedule").inputs
    assert (action["startTime"], action["desiredCapacity"]) == (as_text(found.end - 70 * MINUTE), 0)

    late = on_ultraserver(block(65 * MINUTE - 7 * DAY), capacity)
    assert (sizes(nodes_of(late)), late.all("Schedule")) == ((0, 0, 2), [])


def nodes_of(made):
    (found,) = (resource for resource in made.all("NodeGroup") if resource.name != "efa_system")
    return found


@pytest.mark.parametrize(
    ("instance_type", "minutes"),
    [
        ("p6e-gb200.36xlarge", 70),
        (ULTRASERVER, 70),
        ("p6-b200.48xlarge", 40),
        ("p5e.48xlarge", 40),
        (TRN2, 40),
    ],
)
def test_jobs_and_verify_are_told_when_the_nodes_go(instance_type, minutes):
    plan = group_plan(instance_type, os="al2023", capacity={"blocks": [A]})
    assert group_description(plan).drain_minutes == minutes


def test_a_type_that_is_sold_only_in_blocks_is_sent_to_blocks():
    spec = cluster(group("p6e-gb200.36xlarge", os="al2023"))
    (error,) = findings_of(spec, offerings={"p6e-gb200.36xlarge": (ZONE,)})
    assert error.fix == "use {blocks: [ID]}."
