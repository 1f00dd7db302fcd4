"""pulumi-eks: registers the children of an `eks.Cluster` or `eks.ManagedNodeGroup` with the engine."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

import grpc
from pulumi.runtime.proto import provider_pb2, resource_pb2, resource_pb2_grpc

from eks_efa.testing import eks_cluster
from eks_efa.testing.engine import STAND_INS
from eks_efa.testing.protobuf import Values, decode, decode_with_secrets, encode
from sandbox.aws.cloud import Cloud
from sandbox.engine.plugins.host import ProviderPlugin
from sandbox.processes import SandboxError


class EksPlugin(ProviderPlugin):
    package = "eks"
    accepts_secrets = True  # The engine requires it of a plugin that constructs components.

    def __init__(self, cloud: Cloud) -> None:
        self._cloud = cloud

    def Construct(self, request: Any, context: Any) -> Any:
        if request.type not in STAND_INS:
            raise SandboxError(f"The sandbox has no stand-in for {request.type}.")
        needs = [urn for needed in request.inputDependencies.values() for urn in needed.urns]
        aws = {"provider": request.providers.get("aws", ""), "version": version("pulumi-aws")}
        with grpc.insecure_channel(request.monitorEndpoint) as channel:
            monitor: Any = resource_pb2_grpc.ResourceMonitorStub(channel)

            def send(type_: str, name: str, **fields: Any) -> Any:
                fields |= {"acceptResources": True, "acceptSecrets": True, "supportsPartialValues": True}
                fields |= {"protect": request.protect}
                return monitor.RegisterResource(
                    resource_pb2.RegisterResourceRequest(type=type_, name=name, **fields)
                )

            def register(
                type_: str, name: str, inputs: Values, after: Sequence[eks_cluster.Child]
            ) -> eks_cluster.Child:
                urns = [
                    *(child.urn for child in after),
                    *(needs if inputs.keys() & {"vpcConfig", "subnetIds"} else ()),
                ]
                made = send(
                    type_, name, parent=urn, custom=True, object=encode(inputs), dependencies=urns, **aws
                )
                return eks_cluster.Child(made.urn, made.id, decode_with_secrets(made.object))

            def invoke(token: str, arguments: Values, **fields: Any) -> Values:
                message = resource_pb2.ResourceInvokeRequest(tok=token, args=encode(arguments), **fields)
                return decode(getattr(monitor.Invoke(message), "return"))

            def outputs_of(urn: str) -> Values:
                return dict(invoke("pulumi:pulumi:getResource", {"urn": urn})["state"])

            urn = send(
                request.type, request.name, parent=request.parent, dependencies=request.dependencies
            ).urn
            region = invoke("aws:index/getRegion:getRegion", {}, **aws)["region"]
            warn, add_nodes = self._cloud.warnings.append, self._cloud.account.add_default_nodes
            engine = eks_cluster.EngineCalls(region, register, outputs_of, warn, add_nodes)
            outputs = STAND_INS[request.type](request.name, decode_with_secrets(request.inputs), engine)
            monitor.RegisterResourceOutputs(
                resource_pb2.RegisterResourceOutputsRequest(urn=urn, outputs=encode(outputs))
            )
        main = outputs.get("eksCluster") or outputs["nodeGroup"]
        source = provider_pb2.ConstructResponse.PropertyDependencies(urns=[main["urn"]])
        return provider_pb2.ConstructResponse(
            urn=urn, state=encode(outputs), stateDependencies=dict.fromkeys(outputs, source)
        )
