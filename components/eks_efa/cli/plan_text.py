"""A plan as text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from eks_efa.cli.output import Line, Row, bullet, finding_lines, plural
from eks_efa.cli.plan_cost import cost_lines
from eks_efa.plan.addresses import addresses_per_node, usable_addresses
from eks_efa.plan.cluster.control_plane import security_summary
from eks_efa.plan.cluster.model import ClusterPlan
from eks_efa.plan.group.interfaces import NetworkInterface
from eks_efa.plan.group.model import GroupPlan

if TYPE_CHECKING:
    from eks_efa.cli.plan_against import Comparison
    from eks_efa.plan.changes.model import Change
    from eks_efa.plan.record.verdict import Verdict

_NO_GPUDIRECT = "no GPUDirect RDMA: traffic between GPUs goes through the hosts' memory"
_PLACEMENTS = {
    "own": "a cluster placement group of its own",
    "shared": "the shared placement group {}",
    "existing": "the placement group {}",
    "none": "none",
}


def report(plan: ClusterPlan, comparison: Comparison | None) -> Iterator[Line]:
    findings = plan.findings
    yield from _cluster(plan)
    for group in plan.all_groups:
        yield from _group(group, plan)
    if findings:
        yield ""
        yield from finding_lines(findings)
    if plan.suppressed:
        yield f"\nSuppressed: {', '.join(sorted({finding.id for finding in plan.suppressed}))}", "dim"
    yield "\nOnly `pulumi preview` can check:", "bold"
    yield from map(bullet, plan.unchecked)
    yield from cost_lines(plan, comparison.deployed if comparison else None)
    if comparison:
        yield from _edits(comparison.edits)
        yield from _losses(comparison.verdict)
    if comparison and comparison.uncompared:
        yield "\nCannot be compared:", "bold yellow"
        yield from map(bullet, comparison.uncompared)


def _rows(**rows: str | Iterable[str]) -> Iterator[Line]:
    for label, values in rows.items():
        for index, value in enumerate([values] if isinstance(values, str) else values):
            yield Row(f"  {'' if index else label:<12}", value)


def _cluster(plan: ClusterPlan) -> Iterator[Line]:
    spec, vpc = plan.spec, plan.network.new_vpc
    yield f"{spec.name or 'Cluster'}: EKS {spec.version} in {plan.region}", "bold"
    egress = "NAT" if spec.network.egress == "nat" else "VPC endpoints and no NAT"
    zones = (
        f"; control plane in {' and '.join(vpc.control_plane_subnets)}"
        if vpc and vpc.control_plane_subnets
        else ""
    )
    public = plan.endpoint.public_cidrs
    yield from _rows(
        Network=f"{f'new VPC {vpc.cidr}' if vpc else spec.network.vpc_id} with {egress}{zones}",
        Endpoint=f"private, and public to {', '.join(public)}" if public else "private only",
    )
    yield from _rows(**security_summary(spec, plan.control_plane, plan.access))
    by_title: dict[str, list[str]] = defaultdict(list)
    for addon in plan.addons:
        by_title[addon.title] += addon.summary
    yield from _rows(
        **by_title,
        Namespaces=[f"{namespace.name} ({namespace.pod_security})" for namespace in plan.namespaces],
    )


def _group(group: GroupPlan, plan: ClusterPlan) -> Iterator[Line]:
    spec, node, placement = group.spec, group.node, group.placement
    size = f"{spec.min_size} to {spec.max_size}" if group.is_autoscaled else spec.max_size
    zone = f" in {group.zone}" if group.zone else ""
    yield f"\n{group.name}: {size} x {spec.instance_type}{zone}, {group.capacity.summary}", "bold"
    yield from _rows(Image=_image(group))
    if group is plan.system:
        return
    yield from _rows(
        Cards=[_cards(group), *([_NO_GPUDIRECT] if node.lacks_gpudirect else [])],
        Placement=f"{_PLACEMENTS[placement.kind].format(placement.name)}: {placement.why}",
        Addresses=_addresses(group, plan),
        Storage=_storage(group),
        CPUs=[f"{node.vcpus}, with one thread on each core"] if node.cpu_options else [],
        GPUs=_gpus(group),
        Updates=_updates(group),
        Plugins=_plugins(group),
        Job=_job(group),
    )


def _image(group: GroupPlan) -> str:
    image, instance_type, title = group.image, group.node.instance_type, group.os.title
    if image.is_baked:
        return f"{title}, baked with the GRID driver for its GPU"
    if image.is_custom:
        return f"{image.id}, bootstrapped as {title}"
    accelerator = instance_type.accelerator
    devices = f" with {accelerator.devices} {accelerator.model}" if accelerator else ""
    release = f" {image.release}" if image.release else ""
    return f"{image.ami_type}{release}, for {instance_type.architecture}{devices}"


def _cards(group: GroupPlan) -> str:
    node = group.node
    if not node.efas:
        return f"no EFA, {node.bandwidth}"
    runs: list[list[NetworkInterface]] = []  # Consecutive cards with one type and device index.
    for interface in node.interfaces:
        if runs and runs[-1][-1] == interface._replace(card=interface.card - 1):
            runs[-1].append(interface)
        else:
            runs.append([interface])
    return f"{plural(node.efas, 'EFA')}, {node.bandwidth}: {', '.join(map(_run_of_cards, runs))}"


def _run_of_cards(run: list[NetworkInterface]) -> str:
    first, last = run[0], run[-1]
    cards = f"card {first.card}" if first == last else f"cards {first.card}-{last.card}"
    device = f" (device {first.device})" if first.device else ""
    return f"{first.type} on {cards}{device}"


def _addresses(group: GroupPlan, plan: ClusterPlan) -> str:
    per_node, vpc = addresses_per_node(group.node), plan.network.new_vpc
    text = f"{group.spec.max_size} x {per_node} = {group.spec.max_size * per_node}"
    subnets = plan.network.group_subnets.get(group.name, ())
    if vpc and (cidrs := [vpc.node_subnets[zone] for zone in subnets if zone in vpc.node_subnets]):
        return f"{text} of {sum(map(usable_addresses, cidrs))} in {', '.join(cidrs)}"
    return f"{text} in {' or '.join(subnets)}"


def _storage(group: GroupPlan) -> Iterator[str]:
    node, volume = group.node, group.volumes[-1]
    speed = f" at {volume.throughput} MiB/s" if volume.throughput else ""
    nvme = f"; pods use {node.instance_type.nvme_gb} GB of local NVMe as RAID 0" if node.raid0 else ""
    yield f"{volume.gib} GiB on {volume.device}{speed}{nvme}"
    if group.spec.fast_image_pull:
        yield "images are pulled and unpacked in parallel, by SOCI"


def _gpus(group: GroupPlan) -> Iterator[str]:
    if mig := group.node.mig:
        yield f"each is split into {mig.instances} x {mig.profile}; NCCL does not work on MIG"
    if slicing := group.spec.gpu.slicing:
        yield f"each is shared by {slicing.replicas} pods in turn"
    if group.spec.gpu.gdrcopy:
        yield "pods can use GDRCopy"


def _updates(group: GroupPlan) -> Iterator[str]:
    update = group.capacity.update
    if group.spec.update.overrides() and group.capacity.is_block:
        yield "the group is replaced, as on any Capacity Block: `update` has no effect"
    elif group.spec.update.overrides():
        order = "old nodes end first" if update.strategy == "MINIMAL" else "new nodes start first"
        yield f"{update.max_unavailable} at a time; {order}"


def _plugins(group: GroupPlan) -> Iterator[str]:
    for plugin in group.plugins:
        tag = f" {plugin.image.rpartition(':')[2]}" if plugin.image else ""
        yield f"{plugin.key}{tag}: {plugin.privileges}"


def _job(group: GroupPlan) -> Iterator[str]:
    job = group.job
    yield "selects " + ", ".join(f"{key}={value}" for key, value in job["nodeSelector"].items())
    if taints := group.node.lasting_taints:
        yield "tolerates " + ", ".join(map(str, taints))
    if limits := job["resources"]["limits"]:
        yield "requests " + ", ".join(f"{key}={value}" for key, value in limits.items())
    if "schedulerName" in job:
        yield f"for part of a node, sets schedulerName: {job['schedulerName']}"


def _edits(edits: list[Change]) -> Iterator[Line]:
    yield "\nThe edits:" if edits else "\nNo edits.", "bold"
    for edit in edits:
        keys = f" (edited: {', '.join(edit.keys)})" if edit.keys else ""
        causes = f", for a change of {', '.join(edit.causes)}" if edit.causes else ""
        yield bullet(
            f"{edit.group or 'the cluster'}{keys}: {edit.effect}{causes}",
            "yellow" if edit.ends_jobs else "",
        )
        yield from (Row("    ", note) for note in (*edit.losses, *edit.notes))


def _losses(verdict: Verdict) -> Iterator[Line]:
    from eks_efa.plan.record.report import accept_line

    if verdict.refused:
        yield "\n`pulumi up` refuses these losses until the stack has:", "bold yellow"
        yield f"  {accept_line(verdict)}"
    elif verdict.losses:
        yield "\n`accept` names every loss, so `pulumi up` goes ahead.", "bold"
    for id_ in verdict.unused:
        yield f"Remove {id_} from `accept`: these edits have no such loss."
