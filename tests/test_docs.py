"""The manual's samples run, its links lead somewhere, and what is generated is current.

The text after a block's opening fence says what is done with it:

    yaml          It is deployed, as a stack file or as keys of the cluster.
    yaml other    It is only parsed. This is for manifests and other tools' files.
    python        It is run under mocks. A fragment is marked `py`.
    console       Its command is run, and must print the rest.
"""

import json
import re

import jsonschema
import pytest
import yaml
from click.testing import CliRunner

from eks_efa.cli import main
from scripts import generate_reference
from tests.helpers import ROOT, STACKS, cluster, group
from tests.samples import config_of_sample, deploy_yaml_sample, run_python_sample

PAGES = sorted(path for pattern in ("*.md", "docs/*.md", "benchmarks/*.md") for path in ROOT.glob(pattern))
SCHEMA = json.loads((ROOT / "docs/stack.schema.json").read_text())


def samples(language):
    return [
        pytest.param(text, id=f"{page.name}-{index}")
        for page in PAGES
        for index, text in enumerate(
            re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
        )
    ]


@pytest.mark.parametrize("text", samples("yaml"))
def test_a_stack_file_or_part_of_one_deploys(text, tmp_path):
    jsonschema.validate({"config": config_of_sample(text)}, SCHEMA)
    deployed, listed = deploy_yaml_sample(text, tmp_path)
    assert deployed == listed


def test_other_yaml_parses():
    for sample in samples("yaml other"):
        assert list(yaml.safe_load_all(sample.values[0])), sample.id


@pytest.mark.parametrize("text", samples("python"))
def test_a_python_sample_runs(text):
    made, tests = run_python_sample(text)
    assert tests or made.all("NodeGroup")


@pytest.mark.parametrize("text", samples("console"))
def test_shown_output_is_real(text, monkeypatch):
    monkeypatch.chdir(ROOT)
    command, _, shown = text.partition("\n")
    assert CliRunner().invoke(main, command.removeprefix("$ eks-efa ")).stdout == shown


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_the_key_reference_and_the_schema_are_current():
    for path, text in generate_reference.files().items():
        assert path.read_text() == text, "run `make generate`"


@pytest.mark.parametrize("path", STACKS.values(), ids=STACKS)
def test_the_schema_takes_each_stack(path):
    assert list(jsonschema.Draft202012Validator(SCHEMA).iter_errors(yaml.safe_load(path.read_text()))) == []


@pytest.mark.parametrize(
    "keys", [{"sise": 2}, {"os": "al3"}, {"size": -1}, {"diskGib": 5}, {"plugins": {"x": False}}]
)
def test_the_schema_flags_mistakes(keys):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"config": {"eks-efa:cluster": cluster(group(**keys))}}, SCHEMA)
