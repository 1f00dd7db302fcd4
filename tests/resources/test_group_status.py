"""A node group that EKS could not create fails the run."""

import shlex

import pulumi_aws as aws
import pytest

from eks_efa import EfaCluster, EfaNodeGroup, Refusal
from eks_efa.testing import Account, run
from tests.helpers import REGION, ZONE, cluster, deploy, group


def test_one_command_replaces_the_failed_groups_of_every_component():
    account = Account(node_group_statuses=dict.fromkeys(("a", "c", "late"), "CREATE_FAILED"))
    groups = (group(name="a", size={"min": 1, "max": 2}), group(name="b"), group(name="c"))

    def program():
        EfaCluster("efa", cluster(*groups))
        for _ in range(20):  # Each runs the event loop, so the first groups may fail before the last exists.
            aws.get_caller_identity()
        EfaNodeGroup("late", group(name="late"), cluster="c", subnet_id=account.private_subnet(ZONE))

    with pytest.raises(Refusal) as refusal:
        run(program, region=REGION, account=account)

    (error,) = refusal.value.findings
    command = shlex.split(error.fix.partition("run: ")[2])
    assert command[:4] == ["pulumi", "up", "--stack", "test"]
    assert set(command[4::2]) == {"--replace"}
    assert sorted(urn.rpartition("$")[2] for urn in command[5::2]) == [
        f"aws:eks/nodeGroup:NodeGroup::{name}" for name in ("efa_a", "efa_c", "late")
    ]


@pytest.mark.parametrize(
    ("status", "suppress", "warnings"),
    [
        ("DEGRADED", [], 1),
        ("DELETE_FAILED", [], 1),
        ("UPDATING", [], 0),
        ("DEGRADED", ["group-unhealthy"], 0),
    ],
)
def test_other_statuses_warn_at_most(status, suppress, warnings):
    made = deploy(cluster(group(), suppress=suppress), account=Account(node_group_statuses={"g": status}))
    assert [status in warning for warning in made.warnings] == [True] * warnings
