"""The plan of the `metrics` key."""

import csv
import json
import re

import pytest
import yaml

from tests.helpers import P5, TRN2, ZONE, cluster, deploy, env_of, findings_of, group, plan_of

CLOUDWATCH = "amazon-cloudwatch-observability"
G5G, G7E = "g5g.16xlarge", "g7e.8xlarge"
OFFERINGS = dict.fromkeys((G5G, G7E, "g4dn.2xlarge", "g7.metal"), (ZONE,))
GROUPS = (group(name="mpi"), group(P5, name="gpu"), group(TRN2, name="trn", efa=False))


def objects(*groups, exporters=True, **keys):
    plan = plan_of(cluster(*groups, metrics={"exporters": exporters}, **keys), offerings=OFFERINGS)
    return plan.addon_plans["metrics"][0].objects


def container(daemon_set):
    return daemon_set["spec"]["template"]["spec"]["containers"][0]


def test_each_group_gets_the_exporters_of_its_own_devices():
    made = objects(*GROUPS)
    pods = {name: each["spec"]["template"] for name, each in made.items() if each["kind"] == "DaemonSet"}

    assert sorted(pods) == ["dcgm-exporter-gpu", "efa-exporter-gpu", "efa-exporter-mpi", "neuron-monitor-trn"]
    for name, pod in pods.items():
        (port,) = pod["spec"]["containers"][0]["ports"]
        assert pod["spec"]["nodeSelector"]["eks-efa/node-group"] == name[-3:]
        assert pod["metadata"]["annotations"]["prometheus.io/port"] == str(port["containerPort"])
        assert made["service"]["spec"]["selector"].items() <= pod["metadata"]["labels"].items()
    assert pods["dcgm-exporter-gpu"]["spec"]["tolerations"][0]["key"] == "nvidia.com/gpu"


def test_dcgm_collects_every_field_that_a_rule_or_panel_reads():
    made = objects(group(P5))
    text = made["dcgm-exporter-g"]["spec"]["template"]["metadata"]["annotations"]["eks-efa/config"]
    rows = list(csv.reader(line for line in text.splitlines() if not line.startswith("#")))
    groups = yaml.safe_load(made["alerts"]["data"]["alerts.yaml"])["groups"]
    read = {
        name for each in groups for rule in each["rules"] for name in re.findall(r"DCGM_\w+", rule["expr"])
    }
    read |= set(re.findall(r"DCGM_\w+", made["dashboard"]["data"]["eks-efa.json"]))

    assert {len(row) for row in rows} == {3}  # The exporter stops on any other row.
    assert "DCGM_EXP_XID_ERRORS_COUNT" in read
    assert read <= {row[0] for row in rows}


@pytest.mark.parametrize(
    ("groups", "keys", "engine"),
    [
        ([group(P5)], {}, None),
        ([group(P5), group(name="other", repair=True)], {}, "$(HOST_IP):5555"),
        ([group(P5)], {"addons": {"eks-node-monitoring-agent": True}}, "$(HOST_IP):5555"),
        ([group(G5G, efa=False, repair=True)], {}, None),  # The agent has no engine for arm.
        ([group("g7.metal", os="al2023", repair=True)], {}, "$(HOST_IP):5555"),  # By our affinity.
    ],
)
def test_dcgm_shares_the_repair_agents_engine(groups, keys, engine):
    env = env_of(container(objects(*groups, **keys)["dcgm-exporter-g"]))

    assert env.get("DCGM_REMOTE_HOSTENGINE_INFO") == engine
    assert list(env).index("HOST_IP") < list(env).index("DCGM_EXPORTER_LISTEN")  # $(...) reads earlier ones.


def test_exporters_can_be_mirrored_replaced_or_left_out():
    exporters = {"neuron": False, "efa": {"image": "r.example:5000/python"}}
    made = objects(*GROUPS, exporters=exporters, registries={"nvcr.io": "m.example"})

    assert {container(each)["image"] for each in made.values() if each["kind"] == "DaemonSet"} == {
        "m.example/nvidia/k8s/dcgm-exporter:4.6.0-4.8.3-distroless",
        "r.example:5000/python:3.13-alpine",
    }


def test_without_nat_the_images_need_mirrors():
    spec = cluster(group(P5), metrics={"exporters": True}, network={"egress": "endpoints"})
    assert [(each.key, each.id) for each in findings_of(spec)] == [
        ("metrics.exporters", "registry-required")
    ] * 2


@pytest.mark.parametrize(
    ("metrics", "one_group", "keys", "ids"),
    [
        ({"exporters": True}, group(efa=False), {}, ["exporters-none"]),
        ({"cloudwatch": True}, group(P5), {}, []),
        ({"cloudwatch": True}, group(G7E), {}, ["cloudwatch-no-accelerator"]),
        ({"cloudwatch": True}, group("g4dn.2xlarge", os="windows"), {}, ["cloudwatch-windows"]),
        ({"cloudwatch": True}, group(P5, repair=True), {}, ["two-dcgm-engines"]),
        (
            {"cloudwatch": True, "exporters": True},
            group(P5),
            {"addons": {CLOUDWATCH: {"configurationValues": {"dcgmExporter": {"enabled": False}}}}},
            [],
        ),
    ],
)
def test_warnings(metrics, one_group, keys, ids):
    found = findings_of(cluster(one_group, metrics=metrics, **keys), level="warning", offerings=OFFERINGS)
    assert [each.id for each in found if each.key.startswith(("metrics", "addons"))] == ids


@pytest.mark.parametrize("wants_logs", [False, True])
def test_cloudwatch_has_its_role_and_no_billed_extra(wants_logs):
    addons = {CLOUDWATCH: {"configurationValues": {"containerLogs": {"enabled": True}}}} if wants_logs else {}
    made = deploy(cluster(group(), metrics={"cloudwatch": True}, addons=addons))
    (addon,) = (each.inputs for each in made.all("Addon") if each.inputs.get("addonName") == CLOUDWATCH)
    values = json.loads(addon["configurationValues"])

    assert values["containerLogs"] == {"enabled": wants_logs}
    assert values["manager"]["applicationSignals"]["autoMonitor"] == {"monitorAllServices": False}
    assert list(values["agent"]["config"]["logs"]["metrics_collected"]) == ["kubernetes"]
    assert [each["serviceAccount"] for each in addon["podIdentityAssociations"]] == ["cloudwatch-agent"]
    attached = [each.inputs["policyArn"] for each in made.all("RolePolicyAttachment")]
    assert "arn:aws:iam::aws:policy/CloudWatchAgentServerPolicy" in attached


def test_metrics_restart_no_node():
    plans = [
        plan_of(cluster(*GROUPS, metrics=dict.fromkeys(("exporters", "cloudwatch"), on)))
        for on in (False, True)
    ]

    assert [each.name for each in plans[0].addons] == ["core"]
    assert [each.user_data for each in plans[0].groups] == [each.user_data for each in plans[1].groups]
