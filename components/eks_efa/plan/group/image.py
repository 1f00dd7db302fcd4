"""The machine image that follows from the system, the architecture and the accelerator."""

import re
from typing import NamedTuple

from eks_efa.findings import Findings, one_of
from eks_efa.plan.group.gpu import FRACTIONAL_GPUS
from eks_efa.plan.group.node import NodeProfile
from eks_efa.plan.systems import OPERATING_SYSTEMS, amazon_linux
from eks_efa.plan.systems.base import OperatingSystem
from eks_efa.plan.versions import check_node_version


class _Driver(NamedTuple):
    """What one system's images can do with a family's accelerator. With no field set, they drive it."""

    since: str | None = None  # The first Amazon Linux release that does.
    caveat: str | None = None
    failure: str | None = None  # Known not to work.


_NO_GRID = _Driver(caveat="A fraction of a GPU needs NVIDIA's GRID driver, which this image may lack.")
_FRACTIONAL = {"al2023": _Driver(since="20250610"), "bottlerocket": _Driver(), "*": _NO_GRID}

# By family, and then by `os` or "*". From the EKS User Guide and the images' issues, as of December 2026.
_DRIVERS = {
    **dict.fromkeys(FRACTIONAL_GPUS, _FRACTIONAL),
    "g7": {
        "al2023": _Driver(since="20260917"),
        "*": _Driver(failure="This image loads a driver that rejects g7's GPU, and the node never joins."),
    },
    "p2": {"*": _Driver(caveat="NVIDIA's drivers after 470 do not support the K80, so nodes may not join.")},
    "p7-rubin": {"*": _Driver(caveat="EKS does not list p7 among the types that its images support.")},
    "trn3": {"*": _Driver(caveat="EKS does not list trn3 among the types that its images support.")},
}


class ImagePlan(NamedTuple):
    ami_type: str | None  # None for an image that is not EKS's.
    release: str | None = None
    version: str | None = None
    id: str | None = None
    is_baked: bool = False  # Built from EKS's image by the component.

    @property
    def is_custom(self) -> bool:
        """Whether the image is not EKS's, so that EKS adds no bootstrap to the user data."""
        return self.ami_type is None


def plan_image(node: NodeProfile, os: OperatingSystem, findings: Findings) -> ImagePlan:
    spec, instance_type = node.spec, node.instance_type
    if instance_type.architecture not in ("x86_64", "arm64"):
        findings.at("instanceType").error(
            "no-image", instance_type.name, "EKS runs no nodes on Macs.", "use another type."
        )
        return ImagePlan(None)
    if spec.image_id:
        if spec.version:
            reason = "A custom image brings its own Kubernetes version."
            findings.at("version").error("key-not-applicable", spec.version, reason, "remove the key.")
        return ImagePlan(None, id=spec.image_id)
    version = _nodes_version(node, os, findings)
    ami_type = os.ami_type(instance_type)
    if ami_type is None:
        others = (name for name, other in OPERATING_SYSTEMS.items() if other.ami_type(instance_type))
        fix = f"use {one_of(others)}."
        findings.at("os").error(
            "no-image", spec.os, f"EKS has no {os.title} image for {instance_type.name}.", fix
        )
    elif os.bakes_image(node):
        return ImagePlan(None, version=spec.version, is_baked=True)
    else:
        _check_driver(node, findings)
    return ImagePlan(ami_type, release=spec.release, version=version)


def _check_driver(node: NodeProfile, findings: Findings) -> None:
    instance_type, accelerator = node.instance_type, node.instance_type.accelerator
    by_os = _DRIVERS.get(instance_type.family, {})
    since, caveat, failure = by_os.get(node.spec.os, by_os.get("*", _Driver()))
    if accelerator and not node.has_gpus_or_neuron:
        caveat = (
            f"EKS's images have no driver for its {accelerator.model}, so pods get its CPUs and EFA only."
        )
    if since:
        amazon_linux.check_release_date(node, since, f"no driver for {instance_type.family}'s GPU", findings)
    if failure:
        findings.at("os").error("image-driver-fails", node.spec.os, failure, "use os: al2023.")
    if caveat:
        fix = "try one node first, or give image.id."
        findings.at("instanceType").warn("image-driver", instance_type.name, caveat, fix)


def _nodes_version(node: NodeProfile, os: OperatingSystem, findings: Findings) -> str | None:
    """The pinned version, or the release's. EKS takes another minor's release only with its version."""
    spec, cluster, at = node.spec, node.context.version, findings.at("image", "release")
    match = re.fullmatch(os.release_pattern, spec.release or "")
    if spec.release is not None and not match:
        fix = f"write it like {os.sample_release}."
        at.error("image-release", spec.release, f"This is not a release of {os.title}.", fix)
    implied = match.groupdict().get("kubernetes") if match else None
    if spec.version and implied not in (None, spec.version):
        at.error(
            "image-release",
            spec.release,
            f"It is for Kubernetes {implied}, not {spec.version}.",
            "make them agree.",
        )
    if spec.version and cluster:
        check_node_version(spec.version, cluster, spec.version, findings.at("version"))
    elif implied and cluster:
        check_node_version(implied, cluster, spec.release, at)
    return spec.version or implied
