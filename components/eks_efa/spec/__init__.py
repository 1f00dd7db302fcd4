"""What the user wrote, as frozen models that reject unknown keys."""

from eks_efa.spec.cluster import (
    ClusterSpec,
    Endpoint,
    Kubeconfig,
    Namespace,
    Network,
    SystemGroup,
)
from eks_efa.spec.group import (
    Capacity,
    Efa,
    Gpu,
    Image,
    Interface,
    NodeGroupSpec,
    PlacementGroup,
    PluginSpec,
    SizeRange,
    TimeSlicing,
)
from eks_efa.spec.kubernetes import Kubelet, Taint

__all__ = [
    "Capacity",
    "ClusterSpec",
    "Efa",
    "Endpoint",
    "Gpu",
    "Image",
    "Interface",
    "Kubeconfig",
    "Kubelet",
    "Namespace",
    "Network",
    "NodeGroupSpec",
    "PlacementGroup",
    "PluginSpec",
    "SizeRange",
    "SystemGroup",
    "Taint",
    "TimeSlicing",
]
