"""The node watcher's decision, on named cases and on seeded random clusters."""

import copy
import random
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from eks_efa.node_watcher.taints import changes

NOW = datetime(2026, 1, 1, tzinfo=UTC)
DEAD = {"key": "node.kubernetes.io/out-of-service", "value": "eks-efa", "effect": "NoExecute"}
FAULTY = {
    "key": "status-taint.cluster-autoscaler.kubernetes.io/faulty",
    "value": "eks-efa",
    "effect": "NoSchedule",
}
ADMINS = DEAD | {"value": "nodeshutdown"}
GPU = {"key": "nvidia.com/gpu", "effect": "NoSchedule"}


def node(name="a", group="g", ready="True", seconds=600, fault=None, taints=()):
    conditions = [
        {
            "type": "Ready",
            "status": ready,
            "lastTransitionTime": (NOW - timedelta(seconds=seconds)).isoformat(),
        }
    ]
    conditions += [
        {"type": "AcceleratedHardwareReady", "status": "False" if fault else "True", "reason": fault}
    ]
    metadata = {"name": name, "labels": {"eks-efa/node-group": group} if group else {}}
    return {"metadata": metadata, "spec": {"taints": list(taints)}, "status": {"conditions": conditions}}


CASES = {
    "dead": (node(ready="Unknown", taints=[GPU]), [GPU, DEAD]),
    "silent for a moment": (node(ready="Unknown", seconds=29), None),
    "not Ready, but its kubelet answers": (node(ready="False"), None),
    "back": (node(taints=[DEAD, GPU]), [GPU]),
    "back, with an admin's taint": (node(taints=[ADMINS]), None),
    "dead, with an admin's taint": (node(ready="Unknown", taints=[ADMINS]), None),
    "its GPU has fallen off the bus": (node(fault="NvidiaXID79Error"), [FAULTY]),
    "the agent cannot reach DCGM": (node(fault="DCGMError"), None),
    "repaired": (node(taints=[FAULTY]), []),
    "not yet heard from": (node() | {"status": {}}, None),
}


@pytest.mark.parametrize("case", CASES)
def test_one_node_of_two(case):
    subject, wanted = CASES[case]
    assert changes([subject, node("b")], NOW) == ({} if wanted is None else {"a": wanted})


def test_a_dead_node_is_freed_even_if_the_agent_condemns_the_whole_group():
    nodes = [node(ready="Unknown"), *(node(name, fault="NvidiaXID79Error") for name in "bcd")]
    assert changes(nodes, NOW) == {"a": [DEAD]}


def random_node(rng, name):
    return node(
        name,
        group=rng.choice(["g", "g", "h", "system", None]),
        ready=rng.choices(["True", "False", "Unknown"], [5, 1, 3])[0],
        seconds=rng.choice([0, 29, 30, 600]),
        fault=rng.choices([None, "NvidiaXID79Error", "DCGMError"], [6, 2, 1])[0],
        taints=[taint for taint in (GPU, rng.choice([DEAD, ADMINS]), FAULTY) if rng.random() < 0.2],
    )


def applied(nodes, changed):
    return [
        item | {"spec": {"taints": changed.get(item["metadata"]["name"], item["spec"]["taints"])}}
        for item in nodes
    ]


def group_of(item):
    return item["metadata"]["labels"].get("eks-efa/node-group")


@pytest.mark.parametrize("seed", range(10))
def test_properties_of_random_clusters(seed):
    rng, additions = random.Random(seed), 0
    for _ in range(200):
        before = [random_node(rng, str(number)) for number in range(rng.randint(0, 12))]
        untouched = copy.deepcopy(before)

        changed = changes(before, NOW)

        after = applied(before, changed)
        assert before == untouched
        assert changes(rng.sample(before, len(before)), NOW) == changed
        assert changes(after, NOW) == {}
        sizes = Counter(map(group_of, after))
        marked = Counter(
            group_of(new) for new in after if DEAD in new["spec"]["taints"] or FAULTY in new["spec"]["taints"]
        )
        for old, new in zip(before, after, strict=True):
            was, now, ready = old["spec"]["taints"], new["spec"]["taints"], old["status"]["conditions"][0]
            if group_of(old) in ("system", None):
                assert now == was
                continue
            assert [taint for taint in now if taint not in (DEAD, FAULTY)] == [
                taint for taint in was if taint not in (DEAD, FAULTY)
            ]
            assert len({taint["key"] for taint in now}) == len(now)
            assert DEAD not in now or ready["status"] == "Unknown"
            if any(taint not in was for taint in now):
                additions += 1
                assert 2 * marked[group_of(old)] <= sizes[group_of(old)]
    assert additions > 20
