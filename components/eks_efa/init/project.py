"""The files of a new project, and writing them all or none."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from string import Template

from eks_efa.findings import Refusal
from eks_efa.init.requirement import installed_requirement
from eks_efa.init.stack import STACK, first_stack
from eks_efa.package_files import read_package_file
from eks_efa.plan.cluster.model import ClusterPlan
from eks_efa.yaml_file.dump import dump_documents

_LONGEST_NAME = 30
_DEFAULT_NAME = "efa"
_SETTING_PREFIXES = ("aws", "kubernetes", "pulumi")  # A project's name is the prefix of its own settings.
_OTHER_PROJECT_FILES = ("Pulumi.json", "Pulumi.yml")
_IGNORED = (".venv/", "__pycache__/", ".pytest_cache/", "kubeconfig.json")


@dataclass(frozen=True)
class NewProject:
    files: Mapping[str, str]  # Text by name.
    plan: ClusterPlan
    notes: tuple[str, ...]


def new_project(folder: Path, instance_type: str, region: str) -> NewProject:
    name = _project_name(folder)
    stack, requirement = first_stack(f"{name}-{STACK}", instance_type, region), installed_requirement()
    settings = {
        "name": name,
        "description": "An Amazon EKS cluster whose nodes talk over EFA",
        "runtime": {"name": "python", "options": {"virtualenv": ".venv"}},
        # An edit to an autoscaled group sends EKS the size in Pulumi's state, which must be the live one.
        "options": {"refresh": "always"},
    }
    (group,) = stack.plan.groups
    test = Template(read_package_file("init/templates/test_cluster.py.template"))
    files = {
        "Pulumi.yaml": dump_documents([settings]),
        f"Pulumi.{STACK}.yaml": stack.text,
        "__main__.py": read_package_file("init/templates/__main__.py.template"),
        "test_cluster.py": test.substitute(stack=STACK, group=group.name, efas=group.node.efas),
        "requirements.txt": f"{requirement.line}\npytest\n",
    }
    notes = [*stack.todos, *requirement.notes]
    if os.path.lexists(folder / ".gitignore"):  # As in a repository that was just made.
        notes.append(f"Your .gitignore is unchanged. It should list {', '.join(_IGNORED)}.")
    else:
        files[".gitignore"] = "".join(f"{pattern}\n" for pattern in _IGNORED)
    return NewProject(files, stack.plan, tuple(notes))


def _project_name(folder: Path) -> str:
    """The folder's name, reduced to what both Pulumi and EKS accept."""
    words = re.findall(r"[a-z0-9]+", Path(os.path.realpath(folder)).name.lower())
    name = "-".join(words)[:_LONGEST_NAME].rstrip("-")
    return name if name and name not in _SETTING_PREFIXES else _DEFAULT_NAME


def write_project(folder: Path, files: Mapping[str, str]) -> None:
    if taken := [name for name in (*files, *_OTHER_PROJECT_FILES) if os.path.lexists(folder / name)]:
        reason = f"It already holds {', '.join(taken)}, and nothing is overwritten."
        raise _refusal(folder, reason, "name a new folder. A project that exists can import eks_efa itself.")
    written = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            with (folder / name).open("x", encoding="utf-8") as file:
                written.append(folder / name)
                file.write(text)
    except OSError as error:
        for path in written:
            path.unlink()
        raise _refusal(folder, f"It cannot be written: {error.strerror}.", "name another folder.") from None


def _refusal(folder: Path, reason: str, fix: str) -> Refusal:
    return Refusal.of("output-file", reason, fix, at=("FOLDER",), value=str(folder))
