"""The queue's quotas add up to the groups, and hold the jobs that they should."""

import pytest
import yaml

from eks_efa.plan.changes import changes
from eks_efa.plan.quantities import amount
from tests.blocks import DAY, A, B, block
from tests.helpers import P5, TRN2, ZONE, cluster, deploy, findings_of, group, plan_of
from tests.jobs.helpers import job_of, outputs_of, pod_spec

EFA = "vpc.amazonaws.com/efa"


def namespaces(**shares):
    return [{"name": name, "share": share} for name, share in shares.items()]


def queue_of(*groups, queue=True, **keys):
    (addon,) = plan_of(cluster(*groups, queue=queue, **keys)).addon_plans["queue"]
    return addon


def of_kind(addon, kind):
    return {each["metadata"]["name"]: each["spec"] for each in addon.objects.values() if each["kind"] == kind}


def quotas(spec):
    (resources,) = spec["resourceGroups"]
    return {
        flavor["name"]: {each["name"]: amount(each["nominalQuota"]) for each in flavor["resources"]}
        for flavor in resources["flavors"]
    }


@pytest.mark.parametrize(
    ("size", "shares", "nodes"),
    [
        (16, {"a": None, "b": None}, {"a": 8, "b": 8}),
        (16, {"c": None, "b": None, "a": None}, {"a": 6, "b": 5, "c": 5}),
        (16, {"a": "50%", "b": None, "c": None}, {"a": 8, "b": 4, "c": 4}),
        (10, {"a": "12.5%", "b": "87.5%"}, {"a": 1, "b": 9}),
        (100, {"a": "29%", "b": "71%"}, {"a": 29, "b": 71}),
        (4, {"a": "100%", "b": None}, {"a": 4, "b": 0}),
        (1, {"a": None, "b": None}, {"a": 1, "b": 0}),
        (0, {"a": None}, {"a": 0}),
        ({"min": 0, "max": 64}, {"a": "25%", "b": None}, {"a": 16, "b": 48}),
        (8, {"a": "25%", "b": "25%"}, {"a": 2, "b": 2, "eks-efa": 4}),
        (4, {}, {"default": 4}),
    ],
)
def test_each_namespace_gets_whole_nodes_of_the_largest_size(size, shares, nodes):
    addon = queue_of(group(size=size), namespaces=namespaces(**shares))
    holders = of_kind(addon, "ClusterQueue") | of_kind(addon, "Cohort")
    assert {name: quotas(spec)["g"][EFA] for name, spec in holders.items()} == nodes  # hpc7g has one EFA.


def test_every_flavor_covers_all_that_any_group_offers():
    addon = queue_of(group(P5, name="a-gpu", size=2), group(name="mpi", size=4), namespaces=["a"])
    spec = of_kind(addon, "ClusterQueue")["a"]
    found = quotas(spec)

    assert list(found) == ["mpi", "a-gpu"]  # A job that fits either must not take GPUs.
    covered = {"cpu", "memory", "ephemeral-storage", "hugepages-2Mi", "nvidia.com/gpu", EFA}
    assert set(spec["resourceGroups"][0]["coveredResources"]) == set(found["mpi"]) == set(found["a-gpu"])
    assert set(found["mpi"]) == covered
    assert [found["a-gpu"][name] for name in ("nvidia.com/gpu", EFA)] == [16, 64]
    assert [found["mpi"][name] for name in ("nvidia.com/gpu", "hugepages-2Mi")] == [0, 4 * 14080 * 2**20]
    assert 4 * 63 < found["mpi"]["cpu"] < 4 * 64


def test_a_flavor_has_its_groups_labels_and_at_most_eight_hard_taints():
    many = [f"t{number}:NoExecute" for number in range(9)]
    groups = [group(P5, name="gpu"), group(name="many", taints=["a=b:PreferNoSchedule", *many])]
    flavors = of_kind(queue_of(*groups), "ResourceFlavor")

    assert flavors["gpu"] == {
        "nodeLabels": {
            "eks-efa/node-group": "gpu",
            "kubernetes.io/arch": "amd64",
            "kubernetes.io/os": "linux",
            "node.kubernetes.io/instance-type": P5,
        },
        "nodeTaints": [{"key": "nvidia.com/gpu", "value": "true", "effect": "NoSchedule"}],
    }
    assert flavors["many"]["nodeTaints"] == [{"key": f"t{n}", "effect": "NoExecute"} for n in range(8)]


@pytest.mark.parametrize(
    ("queue", "lends", "preemption", "most"),
    [
        (True, True, None, 8),
        ({"reclaim": True}, True, {"reclaimWithinCohort": "Any"}, 8),
        ({"borrow": False}, False, None, 4),
        (
            {"reclaim": True, "priorities": True},
            True,
            {
                "reclaimWithinCohort": "Any",
                "withinClusterQueue": "LowerPriority",
                "borrowWithinCohort": {"policy": "LowerPriority", "maxPriorityThreshold": -101},
            },
            8,
        ),
        ({"priorities": True}, True, {"withinClusterQueue": "LowerPriority"}, 8),
    ],
)
def test_borrowing(queue, lends, preemption, most):
    addon = queue_of(group(size=8), queue=queue, namespaces=["a", "b"])
    spec = of_kind(addon, "ClusterQueue")["a"]

    assert ("cohortName" in spec, spec.get("preemption")) == (lends, preemption)
    assert spec["namespaceSelector"] == {"matchLabels": {"kubernetes.io/metadata.name": "a"}}
    assert [each.max_nodes for each in addon.queues] == [{"g": most}] * 2


def test_each_described_priority_has_a_class_and_a_job_with_none_is_normal():
    addon = queue_of(group(), queue={"priorities": True})
    values = {each["metadata"]["name"]: each["value"] for each in addon.objects.values() if "value" in each}

    assert addon.queues[0].priorities == ("low", "normal", "high")
    assert values["low"] < values["normal"] == 0 < values["high"]
    assert queue_of(group()).queues[0].priorities == ()


def test_turning_priorities_and_required_off_loses_nothing():
    spec = cluster(group(), queue={"priorities": True, "required": True})
    (change,) = changes(plan_of(spec), plan_of(spec | {"queue": True}))
    assert (change.losses, change.notes) == ((), ("A new job that names a priority will never start.",))


def test_queues_wait_for_kueue_which_runs_on_the_system_group():
    made = deploy(cluster(group(), queue={"version": "v0.20.1"}, namespaces=["a", "b"]))
    release = made.one("Release")
    ours = [each for each in made.resources if "kueue.x-k8s.io" in each.type]
    manager = release.inputs["values"]["controllerManager"]

    assert len(ours) == 5
    assert all(release.urn in each.depends_on for each in ours)
    assert not release.inputs.get("skipAwait")
    assert made.one("NodeGroup", "system").urn in release.depends_on
    assert manager["nodeSelector"] == {"eks-efa/node-group": "system"}
    assert (release.inputs["version"], manager["manager"]["image"]["tag"]) == ("0.20.1", "v0.20.1")


def test_a_job_may_wait_half_a_year_for_its_nodes_and_other_pods_never_wait_for_kueue():
    values = queue_of(group()).releases[0].values
    config = yaml.safe_load(values["managerConfig"]["controllerManagerConfigYaml"])

    assert int(config["waitForPodsReady"]["timeout"].removesuffix("h")) > 182 * 24
    assert "batch/job" in config["integrations"]["frameworks"]
    assert not {"pod", "deployment", "statefulset"} & set(config["integrations"]["frameworks"])


def test_without_nat_it_asks_for_its_mirror():
    private = {"network": {"egress": "endpoints"}}
    assert [(each.id, each.key) for each in findings_of(cluster(queue=True, **private))] == [
        ("registry-required", "queue")
    ]
    values = queue_of(**private, registries={"registry.k8s.io": "mirror.example.com"}).releases[0].values
    assert values["controllerManager"]["manager"]["image"]["repository"] == "mirror.example.com/kueue/kueue"


@pytest.mark.parametrize(
    ("keys", "level", "rule", "key"),
    [
        ({"namespaces": namespaces(a="60%", b="50%")}, "error", "queue-shares", "namespaces[1].share"),
        ({"namespaces": namespaces(a=50)}, "error", "invalid-value", "namespaces[0].share"),
        ({"namespaces": namespaces(a="101%")}, "error", "invalid-value", "namespaces[0].share"),
        (
            {"namespaces": namespaces(a="5%"), "queue": False},
            "error",
            "key-not-applicable",
            "namespaces[0].share",
        ),
        ({"queue": {"borrow": False, "reclaim": True}}, "error", "key-not-applicable", "queue.reclaim"),
        ({"queue": {"version": "0.14.2"}}, "error", "queue-version", "queue.version"),
        (
            {"queue": {"version": "0.16.0"}, "operators": {"kuberay": True}},
            "warning",
            "queue-skips-rayservice",
            "queue.version",
        ),
        ({"queue": {"version": "latest"}}, "error", "invalid-value", "queue.version"),
        ({"nodeGroups": [group(name=f"g{n}") for n in range(65)]}, "error", "queue-groups", "queue"),
        (
            {"queue": {"version": "0.20.0"}, "version": "1.33", "suppress": "version-extended-support"},
            "warning",
            "queue-version-untested",
            "queue.version",
        ),
        (
            {"queue": {"borrow": False}, "namespaces": namespaces(a="50%")},
            "warning",
            "queue-nodes-unused",
            "queue.borrow",
        ),
        (
            {"queue": {"borrow": False}, "namespaces": list("abc")},
            "warning",
            "queue-share-empty",
            "queue.borrow",
        ),
    ],
)
def test_findings(keys, level, rule, key):
    found = findings_of(cluster(group(), queue=True) | keys, level=level)
    assert [(each.id, each.key) for each in found] == [(rule, key)]


@pytest.mark.parametrize(
    ("edit", "text"),
    [
        ({"queue": False}, "stay suspended"),
        ({"queue": {"borrow": False}}, "of a that need more than 1 nodes of g"),
        ({"queue": {"reclaim": True}}, "may be stopped"),
        ({"queue": {"priorities": True}}, "higher priority"),
        ({"queue": {"required": True}}, "keep running"),
        ({"queue": {"version": "0.18.0"}}, "older Kueue"),
    ],
)
def test_against_says_what_an_edit_does_to_jobs(edit, text):
    spec = cluster(group(), queue=True, namespaces=["a", "b"])
    (change,) = changes(plan_of(spec), plan_of(spec | edit))
    assert text in " ".join((*change.losses, *change.notes))


FIRST = block(-DAY)


@pytest.mark.parametrize(
    ("second", "size", "nodes", "warns"),
    [
        pytest.param(FIRST._replace(start=FIRST.end, end=FIRST.end + DAY), 2, 2, False, id="in turn"),
        pytest.param(FIRST, 2, 4, False, id="side by side"),
        pytest.param(FIRST._replace(start=FIRST.end, end=FIRST.end + DAY), 1, 2, True, id="a smaller one"),
        pytest.param(
            FIRST._replace(start=FIRST.end - DAY, end=FIRST.end + DAY), 2, 4, True, id="overlapping"
        ),
    ],
)
def test_blocks_give_the_quota_of_their_peak(second, size, nodes, warns):
    spec = cluster(group(P5, capacity={"blocks": [A, {"id": B, "size": size}]}), queue=True)
    plan = plan_of(spec, reservations={A: FIRST, B: second})

    (addon,) = plan.addon_plans["queue"]
    assert quotas(of_kind(addon, "ClusterQueue")["default"])["g"]["nvidia.com/gpu"] == 8 * nodes
    assert ("queue-above-block" in [each.id for each in plan.findings]) == warns


@pytest.mark.parametrize(
    ("instance_type", "keys", "pods"),
    [
        ("hpc7g.16xlarge", {}, 64),
        (P5, {}, 64),
        (TRN2, {}, 64),
        ("c6i.large", {"efa": False}, 64),
        ("c7i.48xlarge", {"efa": False, "hugepagesMib": 1024}, 64),
        ("g6e.12xlarge", {"gpu": {"timeSlicing": 3}}, 64 * 4 * 3),
    ],
)
@pytest.mark.filterwarnings("ignore:.*job-without-efa")
def test_the_quota_holds_the_pods_of_a_whole_group_job_and_not_one_more(instance_type, keys, pods):
    given, settings = group(instance_type, size=64, **keys), {"queue": True, "namespaces": ["a"]}
    plan = plan_of(cluster(given, **settings), offerings={instance_type: (ZONE,)})
    (addon,) = plan.addon_plans["queue"]
    quota = quotas(of_kind(addon, "ClusterQueue")["a"])["g"]

    objects = job_of(outputs_of(given, **settings), nodes=64)

    job, resources = objects[-1], pod_spec(objects)["containers"][0]["resources"]
    assert job["metadata"]["labels"]["kueue.x-k8s.io/queue-name"] in of_kind(addon, "LocalQueue")
    wanted = {name: amount(each) for part in resources.values() for name, each in part.items()}
    assert min(int(round(quota[name] / each, 6)) for name, each in wanted.items()) == pods
