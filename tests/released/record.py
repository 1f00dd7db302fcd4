"""Records a release, in a clean checkout of it: `.venv/bin/python -m tests.released.record v0.2`."""

import json
import re
import shutil
import sys

import yaml

from eks_efa.rules import RULES
from sandbox.world import start
from tests.helpers import ROOT
from tests.released import interface, jobs, resources

# Their YAML is eksctl's and Image Builder's.
OTHER_FORMATS = ("eksctl.md", "windows-script.md")


class Dumper(yaml.SafeDumper):
    def represent_str(self, text):
        return self.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)

    def ignore_aliases(self, data):
        return True


Dumper.add_representer(str, Dumper.represent_str)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def write_yaml(path, data):
    write(path, yaml.dump(data, Dumper=Dumper, default_flow_style=None, width=200))


def write_lines(path, lines):
    write(path, "".join(f"{line}\n" for line in sorted(set(lines))))


def record_manual(folder, checkout=ROOT):
    """Copies the manual's Python and YAML samples, and the examples."""
    for page in (checkout / "README.md", *checkout.glob("docs/*.md")):
        for language, suffix in (("python", "py"), ("yaml", "yaml")):
            samples = re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
            for index, text in enumerate(samples):
                if language == "python" or page.name not in OTHER_FORMATS:
                    write(folder / f"manual/{page.stem}-{index}.{suffix}", text)
    shutil.copytree(checkout / "examples", folder / "examples", dirs_exist_ok=True)


def record_resources(folder):
    for name in resources.NAMES:
        made = resources.deploy(name)
        described = {
            resources.short(resource.urn): resources.described(made, resource) for resource in made.resources
        }
        record = {"lookups": len(made.lookups), "outputs": made.outputs, "resources": described}
        write_yaml(folder / f"resources/{name}.yaml", record)


def record_jobs(folder):
    for name in jobs.JOBS:
        write_yaml(folder / f"jobs/{name}.yaml", jobs.printed_job(name))
    for stack in jobs.VERIFIED:
        write_yaml(folder / f"verify/{stack}.yaml", jobs.verify_objects(stack))


def record_deployment(folder, name):
    with start() as world:
        world.cloud.account = resources.account()
        stack = world.stack(name, resources.HERE)
        stack.up()
        state = [
            {key: resource[key] for key in resource if key not in ("sourcePosition", "created", "modified")}
            for resource in stack.state()
        ]
        lines = ",\n".join(json.dumps(resource, separators=(",", ":")) for resource in state)
        write(folder / f"state/{name}.json", f"[\n{lines}\n]\n")
        write(folder / f"outputs/{name}.json", stack.pulumi("stack", "output", "--json"))
        if name == "deployed":
            report = interface.report_of_a_missing_node(world, stack)
            write_lines(folder / "verify.txt", interface.fields(report, "verify --json: "))


if __name__ == "__main__":
    release = resources.HERE / sys.argv[1]
    record_manual(release)
    record_resources(release)
    record_jobs(release)
    write_lines(release / "interface.txt", interface.lines())
    write_lines(release / "rule_ids.txt", RULES)
    for deployed in resources.DEPLOYED:
        record_deployment(release, deployed)
