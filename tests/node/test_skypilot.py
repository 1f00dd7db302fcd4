"""The label by which SkyPilot finds GPUs."""

import pytest

from tests.helpers import P5, TRN2, ZONE, cluster, findings_of, group, plan_of

LABEL = "skypilot.co/accelerator"


def planned(instance_type, **keys):
    (plan,) = plan_of(cluster(group(instance_type, **keys)), offerings={instance_type: (ZONE,)}).groups
    return plan


@pytest.mark.parametrize(
    ("instance_type", "name"),
    [  # As SkyPilot 0.14.3 spells them.
        ("g5.48xlarge", "A10G"),
        ("g6e.48xlarge", "L40S"),
        ("g7e.8xlarge", "RTXPRO6000"),
        ("p4d.24xlarge", "A100"),
        ("p4de.24xlarge", "A100-80GB"),
        (P5, "H100"),
        ("p5en.48xlarge", "H200"),
    ],
)
def test_a_node_has_skypilots_name_for_its_gpus(instance_type, name):
    assert planned(instance_type).labels[LABEL] == name.lower()


@pytest.mark.parametrize(
    ("instance_type", "keys"),
    [
        (TRN2, {}),
        (P5, {"gpu": {"mig": "3g.40gb"}}),
        (P5, {"gpu": {"timeSlicing": {"replicas": 2, "renameByDefault": False}}}),
    ],
)
def test_a_node_without_whole_gpus_has_no_label(instance_type, keys):
    assert LABEL not in planned(instance_type, **keys).labels


def test_the_users_own_value_wins():
    assert planned(P5, labels={LABEL: "h100-80gb"}).labels[LABEL] == "h100-80gb"


def test_the_label_takes_no_tag_that_the_users_labels_need():
    def errors(count):
        labels = {f"label-{index}": "x" for index in range(count)}
        spec = cluster(group(P5, size={"min": 0, "max": 2}, labels=labels))
        return [finding.id for finding in findings_of(spec)]

    # Of 45 tags, such a group needs 7 for itself: three labels, a taint and three resources.
    assert (errors(38), errors(39)) == ([], ["too-many-tags"])
