"""Keeps a real kubelet running for each instance that EKS would launch, up to a limit."""

from __future__ import annotations

import hashlib
import threading
from collections import defaultdict
from contextlib import ExitStack
from datetime import datetime
from itertools import chain, zip_longest
from pathlib import Path

from sandbox.aws.cloud import Cloud
from sandbox.kubernetes import rollout
from sandbox.kubernetes.api import KubernetesApi, Object, is_ready
from sandbox.kubernetes.guest import layout
from sandbox.kubernetes.machines import Machine, machines
from sandbox.kubernetes.nodes import kubelet_version
from sandbox.kubernetes.nodes.control import Control
from sandbox.kubernetes.nodes.namespaces import State
from sandbox.processes import SandboxError, wait_for

MAX_NODES = 6
# Of the pods in this namespace, only a DaemonSet's have that label.
_DAEMON_PODS = "/api/v1/namespaces/kube-system/pods?labelSelector=pod-template-generation"


class RealNodes:
    def __init__(self, api: KubernetesApi, cloud: Cloud, state: State, stack: ExitStack) -> None:
        self._api, self._cloud, self._state = api, cloud, state
        self.control = Control(state(layout.CONTROL_SOCKET))
        self.image_files = state(layout.IMAGE_FILES)  # Copied over the root folder of each new container.
        self.logs = state(layout.LOGS)  # Of each node's kubelet and containerd.
        self.max_nodes = MAX_NODES
        self._launched: dict[str, Machine] = {}
        self._lock = threading.Lock()
        self._changes = rollout.Changes(api, stack, "/api/v1/nodes", _DAEMON_PODS)
        kubelet_version.install(api)
        rollout.repeat(self.sync, stack)

    def kill(self, node: str) -> None:
        """Cuts a node's power. Kubernetes notices after its grace period."""
        self.control.request("kill", node)

    def disconnect(self, node: str) -> None:
        """Cuts a node off from the network. Its pods keep running."""
        self.control.request("disconnect", node)

    def cut_efa(self, node: str) -> None:
        """Drops a node's EFA traffic. It stays Ready."""
        self.control.request("cut_efa", node)

    def revive(self, node: str) -> None:
        """Undoes `kill`, `disconnect` and `cut_efa`. `settle` waits for the result."""
        self.control.request("revive", node)

    def set_environment(self, node: str, **variables: str) -> None:
        """Overrides variables in the node's new containers. `SANDBOX_EFAS="0"` takes their EFAs away."""
        self.control.request("set_environment", node, variables)

    def claim_folder(self, namespace: str, name: str) -> Path:
        """The folder that pods get for an FSx or S3 claim. It exists once a pod has mounted it."""
        metadata = {"namespace": namespace, "name": name}
        claim = self._api.get({"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": metadata})
        spec = self._api.request("GET", f"/api/v1/persistentvolumes/{claim['spec']['volumeName']}")["spec"]
        csi, options = spec["csi"], spec.get("mountOptions", ())
        folder = layout.volume_name(csi["volumeHandle"], csi.get("volumeAttributes", {}), options)
        return self._state(layout.VOLUMES) / folder

    def left_out(self) -> list[str]:
        """The instances that have no node: those past the limit, and those that run Windows."""
        return [name for name in machines(self._cloud) if name not in self._launched]

    def settle(self) -> None:
        """Waits until every node is Ready, runs its DaemonSets' pods and advertises their devices."""

        def unready() -> list[str]:
            ready = {
                node["metadata"]["name"] for node in self._api.all("v1", "Node") if self._is_usable(node)
            }
            # A node that has just booted has yet to report that its old containers are gone.
            ready -= {pod["spec"]["nodeName"] for pod in self._daemon_pods() if not self._is_running(pod)}
            return [name for name in self._launched if name not in ready]

        self.sync()
        try:
            wait_for("the nodes and their plugins", lambda: not unready())
        except SandboxError as error:
            ends = (f"{name}:\n{(self.logs / f'{name}.log').read_text()[-1500:]}" for name in unready())
            raise SandboxError("\n".join((*ends, str(error)))) from None
        rollout.wait(self._api)
        self._changes.assume()
        self.sync()

    def sync(self) -> None:
        with self._lock:
            wanted = self._choose()
            for name, machine in list(self._launched.items()):
                if name not in wanted or wanted[name].template != machine.template:
                    self._terminate(machine)
            for name, machine in wanted.items():
                if name not in self._launched or self._launched[name] != machine:
                    # A kubelet may not give itself every label, so its Node is made first.
                    self._api.apply(kubelet_version.annotate(machine.node(), machine.version))
                if name not in self._launched:
                    self.control.request("launch", name, *_instance(machine))
                self._launched[name] = machine
            if self._launched:
                self._changes.handle(self._advertise_devices)

    def _choose(self) -> dict[str, Machine]:
        """Takes from each group in turn, so that a large group leaves room for the others."""
        groups = defaultdict(list)
        for machine in machines(self._cloud).values():
            if not machine.is_windows:
                groups[machine.group["nodeGroupName"]].append(machine)
        in_turn = [machine for machine in chain(*zip_longest(*groups.values())) if machine]
        return {machine.name: machine for machine in in_turn[: self.max_nodes]}

    def _terminate(self, machine: Machine) -> None:
        self.control.request("terminate", self._launched.pop(machine.name).name)
        self._api.delete(machine.node())
        for pod in self._api.all("v1", "Pod"):
            if pod["spec"].get("nodeName") == machine.name:
                self._api.delete(pod)

    def _advertise_devices(self) -> None:
        """Does the work of the device plugins, whose pods idle."""
        running = defaultdict(list)
        for pod in filter(self._is_running, self._daemon_pods()):
            running[pod["spec"]["nodeName"]].append(pod)
        for node in filter(is_ready, self._api.all("v1", "Node")):
            if machine := self._launched.get(name := node["metadata"]["name"]):
                advertised = {
                    key: count for key, count in node["status"]["allocatable"].items() if "/" in key
                }
                # A kubelet keeps advertising a device whose plugin has gone, with a count of 0.
                devices = dict.fromkeys(advertised, "0") | machine.devices(running[name])
                if devices != advertised:
                    self._api.set_status(node, {"capacity": devices, "allocatable": devices})

    def _daemon_pods(self) -> list[Object]:
        return [
            pod
            for pod in self._api.request("GET", _DAEMON_PODS)["items"]
            if pod["spec"].get("nodeName") in self._launched
        ]

    def _is_running(self, pod: Object) -> bool:
        states = [status["state"].get("running") for status in pod["status"].get("containerStatuses", ())]
        node = pod["spec"]["nodeName"]
        return bool(states) and all(
            state and self._is_since_boot(node, state["startedAt"]) for state in states
        )

    def _is_usable(self, node: Object) -> bool:
        """Whether it is Ready since it booted, and the node lifecycle controller has lifted its taints."""
        name, taints = node["metadata"]["name"], {taint["key"] for taint in node["spec"].get("taints", ())}
        return (
            name in self._launched
            and is_ready(node)
            and taints.isdisjoint({"node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"})
            and self._is_since_boot(name, node["status"]["conditions"][-1]["lastHeartbeatTime"])
        )

    def _is_since_boot(self, node: str, time: str) -> bool:
        return datetime.fromisoformat(time).timestamp() >= int(
            (self._state(layout.BOOTS) / node).stat().st_mtime
        )


def _instance(machine: Machine) -> layout.Instance:
    instance_id = f"i-{hashlib.sha256(machine.name.encode()).hexdigest()[:17]}"
    return layout.Instance(
        name=machine.name,
        provider_id=f"aws:///{machine.zone}/{instance_id}",
        cpus=machine.cpus,
        memory_mib=machine.hardware.memory_mib,
        hugepages=machine.hugepages,
        efas=machine.efas,
    )
