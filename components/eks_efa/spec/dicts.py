"""A typed dict for each model of `eks_efa.spec`, with its keys in snake_case."""

# Written by `make generate`. Edit the models.
from collections.abc import Mapping, Sequence
from typing import Any, Literal, Required, TypedDict

from eks_efa import spec


class SizeRangeDict(TypedDict, total=False):
    """The bounds of a group whose live size an autoscaler owns."""

    min: Required[int]
    """The fewest nodes, and the size at creation."""
    max: Required[int]
    """The most nodes."""


class InterfaceDict(TypedDict, total=False):
    """One network interface of the launch template."""

    card: Required[int]
    """The network card's index."""
    device: int
    """The device index on that card."""
    type: Required[Literal["interface", "efa", "efa-only"]]
    """`interface` has an address, `efa-only` has an EFA, and `efa` has both."""


class EfaDict(TypedDict, total=False):
    """A layout other than the default, which has every EFA and one address."""

    ip_cards: Sequence[int] | None
    """Further cards that get an IP address: `[4, 8, 12]`. Pods opt in to them."""
    interfaces: Sequence[spec.Interface | InterfaceDict] | None
    """The whole layout, written out."""


class PlacementGroupDict(TypedDict, total=False):
    """A placement group that is not the node group's own."""

    existing: str | None
    """The name of a placement group that exists."""
    shared: str | None
    """A key of your choice. Groups with the same key share one placement group."""


class ImageDict(TypedDict, total=False):
    """The machine image."""

    release: str | None
    """A release of EKS's image: `1.64.0-0123abcd` (Bottlerocket), `1.35.0-20260714` (Amazon Linux)."""
    id: str | None
    """An AMI of your own, built from the system that `os` names. Adding or removing it replaces the
    group."""


class BlockDict(TypedDict, total=False):
    """A Capacity Block with a size, an image or a version of its own."""

    id: Required[str]
    """The block's reservation id."""
    size: int | None
    """The number of nodes during this block. Default: the group's `size`."""
    image: spec.Image | ImageDict | None
    """The nodes' AMI during this block. Default: the group's `image`."""
    version: str | None
    """The nodes' Kubernetes version during this block. Default: the group's `version`."""


class CapacityDict(TypedDict, total=False):
    """Capacity that is reserved."""

    reserve: bool | None
    """`true` reserves all the group's nodes before any is launched. The reservation follows `size`, or
    its `max`, and is billed whether or not the nodes run."""
    reservation: str | None
    """The id of an On-Demand Capacity Reservation. Moving on or off reserved capacity replaces the group."""
    reservation_group: str | None
    """The ARN of a resource group of reservations. EC2 launches on demand once they are full."""
    block: str | None
    """The id of a Capacity Block, with no schedule: prefer `blocks`. On a block, every edit that would
    restart nodes replaces the group."""
    blocks: Sequence[str | spec.Block | BlockDict] | None
    """Capacity Blocks, each an id or a mapping. The group has its nodes during each and none outside.
    Adding one leaves the others alone. Removing one, or changing its id, ends its nodes."""


class UpdateDict(TypedDict, total=False):
    """How EKS restarts the nodes. Deploy a change of these keys before the edit that restarts them."""

    strategy: Literal["default", "minimal"] | None
    """`default` launches new nodes before it drains old ones. `minimal` ends old ones first, also when
    the group is replaced, so it needs no spare quota. Default: `minimal` on reserved capacity, else
    `default`."""
    max_unavailable: int | str
    """How many nodes restart at a time: up to 100, or a percentage such as `25%`."""


class TaintDict(TypedDict, total=False):
    """A taint. In a spec it is usually the text `key=value:Effect` or `key:Effect`."""

    key: Required[str]
    """The taint's key."""
    value: str
    """The taint's value."""
    effect: Required[Literal["NoSchedule", "PreferNoSchedule", "NoExecute"]]
    """What happens to pods that do not tolerate it."""


class TimeSlicingDict(TypedDict, total=False):
    """Pods take turns on a GPU, with no memory or fault isolation."""

    replicas: Required[int]
    """How many pods share each GPU."""
    rename_by_default: bool
    """Pods ask for `nvidia.com/gpu.shared`, so that none gets a share by mistake."""


class GpuDict(TypedDict, total=False):
    """How NVIDIA GPUs reach pods. Each key means the same on every system."""

    isolation: bool
    """A pod sees only the GPUs that it requested."""
    device_list_strategy: Literal["volume-mounts", "envvar", "cdi-cri"]
    """How the plugin tells the runtime which GPUs a container gets."""
    device_id_strategy: Literal["index", "uuid"]
    """How it names them."""
    pass_device_specs: bool
    """The kubelet knows of the devices too, so that they outlast a cgroup update."""
    time_slicing: int | spec.TimeSlicing | TimeSlicingDict | None
    """How many pods share each GPU. On Windows this is the plugins' multitenancy."""
    mig: str | None
    """A MIG profile, such as `1g.10gb`, that every GPU is split into. NCCL does not work on MIG."""
    gdrcopy: bool
    """Pods that get a GPU also get GDRCopy's device, `/dev/gdrdrv`. For AL2023."""


class PluginSpecDict(TypedDict, total=False):
    """A device plugin that is pinned or mirrored."""

    version: str | None
    """The version of the image, which is not that of its Helm chart."""
    image: str | None
    """The image's repository. Without a tag it gets the version's."""


class PluginsDict(TypedDict, total=False):
    efa: bool | Literal["external"] | spec.PluginSpec | PluginSpecDict
    nvidia: bool | Literal["external"] | spec.PluginSpec | PluginSpecDict
    neuron: bool | Literal["external"] | spec.PluginSpec | PluginSpecDict
    neuronScheduler: bool | Literal["external"] | spec.PluginSpec | PluginSpecDict
    wddm: bool | Literal["external"] | spec.PluginSpec | PluginSpecDict
    mcdm: bool | Literal["external"] | spec.PluginSpec | PluginSpecDict


class KubeletDict(TypedDict, total=False):
    """The KubeletConfiguration keys that every Linux system can set, under Kubernetes' names."""

    max_pods: int | None
    """The most pods on a node. Default: what its interfaces have IP addresses for, within EKS's limit."""
    cpu_manager_policy: Literal["none", "static"] | None
    """`static` gives Guaranteed pods with whole CPUs cores of their own."""
    topology_manager_policy: Literal["none", "best-effort", "restricted", "single-numa-node"] | None
    """How strictly a pod's CPUs and devices must share a NUMA node."""
    topology_manager_scope: Literal["container", "pod"] | None
    """Whether that policy applies to each container or to the whole pod."""
    kube_reserved: Mapping[Literal["cpu", "memory", "ephemeral-storage"], str] | None
    """CPU, memory and disk set aside for the kubelet and the container runtime."""
    system_reserved: Mapping[Literal["cpu", "memory", "ephemeral-storage"], str] | None
    """CPU, memory and disk set aside for the operating system."""
    eviction_hard: (
        Mapping[
            Literal[
                "memory.available",
                "nodefs.available",
                "nodefs.inodesFree",
                "imagefs.available",
                "imagefs.inodesFree",
                "pid.available",
            ],
            str,
        ]
        | None
    )
    """The thresholds at which pods are evicted at once, by signal. Others keep their defaults."""
    pod_pids_limit: int | None
    """The most processes in one pod."""
    image_gc_high_threshold_percent: int | None
    """The disk use at which unused images start to be deleted."""
    image_gc_low_threshold_percent: int | None
    """The disk use at which that deletion stops."""
    registry_pull_qps: int | None
    """The most image pulls a second. 0 is no limit."""
    registry_burst: int | None
    """The most image pulls in a burst."""
    container_log_max_size: str | None
    """The size at which a container's log is rotated, such as `50Mi`."""
    container_log_max_files: int | None
    """The most log files kept for a container."""
    shutdown_grace_period: str | None
    """How long a node's shutdown waits for its pods, such as `2m30s`."""
    allowed_unsafe_sysctls: Sequence[str] | None
    """Further sysctls that pods may set, such as `net.core.*`."""


class NodeGroupSpecDict(TypedDict, total=False):
    """One EKS managed node group: nodes of one instance type, in one zone if they use EFA."""

    name: str | None
    """The group's name. Required in a cluster; `EfaNodeGroup` defaults to its resource name."""
    instance_type: Required[str]
    """The EC2 instance type. Architecture, image, cards and plugins follow from it."""
    zone: str | None
    """A zone id (`use1-az6`) or name (`us-east-1a`). Required with EFA in a cluster."""
    size: Required[int | spec.SizeRange | SizeRangeDict]
    """The number of nodes, 0 included, or `{min, max}` where an autoscaler owns it."""
    os: Literal["bottlerocket", "al2023", "al2", "windows"]
    """`bottlerocket`, `al2023`, `al2`, or `windows`, which is Server 2022. With `image.id`, a move from
    one Linux to another only restarts nodes."""
    efa: bool | spec.Efa | EfaDict | None
    """Whether nodes get EFAs, or their layout. Default: `true`, but `false` on Windows."""
    placement_group: bool | spec.PlacementGroup | PlacementGroupDict | None
    """Keeps the nodes close together. Default: a cluster placement group of its own with EFA, but none on
    reserved capacity."""
    capacity: Literal["on-demand", "spot"] | spec.Capacity | CapacityDict
    """How the nodes are bought: `on-demand`, `spot`, or a mapping that names reserved capacity."""
    update: spec.Update | UpdateDict
    """How EKS restarts the nodes."""
    image: spec.Image | ImageDict | None
    """The nodes' AMI. Default: EKS's choice at creation, and then left alone."""
    version: str | None
    """The nodes' Kubernetes version. Default: the cluster's at creation, and then left alone."""
    disk_gib: int | None
    """The EBS volume that pods use unless there are local disks. Default: 100, or 200 with accelerators."""
    local_disks: Literal["raid0", "none"] | None
    """`raid0` puts images and pods' scratch space on local NVMe disks. The default where there are any."""
    fast_image_pull: bool
    """SOCI downloads and unpacks image layers in parallel. Without local disks the volume gets 600 MiB/s."""
    threads_per_core: int | None
    """`1` turns off simultaneous multithreading, so that each CPU is a whole core."""
    labels: Mapping[str, str]
    """Node labels."""
    taints: Sequence[str | spec.Taint | TaintDict] | None
    """Taints as `key=value:Effect`. A list replaces the default, which is the accelerator vendor's taint."""
    hugepages_mib: int | None
    """Memory set aside as 2 MiB pages. Default: 220 for each vCPU with EFA, and else none."""
    gpu: spec.Gpu | GpuDict
    """NVIDIA settings. Those that only a DaemonSet reads, as on Amazon Linux, update in place."""
    device_ownership: bool
    """Devices belong to the pod's `runAsUser` and `runAsGroup`, so that non-root pods can use them."""
    plugins: PluginsDict
    """`false`, `true` or `{version, image}` for `efa`, `nvidia`, `neuron`, `neuronScheduler`, `wddm` and
    `mcdm`. Default: those that the nodes need. The first three also take `external`. On Bottlerocket,
    that or `false` for `nvidia` restarts nodes."""
    kubelet: spec.Kubelet | KubeletDict
    """Kubelet settings, under their KubeletConfiguration names."""
    bottlerocket: Mapping[str, Any]
    """Bottlerocket's `settings`, merged with those that are derived."""
    script: str | None
    """Runs once, before the node joins: a shell script on Amazon Linux, PowerShell on Windows."""
    security_group_ids: Sequence[str]
    """Further security groups for each interface that has an address."""
    policies: Sequence[str]
    """ARNs of further IAM policies for the node role."""
    tags: Mapping[str, str]
    """AWS tags for the group's resources, instances and volumes."""
    repair: bool
    """EKS reboots or replaces nodes that its monitoring agent finds unhealthy."""
    price_per_hour: float | None
    """US dollars an hour for one node, for the cost estimate alone. Default: the on-demand list price."""
    suppress: Sequence[str]
    """Ids of rules to silence for this group."""
    accept: Sequence[str]
    """Ids of this group's losses that the next update may cause."""


class NetworkDict(TypedDict, total=False):
    """A new VPC, or one that exists."""

    cidr: str
    """The new VPC's block, from /16 to /21. Each zone's nodes get an eighth of it."""
    egress: Literal["nat", "endpoints"]
    """How nodes reach AWS. With `endpoints` there is no NAT, so public images need `registries`."""
    vpc_id: str | None
    """A VPC that exists. Nothing in its network is made or changed."""
    subnet_ids: Sequence[str]
    """With `vpcId`: private subnets in two or more zones, for the control plane and the system group. A
    node group in one of their zones uses that subnet."""
    node_subnets: Mapping[str, str]
    """With `vpcId`: the private subnet for node groups in each zone, where it is not in `subnetIds`."""


class EndpointDict(TypedDict, total=False):
    """Who reaches the Kubernetes API. Nodes always reach it privately."""

    public: bool
    """Whether the API is on the internet. If not, Pulumi must run in a network that routes to the VPC."""
    allowed_cidrs: Sequence[str]
    """CIDR blocks that may reach the API: public ones (default: all), or private ones if it is not
    public."""


class KubeconfigDict(TypedDict, total=False):
    """How the kubeconfig authenticates. It is the same whoever runs Pulumi."""

    profile: str | None
    """An AWS profile. Default: that of the AWS provider, if one is configured."""
    role_arn: str | None
    """A role to assume. Default: that of `aws:assumeRoles`, if the default provider has one."""
    proxy_url: str | None
    """A proxy for the Kubernetes API."""


class LoggingDict(TypedDict, total=False):
    """The control plane's logs, in the CloudWatch group `/aws/eks/NAME/cluster`."""

    types: Sequence[Literal["api", "audit", "authenticator", "controllerManager", "scheduler"]]
    """Of `api`, `audit`, `authenticator`, `controllerManager` and `scheduler`. Default: the first three."""
    retention_days: int | None
    """A period that CloudWatch takes, such as 30, 90 or 365. A shorter one deletes older logs. It needs
    the cluster's `name`. Default: logs never expire."""


class EncryptionDict(TypedDict, total=False):
    """Your own KMS keys, in the cluster's region. Without them, AWS's keys encrypt the same data."""

    secrets_key: str | None
    """The ARN of the key for Kubernetes secrets. Adding it updates in place, and is for good: removing it
    replaces the cluster, and changing it does nothing but fail the run."""
    disk_key: str | None
    """The ARN of the key for node disks and new EBS volumes. Its policy must let Auto Scaling use it."""


class S3AccessDict(TypedDict, total=False):
    """Buckets and prefixes. `s3://ckpt/team` covers what is under `team/`, and not `team-b/`."""

    read: Sequence[str]
    """`s3://` prefixes to list and read."""
    write: Sequence[str]
    """`s3://` prefixes to list, read, write and delete."""


class ServiceAccountDict(TypedDict, total=False):
    """What a service account's pods may do in AWS."""

    s3: spec.S3Access | S3AccessDict
    """Access to S3. `s3://ckpt/team` covers what is under `team/`, and not `team-b/`."""
    policies: Sequence[str]
    """ARNs of IAM policies for its role."""


class AddonSpecDict(TypedDict, total=False):
    """The settings of one EKS add-on."""

    version: str | None
    """Such as `v1.12.1-eksbuild.2`. `default` and `latest` follow EKS's default and newest for the
    cluster's version, on every run. Default: it stays as installed, but `vpc-cni` and `kube-proxy`
    follow `latest`."""
    configuration_values: Mapping[str, Any]
    """As `aws eks describe-addon-configuration` describes them. They are merged with those of eks-efa."""
    service_accounts: Mapping[str, spec.ServiceAccount | ServiceAccountDict]
    """A role for each of the add-on's service accounts, by its name."""
    namespace: str | None
    """The namespace that the add-on's pods run in, for its roles' trust. Default: known for AWS's own."""


class AutoscalerDict(TypedDict, total=False):
    """Cluster Autoscaler, for the groups with `size: {min, max}` and no others."""

    scale_down_after: str
    """How long a node is idle before it is removed, such as `10m` or `1h30m`."""


class QueueDict(TypedDict, total=False):
    """Kueue, which starts a job once all its nodes fit in its namespace's quota."""

    borrow: bool
    """A namespace may use the nodes that others leave idle."""
    reclaim: bool
    """A namespace gets its share back by stopping jobs that borrowed it. Otherwise it waits for them."""
    priorities: bool
    """Jobs are `low`, `normal` or `high`. A higher one goes first, and may stop a lower of its namespace."""
    required: bool
    """In the queue's namespaces, a pod that bypasses it is refused if it could take a group's nodes."""
    version: str
    """The version of Kueue and its Helm chart."""


class OperatorsDict(TypedDict, total=False):
    """Each operator is `true`, `false`, or `external` if someone else installs it."""

    jobset: bool | Literal["external"]
    """JobSet and the node watcher, which `eks-efa job --restarts` needs: `true`, `false` or `external`."""
    kuberay: bool | Literal["external"]
    """KubeRay, for a RayJob, RayCluster or RayService: `true`, `false` or `external`."""
    lws: bool | Literal["external"]
    """LeaderWorkerSet, for serving a model from several nodes: `true`, `false` or `external`."""


class ExporterDict(TypedDict, total=False):
    """An exporter with an image of your choice."""

    image: Required[str]
    """The image. Without a tag it gets the default one's."""


class ExportersDict(TypedDict, total=False):
    """Each exporter is `true`, `false` or `{image}`. It runs only on groups that have its device."""

    dcgm: bool | spec.Exporter | ExporterDict
    """NVIDIA's DCGM exporter, for GPUs."""
    neuron: bool | spec.Exporter | ExporterDict
    """Neuron's monitor, for Trainium and Inferentia."""
    efa: bool | spec.Exporter | ExporterDict
    """The EFA counters. Its image can be any that has `python3`."""


class MetricsDict(TypedDict, total=False):
    """Metrics of the nodes' accelerators and EFAs."""

    exporters: bool | spec.Exporters | ExportersDict
    """Exporters, rules and a dashboard for your own Prometheus: `true`, or `{dcgm, neuron, efa}`."""
    cloudwatch: bool
    """AWS's CloudWatch add-on with Container Insights, and without container logs or Application Signals."""


class SystemGroupDict(TypedDict, total=False):
    """The small, untainted Bottlerocket group that runs CoreDNS and other cluster services."""

    instance_type: str | None
    """The EC2 type. Default: m6i.large, or m7i.large in ap-southeast-4 and eu-south-2, which lack it."""
    size: int
    """The number of nodes."""
    version: str | None
    """The nodes' Kubernetes version, like a node group's `version`."""
    image: spec.Image | ImageDict | None
    """The nodes' image, like a node group's `image`."""


class NamespaceDict(TypedDict, total=False):
    """A namespace for workloads, whose pods can use only the GPUs that they request."""

    name: Required[str]
    """The namespace's name. Another one deletes the old namespace, with all that is in it."""
    pod_security: Literal["baseline", "restricted"]
    """The Pod Security level to enforce: `baseline` or `restricted`."""
    editors: Sequence[str]
    """IAM roles and users that may run and change workloads in this namespace alone."""
    viewers: Sequence[str]
    """IAM roles and users that may read this namespace alone, except for its Secrets."""
    service_accounts: Mapping[str, spec.ServiceAccount | ServiceAccountDict]
    """Service accounts by name, each with an IAM role through Pod Identity."""
    share: str | None
    """With `queue`: its part of each group, such as `50%`, in whole nodes. Default: equal parts."""


class S3LinkDict(TypedDict, total=False):
    """A link between a file system and S3."""

    uri: Required[str]
    """The bucket or prefix, such as `s3://datasets/pile`."""
    export: bool
    """Whether new and changed files are written to S3. Deletions follow only with `allowDelete`."""
    import_once: bool
    """Lists the bucket when the link is made, and does not follow its later changes. For a bucket that is
    someone else's, or has event notifications of its own."""


class LustreDict(TypedDict, total=False):
    """An FSx for Lustre file system: a new one, or with `id` one that exists."""

    zone: str | None
    """The zone of a new file system, which should be that of the nodes. Required without `id`."""
    size_gib: int | None
    """1200, or a multiple of 2400. A larger size updates in place. Required without `id`."""
    throughput_per_tib: int | None
    """MB/s for each TiB: 125, 250, 500 or 1000. Default: 125."""
    scratch: bool
    """A cheaper file system with 200 MB/s per TiB, which loses files when a server fails."""
    kms_key: str | None
    """The ARN of your own KMS key. Not with `scratch`. Default: FSx's key."""
    s3: str | spec.S3Link | S3LinkDict | None
    """An `s3://` address whose objects appear as files, or `{uri, export: true}` to write back as well."""
    deletion_protection: bool
    """Makes Pulumi refuse whatever would delete or replace the file system or its link to S3."""
    subnet_id: str | None
    """With `network.vpcId`: the file system's subnet. Default: the one that nodes in `zone` use."""
    id: str | None
    """A file system that exists. It is never changed or deleted."""
    security_group_id: str | None
    """With `id`: its security group, to get rules that admit the nodes. Default: you admit them."""


class StorageDict(TypedDict, total=False):
    """A file system or an S3 prefix that pods mount through a claim."""

    lustre: spec.Lustre | LustreDict | None
    """An FSx for Lustre file system."""
    s3: str | None
    """A bucket or prefix in the cluster's region, such as `s3://datasets/pile`, mounted by Mountpoint."""
    namespaces: Sequence[str] | None
    """Where the claim is made: listed namespaces, or `default`. Required if two or more are listed.
    Default: the one that is listed, or else `default`."""
    read_only: bool
    """Whether pods may only read it."""
    allow_delete: bool
    """With `s3`, pods may delete and overwrite objects, not only add them. With a `lustre.s3` that
    exports, deleting a file deletes its object."""
    mountpoint_options: Sequence[str]
    """With `s3`: options of `mount-s3`, such as `metadata-ttl=300`. Each replaces a default of its name."""
    mount_path: str | None
    """Where `eks-efa job` mounts it. Default: `/mnt/NAME`."""


class ClusterSpecDict(TypedDict, total=False):
    """An EKS cluster with its network and node groups."""

    version: Required[str]
    """The control plane's Kubernetes version. Raising it leaves the nodes as they are."""
    node_groups: Sequence[spec.NodeGroupSpec | NodeGroupSpecDict]
    """The node groups. Their order does not matter."""
    name: str | None
    """The cluster's name in EKS. Default: one that Pulumi generates."""
    network: spec.Network | NetworkDict
    """The VPC. Default: a new one with private subnets, one NAT gateway and an S3 endpoint."""
    endpoint: spec.Endpoint | EndpointDict
    """Who reaches the Kubernetes API."""
    admins: Sequence[str]
    """IAM roles and users that get an admin access entry, besides the cluster's creator."""
    kubeconfig: spec.Kubeconfig | KubeconfigDict
    """How the kubeconfig authenticates."""
    logging: bool | spec.Logging | LoggingDict
    """Sends the control plane's logs to CloudWatch: `true`, or `{types, retentionDays}`."""
    encryption: spec.Encryption | EncryptionDict
    """Your own KMS keys. Without them, AWS's keys encrypt the same data."""
    permissions_boundary: str | None
    """The ARN of a policy to set as the boundary of every IAM role, the control plane's included."""
    deletion_protection: bool | None
    """`true` makes EKS refuse to delete the cluster, and makes the preview of a destroy fail. A destroy
    that skips its preview still deletes the nodes. To lift it, write `false`: without the key, EKS
    keeps its flag as it is."""
    addons: Mapping[str, bool | spec.AddonSpec | AddonSpecDict]
    """EKS add-ons by name, each `true` or a mapping. Those that eks-efa installs may be listed too."""
    autoscaler: bool | spec.Autoscaler | AutoscalerDict
    """Installs Cluster Autoscaler: `true`, or `{scaleDownAfter}`."""
    queue: bool | spec.Queue | QueueDict
    """Installs Kueue, with a queue for each namespace: `true`, or `{borrow, reclaim, version}`."""
    operators: spec.Operators | OperatorsDict
    """Operators for jobs that a plain Job cannot run."""
    metrics: spec.Metrics | MetricsDict
    """Metrics of GPUs, Neuron devices and EFAs."""
    system: spec.SystemGroup | SystemGroupDict
    """The group that runs cluster services."""
    namespaces: Sequence[str | spec.Namespace | NamespaceDict]
    """Workload namespaces, each a name or a mapping. Removing one deletes its contents."""
    isolate_namespaces: bool
    """With two or more `namespaces`, NetworkPolicies keep the pods of each from connecting to the
    others'."""
    storage: Mapping[str, spec.Storage | StorageDict]
    """File systems and S3 prefixes, by the name of the claim that pods mount. Removing or renaming a new
    file system deletes it."""
    default_storage_class: bool
    """Installs the EBS driver, with encrypted gp3 volumes as the default StorageClass."""
    registries: Mapping[str, str]
    """A mirror for each of `eks` (the region's add-on registry), `nvcr.io`, `public.ecr.aws`,
    `registry.k8s.io`, `quay.io` and `docker.io`."""
    tags: Mapping[str, str]
    """AWS tags for every resource, instances included."""
    suppress: Sequence[str]
    """Ids of rules to silence for the cluster and all its groups."""
    accept: Sequence[str]
    """Ids of losses that the next update may cause, such as `namespace-deleted:team-a`."""


class StorageSpecDict(TypedDict, total=False):
    """Shared storage for a cluster of your own. Its keys mean what they do in a `ClusterSpec`."""

    storage: Mapping[str, spec.Storage | StorageDict]
    """File systems and S3 prefixes, by the name of their claim."""
    default_storage_class: bool
    """Installs the EBS driver, with encrypted gp3 volumes as the default StorageClass."""
    namespaces: Sequence[str]
    """The namespaces that entries of `storage` may name. They are not created."""
    installed_drivers: Sequence[str]
    """Drivers that the cluster has already, such as `aws-ebs-csi-driver`. They get no add-on and no role."""
    tags: Mapping[str, str]
    """AWS tags for every resource."""
    suppress: Sequence[str]
    """Ids of rules to silence."""
    accept: Sequence[str]
    """Ids of losses that the next update may cause."""


class JobOperatorsSpecDict(TypedDict, total=False):
    """Its keys mean what they do in a `ClusterSpec`."""

    operators: Required[spec.Operators | OperatorsDict]
    """The operators to install."""
    namespaces: Sequence[str]
    """The namespaces whose jobs get a history, beside `default`. They are not created."""
    registries: Mapping[str, str]
    """Mirrors for the operators' images."""
    accept: Sequence[str]
    """Ids of losses that the next update may cause."""
