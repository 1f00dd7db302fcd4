"""What a cluster writes about itself, and how another release reads it."""

import json

import pytest

from eks_efa import Refusal
from eks_efa.description.config_map import read_config_maps
from eks_efa.description.teams import team_namespaces
from eks_efa.testing import Account
from tests.blocks import DAY, A, block
from tests.helpers import P5, cluster, deploy, group

KEY = "description.json"
SCRIPT = "echo not-for-teams"
SPEC = cluster(
    group(os="al2023", script=SCRIPT),
    group(P5, name="gpu", capacity={"blocks": [A]}),
    queue={"priorities": True},
    namespaces=[
        {"name": "vision", "editors": ["arn:aws:iam::111122223333:role/eyes"]},
        {"name": "speech", "serviceAccounts": {"whisperer": {}}},
    ],
    storage={
        "common": {"s3": "s3://common", "namespaces": ["vision", "speech"]},
        "voices": {"s3": "s3://voices", "namespaces": ["speech"]},
    },
)


def config_maps(made):
    found = (config_map.inputs for config_map in made.all("ConfigMap"))
    return {
        config_map["metadata"]["namespace"]: config_map["data"]
        for config_map in found
        if KEY in config_map["data"]
    }


@pytest.fixture(scope="module")
def made():
    return deploy(SPEC, account=Account(reservations={A: block(DAY)}))


def test_a_namespace_learns_nothing_of_another_and_no_script_or_principal(made):
    text = config_maps(made)["vision"][KEY]
    assert [word for word in ("speech", "whisperer", "voices", SCRIPT, "arn:") if word in text] == []

    described = read_config_maps("vision", {"own": {KEY: text}})
    assert [claim.name for claim in described.claims] == ["common"]
    assert [(queue.namespace, len(queue.priorities)) for queue in described.queues] == [("vision", 3)]
    assert described.groups["gpu"].blocks[0].start is not None


def test_admins_get_every_namespace(made):
    data = config_maps(made)
    described = read_config_maps("kube-system", {"own": data["kube-system"]})

    assert data.keys() == {"kube-system", "speech", "vision"}
    assert (described.job_namespaces, len(described.claims)) == (["speech", "vision"], 2)


def test_with_no_listed_namespace_it_is_in_default_and_no_node_group_holds_it_up():
    made = deploy(cluster(group()))
    groups = {node_group.urn for node_group in made.all("NodeGroup")}

    assert config_maps(made).keys() == {"default", "kube-system"}
    assert all(groups.isdisjoint(config_map.depends_on) for config_map in made.all("ConfigMap"))


def edited(made, **fields):
    outputs = json.loads(config_maps(made)["vision"][KEY])
    outputs["nodeGroups"]["g"] |= fields
    return {KEY: json.dumps(outputs)}


def test_a_field_from_a_later_release_is_ignored(made):
    assert read_config_maps("vision", {"own": edited(made, novelty=1)}).groups["g"].max_size == 2


def test_a_later_format_says_to_upgrade_the_command(made):
    with pytest.raises(Refusal, match="upgrade eks-efa on this machine"):
        read_config_maps("vision", {"own": edited(made, formatVersion=2)})


@pytest.mark.parametrize("text", [None, "", "{", "[]", "null", "[" * 10**5], ids=lambda text: str(text)[:4])
def test_a_damaged_one_is_named_with_its_repair(text):
    with pytest.raises(Refusal, match=r"(?s)in vision \(ConfigMap own\).*pulumi up --refresh"):
        read_config_maps("vision", {"own": {} if text is None else {KEY: text}})


def test_a_second_config_map_adds_a_separate_groups_outputs(made):
    outputs = json.loads(config_maps(made)["vision"][KEY])["nodeGroups"]["g"] | {"name": "extra"}
    data = {"own": config_maps(made)["vision"], "extra": {KEY: "\ufeff" + json.dumps([outputs])}}

    assert read_config_maps("vision", data).groups.keys() == {"extra", "g", "gpu"}


@pytest.mark.parametrize(
    ("groups", "namespaces"),
    [
        (["system:authenticated", "eks-efa:a:admins"], []),
        (["eks-efa:b:viewers", "eks-efa:a:viewers"], ["a", "b"]),
        (["eks-efa:a:viewers", "eks-efa:b:editors"], ["b"]),
    ],
)
def test_a_users_namespaces_are_those_that_they_edit_or_else_view(groups, namespaces):
    assert team_namespaces(groups) == namespaces
