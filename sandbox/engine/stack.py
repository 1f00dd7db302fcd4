"""A copy of a Pulumi project, and the real `pulumi` command that runs on it."""

from __future__ import annotations

import json
import re
import shlex
import subprocess
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import yaml

from sandbox.engine.backend import FileBackend
from sandbox.engine.project import Project, placeholders
from sandbox.processes import SandboxError, running

# Lines that repeat, and the engine's notes on finding the stand-ins.
_CHATTER = re.compile(
    r"^@ |^ \+ .* creating \(|^Diagnostics:|^  pulumi:pulumi:Stack .*:$|using pulumi-resource-\w+ from \$PATH"
)


class Stack:
    def __init__(
        self,
        project: Path,
        name: str,
        folder: Path,
        env: Mapping[str, str],
        venv: Path,
        sync_nodes: Callable[[], None],
    ) -> None:
        self.name, self.folder, self._sync_nodes = name, folder, sync_nodes
        self.env = {**env, "PULUMI_BACKEND_URL": folder.as_uri()}
        original = Project(project)
        self.file = original.copy(name, folder, venv)
        self.placeholders = placeholders(self.file)
        self.file.touch()
        self._backend = FileBackend(folder, str(original.settings["name"]), name)
        if self.placeholders:
            self.pulumi("stack", "init", name)  # It adds the salt to the stack file.
            self._encrypt_placeholders()
        else:
            self._backend.create_stack(Path(env["PULUMI_HOME"]))

    def _encrypt_placeholders(self) -> None:
        """Replaces each secret with its placeholder, encrypted, so that Pulumi still treats it as one."""
        text, keys = self.file.read_text(), {old: f"sandbox:s{n}" for n, old in enumerate(self.placeholders)}
        self.configure({})
        pairs = (f"--secret={key}={self.placeholders[old]}" for old, key in keys.items())
        self.pulumi("config", "set-all", *pairs)
        config = yaml.safe_load(self.file.read_text())["config"]
        for old, key in keys.items():
            text = text.replace(old, config[key]["secure"])
        self.file.write_text(text)

    def write_launcher(self, path: Path) -> None:
        """Writes a script that runs `pulumi` on this copy, from any terminal."""
        command = ["env", "-i", *(f"{name}={value}" for name, value in self.env.items()), "pulumi"]
        path.write_text(f'#!/bin/sh\ncd {shlex.quote(str(self.folder))} && exec {shlex.join(command)} "$@"\n')
        path.chmod(0o755)

    def pulumi(self, *arguments: str, show: bool = False) -> str:
        """Runs `pulumi` and returns its output, or with `show` prints it. A failure raises with it."""
        command = ["pulumi", *arguments, "--non-interactive"]
        with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
            with running(command, self.env, subprocess.PIPE if show else out, err, self.folder) as process:
                for line in process.stdout or ():
                    if not _CHATTER.search(line):
                        print(line, end="", flush=True)
                process.wait()
            if arguments[0] == "up":
                self._sync_nodes()  # On EKS, a group's nodes have joined by the time that `up` returns.
            out.seek(0)
            err.seek(0)
            if process.returncode:
                raise SandboxError(f"{out.read()}{err.read()}`pulumi {arguments[0]}` failed.")
            return out.read()

    def configure(self, config: Mapping[str, object]) -> None:
        settings = (yaml.safe_load(self.file.read_text()) or {}) | {"config": dict(config)}
        self.file.write_text(yaml.safe_dump(settings))

    def up(self) -> None:
        self.pulumi("up", "--yes", "--skip-preview")

    def preview(self, *flags: str) -> list[dict[str, Any]]:
        """The steps that would change something."""
        steps = json.loads(self.pulumi("preview", "--json", *flags))["steps"]
        return [step for step in steps if step["op"] not in ("same", "refresh", "read")]

    def destroy(self) -> None:
        self.pulumi("destroy", "--yes", "--skip-preview")

    def outputs(self) -> dict[str, Any]:
        return dict(json.loads(self.pulumi("stack", "output", "--json")))

    def state(self) -> list[dict[str, Any]]:
        return self._backend.resources()
