"""Turns add-ons' plans into resources.

They are children of the cluster itself. An EKS add-on then keeps its URN whichever key asks for it, where a
new URN would create the add-on while the old one still exists.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

import pulumi
import pulumi_aws as aws
import pulumi_kubernetes as k8s

from eks_efa.plan.addons import core
from eks_efa.plan.addons.base import AddonPlan, EksAddon, HelmRelease
from eks_efa.plan.kubernetes import WORKLOAD_KINDS, Manifest
from eks_efa.plan.pod_roles import PodRole
from eks_efa.plan.refs import CLUSTER_ARN, CLUSTER_NAME, CLUSTER_VERSION
from eks_efa.resources import manifests
from eks_efa.resources.addons.association import association
from eks_efa.resources.addons.aws import BUILDERS
from eks_efa.resources.addons.pod_role import CreatedRole, pod_role
from eks_efa.resources.addons.target import AddonTarget
from eks_efa.resources.deferred import resolve, resolve_json
from eks_efa.resources.secrets import secret_if

Resources = list[pulumi.Resource]

_IMMUTABLE = {"PersistentVolumeClaim": ["spec"], "StorageClass": ["parameters", "reclaimPolicy"]}


def deploy_addons(plans: Iterable[AddonPlan], target: AddonTarget) -> dict[str, Resources]:
    """Creates each plan's resources, and returns them by the plan's name."""
    cluster = target.cluster
    own = {CLUSTER_ARN: cluster.arn, CLUSTER_NAME: cluster.name, CLUSTER_VERSION: cluster.version}
    values = {**own, **target.values}
    created: dict[str, Resources] = {}
    for plan in plans:
        required = [resource for name in plan.requires for resource in created[name]]
        required += [target.groups[name] for name in plan.after_groups if name in target.groups]
        resources: Resources = []
        for part in plan.aws:
            built = BUILDERS[type(part)](f"{target.name}_{plan.name}", part, replace(target, values=values))
            resources += built.resources
            values |= built.values
        after = [*created.get(core.NAME, ()), *required]
        created[plan.name] = _in_cluster(plan, replace(target, values=values), resources, after)
    return created


def _in_cluster(plan: AddonPlan, target: AddonTarget, made: Resources, after: Resources) -> Resources:
    """Creates each kind of part once the kinds before it exist."""
    separate = [role for addon in plan.eks_addons for role in addon.roles if not addon.takes_role(role)]
    # An association is made as early as it can be. But the CNI and the account `default`, which come with
    # nothing of ours, could use theirs at once, and so theirs wait for the identity agent.
    is_in_use = not (plan.eks_addons or plan.releases or plan.objects)
    made = made + [
        _association(role, target, after if is_in_use else []) for role in (*plan.roles, *separate)
    ]
    made += [resource for addon in plan.eks_addons for resource in _eks_addon(addon, target, [*after, *made])]
    made += [_release(plan, release, target, [*after, *made]) for release in plan.releases]
    return [*made, *_objects(plan, target, [*after, *made])]


def _objects(plan: AddonPlan, target: AddonTarget, after: Resources) -> Resources:
    """Creates the objects stage by stage. Of the volumes, only its own claim waits for each."""
    made: Resources = []
    volumes: dict[tuple[str, str], pulumi.Resource] = {}  # By their claim's namespace and name.
    for stage in sorted(set(map(_stage, plan.objects.values()))):
        earlier = [*after, *made]
        for key, manifest in (item for item in plan.objects.items() if _stage(item[1]) == stage):
            address = _address(manifest["metadata"]) if manifest["kind"] == "PersistentVolumeClaim" else None
            volume = [volumes[address]] if address in volumes else []
            resource = _object(f"{target.name}_{plan.name}_{key}", manifest, target, [*earlier, *volume])
            if manifest["kind"] == "PersistentVolume":
                volumes[_address(manifest["spec"]["claimRef"])] = resource
            else:
                made.append(resource)
    return [*volumes.values(), *made]


def _address(reference: Manifest) -> tuple[str, str]:
    return reference["namespace"], reference["name"]


def _stage(manifest: Manifest) -> int:
    """Definitions come first, then what pods refer to, then pods, then what their webhooks admit."""
    if manifest["kind"] in ("CustomResourceDefinition", "Namespace", "PersistentVolume"):
        return 0
    if manifests.is_custom(manifest):
        # Kueue keeps a flavor while a queue names it, so on a destroy the queues must go first.
        return 3 if manifest["kind"] == "ResourceFlavor" else 4
    return 2 if manifest["kind"] in WORKLOAD_KINDS else 1


def _role(plan: PodRole, target: AddonTarget) -> tuple[str, CreatedRole]:
    name = f"{target.name}_{plan.namespace}/{plan.service_account}"
    return name, pod_role(name, plan, target)


def _association(plan: PodRole, target: AddonTarget, after: Resources) -> pulumi.Resource:
    name, created = _role(plan, target)
    return association(name, plan, created, target, after)


def _eks_addon(plan: EksAddon, target: AddonTarget, after: Resources) -> Resources:
    """Returns the add-on, and the policies that must outlast whatever uses it."""
    roles = {role.service_account: _role(role, target)[1] for role in plan.roles if plan.takes_role(role)}
    associations = [
        aws.eks.AddonPodIdentityAssociationArgs(service_account=account, role_arn=created.role.arn)
        for account, created in roles.items()
    ]
    policies = [policy for created in roles.values() for policy in created.policies]
    is_configured = plan.configuration or plan.sends_empty_configuration
    configuration = resolve_json(plan.configuration, target.values) if is_configured else None
    # Editing the Corefile with kubectl is the usual way to forward a private zone.
    keeps_edits = plan.name == core.COREDNS and "corefile" not in plan.configuration
    addon = aws.eks.Addon(
        f"{target.name}_{plan.name}",
        cluster_name=target.cluster.name,
        addon_name=plan.name,
        addon_version=plan.version,
        configuration_values=secret_if(target.has_secrets, configuration),
        pod_identity_associations=associations or None,
        resolve_conflicts_on_create="OVERWRITE",
        resolve_conflicts_on_update="PRESERVE" if keeps_edits else "OVERWRITE",
        tags=target.tags or None,
        opts=target.child([*target.nodes, *after, *policies]),
    )
    return [addon, *(policies if any(role.versioned for role in plan.roles) else ())]


def _release(plan: AddonPlan, release: HelmRelease, target: AddonTarget, after: Resources) -> pulumi.Resource:
    return k8s.helm.v3.Release(
        f"{target.name}_{plan.name}_{release.name}",
        name=release.name,
        chart=release.chart,
        repository_opts={"repo": release.repository} if release.repository else None,
        version=release.version,
        namespace=release.namespace,
        create_namespace=True,
        values=resolve(release.values, target.values),
        opts=_kubernetes_child(target, [*target.nodes, *after]),
    )


def _object(name: str, manifest: Manifest, target: AddonTarget, after: Resources) -> pulumi.Resource:
    namespace = target.namespaces.get(manifest["metadata"].get("namespace"))
    opts = _kubernetes_child(target, [*after, namespace] if namespace else after)
    if manifest["kind"] == "PersistentVolume":
        # Its replacement has a new name, and it cannot be deleted until its claim has moved there.
        opts.delete_before_replace = False
    opts.replace_on_changes = _IMMUTABLE.get(manifest["kind"])
    return manifests.create(name, resolve(manifest, target.values), opts)


def _kubernetes_child(target: AddonTarget, after: Sequence[pulumi.Resource]) -> pulumi.ResourceOptions:
    # The names are fixed, so a replacement cannot be created beside the old object.
    return pulumi.ResourceOptions(
        parent=target.parent,
        provider=target.kubernetes,
        depends_on=[*after, *target.checked],
        delete_before_replace=True,
    )
