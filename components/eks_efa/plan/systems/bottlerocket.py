"""Bottlerocket: one TOML document of settings, ours merged with the user's."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import tomli_w

from eks_efa.findings import Findings, prefixes
from eks_efa.plan.facts import UNBUILT_CLUSTER, ClusterInfo
from eks_efa.plan.group.node import NodeProfile
from eks_efa.plan.systems import bottlerocket_kubelet, bottlerocket_nvidia
from eks_efa.plan.systems.base import LINUX_KEYS, OperatingSystem
from eks_efa.plan.systems.bottlerocket_schema import NVIDIA_PLUGIN, Setting, first_release
from eks_efa.plan.systems.bottlerocket_settings import read_settings
from eks_efa.plan.versions import before

_MEMLOCK = ("oci-defaults", "resource-limits", "max-locked-memory")
_HUGEPAGES = ("kernel", "sysctl", "vm/nr_hugepages")  # Only this spelling replaces Bottlerocket's own figure.
_HUGEPAGES_1GI = ("kernel", "hugepages", "static", "1Gi", "count")
_POD_DIRECTORIES = ("/var/lib/containerd", "/var/lib/kubelet", "/var/log/pods")
_CLUSTER = "the cluster"

_REBOOT = ("boot", "reboot-to-reconcile")

# The first release with containerd 2.1, by Kubernetes version, and the one that turned its chunks off.
_CHUNKED_PULLS_SINCE = {"1.33": "1.51.0", "1.34": "1.47.0"}
_CHUNKED_PULLS_END = "1.52.0"
_CHUNK_SIZE = ("container-runtime", "concurrent-download-chunk-size")

_SNAPSHOTTER = ("container-runtime", "snapshotter")
_SOCI = ("container-runtime-plugins", "soci-snapshotter")
_SOCI_DIRECTORY = "/var/lib/soci-snapshotter"
# The values that AL2023 has built in. Bottlerocket's defaults unpack one layer at a time.
_PARALLEL_PULL = {
    "concurrent-download-chunk-size": "16mb",
    "discard-unpacked-layers": True,
    "max-concurrent-downloads-per-image": 20,
    "max-concurrent-unpacks-per-image": 12,
}

# Settings that the outputs or EKS depend on, whether or not we write them, and the key to use instead.
_OWNED: dict[Setting, str] = {
    _HUGEPAGES: "hugepagesMib",
    ("kernel", "sysctl", "vm.nr_hugepages"): "hugepagesMib",
    ("kernel", "hugepages", "static", "2Mi"): "hugepagesMib",
    ("kubernetes", "cluster-name"): _CLUSTER,
    ("kubernetes", "api-server"): _CLUSTER,
    ("kubernetes", "cluster-certificate"): _CLUSTER,
    ("kubernetes", "node-labels"): "labels",
    ("kubernetes", "node-taints"): "taints",
    ("kubernetes", "max-pods"): "kubelet.maxPods",
    (*NVIDIA_PLUGIN, "enabled"): "plugins.nvidia",
    (*NVIDIA_PLUGIN, "device-sharing-strategy"): "gpu.timeSlicing",
    (*NVIDIA_PLUGIN, "time-slicing"): "gpu.timeSlicing",
}


def _raw(node: NodeProfile) -> dict[Setting, Any]:
    """The well-formed settings under the `bottlerocket` key."""
    return {setting: value for setting, value, _ in read_settings(node, Findings())}


def _with_raw_settings(node: NodeProfile) -> NodeProfile:
    raw = _raw(node)
    # Either one count, or one for each NUMA node: `0:4,1:4`.
    pages = re.findall(r"([0-9]{1,9})(?:,|$)", raw.get(_HUGEPAGES_1GI, ""))
    return replace(
        node,
        mig=node.mig or bottlerocket_nvidia.raw_mig(node, raw),
        raw_kubelet=bottlerocket_kubelet.raw_kubelet(raw),
        hugepages_1gi=sum(map(int, pages)),
    )


def _derived(node: NodeProfile, cluster: ClusterInfo) -> dict[str, dict[Setting, Any]]:
    """Our settings, by the key that they follow from."""
    derived: dict[str, dict[Setting, Any]] = {
        "deviceOwnership": {
            ("kubernetes", "device-ownership-from-security-context"): node.spec.device_ownership
        },
        "kubelet": bottlerocket_kubelet.kubelet_settings(node, _raw(node)),
    }
    if node.efas or node.hugepages_mib:
        derived["hugepagesMib"] = {_HUGEPAGES: str(node.hugepages_mib // 2)}
    if node.efas:
        derived["efa"] = {(*_MEMLOCK, limit): "unlimited" for limit in ("soft-limit", "hard-limit")}
    if node.raid0:
        storage = ["apiclient", "ephemeral-storage"]
        directories = [*_POD_DIRECTORIES, *([_SOCI_DIRECTORY] if node.spec.fast_image_pull else [])]
        commands = [[*storage, "init"], [*storage, "bind", "--dirs", *directories]]
        entry = {"commands": commands, "essential": True, "mode": "always"}
        derived["localDisks"] = {("bootstrap-commands", "000-local-disks", key): entry[key] for key in entry}
    if node.spec.fast_image_pull:
        tuning = {(*_SOCI, "parallel-pull-unpack", key): value for key, value in _PARALLEL_PULL.items()}
        derived["fastImagePull"] = {
            _SNAPSHOTTER: "soci",
            (*_SOCI, "pull-mode"): "parallel-pull-unpack",
        } | tuning
    if node.gpus:
        derived["gpu"] = bottlerocket_nvidia.gpu_settings(node)
    if node.gpus and not node.spec.runs_plugin("nvidia"):
        derived["plugins.nvidia"] = {(*NVIDIA_PLUGIN, "enabled"): False}
    if node.spec.image_id:
        derived[_CLUSTER] = {
            ("kubernetes", "cluster-name"): cluster.name,
            ("kubernetes", "api-server"): cluster.endpoint,
            ("kubernetes", "cluster-certificate"): cluster.certificate_authority,
            ("kubernetes", "cluster-dns-ip"): cluster.dns_address,
            ("kubernetes", "node-labels"): node.derived_labels,
        }
    return derived


def _user_settings(
    node: NodeProfile, derived: dict[str, dict[Setting, Any]], findings: Findings
) -> dict[Setting, Any]:
    """The user's settings, less those that are refused."""
    ours = {setting: value for settings in derived.values() for setting, value in settings.items()}
    owners = _OWNED | {setting: key for key, settings in derived.items() for setting in settings}
    tables = {above: owners[setting] for setting in ours for above in prefixes(setting[:-1])}
    accepted = {}
    for setting, value, at in read_settings(node, findings):
        clash = next((owners[key] for key in prefixes(setting) if key in owners), tables.get(setting))
        if clash and (setting not in ours or ours[setting] != value):
            at.error(
                "bottlerocket-setting",
                value,
                f"This setting follows from {clash}.",
                "remove it." if clash == _CLUSTER else f"use {clash} instead.",
            )
        else:
            _check_release(node, setting, value, at)
            accepted[setting] = value
    return accepted


def _check_release(node: NodeProfile, setting: Setting, value: object, findings: Findings) -> None:
    release, since = _release(node), first_release(setting, value)
    if since and before(release, since):
        reason = f"Bottlerocket {release} does not know {'.'.join(setting)} as set here, and would not boot."
        findings.error(
            "image-release-too-old", node.spec.release, reason, f"set image.release to {since} or later."
        )


def _release(node: NodeProfile) -> str | None:
    pinned = node.spec.release
    return pinned.partition("-")[0] if pinned and re.fullmatch(OS.release_pattern, pinned) else None


def _check(node: NodeProfile, findings: Findings) -> None:
    at, release = findings.at("image", "release"), _release(node)
    derived = _derived(node, UNBUILT_CLUSTER)
    for since, feature in _first_releases(node):
        if before(release, since):
            reason = f"Bottlerocket supports {feature} from {since}."
            at.error("image-release-too-old", node.spec.release, reason, "use a newer release.")
    if release and release == node.spec.release:
        fix = f"give the whole of the SSM parameter image_version, like {OS.sample_release}."
        at.warn(
            "release-without-build-id", release, "EKS names Bottlerocket's releases with their build id.", fix
        )
    for settings in derived.values():
        for setting, value in settings.items():
            _check_release(node, setting, value, at)
    raw = _user_settings(node, derived, findings.at("bottlerocket"))
    bottlerocket_kubelet.check_kubelet_settings(node, raw, findings)
    if node.gpus:
        bottlerocket_nvidia.check_gpu_settings(node, raw, findings)
    _check_boot_parameters(raw, findings.at("bottlerocket"))
    _check_image_pulls(node, raw, at)
    if node.raid0 and raw.get(_SNAPSHOTTER) == "soci" and not node.spec.fast_image_pull:
        reason = "SOCI keeps images in a directory of its own, which is on EBS and not on the local disks."
        findings.at("bottlerocket").warn("soci-on-ebs", None, reason, "use fastImagePull instead.")


def _check_boot_parameters(raw: Mapping[Setting, Any], findings: Findings) -> None:
    if any(setting[0] == "boot" and setting != _REBOOT for setting in raw) and not raw.get(_REBOOT):
        reason = "Kernel and init parameters apply from the second boot, so nodes would run without them."
        fix = "add boot.reboot-to-reconcile: true, which reboots each new node once before it joins."
        findings.error("boot-parameters-unused", None, reason, fix)


def _check_image_pulls(node: NodeProfile, raw: Mapping[Setting, Any], findings: Findings) -> None:
    release, since = _release(node), _CHUNKED_PULLS_SINCE.get(node.version or "")
    is_affected = release and since and not before(release, since) and before(release, _CHUNKED_PULLS_END)
    if is_affected and not node.spec.fast_image_pull and str(raw.get(_CHUNK_SIZE)) != "0":
        reason = "This release downloads layers in chunks, with which pulls of large images can stall."
        fix = f"use {_CHUNKED_PULLS_END} or later, or set bottlerocket.{'.'.join(_CHUNK_SIZE)} to 0."
        findings.warn("image-pulls-stall", node.spec.release, reason, fix)


def _first_releases(node: NodeProfile) -> Iterator[tuple[str, str]]:
    """The first release with each feature that the node needs."""
    if node.efas:
        yield "1.28.0", "EFA"
    if node.spec.fast_image_pull:
        yield "1.44.0", "fastImagePull"
    if node.mig:
        yield bottlerocket_nvidia.first_mig_release(node, node.mig), f"MIG's {node.mig.profile} on this GPU"


def _user_data(node: NodeProfile, cluster: ClusterInfo) -> str:
    derived = _derived(node, cluster)
    merged = _user_settings(node, derived, Findings())
    for settings in derived.values():
        merged |= settings
    document: dict[str, Any] = {}
    for (*tables, key), value in sorted(merged.items()):
        table = document
        for name in tables:
            table = table.setdefault(name, {})
        table[key] = value
    return tomli_w.dumps({"settings": document})


OS = OperatingSystem(
    title="Bottlerocket",
    ami_types={
        ("x86_64", None): "BOTTLEROCKET_x86_64",
        ("x86_64", "neuron"): "BOTTLEROCKET_x86_64",  # The standard variant has the Neuron driver.
        ("x86_64", "nvidia"): "BOTTLEROCKET_x86_64_NVIDIA",
        ("arm64", None): "BOTTLEROCKET_ARM_64",
        ("arm64", "nvidia"): "BOTTLEROCKET_ARM_64_NVIDIA",
    },
    unsupported_types=("p6e-",),
    release_pattern=r"[0-9]{1,3}\.[0-9]{1,3}\.[0-9]{1,3}(-(?!20[0-9]{6}$)[0-9a-f]{7,8})?",
    sample_release="1.64.0-0123abcd",
    pod_volume="/dev/xvdb",
    other_volumes=("/dev/xvda",),
    host_plugins=frozenset({"nvidia"}),
    supported_keys=LINUX_KEYS | {"bottlerocket", "fastImagePull", "gpu.mig"},
    refused_keys={
        "gpu.gdrcopy": ("Bottlerocket's Kubernetes variants have no GDRCopy driver.", "use os: al2023."),
        "script": ("Bottlerocket has no shell to run a script.", "use bottlerocket settings, or os: al2023."),
    },
    check=_check,
    user_data=_user_data,
    with_raw_settings=_with_raw_settings,
)
