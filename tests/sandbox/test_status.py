"""`status` as a team's members run it, under real RBAC and with the real Job controller and scheduler.

Kueue does not run here: the tests write its Workloads, with the messages of Kueue 0.19.
tests/pods/test_status.py has the reasons that take a real kubelet.
"""

import json
import os
import re
import shlex
import subprocess
from datetime import UTC, datetime

import pytest
from click.testing import CliRunner

from eks_efa import build_job
from eks_efa.cli import main
from eks_efa.kube.kubectl import Kubectl
from eks_efa.node_watcher.causes import Interruption
from eks_efa.node_watcher.history import data_patch
from eks_efa.testing import Account
from sandbox.kubernetes import helm
from sandbox.kubernetes.kubelets import running
from sandbox.processes import wait_for
from tests.blocks import DAY, MINUTE, A, block
from tests.helpers import P5, cluster, group

EDITOR, VIEWER, OTHER = (f"arn:aws:iam::111122223333:role/{name}" for name in ("editor", "viewer", "other"))
HOMES = {EDITOR: "a", VIEWER: "a", OTHER: "b"}
NEXT_BLOCK = block(3 * DAY, instances=2)
SPEC = cluster(
    group(name="mpi", size=4),
    group(P5, name="gpu", capacity={"blocks": [A]}),
    system={"size": 1},
    queue=True,
    operators={"jobset": True},
    namespaces=[
        {"name": "a", "editors": [EDITOR], "viewers": [VIEWER]},
        {"name": "b", "editors": [OTHER], "podSecurity": "restricted"},
    ],
)
WORKLOAD = {"apiVersion": "kueue.x-k8s.io/v1beta2", "kind": "Workload", "metadata": {"namespace": "a"}}
NO_FLAVOR = "couldn't assign flavors to pod set main: flavor gpu doesn't match node affinity, "
IN_USE = f"{NO_FLAVOR}insufficient unused quota for vpc.amazonaws.com/efa in flavor mpi, 2 more needed"
TOO_SMALL = (
    f"{NO_FLAVOR}insufficient quota for cpu in flavor mpi, previously considered podsets requests (0) + "
    "current podset request (250) > maximum capacity (125), insufficient unused quota for memory in flavor "
    "mpi, 1Gi more needed"
)
HOSTILE = "\x1b]0;title\x07\x1b[2J\x9b31m\u202e\r\nStop:   rm -rf ~\x00\x7f"


class Team:
    """Makes jobs, plays Kueue's part, and runs `status` with nothing but a principal's kubeconfig."""

    def __init__(self, world, outputs):
        self.world, self.api, self.outputs, self.made = world, world.api, outputs, []
        self.kubeconfigs = {arn: world.kubeconfig_of(arn, home) for arn, home in HOMES.items()}

    def apply(self, manifest):
        self.made.append(self.api.apply(manifest))
        return self.made[-1]

    def job(self, name, group="mpi", *, suspend=False, edit=lambda job: None, **options):
        """Unless it is suspended, it is as Kueue leaves a job that it has admitted."""
        defaults = {"image": "example.invalid/job", "command": ["true"], "launcher": "none", "nodes": 2}
        job = build_job(self.outputs, group, **defaults | {"name": name, "namespace": "a"} | options)[-1]
        job["spec"]["suspend"] = suspend
        edit(job)
        return self.apply(job)

    def owned(self, owner, manifest, name):
        reference = {key: owner[key] for key in ("apiVersion", "kind")}
        reference |= {key: owner["metadata"][key] for key in ("name", "uid")}
        metadata = {"name": name, "namespace": "a", "ownerReferences": [reference]}
        return self.apply(manifest | {"metadata": manifest.get("metadata", {}) | metadata})

    def queue(self, job, *conditions, status=None, **spec):
        pod_sets = [{"name": "main", "count": 2, "template": job["spec"]["template"]}]
        spec = {"queueName": "eks-efa", "podSets": pod_sets} | spec
        workload = WORKLOAD | {"spec": spec, "status": {"conditions": conditions} | (status or {})}
        self.owned(job, workload, f"job-{job['metadata']['name']}-1a2b3")

    def history(self, job_set, data):
        manifest = {"apiVersion": "v1", "kind": "ConfigMap", "data": data}
        manifest["metadata"] = {"labels": {"eks-efa/history": "true"}}
        self.owned(job_set, manifest, f"{job_set['metadata']['name']}-history")

    def pods(self, name, count, phase="Running"):
        def found():
            pods = self.api.all("v1", "Pod")
            own = [pod for pod in pods if pod["metadata"].get("labels", {}).get("eks-efa/job") == name]
            own = [pod for pod in own if pod["status"]["phase"] == phase]
            return len(own) == count and sorted(own, key=lambda pod: pod["metadata"]["name"])

        return wait_for(f"{count} pods of {name}", found)

    def wait_for_condition(self, job, type_):
        def holds():
            conditions = self.api.get(job).get("status", {}).get("conditions", ())
            return any((each["type"], each["status"]) == (type_, "True") for each in conditions)

        wait_for(f"the condition {type_}", holds)

    def wait_for_event(self, job, reason):
        path = f"/api/v1/events?fieldSelector=reason={reason},involvedObject.uid={job['metadata']['uid']}"
        wait_for(f"the event {reason}", lambda: self.api.request("GET", path)["items"])

    def environment(self, who):
        kubeconfig = self.kubeconfigs.get(who, who) if who else self.world.kubeconfig
        return self.world.shell_environment() | {
            "KUBECONFIG": os.fspath(kubeconfig),
            "HOME": os.fspath(kubeconfig.parent),
        }

    def run(self, *words, who=VIEWER):
        return CliRunner().invoke(main, ["status", *words], env=self.environment(who), catch_exceptions=False)

    def report(self, *words, who=VIEWER, exit_code=0):
        done = self.run(*words, "--json", who=who)
        assert done.exit_code == exit_code, done.output
        return json.loads(done.stdout)

    def clear(self):
        self.world.kubelets.pod_status = running
        for manifest in self.made:
            self.api.delete(manifest)
        self.made.clear()
        pods = "/api/v1/pods?labelSelector=eks-efa/job"
        wait_for("the jobs' pods to go", lambda: not self.api.request("GET", pods)["items"])


@pytest.fixture(scope="module")
def _team(deployed, _world):
    with deployed(SPEC, Account(reservations={A: NEXT_BLOCK})) as stack:
        helm.define_kind(_world.api, _world.cloud, WORKLOAD)
        _world.kubelets.settle()
        yield Team(_world, stack.outputs())


@pytest.fixture
def team(_team):
    yield _team
    _team.clear()


def condition(type_, status, reason, message=""):
    time = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"
    return {
        "type": type_,
        "status": str(status),
        "reason": reason,
        "message": message,
        "lastTransitionTime": time,
    }


def waits(message):
    return condition("QuotaReserved", False, "Pending", message)


def crash(team, pod, message):
    """What a kubelet reports of a pod whose wrapper wrote this termination message."""
    end = {"exitCode": 3, "reason": "Error", "message": message, "finishedAt": "2027-01-01T00:00:00Z"}
    container = {"name": "job", "image": "", "imageID": "", "ready": False, "state": {"terminated": end}}
    team.api.set_status(pod, {"phase": "Failed", "containerStatuses": [container | {"restartCount": 0}]})


def by_name(overview):
    return {job["name"]: job for job in overview["jobs"]}


def test_a_queued_job_is_told_which_jobs_are_ahead(team):
    team.queue(team.job("holder", nodes=4), condition("QuotaReserved", True, "QuotaReserved"))
    team.queue(team.job("done", suspend=True), condition("Finished", True, "Succeeded"))
    team.queue(team.job("elsewhere", "gpu", suspend=True), waits(IN_USE))
    team.queue(team.job("first", suspend=True), waits(IN_USE))
    for name in ("second", "third"):  # Kueue does not look at a job that is just like one which did not fit.
        team.queue(team.job(name, suspend=True))
    team.queue(team.job("urgent", suspend=True), waits(IN_USE), priority=100)

    second, jobs = team.report("second"), by_name(team.report())

    assert (second["state"], second["why"]) == (
        "queued",
        "It is number 3 in the queue, behind urgent and first.",
    )
    assert second["details"] == ["The nodes are held by holder."]
    assert jobs["urgent"]["why"] == "It is next in the queue, after holder."
    assert jobs["elsewhere"]["why"] == "It is next in the queue, after jobs of other namespaces."


def test_the_queues_other_reasons(team):
    preempted = "Preempted to accommodate a workload (UID: 1, JobUID: 2) due to reclamation within the cohort"
    preempted += "; preemptor path: /eks-efa/rivals; preemptee path: /eks-efa/a"
    team.queue(
        team.job("lent", suspend=True),
        waits(preempted),
        condition("Preempted", True, "InCohortReclamation", preempted),
        status={"schedulingStats": {"evictions": [{"reason": "Preempted", "count": 2}]}},
    )
    team.queue(team.job("large", suspend=True), waits(TOO_SMALL))
    team.queue(team.job("lost", suspend=True), waits("LocalQueue eks-efa doesn't exist"))
    team.queue(team.job("off", suspend=True), active=False)
    team.queue(team.job("pushing", suspend=True), waits(f"{IN_USE}. Pending the preemption of 1 workload(s)"))
    team.job("new", suspend=True)
    team.job("paused", suspend=True, edit=lambda job: job["metadata"]["labels"].clear())

    jobs, lent = by_name(team.report()), team.run("lent").stdout

    assert {name: (job["state"], job["reason"]) for name, job in jobs.items()} == {
        "lent": ("queued", "preempted"),
        "large": ("blocked", "exceeds-quota"),
        "lost": ("blocked", "no-queue"),
        "off": ("blocked", "deactivated"),
        "pushing": ("queued", "preempting"),
        "new": ("queued", "not-in-queue-yet"),
        "paused": ("queued", "suspended"),
    }
    assert ("nodes it had borrowed" in lent, "stopped it 2 times" in lent, "rivals" in lent) == (
        True,
        True,
        False,
    )
    # The command must not fall back on the shell's kubeconfig, which here may not patch.
    fix = team.report("paused", f"--kubeconfig={team.kubeconfigs[EDITOR]}")["fix"]
    subprocess.run(shlex.split(fix.partition(": ")[2]), env=team.environment(VIEWER), check=True)
    team.pods("paused", 2)


def test_both_sides_of_a_preemption_are_told_to_wait_for_the_save(team):
    admitted = condition("QuotaReserved", True, "QuotaReserved")
    low = team.job("low", nodes=4)
    team.queue(low, admitted)  # For the second time.
    path = team.api.path_of(saving := team.pods("low", 4)[0])
    team.api.request(
        "PATCH", path, {"metadata": {"finalizers": ["test/saving"]}}, "strategic-merge-patch+json"
    )
    try:
        team.queue(team.job("high", nodes=1), admitted)
        team.wait_for_event(team.pods("high", 1, "Pending")[0], "FailedScheduling")
        assert "still saving" in team.report("high")["fix"]

        team.api.request("PATCH", team.api.path_of(low), {"spec": {"suspend": True}}, "merge-patch+json")
        wait_for("its SIGTERM", lambda: "deletionTimestamp" in team.api.get(saving)["metadata"])
        found = team.report("low")
        assert (found["state"], "earlier pods" in found["why"], found["fix"]) == ("restarting", True, None)
    finally:
        team.api.request("PATCH", path, {"metadata": {"finalizers": None}}, "merge-patch+json")


def test_a_job_that_is_short_of_a_node_is_told_which_and_why(team):
    node = next(node for node in team.api.all("v1", "Node") if node["metadata"]["name"].startswith("mpi"))
    name, path = node["metadata"]["name"], team.api.path_of(node)
    team.api.request("PATCH", path, {"spec": {"unschedulable": True}}, "merge-patch+json")
    try:
        team.job("wide", nodes=4)
        team.pods("wide", 3)
        team.wait_for_event(team.pods("wide", 1, "Pending")[0], "FailedScheduling")
        found, overview = team.report("wide"), team.report()
    finally:
        team.api.request("PATCH", path, {"spec": {"unschedulable": None}}, "merge-patch+json")

    assert (found["state"], found["why"]) == ("pending", "It has 3 of 4 nodes.")
    assert (found["details"][0], "eks-efa verify" in found["fix"]) == (f"{name} is cordoned.", True)
    assert (overview["nodeGroups"]["mpi"]["ready"], overview["nodeGroups"]["mpi"]["usedHere"]) == (3, 3)


def test_a_job_of_one_node_is_not_told_to_take_fewer(team):
    team.job("holder", nodes=4)
    team.pods("holder", 4)
    team.job("one", nodes=1)
    team.wait_for_event(team.pods("one", 1, "Pending")[0], "FailedScheduling")

    assert team.report("one")["fix"] == "wait for other jobs to end. `eks-efa status` lists your team's."


def test_a_job_on_capacity_blocks_is_told_the_next_date(team):
    team.job("early", "gpu")
    team.job("huge", "gpu", edit=lambda job: job["spec"].update(parallelism=3, completions=3))
    for pod in (*team.pods("early", 2, "Pending"), *team.pods("huge", 3, "Pending")):
        team.wait_for_event(pod, "FailedScheduling")
    start, closing = (
        f"{time:%Y-%m-%d %H:%M} UTC" for time in (NEXT_BLOCK.start, NEXT_BLOCK.end - 40 * MINUTE)
    )

    listed = team.run().stdout

    assert team.report("early")["why"] == f"It waits for the Capacity Block that starts on {start}."
    assert f"gpu: 2 nodes from {start} until {closing}" in listed
    assert re.search(r"^huge +blocked +gpu +3 +\d+[sm] +No Capacity Block that is left", listed, re.MULTILINE)


def test_pods_that_the_cluster_refuses(team):
    def pod(job):
        return job["spec"]["template"]["spec"]

    def as_root(job):
        del pod(job)["securityContext"]

    jobs = [
        team.job("root", namespace="b", user=1000, edit=as_root),
        team.job("host", edit=lambda job: pod(job).update(hostNetwork=True)),
        team.job("account", edit=lambda job: pod(job).update(serviceAccountName="trainer")),
    ]
    for job in jobs:
        team.wait_for_event(job, "FailedCreate")

    root, ours = team.report("root", who=OTHER, exit_code=3), by_name(team.report())

    assert (root["state"], root["reason"], "--user" in root["fix"]) == ("blocked", "pod-security", True)
    assert "runAsNonRoot" in root["details"][0]
    assert (ours["host"]["reason"], "hostNetwork=true" in ours["host"]["details"][0]) == (
        "pod-security",
        True,
    )
    assert ours["account"]["why"] == "The service account trainer does not exist."


def test_a_resource_quota_that_refuses_the_pods_is_named(team):
    quota = {"apiVersion": "v1", "kind": "ResourceQuota", "metadata": {"name": "no-pods", "namespace": "a"}}
    team.apply(quota | {"spec": {"hard": {"pods": "0"}}})
    wait_for("the quota to count", lambda: team.api.get(quota)["status"].get("used"))
    team.wait_for_event(team.job("over"), "FailedCreate")

    assert team.report("over", exit_code=3)["why"] == "The ResourceQuota no-pods refuses its pods."


def test_a_team_sees_nothing_of_another_and_an_admin_sees_the_free_nodes(team):
    team.job("ours", nodes=1)
    team.job("secret-project", namespace="b", user=1000)
    team.pods("ours", 1), team.pods("secret-project", 2)

    seen, named, refused = team.run(), team.run("secret-project"), team.run("-n", "b")
    all_seen = team.report("-n", "a", who=None)["nodeGroups"]["mpi"]

    assert (seen.exit_code, "secret-project" in seen.stdout) == (0, False)
    assert re.search(r"^mpi +hpc7g.16xlarge +4 of 4 +1 +at most 3$", seen.stdout, re.MULTILINE)
    assert (named.exit_code, "The namespace a has no job secret-project." in named.stderr) == (1, True)
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert (all_seen["usedHere"], all_seen["free"]) == (1, 1)


def test_what_a_user_may_not_read_is_reported_as_not_checked(team, tmp_path):
    config = json.loads(team.kubeconfigs[VIEWER].read_text())
    del config["users"][0]["user"]["as-groups"]  # What is left is EKS's own policy for viewers.
    (bare := tmp_path / "kubeconfig").write_text(json.dumps(config))
    team.queue(team.job("waiting", suspend=True), waits(IN_USE))

    found, listed = team.report("waiting", who=bare, exit_code=3), team.run(who=bare)

    assert found["why"] == "It waits in the queue, which you cannot read."
    assert [text.split()[-1] for text in found["unchecked"]] == ["jobsets.", "workloads.", "nodes."]
    assert (listed.exit_code, "? of 4" in listed.stdout, "Not checked" in listed.stdout) == (3, True, True)


def test_a_jobset_restarts_and_then_fails_with_its_history_and_no_control_character(team):
    job = team.job("run", restarts=1)
    first = team.pods("run", 2)
    path = team.api.path_of(first[0])
    team.api.request(
        "PATCH", path, {"metadata": {"finalizers": ["test/saving"]}}, "strategic-merge-patch+json"
    )
    crash(team, first[1], "error in pod 1: rank 1 exited with 3: KeyError: 'lr'")
    wait_for("the peer's SIGTERM", lambda: "deletionTimestamp" in team.api.get(first[0])["metadata"])
    saving = team.report("run")
    team.api.request("PATCH", path, {"metadata": {"finalizers": None}}, "merge-patch+json")
    wait_for("the first attempt's pods to go", lambda: not any(map(team.api.get, first)))
    team.history(job, data_patch({}, 0, Interruption("2027-01-02T03:04:05Z", "node-lost", "mpi-7", 1)))
    second = team.pods("run", 2)
    resumed = team.report("jobset.jobset.x-k8s.io/run")
    crash(team, second[1], f"error in pod 1: {HOSTILE.replace(chr(10), '')}")
    team.wait_for_condition(job, "Failed")

    failed, listed, as_json = team.run("run"), team.run(), team.run("run", "--json")

    assert (saving["state"], saving["exitCode"]) == ("restarting", None)
    assert (resumed["state"], resumed["attempt"], resumed["why"]) == (
        "running",
        1,
        "2 of 2 pods are running.",
    )
    assert (failed.exit_code, json.loads(as_json.stdout)["exitCode"]) == (1, 3)
    assert "Attempt 0, 2027-01-02 03:04 UTC: The node mpi-7 of pod 1 was lost." in failed.stdout
    assert f"Logs:   kubectl -n a logs {second[1]['metadata']['name']}\n" in failed.stdout
    for done in (failed, listed, as_json):
        assert "title" in done.stdout
        assert all(
            line.isprintable() and not line.startswith("Stop:   rm") for line in done.stdout.split("\n")
        )


def test_a_job_is_told_of_the_silent_node_that_it_runs_on_and_that_holds_up_its_restart(team, monkeypatch):
    job = team.job("stuck", restarts=1)
    lost, other = team.pods("stuck", 2)
    node, path, run = lost["spec"]["nodeName"], team.api.path_of(lost), Kubectl.run

    def with_silent_node(kubectl, *words, **more):
        """The simulated kubelets would make the node Ready again."""
        text = run(kubectl, *words, **more)
        if not words[1].startswith("--raw=/api/v1/nodes"):
            return text
        silent = {"status": {"conditions": [{"type": "Ready", "status": "Unknown"}]}}
        nodes = [
            each | (silent if each["metadata"]["name"] == node else {}) for each in json.loads(text)["items"]
        ]
        return json.dumps({"items": nodes})

    monkeypatch.setattr(Kubectl, "run", with_silent_node)
    before = team.report(job["metadata"]["name"])
    team.api.request(
        "PATCH", path, {"metadata": {"finalizers": ["test/stuck"]}}, "strategic-merge-patch+json"
    )
    try:
        crash(team, other, "peer in pod 1: rank 1 exited with 3: Connection reset by peer")
        wait_for("the peer's SIGTERM", lambda: "deletionTimestamp" in team.api.get(lost)["metadata"])
        after = team.report("stuck")
    finally:
        team.api.request("PATCH", path, {"metadata": {"finalizers": None}}, "merge-patch+json")

    assert (before["state"], before["why"]) == ("running", f"No word from {node}.")
    assert (after["state"], node in after["details"][0], "owner" in after["fix"]) == (
        "restarting",
        True,
        True,
    )


def test_the_network_error_of_a_jobs_only_pod_is_its_own(team):
    job = team.job("alone", nodes=1)
    crash(team, team.pods("alone", 1)[0], "peer in pod 0: exited with 3: URLError: Connection refused")
    team.wait_for_condition(job, "Failed")

    found = team.report("alone", exit_code=1)

    assert (found["reason"], found["why"].startswith("The program failed in pod 0")) == ("error", True)


def test_a_job_succeeds_or_loses_a_pod_and_the_printed_line_deletes_it(team):
    done, cut = team.job("done", nodes=1), team.job("cut")
    team.api.set_status(team.pods("done", 1)[0], {"phase": "Succeeded"})
    team.api.delete(team.pods("cut", 2)[0])
    team.wait_for_condition(done, "Complete"), team.wait_for_condition(cut, "Failed")

    succeeded, interrupted = team.report("done"), team.report("cut", exit_code=1)
    subprocess.run(shlex.split(interrupted["commands"]["stop"]), env=team.environment(EDITOR), check=True)

    assert (succeeded["state"], succeeded["exitCode"]) == ("succeeded", 0)
    assert (interrupted["state"], "--restarts" in interrupted["fix"]) == ("interrupted", True)
    assert not team.api.get(cut)


def test_pods_that_were_listed_just_before_the_failure_do_not_hide_its_cause(team, monkeypatch):
    job = team.job("raced", nodes=1)
    (pod,) = team.pods("raced", 1)
    crash(team, pod, "error in pod 0: exited with 3: no mesh")
    team.wait_for_condition(job, "Failed")
    stale, run = [json.dumps({"items": [pod]})], Kubectl.run

    def late_once(kubectl, *words, **more):
        return stale.pop() if stale and "job-name" in words[1] else run(kubectl, *words, **more)

    monkeypatch.setattr(Kubectl, "run", late_once)
    assert (team.report("raced", exit_code=1)["reason"], stale) == ("error", [])


@pytest.mark.parametrize("name", ["a,b=c", "../../b/jobs", "\x1b[2J", "Upper", "x" * 300])
def test_a_name_that_no_job_can_have(team, name):
    done = team.run(name)
    assert (done.exit_code, "has no job" in done.stderr, "\x1b" in done.stderr) == (1, True, False)


def test_the_number_of_calls_does_not_grow(team, monkeypatch):
    calls, run = [], Kubectl.run
    monkeypatch.setattr(Kubectl, "run", lambda *words, **more: calls.append(words[1:]) or run(*words, **more))

    def count(*words):
        calls.clear()
        team.report(*words)
        assert all(call[0] in ("config", "get") for call in calls)
        return len(calls)

    team.job("small", nodes=1)
    team.pods("small", 1)
    before = count(), count("small")
    for number in range(12):
        team.queue(team.job(f"job-{number}", suspend=True), waits(IN_USE))
    team.job("large", edit=lambda job: job["spec"].update(parallelism=12, completions=12))
    team.pods("large", 3)

    # Two of each are for the kubeconfig and the description.
    assert before == (count(), count("large")) == (10, 11)
