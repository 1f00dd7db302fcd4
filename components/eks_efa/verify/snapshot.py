"""One reading of the objects that the checks compare with the stack."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import cached_property
from itertools import chain

from eks_efa.description import Cluster, ExpectedWorkload, Group
from eks_efa.description.names import EFA_RESOURCE, NEURON_RESOURCE, NVIDIA_RESOURCE
from eks_efa.kube.kubectl import Kubectl
from eks_efa.kube.views import Controller, Node, PersistentVolume, PersistentVolumeClaim, Pod, View
from eks_efa.plan.group.node import GROUP_LABEL
from eks_efa.plan.kubernetes import SYSTEM_NAMESPACE

# What a device plugin's DaemonSet or image is called, by the resource that it advertises.
_PLUGIN_NAMES = {
    EFA_RESOURCE: re.compile(r"efa-(k8s-)?device-plugin"),
    NVIDIA_RESOURCE: re.compile(r"nvidia-device-plugin|^k8s-device-plugin"),
    NEURON_RESOURCE: re.compile(r"neuron-device-plugin"),
}


class Snapshot:
    def __init__(self, kubectl: Kubectl, cluster: Cluster) -> None:
        self._kubectl = kubectl
        self.nodes = kubectl.get(Node, "nodes", f"--selector={GROUP_LABEL}")
        controllers = kubectl.get(Controller, "daemonsets,deployments", "--all-namespaces")
        self._controllers = {(live.kind, live.namespace, live.name): live for live in controllers}
        # The device plugins that eks-efa did not install, each with the resource that it advertises.
        self.other_plugins = [
            (resource, live)
            for live in controllers
            if live.kind == "DaemonSet" and GROUP_LABEL not in live.labels
            for resource in _advertised_by(live)
        ]
        namespaces = {SYSTEM_NAMESPACE, *(workload.namespace for workload in cluster.workloads)}
        namespaces |= {live.namespace for _, live in self.other_plugins if live.namespace}
        self._pods: dict[str | None, list[Pod]] = defaultdict(list)  # By node.
        for namespace in sorted(namespaces):
            for pod in kubectl.get(Pod, "pods", f"--namespace={namespace}"):
                self._pods[pod.node].append(pod)

    @cached_property
    def namespaces(self) -> dict[str, View]:
        return {namespace.name: namespace for namespace in self._kubectl.get(View, "namespaces")}

    @cached_property
    def claims(self) -> dict[tuple[str | None, str], PersistentVolumeClaim]:
        """By namespace and name."""
        claims = self._kubectl.get(PersistentVolumeClaim, "persistentvolumeclaims", "--all-namespaces")
        return {(claim.namespace, claim.name): claim for claim in claims}

    @cached_property
    def volume_handles(self) -> dict[str | None, str | None]:
        """By the name of the PersistentVolume."""
        volumes = self._kubectl.get(PersistentVolume, "persistentvolumes")
        return {volume.name: volume.handle for volume in volumes}

    def nodes_of(self, group: Group) -> list[Node]:
        return [node for node in self.nodes if node.labels[GROUP_LABEL] == group.name]

    def find(self, workload: ExpectedWorkload) -> Controller | None:
        return self._controllers.get((workload.kind, workload.namespace, workload.name))

    def pods_of(self, controller: Controller, node: str | None = None) -> list[Pod]:
        pods = self._pods[node] if node else chain.from_iterable(self._pods.values())
        return list(filter(controller.owns, pods))


def _advertised_by(daemon_set: Controller) -> list[str]:
    """NVIDIA's feature discovery runs the plugin's image too, but does not mount the kubelet's sockets."""
    if not any(volume.host_path.startswith("/var/lib/kubelet") for volume in daemon_set.volumes):
        return []
    names = [daemon_set.name, *(container.image.rpartition("/")[2] for container in daemon_set.containers)]
    return [resource for resource, pattern in _PLUGIN_NAMES.items() if any(map(pattern.search, names))]
