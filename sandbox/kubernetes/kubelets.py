"""Stands in for every node's kubelet: registers the node, reports on its pods, advertises their devices."""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack

from sandbox.aws.cloud import Cloud
from sandbox.kubernetes import rollout
from sandbox.kubernetes.api import KubernetesApi, Object, is_ready
from sandbox.kubernetes.machines import machines


def running(pod: Object) -> Object:
    """The status of a healthy pod. No container is ever started."""
    return {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}


class Kubelets:
    def __init__(self, api: KubernetesApi, cloud: Cloud, stack: ExitStack) -> None:
        self._api, self._cloud = api, cloud
        self.pod_status: Callable[[Object], Object] = running
        # What was last written, so that a status that a test or a user sets stays until the node changes.
        self._written: dict[str, tuple[Object, dict[str, str]]] = {}
        self._lock = threading.Lock()
        self._pods: list[Object] = []
        self._changes = rollout.Changes(api, stack, "/api/v1/pods")
        rollout.repeat(self._sync, stack)

    def settle(self) -> None:
        """Waits until every node runs its DaemonSets' pods and advertises their devices."""
        self.sync()
        rollout.wait(self._api)
        self.sync()

    def sync(self) -> None:
        self._changes.assume()
        self._sync()

    def _sync(self) -> None:
        with self._lock:
            launched = machines(self._cloud)
            pods: dict[str, list[Object]] = defaultdict(list)
            if not (launched or self._written):
                return
            self._changes.handle(self._list_pods)
            for pod in self._pods:
                node = pod["spec"].get("nodeName")
                if node and (node not in launched or "deletionTimestamp" in pod["metadata"]):
                    self._api.delete(pod)
                elif node:
                    if "startTime" not in pod["status"]:
                        status = self.pod_status(pod) | {"startTime": pod["metadata"]["creationTimestamp"]}
                        self._api.set_status(pod, status)
                        pod["status"] = status
                    pods[node] += [pod] if is_ready(pod) else []
            for name in self._written.keys() - launched.keys():
                self._api.delete(self._written.pop(name)[0])
            for name, machine in launched.items():
                self._register(name, machine.node(), machine.resources(pods[name]))

    def _list_pods(self) -> None:
        self._pods = self._api.all("v1", "Pod")

    def _register(self, name: str, node: Object, resources: dict[str, str]) -> None:
        old_node, old_resources = self._written.get(name, ({}, {}))
        if node != old_node:
            self._api.apply(node)
        self._written[name] = (node, resources)
        if resources == old_resources:
            return
        # A kubelet keeps advertising a device whose plugin has gone, with a count of 0.
        amounts = dict.fromkeys(old_resources, "0") | resources
        ready = [{"type": "Ready", "status": "True"}]
        self._api.set_status(node, {"capacity": amounts, "allocatable": amounts, "conditions": ready})
