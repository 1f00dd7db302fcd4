"""A small client for the sandbox's API server."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import requests

from sandbox.processes import SandboxError

Object = dict[str, Any]


class Rejected(SandboxError):
    """The API server said no."""


class KubernetesApi:
    def __init__(self, server: str, token: str, certificate: Path) -> None:
        self._server, self._token, self._certificate = server, token, str(certificate)
        self._session = requests.Session()
        self._session.trust_env = False  # No proxy.
        self._session.verify = self._certificate
        self._session.headers["Authorization"] = f"Bearer {token}"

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
        items = self.request("GET", _path(api_version, kind))["items"]
        return [item | {"apiVersion": api_version, "kind": kind} for item in items]

    def get(self, manifest: Object) -> Object:
        """Empty if there is no such object."""
        return self.request("GET", path_of(manifest))

    def apply(self, manifest: Object, *, dry_run: bool = False) -> Object:
        query = "?fieldManager=sandbox&force=true&fieldValidation=Strict" + ("&dryRun=All" if dry_run else "")
        return self.request(
            "PATCH", path_of(manifest) + query, manifest, "apply-patch+yaml", may_be_gone=False
        )

    def set_status(self, manifest: Object, status: Object) -> None:
        self.request("PATCH", f"{path_of(manifest)}/status", {"status": status}, "merge-patch+json")

    def delete(self, manifest: Object) -> None:
        self.request("DELETE", f"{path_of(manifest)}?gracePeriodSeconds=0")

    def request(
        self, method: str, path: str, body: object = None, content: str = "json", *, may_be_gone: bool = True
    ) -> Object:
        headers = {"Content-Type": f"application/{content}"}
        data = None if body is None else json.dumps(body)
        response = self._session.request(method, self._server + path, data=data, headers=headers, timeout=60)
        if response.status_code == 404 and may_be_gone:
            return {}
        if not response.ok:
            raise Rejected(response.text if response.status_code == 404 else response.json()["message"])
        return dict(response.json())


def path_of(manifest: Object) -> str:
    metadata = manifest["metadata"]
    return f"{_path(manifest['apiVersion'], manifest['kind'], metadata.get('namespace'))}/{metadata['name']}"


def _path(api_version: str, kind: str, namespace: str | None = None) -> str:
    plural = f"{kind.lower()}s".replace("cys", "cies")
    root = f"/apis/{api_version}" if "/" in api_version else f"/api/{api_version}"
    return f"{root}/namespaces/{namespace}/{plural}" if namespace else f"{root}/{plural}"
