"""Lists keys, defaults, flags, exit codes and JSON fields. A later release may add lines, and loses none."""

import inspect
import json
import subprocess
import sys
import tempfile
import typing
from pathlib import Path

from click.testing import CliRunner
from pydantic import BaseModel

from eks_efa import ClusterSpec
from eks_efa.cli import main

HERE = Path(__file__).parent
# Maps whose keys are the user's own names, or data.
_MAPS = {"nodeGroups", "labels", "allocatable", "plugins", "nodeSelector", "limits", "requests", "zones"}
_MAPS |= {"nodeSubnets", "controlPlaneSubnets"}


def keys(model=ClusterSpec, path="key "):
    """Yields each key of a stack file, its default, and whether it is required."""
    for name, field in model.model_fields.items():
        key = path + (field.alias or name)
        yield key
        if not field.is_required():
            yield f"{key} is optional"
        if isinstance(field.default, str | int):
            yield f"{key} defaults to {field.default!r}"
        for inner in _models(field.annotation):
            yield from keys(inner, f"{key}.")


def _models(annotation):
    if inspect.isclass(annotation) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in typing.get_args(annotation):
        yield from _models(argument)


def flags():
    for name, command in main.commands.items():
        for parameter in command.params:
            kind = "flag" if getattr(parameter, "is_flag", False) else "value"
            yield from (f"eks-efa {name} {option} is a {kind}" for option in parameter.opts)


def fields(data, path):
    """Yields the path of every field of a JSON document."""
    if isinstance(data, dict):
        for key, value in data.items():
            inner = f"{path}.{'NAME' if path.rpartition('.')[2] in _MAPS else key}"
            yield inner
            yield from fields(value, inner)
    elif isinstance(data, list):
        for item in data:
            yield from fields(item, f"{path}[]")


def command_results():
    mixed = HERE / "stacks/Pulumi.mixed.yaml"
    with tempfile.TemporaryDirectory() as folder:

        def edited(name, old, new):
            (path := Path(folder, f"Pulumi.{name}.yaml")).write_text(mixed.read_text().replace(old, new))
            return path

        commands = {
            "plan": ["plan", "-s", mixed],
            "plan in a VPC": ["plan", "-s", HERE / "stacks/Pulumi.existing-vpc.yaml"],
            "plan of a bad key": ["plan", "-s", edited("key", "size: 2", "sise: 2")],
            "plan of a bad file": ["plan", "-s", edited("file", "config:", "config: [")],
            "plan with no stack": ["plan"],
            "plan of a restart": ["plan", "-s", mixed, "--against", edited("tag", "research", "other")],
            "plan of a downgrade": ["plan", "-s", edited("older", "1.35", "1.34"), "--against", mixed],
            "types": ["types", "p5.48xlarge", "--region", "us-east-2"],
            "from-eksctl": ["from-eksctl", HERE / "eksctl.yaml", "-o", Path(folder, "Pulumi.old.yaml")],
        }
        for title, words in commands.items():
            result = CliRunner().invoke(main, [*map(str, words), "--json"], catch_exceptions=False)
            yield f"{title} exits with {result.exit_code}"
            yield from fields(json.loads(result.stdout or "{}"), f"{words[0]} --json: ")


def report_of_a_missing_node(world, stack):
    world.kubelets.settle()
    world.api.delete(world.api.all("v1", "Node")[0])
    command = [Path(sys.executable).with_name("eks-efa"), "verify", "-s", stack.file, "--json"]
    env = {"PATH": stack.env["PATH"], "HOME": stack.env["HOME"], "KUBECONFIG": str(world.kubeconfig)}
    env["AWS_EC2_METADATA_DISABLED"] = "true"
    return json.loads(subprocess.run(command, env=env, capture_output=True).stdout)


def lines():
    return sorted({*keys(), *flags(), *command_results()})
