"""The manual's Python passes strict mypy and pyright, and the usual mistakes do not."""

import ast
import json
import os
import re
import subprocess
import sys
import tomllib
from collections import defaultdict
from pathlib import Path
from typing import get_type_hints

import pytest

from eks_efa import EfaCluster
from eks_efa.resources.plain_outputs import GroupDict
from eks_efa.testing import run
from sandbox.aws.account import account_for
from sandbox.tools import Tools
from scripts import generate_types
from tests.helpers import ROOT, STACKS, config_of
from tests.test_docs import samples

IMPORTS = """\
import pulumi
import pulumi_kubernetes as k8s
from eks_efa import ClusterSpec, EfaCluster, EfaNodeGroup, NodeGroupSpec, SharedStorage
"""
GROUP = 'EfaNodeGroup("a", {{"instance_type": "p5.48xlarge", {}}}, cluster="lab", subnet_id="subnet-0")'
TRAIN = GROUP.format('"size": 2')
LAB = 'EfaCluster("lab", {"version": "1.35"})'

RIGHT = {
    **{sample.id: sample.values[0] for sample in samples("python")},
    **{f"example-{path.parent.name}": path.read_text() for path in ROOT.glob("examples/*/__main__.py")},
    "dicts in a model": f"""{IMPORTS}
group = NodeGroupSpec(
    name="a",
    instance_type="p5.48xlarge",
    size={{"min": 0, "max": 4}},
    capacity={{"reservation": "cr-0a"}},
    kubelet={{"max_pods": 30, "kube_reserved": {{"cpu": "1"}}}},
    update={{"strategy": "minimal"}},
    plugins={{"efa": {{"version": "v0.5.20"}}}},
)
ClusterSpec(version="1.35", node_groups=[group], queue={{"borrow": False}})
""",
    "outputs": f"""{IMPORTS}
train = {TRAIN}
efas: int = train.outputs["efas"]
name: pulumi.Output[str] = {LAB}.outputs["clusterName"]
pod: k8s.core.v1.PodSpecArgsDict = {{
    "node_selector": train.job["nodeSelector"],
    "tolerations": train.job["tolerations"],
    "containers": [{{"name": "main", "resources": train.job["resources"]}}],
}}
""",
}
WRONG = {
    "a key": GROUP.format('"size": 2, "disk_gb": 100'),
    "a missing key": GROUP.format('"os": "al2023"'),
    "a system": GROUP.format('"size": 2, "os": "ubuntu"'),
    "a nested key": GROUP.format('"size": {"min": 0, "maximum": 4}'),
    "a choice": GROUP.format('"size": 2, "capacity": "spott"'),
    "a plugin": GROUP.format('"size": 2, "plugins": {"nvida": False}'),
    "a model's system": 'NodeGroupSpec(instance_type="p5.48xlarge", size=2, os="ubuntu")',
    "a model's key": 'NodeGroupSpec(instance_type="p5.48xlarge", size=2, disk_gb=100)',
    "a cluster's key": 'EfaCluster("lab", {"version": "1.35", "node_group": []})',
    "a storage key": 'SharedStorage("a", {"storage": {"data": {"luster": {}}}}, cluster="lab")',
    "an output's key": f'{TRAIN}.outputs["efa"]',
    "an output's type": f'name: str = {LAB}.outputs["clusterName"]',
}
PROGRAMS = RIGHT | {name: IMPORTS + line for name, line in WRONG.items()}


def mypy(folder):
    command = [sys.executable, "-m", "mypy", "--output=json", folder]
    # With the strict settings of `make lint` it can use the same cache. Filling one is slow.
    command += ["--config-file", ROOT / "pyproject.toml", "--cache-dir", ROOT / ".mypy_cache"]
    environment = os.environ | {"MYPYPATH": str(ROOT / "components")}
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert result.returncode == 1, result.stdout + result.stderr
    found = map(json.loads, result.stdout.splitlines())
    return [(error["file"], error["message"]) for error in found if error["severity"] == "error"]


def pyright(folder):
    tools = Tools.install("pyright", "nodejs")
    # The samples import what they show, and some show a call alone.
    settings = {"typeCheckingMode": "strict", "reportUnusedImport": False, "reportUnusedExpression": False}
    settings["extraPaths"] = [str(ROOT / "components")]
    (folder / "pyrightconfig.json").write_text(json.dumps(settings))
    # Its own launcher would ask the internet for a newer release.
    script = next(tools.prefix.glob("lib/python*/site-packages/pyright/dist/index.js"))
    command = [tools["node"], script, "--outputjson", "--pythonpath", sys.executable]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert result.returncode == 1, result.stdout + result.stderr
    found = json.loads(result.stdout)["generalDiagnostics"]
    return [(error["file"], error["message"]) for error in found if error["severity"] == "error"]


@pytest.fixture(scope="module", params=[mypy, pyright])
def errors(request, tmp_path_factory):
    """Each program's errors, from one run of the checker."""
    folder = tmp_path_factory.mktemp("programs")
    names = {re.sub(r"\W", "_", f"sample_{name}"): name for name in PROGRAMS}
    for module, name in names.items():
        (folder / f"{module}.py").write_text(PROGRAMS[name])
    by_program = defaultdict(list)
    for file, message in request.param(folder):
        by_program[names[Path(file).stem]].append(message)
    return by_program


@pytest.mark.parametrize("name", RIGHT)
def test_a_sample_passes(name, errors):
    assert errors[name] == []


@pytest.mark.parametrize("name", WRONG)
def test_a_mistake_does_not(name, errors):
    assert errors[name]


def test_mypy_reads_every_part_of_the_aws_sdk_that_is_used():
    """It would take any other for `Any`, and check nothing."""
    overrides = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["mypy"]["overrides"]
    (modules,) = (entry["module"] for entry in overrides if entry.get("follow_imports") == "normal")
    sources = (*RIGHT.values(), *(path.read_text() for path in ROOT.glob("components/**/*.py")))
    nodes = (node for text in sources if "pulumi_aws" in text for node in ast.walk(ast.parse(text)))
    names = (ast.unparse(node).split(".") for node in nodes if isinstance(node, ast.Attribute))

    used = {
        f"pulumi_aws.{name[1]}.*" for name in names if name[0] == "aws" and name[1].isalnum() and name[2:]
    }

    assert "pulumi_aws.ec2.*" in used
    assert used - set(modules) == set()


def test_the_generated_types_are_current():
    for path, text in generate_types.files().items():
        assert path.read_text() == text, "run `make generate`"


@pytest.mark.parametrize("stack", ["mixed", "hpc7g-dev"])
def test_a_groups_plain_outputs_have_every_key_that_their_type_promises(stack):
    """mypy checks the other outputs, but these come from a model."""
    config, outputs = config_of(stack), []

    def program():
        outputs.extend(EfaCluster("efa", config["eks-efa:cluster"]).outputs["nodeGroups"].values())

    run(program, region=config["aws:region"], account=account_for(STACKS[stack]))

    hints = get_type_hints(GroupDict, include_extras=True)
    required = {key for key, hint in hints.items() if "NotRequired" not in str(hint)}
    assert outputs
    for group in outputs:
        assert required <= group.keys()
        assert {"nodeSelector", "tolerations", "resources"} <= group["job"].keys()
