import pytest

from scripts.refresh_catalog import from_moto
from tests.helpers import P5, group_plan

RAW = {name: raw["NetworkInfo"] for name, raw in from_moto().instance_types.items()}
EFA_TYPES = sorted(name for name, network in RAW.items() if network["EfaSupported"])


def test_every_efa_type_gets_all_its_efas_on_one_address_within_ec2s_limits():
    assert len(EFA_TYPES) == 314
    for name in EFA_TYPES:
        keys = {"os": "al2023"} if name.startswith("g7.") else {}  # Bottlerocket cannot drive its GPU.
        layout, network = group_plan(name, **keys).node.interfaces, RAW[name]
        cards = {card["NetworkCardIndex"]: card for card in network["NetworkCards"]}
        for card, device, type_ in layout:
            assert type_ in cards[card]["InterfaceTypes"], name
            assert device < cards[card]["MaximumNetworkInterfaces"], name
        types = [interface.type for interface in layout]
        assert (
            len({interface.card for interface in layout})
            == len(layout)
            <= network["MaximumNetworkInterfaces"]
        ), name
        assert types.count("efa") + types.count("efa-only") == network["EfaInfo"]["MaximumEfaInterfaces"], (
            name
        )
        assert [interface[:2] for interface in layout if interface.type != "efa-only"] == [(0, 0)], name


def efa_only(cards):
    return [(card, 0, "efa-only") for card in cards]


@pytest.mark.parametrize(
    ("instance_type", "keys", "layout"),
    [
        (P5, {}, [(0, 0, "efa"), *efa_only(range(1, 32))]),
        ("p4d.24xlarge", {}, [(0, 0, "efa"), *efa_only([1, 2, 3])]),
        ("p6-b300.48xlarge", {}, [(0, 0, "interface"), *efa_only(range(1, 17))]),
        ("hpc6id.32xlarge", {}, [(0, 0, "efa"), (1, 0, "efa-only")]),
        ("i8ge.48xlarge", {}, [(0, 0, "efa")]),
        (
            "p6e-gb200.36xlarge",
            {"os": "al2023", "capacity": {"block": "cr-1"}},
            [(0, 0, "interface"), *efa_only([1, 5, 9, 13])],
        ),
        (P5, {"efa": False}, [(0, 0, "interface")]),
        (
            "p4d.24xlarge",
            {"efa": {"ipCards": [2]}},
            [(0, 0, "efa"), (1, 0, "efa-only"), (2, 0, "efa"), (3, 0, "efa-only")],
        ),
        ("i8ge.48xlarge", {"efa": {"ipCards": [1]}}, [(0, 0, "efa"), (1, 0, "interface")]),
    ],
)
def test_layout(instance_type, keys, layout):
    assert list(group_plan(instance_type, **keys).node.interfaces) == layout


def test_an_efa_in_the_second_slot_of_card_0_lowers_the_pod_limit():
    interfaces = [{"card": 0, "device": 1, "type": "efa-only"}, {"card": 0, "type": "interface"}]
    plan = group_plan(P5, efa={"interfaces": interfaces})

    assert plan.node.kubelet == {"maxPods": 51}
    assert plan.job["resources"]["limits"]["vpc.amazonaws.com/efa"] == "1"
    assert group_plan(P5).node.kubelet == {}
