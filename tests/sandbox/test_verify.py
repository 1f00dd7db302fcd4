"""`eks-efa verify` against the real API server. No container runs, so the tests say how each pod ends."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from sandbox.kubelets import running
from sandbox.processes import wait_for
from tests.helpers import P5, ROOT, TRN2, cluster, group

EFA = "vpc.amazonaws.com/efa"


@pytest.fixture
def verify(world, new_stack):
    groups = (group(name="mpi", size=4), group(P5, name="gpu", os="al2023"), group(TRN2, name="trn", size=1))
    stack = new_stack(spec=cluster(*groups, group(name="idle", size=0)))
    stack.up()
    world.kubelets.settle()

    def start(*flags):
        command = [Path(sys.executable).with_name("eks-efa"), "verify", "-s", "test", *flags]
        env = {
            "PATH": str(world.tools.prefix / "bin"),
            "HOME": str(stack.folder),
            "KUBECONFIG": str(world.kubeconfig),
        }
        return subprocess.Popen(
            command, cwd=stack.folder, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )

    def run(*flags):
        with start(*flags) as process:
            out, err = process.communicate()
        return process.returncode, json.loads(out) if "--json" in flags else out, err

    run.start = start
    yield run
    world.kubelets.pod_status = running


def nodes_of(world, name):
    return [node for node in world.api.all("v1", "Node") if node["metadata"]["name"].startswith(f"{name}-")]


def plugin_pod(world, node, app):
    pods = (
        pod for pod in world.api.all("v1", "Pod") if pod["spec"].get("nodeName") == node["metadata"]["name"]
    )
    return next(pod for pod in pods if pod["metadata"]["name"].startswith(app))


def test_healthy_and_broken_nodes(world, verify):
    code, text, _ = verify()
    assert code == 0
    assert "ok   gpu: 2 nodes\n  - each advertises vpc.amazonaws.com/efa=32, nvidia.com/gpu=8" in text
    assert "\x1b" not in text

    down, no_pages, tainted, healthy = nodes_of(world, "mpi")
    few_efas, no_image = nodes_of(world, "gpu")
    world.api.set_status(down, {"conditions": [{"type": "Ready", "status": "Unknown"}]})
    world.api.set_status(no_pages, {"allocatable": {"hugepages-2Mi": "1Gi"}})
    world.api.set_status(few_efas, {"allocatable": {EFA: "31"}})
    waiting = {"name": "c", "image": "i", "imageID": "", "ready": False, "restartCount": 0}
    waiting["state"] = {"waiting": {"reason": "ImagePullBackOff"}}
    world.api.set_status(
        plugin_pod(world, no_image, "nvidia"), {"conditions": [], "containerStatuses": [waiting]}
    )
    evicted = plugin_pod(world, tainted, "efa")
    taint = {"spec": {"taints": [{"key": "surprise", "effect": "NoExecute"}]}}
    world.api.request("PATCH", f"/api/v1/nodes/{tainted['metadata']['name']}", taint, "merge-patch+json")
    world.api.delete(evicted)
    wait_for(
        "the eviction",
        lambda: (
            sum(
                pod["metadata"]["name"].startswith("efa-device-plugin-mpi")
                for pod in world.api.all("v1", "Pod")
            )
            == 3
        ),
    )
    world.api.delete(nodes_of(world, "trn")[0])

    code, report, _ = verify("--json")

    found = {
        each["node"]: f"{each['problem']} {each['cause']}"
        for group_ in report["nodeGroups"].values()
        for each in group_["shortfalls"]
    }
    assert (code, report["ok"], len(found)) == (1, False, 6)
    assert "0 of 1 nodes" in found[None]
    for node, words in (
        (down, "not Ready"),
        (no_pages, "1024Mi of 14080Mi"),
        (tainted, "has the taint surprise"),
        (few_efas, f"31 of 32 {EFA}"),
        (no_image, "cannot pull the image"),
    ):
        assert words in found[node["metadata"]["name"]]
    assert healthy["metadata"]["name"] not in found


def test_fabric(world, verify):
    pods = {}

    def end_clients(phases):
        def status(pod):
            pods[name := pod["metadata"]["name"]] = pod
            return {"phase": phases[name]} if name in phases else running(pod) | {"podIP": "10.0.0.7"}

        world.kubelets.pod_status = status

    def leftovers():
        namespaces = world.api.all("v1", "Namespace")
        return [
            each
            for each in namespaces
            if "verify" in each["metadata"]["name"] and each["status"]["phase"] == "Active"
        ]

    end_clients({"mpi-client": "Succeeded", "gpu-client": "Succeeded"})
    code, report, progress = verify("--fabric", "--json")
    skipped = "skipped, as it takes two sound nodes"
    assert code == 0
    assert {name: each["fabric"] for name, each in report["nodeGroups"].items()} == {
        "system": None,
        "mpi": "passed",
        "gpu": "passed",
        "trn": skipped,
        "idle": skipped,
    }
    client, server = (pods[f"gpu-{role}"]["spec"] for role in ("client", "server"))
    assert client["nodeName"] != server["nodeName"]
    assert "fi_pingpong -p efa" in client["containers"][0]["command"][2]
    assert client["containers"][0]["command"][-1] == "10.0.0.7"
    assert "mpi: client is Succeeded" in progress
    assert leftovers() == []

    end_clients({"mpi-client": "Failed"})
    code, text, _ = verify("--fabric", "--timeout=20")
    assert code == 1
    assert "failed in the client" in text
    assert "ran out of its 20 s" in text
    assert "security group" in text
    assert leftovers() == []

    end_clients({})
    for number in (signal.SIGINT, signal.SIGTERM):
        with verify.start("--fabric") as process:
            process.stderr.readline()
            process.send_signal(number)
            process.communicate()
        assert process.returncode == 1
        assert leftovers() == []


def test_no_kubeconfig_and_no_kubectl(world, tmp_path):
    command = [Path(sys.executable).with_name("eks-efa"), "verify", "-s", "hpc7g-dev"]
    for path, words in (
        (world.tools.prefix / "bin", "pulumi stack output kubeconfig"),
        (tmp_path, "install kubectl"),
    ):
        done = subprocess.run(
            command, cwd=ROOT, env={"PATH": str(path), "HOME": str(tmp_path)}, capture_output=True, text=True
        )
        assert done.returncode == 1
        assert words in done.stderr
