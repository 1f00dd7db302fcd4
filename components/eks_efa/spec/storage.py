"""The keys of shared storage."""

import re
from collections import Counter
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Annotated, Self, Unpack

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, model_validator

from eks_efa.findings import one_of
from eks_efa.spec.access import GrantedS3Uri
from eks_efa.spec.aws import KeyArn, S3Uri
from eks_efa.spec.base import (
    DNS_LABEL,
    Count,
    Edit,
    Either,
    Invalid,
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

if TYPE_CHECKING:
    from eks_efa.spec.dicts import StorageSpecDict

SMALLEST_GIB = 1200
_STEP_GIB = 2400
_THROUGHPUTS = (125, 250, 500, 1000)
_EXISTING_KEYS = ("id", "securityGroupId")
# What a container needs of its own: its devices, its programs, its secrets and the EFA libraries.
RESERVED_PATHS = (
    *("/dev", "/proc", "/sys", "/bin", "/sbin", "/lib", "/lib64"),
    *("/usr/bin", "/usr/sbin", "/usr/lib", "/usr/lib64", "/usr/local/bin", "/usr/local/lib"),
    *("/etc/hosts", "/etc/ssh", "/run/secrets", "/var/run/secrets", "/opt/amazon", "/opt/aws"),
)
# Options of Mountpoint that the role or the volume must agree with, or that its driver refuses.
_REFUSED_OPTIONS = {
    "allow-delete": "use allowDelete: true.",
    "allow-overwrite": "use allowDelete: true.",
    "read-only": "use readOnly: true.",
    "prefix": "write the prefix in s3.",
    "region": "remove it: the bucket must be in the cluster's region.",
    "allow-root": "remove it: every user may use the mount.",
    "ca-bundle": "remove it: Mountpoint's driver does not take it.",
}


def _size(gib: int) -> int:
    if gib == SMALLEST_GIB or (gib > 0 and gib % _STEP_GIB == 0):
        return gib
    below = max(gib // _STEP_GIB * _STEP_GIB, SMALLEST_GIB)
    nearest = [SMALLEST_GIB] if gib < SMALLEST_GIB else [below, (gib // _STEP_GIB + 1) * _STEP_GIB]
    reason = f"FSx for Lustre comes in {SMALLEST_GIB} GiB and in multiples of {_STEP_GIB} GiB."
    raise Invalid(reason, f"use {one_of(nearest)}.")


def _throughput(rate: int) -> int:
    if rate in _THROUGHPUTS:
        return rate
    lower = [offered for offered in _THROUGHPUTS if offered < rate][-1:]
    higher = [offered for offered in _THROUGHPUTS if offered > rate][:1]
    reason = f"FSx for Lustre offers {one_of(_THROUGHPUTS)} MB/s per TiB."
    raise Invalid(reason, f"use {one_of(lower + higher)}.")


def _mount_path(text: str) -> str:
    path = PurePosixPath(text)
    if path.root != "/" or len(path.parts) < 2 or ".." in path.parts or ":" in text or not text.isprintable():
        raise Invalid("A volume cannot be mounted there.", "write an absolute path, like /mnt/data.")
    fix = "use another path, like /mnt/data."
    for reserved in map(PurePosixPath, RESERVED_PATHS):
        if path.is_relative_to(reserved) or reserved.is_relative_to(path):
            raise Invalid(f"The container needs its own {reserved}.", fix)
    if str(path) == "/tmp":
        raise Invalid("Launchers keep files in /tmp that pods must not share.", fix)
    return str(path)


def _mountpoint_option(text: str) -> str:
    """Checks an option, and writes it as NAME or NAME=VALUE, which every release of the driver parses."""
    match = re.fullmatch(r"(?:--)?([a-z][-a-z0-9]+)(?:(?: *= *| +)([^ =-].*))?", text)
    if not match or not text.isprintable() or " --" in text:
        raise Invalid("This is not one option of Mountpoint.", "write each like metadata-ttl=300.")
    name, value = match.groups()
    if name in _REFUSED_OPTIONS:
        raise Invalid(f"{name} cannot be set here.", _REFUSED_OPTIONS[name])
    return f"{name}={value}" if value else name


def option_name(option: str) -> str:
    return option.partition("=")[0]


def _each_once(options: list[str]) -> list[str]:
    for name, count in Counter(map(option_name, options)).items():
        if count > 1:
            raise Invalid(f"{name} is given {count} times.", "keep one.")
    return options


_NamespaceName = Annotated[Token, matching(DNS_LABEL, "a namespace's name", "write it like team-a.")]
_MountpointOptions = Annotated[
    List[Annotated[Token, AfterValidator(_mountpoint_option)]], AfterValidator(_each_once)
]
_Size = Annotated[int, Field(lt=2**31), AfterValidator(_size)]
_FileSystemId = Annotated[
    Word, matching(r"fs-[0-9a-f]{8,18}", "the id of a file system", "write it like fs-0123456789abcdef0.")
]


class S3Link(Model):
    """A link between a file system and S3."""

    uri: S3Uri
    """The bucket or prefix, such as `s3://datasets/pile`."""
    export: bool = False
    """Whether new and changed files are written to S3. Deletions follow only with `allowDelete`."""
    import_once: bool = False
    """Lists the bucket when the link is made, and does not follow its later changes. For a bucket that is
    someone else's, or has event notifications of its own."""


class Lustre(Model):
    """An FSx for Lustre file system: a new one, or with `id` one that exists."""

    zone: Annotated[Zone | None, Edit.DELETES_DATA] = None
    """The zone of a new file system, which should be that of the nodes. Required without `id`."""
    size_gib: Annotated[_Size | None, Edit.DELETES_DATA] = None
    """1200, or a multiple of 2400. A larger size updates in place. Required without `id`."""
    throughput_per_tib: Annotated[Annotated[Count, AfterValidator(_throughput)] | None, Edit.IN_PLACE] = None
    """MB/s for each TiB: 125, 250, 500 or 1000. Default: 125."""
    scratch: Annotated[bool, Edit.DELETES_DATA] = False
    """A cheaper file system with 200 MB/s per TiB, which loses files when a server fails."""
    kms_key: Annotated[KeyArn | None, Edit.DELETES_DATA] = None
    """The ARN of your own KMS key. Not with `scratch`. Default: FSx's key."""
    s3: Annotated[Either[S3Uri, S3Link] | None, Edit.IN_PLACE] = None
    """An `s3://` address whose objects appear as files, or `{uri, export: true}` to write back as well."""
    deletion_protection: Annotated[bool, Edit.IN_PLACE] = True
    """Makes Pulumi refuse whatever would delete or replace the file system or its link to S3."""
    subnet_id: Annotated[Annotated[Word, resource_id("subnet", "a subnet")] | None, Edit.DELETES_DATA] = None
    """With `network.vpcId`: the file system's subnet. Default: the one that nodes in `zone` use."""
    id: Annotated[_FileSystemId | None, Edit.IN_PLACE] = None
    """A file system that exists. It is never changed or deleted."""
    security_group_id: Annotated[
        Annotated[Word, resource_id("sg", "a security group")] | None, Edit.IN_PLACE
    ] = None
    """With `id`: its security group, to get rules that admit the nodes. Default: you admit them."""

    @model_validator(mode="after")
    def _new_or_existing(self) -> Self:
        if self.id and (others := [key for key in self.overrides() if key not in _EXISTING_KEYS]):
            reason = "A file system that exists is left as it is."
            raise Invalid(reason, f"remove {', '.join(sorted(others))}, or remove id to make a new one.")
        if not self.id and self.security_group_id:
            raise Invalid("A new file system gets its own security group.", "remove securityGroupId.")
        if not self.id and self.size_gib is None:
            fix = f"add sizeGib, such as {SMALLEST_GIB}, or give the id of one that exists."
            raise Invalid("A new file system needs a size.", fix)
        if self.scratch and (fixed := sorted(self.overrides().keys() & {"throughputPerTib", "kmsKey"})):
            reason = "A scratch file system always has 200 MB/s per TiB and FSx's own key."
            raise Invalid(reason, f"remove {' and '.join(fixed)}, or remove scratch.")
        return self

    @property
    def link(self) -> S3Link | None:
        return S3Link(uri=self.s3) if isinstance(self.s3, str) else self.s3


class Storage(Model):
    """A file system or an S3 prefix that pods mount through a claim."""

    lustre: Lustre | None = None
    """An FSx for Lustre file system."""
    s3: Annotated[GrantedS3Uri | None, Edit.IN_PLACE] = None
    """A bucket or prefix in the cluster's region, such as `s3://datasets/pile`, mounted by Mountpoint."""
    namespaces: Annotated[Annotated[List[_NamespaceName], Field(min_length=1)] | None, Edit.IN_PLACE] = None
    """Where the claim is made: listed namespaces, or `default`. Required if two or more are listed.
    Default: the one that is listed, or else `default`."""
    read_only: Annotated[bool, Edit.IN_PLACE] = False
    """Whether pods may only read it."""
    allow_delete: Annotated[bool, Edit.IN_PLACE] = False
    """With `s3`, pods may delete and overwrite objects, not only add them. With a `lustre.s3` that exports,
    deleting a file deletes its object."""
    mountpoint_options: Annotated[_MountpointOptions, Edit.IN_PLACE] = []
    """With `s3`: options of `mount-s3`, such as `metadata-ttl=300`. Each replaces a default of its name."""
    mount_path: Annotated[Annotated[Token, AfterValidator(_mount_path)] | None, Edit.IN_PLACE] = None
    """Where `eks-efa job` mounts it. Default: `/mnt/NAME`."""

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if self.lustre and self.s3:
            fix = "keep one. To link the file system to the bucket, move s3 under lustre."
            raise Invalid("This takes either lustre or s3.", fix)
        if not (self.lustre or self.s3):
            raise Invalid("This names no file system and no bucket.", "give either lustre or s3.")
        if self.lustre and self.mountpoint_options:
            raise Invalid("Mountpoint does not mount Lustre.", "remove mountpointOptions.")
        return self

    @model_validator(mode="after")
    def _deletes_objects(self) -> Self:
        if not self.allow_delete:
            return self
        if self.s3 and self.read_only:
            raise Invalid(
                "Nothing can be deleted through a read-only mount.", "remove allowDelete or readOnly."
            )
        if self.lustre and not (self.lustre.link and self.lustre.link.export):
            reason = "allowDelete is about objects in S3, and this file system exports nothing."
            raise Invalid(reason, "remove allowDelete: pods can delete its files anyway.")
        return self


def _empty_if_none(value: object) -> object:
    return {} if value is None else value


StorageByName = dict[Name, Annotated[Storage, BeforeValidator(_empty_if_none)]]


class StorageSpec(Model):
    """Shared storage for a cluster of your own. Its keys mean what they do in a `ClusterSpec`."""

    model_config = ConfigDict(defer_build=True)  # `plan` has no use for it.

    if TYPE_CHECKING:  # So that a nested value may be a dict too.

        def __init__(self, **keys: Unpack[StorageSpecDict]) -> None: ...

    storage: StorageByName = {}
    """File systems and S3 prefixes, by the name of their claim."""
    default_storage_class: bool = False
    """Installs the EBS driver, with encrypted gp3 volumes as the default StorageClass."""
    namespaces: List[_NamespaceName] = []
    """The namespaces that entries of `storage` may name. They are not created."""
    installed_drivers: List[Word] = []
    """Drivers that the cluster has already, such as `aws-ebs-csi-driver`. They get no add-on and no role."""
    tags: RoleTags = {}
    """AWS tags for every resource."""
    suppress: List[Word] = []
    """Ids of rules to silence."""
    accept: List[Token] = []
    """Ids of losses that the next update may cause."""
