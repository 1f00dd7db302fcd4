"""S3 prefixes, mounted by Mountpoint."""

from __future__ import annotations

import hashlib
import math
import re
from collections.abc import Iterable, Iterator

from eks_efa.description import Claim
from eks_efa.findings import Findings
from eks_efa.plan.addons.base import AddonPlan
from eks_efa.plan.addons.service_accounts import with_permissions
from eks_efa.plan.addons.storage import edits
from eks_efa.plan.addons.storage.buckets import check_bucket
from eks_efa.plan.addons.storage.claims import Source, claim_objects
from eks_efa.plan.addons.storage.drivers import MOUNTPOINT
from eks_efa.plan.addons.storage.target import StorageTarget
from eks_efa.plan.group.node import ClusterContext, NodeProfile
from eks_efa.plan.impact import IN_PLACE
from eks_efa.plan.kubernetes import SYSTEM_NAMESPACE
from eks_efa.plan.pod_roles import PodRole
from eks_efa.plan.s3 import upload_statements
from eks_efa.spec import S3Access, ServiceAccount
from eks_efa.spec.aws import S3Location
from eks_efa.spec.storage import Storage, option_name

DRIVER_PLAN = "s3-driver"

_FALLBACK_GBPS = 10  # Mountpoint's own.
# An upload has at most 10,000 parts, so Mountpoint's own 8 MiB ends a file at 78 GiB, and this at 625 GiB.
# Each file that is open for writing holds one part in memory.
_WRITE_PART_BYTES = 64 * 2**20


def plan_driver(specs: Iterable[Storage], target: StorageTarget, findings: Findings) -> AddonPlan:
    """The driver has one role, for the mounted prefixes alone. A pod reaches only those of its claims."""
    mounts = [(spec.s3, spec) for spec in specs if spec.s3]
    access = S3Access(
        read=[uri for uri, _ in mounts], write=[uri for uri, spec in mounts if spec.allow_delete]
    )
    add_only = [uri for uri, spec in mounts if not (spec.read_only or spec.allow_delete)]
    has_internet = target.network is None or target.network.egress == "nat"
    context, found = ClusterContext(facts=target.facts, has_internet=has_internet), Findings()
    uploads = upload_statements(target.facts.region, add_only)
    # Versioned, so that a pod can still save through a claim that an edit is waiting to delete.
    role = PodRole(SYSTEM_NAMESPACE, "s3-csi-driver-sa", uploads, versioned=True)
    role = with_permissions(role, ServiceAccount(s3=access), context, found)
    for finding in found:  # They are about all the entries together.
        findings.add(finding.level, finding.id, finding.value, finding.reason, finding.fix)
    for group in target.groups:
        if group.spec.os == "al2":
            reason = "Releases of the Mountpoint driver after 2.7 do not run on AL2."
            fix = f"use another os, or pin addons.{MOUNTPOINT.addon}.version."
            findings.at(group=group.name).warn("mountpoint-on-al2", None, reason, fix)
    return AddonPlan(
        name=DRIVER_PLAN,
        title="Addons",
        summary=(MOUNTPOINT.addon,),
        on_removal=IN_PLACE,
        eks_addons=(MOUNTPOINT.eks_addon(target, role),),
        workloads=MOUNTPOINT.workloads(target),
    )


def plan_mount(spec: Storage, claim: Claim, target: StorageTarget, findings: Findings) -> AddonPlan:
    """`findings` is at the `s3` key."""
    uri = spec.s3 or ""
    location = S3Location.of(uri)
    check_bucket(uri, target.facts, findings, is_linked=False)
    source = Source(
        driver=MOUNTPOINT.name,
        id=f"s3-{hashlib.sha256(uri.encode()).hexdigest()[:8]}",
        handle=None,
        attributes={"bucketName": location.bucket},
        access_mode="ReadOnlyMany" if claim.read_only else "ReadWriteMany",
        options=_options(spec, location, target),
    )
    return AddonPlan(
        name=f"storage-{claim.name}",
        title="Storage",
        summary=(f"{claim.name}: {uri} through Mountpoint{_describe_writes(spec)}",),
        on_removal=edits.unmounting(claim),
        requires=(DRIVER_PLAN,),
        objects=claim_objects(claim, source),
        claims=(claim,),
    )


def _describe_writes(spec: Storage) -> str:
    if spec.read_only:
        return ""
    return ", pods may overwrite and delete" if spec.allow_delete else ", new files only (see allowDelete)"


def _options(spec: Storage, location: S3Location, target: StorageTarget) -> tuple[str, ...]:
    replaced = set(map(option_name, spec.mountpoint_options))
    if "part-size" in replaced:  # It sets both sizes, and Mountpoint refuses it beside either.
        replaced.add("write-part-size")
    defaults = (option for option in _defaults(spec, location, target) if option_name(option) not in replaced)
    return (*defaults, *spec.mountpoint_options)


def _defaults(spec: Storage, location: S3Location, target: StorageTarget) -> Iterator[str]:
    """Each has `=`, not a space: drivers before 2.3 split at the first `=`, which a prefix may hold."""
    # Mountpoint would ask IMDS for these two, which a hop limit of 1 keeps from pods.
    yield f"region={target.facts.region}"
    gbps = max((_ip_gbps(group.node) for group in target.linux_groups), default=_FALLBACK_GBPS)
    yield f"maximum-throughput-gbps={gbps}"
    if location.prefix:
        yield f"prefix={location.prefix}"
    # The files belong to root, and a pod may run as anyone.
    yield "allow-other"
    if spec.read_only:
        yield "read-only"
    else:
        yield from ("dir-mode=0777", "file-mode=0666", f"write-part-size={_WRITE_PART_BYTES}")
    if spec.allow_delete:
        yield from ("allow-delete", "allow-overwrite")


def _ip_gbps(node: NodeProfile) -> int:
    """The bandwidth of the one network card that carries pods' traffic."""
    figure = re.search(r"([0-9.]+) G", node.instance_type.card_bandwidth or node.instance_type.bandwidth)
    return math.ceil(float(figure[1])) if figure else _FALLBACK_GBPS
