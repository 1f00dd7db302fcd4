"""FSx for Lustre: the file system, and whether each group can use it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from eks_efa.catalog import prices
from eks_efa.description import Claim
from eks_efa.findings import Findings, one_of
from eks_efa.plan import zones
from eks_efa.plan.addons.base import AddonPlan, CostItem
from eks_efa.plan.addons.storage import edits
from eks_efa.plan.addons.storage.buckets import check_bucket
from eks_efa.plan.addons.storage.claims import Source, claim_objects
from eks_efa.plan.addons.storage.drivers import FSX
from eks_efa.plan.addons.storage.lustre_limits import check_offered
from eks_efa.plan.addons.storage.model import ClientRules, ExistingFileSystem, FileSystemRefs, NewFileSystem
from eks_efa.plan.addons.storage.target import StorageTarget
from eks_efa.plan.cluster import subnets
from eks_efa.plan.facts import Facts
from eks_efa.plan.group.model import GroupPlan
from eks_efa.plan.impact import IN_PLACE
from eks_efa.plan.kms import check_key
from eks_efa.spec.aws import S3Location
from eks_efa.spec.storage import Lustre

DRIVER_PLAN = "fsx-driver"

# Every Linux system's client mounts it. FSx's default for scratch is 2.10, which only AL2's does.
_VERSION = "2.15"
_DEFAULT_THROUGHPUT = 125
_EVENTS = ("NEW", "CHANGED", "DELETED")


def plan_driver(specs: Iterable[Lustre], target: StorageTarget) -> AddonPlan:
    """Static volumes make no call to FSx, so the driver needs no role and no VPC endpoint."""
    # Here and not with an entry, as several file systems may share a group.
    security_groups = sorted({spec.security_group_id for spec in specs if spec.security_group_id})
    return AddonPlan(
        name=DRIVER_PLAN,
        title="Addons",
        summary=(FSX.addon,),
        on_removal=IN_PLACE,
        aws=tuple(map(ClientRules, security_groups)),
        eks_addons=(FSX.eks_addon(target),),
        workloads=FSX.workloads(target),
    )


def plan_lustre(
    spec: Lustre, claim: Claim, target: StorageTarget, findings: Findings, *, allow_delete: bool
) -> AddonPlan:
    """`findings` is at the `lustre` key."""
    refs = FileSystemRefs.of(claim.name)
    source = Source(
        driver=FSX.name,
        id=spec.id or refs.id,
        handle=spec.id or refs.id,
        attributes={"dnsname": refs.dns_name, "mountname": refs.mount_name},
        # The driver takes no read-only access mode, so the option enforces that.
        access_mode="ReadWriteMany",
        options=("flock", "ro") if claim.read_only else ("flock",),
    )
    new = None if spec.id else _new(spec, claim.name, allow_delete, target, findings)
    system = new or _existing(spec, claim.name, target)
    return AddonPlan(
        name=f"storage-{claim.name}",
        title="Storage",
        summary=(f"{claim.name}: {_describe(system)}",),
        on_removal=edits.deletion(new) if new else edits.unmounting(claim),
        requires=(DRIVER_PLAN,),
        aws=(system,),
        objects=claim_objects(claim, source),
        zones=(new.zone,) if new and new.zone and not spec.subnet_id else (),
        costs=(_cost(new),) if new else (),
        claims=(claim,),
    )


def check_zone_of_groups(zone: str, value: str, groups: Sequence[GroupPlan], findings: Findings) -> None:
    """Warns of Linux groups that would reach a file system in `zone` from another zone."""
    for group in groups:
        if group.zone is None or zones.differ(group.zone, zone):
            reason = (
                f"The file system is in {zone}, and {group.name} in {group.zone or 'no fixed zone'}. "
                "Traffic between zones is slower and is billed."
            )
            fix = "keep the nodes that use it in its zone."
            findings.at(group=group.name).warn("lustre-other-zone", value, reason, fix)


def check_existing(
    system: ExistingFileSystem, version: str | None, zone: str | None, same_vpc: bool, findings: Findings
) -> None:
    """Checks a file system that exists, once it has been read. `findings` is at its `id`."""
    if version == "2.10":
        reason = "This is Lustre 2.10, which only AL2 can mount. Bottlerocket and AL2023 need 2.12 or later."
        fix = f"upgrade it with `aws fsx update-file-system --file-system-type-version {_VERSION}`."
        findings.warn("lustre-version", system.id, reason, fix)
    if not same_vpc:
        reason = "The file system is in another VPC, so nodes reach it only by peering or a transit gateway."
        findings.warn("lustre-other-vpc", system.id, reason, "connect the VPCs, or use network.vpcId.")
    if zone:
        check_zone_of_groups(zone, system.id, system.groups, findings)


def _existing(spec: Lustre, name: str, target: StorageTarget) -> ExistingFileSystem:
    return ExistingFileSystem(
        name=name,
        id=spec.id or "",
        security_group_id=spec.security_group_id,
        groups=target.linux_groups,
        suppress=target.suppress,
    )


def _new(
    spec: Lustre, name: str, allow_delete: bool, target: StorageTarget, findings: Findings
) -> NewFileSystem:
    facts, network = target.facts, target.network
    zone = _zone(spec, target, findings.at("zone"))
    check_offered(spec, facts.region, findings)
    if spec.kms_key:
        check_key(spec.kms_key, facts, findings.at("kmsKey"))
    if spec.link:
        _check_link(spec.link.uri, facts, findings.at("s3"))
    exported = tuple(event for event in _EVENTS if allow_delete or event != "DELETED")
    return NewFileSystem(
        name=name,
        zone=zone,
        subnet=spec.subnet_id or subnets.subnet_in(zone),
        deployment_type="SCRATCH_2" if spec.scratch else "PERSISTENT_2",
        version=_VERSION,
        size_gib=spec.size_gib or 0,
        throughput_per_tib=None if spec.scratch else spec.throughput_per_tib or _DEFAULT_THROUGHPUT,
        kms_key=spec.kms_key,
        link=spec.link,
        import_events=_EVENTS if spec.link and not spec.link.import_once else (),
        export_events=exported if spec.link and spec.link.export else (),
        protected=spec.deletion_protection,
        vpc=(network.vpc_id or network.cidr) if network else None,
        possible_subnets=_possible_subnets(spec, target, findings) if zone else (),
        control_plane_subnets=tuple(network.subnet_ids) if network else (),
    )


def _zone(spec: Lustre, target: StorageTarget, findings: Findings) -> str:
    """The zone's id if that is known. Empty after an error."""
    used = sorted({group.zone for group in target.linux_groups if group.zone})
    fix = f"use {one_of(used)}, where the nodes are." if used else "use the zone that the nodes will run in."
    if spec.zone is None:
        reason = "A new file system must name its zone, so that no edit of a node group can move it."
        findings.error("zone-required", None, reason, fix)
    elif zones.check_zone(spec.zone, target.facts, findings, fix):
        zone = zones.zone_id(spec.zone, target.facts)
        check_zone_of_groups(zone, spec.zone, target.linux_groups, findings)
        return zone
    return ""


def _possible_subnets(spec: Lustre, target: StorageTarget, findings: Findings) -> tuple[str, ...]:
    network, facts, zone = target.network, target.facts, spec.zone or ""
    if network is None or subnets.is_deferred(network):
        return ()
    if not network.vpc_id:
        subnets.check_new_vpc_zone(zone, facts, findings.at("zone"))
        if spec.subnet_id:
            reason = "A new VPC has no subnets yet."
            findings.at("subnetId").error("subnet-mismatch", spec.subnet_id, reason, "remove subnetId.")
        return ()
    if not spec.subnet_id:
        return subnets.existing_subnets(zone, network, facts, findings.at("zone"))
    subnets.check_subnet_found(spec.subnet_id, facts, findings.at("subnetId"))
    subnets.check_subnet_place(spec.subnet_id, network.vpc_id, zone, facts, findings.at("subnetId"))
    return (spec.subnet_id,)


def _check_link(uri: str, facts: Facts, findings: Findings) -> None:
    if S3Location.of(uri).is_directory_bucket:
        reason = "FSx cannot link to a directory bucket."
        findings.error("invalid-value", uri, reason, "use a general purpose bucket, or mount it with s3.")
    check_bucket(uri, facts, findings, is_linked=True)


def _describe(system: NewFileSystem | ExistingFileSystem) -> str:
    if isinstance(system, ExistingFileSystem):
        return f"Lustre {system.id}, which exists"
    speed = f"{system.throughput_per_tib} MB/s per TiB" if system.throughput_per_tib else "scratch"
    parts = [f"Lustre {system.version} in {system.zone}", f"{system.size_gib} GiB", speed]
    if system.link:
        parts.append(f"imports {system.link.uri}{'' if system.import_events else ' once'}")
    if system.export_events:
        parts.append("exports deletions too" if "DELETED" in system.export_events else "exports no deletions")
    return ", ".join([*parts, "protected" if system.protected else "not protected"])


def _cost(system: NewFileSystem) -> CostItem:
    hourly = prices.lustre(system.size_gib, system.throughput_per_tib)
    return CostItem(f"{system.name}: Lustre, {system.size_gib} GiB", hourly)
