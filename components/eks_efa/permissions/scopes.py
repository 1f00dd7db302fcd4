"""What each statement of the policy is limited to: its resources and its condition."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import NamedTuple

from eks_efa.catalog.regions import partition
from eks_efa.permissions.usage import new_file_systems, pod_roles
from eks_efa.plan.addons.storage.buckets import buckets_to_check
from eks_efa.plan.cluster.control_plane import log_group_name
from eks_efa.plan.cluster.model import ClusterPlan
from eks_efa.plan.iam import node_role_prefix
from eks_efa.plan.systems.windows_image import BUILDER_PREFIX
from eks_efa.spec.aws import S3Location

# pulumi-eks starts its names with the component's, which is this in the program that `init` writes.
_COMPONENT = "efa"
_PARTS_OF_A_CLUSTER = ("access-entry", "addon", "nodegroup", "podidentityassociation")
_LUSTRE_LINK_SERVICE = "s3.data-source.lustre.fsx.amazonaws.com"


class Scope(Enum):
    """The value is the statement's Sid."""

    ANYWHERE = "AnyRegion"
    REGION = "StackRegion"
    CLUSTER = "Cluster"
    AUTO_SCALING_GROUPS = "AutoScalingGroups"
    ROLES = "Roles"
    BOUNDED_ROLES = "RolesWithinBoundary"
    BOUNDARY = "Boundary"
    KUBECONFIG_ROLE = "KubeconfigRole"
    NEW_SERVICE_ROLES = "CreateServiceLinkedRoles"
    SERVICE_ROLES = "ReadServiceLinkedRoles"
    LOG_GROUP = "LogGroup"
    SECRETS_KEY = "SecretsKey"
    DISK_KEY = "DiskKey"
    LUSTRE_KEYS = "LustreKeys"
    BUCKETS = "Buckets"
    LINKED_BUCKETS = "LinkedBuckets"
    LINKED_OBJECTS = "LinkedObjects"
    EXPORTED_OBJECTS = "ExportedObjects"
    LINK_ROLES = "LustreLinkRoles"
    LINK_LOGS = "LustreLinkLogs"
    BUILDER_PROFILES = "ImageBuilderProfiles"
    WINDOWS_IMAGES = "WindowsImages"


class Limit(NamedTuple):
    resources: list[str]  # With none, the stack has no such thing, and the statement is left out.
    condition: Mapping[str, object]


def limits(plan: ClusterPlan) -> dict[Scope, Limit]:
    equals: dict[Scope, dict[str, object]] = {
        Scope.REGION: {"aws:RequestedRegion": plan.region},
        Scope.NEW_SERVICE_ROLES: {"iam:AWSServiceName": _services_with_roles(plan)},
    }
    if boundary := plan.spec.permissions_boundary:
        equals[Scope.BOUNDED_ROLES] = {"iam:PermissionsBoundary": boundary}
    return {
        scope: Limit(
            sorted(set(filter(None, arns))), {"StringEquals": equals[scope]} if scope in equals else {}
        )
        for scope, arns in _resources(plan).items()
    }


def _resources(plan: ClusterPlan) -> dict[Scope, Iterable[str | None]]:
    """A stack file does not say which account it is for, so the ARNs leave that open."""
    spec, prefix = plan.spec, f"arn:{partition(plan.region).name}"
    iam, s3 = f"{prefix}:iam::*", f"{prefix}:s3::"
    eks, logs, scaling = (f"{prefix}:{name}:{plan.region}:*" for name in ("eks", "logs", "autoscaling"))
    cluster, log_group = spec.name or f"{_COMPONENT}-eksCluster-*", log_group_name(spec)
    roles = [f"{iam}:role/{start}*" for start in _role_prefixes(plan)]
    systems = new_file_systems(plan)
    links = [(S3Location.of(system.link.uri), system.export_events) for system in systems if system.link]
    return {
        Scope.ANYWHERE: ["*"],
        Scope.REGION: ["*"],
        Scope.CLUSTER: [
            f"{eks}:cluster/{cluster}",
            *(f"{eks}:{part}/{cluster}/*" for part in _PARTS_OF_A_CLUSTER),
        ],
        Scope.AUTO_SCALING_GROUPS: [f"{scaling}:autoScalingGroup:*:autoScalingGroupName/eks-*"],
        Scope.ROLES: roles,
        Scope.BOUNDED_ROLES: roles,
        Scope.BOUNDARY: [spec.permissions_boundary],
        Scope.KUBECONFIG_ROLE: [spec.kubeconfig.role_arn],
        Scope.NEW_SERVICE_ROLES: [f"{iam}:role/aws-service-role/*"],
        # A role that does not exist yet has no path in its ARN.
        Scope.SERVICE_ROLES: [f"{iam}:role/*AWSServiceRoleFor*"],
        Scope.LOG_GROUP: [log_group and f"{logs}:log-group:{log_group}{end}" for end in ("", ":*")],
        Scope.SECRETS_KEY: [spec.encryption.secrets_key],
        Scope.DISK_KEY: [spec.encryption.disk_key],
        Scope.LUSTRE_KEYS: [system.kms_key for system in systems],
        Scope.BUCKETS: [f"{s3}:{name}" for name in buckets_to_check(spec.storage)],
        Scope.LINKED_BUCKETS: [f"{s3}:{link.bucket}" for link, _ in links],
        Scope.LINKED_OBJECTS: [f"{s3}:{link.bucket}/{link.prefix}*" for link, _ in links],
        Scope.EXPORTED_OBJECTS: [f"{s3}:{link.bucket}/{link.prefix}*" for link, exports in links if exports],
        Scope.LINK_ROLES: [f"{iam}:role/aws-service-role/{_LUSTRE_LINK_SERVICE}/*"],
        Scope.LINK_LOGS: [f"{logs}:log-group:/aws/fsx/*"],
        Scope.BUILDER_PROFILES: [f"{iam}:instance-profile/{BUILDER_PREFIX}*"],
        Scope.WINDOWS_IMAGES: [f"{prefix}:ssm:{plan.region}::parameter/aws/service/ami-windows-latest/*"],
    }


def _role_prefixes(plan: ClusterPlan) -> list[str]:
    return [
        f"{_COMPONENT}-eksRole-role-",
        *(node_role_prefix(group.name) for group in plan.all_groups),
        *(role.name_prefix for role in pod_roles(plan)),
        *(BUILDER_PREFIX for group in plan.groups if group.image.is_baked),
    ]


def _services_with_roles(plan: ClusterPlan) -> list[str]:
    """The services that create their service-linked role, as the caller, on first use in an account."""
    systems = new_file_systems(plan)
    used = {
        "autoscaling.amazonaws.com": True,
        "eks.amazonaws.com": True,
        "eks-nodegroup.amazonaws.com": True,
        "fsx.amazonaws.com": bool(systems),
        "imagebuilder.amazonaws.com": any(group.image.is_baked for group in plan.groups),
        _LUSTRE_LINK_SERVICE: any(system.link for system in systems),
    }
    return [service for service, is_used in used.items() if is_used]
