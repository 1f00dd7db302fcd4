"""The sandbox's account has what a stack file names."""

import yaml

from sandbox.aws.account import account_for
from tests.helpers import P5, REGION, STACKS, ZONE, cluster, deploy, group


def test_a_stack_in_an_existing_vpc_on_reserved_capacity_deploys_with_no_check_skipped(tmp_path):
    network = {"vpcId": "vpc-0a", "subnetIds": ["subnet-0a", "subnet-0b"], "nodeSubnets": {ZONE: "subnet-0c"}}
    spec = cluster(
        group(P5, name="a", capacity={"reservation": "cr-0a"}),
        group(P5, name="b", capacity={"reservation": "cr-0a"}),
        group(P5, name="block", capacity={"block": "cr-0b"}),
        group(P5, name="blocks", capacity={"blocks": ["cr-0c", {"id": "cr-0d", "size": 4}]}),
        network=network,
    )
    file = tmp_path / "Pulumi.test.yaml"
    file.write_text(yaml.safe_dump({"config": {"aws:region": REGION, "eks-efa:cluster": spec}}))

    account = account_for(file)

    assert {
        id_: (reservation.instances, reservation.state) for id_, reservation in account.reservations.items()
    } == {
        "cr-0a": (4, "active"),
        "cr-0b": (2, "active"),
        "cr-0c": (2, "active"),
        "cr-0d": (4, "scheduled"),
    }
    assert [warning for warning in deploy(spec, account=account).warnings if "check-skipped" in warning] == []


def test_a_stack_with_arns_of_a_real_account_deploys(tmp_path):
    file = tmp_path / "Pulumi.test.yaml"
    file.write_text(STACKS["llm"].read_text().replace("111122223333", "444455556666"))
    config = yaml.safe_load(file.read_text())["config"]

    made = deploy(config["eks-efa:cluster"], config["aws:region"], account=account_for(file))

    assert {role.outputs["arn"].split(":")[4] for role in made.all("aws:iam/role:Role")} == {"444455556666"}
    assert [warning for warning in made.warnings if "account" in warning] == []
