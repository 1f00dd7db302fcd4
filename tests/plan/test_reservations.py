"""Reservations, quotas and `update`, against the plan and the mocks."""

import botocore.session
import pytest

from eks_efa import Refusal
from eks_efa.testing import Account, LookupFailed, Reservation
from tests.blocks import DAY, A, block
from tests.helpers import AMI, P5, ZONE, cluster, deploy, findings_of, group

P_QUOTA, STANDARD_QUOTA, P5_VCPUS = "L-417A185B", "L-1216C47A", 192


def outcome(found, key="reservation", **keys):
    """The level and rule of each finding, through the real look-ups."""
    spec = cluster(group(P5, capacity={key: A}, **keys))
    try:
        made = deploy(spec, account=Account(reservations={A: found}))
    except Refusal as refusal:
        return [(finding.level, finding.id) for finding in refusal.findings]
    return [
        ("warning", warning.partition("\n")[0].rpartition("[")[2].rstrip("]")) for warning in made.warnings
    ]


def reservation(**fields):
    return Reservation(P5, ZONE, 2)._replace(**fields)


@pytest.mark.parametrize(
    ("found", "keys", "expected"),
    [
        (reservation(is_block=True), {}, ("error", "reservation-kind")),
        (reservation(is_block=True), {"size": 0}, ("warning", "reservation-kind")),
        (reservation(is_block=False), {"key": "block"}, ("error", "reservation-kind")),
        (reservation(platform="Windows"), {}, ("error", "reservation-platform")),
        (reservation(platform="SUSE Linux"), {"key": "block"}, ("error", "reservation-platform")),
        (reservation(platform="Ubuntu Pro"), {"image": {"id": AMI}}, ("warning", "reservation-platform")),
        (reservation(platform="Windows"), {"image": {"id": AMI}}, ("error", "reservation-platform")),
        (reservation(tenancy="dedicated"), {}, ("error", "reservation-tenancy")),
        (reservation(platform="Linux/UNIX", tenancy="default"), {}, None),
    ],
)
def test_kind_platform_and_tenancy(found, keys, expected):
    assert outcome(found, **keys) == ([expected] if expected else [])


def test_a_block_under_reservation_is_told_its_key():
    (error,) = findings_of(cluster(group(P5, capacity={"reservation": A})), reservations={A: block(-DAY)})
    assert f"{{blocks: [{A}]}}" in error.fix


def test_a_vpc_of_the_users_may_have_dedicated_tenancy():
    network = {"vpcId": "vpc-1", "subnetIds": ["subnet-1", "subnet-2"], "nodeSubnets": {ZONE: "subnet-3"}}
    spec = cluster(group(P5, capacity={"reservation": A}), network=network)
    warnings = findings_of(spec, level="warning", reservations={A: reservation(tenancy="dedicated")})
    assert "reservation-tenancy" in [warning.id for warning in warnings]


def test_every_state_in_ec2s_model():
    states = (
        botocore.session.get_session().get_service_model("ec2").shape_for("CapacityReservationState").enum
    )
    spec = cluster(group(P5, capacity={"reservation": A}))

    def with_state(level):
        return {
            state
            for state in states
            if findings_of(spec, level=level, reservations={A: reservation(state=state)})
        }

    final = {"cancelled", "cancelling", "expired", "failed", "payment-failed", "unsupported"}
    assert with_state("error") == final
    assert with_state("warning") == set(states) - final - {"active"}


@pytest.mark.parametrize(
    ("update", "size", "quota_nodes", "needs_nodes"),
    [
        pytest.param({}, 2, 2, 4, id="exactly the group's size"),
        pytest.param({}, 2, 3, 4, id="one to spare"),
        pytest.param({}, 2, 4, None, id="two to spare"),
        pytest.param({}, 0, 0, None, id="no nodes"),
        pytest.param({"strategy": "minimal"}, 2, 2, None, id="minimal"),
        pytest.param({"maxUnavailable": 4}, 16, 19, 20, id="four at a time"),
        pytest.param({"maxUnavailable": "25%"}, 64, 70, 80, id="a quarter at a time"),
        pytest.param({"maxUnavailable": "25%", "strategy": "MINIMAL"}, 64, 64, None, id="a quarter, minimal"),
    ],
)
def test_a_quota_with_no_room_for_a_restart(update, size, quota_nodes, needs_nodes):
    spec = cluster(group(P5, size=size, update=update))
    warnings = findings_of(spec, level="warning", vcpu_quotas={P_QUOTA: quota_nodes * P5_VCPUS})
    assert [warning.id for warning in warnings] == ["no-room-to-restart"] * bool(needs_nodes)
    for warning in warnings:
        assert f"needs up to {needs_nodes * P5_VCPUS}, has {quota_nodes * P5_VCPUS}" in warning.reason
        assert "update.strategy: minimal, and deploy that on its own" in warning.fix


def test_the_system_group_is_not_sent_to_a_key_that_it_lacks():
    (warning,) = findings_of(cluster(), level="warning", vcpu_quotas={STANDARD_QUOTA: 5})
    assert (warning.key, "Service Quotas" in warning.fix) == ("system.size", True)
    assert "needs up to 12, has 5" in warning.reason  # 2 nodes, and 2 more in each of 2 zones, of 2 vCPUs.


def test_the_default_strategy_on_a_full_reservation():
    assert outcome(reservation(), update={"strategy": "default"}) == [("warning", "no-room-to-restart")]


@pytest.mark.parametrize(
    ("update", "config"),
    [
        ({}, {"maxUnavailable": 1, "updateStrategy": "DEFAULT"}),
        ({"maxUnavailable": "4"}, {"maxUnavailable": 4, "updateStrategy": "DEFAULT"}),
        (
            {"maxUnavailable": "25%", "strategy": "minimal"},
            {"maxUnavailablePercentage": 25, "updateStrategy": "MINIMAL"},
        ),
    ],
)
def test_update_reaches_the_node_group(update, config):
    assert deploy(cluster(group(update=update))).one("NodeGroup", "g").inputs["updateConfig"] == config


@pytest.mark.parametrize("value", [0, 101, "0%", "150%", "2.5%", 0.25, True, "all", [1], -1])
def test_max_unavailable_is_within_ekss_limits(value):
    (error,) = findings_of(cluster(group(update={"maxUnavailable": value})))
    assert (error.key, "25%" in error.fix) == ("nodeGroups[0].update.maxUnavailable", True)


def test_a_look_up_that_fails_changes_no_resource():
    spec = cluster(
        group(P5, name="a", capacity={"block": A}),
        group(P5, name="b", capacity={"reservation": "cr-1"}),
        group(P5, name="c", capacity={"blocks": ["cr-2"]}, suppress=["block-unreadable"]),
        group(P5, name="d", capacity="spot"),
    )
    reservations = {A: block(-DAY), "cr-1": reservation(), "cr-2": block(DAY)}

    def resources(**answers):
        made = deploy(spec, account=Account(reservations=reservations, answers=answers))
        return {resource.urn: resource.inputs for resource in made.resources}

    def fail(arguments):
        if arguments.get("id") != "cr-2":
            raise LookupFailed("AccessDenied")

    names = ("getServiceQuota", "getCapacityBlockReservation", "getResource", "getInstances")
    assert resources(**dict.fromkeys(names, fail)) == resources()
    with pytest.raises(Refusal, match="cannot be suppressed"):
        deploy(spec, account=Account(reservations=reservations, denied={"getCapacityBlockReservation"}))
