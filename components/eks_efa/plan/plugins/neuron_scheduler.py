"""Neuron's scheduler extension, which gives adjacent devices to pods that take part of a node.

EKS's scheduler takes no extensions, so a second kube-scheduler runs beside it, in the same pod.
"""

from __future__ import annotations

import json
from collections.abc import Iterator

from eks_efa.description.names import OS_LABEL
from eks_efa.findings import Findings
from eks_efa.plan import kubernetes
from eks_efa.plan.group.node import GROUP_LABEL, NodeProfile
from eks_efa.plan.kubernetes import Manifest
from eks_efa.plan.plugins import neuron, objects
from eks_efa.plan.plugins.base import DevicePlugin, PluginImage, PodResources
from eks_efa.plan.refs import CLUSTER_VERSION
from eks_efa.plan.registries import mirrored

_APP = "neuron-scheduler"
_KUBE_SCHEDULER = "registry.k8s.io/kube-scheduler"
_PORT = "12345"
_VERBS = neuron.VERBS | {
    "bindings": "create",
    "configmaps": "get list watch",
    "nodes/status": "get list patch update watch",
    "pods/binding": "create",
}


def _config(name: str) -> str:
    extender = {
        "urlPrefix": f"http://127.0.0.1:{_PORT}",
        "filterVerb": "filter",
        "bindVerb": "bind",
        "nodeCacheCapable": False,
        "ignorable": False,
        "managedResources": [{"name": neuron.RESOURCE}, {"name": f"{neuron.RESOURCE}core"}],
    }
    return json.dumps(
        {
            "apiVersion": "kubescheduler.config.k8s.io/v1",
            "kind": "KubeSchedulerConfiguration",
            "leaderElection": {"leaderElect": False},
            "profiles": [{"schedulerName": name}],
            "extenders": [extender],
        }
    )


def _manifests(node: NodeProfile, image: PluginImage, findings: Findings) -> Iterator[Manifest]:
    name = objects.object_name(_APP, node)
    repository = mirrored(_KUBE_SCHEDULER, node.context, findings)
    version = node.context.version
    scheduler = {
        "name": "kube-scheduler",
        "image": f"{repository}:v{version}.0" if version else CLUSTER_VERSION.within(f"{repository}:v", ".0"),
        "command": ["kube-scheduler", "--config=/config/config.yaml"],
        "resources": {"requests": {"cpu": "100m", "memory": "128Mi"}},
        "securityContext": kubernetes.unprivileged(),
    }
    extension = {
        "name": _APP,
        "image": image.reference,
        "env": kubernetes.env({"PORT": _PORT}),
        "securityContext": kubernetes.unprivileged(),
    }
    # On the group's own nodes it would keep an autoscaler from removing one, so they are the last resort.
    elsewhere = {"matchExpressions": [{"key": GROUP_LABEL, "operator": "NotIn", "values": [node.group]}]}
    on_system = {GROUP_LABEL: "system"} if node.context.has_autoscaler else {}
    pod = {
        "serviceAccountName": name,
        "priorityClassName": "system-cluster-critical",
        "nodeSelector": {OS_LABEL: "linux", "kubernetes.io/arch": "amd64"} | on_system,
        "affinity": {
            "nodeAffinity": {
                "preferredDuringSchedulingIgnoredDuringExecution": [{"weight": 100, "preference": elsewhere}]
            }
        },
        "tolerations": node.tolerations,
        "containers": [scheduler, extension],
    }
    deployment = objects.workload("Deployment", _APP, node, pod, _config(name))
    # Two replicas would hand out one device twice.
    deployment["spec"] |= {"replicas": 1, "strategy": {"type": "Recreate"}}
    yield from objects.service_account(
        _APP, node, _VERBS, ("system:kube-scheduler", "system:volume-scheduler")
    )
    yield deployment


PLUGINS = (
    DevicePlugin(
        key="neuronScheduler",
        is_for="Linux nodes with Trainium or Inferentia",
        suits=neuron.suits,
        is_default=False,
        repository="public.ecr.aws/neuron/neuron-scheduler",
        also_pulls=(_KUBE_SCHEDULER,),
        newest=neuron.NEWEST,
        minimum_versions=neuron.minimum_versions,
        pod_resources=lambda node: PodResources(
            pod_fields={"schedulerName": objects.object_name(_APP, node)}
        ),
        manifests=_manifests,
    ),
)
