"""A first stack: two nodes of one type, in a zone that offers it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from eks_efa.catalog import snapshot
from eks_efa.catalog.hardware import InstanceType
from eks_efa.catalog.regions import REGISTRY_ACCOUNTS, ZONES_WITHOUT_CONTROL_PLANE
from eks_efa.findings import Findings, Refusal, has_errors, one_of, suggest
from eks_efa.plan import versions, zones
from eks_efa.plan.cluster.model import ClusterPlan
from eks_efa.plan.cluster.planner import plan_cluster
from eks_efa.plan.facts import Facts
from eks_efa.plan.group.instance_type import find_instance_type
from eks_efa.spec import ClusterSpec
from eks_efa.stack_file import SETTING
from eks_efa.yaml_file.dump import StackDumper, dump_documents

STACK = "dev"
NAMESPACE = "research"
_NODES = 2
_SAMPLE_BLOCK = "cr-0123456789abcdef0"
# For a type that the default system, Bottlerocket, cannot run.
_OTHER_OS = "al2023"


@dataclass(frozen=True)
class FirstStack:
    text: str
    plan: ClusterPlan
    todos: tuple[str, ...]  # What only the account can tell, to settle before `pulumi up`.


def first_stack(cluster_name: str, type_name: str, region: str) -> FirstStack:
    """Raises a `Refusal` that names `--type` or `--region` if the two cannot work."""
    instance_type, facts = efa_type(type_name), Facts(region=region)
    _check_region(instance_type.name, facts)
    group = _group(instance_type, region)
    cluster = {
        "name": cluster_name,
        "version": versions.NEWEST,
        "namespaces": [NAMESPACE],
        "nodeGroups": [group],
    }
    plan = plan_cluster(ClusterSpec.model_validate(cluster), facts)
    if has_errors(plan.findings):
        group["os"] = _OTHER_OS
        plan = plan_cluster(ClusterSpec.model_validate(cluster), facts)
    if has_errors(plan.findings):
        raise Refusal(plan.findings)
    text = dump_documents([{"config": {"aws:region": region, SETTING: cluster}}], StackDumper)
    return FirstStack(_with_comments(text, _comments(group, region)), plan, tuple(_todos(group, region)))


def efa_type(name: str) -> InstanceType:
    """The catalog's type of that name, if it has EFA."""
    findings = Findings(("--type",))
    found = find_instance_type(name, Facts(region=""), findings)
    if found and found.max_efas:
        return found
    if found:
        sizes = snapshot.efa_sizes(found.family)
        fix = f"use {one_of(sizes)}." if sizes else "choose one from `eks-efa types`."
        findings.error("invalid-value", name, "This type has no EFA.", fix)
    raise Refusal(findings)


def _check_region(type_name: str, facts: Facts) -> None:
    region, findings = facts.region, Findings(("--region",))
    if region not in REGISTRY_ACCOUNTS:
        fix = suggest(region, REGISTRY_ACCOUNTS, "write it like us-east-1.")
        findings.error("region-unknown", region, "eks-efa does not know this region.", fix)
    elif snapshot.zones_offering(type_name, region) == ():
        reason = f"{type_name} is not offered there, by the bundled snapshot."
        fix = f"use {one_of(snapshot.regions_offering(type_name))}."
        findings.error("zone-not-offered-in-catalog", region, reason, fix)
    if has_errors(findings):
        raise Refusal(findings)


def _group(instance_type: InstanceType, region: str) -> dict[str, Any]:
    # Where the snapshot is silent, the zone is a guess that the first preview checks.
    offering = snapshot.zones_offering(instance_type.name, region) or (f"{region}a",)
    group: dict[str, Any] = {
        "name": "train" if instance_type.accelerator else "mpi",
        "instanceType": instance_type.name,
        "zone": min(offering, key=lambda zone: zone in ZONES_WITHOUT_CONTROL_PLANE),
        "size": _NODES,
    }
    if "on-demand" not in instance_type.purchase_options:
        group["capacity"] = {"blocks": [_SAMPLE_BLOCK]}
    return group


def _todos(group: dict[str, Any], region: str) -> Iterator[str]:
    name = group["instanceType"]
    if "capacity" in group:
        yield f"{name} is sold only in Capacity Blocks. Put your block's id, zone and size in the stack file."
    elif not zones.is_zone_id(group["zone"]):
        yield (
            f"The zone {group['zone']} is a guess, as the offerings of {region} are not bundled. "
            f"`pulumi preview` checks it, and names the zones that offer {name}."
        )


def _comments(group: dict[str, Any], region: str) -> dict[str, list[str]]:
    """The lines that go above each key."""
    name = group["instanceType"]
    offering = snapshot.zones_offering(name, region)
    zone = [
        f"Offered in {', '.join(offering)}. A zone id is the same place in every account."
        if offering
        else "A guess, which `pulumi preview` checks.",
        f"`eks-efa capacity {name} --nodes {_NODES} --region {region}` asks AWS where nodes can be had.",
    ]
    size = ["The number of nodes. 0 stops their cost and keeps the cluster."]
    if "capacity" in group:
        size = ["The number of nodes in the block."]
    elif (listed := snapshot.instance_type(name)) and "capacity-block" in listed.purchase_options:
        size.append(f"For a Capacity Block, add the line `capacity: {{blocks: [{_SAMPLE_BLOCK}]}}`.")
    return {
        "config": [f"`eks-efa plan -s {STACK}` checks this file, and shows what it builds and costs."],
        "version": ["Of Kubernetes. Keep the quotes."],
        "namespaces": ["Jobs run in these. Removing one deletes all that is in it."],
        "nodeGroups": ["Each group is a set of like nodes. The cluster adds two small ones for CoreDNS."],
        "instanceType": ["The image, network cards, placement group and device plugins follow from this."],
        "zone": zone,
        "size": size,
        "capacity": ["TODO: replace this sample with the id of your Capacity Block."],
        "os": [f"The default system, Bottlerocket, cannot run {name}."],
    }


def _with_comments(text: str, comments: dict[str, list[str]]) -> str:
    lines = []
    for line in text.splitlines():
        key = line.lstrip().partition(":")[0]
        indent = line.removesuffix(line.lstrip())
        lines += [*(f"{indent}# {comment}" for comment in comments.get(key, ())), line]
    return "\n".join(lines) + "\n"
