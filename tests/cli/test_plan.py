import json
import subprocess
import sys

import pytest
import yaml
from click.testing import CliRunner

from eks_efa.cli import main
from eks_efa.plan.group.node import GROUP_LABEL
from sandbox.aws.account import account_for
from tests.helpers import P5, REGION, ROOT, STACKS, cluster, config_of, deploy, group


@pytest.fixture(autouse=True)
def _in_the_project(monkeypatch):
    monkeypatch.chdir(ROOT / "docs")


@pytest.fixture
def stack_file(tmp_path):
    def write(spec, name="stack.yaml"):
        text = (
            spec
            if isinstance(spec, str)
            else yaml.safe_dump({"config": {"aws:region": REGION, "eks-efa:cluster": spec}})
        )
        (tmp_path / name).write_text(text)
        return str(tmp_path / name)

    return write


def plan(*words):
    return CliRunner().invoke(main, ["plan", *words], catch_exceptions=False)


def test_it_says_what_will_be_built_and_what_it_could_not_check():
    result = plan("-s", "p5-train")

    assert result.exit_code == 0
    for words in (
        "train: 2 x p5.48xlarge in use2-az2",
        "BOTTLEROCKET_x86_64_NVIDIA",
        "32 EFAs, 3200 Gbps: efa on card 0, efa-only on cards 1-31",
        "2 x 9 = 18 of 8187",
        "efa v0.5.20: privileged",
        "nvidia: run by the system",
        "vpc.amazonaws.com/efa=32, nvidia.com/gpu=8",
        "vCPU quotas",
    ):
        assert words in result.stdout


@pytest.mark.parametrize("stack", STACKS)
def test_it_shows_what_the_components_deploy(stack):
    config = config_of(stack)
    made = deploy(config["eks-efa:cluster"], config["aws:region"], account=account_for(STACKS[stack]))
    for name, shown in json.loads(plan("-s", stack, "--json").stdout)["nodeGroups"].items():
        groups = [
            node_group.inputs
            for node_group in made.all("NodeGroup")
            if node_group.inputs["labels"][GROUP_LABEL] == name
        ]
        assert {group_spec.get("amiType") for group_spec in groups} == {shown["image"]["amiType"]}
        if not shown["image"]["baked"]:
            # A group on Capacity Blocks has a launch template for each.
            templates = [
                template.name
                for template in made.all("LaunchTemplate")
                if template.name.split("_")[1] == name
            ]
            assert set(map(made.user_data, templates)) == {plan("-s", stack, "--user-data", name).stdout}
        deployed = [
            resource.inputs
            for resource in made.resources
            if resource.type.startswith("kubernetes:") and f"efa_{name}_" in resource.name
        ]
        printed = list(yaml.safe_load_all(plan("-s", stack, "--manifests", name).stdout))
        assert len(printed) == len(deployed)
        assert all(finding in deployed for finding in printed)


def test_it_imports_no_provider_and_opens_no_socket():
    code = """
import sys
sys.addaudithook(lambda event, _: event.startswith("socket.") and sys.exit(event))
from eks_efa.cli import main
try:
    main(["plan", "-s", "mixed"])
finally:
    print(*sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", code], env={}, capture_output=True, text=True, check=True)

    modules = done.stdout.splitlines()[-1].split()
    assert "eks_efa.plan.cluster.planner" in modules
    assert [name for name in modules if name.startswith(("pulumi", "boto", "grpc"))] == []
    unused = ("metrics.exporters", "operators.planner", "storage.volumes")  # They would only slow it.
    assert [name for name in modules if name.endswith(unused)] == []


BAD = """\
config:
  aws:region: us-east-1
  eks-efa:cluster:
    version: 1.35
    nodeGroups:
      - name: mpi
        instanceType: hpc7g.16xlarge
        zone: use1-az1
        size: 2
        labels: {release: 1.10}
"""


def test_an_invalid_value_is_reported_like_any_error(stack_file):
    result = plan("-s", stack_file(BAD.replace("labels", "lables")))
    assert "error: nodeGroups[0].lables" in result.stdout
    assert "(group mpi, line 10)" in result.stdout
    assert result.stdout.endswith("Refused: 1 error. Nothing would be created.\n")


def test_findings_have_their_lines(stack_file):
    text, as_json = plan("-s", stack_file(BAD)), plan("-s", stack_file(BAD), "--json")

    assert text.exit_code == as_json.exit_code == 1
    assert 'error: nodeGroups[0].zone = "use1-az1" (group mpi, line 8)' in text.stdout
    assert [(finding["level"], finding["line"]) for finding in json.loads(as_json.stdout)["findings"]] == [
        ("error", 8),
        ("warning", 10),
    ]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("[1, 2]", "no such setting"),
        ("config: {eks-efa:clutser: {}}", "rename eks-efa:clutser"),
        ("config: {eks-efa:cluster: 5, aws:region: us-east-1}", "must be a mapping"),
        ("config: {eks-efa:cluster: {version: 1.35}}", "--region"),
        ("config: {eks-efa:cluster: {version: 1.35}, aws:region: Ohio}", "not a region"),
        ("a: 1\na: 2", "line 2"),
    ],
)
def test_a_file_that_cannot_be_planned(stack_file, content, words):
    result = plan("-s", stack_file(content))
    assert result.exit_code == 1
    assert words in result.output
    assert json.loads(plan("-s", stack_file(content), "--json").stdout)["ok"] is False


def test_a_file_saved_on_windows_with_anchors_and_a_second_document(stack_file):
    clean = STACKS["hpc7g-dev"].read_text()
    messy = (
        "\ufeff"
        + clean.replace("      - name", "      - &mpi\n        name").replace("\n", "\r\n")
        + "---\nnote: x\n"
    )
    assert plan("-s", stack_file(messy)).stdout == plan("-s", "hpc7g-dev").stdout


def test_mistakes_in_names():
    assert "did you mean hpc7g-dev?" in plan("-s", "hpc7g-dv").stderr
    assert "did you mean mpi?" in plan("-s", "org/eks-efa/hpc7g-dev", "--user-data", "mpii").stderr


def test_against(stack_file):
    old = stack_file(cluster(*(group(P5, name=name) for name in "abcd")), "old.yaml")
    mild = cluster(
        group(P5, name="a", size=3, taints=["x:NoExecute"]), *(group(P5, name=name) for name in "dcb")
    )
    harsh = cluster(
        group(P5, name="a", diskGib=300),
        group(P5, name="b", os="al2023"),
        group(P5, name="c"),
        group(name="e"),
    )

    assert "No edits." in plan("-s", old, "--against", old).stdout
    larger = cluster(*(group(P5, name=name, size=3) for name in "abcd"))
    assert plan("-s", stack_file(larger), "--against", old).exit_code == 0
    assert plan("-s", old, "--against", stack_file(larger)).exit_code == 3
    result = plan("-s", stack_file(mild), "--against", old)
    assert result.exit_code == 3
    assert "a (edited: size, taints): updates in place\n    A new NoExecute taint evicts" in result.stdout
    result = plan("-s", stack_file(harsh), "--against", old)
    assert result.exit_code == 3
    assert [line for line in result.stdout.splitlines() if line.startswith("  - ")][-4:] == [
        "  - a (edited: diskGib): restarts nodes, for a change of volumes",
        "  - b (edited: os): replaces the group, for a change of AMI type",
        "  - d: is removed, with its nodes",
        "  - e: is added",
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (cluster(), cluster(version="1.34")),
        (cluster(version="1.33"), cluster()),
        (cluster(), cluster(network={"cidr": "10.1.0.0/16"})),
        (cluster(group(version="1.35")), cluster(group(version="1.34"))),
        (cluster(group(image={"release": "1.64.0"})), cluster(group(image={"release": "1.60.0"}))),
        (cluster(group(P5, version="1.34")), cluster(group(P5, version="1.34", capacity="spot"))),
    ],
)
def test_an_edit_that_eks_would_refuse_fails(stack_file, old, new):
    result = plan("-s", stack_file(new), "--against", stack_file(old, "old.yaml"), "--json")
    assert (result.exit_code, json.loads(result.stdout)["ok"]) == (1, False)
    assert json.loads(result.stdout)["changes"]


@pytest.mark.parametrize("command", [None, *main.commands])
def test_help_has_an_example_and_fits_80_columns(command):
    text = CliRunner().invoke(main, [command, "--help"] if command else ["--help"], terminal_width=80).stdout
    assert "Example" in text
    assert max(map(len, text.splitlines())) <= 80
