"""The variables of a job's pods."""

from __future__ import annotations

from typing import Any

from eks_efa.description import Group
from eks_efa.jobs.node_share import share_of

Variables = dict[str, str | dict[str, Any]]  # A value, or a `valueFrom`.

# How long a pod waits for the others. After that the job fails, so two half-placed jobs cannot block forever.
# The autoscaler allows a node half of this to join, and the node must then pull the image.
START_SECONDS = 3600

NVLINK_BETWEEN_NODES = "NCCL_MNNVL_ENABLE"

REPLICATED_JOB = "job"  # The name of a JobSet's one Job template.
ATTEMPT_LABEL = "jobset.sigs.k8s.io/restart-attempt"
ATTEMPT = {"fieldRef": {"fieldPath": f"metadata.labels['{ATTEMPT_LABEL}']"}}

_MPI_RANKS_PER_EFA = 128  # Beyond this Open MPI runs out of the device's queue pairs.
_INDEX = {"fieldRef": {"fieldPath": "metadata.annotations['batch.kubernetes.io/job-completion-index']"}}


def default_processes(group: Group, launcher: str, devices: int | None = None) -> int:
    """One for each GPU or NeuronCore. With neither, one for each CPU core under mpirun, and else one."""
    if group.is_shared:
        return 1
    if group.accelerator:
        return int((group.node.gpus or group.node.neuron_cores) * share_of(group, devices))
    return cpu_ranks(group) if launcher == "mpirun" else 1


def cpu_ranks(group: Group) -> int:
    return min(group.node.cores, group.efas * _MPI_RANKS_PER_EFA or group.node.cores)


def pod_prefix(name: str, *, is_jobset: bool) -> str:
    """The name of the pods' Job. A pod's host name is this and its index."""
    return f"{name}-{REPLICATED_JOB}-0" if is_jobset else name


def rank_variables(
    name: str, nodes: int, processes: int, launcher: str, *, is_jobset: bool = False
) -> Variables:
    """Tells each pod its place in the job."""
    prefix = pod_prefix(name, is_jobset=is_jobset)
    place: Variables = {
        "NNODES": str(nodes),
        "NODE_RANK": _INDEX,
        "NPROC_PER_NODE": str(processes),
        "MASTER_ADDR": f"{prefix}-0.{name}",
        "MASTER_PORT": "29500",
    }
    names = {"EKS_EFA_POD_PREFIX": prefix} if is_jobset else {}
    if launcher == "mpirun":
        return place | names | {"EKS_EFA_JOB": name, "EKS_EFA_START_SECONDS": str(START_SECONDS)}
    # torchrun reads these, also when the user's own command starts it.
    torchrun = {f"PET_{key}": value for key, value in place.items()}
    return place | names | torchrun | {"PET_RDZV_CONF": f"timeout={START_SECONDS}"}


def nesting_guard(launcher: str, processes: int) -> Variables:
    """Stops a torchrun that a rank's own script starts, which no check of the command can see.

    torchrun takes each flag's default from a variable, and prints this one as an invalid number. The job's
    own torchrun is given the flag.
    """
    if launcher == "none" or (launcher == "mpirun" and processes == 1):
        return {}
    return {"PET_MONITOR_INTERVAL": f"{launcher} already started this rank: pass --launcher none"}


def has_nvlink_between_nodes(group: Group) -> bool:
    return group.instance_type.startswith("p6e-")


def library_variables(group: Group, launcher: str, *, uses_efa: bool) -> Variables:
    """Settings of NCCL, Neuron and Open MPI. With EFA, they make a fall back to TCP an error."""
    variables: Variables = {}
    is_mpi = launcher == "mpirun"
    if uses_efa:
        variables["FI_PROVIDER"] = "efa"
    if uses_efa and group.accelerator == "nvidia":
        variables["NCCL_NET"] = "Libfabric"  # FI_PROVIDER alone lets NCCL use sockets.
    if uses_efa and has_nvlink_between_nodes(group):
        variables[NVLINK_BETWEEN_NODES] = "0"  # Without an IMEX channel NCCL fails, and does not fall back.
    if uses_efa and group.accelerator == "neuron":
        variables |= {"FI_EFA_FORK_SAFE": "1", "CCOM_SOCKET_IFNAME": "eth0"}
    if uses_efa and group.accelerator == "neuron" and group.instance_type.startswith("trn"):
        variables["FI_EFA_USE_DEVICE_RDMA"] = "1"  # It aborts on an EFA without RDMA, such as inf1's.
    if uses_efa and is_mpi:
        variables |= {"OMPI_MCA_pml": "cm", "OMPI_MCA_mtl": "ofi"}
    if is_mpi and group.accelerator:
        # Under Open MPI 4's name and 5's. A rank that is bound to one core starves NCCL's threads.
        names = ("OMPI_MCA_hwloc_base_binding_policy", "PRTE_MCA_hwloc_default_binding_policy")
        variables |= dict.fromkeys(names, "none")
    return variables
