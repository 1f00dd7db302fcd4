"""`make sandbox`: deploys a stack on this machine, and shows its nodes."""

from __future__ import annotations

import runpy
import shlex
import signal
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import click
from rich import box
from rich.console import Console
from rich.table import Table

from eks_efa.plan.group.node import GROUP_LABEL
from eks_efa.testing import Account
from sandbox import training_demo
from sandbox import world as sandbox
from sandbox.aws.account import account_for
from sandbox.engine.project import Project
from sandbox.engine.stack import Stack
from sandbox.kubernetes import access, claims
from sandbox.kubernetes.api import Object
from sandbox.processes import SandboxError

_WHAT_IS_REAL = """\
Real:    Pulumi's engine, this program and its stack file; the Terraform AWS
         provider's checks; Kubernetes 1.34's API, controllers and scheduler.
Made up: the AWS account, the insides of eks.Cluster, and the nodes. No
         container runs, and nothing reaches AWS.
Pulumi's three provider plugins are stand-ins, which join these parts."""

_WHAT_IS_REAL_WITH_PODS = """\
Real:    Pulumi's engine, this program and its stack file; the Terraform AWS
         provider's checks; Kubernetes 1.34, with its kubelets and containers.
Made up: the AWS account, the insides of eks.Cluster, the nodes' hardware and
         every image. TCP stands in for EFA, and nothing reaches AWS.
Pulumi's three provider plugins are stand-ins, which join these parts."""

_console = Console(highlight=False, markup=False, soft_wrap=True)


def _step(text: str) -> None:
    _console.print(f"\n==> {text}", style="bold")


def _nodes(world: sandbox.World) -> Table:
    plugins = defaultdict(list)
    for pod in world.api.all("v1", "Pod"):
        if app := pod["metadata"].get("labels", {}).get("app.kubernetes.io/name"):
            plugins[pod["spec"].get("nodeName")].append(app.removesuffix("-device-plugin"))
    headings = ("Node", "Type", "Plugin pods", "Advertises")
    table = Table(*headings, box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for column in table.columns:
        column.overflow = "fold"
    for node in world.api.all("v1", "Node"):
        name, labels, has = (
            node["metadata"]["name"],
            node["metadata"]["labels"],
            node["status"]["allocatable"],
        )
        devices = [
            f"{key}: {has[key]}" for key in has if "/" in key or (key.startswith("huge") and has[key] != "0")
        ]
        pods = "\n".join(sorted(plugins[name]))
        table.add_row(
            name, labels["node.kubernetes.io/instance-type"], pods or "-", "\n".join(devices) or "-"
        )
    return table


def _jobs(outputs: object) -> Iterator[Object]:
    """Finds each group's `job`, wherever the program exported it."""
    if isinstance(outputs, dict) and {"nodeSelector", "tolerations", "resources"} <= outputs.keys():
        yield outputs
    elif isinstance(outputs, dict | list):
        for value in outputs.values() if isinstance(outputs, dict) else outputs:
            yield from _jobs(value)


def _schedule_pods(world: sandbox.World, outputs: Object) -> None:
    _step("Scheduling a pod that asks for a whole node of each group")
    with_nodes = {node["metadata"]["labels"].get(GROUP_LABEL) for node in world.api.all("v1", "Node")}
    jobs = {job["nodeSelector"].get(GROUP_LABEL): job for job in _jobs(outputs)}
    for group, job in jobs.items():
        asks = ", ".join(f"{key}: {amount}" for key, amount in job["resources"]["limits"].items())
        node = world.schedule(group, job) if group in with_nodes else "no node, as the group has none"
        _console.print(f"{group} ({asks or 'no devices'}) -> {node}")
        # It would keep the node from the user's own jobs.
        world.api.delete(
            {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": group, "namespace": "default"}}
        )
    if not jobs:
        _console.print("Skipped: the program exports no group's `outputs` or `job`.")
    if world.api.all("v1", "PersistentVolumeClaim"):
        _step("Binding the claims, and scheduling a pod that mounts them")
        for line in claims.demonstrate(world.api, outputs):
            _console.print(line)


def _train(world: sandbox.World, stack: Stack) -> None:
    if left_out := world.nodes.left_out():
        limit = f"the sandbox runs at most {world.nodes.max_nodes}, and none with Windows"
        _console.print(f"{len(left_out)} of the stack's nodes were not started: {limit}.")
    _step("Running a PyTorch job")
    env = world.shell_environment() | {"HOME": str(stack.folder)}
    for line in training_demo.run(world.api, stack.outputs(), env):
        _console.print(line)


def _show_rehearsals(world: sandbox.World) -> None:
    _step("To run a script of your own, once the variables below are set:")
    launch = "--launcher torchrun --processes-per-node 1"
    _console.print(f"eks-efa submit GROUP --image any --code . {launch} -- train.py")
    for claim in world.api.all("v1", "PersistentVolumeClaim"):
        if claim["spec"].get("volumeName"):
            namespace, name = claim["metadata"]["namespace"], claim["metadata"]["name"]
            _console.print(f"The claim {namespace}/{name} is {world.nodes.claim_folder(namespace, name)}")
    _step("To rehearse a failure:")
    _console.print("sandbox-node kill NODE      # Or disconnect, or cut-efa. revive undoes each.")


def _show_researchers(world: sandbox.World) -> None:
    if not (members := access.team_members(world.cloud)):
        _step("To work as a researcher, start a stack that gives a namespace `editors`, like STACK=team.")
        return
    _step("To work as a researcher instead, with the rights that were deployed at the start:")
    for arn, groups in members.items():
        path = shlex.quote(str(world.kubeconfig_of(arn)))
        _console.print(f"export KUBECONFIG={path}  # {', '.join(groups)}")


def _stay_up(world: sandbox.World, stack: Stack, *, pods: bool) -> None:
    launcher = world.kubeconfig.with_name("sandbox-pulumi")
    stack.write_launcher(launcher)
    _step("The sandbox stays up until Ctrl-C. To rehearse an edit in another terminal:")
    _console.print(f"$EDITOR {shlex.quote(str(stack.file))}")
    _console.print(f"{shlex.quote(str(launcher))} preview")
    if pods:
        _show_rehearsals(world)
    _step("To use the cluster with kubectl and eks-efa:")
    env = world.shell_environment()
    path = shlex.quote(env.pop("PATH"))
    settings = shlex.join(f"{name}={value}" for name, value in env.items())
    _console.print(f'export {settings} PATH={path}:"$PATH"')
    # With the outputs, as a program of separate node groups leaves no description in the cluster.
    _console.print(f"{shlex.quote(str(launcher))} stack output --json | eks-efa verify --outputs -")
    _console.print("kubectl get nodes,pods -A")
    _show_researchers(world)
    signal.pause()


def _demonstrate(project: Project, name: str, account: Account, *, keep: bool, pods: bool) -> None:
    _console.print(_WHAT_IS_REAL_WITH_PODS if pods else _WHAT_IS_REAL)
    _step("Starting Kubernetes and the Terraform AWS provider")
    with sandbox.start(pods=pods) as world:
        world.cloud.account = account
        stack = world.stack(name, project.folder, project.venv or Path(sys.prefix))
        if stack.placeholders:
            _console.print("The stack's secrets are not read. Each is replaced by a secret placeholder.")
        _step(f"pulumi up -s {name}")
        stack.pulumi("up", "-s", name, "--yes", "--skip-preview", "--suppress-outputs", show=True)
        for warning in dict.fromkeys(world.cloud.warnings):
            _console.print(f"Not checked: {warning}")
        _step("Adding nodes from the deployed node groups and launch templates")
        world.kubelets.settle()
        _console.print(_nodes(world), soft_wrap=False)
        if pods:
            _train(world, stack)
        else:
            _schedule_pods(world, stack.outputs())
        if keep:
            _stay_up(world, stack, pods=pods)


def _stack_name(project: Project, name: str | None) -> str:
    if (runtime := project.runtime["name"]) != "python":
        raise SandboxError(f"The sandbox runs Python programs only, and this project's runtime is {runtime}.")
    names = list(project.stack_files)
    if project.folder == sandbox.CHECKOUT:
        name = name or "hpc7g-dev"
    if name in names or (len(names) == 1 and not name):
        return name or names[0]
    problem = f"has no Pulumi.{name or 'NAME'}.yaml" if name or not names else "has several stacks"
    fix = f"Set STACK to one of {', '.join(names)}." if names else "Add one that sets aws:region."
    raise SandboxError(f"{project.stack_folder} {problem}. {fix}")


def _account(file: Path | None, stack_file: Path) -> Account:
    if file is None:
        return account_for(stack_file)
    if not isinstance(account := runpy.run_path(str(file)).get("account"), Account):
        raise SandboxError(f"{file} must set `account` to an eks_efa.testing.Account.")
    return account


def _interrupt(*_: object) -> None:
    for number in _ENDING_SIGNALS:
        signal.signal(number, signal.SIG_IGN)  # A second Ctrl-C must not cut the clean-up short.
    raise KeyboardInterrupt


_ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@click.command(help=__doc__)
@click.argument("stack", required=False)
@click.option(
    "--project",
    "folder",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    default=sandbox.CHECKOUT,
    help="The folder of a Pulumi project of your own.",
)
@click.option(
    "--account",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A Python file whose `account`, an eks_efa.testing.Account, says what exists in AWS.",
)
@click.option("--keep", is_flag=True, help="Stay up for kubectl and pulumi.")
@click.option("--pods", is_flag=True, help="Start real kubelets, and run a PyTorch job on them.")
def main(stack: str | None, folder: Path, account: Path | None, keep: bool, pods: bool) -> None:
    for number in _ENDING_SIGNALS:
        signal.signal(number, _interrupt)
    try:
        project = Project(folder)
        name = _stack_name(project, stack)
        _demonstrate(project, name, _account(account, project.stack_files[name]), keep=keep, pods=pods)
    except SandboxError as error:
        raise click.ClickException(str(error)) from None
    except KeyboardInterrupt:
        _step("Stopped. Nothing is left running.")
        sys.exit(0 if keep else 130)
    _step("Done. Nothing is left running. KEEP=1 keeps the sandbox up for kubectl.")


main()
