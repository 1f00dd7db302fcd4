"""Every finding has a listed id, and `suppress` silences those that it may."""

import ast
import json

import pytest
import yaml
from click.testing import CliRunner

from eks_efa import EfaNodeGroup
from eks_efa.catalog import snapshot
from eks_efa.cli import main
from eks_efa.migrations import RETIRED_RULES
from eks_efa.plan import suppress, versions
from eks_efa.rules import RULES
from eks_efa.testing import Account, run
from tests.helpers import HPC7G, P5, REGION, ROOT, ZONE, cluster, findings_of, group, plan_of

SOURCES = [path for path in ROOT.glob("components/eks_efa/**/*.py") if path.parent.name != "rules"]
NODES = [node for path in SOURCES for node in ast.walk(ast.parse(path.read_text()))]
OPEN_GPUS = {"gpu": {"isolation": False}}


# Where each method of Findings and Refusal takes its rule, when that is not passed by keyword.
RULE_POSITIONS = {"error": 0, "warn": 0, "add": 1, "of": 0}


def raised_ids(nodes):
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
        keywords = {keyword.arg: keyword.value for keyword in call.keywords}
        if name == "Finding":
            assert "id" in keywords, f"no id in {ast.unparse(call)}"
            yield keywords["id"]
        elif name in RULE_POSITIONS and "rule" in keywords:
            yield keywords["rule"]
        elif name in RULE_POSITIONS and len(call.args) + len(keywords) > 2:  # Not a set's or a logger's.
            yield call.args[RULE_POSITIONS[name]]


@pytest.mark.parametrize(
    "call",
    [
        "at.error('x', None, reason, fix)",
        "at.error('x', None, *reason_and_fix)",
        "Refusal.of('x', reason, fix)",
        "at.warn('x', None, reason=reason, fix=fix)",
        "at.add(level, rule='x', value=None, reason=reason, fix=fix)",
    ],
)
def test_the_search_finds_an_id_however_it_is_passed(call):
    assert [node.value for node in raised_ids(ast.walk(ast.parse(call)))] == ["x"]


def test_each_raised_id_is_listed_and_each_listed_id_is_raised():
    texts = {node.value for node in NODES if isinstance(node, ast.Constant)}
    assert {
        rule_id.value for rule_id in raised_ids(NODES) if isinstance(rule_id, ast.Constant)
    } <= RULES.keys()
    assert RULES.keys() - texts == set()
    assert not RETIRED_RULES & RULES.keys()


LUSTRE = {"storage": {"data": {"lustre": {"zone": "apne1-az1", "sizeGib": 1200}}}}
WINDOWS = {"instanceType": "g4dn.xlarge", "os": "windows"}
ON_A_CLUSTER_KEY = {
    "lustre-other-zone": (LUSTRE, {}),
    "mountpoint-on-al2": ({"storage": {"data": {"s3": "s3://bucket"}}}, {"os": "al2"}),
    "exporters-none": ({"metrics": {"exporters": True}}, WINDOWS),
    "cloudwatch-windows": ({"metrics": {"cloudwatch": True}}, WINDOWS),
    "queue-nodes-unused": ({"queue": {"borrow": False}, "namespaces": [{"name": "a", "share": "50%"}]}, {}),
}


@pytest.mark.parametrize("id_", ON_A_CLUSTER_KEY)
def test_a_group_silences_an_add_ons_warning_about_it(id_):
    cluster_keys, keys = ON_A_CLUSTER_KEY[id_]

    plan = plan_of(cluster(group(name="a", suppress=id_, **keys), group(name="b", **keys), **cluster_keys))

    assert [finding.group for finding in plan.findings if finding.id == id_ and finding.group] == ["b"]
    assert [finding.group for finding in plan.suppressed] == ["a"]


def test_a_purchase_option_can_be_suppressed_unless_ec2_itself_said_so():
    spec = cluster(group(capacity="spot"), suppress=["purchase-option", "purchase-option-in-catalog"])
    live = {HPC7G: snapshot.instance_type(HPC7G)}

    assert [finding.id for finding in plan_of(spec).suppressed] == ["purchase-option-in-catalog"]
    assert [finding.id for finding in findings_of(spec, instance_types=live)] == ["purchase-option"]


def test_a_group_silences_its_own_warning_and_the_cluster_every_groups():
    quiet = group(P5, name="a", suppress="gpu-isolation-off", **OPEN_GPUS)
    loud = group(P5, name="b", **OPEN_GPUS)

    plan = plan_of(cluster(quiet, loud))

    assert [(finding.id, finding.group) for finding in plan.findings] == [("gpu-isolation-off", "b")]
    assert [finding.group for finding in plan.suppressed] == ["a"]
    assert plan_of(cluster(quiet, loud, suppress=["gpu-isolation-off"])).findings == ()


def test_an_error_from_bundled_data_becomes_a_warning():
    spec = cluster(group(zone="apne1-az1"))
    assert [finding.id for finding in findings_of(spec)] == ["zone-not-offered-in-catalog"]

    plan = plan_of(spec | {"suppress": ["zone-not-offered-in-catalog"]})

    assert [(finding.level, finding.id) for finding in plan.findings] == [
        ("warning", "zone-not-offered-in-catalog")
    ]
    assert plan.network.group_subnets["g"] == ("apne1-az1",)


def test_any_other_error_stays_and_says_so():
    (error,) = findings_of(cluster(group("p9.huge"), suppress=["unknown-instance-type"]))
    assert "cannot be suppressed" in error.fix


def test_an_unknown_id_warns_and_a_retired_one_does_not(monkeypatch):
    monkeypatch.setattr(suppress, "RETIRED_RULES", {"old-rule"})
    (warning,) = plan_of(cluster(suppress=["old-rule", "al2-endd"])).findings
    assert (warning.id, warning.key, warning.fix) == (
        "unknown-rule",
        "suppress[1]",
        "did you mean al2-ended?",
    )


def test_a_version_that_a_release_accepted_is_never_refused(monkeypatch):
    monkeypatch.setattr(versions, "OLDEST", "1.36")
    assert [finding.id for finding in plan_of(cluster(version="1.32")).findings] == ["version-unsupported"]


@pytest.mark.parametrize(("ids", "warnings"), [([], 1), (["gpu-isolation-off"], 0)])
def test_a_standalone_group_takes_suppress(ids, warnings):
    account = Account()
    spec, subnet = group(P5, suppress=ids, **OPEN_GPUS), account.private_subnet(ZONE)

    made = run(lambda: EfaNodeGroup("g", spec, cluster="c", subnet_id=subnet), region=REGION, account=account)

    assert len(made.warnings) == warnings


def test_plan_shows_ids_in_text_and_json(tmp_path):
    spec = cluster(group(P5, **OPEN_GPUS), version="1.33", suppress=["version-extended-support"])
    path = tmp_path / "stack.yaml"
    path.write_text(yaml.safe_dump({"config": {"aws:region": REGION, "eks-efa:cluster": spec}}))

    report = json.loads(CliRunner().invoke(main, f"plan -s {path} --json").stdout)

    assert [finding["id"] for finding in report["findings"]] == ["gpu-isolation-off"]
    assert [finding["id"] for finding in report["suppressed"]] == ["version-extended-support"]
    assert "[gpu-isolation-off]" in CliRunner().invoke(main, f"plan -s {path}").stdout
