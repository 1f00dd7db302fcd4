"""Imports Pulumi's SDKs and eks_efa once, and then runs each program in a fork of itself."""

from __future__ import annotations

import gc
import importlib
import json
import os
import runpy
import socket
import socketserver
import sys
import threading
import traceback
from pathlib import Path
from typing import Any

import pulumi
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
    pass


def drop_diagnostics() -> None:
    """Drops the SDK's own debug messages, each a call to the engine, and each resource's stack trace."""
    debug = pulumi.log.debug

    def debug_unless_from_the_sdk(*arguments: Any, **options: Any) -> None:
        if not sys._getframe(1).f_globals.get("__name__", "").startswith("pulumi."):
            debug(*arguments, **options)

    pulumi.log.debug = debug_unless_from_the_sdk
    resource._get_stack_trace = source_pb2.StackTrace


def main() -> None:
    with _Server(sys.argv[1], _Program) as server:  # Clients queue while the imports run.
        collect_less_often()
        for name in _MODULES:
            hasattr(importlib.import_module(name), "Provider")  # The SDKs load a module on first use.
        package = importlib.import_module("eks_efa")
        for name in package.__all__:
            getattr(package, name)
        package.ClusterSpec.model_rebuild()
        drop_diagnostics()
        gc.freeze()  # A fork's collections would copy every page that holds these objects.
        server.serve_forever()


if __name__ == "__main__":
    main()
