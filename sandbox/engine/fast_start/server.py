"""Imports Pulumi's SDKs and eks_efa once, and then runs each program in a fork of itself."""

from __future__ import annotations

import gc
import importlib
import json
import os
import pkgutil
import runpy
import socket
import socketserver
import sys
import threading
import traceback
from pathlib import Path
from typing import Any

import pulumi
from pulumi import _types
from pulumi.runtime import resource
from pulumi.runtime.proto import source_pb2

from eks_efa.garbage import collect_less_often

_AWS = (
    "autoscaling",
    "cloudcontrol",
    "cloudwatch",
    "ec2",
    "eks",
    "fsx",
    "iam",
    "kms",
    "servicequotas",
    "ssm",
    "vpc",
)
_KUBERNETES = ("admissionregistration", "apps", "core", "meta", "rbac", "storage")
_MODULES = (
    *(f"pulumi_aws.{name}" for name in _AWS),
    *(f"pulumi_kubernetes.{name}.v1" for name in _KUBERNETES),
    "pulumi_kubernetes.apiextensions",
    "pulumi_kubernetes.helm.v3",
    "grpc._channel",
)


class _Program(socketserver.StreamRequestHandler):
    def handle(self) -> None:
        _, streams, _, _ = socket.recv_fds(self.request, 1, 3)
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
        request = json.loads(self.rfile.readline())
        threading.Thread(target=self._end_with_the_client, daemon=True).start()
        os.chdir(request["cwd"])
        os.environ.update(request["env"])
        sys.argv = request["argv"]
        sys.path[0] = str(Path(sys.argv[0]).parent)
        self.wfile.write(str(_run(sys.argv[0])).encode())
        os._exit(0)

    def _end_with_the_client(self) -> None:
        self.request.recv(1)
        os._exit(1)


def _run(script: str) -> int:
    try:
        runpy.run_path(script, run_name="__main__")
    except SystemExit as end:
        return end.code if isinstance(end.code, int) else int(end.code is not None)
    except BaseException:
        traceback.print_exc()
        return 1
    return 0


class _Server(socketserver.ForkingMixIn, socketserver.UnixStreamServer):
    """Also resolves the type hints of the SDK classes that a program used, so that later forks have them.

    Resolving them is a third of a program's time. The SDKs have too many classes to do all at the start.
    """

    def __init__(self, address: Path) -> None:
        super().__init__(str(address), _Program)
        log = address.with_name("python-classes.txt")
        log.touch()
        self._used_classes, resolve = log.open(), _types._raw_return_hints

        def note_and_resolve(kind: type) -> dict[str, Any]:
            # Importing one module of any other would leave the SDK's lazy package half loaded.
            if kind.__module__.rpartition(".")[0] in _MODULES:
                with log.open("a") as file:
                    file.write(f"{kind.__module__}:{kind.__qualname__}\n")
            return resolve(kind)

        _types._raw_return_hints = note_and_resolve  # type: ignore[assignment]

    def process_request(self, request: Any, client_address: Any) -> None:
        for name in self._used_classes.read().split():
            _types._types_from_py_properties(pkgutil.resolve_name(name))
        super().process_request(request, client_address)


def drop_diagnostics() -> None:
    """Drops the SDK's own debug messages, each a call to the engine, and each resource's stack trace."""
    debug = pulumi.log.debug

    def debug_unless_from_the_sdk(*arguments: Any, **options: Any) -> None:
        if not sys._getframe(1).f_globals.get("__name__", "").startswith("pulumi."):
            debug(*arguments, **options)

    pulumi.log.debug = debug_unless_from_the_sdk
    resource._get_stack_trace = source_pb2.StackTrace


def preload() -> None:
    """Imports what a program with our components will."""
    for name in _MODULES:
        hasattr(importlib.import_module(name), "Provider")  # The SDKs load a module on first use.
    package = importlib.import_module("eks_efa")
    for name in package.__all__:
        getattr(package, name)


def main() -> None:
    with _Server(Path(sys.argv[1])) as server:  # Clients queue while the imports run.
        collect_less_often()
        preload()
        drop_diagnostics()
        gc.freeze()  # A fork's collections would copy every page that holds these objects.
        server.serve_forever()


if __name__ == "__main__":
    main()
