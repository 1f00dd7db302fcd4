import json
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from eks_efa.cli.from_eksctl import from_eksctl
from eks_efa.findings import Refusal
from tests.eksctl.samples import FIXTURES, METADATA, config

FULL, TEMPLATE = str(FIXTURES / "full.yaml"), str(FIXTURES / "template.yaml")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return CliRunner().invoke(from_eksctl, arguments, catch_exceptions=False)


@pytest.mark.parametrize("folder", [".", "stacks"])
def test_the_file_is_named_after_the_cluster(folder):
    Path(folder).mkdir(exist_ok=True)
    result, path = run(FULL), Path(folder, "Pulumi.weather.yaml")
    assert result.exit_code == 0
    assert yaml.safe_load(path.read_text())["config"]["aws:region"] == "us-east-2"
    assert "vpc.subnets.public (line 28)" in result.stdout
    assert result.stdout.endswith(f"Wrote {path}, with no to-do.\n")


@pytest.mark.parametrize(("name", "stack"), [("../../a b", "a-b"), ("${NAME}", "mine"), ("/", "mine")])
def test_a_name_is_never_a_path(name, stack):
    Path("mine.yaml").write_text(yaml.safe_dump(config(metadata=METADATA | {"name": name})))
    assert run("mine.yaml").exit_code == 3
    assert {path.name for path in Path().iterdir()} == {"mine.yaml", f"Pulumi.{stack}.yaml"}


def test_only_force_overwrites():
    Path("out.yaml").write_text("mine")
    with pytest.raises(Refusal, match="--force"):
        run(FULL, "-o", "out.yaml")
    assert Path("out.yaml").read_text() == "mine"
    assert run(FULL, "-o", "out.yaml", "--force").exit_code == 0
    assert "weather" in Path("out.yaml").read_text()


def test_with_a_dash_the_report_goes_to_standard_error():
    result = run(TEMPLATE, "-o", "-")
    assert result.exit_code == 3
    assert yaml.safe_load(result.stdout)["config"]["aws:region"] == "<TODO>"
    assert "11 to-dos" in result.stderr
    assert json.loads(run(TEMPLATE, "-o", "-", "--json").stderr)["file"] is None
    assert list(Path().iterdir()) == []


def test_json():
    report = json.loads(run(TEMPLATE, "--json").stdout)
    assert list(report) == ["file", "todos", "warnings", "notCarried", "differences"]
    lines = Path(report["file"]).read_text().split("\n")
    assert lines[report["todos"][0]["line"] - 1] == "  aws:region: <TODO>"


def test_the_report_has_no_control_characters():
    Path("mine.yaml").write_text(yaml.safe_dump(config({"name": "${A}\x1b[2J"})))
    assert "${A}\\x1b[2J" in run("mine.yaml").stdout


def test_a_refusal_writes_nothing():
    with pytest.raises(Refusal, match="cannot be read"):
        run("missing.yaml")
    assert list(Path().iterdir()) == []


def test_usage():
    assert run().exit_code == 2
    text = run("--help").stdout
    assert "Example:" in text
    assert max(map(len, text.splitlines())) <= 80
