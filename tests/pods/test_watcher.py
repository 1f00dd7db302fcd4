"""The node watcher's own pod, beside the stand-in for JobSet's controller.

test_restarts.py has the loss of a node, which takes a minute to notice.
"""

import json

from sandbox.kubernetes.api import Rejected
from sandbox.processes import wait_for
from tests.pods.cluster import JOB_LABEL, OUT_OF_SERVICE

WATCHER = "eks-efa-node-watcher"
# The first attempt does $1, and any later one succeeds.
SCRIPT = """
trap 'exit 143' TERM
[ "$ATTEMPT" = 0 ] || exit 0
echo started
eval "$1"
sleep 600 & wait
"""


def submit(cluster, first_attempt=":", name="run"):
    """A JobSet of two pods. It is written here, so that the watcher is tested apart from `job --restarts`."""
    placement = cluster.outputs["nodeGroups"]["mpi"]["job"]
    attempt = {"fieldRef": {"fieldPath": "metadata.labels['jobset.sigs.k8s.io/restart-attempt']"}}
    container = {
        "name": "job",
        "image": "example.invalid/job",
        "command": ["sh", "-c", SCRIPT, "sh", first_attempt],
        "env": [{"name": "ATTEMPT", "valueFrom": attempt}],
        "resources": placement["resources"],
    }
    pod = {
        "restartPolicy": "Never",
        "nodeSelector": placement["nodeSelector"],
        "tolerations": placement["tolerations"],
        "containers": [container],
    }
    template = {"metadata": {"labels": {JOB_LABEL: name}}, "spec": pod}
    job = {"completions": 2, "parallelism": 2, "backoffLimit": 0, "template": template}
    spec = {
        "failurePolicy": {"maxRestarts": 2, "restartStrategy": "BlockingRecreate"},
        "replicatedJobs": [{"name": "n", "template": {"spec": job}}],
    }
    metadata = {"name": name, "namespace": "team", "labels": {JOB_LABEL: name}}
    return cluster.create(
        [{"apiVersion": "jobset.x-k8s.io/v1alpha2", "kind": "JobSet", "metadata": metadata, "spec": spec}]
    )


def history(job):
    found = job.cluster.api.request("GET", f"/api/v1/namespaces/team/configmaps/{job.name}-history")
    return {key: json.loads(text) for key, text in found.get("data", {}).items()}


def test_the_history_names_the_first_real_error_and_goes_with_its_job(cluster):
    first_attempt = """
    [ $JOB_COMPLETION_INDEX = 0 ] || echo "error in pod 1: KeyError: 'learning_rate'" >/dev/termination-log
    [ $JOB_COMPLETION_INDEX = 1 ] || echo 'peer in pod 0: reset' >/dev/termination-log
    echo reported
    [ $JOB_COMPLETION_INDEX = 1 ] || { until [ -e /tmp/fail ]; do sleep 0.1; done; exit 1; }
    """
    job = submit(cluster, first_attempt)
    node = job.node(1)
    job.wait_for_log("reported", 1)
    pod = job.pod(0, "Running")["metadata"]["name"]
    cluster.run("kubectl", "exec", "--namespace=team", pod, "--", "touch", "/tmp/fail")  # It may die with it.

    assert job.wait() == "Completed"
    entries = wait_for("the history", lambda: history(job))
    assert entries.keys() == {"formatVersion", "attempt-0"}
    expected = {"cause": "error", "node": node, "pod": 1, "error": "KeyError: 'learning_rate'"}
    assert expected.items() <= entries["attempt-0"].items()

    cluster.kubectl("delete", "jobset", "--namespace=team", job.name)
    wait_for("the history to go", lambda: not history(job))


def test_a_drain_is_recorded_by_a_watcher_that_has_just_restarted(cluster):
    job = submit(cluster)
    for index in (0, 1):
        job.wait_for_log("started", index)
    node = job.node(1)
    cluster.kubectl(
        "delete", "pods", "--namespace=kube-system", f"--selector=app.kubernetes.io/name={WATCHER}"
    )
    wait_for(
        "the watcher",
        lambda: (
            "Watching team" in cluster.run("kubectl", "logs", "-nkube-system", f"deployment/{WATCHER}").stdout
        ),
    )

    cluster.kubectl("drain", node, "--ignore-daemonsets", "--pod-selector=eks-efa/job")

    assert job.wait() == "Completed"
    entry = wait_for("the history", lambda: history(job))["attempt-0"]
    assert (entry["cause"], entry["node"]) == ("drained", node)
    assert node not in (job.node(0), job.node(1))


def test_jobs_are_kept_off_a_node_while_the_monitoring_agent_finds_it_faulty(cluster):
    node = cluster.node_names("gpu")[0]

    def report(status):
        condition = {"type": "AcceleratedHardwareReady", "status": status, "reason": "NvidiaXID79Error"}
        patch = json.dumps({"status": {"conditions": [condition]}})
        cluster.kubectl("patch", "node", node, "--subresource=status", f"--patch={patch}")

    def is_tainted():
        return any(key.endswith("/faulty") for key in cluster.taints(node))

    report("False")
    try:
        wait_for("the taint", is_tainted)
        job = cluster.submit("gpu", "--launcher=none", "--nodes=3", "true")
        assert node not in map(job.node, range(3))
    finally:
        report("True")
    wait_for("the taint to go", lambda: not is_tainted())


def test_the_watcher_may_write_nothing_but_its_taints_and_histories(cluster):
    (system,), (worker, *_) = cluster.node_names("system"), cluster.node_names("gpu")
    others = cluster.node(worker)["spec"]["taints"]
    ours = {"key": OUT_OF_SERVICE, "value": "eks-efa", "effect": "NoExecute"}

    def may(method, path, body=None):
        headers = {"Impersonate-User": f"system:serviceaccount:kube-system:{WATCHER}"}
        try:
            cluster.api.request(
                method, f"/api/v1/{path}?dryRun=All", body, "merge-patch+json", headers=headers
            )
        except Rejected:
            return False
        return True

    assert may("PATCH", f"nodes/{worker}", {"spec": {"taints": [*others, ours]}})
    assert not may("PATCH", f"nodes/{system}", {"spec": {"taints": [ours]}})
    assert not may("PATCH", f"nodes/{worker}", {"spec": {"taints": [ours]}})
    assert not may("PATCH", f"nodes/{worker}", {"metadata": {"labels": {"a": "b"}}})
    assert not may("PATCH", f"nodes/{worker}", {"spec": {"unschedulable": True}})
    assert not may("PATCH", "namespaces/team/configmaps/kube-root-ca.crt", {})
    assert not may("GET", "namespaces/team/configmaps/kube-root-ca.crt")
    assert not may("PATCH", f"namespaces/kube-system/configmaps/{WATCHER}", {})
