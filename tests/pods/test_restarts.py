"""Jobs with `--restarts` on real kubelets, with the node watcher and the stand-in for JobSet's controller.

Each test puts one job through several faults, as every attempt takes seconds to start.
"""

import json
import re
from concurrent.futures import ThreadPoolExecutor

from sandbox.processes import wait_for
from tests.helpers import ROOT
from tests.pods.cluster import OUT_OF_SERVICE

# Does what the files in its folder say for its attempt. In attempt N, pod N is slow to save.
RANK = """
mkdir -p "/mnt/data/$EKS_EFA_JOB" && cd "/mnt/data/$EKS_EFA_JOB"
save() {
    [ "$NODE_RANK" != "$EKS_EFA_ATTEMPT" ] || sleep 3
    echo "$NODE_RANK" >>"saved-$EKS_EFA_ATTEMPT"
    exit "$1"
}
trap "save $1" TERM
: >"started-$EKS_EFA_ATTEMPT-$NODE_RANK"
until [ -e "finish-$EKS_EFA_ATTEMPT" ]; do
    [ -e "hang-$EKS_EFA_ATTEMPT" ] || echo "rank $NODE_RANK works"
    [ ! -e "crash-$EKS_EFA_ATTEMPT-$NODE_RANK" ] || { echo "solver: fatal: no mesh" && exit 3; }
    sleep 0.3
done
"""
TWO_RANKS = ("--nodes=2", "--processes-per-node=1")


def drain(job, index):
    """Returns the node, which is left cordoned."""
    node = job.node(index)
    job.cluster.kubectl("drain", node, "--ignore-daemonsets", "--delete-emptydir-data")
    return node


def history(job, attempts):
    """The cause, node and error of each interruption."""
    metadata = {"name": f"{job.name}-history", "namespace": job.namespace}

    def recorded():  # The watcher may write the last entry after the JobSet has ended.
        found = job.cluster.api.get({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata})
        return f"attempt-{attempts - 1}" in found.get("data", {}) and found["data"]

    data = wait_for("the history", recorded)
    assert f"attempt-{attempts}" not in data
    entries = (json.loads(data[f"attempt-{attempt}"]) for attempt in range(attempts))
    return [(entry["cause"], entry["node"], entry["error"]) for entry in entries]


def wait_for_ranks(folder, attempt, count):
    wait_for(f"attempt {attempt}", lambda: len(list(folder.glob(f"started-{attempt}-*"))) == count)


def test_jobs_of_every_launcher_outlive_their_faults(cluster):
    """Each has a group to itself. They run at once, as they mostly wait."""
    with ThreadPoolExecutor() as pool:
        runs = [
            pool.submit(check_training_ends_with_the_same_weights, cluster),
            pool.submit(check_ranks_save, cluster, "mpi", "strict", "--launcher=mpirun", "--user=1000"),
            pool.submit(check_ranks_save, cluster, "trn", "team", "--launcher=none"),
        ]
    for run in runs:
        run.result()


def check_training_ends_with_the_same_weights(cluster):
    """Under torchrun, after a drain, a crash and the loss of pod 0's node."""
    for path in (ROOT / "examples/jobs/train.py", ROOT / "benchmarks/recovery_rank.py"):
        cluster.add_to_image(path.name, path.read_text())
    folder = cluster.nodes.claim_folder("team", "data")
    flags = ("--launcher=torchrun", "--restarts=3", "--grace-period=15s", "--log-dir=/mnt/data/logs")
    steps = ("--steps=150", "--save-every=50")
    job = cluster.submit("gpu", *TWO_RANKS, *flags, "--", "recovery_rank.py", "/mnt/data/faults", *steps)

    def wait_for_steps(attempt):
        def found():
            events = (folder / "events").read_text() if (folder / "events").exists() else ""
            numbers = re.findall(rf" {attempt} step (\d+)\n", events)
            return len(numbers) > 1 and list(map(int, numbers))

        return wait_for(f"steps in attempt {attempt}", found, 240)

    wait_for_steps(0)
    drained = drain(job, 1)
    assert wait_for_steps(1)[0] == wait_for_steps(0)[-1] + 1  # No step was lost.
    cluster.kubectl("uncordon", drained)

    crashed = job.node(1)
    (folder / "crash").touch()
    wait_for_steps(2)

    lost = job.node(0)
    assert cluster.run("sandbox-node", "kill", lost).returncode == 0
    # This runs on the two free nodes while Kubernetes waits for the lost one.
    plain = cluster.submit(
        "gpu", *TWO_RANKS, "--launcher=mpirun", "--", "python", "train.py", "/mnt/data/plain", *steps
    )
    cluster.wait_until_not_ready(lost)
    assert job.pod(0)["status"]["phase"] == "Running"  # Nothing but the watcher's taint ends it.
    wait_for("the taint", lambda: OUT_OF_SERVICE in cluster.taints(lost))
    assert plain.exit_code() == 0
    wait_for_steps(3)
    assert cluster.run("sandbox-node", "revive", lost).returncode == 0
    (folder / "hurry").touch()

    assert job.wait() == "Completed"
    assert re.search("weights .*", job.log())[0] == re.search("weights .*", plain.log())[0]
    assert history(job, 3) == [
        ("drained", drained, None),
        ("error", crashed, "rank 1 exited with 1: KeyError: 'learning_rate'"),
        ("node-lost", lost, None),
    ]
    (log,) = folder.glob(f"logs/{job.name}/attempt-1/pod-1-*.log")
    assert "Traceback" in log.read_text()

    wait_for("the taint to go", lambda: OUT_OF_SERVICE not in cluster.taints(lost))
    cluster.nodes.settle()
    on_all_four = cluster.submit("gpu", "--launcher=none", "--", "ls", "/mnt/data")
    assert on_all_four.wait() == "Complete"


def check_ranks_save(cluster, group, namespace, *flags):
    """They save in a drain of either node, and the job outlives a crash and a hang."""
    flags += ("--restarts=4", "--hang-timeout=15s", "--grace-period=10m")
    job = cluster.submit(group, *TWO_RANKS, *flags, "--", "sh", "-c", RANK, "sh", "143", namespace=namespace)
    folder = cluster.nodes.claim_folder(namespace, "data") / job.name

    drained = []
    for attempt, index in enumerate((1, 0)):  # The drained pod's rank ends first, and fails.
        wait_for_ranks(folder, attempt, 2)
        drained.append(drain(job, index))
        cluster.kubectl("uncordon", drained[-1])
    wait_for_ranks(folder, 2, 2)
    for attempt in (0, 1):
        assert sorted((folder / f"saved-{attempt}").read_text().split()) == ["0", "1"]

    crashed = job.node(1)
    (folder / "crash-2-1").touch()
    wait_for_ranks(folder, 3, 2)
    hung = job.node(0)
    job.wait_for_log("works")
    (folder / "hang-3").touch()
    (folder / "finish-4").touch()

    assert job.wait() == "Completed"
    rank = "rank 1 " * ("--launcher=mpirun" in flags)
    assert history(job, 4) == [
        ("drained", drained[0], None),
        ("drained", drained[1], None),
        ("error", crashed, f"{rank}exited with 3: solver: fatal: no mesh"),
        ("hang", hung, "it printed nothing for 15 seconds"),
    ]


def test_one_pod_that_saves_and_exits_0_waits_for_a_node_resumes_and_fails_with_no_restart_left(cluster):
    job = cluster.submit("mpi", "--nodes=1", "--restarts=1", "--", "sh", "-c", RANK, "sh", "0")
    folder = cluster.nodes.claim_folder("team", "data") / job.name
    wait_for_ranks(folder, 0, 1)

    cluster.kubectl("cordon", *cluster.node_names("mpi"))
    node = drain(job, 0)
    wait_for("a pod with no node", lambda: "Unschedulable" in json.dumps(job.pod(0)["status"]))
    assert (folder / "saved-0").read_text() == "0\n"
    (folder / "crash-1-0").touch()
    cluster.kubectl("uncordon", *cluster.node_names("mpi"))

    assert job.wait() == "Failed"
    assert history(job, 2) == [
        ("drained", node, None),
        ("error", job.node(0), "exited with 3: solver: fatal: no mesh"),
    ]
    report = cluster.run("eks-efa", "status", "--namespace=team", job.name).stdout
    assert f"The node {node} of pod 0 was drained." in report
    assert "solver: fatal: no mesh" in report
