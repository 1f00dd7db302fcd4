"""Finds the Pulumi project, and a stack's file in it."""

# ruff: noqa: PTH110, PTH112, PTH113 (Path's tests raise on a name that is too long, and in a folder that is closed)
from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from eks_efa.findings import Finding, Refusal, choose
from eks_efa.yaml_file import read_documents

_EXTENSIONS = (".json", ".yaml", ".yml")  # In the order in which Pulumi looks for a project's file.


class Project(NamedTuple):
    path: Path  # Of Pulumi.yaml.
    settings: Mapping[str, Any]

    @property
    def stack_folder(self) -> Path:
        config = self.settings.get("config")  # As text, it is the old name of stackConfigDir.
        folder = self.settings.get("stackConfigDir") or (config if isinstance(config, str) else ".")
        return self.path.parent / str(folder)

    def stack_file(self, name: str) -> Path:
        """The only file that Pulumi reads for a stack. It has the project file's extension."""
        return self.stack_folder / f"Pulumi.{name}{self.path.suffix}"


def find_project(start: Path) -> Project | None:
    """The nearest project at or above a folder."""
    for folder in (start, *start.parents):
        for path in filter(os.path.isfile, (folder / f"Pulumi{extension}" for extension in _EXTENSIONS)):
            settings = read_documents(path)[0].data
            return Project(path, settings if isinstance(settings, Mapping) else {})
    return None


def find_stack_file(stack: str) -> Path:
    """`stack` is a path, `-` for standard input, or a stack of the project that holds the current folder."""
    is_file = os.path.exists(stack) and not os.path.isdir(stack)
    if stack == "-" or stack.endswith(_EXTENSIONS) or (is_file and "/" in stack):
        return Path(stack)
    here = _current_folder()
    project = find_project(here) or Project(here / "Pulumi.yaml", {})
    name = stack.rpartition("/")[2]  # Of organization/project/stack.
    path = project.stack_file(name)
    if os.path.isfile(path):
        return path
    if is_file:
        return Path(stack)
    names = sorted(found.stem.removeprefix("Pulumi.") for found in path.parent.glob(f"Pulumi.*{path.suffix}"))
    fix = choose(name, names) if names else "run this in a Pulumi project, or give a stack file's path."
    if ignored := _namesakes(path):
        fix = f"rename {ignored[0].name}. Pulumi ignores it, as the project's file is {project.path.name}."
    raise Refusal.of("stack-file", f"{path.parent} has no {path.name}.", fix)


def check_ignored_files(path: Path) -> Iterator[Finding]:
    """Warns of each file that has this stack's name, and an extension that Pulumi does not read."""
    name = path.stem.removeprefix("Pulumi.")
    project = find_project(path.absolute().parent) if name != path.stem else None
    if not project or project.stack_folder.resolve() != path.parent.resolve():
        return
    read = project.stack_file(name)
    for ignored in _namesakes(read):
        reason = f"Pulumi ignores {ignored.name}. Beside {project.path.name} it reads {read.name}."
        fix = f"keep the settings in {read.name} alone."
        yield Finding("warning", (), None, reason, fix, id="setting-ignored")


def _namesakes(path: Path) -> list[Path]:
    others = (path.with_suffix(extension) for extension in _EXTENSIONS if extension != path.suffix)
    return list(filter(os.path.isfile, others))


def _current_folder() -> Path:
    try:
        return Path.cwd()
    except OSError as error:
        reason = f"The current folder cannot be read: {error.strerror}."
        fix = "change to the project's folder."
        raise Refusal.of("stack-file", reason, fix) from None
