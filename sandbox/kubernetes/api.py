"""A small client for the sandbox's API server."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import requests

from sandbox.processes import SandboxError, wait_for

Object = dict[str, Any]


class Rejected(SandboxError):
    """The API server refused a request."""


def is_ready(node_or_pod: Object) -> bool:
    conditions = node_or_pod.get("status", {}).get("conditions") or ()
    return any((condition["type"], condition["status"]) == ("Ready", "True") for condition in conditions)


class KubernetesApi:
    def __init__(self, server: str, token: str, certificate: Path) -> None:
        self._server, self._token, self._certificate = server, token, str(certificate)
        self._session = requests.Session()
        self._session.trust_env = False  # No proxy.
        self._session.verify = self._certificate
        self._session.headers["Authorization"] = f"Bearer {token}"
        self._session.headers["Accept-Encoding"] = "identity"  # On loopback, gzip only costs time.
        self._kinds: dict[tuple[str, str], Object] = {}

    def kubeconfig(self) -> Object:
        cluster = {"server": self._server, "certificate-authority": self._certificate}
        return {
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "sandbox", "cluster": cluster}],
            "users": [{"name": "sandbox", "user": {"token": self._token}}],
            "contexts": [{"name": "sandbox", "context": {"cluster": "sandbox", "user": "sandbox"}}],
            "current-context": "sandbox",
        }

    def is_ready(self) -> bool:
        try:
            return bool(self._session.get(f"{self._server}/readyz", timeout=5).ok)
        except requests.RequestException:
            return False

    def all(self, api_version: str, kind: str) -> list[Object]:
        items = self.request("GET", self._collection(api_version, kind))["items"]
        return [item | {"apiVersion": api_version, "kind": kind} for item in items]

    def watch(self, path: str) -> Iterator[bytes]:
        """Yields a line for each object of a collection and for each change, until the server hangs up."""
        with self._session.get(self._server + path, params={"watch": "true"}, stream=True) as response:
            yield from response.iter_lines(chunk_size=2**16)

    def get(self, manifest: Object) -> Object:
        """Returns the live object, or an empty dict if there is none."""
        is_served = self.discover(manifest["apiVersion"], manifest["kind"])
        return self.request("GET", self.path_of(manifest)) if is_served else {}

    def apply(self, manifest: Object, *, dry_run: bool = False) -> Object:
        query = "?fieldManager=sandbox&force=true&fieldValidation=Strict" + ("&dryRun=All" if dry_run else "")
        return self.request(
            "PATCH", self.path_of(manifest) + query, manifest, "apply-patch+yaml", may_be_gone=False
        )

    def set_status(self, manifest: Object, status: Object) -> None:
        self.request("PATCH", f"{self.path_of(manifest)}/status", {"status": status}, "merge-patch+json")

    def delete(self, manifest: Object) -> None:
        self.request("DELETE", f"{self.path_of(manifest)}?gracePeriodSeconds=0&propagationPolicy=Background")

    def delete_and_wait(self, manifest: Object) -> None:
        self.delete(manifest)
        wait_for(f"{manifest['kind']} {manifest['metadata']['name']} to go", lambda: not self.get(manifest))

    def discover(self, api_version: str, kind: str) -> Object | None:
        """Returns the API server's description of a kind, or None if it does not serve it."""
        if (api_version, kind) not in self._kinds:
            for each in self.request("GET", _root(api_version)).get("resources", ()):
                if "/" not in each["name"]:  # Not a subresource.
                    self._kinds[api_version, each["kind"]] = each
        return self._kinds.get((api_version, kind))

    def serves(self, api_version: str, kind: str) -> bool:
        """Asks the API server anew. `discover` may have cached a kind while its CRD was being deleted."""
        resources = self.request("GET", _root(api_version)).get("resources", ())
        return any(resource["kind"] == kind for resource in resources)

    def path_of(self, manifest: Object) -> str:
        metadata = manifest["metadata"]
        namespace = metadata.get("namespace", "default")
        return f"{self._collection(manifest['apiVersion'], manifest['kind'], namespace)}/{metadata['name']}"

    def _collection(self, api_version: str, kind: str, namespace: str | None = None) -> str:
        if not (found := self.discover(api_version, kind)):
            raise Rejected(f'no matches for kind "{kind}" in version "{api_version}"')
        scope = f"/namespaces/{namespace}" if namespace and found["namespaced"] else ""
        return f"{_root(api_version)}{scope}/{found['name']}"

    def request(
        self,
        method: str,
        path: str,
        body: object = None,
        content: str = "json",
        *,
        may_be_gone: bool = True,
        headers: Mapping[str, str] | None = None,
    ) -> Object:
        headers = {"Content-Type": f"application/{content}", **(headers or {})}
        data = None if body is None else json.dumps(body)
        response = self._session.request(method, self._server + path, data=data, headers=headers, timeout=60)
        if response.status_code == 404 and may_be_gone:
            return {}
        if not response.ok:
            raise Rejected(response.text if response.status_code == 404 else response.json()["message"])
        if method == "DELETE" and "/customresourcedefinitions/" in path:
            self._kinds.clear()
        return dict(response.json())


def _root(api_version: str) -> str:
    return f"/apis/{api_version}" if "/" in api_version else f"/api/{api_version}"
