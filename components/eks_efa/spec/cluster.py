"""The keys of a cluster."""

import operator
from collections.abc import Mapping
from ipaddress import IPv4Network
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, Self, Unpack

from pydantic import AfterValidator, Field, model_validator

from eks_efa.spec.access import ServiceAccounts
from eks_efa.spec.aws import PolicyArn, PrincipalArn, RoleArn
from eks_efa.spec.base import (
    DNS_LABEL,
    Choice,
    Count,
    Edit,
    Either,
    Invalid,
    KubernetesVersion,
    List,
    Model,
    Name,
    RoleTags,
    Token,
    Word,
    Zone,
    matching,
    resource_id,
)
from eks_efa.spec.eks_addons import Addons
from eks_efa.spec.encryption import Encryption
from eks_efa.spec.group import InstanceTypeName, NodeGroupSpec
from eks_efa.spec.image import Image
from eks_efa.spec.logs import Logging
from eks_efa.spec.metrics import Metrics
from eks_efa.spec.operators import Operators
from eks_efa.spec.scaling import Autoscaler, Queue, Share
from eks_efa.spec.storage import StorageByName

if TYPE_CHECKING:
    from eks_efa.spec.dicts import ClusterSpecDict


def _cidr(text: str) -> str:
    try:
        network = IPv4Network(text, strict=False)
    except ValueError:
        raise Invalid("This is not an IPv4 CIDR block.", "write it like 10.0.0.0/16.") from None
    if str(network) != text:
        raise Invalid("This is not the block's first address with its prefix length.", f"write {network}.")
    return text


def _vpc_sized(text: str) -> str:
    # A VPC is at most a /16, and below a /21 the smallest subnets would be under AWS's /28.
    if not 16 <= IPv4Network(text).prefixlen <= 21:
        raise Invalid("The VPC's block must be from /16 to /21.", "use a /16, such as 10.0.0.0/16.")
    return text


_Cidr = Annotated[Token, AfterValidator(_cidr)]
_SubnetId = Annotated[Word, resource_id("subnet", "a subnet")]


class Network(Model):
    """A new VPC, or one that exists."""

    # How messages spell these keys. A subclass names a component's arguments instead.
    key_names: ClassVar[Mapping[str, str]] = {
        "vpc_id": "network.vpcId",
        "subnet_ids": "network.subnetIds",
        "node_subnets": "network.nodeSubnets",
    }

    cidr: Annotated[_Cidr, AfterValidator(_vpc_sized), Edit.IMPOSSIBLE] = "10.0.0.0/16"
    """The new VPC's block, from /16 to /21. Each zone's nodes get an eighth of it."""
    egress: Annotated[Choice[Literal["nat", "endpoints"]], Edit.IN_PLACE] = "nat"
    """How nodes reach AWS. With `endpoints` there is no NAT, so public images need `registries`."""
    vpc_id: Annotated[Annotated[Word, resource_id("vpc", "a VPC")] | None, Edit.IMPOSSIBLE] = None
    """A VPC that exists. Nothing in its network is made or changed."""
    subnet_ids: Annotated[List[_SubnetId], Edit.REPLACES] = []
    """With `vpcId`: private subnets in two or more zones, for the control plane and the system group.
    A node group in one of their zones uses that subnet."""
    node_subnets: Annotated[dict[Zone, _SubnetId], Edit.REPLACES] = {}
    """With `vpcId`: the private subnet for node groups in each zone, where it is not in `subnetIds`."""

    @model_validator(mode="after")
    def _new_or_existing(self) -> Self:
        vpc_id, subnet_ids = self.key_names["vpc_id"], self.key_names["subnet_ids"]
        if not self.vpc_id and (self.subnet_ids or self.node_subnets):
            raise Invalid("Subnets are given without their VPC.", f"add {vpc_id}.")
        if self.vpc_id and "cidr" in self.overrides():
            raise Invalid(
                f"cidr is for a new VPC, and {vpc_id} names one that exists.", "remove one of them."
            )
        if self.vpc_id and len(set(self.subnet_ids)) < 2:
            raise Invalid("EKS needs subnets in two zones.", f"list two private subnets in {subnet_ids}.")
        return self


class Endpoint(Model):
    """Who reaches the Kubernetes API. Nodes always reach it privately."""

    public: bool = True
    """Whether the API is on the internet. If not, Pulumi must run in a network that routes to the VPC."""
    # An empty list is refused, so a dump leaves it out.
    allowed_cidrs: Annotated[List[_Cidr], Field(exclude_if=operator.not_)] = []
    """CIDR blocks that may reach the API: public ones (default: all), or private ones if it is not public."""

    @model_validator(mode="before")
    @classmethod
    def _nothing_is_an_empty_list(cls, data: object) -> object:
        """Keeps an `allowedCidrs:` with nothing under it, so that it is refused and not taken for no list."""
        if not isinstance(data, Mapping):
            return data
        empty = [key for key in ("allowedCidrs", "allowed_cidrs") if data.get(key, []) in (None, "")]
        return {**data, **{key: [] for key in empty}}


class Kubeconfig(Model):
    """How the kubeconfig authenticates. It is the same whoever runs Pulumi."""

    profile: Token | None = None
    """An AWS profile. Default: that of the AWS provider, if one is configured."""
    role_arn: RoleArn | None = None
    """A role to assume. Default: that of `aws:assumeRoles`, if the default provider has one."""
    proxy_url: (
        Annotated[Token, matching(r"(https?|socks5)://\S+", "a URL", "write it like http://proxy:3128.")]
        | None
    ) = None
    """A proxy for the Kubernetes API."""


class SystemGroup(Model):
    """The small, untainted Bottlerocket group that runs CoreDNS and other cluster services."""

    instance_type: Annotated[InstanceTypeName | None, Edit.REPLACES] = None
    """The EC2 type. Default: m6i.large, or m7i.large in ap-southeast-4 and eu-south-2, which lack it."""
    size: Annotated[Count, Field(ge=1), Edit.IN_PLACE] = 2
    """The number of nodes."""
    version: Annotated[KubernetesVersion | None, Edit.RESTARTS] = None
    """The nodes' Kubernetes version, like a node group's `version`."""
    image: Annotated[Image | None, Edit.RESTARTS] = None
    """The nodes' image, like a node group's `image`."""


def _not_reserved(name: str) -> str:
    if name == "default" or name.startswith("kube-"):
        raise Invalid("Kubernetes reserves this namespace.", "choose another name, such as training.")
    return name


_NamespaceName = Annotated[
    Token,
    matching(
        DNS_LABEL,
        "a name that Kubernetes accepts",
        "use up to 63 lower-case letters, digits and inner hyphens.",
    ),
    AfterValidator(_not_reserved),
]


class Namespace(Model):
    """A namespace for workloads, whose pods can use only the GPUs that they request."""

    name: Annotated[_NamespaceName, Edit.DELETES_DATA]
    """The namespace's name. Another one deletes the old namespace, with all that is in it."""
    pod_security: Annotated[Choice[Literal["baseline", "restricted"]], Edit.IN_PLACE] = "baseline"
    """The Pod Security level to enforce: `baseline` or `restricted`."""
    editors: Annotated[List[PrincipalArn], Edit.IN_PLACE] = []
    """IAM roles and users that may run and change workloads in this namespace alone."""
    viewers: Annotated[List[PrincipalArn], Edit.IN_PLACE] = []
    """IAM roles and users that may read this namespace alone, except for its Secrets."""
    service_accounts: Annotated[ServiceAccounts, Edit.IN_PLACE] = {}
    """Service accounts by name, each with an IAM role through Pod Identity."""
    share: Annotated[Share | None, Edit.IN_PLACE] = None
    """With `queue`: its part of each group, such as `50%`, in whole nodes. Default: equal parts."""


_Mirror = Annotated[
    Token,
    AfterValidator(lambda text: text.rstrip("/")),
    matching(
        r"[a-z0-9][-a-z0-9.]*(:[0-9]+)?(/[a-z0-9][-a-z0-9._]*)*",
        "a registry",
        "write it like 111122223333.dkr.ecr.us-east-1.amazonaws.com/mirror, with no https://.",
    ),
]
Registries = dict[Word, _Mirror]
ClusterName = Annotated[
    Token,
    matching(
        r"[0-9A-Za-z][-A-Za-z0-9_]{0,99}",
        "a name that EKS accepts",
        "use up to 100 letters, digits, '-' and '_', starting with a letter or digit.",
    ),
]


class GroupArguments(Model):
    """The plain values that `EfaNodeGroup` takes beside its spec."""

    name: Name
    registries: Registries = {}


class ClusterSpec(Model):
    """An EKS cluster with its network and node groups."""

    if TYPE_CHECKING:  # So that a nested value may be a dict too.

        def __init__(self, **keys: Unpack[ClusterSpecDict]) -> None: ...

    version: Annotated[KubernetesVersion, Edit.IN_PLACE]
    """The control plane's Kubernetes version. Raising it leaves the nodes as they are."""
    node_groups: list[NodeGroupSpec] = []
    """The node groups. Their order does not matter."""
    name: Annotated[ClusterName | None, Edit.REPLACES_CLUSTER] = None
    """The cluster's name in EKS. Default: one that Pulumi generates."""
    network: Network = Field(default_factory=Network)
    """The VPC. Default: a new one with private subnets, one NAT gateway and an S3 endpoint."""
    endpoint: Annotated[Endpoint, Edit.IN_PLACE] = Field(default_factory=Endpoint)
    """Who reaches the Kubernetes API."""
    admins: Annotated[List[PrincipalArn], Edit.IN_PLACE] = []
    """IAM roles and users that get an admin access entry, besides the cluster's creator."""
    kubeconfig: Annotated[Kubeconfig, Edit.IN_PLACE] = Field(default_factory=Kubeconfig)
    """How the kubeconfig authenticates."""
    logging: Annotated[Either[bool, Logging], Edit.IN_PLACE] = False
    """Sends the control plane's logs to CloudWatch: `true`, or `{types, retentionDays}`."""
    encryption: Encryption = Field(default_factory=Encryption)
    """Your own KMS keys. Without them, AWS's keys encrypt the same data."""
    permissions_boundary: Annotated[PolicyArn | None, Edit.IN_PLACE] = None
    """The ARN of a policy to set as the boundary of every IAM role, the control plane's included."""
    deletion_protection: Annotated[bool | None, Edit.IN_PLACE] = None
    """`true` makes EKS refuse to delete the cluster, and makes the preview of a destroy fail. A destroy
    that skips its preview still deletes the nodes. To lift it, write `false`: without the key, EKS keeps its
    flag as it is."""
    addons: Annotated[Addons, Edit.IN_PLACE] = {}
    """EKS add-ons by name, each `true` or a mapping. Those that eks-efa installs may be listed too."""
    autoscaler: Annotated[Either[bool, Autoscaler], Edit.IN_PLACE] = False
    """Installs Cluster Autoscaler: `true`, or `{scaleDownAfter}`."""
    queue: Annotated[Either[bool, Queue], Edit.IN_PLACE] = False
    """Installs Kueue, with a queue for each namespace: `true`, or `{borrow, reclaim, version}`."""
    operators: Annotated[Operators, Edit.IN_PLACE] = Field(default_factory=Operators)
    """Operators for jobs that a plain Job cannot run."""
    metrics: Annotated[Metrics, Edit.IN_PLACE] = Field(default_factory=Metrics)
    """Metrics of GPUs, Neuron devices and EFAs."""
    system: SystemGroup = Field(default_factory=SystemGroup)
    """The group that runs cluster services."""
    namespaces: Annotated[List[Either[_NamespaceName, Namespace]], Edit.DELETES_DATA] = []
    """Workload namespaces, each a name or a mapping. Removing one deletes its contents."""
    isolate_namespaces: Annotated[bool, Edit.IN_PLACE] = True
    """With two or more `namespaces`, NetworkPolicies keep the pods of each from connecting to the others'."""
    storage: Annotated[StorageByName, Edit.DELETES_DATA] = {}
    """[File systems and S3 prefixes](storage.md), by the name of the claim that pods mount. Removing or
    renaming a new file system deletes it."""
    default_storage_class: Annotated[bool, Edit.IN_PLACE] = False
    """Installs the EBS driver, with encrypted gp3 volumes as the default StorageClass."""
    registries: Annotated[Registries, Edit.IN_PLACE] = {}
    """A mirror for each of `eks` (the region's add-on registry), `nvcr.io`, `public.ecr.aws`,
    `registry.k8s.io`, `quay.io` and `docker.io`."""
    tags: Annotated[RoleTags, Edit.RESTARTS] = {}
    """AWS tags for every resource, instances included."""
    suppress: Annotated[List[Word], Edit.IN_PLACE] = []
    """Ids of [rules](#rules) to silence for the cluster and all its groups."""
    accept: Annotated[List[Token], Edit.IN_PLACE] = []
    """Ids of [losses](changing.md) that the next update may cause, such as `namespace-deleted:team-a`."""
