"""The node watcher: taints dead and faulty nodes, and keeps each JobSet's history of interruptions.

It runs in a plain Python image, so it uses only the standard library. All that it must remember is in the
nodes' taints and the histories' ConfigMaps, so it can be restarted at any time.
"""

from __future__ import annotations

import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from . import taints
from .api import Api, ApiError
from .history import Recorder

_PERIOD_SECONDS = 5


def _update_taints(api: Api) -> None:
    # From the API server's cache. The resourceVersion in each patch stops one that rests on a stale node.
    listed = api.request("GET", "/api/v1/nodes", labelSelector=taints.NODE_SELECTOR, resourceVersion="0")
    nodes = listed["items"]
    versions = {node["metadata"]["name"]: node["metadata"]["resourceVersion"] for node in nodes}
    for name, wanted in taints.changes(nodes, datetime.now(UTC)).items():
        patch = {"metadata": {"resourceVersion": versions[name]}, "spec": {"taints": wanted}}
        try:
            api.request("PATCH", f"/api/v1/nodes/{name}", patch)
            logging.info(
                "%s now has the taints: %s", name, " ".join(taint["key"] for taint in wanted) or "none"
            )
        except ApiError as error:
            logging.warning("Could not change the taints of %s: %s", name, error)


def _forever(step: Callable[[], None]) -> None:
    while True:
        try:
            step()
        except Exception:  # Such as an outage of the API. Nothing may end the watcher.
            logging.exception("Trying again in %d seconds", _PERIOD_SECONDS)
        time.sleep(_PERIOD_SECONDS)


def main() -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # A container's first process would ignore it.
    api = Api.in_cluster()
    for namespace in os.environ["NAMESPACES"].split():
        logging.info("Watching %s", namespace)
        threading.Thread(target=_forever, args=(Recorder(api, namespace).watch,), daemon=True).start()
    _forever(partial(_update_taints, api))


if __name__ == "__main__":
    main()
