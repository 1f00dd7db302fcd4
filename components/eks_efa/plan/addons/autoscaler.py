"""Cluster Autoscaler, for the groups with a size range."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Sequence

from eks_efa.catalog.regions import partition
from eks_efa.findings import Findings
from eks_efa.plan import kubernetes
from eks_efa.plan.addons.autoscaler_rbac import APP, LABELS, rbac_objects
from eks_efa.plan.addons.base import ON_SYSTEM_GROUP, Addon, AddonPlan, ClusterView, edits_in_place
from eks_efa.plan.group.autoscaling import AUTOSCALED_TAG
from eks_efa.plan.group.model import SYSTEM_GROUP, GroupPlan
from eks_efa.plan.impact import Impact
from eks_efa.plan.kubernetes import SYSTEM_NAMESPACE, Manifest
from eks_efa.plan.pod_roles import PodRole
from eks_efa.plan.refs import CLUSTER_NAME
from eks_efa.plan.registries import mirrored
from eks_efa.spec import Autoscaler
from eks_efa.spec.base import Edit

_REGISTRY = "registry.k8s.io"
_REPOSITORY = f"{_REGISTRY}/autoscaling/cluster-autoscaler"
# The newest release for each Kubernetes version. A later version gets its first release.
_RELEASES = {"1.32": "1.32.7", "1.33": "1.33.6", "1.34": "1.34.5", "1.35": "1.35.2", "1.36": "1.36.1"}
_HEALTH_PORT = 8085

# AWS cannot limit these to a resource.
_READ_ACTIONS = (
    "autoscaling:DescribeAutoScalingGroups",
    "autoscaling:DescribeAutoScalingInstances",
    "autoscaling:DescribeLaunchConfigurations",
    "autoscaling:DescribeScalingActivities",
    "autoscaling:DescribeTags",
    "ec2:DescribeImages",
    "ec2:DescribeInstanceTypes",
    "ec2:DescribeLaunchTemplateVersions",
    "ec2:GetInstanceTypesFromInstanceRequirements",
)
_FLAGS = (
    "--cloud-provider=aws",
    "--expander=least-waste",
    # Metal and Windows nodes can take more than the default of 15 minutes to join.
    "--max-node-provision-time=30m",
    # One group's scale-up must not delay another's scale-down.
    "--scale-down-delay-type-local=true",
    # Otherwise one pod with an emptyDir, or one from kube-system, keeps its node.
    "--skip-nodes-with-local-storage=false",
    "--skip-nodes-with-system-pods=false",
)


def _plan(cluster: ClusterView, findings: Findings) -> Iterator[AddonPlan]:
    setting = cluster.spec.autoscaler
    groups = [group for group in cluster.groups if group.is_autoscaled]
    if setting is False:
        _warn_of_ranges(cluster, groups, findings)
        return
    spec = Autoscaler() if setting is True else setting
    _check_groups(cluster, groups, findings)
    release = _RELEASES.get(cluster.spec.version, f"{cluster.spec.version}.0")
    image = f"{mirrored(_REPOSITORY, cluster.context, findings.at('autoscaler'))}:v{release}"
    region = cluster.context.facts.region
    names = ", ".join(group.name for group in groups) or "no group"
    on_removal_note = "Groups with a size range keep the nodes that they have, and stop scaling."
    yield AddonPlan(
        name="autoscaler",
        title="Autoscaler",
        summary=(f"Cluster Autoscaler {release} for {names}; idle nodes go after {spec.scale_down_after}",),
        on_removal=Impact(Edit.IN_PLACE, notes=(on_removal_note,)),
        after_groups=tuple(group.name for group in groups),
        roles=(_role(region),),
        objects=rbac_objects() | {"deployment": _deployment(spec, image, region, groups)},
        endpoints=("autoscaling",),
    )


def _role(region: str) -> PodRole:
    arn = f"arn:{partition(region).name}"
    ours = {"eks:cluster-name": CLUSTER_NAME, AUTOSCALED_TAG: "true"}
    read = {"Effect": "Allow", "Action": list(_READ_ACTIONS), "Resource": "*"}
    read_groups = {
        "Effect": "Allow",
        "Action": ["eks:DescribeNodegroup"],
        "Resource": CLUSTER_NAME.within(f"{arn}:eks:{region}:*:nodegroup/", "/*"),
    }
    resize = {
        "Effect": "Allow",
        "Action": ["autoscaling:SetDesiredCapacity", "autoscaling:TerminateInstanceInAutoScalingGroup"],
        "Resource": f"{arn}:autoscaling:{region}:*:autoScalingGroup:*:autoScalingGroupName/*",
        "Condition": {"StringEquals": {f"aws:ResourceTag/{key}": value for key, value in ours.items()}},
    }
    return PodRole(SYSTEM_NAMESPACE, APP, (read, read_groups, resize))


def _template_hash(groups: Sequence[GroupPlan]) -> str:
    """Changes with the groups' tags, and so restarts the autoscaler.

    It remembers a group's last real node, and would miss an edit of an empty group. That memory must not
    expire: the tags overstate a node, and a pod that fits only the tags would start nodes for ever.
    """
    tags = {group.name: dict(group.node_template_tags) for group in groups}
    return hashlib.sha256(json.dumps(tags, sort_keys=True).encode()).hexdigest()[:16]


def _deployment(spec: Autoscaler, image: str, region: str, groups: Sequence[GroupPlan]) -> Manifest:
    tags = f"{AUTOSCALED_TAG},k8s.io/cluster-autoscaler/enabled,k8s.io/cluster-autoscaler/"
    container = {
        "name": APP,
        "image": image,
        "command": ["/cluster-autoscaler"],
        "args": [
            *_FLAGS,
            CLUSTER_NAME.within(f"--node-group-auto-discovery=asg:tag={tags}"),
            f"--scale-down-unneeded-time={spec.scale_down_after}",
        ],
        "env": kubernetes.env({"AWS_REGION": region}),  # Pods cannot reach the instance metadata.
        "ports": [{"name": "metrics", "containerPort": _HEALTH_PORT}],
        "livenessProbe": {
            "httpGet": {"path": "/health-check", "port": _HEALTH_PORT},
            "initialDelaySeconds": 30,
        },
        "resources": {"requests": {"cpu": "100m", "memory": "600Mi"}},
        "securityContext": kubernetes.unprivileged() | {"readOnlyRootFilesystem": True},
    }
    pod = {
        "serviceAccountName": APP,
        "priorityClassName": "system-cluster-critical",
        "nodeSelector": ON_SYSTEM_GROUP,
        "securityContext": {
            "runAsNonRoot": True,
            "runAsUser": kubernetes.NOBODY,
            "fsGroup": kubernetes.NOBODY,
            "seccompProfile": {"type": "RuntimeDefault"},
        },
        "containers": [container],
    }
    annotations = {"eks-efa/node-templates": _template_hash(groups)}
    return {
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"name": APP, "namespace": SYSTEM_NAMESPACE, "labels": LABELS},
        "spec": {
            "replicas": 1,
            "selector": {"matchLabels": LABELS},
            "template": {"metadata": {"labels": LABELS, "annotations": annotations}, "spec": pod},
        },
    }


def _warn_of_ranges(cluster: ClusterView, groups: Sequence[GroupPlan], findings: Findings) -> None:
    for group in groups:
        reason = f"The stack installs no autoscaler, so the group stays at {group.spec.min_size} nodes."
        fix = "add `autoscaler: true`, or suppress this if you run your own."
        cluster.at_group(group, findings).at("size").warn("no-autoscaler", None, reason, fix)


def _check_groups(cluster: ClusterView, groups: Sequence[GroupPlan], findings: Findings) -> None:
    for group in groups:
        if all(taint.effect == "PreferNoSchedule" for taint in group.node.lasting_taints):
            reason = "With no taint, ordinary pods can start these nodes and keep them running."
            fix = f"add `taints: [workload={group.name}:NoSchedule]`. Jobs from `eks-efa job` tolerate it."
            cluster.at_group(group, findings).at("taints").warn("autoscaled-untainted", None, reason, fix)
    has_scheduler = any(
        plugin.key == "neuronScheduler" for group in cluster.groups for plugin in group.plugins
    )
    if has_scheduler and cluster.system and cluster.system.node.instance_type.architecture == "arm64":
        reason = (
            "With the autoscaler, Neuron's scheduler runs on the system group, and it has no arm64 image."
        )
        findings.at(SYSTEM_GROUP, "instanceType").error(
            "system-type-arm64", cluster.system.spec.instance_type, reason, "use an x86 type."
        )


ADDON = Addon(keys=("autoscaler",), plan=_plan, on_edit=edits_in_place, registries=(_REGISTRY,))
