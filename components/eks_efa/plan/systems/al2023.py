"""Amazon Linux 2023: a NodeConfig for nodeadm, and scripts for what that has no field for."""

from __future__ import annotations

from typing import Any

import tomli_w
import yaml

from eks_efa.findings import Findings
from eks_efa.plan.facts import ClusterInfo
from eks_efa.plan.group.kubelet import seconds
from eks_efa.plan.group.node import NodeProfile
from eks_efa.plan.systems import amazon_linux
from eks_efa.plan.systems.base import LINUX_KEYS, NOT_BOTTLEROCKET, OperatingSystem
from eks_efa.plan.versions import before

# From Kubernetes 1.34, nodeadm keeps this much of the grace period for critical pods.
_CRITICAL_PODS_SECONDS = 30
# Below these, nodeadm ignores FastImagePull.
_SOCI_VCPUS, _SOCI_MEMORY_MIB = 4, 7 * 1024
_RELEASE_WITH_BROKEN_SOCI = "20260505"  # awslabs/amazon-eks-ami#2710


class _Dumper(yaml.SafeDumper):
    """Writes multi-line text as a block. Pure Python, so that the output is the same without libyaml."""

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def _check(node: NodeProfile, findings: Findings) -> None:
    amazon_linux.check_script(node, findings)
    if node.efas and not node.has_gpus_or_neuron:
        amazon_linux.check_release_date(node, "20260505", "no EFA driver in its standard image", findings)
    if node.gpus and node.spec.gpu.gdrcopy:
        amazon_linux.check_release_date(node, "20260805", "no GDRCopy driver", findings)
    if node.spec.fast_image_pull:
        _check_fast_image_pull(node, findings)
    if period := node.kubelet.get("shutdownGracePeriod"):
        _check_grace_period(node, period, findings.at("kubelet", "shutdownGracePeriod"))


def _check_fast_image_pull(node: NodeProfile, findings: Findings) -> None:
    if node.vcpus < _SOCI_VCPUS or node.instance_type.memory_mib < _SOCI_MEMORY_MIB:
        reason = f"Amazon Linux 2023 ignores this on nodes with under {_SOCI_VCPUS} CPUs or 7 GiB of memory."
        findings.at("fastImagePull").error("key-not-applicable", True, reason, "use a larger type.")
    if node.raid0:
        amazon_linux.check_release_date(node, "20251217", "no fastImagePull on local disks", findings)
    else:
        amazon_linux.check_release_date(node, "20250821", "no fastImagePull", findings)
    if amazon_linux.release_date(node) == _RELEASE_WITH_BROKEN_SOCI:
        reason = "With fastImagePull this release cannot unpack the pause image, so no pod would start."
        at = findings.at("image", "release")
        at.error("image-release", node.spec.release, reason, "use one from 20260512 or later.")


def _check_grace_period(node: NodeProfile, period: str, findings: Findings) -> None:
    if seconds(period) >= _CRITICAL_PODS_SECONDS:
        return
    version = None if node.spec.image_id else amazon_linux.kubernetes_version(node)
    reason = (
        f"From Kubernetes 1.34, Amazon Linux 2023 keeps {_CRITICAL_PODS_SECONDS}s of this period for "
        "critical pods, and the kubelet stops if it is shorter."
    )
    fix = f"use more than {_CRITICAL_PODS_SECONDS}s."
    if version is None or before(version, "1.34"):
        findings.warn("grace-period-before-upgrade", period, reason, fix)
    else:
        findings.error("grace-period-too-short", period, reason, fix)


def _steps(node: NodeProfile) -> list[amazon_linux.Step]:
    steps = amazon_linux.node_steps(node)
    if node.mig:
        steps.append(("partition_gpus", node.mig.profile, str(node.mig.instances)))
    if node.gpus and node.spec.gpu.gdrcopy:
        steps.append(("require_gdrcopy",))
    return steps


def _node_config(node: NodeProfile, cluster: ClusterInfo) -> dict[str, Any]:
    # containerd 1.7's name for the table. nodeadm migrates it for 2.x, but not the other way.
    cri = {
        "io.containerd.grpc.v1.cri": {"device_ownership_from_security_context": node.spec.device_ownership}
    }
    spec: dict[str, Any] = {"containerd": {"config": tomli_w.dumps({"plugins": cri})}}
    if node.spec.fast_image_pull:
        spec["featureGates"] = {"FastImagePull": True}
    if node.raid0:
        spec["instance"] = {"localStorage": {"strategy": "RAID0"}}
    if node.kubelet:
        spec["kubelet"] = {"config": dict(node.kubelet)}
    if node.spec.image_id:
        spec.setdefault("kubelet", {})["flags"] = [node.node_labels_flag]
        spec["cluster"] = {
            "name": cluster.name,
            "apiServerEndpoint": cluster.endpoint,
            "certificateAuthority": cluster.certificate_authority,
            "cidr": cluster.service_cidr,
        }
    return {"apiVersion": "node.eks.aws/v1alpha1", "kind": "NodeConfig", "spec": spec}


def _user_data(node: NodeProfile, cluster: ClusterInfo) -> str:
    config = yaml.dump(_node_config(node, cluster), Dumper=_Dumper, width=4096)
    setup = amazon_linux.setup_part(_steps(node))
    return amazon_linux.mime([("application/node.eks.aws", config), *setup, *amazon_linux.user_part(node)])


OS = OperatingSystem(
    title="Amazon Linux 2023",
    ami_types={
        ("x86_64", None): "AL2023_x86_64_STANDARD",
        ("x86_64", "neuron"): "AL2023_x86_64_NEURON",
        ("x86_64", "nvidia"): "AL2023_x86_64_NVIDIA",
        ("arm64", None): "AL2023_ARM_64_STANDARD",
        ("arm64", "nvidia"): "AL2023_ARM_64_NVIDIA",
    },
    release_pattern=amazon_linux.RELEASE_PATTERN,
    sample_release="1.35.0-20260714",
    pod_volume="/dev/xvda",
    supported_keys=LINUX_KEYS | {"fastImagePull", "gpu.gdrcopy", "gpu.mig", "script"},
    refused_keys=NOT_BOTTLEROCKET,
    check=_check,
    user_data=_user_data,
)
