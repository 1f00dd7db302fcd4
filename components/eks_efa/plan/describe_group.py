"""Describes a planned node group, for its outputs."""

from __future__ import annotations

from typing import Any

from eks_efa.description import ExpectedPlugin, Group, JobPod, NodeHardware
from eks_efa.plan.group import neuron_cores
from eks_efa.plan.group.allocatable import whole_node_pod
from eks_efa.plan.group.blocks import calendar_of
from eks_efa.plan.group.model import GroupPlan
from eks_efa.plan.group.pod_share import pods_per_node
from eks_efa.plan.plugins.base import PluginPlan


def describe_group(plan: GroupPlan) -> dict[str, Any]:
    """The group's outputs, as far as they are known before it exists."""
    return group_description(plan).as_output("nodeGroup")


def group_description(plan: GroupPlan) -> Group:
    node = plan.node
    group = Group(
        name=plan.name,
        instance_type=plan.spec.instance_type,
        zone=plan.zone,
        min_size=plan.spec.min_size,
        max_size=plan.spec.max_size,
        is_reclaimed=plan.capacity.is_block or plan.spec.capacity == "spot",
        pinned_version=plan.pinned_version,
        labels=plan.labels,
        taints=[str(taint) for taint in node.lasting_taints],
        efas=node.efas,
        allocatable=dict(plan.allocatable),
        job=JobPod.model_validate(plan.job),
        pod_annotations=dict(node.pod_annotations),
        node=_hardware(plan),
        plugins=[_plugin(plugin) for plugin in plan.plugins],
        registries=dict(node.context.registries),
        suppress=sorted({*node.context.suppress, *plan.spec.suppress}),
    )
    if not plan.capacity.blocks:
        return group
    calendar = calendar_of(plan.capacity.blocks)
    return group.model_copy(update={"blocks": calendar.blocks, "drain_minutes": calendar.drain_minutes})


def _hardware(plan: GroupPlan) -> NodeHardware:
    node = plan.node
    hardware, room = node.instance_type, whole_node_pod(node)
    gbps = node.bandwidth.removesuffix(" Gbps")
    described = NodeHardware(
        cpu_millis=room.cpu_millis,
        memory_mib=room.memory_mib,
        cores=hardware.cores,
        reduced_vcpus=node.vcpus if node.vcpus < hardware.vcpus else None,
        gpus=node.gpus,
        mig=node.mig is not None,
        neuron_cores=neuron_cores.per_node(node),
        lacks_gpudirect=node.lacks_gpudirect,
        network_gbps=int(gbps) if gbps.isdigit() else None,
        pods_per_node=pods_per_node(plan.plugins),
        has_all_efas=node.efas >= hardware.default_efas,
    )
    has_gdrcopy = node.gpus and node.spec.gpu.gdrcopy
    return described.model_copy(update={"has_gdrcopy": True}) if has_gdrcopy else described


def _plugin(plugin: PluginPlan) -> ExpectedPlugin:
    resources = dict(plugin.pod_resources.resources)
    if workload := plugin.workload:
        return ExpectedPlugin(resources=resources, kind=workload["kind"], name=workload["metadata"]["name"])
    if plugin.is_external:
        return ExpectedPlugin(resources=resources, is_external=True)
    return ExpectedPlugin(resources=resources)
