"""A DaemonSet for each group and kind of device, a Service that lists them, the rules and the dashboard."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from eks_efa.description import ExpectedWorkload
from eks_efa.findings import Findings
from eks_efa.package_files import read_package_file
from eks_efa.plan import kubernetes
from eks_efa.plan.addons import monitoring_agent
from eks_efa.plan.addons.base import AddonPlan, ClusterView
from eks_efa.plan.addons.metrics.dashboard import dashboard
from eks_efa.plan.group.node import NodeProfile
from eks_efa.plan.impact import IN_PLACE
from eks_efa.plan.kubernetes import SYSTEM_NAMESPACE, Manifest
from eks_efa.plan.plugins import nvidia, objects
from eks_efa.plan.registries import mirrored
from eks_efa.spec import Exporter, Exporters

_FILES = "plan/addons/metrics/files"
_LABELS = {"app.kubernetes.io/part-of": "eks-efa-metrics"}
_PORT_NAME = "metrics"
_AGENT_DCGM_PORT = 5555
_XID_WINDOW_MS = 10 * 60 * 1000  # The exporter has DCGM keep its samples for no longer.


class _Pod(NamedTuple):
    container: dict[str, Any]
    host_paths: tuple[objects.HostPath, ...] = ()
    config: str | None = None


class _Kind(NamedTuple):
    app: str
    repository: str
    tag: str
    port: int
    devices: Callable[[NodeProfile], int]
    pod: Callable[[NodeProfile, int, ClusterView], _Pod]


def _resources(cpu: str, memory: str, memory_limit: str) -> dict[str, Any]:
    return {"requests": {"cpu": cpu, "memory": memory}, "limits": {"memory": memory_limit}}


def shares_agent_engine(node: NodeProfile, cluster: ClusterView) -> bool:
    """Whether EKS's monitoring agent runs a DCGM engine on the node."""
    return monitoring_agent.is_installed(cluster) and monitoring_agent.watches_gpus(node)


def _dcgm(node: NodeProfile, port: int, cluster: ClusterView) -> _Pod:
    variables = {
        "DCGM_EXPORTER_COLLECTORS": objects.CONFIG_PATH,
        "DCGM_EXPORTER_KUBERNETES": "true",
        "DCGM_EXPORTER_LISTEN": f":{port}",
        "DCGM_EXPORTER_XID_COUNT_WINDOW_SIZE": str(_XID_WINDOW_MS),
        "NVIDIA_VISIBLE_DEVICES": "all",
    }
    if node.spec.gpu.slicing:
        variables |= {"KUBERNETES_VIRTUAL_GPUS": "true", "NVIDIA_RESOURCE_NAMES": nvidia.resource_name(node)}
    if node.mig:
        variables["NVIDIA_MIG_MONITOR_DEVICES"] = "all"
    # A second engine on the node may fail to load its modules.
    if shares_agent_engine(node, cluster):
        variables["DCGM_REMOTE_HOSTENGINE_INFO"] = f"$(HOST_IP):{_AGENT_DCGM_PORT}"
    from_pod = [
        objects.field_env("NODE_NAME", "spec.nodeName"),
        objects.field_env("HOST_IP", "status.hostIP"),
    ]
    container = {
        "env": [*from_pod, *kubernetes.env(variables)],
        # With eight GPUs it outgrows its chart's limit of 512Mi.
        "resources": _resources("100m", "256Mi", "1Gi"),
        # It requests no GPU. The capability lets it see them all, and read the profiling counters.
        "securityContext": {"runAsUser": 0, "capabilities": {"drop": ["ALL"], "add": ["SYS_ADMIN"]}},
    }
    pod_resources = objects.HostPath("pod-resources", "/var/lib/kubelet/pod-resources", read_only=True)
    return _Pod(container, (pod_resources,), read_package_file(f"{_FILES}/dcgm-counters.csv"))


def _neuron(node: NodeProfile, port: int, cluster: ClusterView) -> _Pod:
    config = "/opt/aws/neuron/bin/neuron-monitor.conf"
    container = {
        "command": ["/opt/bin/entrypoint.sh", "--port", str(port), "--neuron-monitor-config", config],
        "env": kubernetes.env({"GOMEMLIMIT": "320MiB"}),
        "resources": _resources("100m", "128Mi", "500Mi"),
        "securityContext": {"privileged": True},
    }
    return _Pod(container)


def _efa(node: NodeProfile, port: int, cluster: ClusterView) -> _Pod:
    # A pod's own /sys belongs to its network namespace, which has no hardware counters.
    sysfs = objects.HostPath("sysfs", "/sys", read_only=True, mount_path="/host/sys")
    locked_down = {"runAsNonRoot": True, "runAsUser": kubernetes.NOBODY, "readOnlyRootFilesystem": True}
    container = {
        "command": ["python3", "-c", read_package_file(f"{_FILES}/efa_exporter.py")],
        "env": [
            objects.field_env("NODE_NAME", "spec.nodeName"),
            objects.field_env("POD_IP", "status.podIP"),
            *kubernetes.env({"PORT": str(port), "SYSFS": sysfs.mount_path}),
        ],
        "resources": _resources("10m", "32Mi", "128Mi"),
        "securityContext": kubernetes.unprivileged() | locked_down,
    }
    return _Pod(container, (sysfs,))


# By their keys under `metrics.exporters`.
_KINDS = {
    "dcgm": _Kind(
        "dcgm-exporter",
        "nvcr.io/nvidia/k8s/dcgm-exporter",
        "4.6.0-4.8.3-distroless",
        9400,
        lambda node: node.gpus,
        _dcgm,
    ),
    "neuron": _Kind(
        "neuron-monitor",
        "public.ecr.aws/neuron/neuron-monitor",
        "1.11.0",
        8000,
        lambda node: node.neuron_devices,
        _neuron,
    ),
    # AWS's own EFA exporter is built for x86 only.
    "efa": _Kind(
        "efa-exporter",
        "public.ecr.aws/docker/library/python",
        "3.13-alpine",
        9100,
        lambda node: node.efas,
        _efa,
    ),
}


def plan_exporters(spec: Exporters, cluster: ClusterView, findings: Findings) -> AddonPlan:
    """`findings` is at `metrics.exporters`."""
    nodes = [group.node for group in cluster.groups if group.node.is_linux]
    daemon_sets, workloads, summary = {}, [], []
    for key, kind in _KINDS.items():
        setting = getattr(spec, key)
        with_device = [node for node in nodes if kind.devices(node)]
        if not (setting and with_device):
            continue
        image = _image(kind, setting, cluster, findings)
        summary.append(f"{kind.app} on {', '.join(node.group for node in with_device)} (port {kind.port})")
        for node in with_device:
            name = objects.object_name(kind.app, node)
            daemon_sets[name] = _daemon_set(kind, image, node, cluster)
            workloads.append(
                ExpectedWorkload(
                    kind="DaemonSet", namespace=SYSTEM_NAMESPACE, name=name, groups=(node.group,)
                )
            )
    _warn_of_gaps(cluster, bool(daemon_sets), findings)
    return AddonPlan(
        name="exporters",
        title="Metrics",
        summary=(*summary, f"the ConfigMaps eks-efa-alerts and eks-efa-dashboard in {SYSTEM_NAMESPACE}"),
        on_removal=IN_PLACE,
        objects={"alerts": _alerts(), "dashboard": _dashboard(), "service": _service(), **daemon_sets},
        workloads=tuple(workloads),
    )


def _warn_of_gaps(cluster: ClusterView, has_any: bool, findings: Findings) -> None:
    for node in (group.node for group in cluster.groups):
        if node.gpus and not node.is_linux:
            reason = f"DCGM does not run on Windows, so the GPUs of {node.group} have no metrics."
            findings.at(group=node.group).warn("exporters-none", None, reason, "run your own exporter there.")
    if not has_any and len(cluster.groups) == len(cluster.spec.node_groups):
        reason = "No Linux group has a device that these exporters read."
        findings.warn("exporters-none", None, reason, "remove the key, or add such a group.")


def _image(kind: _Kind, setting: bool | Exporter, cluster: ClusterView, findings: Findings) -> str:
    image = (
        setting.image
        if isinstance(setting, Exporter)
        else mirrored(kind.repository, cluster.context, findings)
    )
    has_tag_or_digest = ":" in image.rpartition("/")[2]
    return image if has_tag_or_digest else f"{image}:{kind.tag}"


def _daemon_set(kind: _Kind, image: str, node: NodeProfile, cluster: ClusterView) -> Manifest:
    pod = kind.pod(node, kind.port, cluster)
    container = {
        "image": image,
        "ports": [{"name": _PORT_NAME, "containerPort": kind.port}],
        "readinessProbe": {"tcpSocket": {"port": _PORT_NAME}},
        **pod.container,
    }
    manifest = objects.daemon_set(kind.app, node, container, pod.host_paths, config=pod.config)
    metadata = manifest["spec"]["template"]["metadata"]
    metadata["labels"] |= _LABELS
    scrape = {"prometheus.io/scrape": "true", "prometheus.io/port": str(kind.port)}
    metadata["annotations"] = metadata.get("annotations", {}) | scrape
    return manifest


def _service() -> Manifest:
    """Headless, for a ServiceMonitor or DNS discovery. Each pod gives the named port its own number."""
    return {
        "apiVersion": "v1",
        "kind": "Service",
        "metadata": {
            "name": "eks-efa-exporters",
            "namespace": SYSTEM_NAMESPACE,
            "labels": _LABELS,
            "annotations": {"pulumi.com/skipAwait": "true"},  # The groups may have no nodes.
        },
        "spec": {
            "clusterIP": "None",
            "selector": _LABELS,
            "ports": [{"name": _PORT_NAME, "port": 9400, "targetPort": _PORT_NAME}],
        },
    }


def _alerts() -> Manifest:
    return {
        "apiVersion": "v1",
        "kind": "ConfigMap",
        "metadata": {"name": "eks-efa-alerts", "namespace": SYSTEM_NAMESPACE, "labels": _LABELS},
        "data": {"alerts.yaml": read_package_file(f"{_FILES}/alerts.yaml")},
    }


def _dashboard() -> Manifest:
    labels = _LABELS | {"grafana_dashboard": "1"}  # The sidecar of Grafana's chart loads those with it.
    return {
        "apiVersion": "v1",
        "kind": "ConfigMap",
        "metadata": {"name": "eks-efa-dashboard", "namespace": SYSTEM_NAMESPACE, "labels": labels},
        "data": {"eks-efa.json": json.dumps(dashboard(), indent=1)},
    }
