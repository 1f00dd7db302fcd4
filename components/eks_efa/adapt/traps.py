"""Names the settings that Kubernetes accepts, and that then waste the nodes or never start."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from eks_efa.adapt.keys import Key
from eks_efa.adapt.pods import Pod, asked, settings, texts
from eks_efa.adapt.volumes import GDRCOPY_DEVICE
from eks_efa.description import Group
from eks_efa.description.names import NEURON_RESOURCE
from eks_efa.plan.group.neuron_cores import RESOURCE as NEURON_CORES


class _Trap(NamedTuple):
    pattern: str  # In a variable, written as NAME=VALUE, or in the command.
    reason: str
    fix: str
    unless: str = "(?!)"  # Anywhere in the container.


_NIXL = "NIXL's default backend is UCX, which on EFA fails or silently uses TCP."
_NO_EFA = "This setting keeps the job off EFA."
# Prefill and decode talk to each other, even where each has a file of its own with one pod.
_TRANSFER_TRAPS = (
    _Trap(
        r"NixlConnector",
        _NIXL,
        'add `"kv_connector_extra_config": {"backends": ["LIBFABRIC"]}` to vLLM\'s --kv-transfer-config.',
        unless="LIBFABRIC",
    ),
    _Trap(
        r"--disaggregation-transfer-backend[\s=]+nixl",
        _NIXL,
        "set the variable SGLANG_DISAGGREGATION_NIXL_BACKEND to LIBFABRIC.",
        unless="LIBFABRIC",
    ),
)
_TRAPS = (
    _Trap(r"\bFI_PROVIDER=[\"']?(tcp|sockets|verbs|\^efa)", _NO_EFA, "set FI_PROVIDER to efa."),
    _Trap(r"\bNCCL_NET=[\"']?(?i:socket|ib)\b", _NO_EFA, "set NCCL_NET to Libfabric."),
    _Trap(r"\bNCCL_NET_PLUGIN=[\"']?none\b", _NO_EFA, "remove NCCL_NET_PLUGIN."),
    _Trap(r"\bI_MPI_(OFI_PROVIDER=[\"']?(tcp|sockets|verbs)|FABRICS=\S*tcp)", _NO_EFA, "remove it."),
    _Trap(
        r"(_SOCKET_IFNAME=|tcp_if_include[\s=]+)[\"']?=?(en|ib|bond)",
        "This names a node's network interface, and a pod has only eth0.",
        "write eth0.",
    ),
    _Trap(
        r"\bFI_EFA_(MTU_SIZE|[RT]X_IOV_LIMIT)=",
        "Current libfabric aborts when this variable is set.",
        "remove it.",
    ),
)
# Beside GPUs this is usual, as MPI then only starts NCCL.
_MPI_OVER_TCP = _Trap(
    r"-mca\s+(pml\s+\^\S*cm|mtl\s+\^ofi)(?s:.*)-mca\s+btl\s+(?!\^)(?!\S*ofi)|-mca\s+mtl\s+\^ofi"
    r"|(-mca\s+pml\s+|OMPI_MCA_pml=)[\"']?ob1\b",
    "This keeps Open MPI off EFA.",
    "remove the pml, mtl and btl settings.",
    unless=r"btl[\s=]+[\w,]*ofi",
)

# NVSHMEM between nodes, and the servers' switches for DeepEP. UCCL has a DeepEP of its own, without NVSHMEM.
_NVSHMEM = _Trap(
    r"\bNVSHMEM_(REMOTE_TRANSPORT|LIBFABRIC_PROVIDER)=|(?i:(all2all|a2a)[-_]backend[\s=]+[\"']?deepep)",
    "NVSHMEM, and so DeepEP, needs GDRCopy on EFA, and the group has none.",
    "give the group `os: al2023` and `gpu: {gdrcopy: true}`.",
    unless="(?i:uccl)",
)


def check_network(pod: Pod, group: Group) -> None:
    """For the pods of a job that is meant to use EFA."""
    _check(pod.main, _TRAPS if group.accelerator else (*_TRAPS, _MPI_OVER_TCP))


def check_transfers(pod: Pod) -> None:
    """For every pod of a job whose group has EFAs."""
    _check(pod.main, _TRANSFER_TRAPS)


def check_gdrcopy(pods: Sequence[Pod], group: Group) -> None:
    """For a job that is meant to use EFA. Call it while the pods still have their host paths."""
    for pod in () if group.node.has_gdrcopy else pods:
        _check(pod.main, [_NVSHMEM])
        for source in (volume["hostPath"] for volume in pod.spec["volumes"]):
            if source["path"].text == GDRCOPY_DEVICE:
                reason = f"{group.name} has no GDRCopy. NCCL works without it, but NVSHMEM and DeepEP do not."
                source.warn(reason, _NVSHMEM.fix)


def _check(container: Key, traps: Sequence[_Trap]) -> None:
    everything = texts(container)
    for trap in traps:
        for key, text in settings(container):
            if re.search(trap.pattern, text) and not re.search(trap.unless, everything):
                key.todo(trap.reason, trap.fix)


def check_ray_neuron(pod: Pod, group: Group) -> None:
    ray_group: Key = pod.spec.parent.parent
    devices = [key for key in asked(pod.main, (NEURON_RESOURCE,)) if key.name != NEURON_CORES]
    is_ray = pod.owner["apiVersion"].text.startswith("ray.io/")
    is_told = "neuron_cores" in texts(ray_group["rayStartParams"]) or ray_group["resources"]["neuron_cores"]
    if is_ray and devices and group.accelerator == "neuron" and not is_told:
        reason = f"KubeRay counts {NEURON_CORES} but not {NEURON_RESOURCE}, so Ray may see no neuron_cores."
        fix = (
            f"""add `resources: '"{{\\"neuron_cores\\": N}}"'` to the group's rayStartParams. """
            f"A whole node has {group.node.neuron_cores}."
        )
        devices[0].warn(reason, fix)
