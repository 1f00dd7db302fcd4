"""The instances that EKS would launch, read from the deployed node groups and launch templates alone."""

from __future__ import annotations

import base64
import json
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from pydantic.alias_generators import to_pascal

from eks_efa.catalog import snapshot
from eks_efa.catalog.hardware import InstanceType
from eks_efa.testing.protobuf import Values
from sandbox.aws.cloud import NODE_GROUP, Cloud, Live
from sandbox.aws.node_groups import running_nodes
from sandbox.kubernetes import mig
from sandbox.kubernetes.api import Object
from sandbox.processes import SandboxError


@dataclass(frozen=True)
class Machine:
    name: str
    zone: str
    version: str
    hardware: InstanceType
    group: Values
    template: Values

    @cached_property
    def user_data(self) -> str:
        return base64.b64decode(self.template.get("userData", "")).decode()

    @property
    def is_windows(self) -> bool:
        return self.group.get("amiType", "").startswith("WINDOWS") or self.user_data.startswith(
            "<powershell>"
        )

    @cached_property
    def bottlerocket(self) -> Values | None:
        return tomllib.loads(self.user_data)["settings"] if self.user_data.startswith("[settings") else None

    def node(self) -> Object:
        labels = {
            "kubernetes.io/hostname": self.name,
            "kubernetes.io/os": "windows" if self.is_windows else "linux",
            "kubernetes.io/arch": self.hardware.architecture.replace("x86_64", "amd64"),
            "node.kubernetes.io/instance-type": self.hardware.name,
            "topology.k8s.aws/zone-id": self.zone,
            "eks.amazonaws.com/nodegroup": self.group["nodeGroupName"],
        } | self.group.get("labels", {})
        taints = [
            taint | {"effect": to_pascal(taint["effect"].lower())} for taint in self.group.get("taints", [])
        ]
        metadata = {"name": self.name, "labels": labels}
        return {"apiVersion": "v1", "kind": "Node", "metadata": metadata, "spec": {"taints": taints}}

    @property
    def cpus(self) -> int:
        options = self.template.get("cpuOptions")
        return int(options["coreCount"] * options["threadsPerCore"]) if options else self.hardware.vcpus

    @property
    def hugepages(self) -> int:
        """How many pages of 2 MiB its user data sets aside."""
        pages = re.search(
            r'(?:"vm/nr_hugepages" = "|^reserve_hugepages )([0-9]+)', self.user_data, re.MULTILINE
        )
        return int(pages[1]) if pages else 0

    @property
    def efas(self) -> int:
        interfaces = self.template.get("networkInterfaces", ())
        return sum(interface.get("interfaceType", "").startswith("efa") for interface in interfaces)

    def resources(self, running: list[Object]) -> dict[str, str]:
        """What the kubelet would advertise with these pods running."""
        return {
            "cpu": str(self.cpus),
            "memory": f"{self.hardware.memory_mib - 2 * self.hugepages}Mi",
            "pods": "110",
            "hugepages-2Mi": f"{2 * self.hugepages}Mi",
        } | self.devices(running)

    def devices(self, running: list[Object]) -> dict[str, str]:
        devices = dict(self._host_devices()) | dict(pair for pod in running for pair in self._devices_of(pod))
        return {name: str(count) for name, count in devices.items()}

    def _host_devices(self) -> Iterator[tuple[str, int]]:
        if self.bottlerocket is not None and self.group.get("amiType", "NVIDIA").endswith("NVIDIA"):
            plugin = self.bottlerocket.get("kubelet-device-plugins", {}).get("nvidia", {})
            slicing = (
                plugin.get("time-slicing", {})
                if plugin.get("device-sharing-strategy") == "time-slicing"
                else {}
            )
            if plugin.get("enabled", True):
                shares = slicing.get("replicas", 1) * mig.on_bottlerocket(self.hardware.family, plugin)
                yield from self._gpus(shares, slicing.get("rename-by-default", False))

    def _devices_of(self, pod: Object) -> Iterator[tuple[str, int]]:
        container = pod["spec"]["containers"][0]
        env = {variable["name"]: variable.get("value", "") for variable in container.get("env", [])}
        match re.split("[:@]", container["image"].rpartition("/")[2])[0]:
            case "aws-efa-k8s-device-plugin":
                yield "vpc.amazonaws.com/efa", self.efas
            case "k8s-device-plugin":
                config = json.loads(pod["metadata"].get("annotations", {}).get("eks-efa/config", "{}"))
                slicing = config.get("sharing", {}).get("timeSlicing", {"resources": [{"replicas": 1}]})
                instances = mig.on_amazon_linux(self.hardware.family, self.user_data, env)
                yield from self._gpus(
                    slicing["resources"][0]["replicas"] * instances, slicing.get("renameByDefault", False)
                )
            case "neuron-device-plugin":
                yield "aws.amazon.com/neuron", self.hardware.devices("neuron")
            case "wddm-device-plugin":
                tenants = int(env.get("WDDM_DEVICE_PLUGIN_MULTITENANCY", 1))
                yield "directx.microsoft.com/display", self.hardware.devices("nvidia") * tenants
            case "mcdm-device-plugin":
                yield "directx.microsoft.com/compute", 0  # EC2's GPUs are display devices.

    def _gpus(self, replicas: int, renamed: bool) -> Iterator[tuple[str, int]]:
        if gpus := self.hardware.devices("nvidia"):
            yield "nvidia.com/gpu.shared" if renamed else "nvidia.com/gpu", gpus * replicas


def machines(cloud: Cloud) -> dict[str, Machine]:
    return {machine.name: machine for group in cloud.all(NODE_GROUP) for machine in _launch(cloud, group)}


def _launch(cloud: Cloud, group: Live) -> Iterator[Machine]:
    template, zones = cloud.template_of(group), cloud.zones_of(group)
    name = template.get("instanceType") or group.inputs["instanceTypes"][0]
    if not (hardware := snapshot.instance_type(name)):
        raise SandboxError(f"The sandbox knows no hardware for {name}.")
    version = group.outputs.get("version") or cloud.account.clusters.get(group.inputs["clusterName"]) or ""
    for index in range(running_nodes(cloud, group)):
        node_name = f"{group.outputs['nodeGroupName'].lower()}-{index}"
        yield Machine(node_name, zones[index % len(zones)], version, hardware, group.outputs, template)
