"""Amazon Linux 2: scripts that prepare the node before /etc/eks/bootstrap.sh runs."""

from __future__ import annotations

import json
import shlex

from eks_efa.findings import Findings
from eks_efa.plan.facts import ClusterInfo
from eks_efa.plan.group.node import NodeProfile
from eks_efa.plan.systems import amazon_linux
from eks_efa.plan.systems.base import LINUX_KEYS, NOT_BOTTLEROCKET, OperatingSystem
from eks_efa.plan.versions import before

_LAST_KUBERNETES = "1.32"

# The checksum is the one that AWS ParallelCluster's cookbook pins for this version.
_EFA_INSTALLER = (
    "https://efa-installer.amazonaws.com/aws-efa-installer-1.41.0.tar.gz",
    "3506354cdfbe31ff552fe75f5d0d9bb7efd29cf79bd99457347d29c751c38f9f",
)


def _lacks_efa_driver(node: NodeProfile) -> bool:
    return node.efas > 0 and not node.has_gpus_or_neuron


def _check(node: NodeProfile, findings: Findings) -> None:
    amazon_linux.check_script(node, findings)
    at, fix = findings.at("os"), "use al2023 or bottlerocket."
    pinned = amazon_linux.kubernetes_version(node)
    if pinned and before(_LAST_KUBERNETES, pinned) and not node.spec.image_id:
        keep = f' A group that exists already can stay, with version: "{_LAST_KUBERNETES}".'
        at.error(
            "no-image",
            "al2",
            f"Amazon Linux 2 stops at Kubernetes {_LAST_KUBERNETES}, and this is {pinned}.",
            fix + keep,
        )
    else:
        at.warn(
            "al2-ended", "al2", "Amazon Linux 2 has ended: its images have had no update since 2025.", fix
        )
    if _lacks_efa_driver(node) and not node.context.has_internet and not node.spec.image_id:
        at.error(
            "needs-nat", "al2", "This image downloads its EFA driver at boot, and the VPC has no NAT.", fix
        )
    if not _lacks_efa_driver(node) and any(not interface.has_address for interface in node.interfaces):
        amazon_linux.check_release_date(node, "20240928", "no support for efa-only interfaces", findings)
    if node.spec.gpu.device_list_strategy == "cdi-cri":
        reason = (
            "Amazon Linux 2's GPU image is not known to pass CDI devices on, so GPUs may never reach a pod."
        )
        findings.at("gpu", "deviceListStrategy").error(
            "gpu-list-strategy", "cdi-cri", reason, "use volume-mounts, or al2023."
        )


def _steps(node: NodeProfile) -> list[amazon_linux.Step]:
    steps: list[amazon_linux.Step] = [("install_efa", *_EFA_INSTALLER)] if _lacks_efa_driver(node) else []
    steps += amazon_linux.node_steps(node)
    if node.raid0:
        steps.append(("setup-local-disks", "raid0"))
    if node.spec.device_ownership:
        steps.append(("give_devices_to_pods",))
    if node.kubelet:
        steps.append(("merge_kubelet_config", json.dumps(node.kubelet, sort_keys=True)))
    if "maxPods" in node.kubelet:
        steps.append(("set_max_pods", str(node.kubelet["maxPods"])))
    return steps


def _user_data(node: NodeProfile, cluster: ClusterInfo) -> str | None:
    parts = [*amazon_linux.setup_part(_steps(node)), *amazon_linux.user_part(node)]
    if node.spec.image_id:
        command = (
            *("/etc/eks/bootstrap.sh", cluster.name),
            *("--apiserver-endpoint", cluster.endpoint),
            *("--b64-cluster-ca", cluster.certificate_authority),
            *("--dns-cluster-ip", cluster.dns_address),
            *("--kubelet-extra-args", node.node_labels_flag),
        )
        parts.append(amazon_linux.shell_part(shlex.join(command)))
    return amazon_linux.mime(parts) if parts else None


OS = OperatingSystem(
    title="Amazon Linux 2",
    ami_types={
        ("x86_64", None): "AL2_x86_64",
        ("x86_64", "neuron"): "AL2_x86_64_GPU",
        ("x86_64", "nvidia"): "AL2_x86_64_GPU",
        ("arm64", None): "AL2_ARM_64",
    },
    unsupported_types=("g7", "p6", "p7", "trn3"),  # Newer than the drivers on its last images.
    release_pattern=amazon_linux.RELEASE_PATTERN,
    sample_release="1.32.9-20251117",
    pod_volume="/dev/xvda",
    supported_keys=LINUX_KEYS | {"script"},
    refused_keys=NOT_BOTTLEROCKET
    | {
        "fastImagePull": ("Amazon Linux 2 has no SOCI snapshotter.", "use al2023 or bottlerocket."),
        "gpu.gdrcopy": ("eks-efa cannot set up GDRCopy on Amazon Linux 2.", "use os: al2023."),
        "gpu.mig": ("eks-efa cannot set up MIG on Amazon Linux 2.", "use os: al2023."),
    },
    check=_check,
    user_data=_user_data,
)
