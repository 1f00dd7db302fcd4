"""The real nodes themselves: what a pod gets, and the failures that can be rehearsed."""

import json

import pytest

from sandbox.kubernetes.api import Rejected
from sandbox.processes import wait_for

IDLE = ("sh", "-c", "trap 'echo saved >/mnt/data/$NODE_RANK; exit 143' TERM; echo started; sleep 600 & wait")
ASK_THE_API = """
import json, os, pathlib, ssl, urllib.error, urllib.request
account = pathlib.Path("/var/run/secrets/kubernetes.io/serviceaccount")
headers = {"Authorization": f"Bearer {(account / 'token').read_text()}"}
url = f"https://{os.environ['KUBERNETES_SERVICE_HOST']}/api/v1/nodes"
request = urllib.request.Request(url, headers=headers)
try:
    urllib.request.urlopen(request, context=ssl.create_default_context(cafile=account / "ca.crt"))
except urllib.error.HTTPError as error:
    print(json.load(error)["message"])
"""


def test_a_node_poses_as_its_instance_type(cluster):
    # From EC2's page on P4 instances.
    status = cluster.node(cluster.node_names("gpu")[0])["status"]
    capacity = status["capacity"]
    assert status["nodeInfo"]["kubeletVersion"].startswith("v1.35.")  # The stack's.
    assert (capacity["cpu"], capacity["memory"]) == ("96", "1152Gi")
    assert (capacity["nvidia.com/gpu"], capacity["vpc.amazonaws.com/efa"]) == ("8", "4")


def test_a_node_advertises_a_device_only_while_its_plugins_pod_runs(cluster):
    node = cluster.node_names("mpi")[0]

    def efas():
        return cluster.node(node)["status"]["allocatable"]["vpc.amazonaws.com/efa"]

    assert efas() == "1"
    cluster.kubectl("label", "node", node, "eks.amazonaws.com/compute-type=auto")  # The plugin avoids it.
    try:
        wait_for("the EFA to go", lambda: efas() == "0")
    finally:
        cluster.kubectl("label", "node", node, "eks.amazonaws.com/compute-type-")
    wait_for("the EFA to return", lambda: efas() == "1")


def test_a_restricted_pod_is_its_user_and_reaches_the_api_as_its_service_account(cluster):
    job = cluster.submit("mpi", "--nodes=1", "--user=1000", "--", *IDLE, namespace="strict")
    job.wait_for_log("started")

    facts = "id -u; grep CapEff /proc/1/status; touch /tmp/x /etc/x 2>&1; find /sys/class/ -name hw_counters"
    user, capabilities, write, *efa_counters = job.exec(0, "sh", "-c", facts).splitlines()

    assert (user, capabilities) == ("1000", "CapEff:\t0000000000000000")
    assert "'/etc/x': Permission denied" in write
    assert efa_counters == []  # Linux shows them only in the node's own network namespace.
    assert 'User "system:serviceaccount:strict:default" cannot list' in job.exec(
        0, "python", "-c", ASK_THE_API
    )


def test_a_drain_lets_the_pods_save_to_the_claim_that_they_share(cluster):
    job = cluster.submit("mpi", "--launcher=none", "--nodes=2", "--", *IDLE)
    for index in (0, 1):
        job.wait_for_log("started", index)
    job.exec(0, "sh", "-c", "echo hello >/mnt/data/greeting")
    assert job.exec(1, "cat", "/mnt/data/greeting") == "hello\n"

    cluster.kubectl(
        "drain", job.node(1), "--ignore-daemonsets", "--delete-emptydir-data", "--disable-eviction"
    )

    assert job.wait() == "Failed"
    folder = cluster.nodes.claim_folder("strict", "data")
    assert [(folder / name).read_text() for name in "01"] == ["saved\n"] * 2


def test_a_disconnected_nodes_pod_runs_on_out_of_reach_until_the_node_is_revived(cluster):
    script = "echo started; until [ -e /mnt/data/ask ]; do sleep 0.1; done; : >/mnt/data/answer; sleep 600"
    job = cluster.submit("mpi", "--launcher=none", "--nodes=1", "--", "sh", "-c", script)
    job.wait_for_log("started")
    node, folder = job.node(0), cluster.nodes.claim_folder("team", "data")
    logs = ("kubectl", "logs", "--namespace=team", f"job/{job.name}", "--request-timeout=2s")

    assert cluster.run("sandbox-node", "disconnect", node).returncode == 0
    assert "started" not in cluster.run(*logs).stdout
    (folder / "ask").touch()
    wait_for("the pod's answer", (folder / "answer").exists)

    assert cluster.run("sandbox-node", "revive", node).returncode == 0
    wait_for("the pod's log", lambda: "started" in cluster.run(*logs).stdout)
    # Or the node might stop being Ready in the next test.
    lease = f"/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases/{node}"
    last = cluster.api.request("GET", lease)["spec"]
    wait_for("a heartbeat", lambda: cluster.api.request("GET", lease)["spec"] != last)


def test_a_node_does_not_resize_pods_which_would_crash_its_kubelet(cluster):
    job = cluster.submit("mpi", "--launcher=none", "--nodes=1", "--", *IDLE)
    path = cluster.api.path_of(job.pod(0, "Running"))
    smaller = {"spec": {"containers": [{"name": "job", "resources": {"requests": {"cpu": "100m"}}}]}}
    with pytest.raises(Rejected, match="node without support for resize"):
        cluster.api.request("PATCH", f"{path}/resize", smaller, "strategic-merge-patch+json")


@pytest.mark.parametrize(
    ("arguments", "words"), [(("kill", "nope"), "The nodes are "), (("explode", "x"), "revive")]
)
def test_the_node_command_names_what_it_takes(cluster, arguments, words):
    done = cluster.run("sandbox-node", *arguments)
    assert (bool(done.returncode), words in done.stderr) == (True, True), done.stderr


def test_an_image_tagged_missing_cannot_be_pulled(cluster):
    job = cluster.submit("mpi", "--nodes=1", "--image=example.invalid/job:missing", "true")
    wait_for("the pull to fail", lambda: "ErrImagePull" in json.dumps(job.pod(0)["status"]))


def test_our_efa_exporter_serves_its_nodes_counters(cluster):
    node = cluster.node_names("gpu")[0]
    pods = cluster.pods("kube-system", "app.kubernetes.io/name=efa-exporter")
    (name,) = (pod["metadata"]["name"] for pod in pods if pod["spec"]["nodeName"] == node)

    text = cluster.kubectl("get", "--raw", f"/api/v1/namespaces/kube-system/pods/{name}:9100/proxy/metrics")

    samples = dict(line.rsplit(" ", 1) for line in text.splitlines() if not line.startswith("#"))
    assert samples[f'eks_efa_devices{{node="{node}"}}'] == "4"
    assert f'node_amazonefa_tx_bytes{{node="{node}",device="rdmap4s0",port="1"}}' in samples
    assert int(samples[f'eks_efa_ip_tx_bytes{{node="{node}",device="ens5"}}']) > 0
