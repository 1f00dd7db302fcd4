"""A plan as JSON. Its keys are public."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from eks_efa.cli.output import findings_json
from eks_efa.cli.plan_cost import cost_json
from eks_efa.plan.addons import ADDONS
from eks_efa.plan.addons.base import AddonPlan
from eks_efa.plan.addresses import addresses_per_node
from eks_efa.plan.cluster.control_plane import logging_of
from eks_efa.plan.cluster.model import ClusterPlan
from eks_efa.plan.group.model import GroupPlan
from eks_efa.plan.record.verdict import Verdict
from eks_efa.spec import ClusterSpec

if TYPE_CHECKING:
    from eks_efa.cli.plan_against import Comparison
    from eks_efa.plan.changes.model import Change


def report(plan: ClusterPlan, comparison: Comparison | None) -> dict[str, Any]:
    vpc = plan.network.new_vpc
    edits = comparison.edits if comparison else []
    network: dict[str, Any] = {"egress": plan.spec.network.egress, "vpcId": plan.spec.network.vpc_id}
    if vpc:
        network |= {
            "cidr": vpc.cidr,
            "controlPlaneSubnets": vpc.control_plane_subnets,
            "nodeSubnets": vpc.node_subnets,
        }
    return {
        **findings_json(plan.findings, plan.suppressed, plan.unchecked),
        "ok": not any(edit.fails for edit in edits),
        "name": plan.spec.name,
        "region": plan.region,
        "version": plan.spec.version,
        "network": network,
        **_control_plane(plan),
        "addons": [eks_addon.name for addon in plan.addons for eks_addon in addon.eks_addons],
        "features": {addon.name: _addon(addon) for addon in plan.addons},
        "settings": _feature_settings(plan.spec),
        "namespaces": [namespace.name for namespace in plan.namespaces],
        "system": plan.system and _group(plan.system, plan),
        "nodeGroups": {group.name: _group(group, plan) for group in plan.groups},
        "changes": comparison and [_change(edit) for edit in edits],
        "losses": comparison and _losses(comparison.verdict),
        "restarts": comparison and comparison.verdict.restarts,
        "uncompared": comparison and comparison.uncompared,
        "cost": cost_json(plan, comparison and comparison.deployed),
    }


def _control_plane(plan: ClusterPlan) -> dict[str, Any]:
    spec, log_types, logs = plan.spec, plan.control_plane.log_types, logging_of(plan.spec)
    return {
        "endpoint": {"publicCidrs": plan.endpoint.public_cidrs},
        "logging": logs and {"types": log_types, "retentionDays": logs.retention_days},
        "encryption": spec.encryption.model_dump(by_alias=True),
        "permissionsBoundary": spec.permissions_boundary,
        "deletionProtection": plan.control_plane.deletion_protection,
        "access": {
            arn: [{"policy": grant.policy_arn, "namespaces": grant.namespaces} for grant in grants]
            for arn, grants in plan.access.items()
        },
    }


def _feature_settings(spec: ClusterSpec) -> dict[str, Any]:
    """The keys that add-ons read, with the defaults of each mapping filled in."""
    keys = {"namespaces", *(key for addon in ADDONS.values() for key in addon.keys)}
    values = spec.model_dump(by_alias=True, exclude={"node_groups"})
    return {key: value for key, value in values.items() if key in keys}


def _addon(addon: AddonPlan) -> dict[str, Any]:
    roles = addon.all_roles
    return {
        "summary": addon.summary,
        "eksAddons": {eks_addon.name: {"version": eks_addon.version} for eks_addon in addon.eks_addons},
        "roles": [f"{role.namespace}/{role.service_account}" for role in roles],
        "helmReleases": {
            release.name: {"chart": release.chart, "version": release.version} for release in addon.releases
        },
        "endpoints": addon.endpoints,
    }


def _losses(verdict: Verdict) -> list[dict[str, Any]]:
    return [
        {"id": loss.id, "reason": loss.reason, "group": loss.group, "accepted": loss.id in verdict.accept}
        for loss in verdict.losses
    ]


def _change(edit: Change) -> dict[str, Any]:
    return edit._asdict() | {"endsJobs": edit.ends_jobs}


def _group(group: GroupPlan, plan: ClusterPlan) -> dict[str, Any]:
    node, image = group.node, group.image
    return {
        "instanceType": node.instance_type.name,
        "architecture": node.instance_type.architecture,
        "zone": group.zone,
        "size": {"min": group.spec.min_size, "max": group.spec.max_size, "autoscaled": group.is_autoscaled},
        "os": group.spec.os,
        "image": {
            "amiType": image.ami_type,
            "release": image.release,
            "id": image.id,
            "baked": image.is_baked,
        },
        "capacityType": group.capacity.type,
        "capacity": group.spec.model_dump(by_alias=True, exclude_none=True, include={"capacity"})["capacity"],
        "updateStrategy": group.capacity.update.strategy,
        "maxUnavailable": group.capacity.update.max_unavailable,
        "vcpus": node.vcpus,
        "mig": node.mig and {"profile": node.mig.profile, "instancesPerGpu": node.mig.instances},
        "gdrcopy": group.spec.gpu.gdrcopy,
        "fastImagePull": group.spec.fast_image_pull,
        "efas": node.efas,
        "lacksGpuDirect": node.lacks_gpudirect,
        "bandwidth": node.bandwidth,
        "interfaces": [interface._asdict() for interface in node.interfaces],
        "placement": group.placement._asdict(),
        "subnets": plan.network.group_subnets.get(group.name, ()),
        "addressesPerNode": addresses_per_node(node),
        "volumes": [volume._asdict() for volume in group.volumes],
        "localDisks": "raid0" if node.raid0 else "none",
        "labels": group.labels,
        "taints": [str(taint) for taint in node.taints],
        "plugins": {
            plugin.key: {
                "image": plugin.image,
                "privileges": plugin.privileges,
                "external": plugin.is_external,
            }
            for plugin in group.plugins
        },
        "allocatable": group.allocatable,
        "job": group.job,
    }
