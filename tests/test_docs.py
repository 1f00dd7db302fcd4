"""The manual's samples run, its links lead somewhere, and what is generated is current.

The text after a block's opening fence says what is done with it:

    yaml          It is deployed, as a stack file or as keys of the cluster.
    yaml other    It is only parsed. This is for manifests and other tools' files.
    python        It is run under mocks. A fragment is marked `py`.
    sh            Each `eks-efa` command in it must exist, with those options.
    console       Its command is run, and must print the rest.
"""

import json
import re
import shlex
from pathlib import Path

import click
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


def commands_in(text):
    """The arguments of each `eks-efa` command in some shell lines."""
    lines = re.findall(r"(?m)(?:^|\| )eks-efa (.*?)(?= [|&>]|$)", text.replace("\\\n", " "))
    return [shlex.split(line, comments=True) for line in lines]


@pytest.mark.parametrize("text", [sample for sample in samples("sh") if "eks-efa " in sample.values[0]])
def test_a_shown_command_has_those_options(text):
    for name, *arguments in commands_in(text):
        context = click.Context(main.commands[name])
        context.command.make_parser(context).parse_args(arguments)


def test_the_log_of_an_mpirun_job_is_read_from_pod_0_alone():
    """Its other pods are deleted as it ends, and kubectl fails on a pod that goes after it was listed."""
    texts = [
        *(sample.values[0] for sample in samples("sh")),
        (ROOT / "examples/jobs/all_reduce.py").read_text(),
    ]
    lines = [line for text in texts if "mpirun" in text for line in re.findall("kubectl logs .*", text)]
    assert lines
    assert [line for line in lines if ",batch.kubernetes.io/job-completion-index=0" not in line] == []


def test_the_walk_through_agrees_with_the_project_that_it_makes(tmp_path, monkeypatch):
    page = (ROOT / "docs/getting-started.md").read_text()
    commands = {words[0]: words for words in commands_in(page.replace("~/lab", "."))}
    monkeypatch.chdir(tmp_path)

    def run(*words):
        result = CliRunner().invoke(main, words)
        assert result.exit_code == 0, result.output
        return result.stdout

    def cost():
        return json.loads(run(*commands["plan"], "--json"))["cost"]["hourly"]

    run(*commands["init"])
    assert "eks:CreateCluster" in run(*commands["permissions"])
    assert f"{cost():.2f} US dollars an hour" in page

    stack = Path("Pulumi.dev.yaml")
    stack.write_text(stack.read_text().replace("size: 2", "size: 0"))
    assert f"The rest costs {cost():.2f} dollars" in page


def test_the_researchers_jobs_fit_the_stack_that_their_page_names(monkeypatch):
    page = (ROOT / "docs/researchers.md").read_text()
    jobs = [words[1:] for words in commands_in(page) if words[0] == "submit"]
    monkeypatch.chdir(ROOT / "examples/jobs")

    assert jobs
    assert "stacks/Pulumi.team.yaml" in page
    for job in jobs:
        words = ["job", "-s", str(STACKS["team"]), *(word for word in job if word != "--wait")]
        result = CliRunner().invoke(main, words, env={"HF_TOKEN": "token"})
        assert result.exit_code == 0, result.output


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    """As GitHub derives them from the headings. A comment in a sample is no heading."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken(links, folder, page=None):
    """Those of the links that name no file under `folder`, or no heading in it."""
    found = []
    for link in links:
        path, _, anchor = link.partition("#")
        target = folder / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            found.append(link)
    return found


def links_of(page):
    return re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links(page):
    assert broken(links_of(page), page.parent, page) == []


def test_pages_that_the_code_names_exist():
    files = [
        path
        for folder in ("components", "sandbox", "scripts", "stacks", "examples")
        for suffix in ("py", "sh", "yaml", "yml", "template")
        for path in (ROOT / folder).rglob(f"*.{suffix}")
    ]
    links = {
        link for path in files for link in re.findall(r"\bdocs/[\w-]+\.md(?:#[\w-]+)?", path.read_text())
    }
    assert links
    assert broken(links, ROOT) == []


def test_the_readme_lists_every_page():
    listed = {link.partition("#")[0] for link in links_of(ROOT / "README.md")}
    assert {f"docs/{page.name}" for page in ROOT.glob("docs/*.md")} - listed == set()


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
