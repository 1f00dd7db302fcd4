"""The shape of a test that runs on a set of nodes."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from eks_efa.description import Group
from eks_efa.findings import printable
from eks_efa.jobs.environment import Variables
from eks_efa.jobs.launchers import Launch
from eks_efa.package_files import read_package_file
from eks_efa.verify.report import Floor, Issue, TestResult

_REGISTRY = "public.ecr.aws"
# AWS's images. The first two are for amd64 and arm64, with libfabric's tools, Open MPI, sshd and gcc.
_CUDA_12 = "hpc-cloud/nccl-tests:cuda12.8.1-efa1.43.2-ofiv1.16.3-ncclv2.27.7-1-testsv2.16.9"
_CUDA_13 = "hpc-cloud/nccl-tests:cuda13.0.2-efa1.48.0-ofiv1.19.0-ncclv2.30.4-1-testsv2.18.3"
_NEURON = "neuron/jax-training-neuronx:0.10.0-neuronx-py313-sdk2.32.0-ubuntu24.04"
_BLACKWELL_AND_LATER = ("p6", "p7", "g7")
_NO_DNS = Issue(
    "its pods get no answer from DNS",
    "Check that CoreDNS runs, and that the security groups of its nodes admit port 53 from these nodes.",
)


class PodLog(NamedTuple):
    node: str
    text: str
    exit_code: int | None  # None if it was still running.


@dataclass(frozen=True, kw_only=True)
class NodeTest:
    """Pod 0 leads: the test is over when it ends, or when any pod fails."""

    tool: str
    image: str
    launch: Launch
    processes: int
    env: Variables
    limits: dict[str, str]
    read: Callable[[Sequence[PodLog]], TestResult]  # From the pods, by index.
    is_collective: bool = False  # Its speeds are compared, and it ends with the whole group.
    floor: Floor | None = None
    note: str | None = None  # For the report.


def default_image(group: Group, *, for_neuron: bool = False) -> str:
    cuda = _CUDA_13 if group.instance_type.startswith(_BLACKWELL_AND_LATER) else _CUDA_12
    return f"{group.registries.get(_REGISTRY, _REGISTRY)}/{_NEURON if for_neuron else cuda}"


def after_dns_check(launch: Launch) -> Launch:
    script = read_package_file("verify/scripts/dns.sh")
    return launch._replace(command=["sh", "-c", script, "eks-efa", *launch.command])


def cannot_run(pods: Sequence[PodLog]) -> dict[str, Issue]:
    """The nodes whose scripts lack a program or DNS, which is no fault of the nodes."""
    for pod in pods:
        if match := re.search(r"^eks-efa: (the image has no [\w-]+)", pod.text, re.MULTILINE):
            return {other.node: Issue(match[1], "Pass an --image that has it.") for other in pods}
    return {pod.node: _NO_DNS for pod in pods if "eks-efa: DNS does not resolve" in pod.text}


def log_tail(text: str) -> str:
    """The end of a log, on one line."""
    lines = [line.strip() for line in text.splitlines() if re.search(r"\w", line)]
    return printable(" ".join(lines[-3:]))[-300:] or "its log is empty."
