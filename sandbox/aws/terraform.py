"""The real Terraform AWS provider, which pulumi-aws wraps. It validates and plans with no API call."""

from __future__ import annotations

import json
import socket
import subprocess
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import grpc
import msgpack
from pydantic.alias_generators import to_camel
from tfplugin_proto import tfplugin5_5_pb2 as protocol
from tfplugin_proto.tfplugin5_5_pb2_grpc import ProviderStub

from eks_efa.testing.protobuf import Values
from sandbox.aws.terraform_values import BlockSchema, settled, squashed
from sandbox.processes import SandboxError, running
from sandbox.tools import Tools

_IRREGULAR_TYPES = {
    "aws:autoscaling/tag:Tag": "aws_autoscaling_group_tag",
    "aws:lb/loadBalancer:LoadBalancer": "aws_lb",
}
# What Terraform's names start with, where that is not just pulumi-aws's module.
_PREFIXES = {
    "cfg": ("config",),
    "ec2": ("ec2", ""),
    "ec2transitgateway": ("ec2transitgateway", "ec2"),
    "rds": ("rds", "db"),
    "vpc": ("vpc", ""),
}
_PROVIDER_CONFIG = {
    "region": "us-east-1",
    "accessKey": "sandbox",
    "secretKey": "sandbox",
    "maxRetries": 1,
    "skipCredentialsValidation": True,
    "skipMetadataApiCheck": "true",
    "skipRequestingAccountId": True,
}


class Verdict(NamedTuple):
    replaces: list[str]  # The inputs whose change forces a replacement.
    recomputed: list[str]  # The outputs that an update gives new values.
    is_empty: bool  # The provider plans no change for the inputs that were edited.


class Terraform:
    def __init__(self, tools: Tools, folder: Path, stack: ExitStack) -> None:
        # Bound and never listening, so that any call to AWS is refused on this machine.
        nowhere = stack.enter_context(socket.socket())
        nowhere.bind(("127.0.0.1", 0))
        env = {
            "TF_PLUGIN_MAGIC_COOKIE": "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
            "PLUGIN_PROTOCOL_VERSIONS": "5",
            "PLUGIN_UNIX_SOCKET_DIR": str(folder),
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{nowhere.getsockname()[1]}",
            "AWS_EC2_METADATA_DISABLED": "true",
            "HOME": str(folder),
            "TF_LOG_SDK": "off",
            "TF_LOG_PROVIDER_AWS": "off",
        }
        command = [tools["terraform-provider-aws"]]
        process = stack.enter_context(running(command, env, subprocess.PIPE, subprocess.DEVNULL))
        greeting = process.stdout.readline().split("|") if process.stdout else []
        if len(greeting) < 4:
            raise SandboxError("The Terraform AWS provider did not start.")
        limits = [("grpc.max_receive_message_length", -1)]
        channel = stack.enter_context(grpc.insecure_channel(f"unix:{greeting[3]}", limits))
        self._stub: Any = ProviderStub(channel)  # type: ignore[no-untyped-call]
        schemas = self._stub.GetSchema(protocol.GetProviderSchema.Request())
        self._schemas = schemas.resource_schemas
        self._names = {squashed(name): name for name in self._schemas}
        config = _pack(BlockSchema(schemas.provider.block).value(_PROVIDER_CONFIG))
        _raise_errors(self._stub.Configure(protocol.Configure.Request(config=config)))
        self.schema = cache(self._schema)
        # Most resources are the same as in the last run.
        self._valid: set[tuple[str, str]] = set()
        self._planned: dict[tuple[str, str], bytes] = {}

    def _schema(self, token: str) -> tuple[str, BlockSchema]:
        _, module, kind = token.split(":")
        service, kind = module.partition("/")[0], kind.removesuffix("V2")
        prefixes = _PREFIXES.get(service, (service,))
        for name in (_IRREGULAR_TYPES.get(token, ""), *(f"aws{prefix}{kind}" for prefix in prefixes)):
            if found := self._names.get(squashed(name)):
                return found, BlockSchema(self._schemas[found].block)
        raise SandboxError(f"The sandbox knows no Terraform resource for {token}.")

    def validate(self, token: str, inputs: Values) -> None:
        if (resource := (token, json.dumps(inputs, sort_keys=True))) in self._valid:
            return
        name, block = self.schema(token)
        request = protocol.ValidateResourceTypeConfig.Request(
            type_name=name, config=_pack(block.value(inputs))
        )
        _raise_errors(self._stub.ValidateResourceTypeConfig(request))
        self._valid.add(resource)

    def plan_creation(self, token: str, inputs: Values) -> Values:
        """Plans a new resource, which makes checks across arguments that validation does not."""
        if (resource := (token, json.dumps(inputs, sort_keys=True))) not in self._planned:
            name, block = self.schema(token)
            self._planned[resource] = self._plan(name, None, block.value(inputs), {}).planned_state.msgpack
        return dict(msgpack.unpackb(self._planned[resource]))

    def verdict(self, token: str, old_inputs: Values, outputs: Values, inputs: Values) -> Verdict:
        name, block = self.schema(token)
        prior = settled(self.plan_creation(token, old_inputs))
        for key, value in outputs.items():
            if (attribute := block.name_of(key) or "") in block.computed and isinstance(value, str | int):
                prior[attribute] = block.value({key: value})[attribute]
        config = block.value(inputs)
        kept = {key: prior[key] for key in block.computed if config[key] is None}
        response = self._plan(name, prior, config, kept)
        forcing = {path.steps[0].attribute_name for path in response.requires_replace}
        planned = msgpack.unpackb(response.planned_state.msgpack)
        edited = [block.name_of(key) for key in old_inputs | inputs if old_inputs.get(key) != inputs.get(key)]
        return Verdict(
            [key for key in old_inputs | inputs if block.name_of(key) in forcing],
            [
                to_camel(key)
                for key in kept
                if kept[key] is not None and isinstance(planned[key], msgpack.ExtType)
            ],
            all(planned[attribute] == prior[attribute] for attribute in edited if attribute),
        )

    def _plan(self, name: str, prior: Values | None, config: Values, kept: Values) -> Any:
        request = protocol.PlanResourceChange.Request(
            type_name=name,
            prior_state=_pack(prior),
            config=_pack(config),
            proposed_new_state=_pack(config | kept),
        )
        return _raise_errors(self._stub.PlanResourceChange(request))


def _pack(value: object) -> Any:
    return protocol.DynamicValue(msgpack=msgpack.packb(value))


def _raise_errors(response: Any) -> Any:
    errors = [found for found in response.diagnostics if found.severity == protocol.Diagnostic.ERROR]
    if errors:
        raise SandboxError("; ".join(f"{error.summary} {error.detail}".strip() for error in errors))
    return response
