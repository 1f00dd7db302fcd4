"""The AWS resources in the plan of shared storage."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from eks_efa.plan.addons.base import AwsResources
from eks_efa.plan.group.model import GroupPlan
from eks_efa.plan.refs import Ref
from eks_efa.spec.storage import S3Link


class FileSystemRefs(NamedTuple):
    """What a volume needs to know of its file system."""

    id: Ref
    dns_name: Ref
    mount_name: Ref

    @classmethod
    def of(cls, name: str) -> FileSystemRefs:
        return cls(*(Ref(f"storage.{name}.{part}") for part in ("id", "dnsName", "mountName")))


@dataclass(frozen=True, kw_only=True)
class NewFileSystem(AwsResources):
    """An FSx for Lustre file system, with its security group and its link to S3."""

    name: str
    zone: str
    subnet: str | Ref
    deployment_type: str
    version: str
    size_gib: int
    throughput_per_tib: int | None
    kms_key: str | None
    link: S3Link | None
    import_events: tuple[str, ...]  # Of NEW, CHANGED and DELETED, those that the link follows.
    export_events: tuple[str, ...]
    protected: bool
    # For `--against` alone.
    vpc: str | None = None  # Its id, or a new one's CIDR block.
    possible_subnets: tuple[str, ...] = ()  # In a VPC that exists.
    control_plane_subnets: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class ExistingFileSystem(AwsResources):
    """A file system that is only read."""

    name: str
    id: str
    security_group_id: str | None
    groups: Sequence[GroupPlan] = field(compare=False)  # For the checks that wait until it has been read.
    suppress: tuple[str, ...] = ()


@dataclass(frozen=True)
class ClientRules(AwsResources):
    """The rules between the nodes and the security group of file systems that exist."""

    security_group_id: str
