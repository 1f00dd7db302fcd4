"""What simulated and real nodes share: keeping in step with the account, and waiting for the plugins."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress

import requests

from eks_efa.plan.group.node import GROUP_LABEL
from sandbox.kubernetes.api import KubernetesApi, Object, Rejected
from sandbox.processes import wait_for


def repeat(sync: Callable[[], None], stack: ExitStack) -> None:
    """Calls `sync` twice a second in the background, until the stack closes."""
    stopped = threading.Event()

    def keep_in_sync() -> None:
        while not stopped.wait(0.5):
            with suppress(Rejected, requests.RequestException):  # As a kubelet does, it tries again.
                sync()

    thread = threading.Thread(target=keep_in_sync, daemon=True)
    thread.start()
    stack.callback(thread.join)
    stack.callback(stopped.set)


class Changes:
    """Watches collections for a change, which is much cheaper than listing them to find out."""

    def __init__(self, api: KubernetesApi, stack: ExitStack, *paths: str) -> None:
        self._changed, self._stopped = threading.Event(), threading.Event()
        for path in paths:
            threading.Thread(target=self._watch, args=(api, path), daemon=True).start()
        stack.callback(self._stopped.set)

    def assume(self) -> None:
        """Counts as a change, for a caller that cannot wait for the watch to catch up."""
        self._changed.set()

    def handle(self, action: Callable[[], None]) -> None:
        """Runs `action` if something has changed since it last succeeded."""
        if self._changed.is_set():
            self._changed.clear()
            try:
                action()
            except Exception:
                self._changed.set()
                raise

    def _watch(self, api: KubernetesApi, path: str) -> None:
        while not self._stopped.wait(0.5):
            with suppress(requests.RequestException):
                for _ in api.watch(path):
                    self._changed.set()


def wait(api: KubernetesApi) -> None:
    """Waits until each DaemonSet is ready on its nodes, and each Deployment of kube-system has a pod."""

    def is_settled() -> bool:
        nodes = api.all("v1", "Node")
        return all(
            _is_rolled_out(daemon_set, nodes) for daemon_set in api.all("apps/v1", "DaemonSet")
        ) and all(
            deployment["status"].get("readyReplicas") or not deployment["spec"]["replicas"]
            for deployment in filter(_is_system, api.all("apps/v1", "Deployment"))
        )

    wait_for("the plugins to land on their nodes", is_settled)


def _is_system(workload: Object) -> bool:
    return bool(workload["metadata"]["namespace"] == "kube-system")


def _is_rolled_out(daemon_set: Object, nodes: list[Object]) -> bool:
    pod, status = daemon_set["spec"]["template"]["spec"], daemon_set["status"]
    selector = pod.get("nodeSelector", {})
    counts = {
        status["numberReady"],
        status.get("updatedNumberScheduled", 0),
        status["desiredNumberScheduled"],
    }
    # The controller may not have seen the newest nodes yet, so they are counted here where that is simple.
    if GROUP_LABEL in selector or (
        {"operator": "Exists"} in pod.get("tolerations", ()) and "affinity" not in pod
    ):
        counts.add(sum(selector.items() <= node["metadata"]["labels"].items() for node in nodes))
    return len(counts) == 1 and status.get("observedGeneration") == daemon_set["metadata"]["generation"]
