"""Runs a Pulumi program against the made-up account."""

from __future__ import annotations

import asyncio
import contextvars
import json
import logging
import runpy
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from os import PathLike

import pulumi
from pulumi.runtime.settings import ROOT, SETTINGS

from eks_efa.testing.account import Account
from eks_efa.testing.deployment import Deployment
from eks_efa.testing.monitor import Monitor

_STACK = "test"


class _Warnings(logging.Handler):
    def __init__(self, deployment: Deployment) -> None:
        super().__init__(logging.WARNING)
        self._deployment = deployment

    def emit(self, record: logging.LogRecord) -> None:
        self._deployment.warnings.append(record.getMessage())


def set_mocks(
    *,
    region: str = "us-east-1",
    config: Mapping[str, object] | None = None,
    account: Account | None = None,
    preview: bool = False,
    project: str = "project",
) -> Deployment:
    """Stands in for `pulumi.runtime.set_mocks`, in tests that use `@pulumi.runtime.test`.

    The arguments are those of `run`. The deployment fills as resources are registered.
    """
    monitor = Monitor(account or Account(), region, f"urn:pulumi:{_STACK}::{project}", preview=preview)
    logger = logging.Logger(__name__)
    logger.addHandler(_Warnings(monitor.deployment))
    ROOT.set(None)
    SETTINGS.outputs = set()  # A program that failed leaves its own behind.
    pulumi.runtime.set_mocks(monitor.mocks, project, _STACK, preview, logger, monitor)
    settings = {"aws:region": region, **(config or {})}
    pulumi.runtime.set_all_config(
        {
            key if ":" in key else f"{project}:{key}": value if isinstance(value, str) else json.dumps(value)
            for key, value in settings.items()
        }
    )
    return monitor.deployment


def run(
    program: Callable[[], object] | str | PathLike[str],
    *,
    region: str = "us-east-1",
    config: Mapping[str, object] | None = None,
    account: Account | None = None,
    preview: bool = False,
    project: str = "project",
) -> Deployment:
    """Runs a program to its end, apart from any other run, and returns what it did.

    Args:
        program: A function, or the path of a project's `__main__.py`.
        region: The default AWS provider's region.
        config: Settings, as under `config` in a stack file. A key with no namespace is the project's.
        account: What exists in AWS already, and how it answers.
        preview: Run as a first preview does, with every id `UNKNOWN`.
        project: The project's name.

    Raises:
        Refusal: A component refused its spec. The program's other errors come through too.
    """
    region = str((config or {}).get("aws:region", region))

    def start() -> None:
        if callable(program):
            program()
        else:
            runpy.run_path(str(program), run_name="__main__")

    async def deploy() -> Deployment:
        deployment = set_mocks(
            region=region, config=config, account=account, preview=preview, project=project
        )
        await pulumi.runtime.stack.wait_for_rpcs()
        ROOT.set(None)  # The program gets a stack of its own, which reports its outputs.
        await pulumi.runtime.run_in_stack(start)
        return deployment

    # Pulumi keeps its state in context variables and on the event loop, so each run gets its own of both.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(contextvars.copy_context().run, asyncio.run, deploy()).result()
