"""Reaches the cluster through kubectl, and so signs in exactly as the user does."""

from __future__ import annotations

import json
import os
import re
import shlex
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import urlencode

from pydantic_core import from_json

from eks_efa.kube.errors import GET_KUBECONFIG, NotSetUp, Unreachable, error_from
from eks_efa.kube.views import Kubeconfig, Part, Pod, View
from eks_efa.plan.kubernetes import Manifest

_Part = TypeVar("_Part", bound=Part)
_View = TypeVar("_View", bound=View)
_LOG_LINE = re.compile(r"^\[pod/([^/]+)/[^]]+\] (.*)$", re.MULTILINE)


@dataclass
class Kubectl:
    kubeconfig: str | None = None
    context: str | None = None

    @property
    def command(self) -> list[str]:
        """The start of every command line."""
        flags = {"kubeconfig": self.kubeconfig, "context": self.context}
        return ["kubectl", *(f"--{name}={value}" for name, value in flags.items() if value)]

    def command_line(self, *arguments: str) -> str:
        """A command for the user to paste, which reaches this cluster whatever their default is."""
        return shlex.join([*self.command, *arguments])

    def current_config(self) -> Kubeconfig:
        """The context in use. Ask this first: with no kubeconfig, kubectl would try a local port."""
        paths = [self.kubeconfig] if self.kubeconfig else os.environ.get("KUBECONFIG", "").split(os.pathsep)
        if any(paths) and not any(map(os.path.exists, paths)):  # kubectl would take it for an empty one.
            raise NotSetUp(f"The kubeconfig {paths[0]} does not exist.", GET_KUBECONFIG)
        return Kubeconfig.model_validate_json(self.run("config", "view", "--minify", "--output=json"))

    def server_version(self) -> str:
        return str(json.loads(self.run("get", "--raw=/version"))["gitVersion"])

    def get(self, view: type[_View], kinds: str, *arguments: str) -> list[_View]:
        return [view.model_validate(item) for item in self._items(kinds, *arguments)]

    def list_at(self, view: type[_Part], path: str, **query: str) -> list[_Part]:
        """Reads a collection by its path in the API, with one request.

        `get` first asks what the server offers, and takes seconds to print thousands of objects.
        """
        text = self.run("get", f"--raw={path}?{urlencode(query)}")
        return [view.model_validate(item) for item in from_json(text)["items"]]

    def get_with_pods(self, view: type[_View], kinds: str, *arguments: str) -> tuple[list[_View], list[Pod]]:
        """Reads the objects and then the pods that the same arguments select, in one call."""
        items = self._items(f"{kinds},pods", *arguments)
        return (
            [view.model_validate(item) for item in items if item["kind"] != "Pod"],
            [Pod.model_validate(item) for item in items if item["kind"] == "Pod"],
        )

    def _items(self, *arguments: str) -> list[Any]:
        return list(json.loads(self.run("get", *arguments, "--output=json"))["items"])

    def create(self, manifests: list[Manifest]) -> None:
        items = json.dumps({"apiVersion": "v1", "kind": "List", "items": manifests})
        self.run("create", "--filename=-", stdin=items, seconds=600)

    def logs(self, *arguments: str) -> dict[str, str]:
        """The logs of the selected pods, by pod name. A pod whose node does not answer has none."""
        text = self.run("logs", *arguments, "--prefix", "--tail=-1", "--ignore-errors", seconds=600)
        lines = defaultdict(list)
        for pod, line in _LOG_LINE.findall(text):
            lines[pod].append(f"{line}\n")
        return {pod: "".join(log) for pod, log in lines.items()}

    def run(self, *arguments: str, stdin: str = "", seconds: int = 60) -> str:
        """Returns what kubectl prints, or raises a `KubectlError`."""
        command = [*self.command, *arguments]
        heading = f"`kubectl {' '.join(arguments[:2])}` failed:"
        try:
            done = subprocess.run(
                command, input=stdin, capture_output=True, encoding="utf-8", errors="replace", timeout=seconds
            )
        except FileNotFoundError:
            raise NotSetUp(f"{heading} it is not on your PATH.", "install kubectl.") from None
        except OSError as error:
            raise NotSetUp(
                f"{heading} it cannot be run: {error.strerror}.", "install kubectl again."
            ) from None
        except subprocess.TimeoutExpired:
            fix = "check that this machine reaches the endpoint."
            raise Unreachable(f"{heading} no answer in {seconds} seconds.", fix) from None
        if done.returncode:
            raise error_from(done.stderr, heading)
        return done.stdout
