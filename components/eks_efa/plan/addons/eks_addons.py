"""The `addons` key: installs EKS add-ons, and pins or configures those that other features install."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

from eks_efa.catalog.eks_addons import KNOWN_ADDONS, KnownAddon
from eks_efa.findings import Findings, nearest
from eks_efa.plan.addons import core
from eks_efa.plan.addons.base import ON_SYSTEM_GROUP, Addon, AddonPlan, ClusterView, EksAddon, edits_in_place
from eks_efa.plan.addons.service_accounts import describe, with_permissions
from eks_efa.plan.addons.storage.drivers import EBS
from eks_efa.plan.addons.storage.ebs import ebs_role
from eks_efa.plan.iam import CNI_POLICY, managed_policy
from eks_efa.plan.impact import IN_PLACE
from eks_efa.plan.pod_roles import PodRole
from eks_efa.plan.versions import before, numbers
from eks_efa.spec import AddonSpec, ClusterSpec
from eks_efa.spec.base import as_text

KEY = "addons"
FOLLOWING_VERSIONS = ("default", "latest")

Plans = dict[str, tuple[AddonPlan, ...]]

_UNKNOWN = KnownAddon(namespace="")


def listed_addons(spec: ClusterSpec) -> dict[str, AddonSpec]:
    """The add-ons that are turned on, by name."""
    return {
        name: AddonSpec() if value is True else value for name, value in sorted(spec.addons.items()) if value
    }


def _plan(cluster: ClusterView, findings: Findings) -> Iterator[AddonPlan]:
    """A plan for each listed add-on, before the user's settings. `merge_listed` applies those."""
    listed, region = listed_addons(cluster.spec), cluster.context.facts.region
    for name in sorted(listed, key=lambda name: len(KNOWN_ADDONS.get(name, _UNKNOWN).after)):
        known, at = KNOWN_ADDONS.get(name, _UNKNOWN), findings.at(KEY, name)
        _check_name(name, cluster, at)
        plan = AddonPlan(
            name=f"{KEY}/{name}",
            title="Addons",
            summary=(_summary(name, listed[name]),),
            on_removal=IN_PLACE,  # The key's own rule reports what is uninstalled.
            requires=tuple(f"{KEY}/{other}" for other in known.after if other in listed),
        )
        if name in core.WITH_CONTROL_PLANE:
            # pulumi-eks gives these no role. Associating later also lets the identity agent start first.
            cni = PodRole(known.namespace, "aws-node", policies=(managed_policy(CNI_POLICY, region),))
            own = (cni,) if cni.service_account in listed[name].service_accounts else ()
            yield replace(plan, roles=_roles(name, own, cluster, at))
        else:
            addon = with_defaults(name, region)
            if name == EBS.addon:
                addon = addon._replace(roles=(ebs_role(region, cluster.context.disk_key),))
            yield replace(plan, eks_addons=(addon,), endpoints=known.endpoints)


def with_defaults(name: str, region: str) -> EksAddon:
    """The add-on with its controllers on the system group, and the role that it cannot do without."""
    known = KNOWN_ADDONS.get(name, _UNKNOWN)
    configuration: dict[str, Any] = {}
    for *parents, key in (path.split(".") for path in known.selectors):
        table = configuration
        for parent in parents:
            table = table.setdefault(parent, {})
        table[key] = ON_SYSTEM_GROUP
    if known.role is None:
        return EksAddon(name, configuration=configuration)
    account, policy = known.role
    role = PodRole(known.namespace, account, policies=(managed_policy(policy, region),))
    return EksAddon(name, configuration=configuration, roles=(role,))


def merge_listed(plans: Plans, cluster: ClusterView, findings: Findings) -> Plans:
    """Leaves one of each EKS add-on, a feature's own if there is one, and gives it the user's settings."""
    of_features = {
        addon.name
        for key, addon_plans in plans.items()
        if key != KEY
        for plan in addon_plans
        for addon in plan.eks_addons
    }
    for name in sorted({*of_features, *core.WITH_CONTROL_PLANE}):
        if cluster.spec.addons.get(name) is False:
            reason = "The cluster or another of its keys needs this add-on, so it cannot be turned off here."
            findings.at(KEY, name).error("addon-required", False, reason, "remove this line.")

    def settled(key: str, plan: AddonPlan) -> AddonPlan:
        if key == KEY and any(addon.name in of_features for addon in plan.eks_addons):
            # A role of the user's lets the add-on make calls that the feature has no need of.
            calls_aws = listed_addons(cluster.spec)[plan.eks_addons[0].name].service_accounts
            return replace(plan, eks_addons=(), endpoints=plan.endpoints if calls_aws else ())
        addons = tuple(with_user_settings(addon, cluster, findings) for addon in plan.eks_addons)
        return replace(plan, eks_addons=addons)

    merged = {key: tuple(settled(key, plan) for plan in addon_plans) for key, addon_plans in plans.items()}
    _check_one_role_each(merged, findings)
    return merged


def with_user_settings(addon: EksAddon, cluster: ClusterView, findings: Findings) -> EksAddon:
    """The add-on with the version, configuration and roles under its name in `addons`."""
    settings = listed_addons(cluster.spec).get(addon.name)
    if settings is None:
        return addon
    at, values = findings.at(KEY, addon.name), settings.configuration_values
    values = _scalars_as_text(values) if addon.name == core.CNI else values
    takes_roles = addon.name not in core.WITH_CONTROL_PLANE
    return addon._replace(
        version=_version(addon.name, settings, cluster, at.at("version")) or addon.version,
        configuration=_merged(addon.configuration, values, addon.optional_keys, at.at("configurationValues")),
        sends_empty_configuration="configuration_values" in settings.model_fields_set,
        roles=_roles(addon.name, addon.roles, cluster, at) if takes_roles else (),
    )


def _check_name(name: str, cluster: ClusterView, findings: Findings) -> None:
    facts, version = cluster.context.facts, cluster.spec.version
    findings.unchecked("that EKS has each add-on for this Kubernetes version")
    match = None if name in KNOWN_ADDONS else nearest(name, KNOWN_ADDONS)
    guess = f"did you mean {match}? " if match else ""
    if name in facts.addon_versions and facts.addon_versions[name] is None:
        reason = f"EKS has no such add-on for Kubernetes {version} in {facts.region}."
        fix = f"{guess}`aws eks describe-addon-versions --kubernetes-version {version}` lists them."
        findings.error("addon-not-found", None, reason, fix)
    elif name not in KNOWN_ADDONS:
        reason = "eks-efa does not know this add-on, so it cannot keep its controllers on the system group."
        selector = ", ".join(f"{key}: {value}" for key, value in ON_SYSTEM_GROUP.items())
        fix = f"{guess}Give it the node selector {{{selector}}} in configurationValues, and suppress this."
        findings.warn("addon-unknown", None, reason, fix[0].lower() + fix[1:])


def _version(name: str, settings: AddonSpec, cluster: ClusterView, findings: Findings) -> str | None:
    facts, version = cluster.context.facts, settings.version
    if version in FOLLOWING_VERSIONS:
        if facts.live and name not in facts.addon_versions:
            reason = "The version could not be looked up, and a guess could change the add-on."
            fix = "allow eks:DescribeAddonVersions and try again, or write the version."
            findings.error("addon-version-unreadable", version, reason, fix)
        return facts.addon_versions.get(name) or version
    if (oldest := KNOWN_ADDONS.get(name, _UNKNOWN).oldest) and before(version, oldest):
        reason = f"Before {oldest}, EKS rejects the configuration that eks-efa gives {name}."
        findings.error("addon-version-too-old", version, reason, f"use {oldest} or later, or default.")
    if version and name == core.KUBE_PROXY:
        minor = ".".join(version.removeprefix("v").split(".")[:2])
        if numbers(minor) > numbers(cluster.spec.version):
            reason = f"kube-proxy cannot be newer than the control plane, which is {cluster.spec.version}."
            findings.error("addon-version-too-new", version, reason, f"use a v{cluster.spec.version} one.")
    return version


def _merged(
    ours: Mapping[str, Any], theirs: Mapping[str, Any], optional: Collection[str], findings: Findings
) -> dict[str, Any]:
    """Merges mappings key by key. Any other value replaces ours, with a warning unless it is `optional`."""
    merged = dict(ours)
    for key, value in theirs.items():
        own, at = ours.get(key, value), Findings() if key in optional else findings.at(key)
        if key in ours and isinstance(own, Mapping) and isinstance(value, Mapping):
            value = _merged(own, value, optional, at)
        elif own != value:
            reason = f"This replaces a value that eks-efa sets and relies on: {own}."
            at.warn("addon-value-replaced", None, reason, "remove it, or suppress this.")
        merged[key] = value
    return merged


def _scalars_as_text(values: Mapping[str, Any]) -> dict[str, Any]:
    """The CNI's schema takes its variables and its top-level switches only as text."""
    typed = {key: as_text(value) if key.startswith("enable") else value for key, value in values.items()}
    if isinstance(env := values.get("env"), Mapping):
        typed["env"] = {name: as_text(value) for name, value in env.items()}
    if isinstance(init := values.get("init"), Mapping):
        typed["init"] = _scalars_as_text(init)
    return typed


def _roles(
    name: str, own: tuple[PodRole, ...], cluster: ClusterView, findings: Findings
) -> tuple[PodRole, ...]:
    """The add-on's own roles, with the user's permissions added, and the user's further roles."""
    settings, known = listed_addons(cluster.spec)[name], KNOWN_ADDONS.get(name, _UNKNOWN)
    namespace = known.namespace or settings.namespace or ""
    if settings.namespace not in (None, namespace):
        reason = f"{name} runs in {namespace}, and this key does not move it."
        findings.at("namespace").error("addon-namespace-wrong", settings.namespace, reason, "remove it.")
    if settings.service_accounts and not namespace:
        reason = "The add-on's namespace is not known, so its roles trust these accounts in any namespace."
        findings.at("serviceAccounts").warn(
            "addon-namespace-unknown", None, reason, "add namespace beside it."
        )
    roles = {role.service_account: role for role in own}
    for account, permissions in sorted(settings.service_accounts.items()):
        role, at = roles.get(account, PodRole(namespace, account)), findings.at("serviceAccounts", account)
        roles[account] = with_permissions(role, permissions, cluster.context, at)
    return tuple(roles.values())


def _check_one_role_each(plans: Plans, findings: Findings) -> None:
    owners: dict[tuple[str, str], AddonPlan] = {}
    for plan in (plan for addon_plans in plans.values() for plan in addon_plans):
        for role in plan.all_roles:
            first = owners.setdefault((role.namespace, role.service_account), plan)
            if first.name != plan.name:
                reason = f"Both {first.name} and {plan.name} give it a role, and EKS allows it one."
                fix = "keep one of them, or give an add-on its namespace."
                account = f"{role.namespace}/{role.service_account}"
                findings.at(KEY if plan in plans[KEY] else "namespaces").error(
                    "service-account-has-two-roles", account, reason, fix
                )


def _summary(name: str, settings: AddonSpec) -> str:
    parts = [f"version {settings.version}"] if settings.version else []
    if settings.configuration_values:
        parts.append(f"sets {', '.join(settings.configuration_values)}")
    parts += [
        f"{account} {describe(permissions)}" for account, permissions in settings.service_accounts.items()
    ]
    return f"{name}: {'; '.join(parts)}" if parts else name


ADDON = Addon(keys=(KEY,), plan=_plan, on_edit=edits_in_place)
