"""User data must fit in EC2's 16 KB. The planner measures it only if a key can make it long."""

import pytest

from eks_efa import ClusterSpec
from eks_efa.catalog import snapshot
from eks_efa.plan.cluster.planner import plan_cluster
from eks_efa.plan.facts import Facts
from tests.helpers import AMI, REGION, cluster, findings_of, group

SYSCTLS = [f"net.ipv4.setting_{number}" for number in range(1000)]


@pytest.mark.parametrize(
    ("os", "key", "value"),
    [
        ("al2", "script", "true\n" * 4000),
        ("al2023", "kubelet", {"allowedUnsafeSysctls": SYSCTLS}),
        ("bottlerocket", "kubelet", {"allowedUnsafeSysctls": SYSCTLS}),
        ("bottlerocket", "bottlerocket", {"motd": "x" * 17_000}),
    ],
    ids=lambda value: str(value)[:12],
)
def test_the_key_that_makes_it_too_long_is_named(os, key, value):
    errors = findings_of(cluster(group(os=os, **{key: value})))
    assert [(error.id, error.path[-1]) for error in errors] == [("user-data-size", key)]


@pytest.mark.parametrize("os", ["al2", "al2023", "bottlerocket", "windows"])
def test_no_other_key_brings_it_near_the_limit(os):
    names = [f"{number:063}" for number in range(30)]
    keys = {
        "name": "g" * 40,
        "image": {"id": AMI},
        "fastImagePull": True,
        "gpu": {"gdrcopy": True, "timeSlicing": 2},
        "labels": dict.fromkeys(names, "v" * 63),
        "taints": [f"{name}={'v' * 63}:NoSchedule" for name in names],
        "tags": dict.fromkeys(names, "v" * 256),
    }
    for hardware in snapshot.efa_types():  # Where the type refuses a key, its user data is still planned.
        spec = ClusterSpec.model_validate(cluster(group(hardware.name, os=os, **keys)))
        (planned,) = plan_cluster(spec, Facts(region=REGION)).groups
        assert 0 < len(planned.user_data.encode()) < 8 * 1024
