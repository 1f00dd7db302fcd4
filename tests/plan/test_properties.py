"""Any spec gives a plan or findings, and never a crash."""

import json
import tomllib
from collections import Counter

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from eks_efa.catalog import snapshot
from eks_efa.cli import plan_json, plan_text
from eks_efa.plan.cluster.planner import plan_cluster
from eks_efa.plan.facts import Facts
from eks_efa.spec import ClusterSpec, NodeGroupSpec
from eks_efa.spec.fields import keys_of
from eks_efa.spec.parse import validate
from tests.helpers import AMI, REGION, RESERVATION, ZONE, group_plan, mime_parts
from tests.plan import valid_specs

seeded = settings(
    derandomize=True, max_examples=400, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)

WORDS = st.sampled_from(
    [
        *("min", "max", "id", "release", "block", "version", "image", "efa", "nvidia", "name", "cidr"),
        *("settings", "kernel", "sysctl", "kubernetes", "motd", "ntp", "oci-defaults", "resource-limits"),
        *("max-locked-memory", "soft-limit", "node_groups", "1.35", "a=b:NoSchedule"),
    ]
)
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=6) | WORDS,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(WORDS | st.text(max_size=3) | st.integers(0, 2), inner, max_size=3)
    ),
    max_leaves=8,
)
WELL_FORMED = {
    "os": ["bottlerocket", "al2023", "al2", "windows"],
    "efa": [
        True,
        False,
        {"ipCards": [1]},
        {"interfaces": []},
        {"interfaces": [{"card": 0, "device": 9, "type": "efa-only"}]},
    ],
    "placementGroup": [True, False, {"shared": "k"}, {"existing": "pg"}],
    "capacity": ["spot", {"block": RESERVATION}, {"reservation": RESERVATION}],
    "image": [{"id": AMI}, {"release": "1.50.0-0123abcd"}, {"release": "1.32.0-20260714"}, {"release": "x"}],
    "hugepagesMib": [0, 1024],
    "gpu": [{"timeSlicing": 2}, {"isolation": False}],
    "plugins": [{"efa": {"version": "0.5.9"}}, {"neuronScheduler": True}, {"nvidia": False}],
    "kubelet": [{"maxPods": 20}],
    "script": ["true"],
    "taints": [[], ["a:NoExecute"]],
}
GROUPS = st.fixed_dictionaries(
    {
        "name": st.sampled_from("abc"),
        "instanceType": st.sampled_from(snapshot.instance_type_names())
        | st.sampled_from([hardware.name for hardware in snapshot.efa_types()]),
        "zone": st.sampled_from([ZONE, ZONE, "ap-northeast-1a", "apne1-az9", "apne1-tpe1-az1"]),
        "size": st.sampled_from([0, 2, {"min": 0, "max": 4}]),
    },
    optional={key: st.sampled_from(values) for key, values in WELL_FORMED.items()},
)
NETWORKS = st.sampled_from(
    [{}, {"egress": "endpoints"}, {"vpcId": "vpc-1", "subnetIds": ["subnet-1", "subnet-2"]}]
)


def with_junk(valid, model):
    keys = st.sampled_from([*keys_of(model), *model.model_fields])
    return st.builds(lambda base, junk: base | junk, valid, st.dictionaries(keys, JUNK, max_size=2))


def clusters(groups):
    versions = st.sampled_from(["1.32", "1.35"])
    return st.fixed_dictionaries(
        {"version": versions, "network": NETWORKS, "nodeGroups": st.lists(groups, min_size=1, max_size=2)}
    )


def check(spec, region=REGION):
    """Returns the errors. If there are none, it has checked that the plan renders."""
    cluster_spec, findings = validate(ClusterSpec, spec)
    if cluster_spec:
        plan = plan_cluster(cluster_spec, Facts(region=region))
        findings = plan.findings
    assert all(finding.reason and finding.fix and str(finding) for finding in findings)
    if errors := [finding for finding in findings if finding.level == "error"]:
        return errors
    assert len(plan.groups) == len(cluster_spec.node_groups)
    assert list(plan_text.report(plan, None))
    assert json.dumps(plan_json.report(plan, None))
    for planned in plan.groups:
        if planned.spec.os == "bottlerocket":
            assert tomllib.loads(planned.user_data)["settings"]
        elif planned.spec.os != "windows" and planned.user_data:
            assert mime_parts(planned.user_data)
    return []


@pytest.mark.hypothesis
def test_valid_specs_plan_and_render():
    refusals, systems, tried = Counter(), Counter(), []

    @settings(seeded, max_examples=200)
    @given(valid_specs.clusters())
    def plan(spec):
        tried.append(errors := check(spec))
        refusals.update(error.id for error in errors)
        systems.update(group_spec["os"] for group_spec in spec["nodeGroups"] if not errors)

    plan()

    # The strategies do not know every rule, such as which image has a driver for which GPU.
    assert tried.count([]) >= 0.75 * len(tried) >= 150, refusals
    assert min(systems[system] for system in WELL_FORMED["os"]) >= 10, systems


@seeded
@given(clusters(GROUPS), st.sampled_from([REGION, "cn-north-1"]))
def test_well_formed_keys_in_any_combination(spec, region):
    check(spec, region)


@seeded
@given(JUNK | with_junk(clusters(with_junk(GROUPS, NodeGroupSpec)), ClusterSpec))
def test_anything_at_any_key(spec):
    check(spec)


@pytest.mark.parametrize("os", ["bottlerocket", "al2023", "al2"])
def test_the_order_of_keys_never_reaches_a_node(os):
    def backwards(value):
        if isinstance(value, dict):
            return {key: backwards(value[key]) for key in reversed(value)}
        return value[::-1] if isinstance(value, list) else value

    reserved = {"cpu": "1", "memory": "1Gi"}
    kubelet = {"kubeReserved": reserved, "allowedUnsafeSysctls": ["net.*", "kernel.shm*"], "maxPods": 20}
    first, second = (group_plan(os=os, kubelet=settings) for settings in (kubelet, backwards(kubelet)))
    assert first.user_data == second.user_data


def test_the_same_spec_gives_an_equal_plan():
    assert group_plan(os="al2023") == group_plan(os="al2023") != group_plan(os="al2023", script="true")


@seeded
@given(st.dictionaries(WORDS, JUNK, max_size=3), st.sampled_from([None, {"id": AMI}]))
def test_any_bottlerocket_settings(given, image):
    group = {"name": "g", "instanceType": "p5.48xlarge", "zone": ZONE, "size": 1, "image": image}
    check({"version": "1.35", "nodeGroups": [group | {"bottlerocket": given}]})
