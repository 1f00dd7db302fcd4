"""Which version of a plugin runs, and which registry it comes from."""

from __future__ import annotations

from eks_efa.findings import Findings
from eks_efa.plan.group.node import NodeProfile
from eks_efa.plan.plugins.base import DevicePlugin, PluginImage
from eks_efa.plan.registries import mirrored
from eks_efa.plan.versions import before, numbers
from eks_efa.spec import PluginSpec


def plan_plugin_image(
    plugin: DevicePlugin, pinned: PluginSpec, node: NodeProfile, findings: Findings
) -> PluginImage:
    image = pinned.image or mirrored(plugin.repository, node.context, findings)
    name, _, digest = image.rpartition("/")[2].partition("@")
    tag = name.partition(":")[2]
    tagged = tag if len(numbers(tag)) >= 3 else None
    if (tag or digest) and not (tagged or pinned.version):
        reason = "The image does not say which version it is, and the pod's settings follow from that."
        findings.at("image").error("plugin-version", image, reason, "add version.")
    elif tagged and pinned.version and numbers(tagged) != numbers(pinned.version):
        findings.at("version").error(
            "plugin-version", pinned.version, f"The image's tag is {tag}.", "remove one of them."
        )
    default = plugin.default_version(node) if plugin.default_version else plugin.newest
    version = pinned.version or tagged or default
    if version != default:
        _check_version(plugin, version, node, findings.at("version" if pinned.version else "image"))
    prefix = "v" if plugin.newest.startswith("v") else ""
    return PluginImage(image if tag or digest else f"{image}:{prefix}{version.removeprefix('v')}", version)


def _check_version(plugin: DevicePlugin, version: str, node: NodeProfile, findings: Findings) -> None:
    unmet = [(oldest, need) for oldest, need in plugin.minimum_versions(node) if before(version, oldest)]
    if unmet:
        oldest, need = max(unmet, key=lambda minimum: numbers(minimum[0]))
        findings.error(
            "plugin-too-old", version, f"This version is too old for {need}.", f"use {oldest} or later."
        )
    elif before(plugin.newest, version):
        reason = f"The newest image that eks-efa knows is {plugin.newest}."
        findings.warn(
            "plugin-version-unknown",
            version,
            reason,
            "check that this is an image's version, and not a Helm chart's.",
        )
