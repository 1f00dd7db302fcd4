"""The keys of a node group."""

from typing import TYPE_CHECKING, Annotated, Literal, Unpack

from pydantic import AfterValidator, Field

from eks_efa.spec.aws import PolicyArn
from eks_efa.spec.base import (
    Choice,
    Count,
    Edit,
    Either,
    Invalid,
    KubernetesVersion,
    List,
    Model,
    Name,
    OneOf,
    Price,
    Settings,
    Switch,
    Table,
    Tags,
    Text,
    Token,
    Word,
    Zone,
    matching,
    resource_id,
)
from eks_efa.spec.capacity import Capacity, PlacementGroup, SizeRange, Update, size_bounds
from eks_efa.spec.image import Image
from eks_efa.spec.kubernetes import Kubelet, Labels, Taints

if TYPE_CHECKING:
    from eks_efa.spec.dicts import NodeGroupSpecDict


class Interface(Model):
    """One network interface of the launch template."""

    card: Count
    """The network card's index."""
    device: Count = 0
    """The device index on that card."""
    type: Choice[Literal["interface", "efa", "efa-only"]]
    """`interface` has an address, `efa-only` has an EFA, and `efa` has both."""


class Efa(OneOf):
    """A layout other than the default, which has every EFA and one address."""

    ip_cards: List[Count] | None = None
    """Further cards that get an IP address: `[4, 8, 12]`. Pods [opt in](nodes.md#ip-bandwidth) to them."""
    interfaces: list[Interface] | None = None
    """The whole layout, written out."""


_Replicas = Annotated[Count, Field(ge=2)]


class TimeSlicing(Model):
    """Pods take turns on a GPU, with no memory or fault isolation."""

    replicas: _Replicas
    """How many pods share each GPU."""
    rename_by_default: bool = True
    """Pods ask for `nvidia.com/gpu.shared`, so that none gets a share by mistake."""


_ListStrategy = Literal["volume-mounts", "envvar", "cdi-cri"]


class Gpu(Model):
    """How NVIDIA GPUs reach pods. Each key means the same on every system."""

    isolation: bool = True
    """A pod sees only the GPUs that it requested."""
    device_list_strategy: Choice[_ListStrategy] = "volume-mounts"
    """How the plugin tells the runtime which GPUs a container gets."""
    device_id_strategy: Choice[Literal["index", "uuid"]] = "index"
    """How it names them."""
    pass_device_specs: bool = True
    """The kubelet knows of the devices too, so that they outlast a cgroup update."""
    time_slicing: Either[_Replicas, TimeSlicing] | None = None
    """How many pods share each GPU. On Windows this is the plugins' multitenancy."""
    mig: Annotated[Word, Field(min_length=1)] | None = None
    """A MIG profile, such as `1g.10gb`, that every GPU is split into. NCCL does not work on MIG."""
    gdrcopy: bool = False
    """Pods that get a GPU also get GDRCopy's device, `/dev/gdrdrv`. For AL2023."""

    @property
    def slicing(self) -> TimeSlicing | None:
        """`time_slicing` in its long form."""
        slicing = self.time_slicing
        return TimeSlicing(replicas=slicing) if isinstance(slicing, int) else slicing


ImageReference = Annotated[
    Token,
    matching(
        r"[a-z0-9][-a-z0-9.]*(:[0-9]+)?(/[a-z0-9][-a-z0-9._]*)+(:\w[-\w.]*)?(@sha256:[0-9a-f]{64})?",
        "an image",
        "write it like registry.example.com/mirror/plugin, with or without a tag.",
    ),
]
_PluginVersion = Annotated[
    Token, matching(r"v?[0-9]{1,9}(\.[0-9]{1,9}){2,3}", "a version", "write it like v0.5.20.")
]


class PluginSpec(Model):
    """A device plugin that is pinned or mirrored."""

    version: _PluginVersion | None = None
    """The version of the image, which is not that of its Helm chart."""
    image: ImageReference | None = None
    """The image's repository. Without a tag it gets the version's."""


def _script(text: str) -> str:
    if "\0" in text or any("\ud800" <= character <= "\udfff" for character in text):
        raise Invalid("The script is not text.", "save it as UTF-8.")
    return text.replace("\r\n", "\n")


InstanceTypeName = Annotated[Word, Field(min_length=1)]
DiskGib = Annotated[Count, Field(ge=20, le=16384)]


class NodeGroupSpec(Model):
    """One EKS managed node group: nodes of one instance type, in one zone if they use EFA."""

    if TYPE_CHECKING:  # So that a nested value may be a dict too.

        def __init__(self, **keys: Unpack[NodeGroupSpecDict]) -> None: ...

    name: Annotated[Name | None, Edit.REPLACES] = None
    """The group's name. Required in a cluster; `EfaNodeGroup` defaults to its resource name."""
    instance_type: Annotated[InstanceTypeName, Edit.REPLACES]
    """The EC2 instance type. Architecture, image, cards and plugins follow from it."""
    zone: Annotated[Zone | None, Edit.REPLACES] = None
    """A zone id (`use1-az6`) or name (`us-east-1a`). Required with EFA in a cluster."""
    size: Annotated[Either[Count, SizeRange], Edit.IN_PLACE]
    """The number of nodes, 0 included, or `{min, max}` where an autoscaler owns it."""
    os: Annotated[Word, Edit.REPLACES] = "bottlerocket"
    """`bottlerocket`, `al2023`, `al2`, or `windows`, which is Server 2022. With `image.id`, a move from one
    Linux to another only restarts nodes."""
    efa: Annotated[Either[bool, Efa] | None, Edit.RESTARTS] = None
    """Whether nodes get EFAs, or their layout. Default: `true`, but `false` on Windows."""
    placement_group: Annotated[Either[bool, PlacementGroup] | None, Edit.RESTARTS] = None
    """Keeps the nodes close together. Default: a cluster placement group of its own with EFA, but none on
    reserved capacity."""
    capacity: Annotated[Either[Choice[Literal["on-demand", "spot"]], Capacity], Edit.REPLACES] = "on-demand"
    """How the nodes are bought: `on-demand`, `spot`, or a mapping that names reserved capacity."""
    update: Annotated[Update, Edit.IN_PLACE] = Field(default_factory=Update)
    """How EKS restarts the nodes."""
    image: Annotated[Image | None, Edit.RESTARTS] = None
    """The nodes' AMI. Default: EKS's choice at creation, and then left alone."""
    version: Annotated[KubernetesVersion | None, Edit.RESTARTS] = None
    """The nodes' Kubernetes version. Default: the cluster's at creation, and then left alone."""
    disk_gib: Annotated[DiskGib | None, Edit.RESTARTS] = None
    """The EBS volume that pods use unless there are local disks. Default: 100, or 200 with accelerators."""
    local_disks: Annotated[Choice[Literal["raid0", "none"]] | None, Edit.RESTARTS] = None
    """`raid0` puts images and pods' scratch space on local NVMe disks. The default where there are any."""
    fast_image_pull: Annotated[bool, Edit.RESTARTS] = False
    """SOCI downloads and unpacks image layers in parallel. Without local disks the volume gets 600 MiB/s."""
    threads_per_core: Annotated[Annotated[Count, Field(ge=1, le=2)] | None, Edit.RESTARTS] = None
    """`1` turns off simultaneous multithreading, so that each CPU is a whole core."""
    labels: Annotated[Labels, Edit.IN_PLACE] = {}
    """Node labels."""
    taints: Annotated[Taints | None, Edit.IN_PLACE] = None
    """Taints as `key=value:Effect`. A list replaces the default, which is the accelerator vendor's taint."""
    hugepages_mib: Annotated[Count | None, Edit.RESTARTS] = None
    """Memory set aside as 2 MiB pages. Default: 220 for each vCPU with EFA, and else none."""
    gpu: Annotated[Gpu, Edit.RESTARTS] = Field(default_factory=Gpu)
    """NVIDIA settings. Those that only a DaemonSet reads, as on Amazon Linux, update in place."""
    device_ownership: Annotated[bool, Edit.RESTARTS] = True
    """Devices belong to the pod's `runAsUser` and `runAsGroup`, so that non-root pods can use them."""
    plugins: Annotated[Table[Either[Switch, PluginSpec]], Edit.IN_PLACE] = {}
    """`false`, `true` or `{version, image}` for `efa`, `nvidia`, `neuron`, `neuronScheduler`, `wddm`
    and `mcdm`. Default: those that the nodes need. The first three also take
    [`external`](nodes.md#device-plugins). On Bottlerocket, that or `false` for `nvidia` restarts nodes."""
    kubelet: Annotated[Kubelet, Edit.RESTARTS] = Field(default_factory=Kubelet)
    """Kubelet settings, under their KubeletConfiguration names."""
    bottlerocket: Annotated[Settings, Edit.RESTARTS] = {}
    """Bottlerocket's `settings`, merged with those that are derived."""
    script: Annotated[Annotated[Text, AfterValidator(_script)] | None, Edit.RESTARTS] = None
    """Runs once, before the node joins: a shell script on Amazon Linux, PowerShell on Windows."""
    security_group_ids: Annotated[
        List[Annotated[Word, resource_id("sg", "a security group")]], Edit.RESTARTS
    ] = []
    """Further security groups for each interface that has an address."""
    policies: Annotated[List[PolicyArn], Edit.IN_PLACE] = []
    """ARNs of further IAM policies for the node role."""
    tags: Annotated[Tags, Edit.RESTARTS] = {}
    """AWS tags for the group's resources, instances and volumes."""
    repair: Annotated[bool, Edit.IN_PLACE] = False
    """EKS reboots or replaces nodes that its monitoring agent finds unhealthy."""
    price_per_hour: Annotated[Price | None, Edit.IN_PLACE] = None
    """US dollars an hour for one node, for the cost estimate alone. Default: the on-demand list price."""
    suppress: Annotated[List[Word], Edit.IN_PLACE] = []
    """Ids of [rules](#rules) to silence for this group."""
    accept: Annotated[List[Token], Edit.IN_PLACE] = []
    """Ids of this group's [losses](changing.md) that the next update may cause."""

    def runs_plugin(self, key: str) -> bool:
        """Whether eks-efa or the system runs a default plugin, where the nodes need it."""
        return self.plugins.get(key, True) not in (False, "external")

    @property
    def min_size(self) -> int:
        return size_bounds(self.size, self.reserved)[0]

    @property
    def max_size(self) -> int:
        return size_bounds(self.size, self.reserved)[1]

    @property
    def has_size_range(self) -> bool:
        return isinstance(self.size, SizeRange)

    @property
    def reserved(self) -> Capacity | None:
        """The reserved capacity, if the nodes run on any."""
        return self.capacity if isinstance(self.capacity, Capacity) else None

    @property
    def image_id(self) -> str | None:
        return self.image.id if self.image else None

    @property
    def release(self) -> str | None:
        return self.image.release if self.image else None
