"""What the user's AWS account says. The components fetch it once; offline only the region is known."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, Literal, NamedTuple

from eks_efa.catalog.hardware import InstanceType
from eks_efa.findings import Findings

_TRANSIENT = (
    r"(?i)throttl|RequestLimitExceeded|TooManyRequests|Rate exceeded|retry quota|maximum number of attempts"
    r"|StatusCode: 5\d\d|Unavailable|Internal(Error|Failure)|timeout|timed out|deadline exceeded"
    r"|connection (reset|refused)|no such host"
)


class Reservation(NamedTuple):
    """An On-Demand Capacity Reservation or a Capacity Block. Optional fields are None if AWS omits them."""

    instance_type: str
    zone: str  # An id or a name.
    instances: int
    placement_group: str | None = None
    state: str = "active"
    is_block: bool | None = None
    platform: str | None = None  # Such as `Linux/UNIX` or `Windows`.
    tenancy: str | None = None
    start: datetime | None = None
    end: datetime | None = None


class DeployedGroup(NamedTuple):
    """A node group as Pulumi's state has it. Of a group with several Capacity Blocks, this is one block's."""

    cluster_name: str
    node_group_name: str
    name_prefix: str
    instance_type: str
    capacity_type: str
    ami_type: str | None  # None for an image that is not EKS's.
    subnet_zones: Mapping[str, str | None]  # By id. Only a subnet that the component made has its zone.
    min_size: int
    desired_size: int
    max_size: int
    block: str | None = None  # The id under `capacity.block`.
    reserved_nodes: int = 0  # In the reservation that `capacity.reserve` made.
    reserved_in: tuple[str, str | None] = ("none", None)  # The kind and name of its `Placement`.


class Subnet(NamedTuple):
    vpc_id: str
    zone_id: str
    cidr: str
    free_addresses: int
    # Where its default route leads. None if the route table could not be read.
    default_route: Literal["internet-gateway", "private", "none"] | None = "private"
    has_nodes: bool = False


class KmsKey(NamedTuple):
    state: str
    spec: str  # Such as SYMMETRIC_DEFAULT.


class Denial(NamedTuple):
    """A look-up that AWS did not answer."""

    action: str
    message: str

    @property
    def is_transient(self) -> bool:
        """Whether AWS throttled the call or could not be reached, so that a second run may get an answer."""
        return re.search(_TRANSIENT, self.message) is not None


class Facts(NamedTuple):
    """What look-ups found in the account.

    In each mapping, a key is absent if AWS did not answer, and its value is None if the thing does not exist.
    """

    region: str
    live: bool = False
    zone_ids: Mapping[str, str] | None = None  # By zone name.
    offerings: Mapping[str, tuple[str, ...]] = {}
    instance_types: Mapping[str, InstanceType | None] = {}
    vcpu_quotas: Mapping[str, float] = {}
    reservations: Mapping[str, Reservation | None] = {}
    now: datetime | None = None  # When the reservations were read.
    max_retries: int | None = None  # The AWS provider's, if a group reserves and it can be read.
    placement_groups: Mapping[str, str | None] = {}  # Strategies, by name.
    subnets: Mapping[str, Subnet | None] = {}
    missing_endpoints: tuple[str, ...] = ()
    # The directions in which each security group is open to itself.
    self_rules: Mapping[str, frozenset[str]] = {}
    keys: Mapping[str, KmsKey | None] = {}
    key_policies: Mapping[str, Mapping[str, Any] | None] = {}
    boundaries: Mapping[str, Mapping[str, Any] | None] = {}  # Policy documents.
    log_groups: Mapping[str, int | None] = {}  # Days of retention, or 0 for ever.
    addon_versions: Mapping[str, str | None] = {}  # The default or the latest.
    caller: str | None = None  # The ARN of whoever runs Pulumi.
    # Empty text for a bucket that is in another region, or may not be listed.
    bucket_regions: Mapping[str, str | None] = {}
    creator: str | None = None  # The caller's ARN, if the cluster is yet to be created.
    deployed_groups: Mapping[str, DeployedGroup] | None = None  # By name. None if no state was read.
    has_secrets: bool = False  # The spec holds text from a Pulumi secret.
    denials: tuple[Denial, ...] = ()


FactFields = dict[str, Any]
"""The fields of `Facts` that one set of look-ups fills in."""


def report_skipped_checks(denials: Iterable[Denial], findings: Findings) -> None:
    """Warns once for each action that AWS did not answer."""
    for denial in {denial.action: denial for denial in denials}.values():
        reason = f"A check was skipped, because AWS did not answer {denial.action}: {denial.message}"
        fix = (
            "try again." if denial.is_transient else f"allow {denial.action}, so that the check can be made."
        )
        findings.warn("check-skipped", None, reason, fix)


class ClusterInfo(NamedTuple):
    """What a node needs to join a cluster. EKS supplies it to its own images; others get it from us."""

    name: str
    endpoint: str
    certificate_authority: str
    service_cidr: str

    @property
    def dns_address(self) -> str:
        return f"{self.service_cidr.rpartition('.')[0]}.10"


# Placeholder values, for planning user data before the cluster exists.
UNBUILT_CLUSTER = ClusterInfo(
    "CLUSTER-NAME", "https://CLUSTER-ENDPOINT", "CLUSTER+CERTIFICATE=", "172.20.0.0/16"
)
