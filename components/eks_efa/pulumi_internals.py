"""The only module that uses Pulumi's private API. Check it first when a new Pulumi release breaks a test."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Mapping
from typing import Any, TypeVar

import grpc
from google.protobuf.struct_pb2 import ListValue, Struct
from pulumi import Resource
from pulumi.runtime.config import _SECRET_KEYS
from pulumi.runtime.mocks import MockMonitor
from pulumi.runtime.proto import resource_pb2
from pulumi.runtime.rpc import _special_secret_sig, _special_sig_key
from pulumi.runtime.settings import get_monitor
from pulumi.runtime.stack import wait_for_rpcs
from pulumi.runtime.sync_await import _sync_await

_T = TypeVar("_T")


class EngineError(Exception):
    """The engine could not answer."""


def call_engine(token: str, arguments: Mapping[str, str]) -> Any:
    """Calls a function of the engine itself, and returns its answer as a protobuf Struct.

    The public `invoke` would try to load every resource that the answer refers to. Pulumi's plain mocks have
    no state, so under them the answer is empty.
    """
    monitor: Any = get_monitor()
    request = resource_pb2.ResourceInvokeRequest(tok=token)
    request.args.update(arguments)
    if monitor is None or current_mocks():
        return Struct()
    try:
        # In a thread, as the engine may call the program's invoke transforms.
        response = block_on(asyncio.to_thread(monitor.Invoke, request))
    except grpc.RpcError as error:
        raise EngineError(error.details()) from None
    if response.failures:
        raise EngineError(response.failures[0].reason)
    return getattr(response, "return")


def to_python(value: Any) -> Any:
    """Part of an answer of `call_engine` as plain data, with its secrets in plain text."""
    if isinstance(value, ListValue):
        return [to_python(item) for item in value.items()]
    if not isinstance(value, Struct):
        return value
    fields = {key: to_python(item) for key, item in value.items()}
    return fields.get("value") if fields.get(_special_sig_key) == _special_secret_sig else fields


def children_of(resource: Resource) -> list[Resource]:
    """The resources that have been declared with this one as their parent."""
    return list(resource._childResources)


def one_per_run(kind: type[_T]) -> _T:
    """Returns this run's instance of a class, which is made on first use.

    It is kept on the run's monitor, and so is freed with it. A WeakKeyDictionary would never free a value
    that holds an Output, as that refers back to the monitor.
    """
    instances: dict[type[_T], _T] = vars(get_monitor()).setdefault("eks_efa_instances", {})
    if kind not in instances:
        instances[kind] = kind()
    return instances[kind]


def is_mocked() -> bool:
    """Whether this is a test, under any mocks."""
    return isinstance(get_monitor(), MockMonitor)


def current_mocks() -> object | None:
    """What a test passed to `pulumi.runtime.set_mocks`. None under an engine, that of `testing.run` too."""
    monitor: object = get_monitor()
    return monitor.mocks if isinstance(monitor, MockMonitor) else None


def secret_config_keys() -> set[str]:
    """The stack's settings that hold a secret. The public API tests one key, and lists none."""
    return _SECRET_KEYS.get()


def block_on(awaitable: Awaitable[_T]) -> _T:
    """Runs the event loop until the result is there, as Pulumi's own plain look-ups do."""
    return _sync_await(awaitable)


async def wait_for_outputs() -> None:
    """Waits for every resource and every `apply`, as Pulumi does at the end of a program."""
    await wait_for_rpcs()
