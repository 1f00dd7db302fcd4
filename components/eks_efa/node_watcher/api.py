"""A client of the Kubernetes API, with the pod's service account."""

from __future__ import annotations

import json
import os
import ssl
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

Object = dict[str, Any]

_ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")
_REQUEST_SECONDS, _WATCH_SECONDS = 30, 300


class ApiError(Exception):
    """The API server refused a request."""

    def __init__(self, code: int, message: str) -> None:
        super().__init__(f"{code}: {message}")
        self.code = code


@dataclass(frozen=True)
class Api:
    server: str
    tls: ssl.SSLContext

    @classmethod
    def in_cluster(cls) -> Api:
        host, port = os.environ["KUBERNETES_SERVICE_HOST"], os.environ["KUBERNETES_SERVICE_PORT"]
        tls = ssl.create_default_context(cafile=_ACCOUNT / "ca.crt")
        # Python 3.13 turns this on, and the certificate authorities of older EKS clusters do not pass it.
        tls.verify_flags &= ~ssl.VERIFY_X509_STRICT
        return cls(f"https://[{host}]:{port}" if ":" in host else f"https://{host}:{port}", tls)

    def request(self, method: str, path: str, body: Object | None = None, **query: object) -> Object:
        """The body of a PATCH is a JSON merge patch."""
        with self._open(method, path, body, query, _REQUEST_SECONDS) as response:
            return dict(json.load(response))

    def watch(self, path: str, **query: object) -> Iterator[Object]:
        """Yields events until the server ends the watch."""
        query |= {"watch": "true", "allowWatchBookmarks": "true", "timeoutSeconds": _WATCH_SECONDS}
        with self._open("GET", path, None, query, _WATCH_SECONDS + _REQUEST_SECONDS) as response:
            yield from map(json.loads, response)

    def _open(self, method: str, path: str, body: Object | None, query: Object, seconds: int) -> IO[bytes]:
        headers = {
            "Authorization": f"Bearer {(_ACCOUNT / 'token').read_text()}",  # The kubelet renews it.
            "Content-Type": "application/merge-patch+json" if method == "PATCH" else "application/json",
        }
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{self.server}{path}?{urlencode(query)}", data, headers, method=method)
        try:
            response: IO[bytes] = urlopen(request, timeout=seconds, context=self.tls)
        except HTTPError as error:
            raise ApiError(error.code, error.read(1000).decode(errors="replace")) from None
        return response
