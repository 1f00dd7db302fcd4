"""AWS's CloudWatch add-on, with Container Insights and nothing else that is billed."""

from __future__ import annotations

from eks_efa.catalog.eks_addons import CLOUDWATCH, KNOWN_ADDONS
from eks_efa.findings import Findings
from eks_efa.plan.addons import eks_addons
from eks_efa.plan.addons.base import AddonPlan, ClusterView, CostItem
from eks_efa.plan.addons.metrics.exporters import shares_agent_engine
from eks_efa.plan.group.model import GroupPlan
from eks_efa.plan.iam import managed_policy
from eks_efa.plan.impact import Impact
from eks_efa.spec import Exporters
from eks_efa.spec.base import Edit

_AGENT_POLICY = "CloudWatchAgentServerPolicy"

_WITHOUT_EXTRAS = {
    # The default agent configuration also has Application Signals and traces.
    "agent": {
        "config": {"logs": {"metrics_collected": {"kubernetes": {"enhanced_container_insights": True}}}}
    },
    "containerLogs": {"enabled": False},
}
_NO_AUTO_MONITOR = {"applicationSignals": {"autoMonitor": {"monitorAllServices": False}}}

# Accelerated types that are missing from the lists by which chart 6.4.0 places its exporters.
_UNWATCHED = ("g6f.", "g7.", "g7e.", "gr6f.", "p5.4xlarge", "p7-", "trn3.")


def plan_cloudwatch(cluster: ClusterView, findings: Findings) -> AddonPlan:
    """`findings` is at the key that asks for the add-on."""
    for group in cluster.groups:
        _check_group(group, cluster, findings.at(group=group.name))
    addon = eks_addons.with_defaults(CLOUDWATCH, cluster.context.facts.region)
    configuration = _WITHOUT_EXTRAS | {"manager": addon.configuration["manager"] | _NO_AUTO_MONITOR}
    kept = "The log groups under /aws/containerinsights stay, and their storage is billed."
    return AddonPlan(
        name="cloudwatch",
        title="Metrics",
        summary=(f"{CLOUDWATCH}: Container Insights, billed by use",),
        on_removal=Impact(Edit.IN_PLACE, notes=(kept,)),
        eks_addons=(
            addon._replace(configuration=configuration, optional_keys=(*_WITHOUT_EXTRAS, *_NO_AUTO_MONITOR)),
        ),
        endpoints=KNOWN_ADDONS[CLOUDWATCH].endpoints,
        costs=(CostItem("CloudWatch Container Insights", None),),
    )


def _check_group(group: GroupPlan, cluster: ClusterView, findings: Findings) -> None:
    node, exporters = group.node, cluster.spec.metrics.exporters
    has_our_dcgm = exporters.dcgm if isinstance(exporters, Exporters) else exporters
    policy = managed_policy(_AGENT_POLICY, cluster.context.facts.region)
    if not node.is_linux:
        if policy not in group.spec.policies:
            reason = (
                f"On the Windows nodes of {group.name} the agent has no Pod Identity, so it sends nothing."
            )
            findings.warn("cloudwatch-windows", None, reason, f"add {policy} to that group's policies.")
    elif node.instance_type.name.startswith(_UNWATCHED):
        reason = f"The add-on has no exporter for {node.instance_type.name}, the type of {group.name}."
        findings.warn("cloudwatch-no-accelerator", None, reason, "use metrics.exporters for that group.")
    elif node.gpus and (has_our_dcgm or shares_agent_engine(node, cluster)):
        reason = f"The add-on starts a second DCGM engine on {group.name}, which may lack profiling counters."
        fix = f"set dcgmExporter.enabled to false in addons.{CLOUDWATCH}, or suppress this."
        if _runs_own_dcgm(cluster):
            findings.warn("two-dcgm-engines", None, reason, fix)


def _runs_own_dcgm(cluster: ClusterView) -> bool:
    settings = eks_addons.listed_addons(cluster.spec).get(CLOUDWATCH)
    return not settings or settings.configuration_values.get("dcgmExporter") != {"enabled": False}
