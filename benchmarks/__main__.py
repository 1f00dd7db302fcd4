"""Compares a preview with a bare program's, and `eks-efa plan` with the preview. See README.md."""

from __future__ import annotations

import json
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import click
import yaml

from benchmarks import chain, yardstick
from benchmarks.measure import Sample, measure
from eks_efa.cli.output import show_table
from sandbox import world as sandbox
from sandbox.aws.account import account_for
from sandbox.processes import SandboxError

_REGION = "us-east-2"
# The heaviest kind of group: 32 interfaces, a MIME document and two DaemonSets.
_GROUP = {"instanceType": "p5.48xlarge", "zone": "use2-az2", "size": 1, "os": "al2023"}
_PREVIEW = ("pulumi", "preview", "--non-interactive")
_CASES = (("plain", 1), ("plain", 30), ("plain", 300), ("all features", 1), ("all features", 30))

Spec = dict[str, Any]


class Result(NamedTuple):
    resources: int
    lookups: int
    seconds: float
    bare_seconds: float
    mib: float
    bare_mib: float
    plan_seconds: float


def _plain(groups: int) -> Spec:
    return {"version": "1.35", "nodeGroups": [{"name": f"g{index}"} | _GROUP for index in range(groups)]}


def _with_all_features(groups: int) -> Spec:
    """The `llm` stack, with the features that it lacks, and autoscaled groups beside its own."""
    stack = yaml.safe_load((sandbox.CHECKOUT / "stacks/Pulumi.llm.yaml").read_text())
    spec: Spec = stack["config"]["eks-efa:cluster"]
    scaled = {"size": {"min": 0, "max": 2}, "fastImagePull": True, "update": {"maxUnavailable": 2}}
    spec["nodeGroups"] += [group | scaled for group in _plain(groups)["nodeGroups"]]
    spec["storage"]["models"] = {"s3": "s3://models/released", "namespaces": ["team-a", "team-b"]}
    spec["metrics"]["cloudwatch"] = True
    return spec | {"autoscaler": True, "defaultStorageClass": True, "addons": {"metrics-server": True}}


def _run(world: sandbox.World, spec: Spec, rounds: int) -> Result:
    ours, bare = world.stack("bench"), world.stack("bench")
    for stack in (ours, bare):
        stack.configure({"aws:region": _REGION, "eks-efa:cluster": spec})
    world.cloud.account = account_for(ours.file)
    shutil.copy(Path(__file__).with_name("bare") / "__main__.py", bare.folder)
    resources = yardstick.resources(spec, _REGION, account_for(ours.file))
    (bare.folder / "resources.json").write_text(json.dumps(resources))
    plan = (Path(sys.executable).with_name("eks-efa"), "plan", "-s", "bench")
    previews, bare_previews, plans = [], [], []
    for _ in range(rounds):
        bare_previews.append(measure(_PREVIEW, bare.env, bare.folder))
        world.cloud.lookups.clear()
        previews.append(measure(_PREVIEW, ours.env, ours.folder))
        plans += [measure(plan, ours.env, ours.folder) for _ in range(3)]
    if _resources(previews[0]) != _resources(bare_previews[0]):
        raise SandboxError("The bare program registers another number of resources.")
    return Result(
        resources=_resources(previews[0]),
        lookups=len(world.cloud.lookups),
        seconds=min(sample.seconds for sample in previews),
        bare_seconds=min(sample.seconds for sample in bare_previews),
        mib=min(sample.mib for sample in previews),
        bare_mib=min(sample.mib for sample in bare_previews),
        plan_seconds=min(sample.seconds for sample in plans),
    )


def _resources(preview: Sample) -> int:
    return int(re.findall(r"([0-9]+) to create", preview.output)[0])


def _ratios(results: dict[tuple[str, int], Result]) -> Iterator[tuple[str, float, float]]:
    """Each ratio's name, its value and its target."""
    for (kind, groups), result in results.items():
        yield f"Preview time / bare: {kind}, {groups}", result.seconds / result.bare_seconds, 1.2
        yield f"Peak memory / bare: {kind}, {groups}", result.mib / result.bare_mib, 1.2
    for kind in ("plain", "all features"):
        one, some = results[kind, 1], results[kind, 30]
        yield f"Look-ups, 30 groups / 1: {kind}", some.lookups / one.lookups, 1
        yield f"Plan / preview, 1 group: {kind}", one.plan_seconds / one.seconds, 0.1
    one, some, many = (results["plain", groups] for groups in (1, 30, 300))
    yield "Preview time, 300 / 30 groups", many.seconds / some.seconds, many.resources / some.resources
    yield "Plan, 300 groups / 1", many.plan_seconds / one.plan_seconds, 3


@click.command(help=__doc__)
@click.option(
    "--rounds", default=3, show_default=True, help="Each figure is the least of these: noise only adds."
)
def main(rounds: int) -> None:
    results = {}
    with sandbox.start(fast=False) as world:
        for kind, groups in _CASES:
            click.echo(f"Measuring {groups} groups, {kind}", err=True)
            spec = _plain(groups) if kind == "plain" else _with_all_features(groups)
            # A short preview needs more samples for one of them to be undisturbed.
            results[kind, groups] = _run(world, spec, rounds * (3 if groups <= 30 else 1))
    heads = ("Stack", "Groups", "Resources", "Look-ups", "Preview s", "Bare s", "MiB", "Bare MiB", "Plan s")
    figures = [[kind, *(f"{n:.4g}" for n in (groups, *result))] for (kind, groups), result in results.items()]
    show_table(heads, figures)
    click.echo()
    ratios = [*_ratios(results), *chain.report()]
    click.echo()
    rows = [
        (name, f"{ratio:.3f}", f"{most:.2f}", "met" if ratio <= most else "MISSED")
        for name, ratio, most in ratios
    ]
    show_table(("Ratio", "Measured", "At most", ""), rows)
    sys.exit(any(ratio > most for _, ratio, most in ratios))


if __name__ == "__main__":
    main()
