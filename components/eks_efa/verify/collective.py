"""`--collective`: an all-reduce with the tool that suits the nodes."""

from __future__ import annotations

from functools import partial

from eks_efa.description import Group
from eks_efa.jobs.environment import Variables, cpu_ranks, default_processes, library_variables
from eks_efa.jobs.launchers import over_ssh
from eks_efa.package_files import read_package_file
from eks_efa.plan.group.node import HUGEPAGES
from eks_efa.plan.plugins import efa
from eks_efa.verify.collective_logs import MPI, NCCL, NCCOM, read_all_reduce
from eks_efa.verify.node_test import NodeTest, default_image
from eks_efa.verify.report import Floor

# Bus bandwidth in GB/s of an in-place all-reduce of 1 GiB on two nodes. They are the pass marks of AWS
# ParallelCluster's own tests (tests/integration-tests/tests/common/nccl_common.py).
PUBLISHED_FLOORS = {
    "p4d.24xlarge": 26,
    "p5.48xlarge": 250,
    "p6-b200.48xlarge": 570,
}

# Other types get a loose floor, which only a broken fabric misses. The lowest published figure, for trn1, is
# half of the line rate.
_SHARE_OF_LINE_RATE = 0.1
_FAST_FAMILIES = ("p", "trn")  # The GPUs of the others talk to each other over PCIe, which sets their pace.
# In GB/s, where the line rate says little. Two g6e.48xlarge, with 400 Gbps, are reported to reach 3.
_LEAST = {NCCL: 0.25, NCCOM: 0.25, MPI: 0.01}

_SHARED_GPUS = "NCCL cannot span MIG devices or time slices, so the CPUs ran it and the GPUs were not tested."
_INFERENTIA = "nccom-test spans nodes only on Trainium, so the CPUs ran it and Inferentia was not tested."
_ARGUMENTS = {
    NCCL: "-b 1G -e 1G -f 2 -g 1 -c 1 -w 5 -n 20",
    # Newer versions would take a word after --check for its value.
    NCCOM: "allr -b 1GB -e 1GB -f 2 -w 5 -n 20 -d fp32 --check --non-interactive",
    MPI: str(16 * 2**20),  # For each rank, and a node has one on every core.
}


def collective_test(group: Group, image: str | None, min_bandwidth: float | None) -> NodeTest:
    note = _why_on_cpus(group)
    accelerator = None if note else group.accelerator
    tool = {"nvidia": NCCL, "neuron": NCCOM, None: MPI}[accelerator]
    limits = {
        name: amount
        for name, amount in group.allocatable.items()
        if accelerator or name in (efa.RESOURCE, HUGEPAGES)
    }
    env: Variables = library_variables(group, "mpirun", uses_efa=True) | {"EKS_EFA_TOOL": tool}
    if tool == MPI:
        verbose = dict.fromkeys(("OMPI_MCA_mtl_base_verbose", "OMPI_MCA_mtl_ofi_verbose"), "1")
        env |= verbose | {
            "EKS_EFA_SOURCE": read_package_file("verify/scripts/all_reduce.c"),
            "NVIDIA_VISIBLE_DEVICES": "void",
        }
    else:
        # MPI only starts the ranks here, and must leave the EFAs to the library under test.
        del env["OMPI_MCA_mtl"]
        env |= {"OMPI_MCA_pml": "ob1", "OMPI_MCA_btl": "tcp,self", "NCCL_DEBUG": "INFO"}
    if tool == NCCOM:  # It starts mpirun by itself.
        env |= dict.fromkeys(("OMPI_ALLOW_RUN_AS_ROOT", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM"), "1")
    return NodeTest(
        tool=tool,
        image=image or default_image(group, for_neuron=tool == NCCOM),
        launch=over_ssh(read_package_file("verify/scripts/collective.sh"), _ARGUMENTS[tool].split()),
        processes=default_processes(group, "mpirun") if accelerator else cpu_ranks(group),
        env=env,
        limits=limits,
        read=partial(read_all_reduce, tool),
        is_collective=True,
        floor=_floor(group, tool, min_bandwidth),
        note=note,
    )


def _why_on_cpus(group: Group) -> str | None:
    if group.is_shared:
        return _SHARED_GPUS
    is_inferentia = group.accelerator == "neuron" and not group.instance_type.startswith("trn")
    return _INFERENTIA if is_inferentia else None


def _floor(group: Group, tool: str, min_bandwidth: float | None) -> Floor:
    if min_bandwidth is not None:
        return Floor(min_bandwidth, "--min-bandwidth")
    node = group.node
    if tool == NCCL and node.has_all_efas and group.instance_type in PUBLISHED_FLOORS:
        return Floor(PUBLISHED_FLOORS[group.instance_type], "published")
    is_fast = tool != MPI and group.instance_type.startswith(_FAST_FAMILIES) and not node.lacks_gpudirect
    if is_fast and node.network_gbps:
        return Floor(round(_SHARE_OF_LINE_RATE * node.network_gbps / 8, 2), "estimated")
    return Floor(_LEAST[tool], "estimated")
