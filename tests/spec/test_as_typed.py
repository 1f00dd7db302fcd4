"""A file as people type it means the same as the clean one."""

import pydantic
import pytest

from eks_efa import ClusterSpec, NodeGroupSpec
from tests.helpers import P5, cluster, group


@pytest.mark.parametrize(
    ("typed", "clean"), [(1.35, "1.35"), (1.4, "1.40"), ("1.4", "1.40"), ("v1.35", "1.35")]
)
def test_version(typed, clean):
    assert ClusterSpec.model_validate(cluster(version=typed)).version == clean


@pytest.mark.parametrize(
    ("key", "typed", "clean"),
    [
        ("os", "Bottlerocket", "bottlerocket"),
        ("os", "AL2", "al2"),
        ("instanceType", " P5.48xlarge", P5),
        ("zone", "USE1-AZ6", "use1-az6"),
        ("name", 7, "7"),
        ("size", "2", 2),
        ("size", 2.0, 2),
        ("size", {"min": "0", "max": "8"}, {"min": 0, "max": 8}),
        ("efa", "false", False),
        ("efa", "no", False),
        ("capacity", "ON_DEMAND", "on-demand"),
        ("localDisks", "RAID0", "raid0"),
        (
            "labels",
            {"a": 1, "b": True, "c": 2.5, "d": 2.0, 5: "e"},
            {"a": "1", "b": "true", "c": "2.5", "d": "2", "5": "e"},
        ),
        ("labels", None, {}),
        ("taints", "a=b:noschedule", ["a=b:NoSchedule"]),
        ("taints", [{"key": "a", "value": True, "effect": "NO_EXECUTE"}], ["a=true:NoExecute"]),
        ("kubelet", {"max_pods": "50"}, {"maxPods": 50}),
        ("plugins", {"efa": "false"}, {"efa": False}),
    ],
)
def test_group_key(key, typed, clean):
    assert NodeGroupSpec.model_validate(group(**{key: typed})) == NodeGroupSpec.model_validate(
        group(**{key: clean})
    )


def test_a_spec_is_frozen():
    spec = NodeGroupSpec(instance_type=P5, size=1)
    with pytest.raises(pydantic.ValidationError, match="frozen"):
        spec.size = 2
