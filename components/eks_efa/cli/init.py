"""`eks-efa init`."""

from __future__ import annotations

import shlex
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from eks_efa.cli.output import Line, bullet, finding_lines, show
from eks_efa.findings import Refusal

if TYPE_CHECKING:
    from eks_efa.init.project import NewProject


@click.command(short_help="Write a new Pulumi project with a first stack.")
@click.argument("folder", default=".")
@click.option("--type", "instance_type", metavar="TYPE", help="An instance type from `eks-efa types`.")
@click.option("--region", metavar="REGION", help="The AWS region, such as us-east-1.")
def init(folder: str, instance_type: str | None, region: str | None) -> None:
    """Write a Pulumi project for two nodes of one type, with a unit test.

    FOLDER is the current one by default. The project depends on eks-efa as it
    was installed here. On a terminal, the command asks for what is missing. It
    overwrites nothing, and needs no credentials.

    \b
    Example:
      eks-efa init lab --type hpc7g.16xlarge --region us-east-1
    """
    from eks_efa.init.project import new_project, write_project

    if not folder.strip():
        raise click.UsageError("FOLDER is empty. If it comes from a variable, check that this is set.")
    if not (instance_type and region) and not sys.stdin.isatty():
        raise click.UsageError("Give --type and --region. `eks-efa types` lists the types and their zones.")
    instance_type = _normal(instance_type) if instance_type else _ask_for_type()
    region = _normal(region) if region else _ask_for_region(instance_type)
    project = new_project(Path(folder), instance_type, region)
    write_project(Path(folder), project.files)
    show(_report(Path(folder), project))


def _normal(text: str) -> str:
    return text.strip().lower()


def _ask_for_type() -> str:
    from eks_efa.init.stack import efa_type

    while True:
        answer = _normal(click.prompt("Instance type, such as hpc7g.16xlarge or p5.48xlarge"))
        try:
            return efa_type(answer).name
        except Refusal as refusal:
            show(finding_lines(refusal.findings), err=True)


def _ask_for_region(instance_type: str) -> str:
    from eks_efa.catalog import snapshot
    from eks_efa.init.stack import efa_type

    if offering := snapshot.regions_offering(efa_type(instance_type).name):
        show([f"{instance_type} is offered in {', '.join(offering)}."])
    return _normal(click.prompt("Region"))


def _report(folder: Path, project: NewProject) -> Iterator[Line]:
    from eks_efa.cli.plan_cost import cost_lines

    (group,) = project.plan.groups
    nodes = f"{group.spec.size} x {group.spec.instance_type} in {group.zone}"
    yield f"Wrote a project for {nodes}, as the group {group.name}:", "bold"
    yield from (f"  {folder / name}" for name in project.files)
    yield from cost_lines(project.plan, None)
    yield from finding_lines(project.plan.findings)
    if project.notes:
        yield "\nNotes:", "bold"
        yield from map(bullet, project.notes)
    yield "\nNext (the cost runs from `pulumi up` to `pulumi destroy`):", "bold"
    yield from (f"  {command}" for command in _next_commands(folder))


def _next_commands(folder: Path) -> Iterator[str]:
    from eks_efa.init.stack import STACK

    if folder != Path():
        yield f"cd {shlex.quote(f'./{folder}' if str(folder).startswith('-') else str(folder))}"
    yield "python3 -m venv .venv && . .venv/bin/activate"
    yield "pip install -r requirements.txt && pytest"
    yield f"eks-efa plan -s {STACK}"
    yield f"eks-efa permissions -s {STACK} > policy.json"
    yield f"pulumi login && pulumi stack init {STACK}"
    yield "pulumi up"
    yield "pulumi stack output kubeconfig > kubeconfig.json"
    yield 'export KUBECONFIG="$PWD/kubeconfig.json"'
    yield "eks-efa verify --wait --fabric"
    yield "pulumi destroy"
