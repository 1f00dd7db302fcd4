"""The Jobs that `job` prints and the objects that `verify` creates, for the released stacks."""

import re
import shlex
from unittest.mock import patch

import yaml
from click.testing import CliRunner

from eks_efa.cli import main
from eks_efa.cli.cluster_options import ClusterSource
from eks_efa.verify.command import Request, verify_cluster
from sandbox.kubernetes.made_up_cluster import MadeUpCluster
from tests.released.resources import STACKS

# The stack, and then the words that follow `eks-efa job -s STACK --name j --image image:1`.
JOBS = {
    "torchrun": ("p5-train", "train --launcher torchrun -- train.py --epochs 3"),
    "mpirun": (
        "hpc7g-dev",
        "mpi --launcher mpirun --env OMP_NUM_THREADS=4 --processes-per-node 16 -- ./solver",
    ),
    "none": ("p5-train", "train --launcher none --time-limit 600 --user 1000 -- python train.py"),
    "neuron": ("trn2-train", "train --launcher torchrun -- train.py"),
    "queued": ("llm", "train --launcher torchrun --namespace team-a --service-account trainer -- train.py"),
    "storage": ("shared-storage", "mpi --launcher mpirun -- ./solver"),
    "autoscaled": ("hpc7g-scale", "mpi --launcher mpirun --nodes 8 -- ./solver"),
    "windows": ("windows-gpu", "render --launcher none -- render.exe"),
}
VERIFIED = {"p5-train": "train", "hpc7g-dev": "mpi", "trn2-train": "train"}  # Groups, by stack.


def printed_job(name):
    stack, words = JOBS[name]
    common = ["job", "-s", str(STACKS[stack]), "--name", "j", "--image", "image:1"]
    result = CliRunner().invoke(main, [*common, *shlex.split(words)], catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return _by_name(yaml.safe_load_all(result.stdout))


def verify_objects(stack):
    cluster = ClusterSource(stack=str(STACKS[stack])).read_whole()
    nodes = MadeUpCluster(group=cluster.group(VERIFIED[stack]))
    request = Request(groups=[VERIFIED[stack]], fabric=True, collective=True)
    with patch("eks_efa.verify.command._excluded", return_value={}):  # These nodes run no plugin's pod.
        verify_cluster(cluster, request, nodes, lambda text: None, nodes)
    text = re.sub(r"eks-efa-verify-[0-9a-f]{6}", "eks-efa-verify-RANDOM", yaml.safe_dump(nodes.created))
    return _by_name(yaml.safe_load(text))


def _by_name(objects):
    """An SSH key is new each time, so a Secret's values are left out."""
    found = {f"{each['kind']}::{each['metadata']['name']}": each for each in objects}
    for each in (each for each in found.values() if each["kind"] == "Secret"):
        each |= {field: dict.fromkeys(each[field], "") for field in ("data", "stringData") if field in each}
    return found
