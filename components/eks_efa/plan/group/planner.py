"""Makes every decision about one node group."""

from __future__ import annotations

from collections.abc import Iterable

from eks_efa.findings import Findings, choose
from eks_efa.plan import zones
from eks_efa.plan.group.autoscaling import plan_node_template_tags
from eks_efa.plan.group.block_images import plan_block_images
from eks_efa.plan.group.capacity import plan_capacity
from eks_efa.plan.group.gpu import check_gpu
from eks_efa.plan.group.image import plan_image
from eks_efa.plan.group.instance_type import find_instance_type
from eks_efa.plan.group.model import SYSTEM_GROUP, GroupPlan, LazyUserData, Volume
from eks_efa.plan.group.node import HUGEPAGES, ClusterContext, NodeProfile
from eks_efa.plan.group.node_defaults import resolve_node
from eks_efa.plan.group.placement import plan_placement
from eks_efa.plan.group.reservations import check_reservation, check_reserved_zone
from eks_efa.plan.group.reserve import check_retries
from eks_efa.plan.group.secrets import check_secrets
from eks_efa.plan.iam import plan_node_policies
from eks_efa.plan.plugins import plan_plugins
from eks_efa.plan.suppress import check_rule_ids
from eks_efa.plan.systems import OPERATING_SYSTEMS
from eks_efa.plan.systems.base import OperatingSystem
from eks_efa.spec import NodeGroupSpec
from eks_efa.spec.base import MAX_TAGS, tag_case_clash

# EC2 allows 16 KiB, and the bootstrap with the cluster's certificate takes up to 2.5 of them.
_MAX_USER_DATA_BYTES = 16 * 1024 - 2560
# Only these keys put text of unlimited length into the user data.
_USER_DATA_KEYS = ("script", "bottlerocket", "kubelet")
_DEFAULT_SECURITY_GROUP_QUOTA = 5
_MAX_SECURITY_GROUPS = 16
_DEFAULT_NODE_QUOTA = 450


def plan_group(
    name: str,
    spec: NodeGroupSpec,
    context: ClusterContext,
    findings: Findings,
    *,
    subnet_zone: str | None = None,
    makes_role: bool = True,
) -> GroupPlan | None:
    """Plans one node group, or returns None if its type is unknown. A plan with errors is only shown."""
    instance_type = find_instance_type(spec.instance_type, context.facts, findings.at("instanceType"))
    zone = _plan_zone(spec, context, findings.at("zone")) if spec.zone else subnet_zone
    os, os_findings = OPERATING_SYSTEMS.get(spec.os), findings
    if os is None:
        findings.at("os").error(
            "invalid-value", spec.os, "There is no such operating system.", choose(spec.os, OPERATING_SYSTEMS)
        )
        # The checks that hold on any Linux are still worth making.
        os, os_findings = OPERATING_SYSTEMS["al2023"], Findings()
    if instance_type is None:
        return None
    node = resolve_node(name, spec, instance_type, os, context, findings)
    check_rule_ids(spec.suppress, findings.at("suppress"))
    _check_keys_apply(node, os, os_findings)
    _check_default_quotas(node, findings)
    check_gpu(node, findings.at("gpu"))
    check_secrets(node, findings)
    os.check(node, os_findings)
    capacity = plan_capacity(node, findings)
    placement = plan_placement(node, capacity, findings.at("placementGroup"))
    plugins = plan_plugins(node, findings.at("plugins"))
    allocatable = {
        name: str(count) for plugin in plugins for name, count in plugin.pod_resources.resources.items()
    }
    allocatable |= {HUGEPAGES: f"{node.hugepages_mib}Mi"} if node.hugepages_mib else {}
    plan = GroupPlan(
        node=node,
        os=os,
        image=plan_image(node, os, os_findings),
        zone=zone,
        capacity=capacity,
        placement=placement,
        volumes=(
            *(Volume(device, None) for device in os.other_volumes),
            Volume(os.pod_volume, node.disk_gib, node.disk_throughput),
        ),
        plugins=plugins,
        allocatable=allocatable,
        policies=plan_node_policies(node, findings.at("policies")),
        tags=_plan_tags(spec, context, findings.at("tags")),
        node_template_tags=plan_node_template_tags(node, allocatable, zone, findings),
        lazy_user_data=LazyUserData(os, node),
    )
    _check_user_data_size(plan, findings)
    if (makes_role or plan.image.is_baked) and (clash := tag_case_clash(plan.tags)):
        findings.at("tags").error("duplicate-name", None, *clash)
    if zone:
        check_in_zone(plan, subnet_zone or zone, findings)
    check_reservation(plan, findings)
    check_retries(plan, findings)
    _check_zone_rebalancing(plan, findings.at("zone"))

    def plan_again(block_spec: NodeGroupSpec, found: Findings) -> GroupPlan | None:
        return plan_group(name, block_spec, context, found, subnet_zone=subnet_zone, makes_role=makes_role)

    return plan._replace(block_plans=plan_block_images(plan, plan_again, findings))


def check_in_zone(plan: GroupPlan, zone: str, findings: Findings) -> None:
    """Makes the checks that need the zone, which an Output may give late."""
    spec, at = plan.spec, findings.at("zone")
    if plan.zone not in (None, zone):
        fix = "remove the key, or pass another subnet."
        at.error("subnet-mismatch", spec.zone, f"The subnet is in {zone}.", fix)
    else:
        zones.check_offered(spec.instance_type, [zone], spec.zone or zone, plan.node.context.facts, at)
    check_reserved_zone(plan, zone, findings)


def _check_zone_rebalancing(plan: GroupPlan, findings: Findings) -> None:
    """The provider cannot suspend AZRebalance on a managed group. One that is deployed keeps its zones."""
    node, facts = plan.node, plan.node.context.facts
    is_spread = node.context.is_efa_cluster and not (plan.spec.zone or plan.why_one_zone)
    if not (is_spread and node.has_gpus_or_neuron and plan.spec.max_size > 1) or plan.name == SYSTEM_GROUP:
        return
    reason = "With no zone the group is spread over two, and Auto Scaling ends busy nodes to even them out."
    fix = f"name a zone: {zones.where_offered(plan.spec.instance_type, facts)}"
    if facts.deployed_groups is None:
        reason += " `pulumi up` refuses that for a new group."
    is_new = facts.deployed_groups is not None and not plan.deployed
    findings.add("error" if is_new else "warning", "zone-rebalancing", None, reason, fix)


def _plan_zone(spec: NodeGroupSpec, context: ClusterContext, findings: Findings) -> str | None:
    """The id of the zone that the spec names, or the name while it cannot be resolved."""
    facts, fix = context.facts, zones.where_offered(spec.instance_type, context.facts)
    if spec.zone and zones.check_zone(spec.zone, facts, findings, fix):
        return zones.zone_id(spec.zone, facts)
    return None


def _check_keys_apply(node: NodeProfile, os: OperatingSystem, findings: Findings) -> None:
    """Refuses keys that the operating system does not support."""
    overrides = node.spec.overrides()
    if node.gpus:  # Without GPUs, check_gpu refuses them all.
        overrides |= {f"gpu.{key}": value for key, value in node.spec.gpu.overrides().items()}
    unhandled = (f"eks-efa does not support this key on {os.title}.", "remove it.")
    for key, value in overrides.items():
        # A feature that the system lacks may be turned off. A GPU setting has no such meaning.
        is_off = key in os.refused_keys and value in (False, "none", "") and not key.startswith("gpu.")
        if key not in os.supported_keys and not is_off:
            reason, fix = os.refused_keys.get(key, unhandled)
            shown = value if isinstance(value, int | str) else None
            findings.at(*key.split(".")).error("key-not-applicable", shown, reason, fix)


def check_security_group_quota(node: NodeProfile, ids: Iterable[object], findings: Findings) -> None:
    """`ids` are the security groups that the user adds to the cluster's and the EFA one."""
    groups = 1 + bool(node.efas) + len(set(ids))
    if groups > _MAX_SECURITY_GROUPS:
        reason = f"An interface would have {groups} security groups. EC2's limit is {_MAX_SECURITY_GROUPS}."
        findings.error("too-many-security-groups", None, reason, "merge some of them.")
    elif groups > _DEFAULT_SECURITY_GROUP_QUOTA:
        reason = (
            f"An interface would have {groups} security groups, "
            f"and the default quota is {_DEFAULT_SECURITY_GROUP_QUOTA}."
        )
        findings.warn("security-group-quota", None, reason, "use fewer, or raise the quota.")


def _check_default_quotas(node: NodeProfile, findings: Findings) -> None:
    check_security_group_quota(node, node.spec.security_group_ids, findings.at("securityGroupIds"))
    if node.spec.max_size > _DEFAULT_NODE_QUOTA:
        reason = f"EKS's default quota is {_DEFAULT_NODE_QUOTA} nodes in a group."
        findings.at("size").warn(
            "node-quota", node.spec.max_size, reason, "raise the quota, or split the group."
        )


def _plan_tags(spec: NodeGroupSpec, context: ClusterContext, findings: Findings) -> dict[str, str]:
    tags = dict(sorted({**context.tags, **spec.tags}.items()))
    if len(tags) > MAX_TAGS:
        findings.error(
            "too-many-tags",
            None,
            f"With the cluster's there are {len(tags)} tags.",
            f"keep at most {MAX_TAGS}.",
        )
    return tags


def _check_user_data_size(plan: GroupPlan, findings: Findings) -> None:
    overrides = plan.spec.overrides()
    key = next((key for key in _USER_DATA_KEYS if overrides.get(key)), None)
    if key and (size := len((plan.user_data or "").encode())) > _MAX_USER_DATA_BYTES:
        reason = f"The user data is {size} bytes. EC2's limit of 16 KB leaves {_MAX_USER_DATA_BYTES} for it."
        findings.at(key).error(
            "user-data-size", None, reason, "shorten it, or have the node fetch the bulk from S3."
        )
