"""Prints an all-reduce job for this project's cluster: NCCL's where there are GPUs, and else plain MPI.

pulumi stack output --json | python all_reduce.py | kubectl create -f -
kubectl logs -n jobs -f -l eks-efa/job=all-reduce,batch.kubernetes.io/job-completion-index=0 --tail=-1
"""

import json
import sys

from eks_efa import build_job

IMAGE = "public.ecr.aws/hpc-cloud/nccl-tests:cuda12.8.1-efa1.43.2-ofiv1.16.3-ncclv2.27.7-1-testsv2.16.9"
NCCL = ["/opt/nccl-tests/build/all_reduce_perf", "-b", "8", "-e", "16G", "-f", "2"]
SOURCE = r"""
#include <mpi.h>
#include <stdio.h>
int main(void) {
    int one = 1, sum;
    MPI_Init(NULL, NULL);
    MPI_Allreduce(&one, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    printf("%d ranks answered\n", sum);
    return MPI_Finalize();
}
"""
# Each rank compiles its own copy, so that the example needs no image of its own.
MPI = [
    "sh",
    "-c",
    'program=$(mktemp) && printf %s "$0" | mpicc -x c -o "$program" - && exec "$program"',
    SOURCE,
]

outputs = json.load(sys.stdin)
has_gpus = "nvidia.com/gpu" in outputs["nodeGroups"]["workers"]["allocatable"]
command = NCCL if has_gpus else MPI
objects = build_job(outputs, "workers", name="all-reduce", image=IMAGE, launcher="mpirun", command=command)
json.dump({"apiVersion": "v1", "kind": "List", "items": objects}, sys.stdout, indent=2)
