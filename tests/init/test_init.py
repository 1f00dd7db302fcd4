"""`eks-efa init`. tests/sandbox/test_examples.py runs it from a wheel, and deploys the result."""

import errno
import io
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from eks_efa.catalog import snapshot
from eks_efa.catalog.regions import REGISTRY_ACCOUNTS
from eks_efa.cli import main
from eks_efa.init.stack import first_stack
from eks_efa.stack_file import read_stack
from tests.helpers import HPC7G, P5, TRN2

FILES = {".gitignore", "Pulumi.dev.yaml", "Pulumi.yaml", "__main__.py", "requirements.txt", "test_cluster.py"}


def init(folder, instance_type=HPC7G, region="us-east-1"):
    words = ["init", str(folder), "--type", instance_type, "--region", region]
    return CliRunner().invoke(main, words, catch_exceptions=False)


def config_in(folder):
    return yaml.safe_load((folder / "Pulumi.dev.yaml").read_text())["config"]


def errors_of(tmp_path, instance_type, region):
    path = tmp_path / "stack.yaml"
    path.write_text(first_stack("lab", instance_type, region).text)
    return [str(finding) for finding in read_stack(path).plan.findings if finding.level == "error"]


def test_the_stack_of_every_efa_type_has_no_error(tmp_path):
    for listed in snapshot.efa_types():
        region = min(snapshot.regions_offering(listed.name), default="us-east-1")
        assert errors_of(tmp_path, listed.name, region) == [], listed.name


def test_the_stack_in_every_region_has_no_error(tmp_path):
    names = [listed.name for listed in snapshot.efa_types()]
    for region in REGISTRY_ACCOUNTS:
        name = next(name for name in names if snapshot.zones_offering(name, region) != ())
        assert errors_of(tmp_path, name, region) == [], region


@pytest.mark.parametrize(
    ("instance_type", "region", "efas", "note"),
    [
        (TRN2, "us-east-2", 16, ""),
        (P5, "us-gov-west-1", 32, "The zone us-gov-west-1a is a guess"),
        ("p6e-gb200.36xlarge", "us-east-1", 4, "sold only in Capacity Blocks"),
    ],
)
def test_the_projects_own_tests_pass(tmp_path, instance_type, region, efas, note):
    assert note in init(tmp_path, instance_type, region).output

    assert f"== {efas}\n" in (tmp_path / "test_cluster.py").read_text()
    module = runpy.run_path(str(tmp_path / "test_cluster.py"))
    module["test_nodes_get_every_efa"](config_in(tmp_path))
    module["test_an_edit_that_deletes_a_namespace_is_refused"](config_in(tmp_path))


def test_the_projects_first_pytest_prints_no_warning(tmp_path):
    init(tmp_path)

    done = subprocess.run([sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True, text=True)

    assert " 2 passed in " in done.stdout, done.stdout


def test_it_prints_the_cost_and_commands_that_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    output = init("my lab", " HPC7G.16xlarge", "US-EAST-1").output

    assert {path.name for path in (tmp_path / "my lab").iterdir()} == FILES
    assert "2 x hpc7g.16xlarge in use1-az6" in output
    assert "3.37" in output  # Twice the list price of 1.6832.
    assert "\n  cd 'my lab'\n" in output
    assert "\n  eks-efa plan -s dev\n" in output
    assert "\n  eks-efa verify --wait --fabric\n" in output  # As in the walk-through.
    monkeypatch.chdir("my lab")
    planned = CliRunner().invoke(main, ["plan", "-s", "dev"])
    assert (planned.exit_code, "warning" in planned.output) == (0, False)


@pytest.mark.parametrize(
    ("folder", "name"),
    [("My Lab_2", "my-lab-2"), ("2027", "2027"), ("実験", "efa"), ("aws", "efa"), ("x" * 200, "x" * 30)],
)
def test_the_folder_names_the_project_and_the_cluster(tmp_path, folder, name):
    assert init(tmp_path / folder).exit_code == 0

    assert yaml.safe_load((tmp_path / folder / "Pulumi.yaml").read_text())["name"] == name
    assert config_in(tmp_path / folder)["eks-efa:cluster"]["name"] == f"{name}-dev"


@pytest.mark.parametrize(
    ("instance_type", "region", "words"),
    [
        ("hpc7g.16xlarg", "us-east-1", ["--type", "did you mean hpc7g.16xlarge?"]),
        ("c5n.large", "us-east-1", ["--type", "no EFA", "c5n.18xlarge"]),
        (HPC7G, "us-eats-1", ["--region", "did you mean us-east-1?"]),
        (HPC7G, "us-east-1a", ["--region", "did you mean us-east-1?"]),
        (HPC7G, "us-west-1", ["--region", "not offered", "eu-west-1"]),
    ],
)
def test_a_refusal_names_the_option_and_writes_nothing(tmp_path, instance_type, region, words):
    result = init(tmp_path / "lab", instance_type, region)

    assert result.exit_code == 1
    assert [word for word in words if word not in result.stderr] == []
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["__main__.py", "requirements.txt", "Pulumi.yml"])
def test_nothing_is_overwritten(tmp_path, name):
    (tmp_path / name).write_text("mine")
    result = init(tmp_path)

    assert (result.exit_code, name in result.stderr) == (1, True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "mine"}


def test_a_repositorys_gitignore_stays(tmp_path):
    (tmp_path / ".gitignore").write_text("mine")

    assert "kubeconfig.json." in init(tmp_path).output
    assert (tmp_path / ".gitignore").read_text() == "mine"


def test_a_full_disk_leaves_no_half_project(tmp_path, monkeypatch):
    real_open = Path.open

    def open_or_fail(path, *arguments, **keywords):
        if path == tmp_path / "requirements.txt":
            raise OSError(errno.ENOSPC, "No space left on device")
        return real_open(path, *arguments, **keywords)

    monkeypatch.setattr(Path, "open", open_or_fail)

    assert "No space left" in init(tmp_path).stderr
    assert list(tmp_path.iterdir()) == []


def test_a_terminal_is_asked_for_what_is_missing(tmp_path, monkeypatch, capsys):
    answers = io.StringIO(f"hpc7g\n{HPC7G}\neu-west-1\n")
    answers.isatty = lambda: True
    monkeypatch.setattr(sys, "stdin", answers)
    with pytest.raises(SystemExit, match="0"):
        main(["init", str(tmp_path)])

    assert "is offered in ap-northeast-1, eu-west-1" in capsys.readouterr().out
    assert config_in(tmp_path)["aws:region"] == "eu-west-1"


def test_a_script_is_not_asked(tmp_path):
    result = CliRunner().invoke(main, ["init", str(tmp_path), "--type", HPC7G], input="us-east-1\n")

    assert (result.exit_code, "--region" in result.stderr) == (2, True)
