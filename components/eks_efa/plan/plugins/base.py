"""The interface of a device plugin, and its plan."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from eks_efa.findings import Findings
from eks_efa.plan.group.node import NodeProfile
from eks_efa.plan.kubernetes import WORKLOAD_KINDS, Manifest


class PluginImage(NamedTuple):
    reference: str
    version: str


class PodResources(NamedTuple):
    """What a plugin gives pods."""

    resources: Mapping[str, int] = {}  # As each node advertises them.
    pod_limits: Mapping[str, int] = {}  # Where one pod may not ask for them all.
    pod_fields: Mapping[str, str] = {}


class DevicePlugin(NamedTuple):
    key: str  # Under `plugins` in a spec.
    is_for: str
    suits: Callable[[NodeProfile], bool]
    repository: str  # The host `eks` stands for the region's add-on registry.
    newest: str
    pod_resources: Callable[[NodeProfile], PodResources]
    manifests: Callable[[NodeProfile, PluginImage, Findings], Iterable[Manifest]]
    is_default: bool = True
    can_be_external: bool = False
    also_pulls: tuple[str, ...] = ()
    default_version: Callable[[NodeProfile], str] | None = None  # If not the newest.
    # Each is the oldest version that will do, and what for.
    minimum_versions: Callable[[NodeProfile], Iterable[tuple[str, str]]] = lambda node: ()


class PluginPlan(NamedTuple):
    key: str
    image: str | None  # None where the system or someone else runs the plugin.
    pod_resources: PodResources
    manifests: tuple[Manifest, ...]
    is_external: bool = False

    @property
    def workload(self) -> Manifest | None:
        """The DaemonSet or Deployment."""
        return next((manifest for manifest in self.manifests if manifest["kind"] in WORKLOAD_KINDS), None)

    @property
    def privileges(self) -> str:
        """The workload's privileges, as text for `plan`."""
        if self.is_external:
            return "external, so not installed"
        if self.workload is None:
            return "run by the system, on the host"
        pod = self.workload["spec"]["template"]["spec"]
        security = pod["containers"][0].get("securityContext", {})
        held = {
            "privileged": security.get("privileged"),
            "HostProcess, as SYSTEM": "windowsOptions" in pod.get("securityContext", {}),
            "SYS_ADMIN": "add" in security.get("capabilities", {}),
            "no capabilities": "drop" in security.get("capabilities", {}),
            "host network": pod.get("hostNetwork"),
            "host paths": any("hostPath" in volume for volume in pod.get("volumes", ())),
            "RBAC": "serviceAccountName" in pod,
        }
        return ", ".join(name for name, holds in held.items() if holds)
