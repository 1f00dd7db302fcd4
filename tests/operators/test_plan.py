"""The `operators` key, and the component for a cluster of one's own."""

import re

import pulumi
import pytest
import yaml

from eks_efa import EfaNodeGroup
from eks_efa.description import read_outputs
from eks_efa.plan.addons import ADDONS
from eks_efa.plan.describe import describe_plan
from eks_efa.resources.operators import JobOperators
from eks_efa.spec import Operators
from eks_efa.testing import run
from tests.helpers import P5, REGION, TRN2, cluster, deploy, findings_of, group, plan_of
from tests.losses.helpers import refused
from tests.losses.test_verdicts import ids

MIRROR = "111122223333.dkr.ecr.ap-northeast-1.amazonaws.com"


def plans(setting=True, **keys):
    return {
        plan.name: plan for plan in plan_of(cluster(group(), operators={"jobset": setting}, **keys)).addons
    }


@pytest.mark.parametrize(
    ("setting", "names"), [(True, {"jobset", "node-watcher"}), ("External", {"node-watcher"}), (False, set())]
)
def test_external_brings_all_but_the_chart(setting, names):
    assert plans(setting).keys() & {"jobset", "node-watcher"} == names
    outputs = describe_plan(plan_of(cluster(group(), operators={"jobset": setting})))
    assert read_outputs(outputs).operators == (["jobset"] if names else [])


def test_a_mistyped_setting_gets_one_error():
    (error,) = findings_of(cluster(group(), operators={"jobset": "extern"}))
    assert "true, false or external" in error.fix


def test_without_nat_both_images_need_a_mirror():
    keys = {"network": {"egress": "endpoints"}}
    errors = findings_of(cluster(group(), operators={"jobset": True}, **keys))
    assert [(error.id, error.path) for error in errors] == [
        ("registry-required", ("operators", "jobset"))
    ] * 2

    mirrored = plans(registries={"registry.k8s.io": f"{MIRROR}/k8s", "public.ecr.aws": MIRROR}, **keys)
    assert mirrored["jobset"].releases[0].values["image"]["repository"] == f"{MIRROR}/k8s/jobset/jobset"
    (container,) = mirrored["node-watcher"].objects["deployment"]["spec"]["template"]["spec"]["containers"]
    assert container["image"].startswith(f"{MIRROR}/docker/library/python:")


def test_the_component_tells_jobs_of_jobset():
    def program():
        nodes = EfaNodeGroup("g", group(), cluster="lab", subnet_id="subnet-0123456789abcdef0")
        operators = JobOperators("ops", {"operators": {"jobset": True}, "namespaces": ["a"]}, cluster="lab")
        pulumi.export("all", [nodes.outputs, operators.outputs])

    deployed = run(program, region=REGION)

    assert read_outputs(deployed.outputs).operators == ["jobset"]
    assert [release.inputs["version"] for release in deployed.all("Release")] == ["0.12.0"]
    assert {role.inputs["metadata"]["namespace"] for role in deployed.all("RoleBinding")} == {"a", "default"}


def test_ray_and_lws_are_installed_from_their_published_charts():
    deployed = deploy(cluster(group(), operators={"kuberay": True, "lws": True}))

    # As each project's own instructions give them.
    assert {
        (each.inputs.get("repositoryOpts", {}).get("repo"), each.inputs["chart"], each.inputs["version"])
        for each in deployed.all("Release")
    } == {
        ("https://ray-project.github.io/kuberay-helm/", "kuberay-operator", "1.7.0"),
        (None, "oci://registry.k8s.io/lws/charts/lws", "0.10.0"),
    }


@pytest.mark.parametrize(
    ("key", "value"),
    [("operators", dict.fromkeys(Operators.model_fields, True)), ("metrics", {"exporters": True})],
)
def test_an_add_on_lists_the_registry_of_each_of_its_images(key, value):
    plan = plan_of(cluster(group(P5), group(TRN2, name="trn"), **{key: value}))
    hosts = re.findall(r"'(?:image|repository)': '([^/']+)/", repr(plan.addon_plans[key]))
    assert set(hosts) == set(ADDONS[key].registries)


def test_without_nat_ray_and_lws_need_a_mirror_unless_they_are_external():
    def spec(setting, **keys):
        operators = {"kuberay": setting, "lws": setting}
        return cluster(group(), operators=operators, network={"egress": "endpoints"}, **keys)

    assert [(error.path[1], error.fix.split('"')[1]) for error in findings_of(spec(True))] == [
        ("kuberay", "quay.io"),
        ("lws", "registry.k8s.io"),
    ]
    assert not findings_of(spec("external"))

    addons = plan_of(spec(True, registries={"quay.io": MIRROR, "registry.k8s.io": MIRROR})).addons
    ray, lws = (release.values["image"] for plan in addons for release in plan.releases)
    assert ray["repository"] == f"{MIRROR}/kuberay/operator"
    assert lws["manager"]["repository"] == f"{MIRROR}/lws/lws"


@pytest.mark.parametrize(
    ("operators", "version", "added"),
    [
        ({"kuberay": True}, "0.19.2", {"ray.io/rayservice"}),
        ({"kuberay": True}, "0.16.0", set()),  # It has no such integration.
        ({"lws": "external"}, "0.19.2", {"leaderworkerset.x-k8s.io/leaderworkerset"}),
    ],
)
def test_kueue_gets_the_integration_of_each_operator(operators, version, added):
    def frameworks(**keys):
        (queue,) = plan_of(cluster(group(), queue={"version": version}, **keys)).addon_plans["queue"]
        configuration = queue.releases[0].values["managerConfig"]["controllerManagerConfigYaml"]
        return set(yaml.safe_load(configuration)["integrations"]["frameworks"])

    assert frameworks(operators=operators) ^ frameworks() == added


def test_kueue_is_installed_after_the_operators():
    operators = {"jobset": "external", "kuberay": True, "lws": True}
    deployed = deploy(cluster(group(), queue=True, operators=operators))

    releases = {each.inputs["name"]: each for each in deployed.all("Release")}
    assert {releases["kuberay-operator"].urn, releases["lws"].urn} <= releases["kueue"].depends_on


@pytest.mark.parametrize("name", ["kuberay", "lws"])
@pytest.mark.parametrize("setting", [False, "external"])
def test_uninstalling_a_chart_is_a_loss(name, setting):
    old, new = (cluster(operators={name: each}) for each in (True, setting))
    assert (ids(old, new), ids(new, old)) == ([f"feature-removed:{name}"], [])


def test_the_component_refuses_to_lose_an_operator():
    def program(name="ops", on="lab", ray=True, **keys):
        spec = {"operators": {"kuberay": ray, "jobset": "external"}, **keys}
        return lambda: JobOperators(name, spec, cluster=on)

    def losses(**changes):
        return refused(run, program(**changes), region=REGION, deployed=old)

    old = run(program(), region=REGION)

    assert losses() == []
    assert losses(ray=False) == ["feature-removed:kuberay"]
    assert losses(ray=False, accept=["feature-removed:kuberay"]) == []
    assert losses(on="other") == ["feature-removed:kuberay", "feature-removed:node-watcher"]
    assert losses(name="renamed") == ["component-deleted:ops"]
