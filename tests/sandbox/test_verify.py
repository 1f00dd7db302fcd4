"""`job` and `verify` against the real API server, scheduler, Job controller and kubectl.

The tests share one deployment, and each leaves it as it was. tests/pods has those whose pods really run.
"""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from eks_efa.cli import main
from eks_efa.testing import Account
from sandbox.processes import wait_for
from tests.helpers import TRN2, ZONE, cluster, group

GROUPS = (
    group("hpc7g.4xlarge", name="mpi"),
    group("p4d.24xlarge", name="gpu", os="al2023", size=4),
    group(TRN2, name="trn"),
    group("g6e.12xlarge", name="shared", size=1, gpu={"timeSlicing": 4}),
)
SPEC = cluster(
    *GROUPS,
    namespaces=["team", {"name": "strict", "podSecurity": "restricted"}],
    storage={
        "data": {
            "lustre": {"zone": ZONE, "sizeGib": 1200, "deletionProtection": False},
            "namespaces": ["team", "strict"],
        }
    },
    suppress=["zone-not-offered-in-catalog"],
)


@pytest.fixture(scope="module")
def stack(deployed, _world):
    with deployed(
        SPEC, Account(offerings={group_spec["instanceType"]: (ZONE,) for group_spec in GROUPS})
    ) as stack:
        _world.kubelets.settle()
        (stack.folder / "outputs.json").write_text(json.dumps(stack.outputs()))
        yield stack


@pytest.fixture
def start(world, stack):
    env = {
        "PATH": str(world.tools.prefix / "bin"),
        "HOME": str(stack.folder),
        "KUBECONFIG": str(world.kubeconfig),
        "AWS_EC2_METADATA_DISABLED": "true",
    }
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return lambda *command: subprocess.Popen(command, cwd=stack.folder, env=env, text=True, **pipes)


@pytest.fixture
def verify(start):
    def run(*flags):
        with start(Path(sys.executable).with_name("eks-efa"), "verify", *flags) as process:
            out, err = process.communicate()
        return process.returncode, out + err

    return run


@pytest.fixture
def kubectl(start):
    def run(*arguments, stdin=""):
        with start("kubectl", *arguments) as process:
            _, err = process.communicate(stdin)
        assert (process.returncode, err) == (0, "")  # Pod Security would warn here.

    return run


@pytest.fixture
def submit(world, stack, kubectl):
    """`eks-efa job ... | kubectl create -f -`. Returns the Job, and deletes it afterwards."""

    def create(group_name, *flags, namespace="team"):
        common = ("-s", str(stack.file), "--image=image", f"--namespace={namespace}")
        printed = CliRunner().invoke(main, ["job", group_name, *common, *flags], catch_exceptions=False)
        assert printed.exit_code == 0, printed.stderr
        kubectl("create", "--filename=-", stdin=printed.stdout)
        return list(yaml.safe_load_all(printed.stdout))[-1]

    yield create
    kubectl(
        "delete", "jobs,services,secrets,poddisruptionbudgets", "--all-namespaces", "--selector=eks-efa/job"
    )
    wait_for("the jobs' pods to go", lambda: not job_pods(world.api))


def job_pods(api):
    return api.request("GET", "/api/v1/pods?labelSelector=eks-efa/job")["items"]


def placed_pods(world, count):
    def placed():
        pods = [pod for pod in job_pods(world.api) if "nodeName" in pod["spec"]]
        return pods if len(pods) == count else None

    return wait_for(f"{count} pods on nodes", placed)


def names_of(world, group_name):
    return [node["metadata"]["name"] for node in nodes_of(world, group_name)]


def nodes_of(world, name):
    return [node for node in world.api.all("v1", "Node") if node["metadata"]["name"].startswith(f"{name}-")]


def test_jobs_are_admitted_and_get_a_node_for_each_pod(world, submit):
    submit("gpu", "--launcher=torchrun", "--user=1000", "train.py", namespace="strict")
    submit("trn", "--launcher=mpirun", "program")
    submit("mpi", "--name=odd", "--launcher=none", "--", "program")

    pods = placed_pods(world, 4 + 2 + 2)

    assert len({pod["spec"]["nodeName"] for pod in pods}) == 8
    (container,) = next(pod for pod in pods if pod["spec"]["subdomain"] == "odd")["spec"]["containers"]
    assert "/mnt/data" in [mount["mountPath"] for mount in container["volumeMounts"]]


def test_pods_share_a_time_sliced_gpu(world, stack, submit):
    for _ in range(4):
        submit("shared", "program")
    assert len({pod["spec"]["nodeName"] for pod in placed_pods(world, 4)}) == 1

    share = json.loads((stack.folder / "outputs.json").read_text())["nodeGroups"]["shared"]["job"]
    try:
        assert {world.schedule(f"p{n}", share) for n in range(2)} == set(names_of(world, "shared"))
    finally:
        world.api.request("DELETE", "/api/v1/namespaces/default/pods?gracePeriodSeconds=0")


def test_the_checks_that_only_read_pass_with_the_outputs_and_ask_for_them_otherwise(verify):
    code, text = verify("--outputs", "outputs.json")
    assert code == 0, text
    assert "ok   gpu: 4 nodes\n  - each advertises hugepages-2Mi=21120Mi, nvidia.com/gpu=8, vpc" in text

    code, text = verify("-s", "test")
    assert (code, "pass --outputs" in text) == (3, True), text


def test_drift_and_a_second_plugin_are_named(world, verify, kubectl):
    node, *_ = names_of(world, "gpu")
    pod = {
        "nodeSelector": {"node.kubernetes.io/instance-type": "hpc7g.4xlarge"},
        "containers": [{"name": "plugin", "image": "example.invalid/aws-efa-k8s-device-plugin:v0.5.7"}],
        "volumes": [{"name": "sockets", "hostPath": {"path": "/var/lib/kubelet/device-plugins"}}],
    }
    labels = {"name": "theirs"}
    theirs = {"apiVersion": "apps/v1", "kind": "DaemonSet", "metadata": labels | {"namespace": "kube-system"}}
    theirs["spec"] = {
        "selector": {"matchLabels": labels},
        "template": {"metadata": {"labels": labels}, "spec": pod},
    }
    level = ("label", "--overwrite", "namespace", "team")
    try:
        kubectl("create", "--filename=-", stdin=json.dumps(theirs))
        kubectl("cordon", node)
        kubectl("taint", "node", node, "nvidia.com/gpu-")
        kubectl(*level, "pod-security.kubernetes.io/enforce=privileged")
        world.kubelets.settle()
        code, text = verify("--outputs", "outputs.json")
    finally:
        kubectl("delete", "--filename=-", stdin=json.dumps(theirs))
        kubectl("uncordon", node)
        kubectl("taint", "--overwrite", "node", node, "nvidia.com/gpu=true:NoSchedule")
        kubectl(*level, "pod-security.kubernetes.io/enforce=baseline")
        world.kubelets.settle()

    assert code == 1
    assert f"{node}: It is cordoned." in text
    assert f"{node}: It lacks the taint nvidia.com/gpu=true:NoSchedule." in text
    assert "The Pod Security level of team is privileged" in text
    assert "a second device plugin for vpc.amazonaws.com/efa: kube-system/theirs." in text
