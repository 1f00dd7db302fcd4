"""What `eks-efa job` prints, run by real kubelets, Open MPI, OpenSSH and torchrun."""

import json
import subprocess
import sys
from importlib.resources import files

import pytest
import yaml

from eks_efa.testing import run
from sandbox.kubernetes.api import Rejected
from tests.helpers import ROOT
from tests.jobs.helpers import AWKWARD

REPORT = """
import json, os, sys
names = ("OMPI_COMM_WORLD_RANK", "NODE_RANK", "OMP_NUM_THREADS", "ODD")
print("report", json.dumps([*map(os.environ.get, names), os.getuid(), os.getcwd(), sys.argv[1:]]))
"""
TRAIN = """
import json, sys, torch, torch.distributed as dist
dist.init_process_group("gloo")
total = torch.tensor(dist.get_rank() + 1)
dist.all_reduce(total)
print("report", json.dumps([total.item(), sys.argv[1:]]))
dist.destroy_process_group()
"""
MPIRUN = ("mpi", "--launcher=mpirun", "--nodes=2", "--processes-per-node=1")
# Each rank compiles its own copy.
ALL_REDUCE = ("sh", "-c", "mpicc -Wall -Werror -o /tmp/$$ all_reduce.c && exec /tmp/$$ 4096")


def reports(log):
    return sorted(json.loads(line[7:]) for line in log.split("\n") if line.startswith("report "))


def submit_held(cluster, *arguments, **options):
    """Submits a job whose pods wait for `release`, as they would for a node."""
    objects = cluster.job_objects(*arguments, **options)
    objects[-1]["spec"]["template"]["spec"]["schedulingGates"] = [{"name": "example.invalid/held"}]
    return cluster.create(objects)


def release(job, *indexes):
    api = job.cluster.api
    for index in indexes:
        api.request(
            "PATCH", api.path_of(job.pod(index)), {"spec": {"schedulingGates": None}}, "merge-patch+json"
        )


@pytest.fixture
def all_reduce(cluster):
    cluster.add_to_image("all_reduce.c", (files("eks_efa.verify") / "scripts/all_reduce.c").read_text())
    return ALL_REDUCE


def test_mpirun_does_an_all_reduce_whatever_order_its_pods_start_in_and_frees_its_nodes(cluster, all_reduce):
    job = submit_held(cluster, "mpi", "--launcher=mpirun", "--processes-per-node=2", "--", *all_reduce)
    release(job, 0)
    job.exec(
        0, "sh", "-c", "until [ -s /dev/shm/eks-efa/error.2 ]; do sleep 0.1; done"
    )  # A login has failed.
    release(job, 2, 1)

    assert job.wait() == "Complete"
    assert "all-reduce ranks 6 bytes 4096" in job.log()
    assert job.log().endswith("wrong 0\n")
    assert [
        pod["status"]["phase"] for pod in job.pods().values() if "deletionTimestamp" not in pod["metadata"]
    ] == ["Succeeded"]


@pytest.mark.parametrize(
    ("user", "flags", "namespace"), [(0, (), "team"), (1000, ("--user=1000",), "strict")]
)
def test_every_mpi_rank_gets_its_pods_environment_and_the_arguments_unchanged(
    cluster, user, flags, namespace
):
    odd = "".join(AWKWARD)
    command = ("python", "-c", REPORT, *AWKWARD)

    job = cluster.submit(*MPIRUN, *flags, f"--env=ODD={odd}", "--", *command, namespace=namespace)

    assert job.exit_code() == 0
    assert reports(job.log()) == [[rank, rank, "1", odd, user, "/workspace", AWKWARD] for rank in "01"]


def test_leading_flags_go_to_mpirun_and_a_failed_rank_fails_pod_0(cluster):
    script = "[ $NODE_RANK = 0 ] && sleep 600; hostname; exit 7"
    job = cluster.submit(*MPIRUN, "--", "--tag-output", "-np", "2", "sh", "-c", script)
    assert job.exit_code() == 7
    assert f",1]<stdout>:{job.name}-1\n" in job.log()


def test_mpi_without_efa_fails_and_does_not_fall_back_to_tcp(cluster, all_reduce):
    for node in cluster.node_names("mpi"):
        cluster.nodes.set_environment(node, SANDBOX_EFAS="0")
    job = cluster.submit(*MPIRUN, "--", *all_reduce)
    assert job.exit_code() != 0
    assert "busbw" not in job.log()
    assert "pml" in job.log()


# Pod 0 also logs in to itself, and needs time for its own name to reach DNS.
@pytest.mark.parametrize(
    ("index", "seconds", "words"), [(0, 12, "pod 1 did not answer"), (1, 1, "pod 0 did not start")]
)
def test_half_a_job_gives_up_its_nodes(cluster, index, seconds, words):
    job = submit_held(cluster, *MPIRUN, f"--env=EKS_EFA_START_SECONDS={seconds}", "true")
    release(job, index)
    assert job.wait() == "Failed"
    assert words in job.log(index)


@pytest.mark.parametrize(
    ("user", "words"),
    [(1001, "If the image locks the account"), (4242, "user 4242 in the image's /etc/passwd")],
)
def test_a_user_who_cannot_log_in_is_named_at_once(cluster, user, words):
    cluster.add_to_image("/etc/passwd", "locked:!:1001:1001::/tmp:/bin/sh\n")
    job = submit_held(cluster, *MPIRUN, f"--user={user}", "true")
    release(job, 0)
    assert job.exit_code() == 1
    assert words in job.log()


def test_torchrun_does_an_all_reduce_as_a_user_with_no_name_and_gets_the_arguments_unchanged(cluster):
    cluster.add_to_image("train.py", TRAIN)
    flags = ("--launcher=torchrun", "--nodes=2", "--processes-per-node=1", "--user=4242")

    job = submit_held(cluster, "gpu", *flags, "--", "train.py", *AWKWARD, namespace="strict")
    release(job, 1)
    job.wait_for_log(f"{job.name}-0.{job.name}", 1)  # A look-up of pod 0 has failed.
    release(job, 0)

    assert job.wait() == "Complete"
    assert [reports(job.log(index)) for index in (0, 1)] == [[[1 + 2, AWKWARD]]] * 2


def test_torchrun_runs_a_program_and_fails_with_it(cluster):
    script = 'echo "rank $RANK of $WORLD_SIZE $1"; [ $RANK != 7 ] || exit 3'
    job = cluster.submit("gpu", "--launcher=torchrun", "--nodes=1", "--", "sh", "-c", script, "sh", "--")
    assert job.wait() == "Failed"
    assert "rank 7 of 8 --\n" in job.log()


def test_no_launcher_runs_the_command_itself_on_a_node_for_each_pod(cluster):
    job = cluster.submit("trn", "--launcher=none", "--", "python", "-c", REPORT, *AWKWARD)
    assert job.wait() == "Complete"
    assert sorted(job.node(index) for index in (0, 1)) == cluster.node_names("trn")
    for index in (0, 1):
        assert reports(job.log(index)) == [[None, str(index), "1", None, 0, "/workspace", AWKWARD]]


def test_two_mpirun_jobs_whose_tmpdir_is_one_claim_each_run_their_own_program(cluster):
    flags = ("gpu", "--launcher=mpirun", "--nodes=2", "--processes-per-node=1", "--env=TMPDIR=/mnt/data")
    jobs = {word: cluster.submit(*flags, "--", "echo", word) for word in ("first", "second")}
    for word, job in jobs.items():
        assert job.exit_code() == 0
        assert [line for line in job.log().splitlines() if line in jobs] == [word, word]
    assert list(cluster.nodes.claim_folder("team", "data").glob("eks-efa*")) == []


def test_a_script_that_starts_torchrun_again_is_stopped(cluster):
    script = "echo torchrun --no-python true >/tmp/s; sh /tmp/s"
    job = cluster.submit(
        "gpu", "--launcher=torchrun", "--nodes=1", "--processes-per-node=1", "--", "sh", "-c", script
    )
    assert job.wait() == "Failed"
    assert "already started this rank" in job.log()


def test_the_disruption_budget_refuses_the_eviction_of_a_running_pod(cluster):
    job = cluster.submit("mpi", "--nodes=1", "sleep", "600")
    pod = job.pod(0, "Running")
    eviction = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": pod["metadata"]["name"]}}
    with pytest.raises(Rejected, match="disruption budget"):
        cluster.api.request("POST", f"{cluster.api.path_of(pod)}/eviction", eviction)


def test_a_failed_pod_frees_the_jobs_other_nodes(cluster):
    # Pod 1 waits for the others' handlers, as a first process without one would ignore SIGTERM.
    script = """
    trap exit TERM && cd /mnt/data && : >$NODE_RANK
    [ $NODE_RANK != 1 ] || { until [ -e 0 ] && [ -e 2 ]; do sleep 0.1; done; exit 1; }
    sleep 600 & wait
    """
    job = cluster.submit("mpi", "--launcher=none", "--", "sh", "-c", script)
    assert job.wait() == "Failed"
    assert {pod["status"]["phase"] for pod in job.pods().values()} <= {"Failed", "Succeeded"}


@pytest.mark.parametrize(
    ("stack", "group", "words"),
    [("mpi", "mpi", "2 ranks answered"), ("nccl", "gpu", "Out of bounds values : 0 OK")],
)
def test_the_examples_job_runs(cluster, stack, group, words):
    example = ROOT / "examples/jobs"
    config = yaml.safe_load((example / f"Pulumi.{stack}.yaml").read_text())["config"]
    outputs = run(example / "__main__.py", project="jobs", config=config).outputs
    printed = subprocess.check_output(
        [sys.executable, example / "all_reduce.py"], input=json.dumps(outputs), text=True
    )
    objects = json.loads(printed)["items"]
    # The example's cluster has other nodes and another namespace than this one.
    for manifest in objects:
        manifest["metadata"]["namespace"] = "team"
    pod, ours = objects[-1]["spec"]["template"]["spec"], cluster.outputs["nodeGroups"][group]["job"]
    pod |= {"nodeSelector": ours["nodeSelector"], "tolerations": ours["tolerations"]}
    pod["containers"][0]["resources"] = ours["resources"]
    for node in cluster.node_names(group):
        cluster.nodes.set_environment(node, NPROC_PER_NODE="1")

    job = cluster.create(objects)

    assert job.exit_code() == 0
    assert words in job.log()
