"""pulumi-kubernetes: strict server-side apply to the real API server, for any made-up cluster."""

from __future__ import annotations

import json
import re
import secrets
from typing import Any

from google.protobuf.empty_pb2 import Empty
from pulumi.runtime.proto import provider_pb2

from eks_efa.testing.fake_outputs import HELM_RELEASE, kubernetes_outputs
from eks_efa.testing.protobuf import UNKNOWN, Values, decode, encode, has_unknown
from sandbox.aws.cloud import Cloud, Event
from sandbox.engine.plugins.host import ProviderPlugin, diff, type_and_name
from sandbox.engine.plugins.namespaces import delete_namespace
from sandbox.kubernetes import helm
from sandbox.kubernetes.api import KubernetesApi, Rejected
from sandbox.processes import SandboxError, wait_for

_IMMUTABLE = re.compile("immutable|updates to .* are forbidden|cannot change roleRef")


class KubernetesPlugin(ProviderPlugin):
    package = "kubernetes"

    def __init__(self, api: KubernetesApi, cloud: Cloud) -> None:
        self._api, self._cloud = api, cloud

    def identity_changes(self, old: Values, new: Values) -> list[str]:
        key = "clusterIdentifier" if "clusterIdentifier" in old else "kubeconfig"
        return [key] if old.get(key) != new.get(key) else []

    def Check(self, request: Any, context: Any) -> Any:
        """Names what has no name, and keeps that name on later runs."""
        old, new = decode(request.olds), decode(request.news)
        name = f"{type_and_name(request.urn)[1]}-{secrets.token_hex(4)}"
        if _is_release(request):
            new.setdefault("name", old.get("name", name))
        elif new.setdefault("metadata", {}) != UNKNOWN:
            new["metadata"].setdefault("name", old.get("metadata", {}).get("name", name))
        return provider_pb2.CheckResponse(inputs=encode(new))

    def Diff(self, request: Any, context: Any) -> Any:
        old, new = decode(request.old_inputs), decode(request.news)
        if _is_release(request):
            return diff(old, new, [key for key in ("name", "namespace") if old.get(key) != new.get(key)])
        if _id_of(old) != _id_of(new):
            return diff(old, new, ["metadata"])
        if new["kind"] == "ConfigMap" and old.get("data") != new.get("data"):  # As the real one, by default.
            return diff(old, new, ["data"], delete_first=True)
        if old != new and self._changes_an_immutable_field(new):
            return diff(old, new, [key for key in new if old.get(key) != new[key]], delete_first=True)
        return diff(old, new, [])

    def Create(self, request: Any, context: Any) -> Any:
        inputs = decode(request.properties)
        id_ = helm.id_of(inputs) if _is_release(request) else _id_of(inputs)
        if not request.preview:
            if self._exists(request, id_, inputs) and not _is_patch(request):
                raise SandboxError(f"{inputs.get('kind', 'The release')} {id_} already exists")
            self._apply("create", request, inputs)
        return provider_pb2.CreateResponse(id=id_, properties=_outputs(request, inputs))

    def Read(self, request: Any, context: Any) -> Any:
        if not self._exists(request, request.id, decode(request.properties)):
            return provider_pb2.ReadResponse()
        return provider_pb2.ReadResponse(id=request.id, properties=request.properties, inputs=request.inputs)

    def Update(self, request: Any, context: Any) -> Any:
        inputs = decode(request.news)
        if not request.preview:
            self._apply("update", request, inputs)
        return provider_pb2.UpdateResponse(properties=_outputs(request, inputs))

    def Delete(self, request: Any, context: Any) -> Any:
        manifest = decode(request.properties)
        self._record("delete", request.urn)
        if _is_release(request):
            helm.uninstall(self._api, self._cloud, request.id)
        elif not _is_patch(request) and self._api.get(manifest):
            self._cloud.objects.pop(self._api.path_of(manifest), None)
            if manifest["kind"] == "Namespace":
                delete_namespace(self._api, manifest)
            else:
                self._api.delete_and_wait(manifest)
        return Empty()

    def _exists(self, request: Any, id_: str, inputs: Values) -> bool:
        return id_ in self._cloud.releases if _is_release(request) else bool(self._api.get(inputs))

    def _apply(self, operation: str, request: Any, inputs: Values) -> None:
        self._record(operation, request.urn)
        if _is_release(request):
            helm.install(self._api, self._cloud, inputs)
            return
        if self._cloud.releases and not self._api.serves(inputs["apiVersion"], inputs["kind"]):
            helm.define_kind(self._api, self._cloud, inputs)
        self._api.apply(inputs)
        if not _is_patch(request):
            self._cloud.objects[self._api.path_of(inputs)] = inputs
        if inputs["kind"] == "CustomResourceDefinition":
            spec = inputs["spec"]
            served = next(version["name"] for version in spec["versions"] if version["served"])
            kind = (f"{spec['group']}/{served}", spec["names"]["kind"])
            wait_for(f"the API server to serve {kind[1]}", lambda: self._api.serves(*kind))

    def _changes_an_immutable_field(self, manifest: Values) -> bool:
        """Asks the API server. The real plugin has a table of such fields instead."""
        try:
            if not has_unknown(manifest):
                self._api.apply(manifest, dry_run=True)
        except Rejected as error:
            return bool(_IMMUTABLE.search(str(error)))
        return False

    def _record(self, operation: str, urn: str) -> None:
        clusters = json.loads(self.config.get("kubeconfig", "{}")).get("clusters", [])
        if not any(entry["cluster"]["server"].endswith(".eks.invalid") for entry in clusters):
            raise SandboxError("This provider's kubeconfig is not that of a made-up cluster.")
        type_, name = type_and_name(urn)
        self._cloud.record(Event(operation, type_.rpartition(":")[2], name))


def _is_release(request: Any) -> bool:
    return type_and_name(request.urn)[0] == HELM_RELEASE


def _is_patch(request: Any) -> bool:
    return type_and_name(request.urn)[0].endswith("Patch")


def _id_of(manifest: Values) -> str:
    if (metadata := manifest["metadata"]) == UNKNOWN:
        return UNKNOWN
    return "/".join(metadata[key] for key in ("namespace", "name") if key in metadata)


def _outputs(request: Any, inputs: Values) -> Any:
    return encode(kubernetes_outputs(*type_and_name(request.urn), inputs, request.urn))
