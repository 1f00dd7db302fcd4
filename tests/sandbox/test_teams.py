"""Editors and viewers under real RBAC, and `queue.required` as the real API server judges it.

Kueue does not run here. Where it would have admitted a job, the test gives the pod Kueue's label.
"""

import json
import os

import pytest
import yaml
from click.testing import CliRunner

from eks_efa.cli import main
from sandbox.kubernetes import queue
from sandbox.kubernetes.api import Rejected
from sandbox.processes import wait_for
from tests.helpers import P5, cluster, group

EDITOR, VIEWER, OTHER = (f"arn:aws:iam::111122223333:role/{name}" for name in ("editor", "viewer", "other"))
SPEC = cluster(
    group(name="mpi", size=1, taints=[]),
    group(P5, name="gpu", size=1),
    system={"size": 1},
    queue={"priorities": True, "required": True},
    operators={"jobset": True},
    namespaces=[
        {"name": "a", "editors": [EDITOR], "viewers": [VIEWER]},
        {"name": "b", "editors": [OTHER], "viewers": [VIEWER]},
    ],
)
JOB = ("job", "gpu", "--image=example.invalid/job", "--name=j", "--", "true")


@pytest.fixture(scope="module")
def stack(deployed):
    with deployed(SPEC) as made:
        yield made


@pytest.fixture
def eks_efa(stack, world):
    """Runs a command with nothing but a principal's kubeconfig. None is an admin."""

    def run(arn, command, *words, context_namespace=None):
        kubeconfig = world.kubeconfig_of(arn, context_namespace) if arn else world.kubeconfig
        env = world.shell_environment() | {"KUBECONFIG": os.fspath(kubeconfig)}
        return CliRunner().invoke(main, [command, *words], env=env, catch_exceptions=False)

    return run


def test_an_editor_gets_the_job_that_the_owner_prints_from_the_outputs(eks_efa, stack):
    (outputs := stack.folder / "outputs.json").write_text(json.dumps(stack.outputs()))

    theirs, owners = eks_efa(EDITOR, *JOB), eks_efa(None, "job", f"--outputs={outputs}", "-n", "a", *JOB[1:])

    assert (theirs.exit_code, theirs.stdout) == (0, owners.stdout), theirs.stderr
    assert {each["metadata"]["namespace"] for each in yaml.safe_load_all(theirs.stdout)} == {"a"}


@pytest.mark.parametrize(("flags", "namespace"), [((), "b"), (("-n", "a"), "a")])
def test_the_contexts_namespace_is_the_default(eks_efa, flags, namespace):
    done = eks_efa(VIEWER, "job", *flags, *JOB[1:], context_namespace="b")
    assert f"namespace: {namespace}\n" in done.stdout


@pytest.mark.parametrize(
    ("arn", "words", "fix"),
    [
        pytest.param(EDITOR, ("job", "-n", "b", *JOB[1:]), "pass -n with a.", id="another's namespace"),
        pytest.param(VIEWER, JOB, "pass --namespace with a or b.", id="two namespaces"),
        pytest.param(None, JOB, "pass --namespace with a or b.", id="an admin"),
        pytest.param(None, ("status", "-n", "default"), "a namespace that the stack lists", id="unlisted"),
        pytest.param(EDITOR, ("verify",), "sign in as one of the cluster's admins", id="verify"),
    ],
)
def test_a_refusal_names_the_way_in(eks_efa, arn, words, fix):
    done = eks_efa(arn, *words)
    assert (done.exit_code, done.stdout, fix in " ".join(done.stderr.split())) == (1, "", True), done.stderr


def test_an_admin_verifies_with_only_a_kubeconfig(eks_efa, world):
    world.kubelets.settle()
    done = eks_efa(None, "verify", "--json")
    assert done.exit_code == 0, done.stdout
    assert json.loads(done.stdout)["nodeGroups"].keys() == {"gpu", "mpi", "system"}


JOB_KINDS = [
    *("jobs.batch", "jobsets.jobset.x-k8s.io", "rayjobs.ray.io", "rayclusters.ray.io"),
    *("mpijobs.kubeflow.org", "pytorchjobs.kubeflow.org", "trainjobs.trainer.kubeflow.org"),
    "leaderworkersets.leaderworkerset.x-k8s.io",
]
QUEUE_KINDS = ["workloads.kueue.x-k8s.io", "localqueues.kueue.x-k8s.io"]
READ = {("list", kind) for kind in (*JOB_KINDS, *QUEUE_KINDS, "pods", "events", "configmaps")}
WRITE = {
    *((verb, kind) for verb in ("create", "patch", "delete") for kind in JOB_KINDS),
    *(("create", kind) for kind in ("secrets", "services", "poddisruptionbudgets.policy")),
    ("get", "secrets"),
}
NEVER = {
    *((verb, kind) for verb in ("create", "patch", "delete") for kind in QUEUE_KINDS),
    ("create", "rolebindings.rbac.authorization.k8s.io"),
    ("patch", "namespaces"),
    ("patch", "nodes"),
    ("list", "clusterqueues.kueue.x-k8s.io"),
}


@pytest.mark.parametrize(
    ("arn", "namespace", "allowed"),
    [
        pytest.param(EDITOR, "a", READ | WRITE, id="editor"),
        pytest.param(VIEWER, "a", READ, id="viewer"),
        pytest.param(EDITOR, "b", set(), id="another namespace"),
        pytest.param(EDITOR, "kube-system", set(), id="kube-system"),
        pytest.param(EDITOR, "", set(), id="all namespaces"),
    ],
)
def test_rights(stack, world, arn, namespace, allowed):
    (user,) = json.loads(world.kubeconfig_of(arn).read_text())["users"]

    def may(verb, kind):
        resource, _, api_group = kind.partition(".")
        attributes = {"verb": verb, "resource": resource, "group": api_group, "namespace": namespace}
        spec = {"user": arn, "groups": user["user"]["as-groups"], "resourceAttributes": attributes}
        path = "/apis/authorization.k8s.io/v1/subjectaccessreviews"
        return world.api.request("POST", path, {"spec": spec})["status"]["allowed"]

    assert {call for call in READ | WRITE | NEVER if may(*call)} == allowed
    assert may("list", "nodes")


ON_GPU, ON_SYSTEM = ({"nodeSelector": {"eks-efa/node-group": name}} for name in ("gpu", "system"))
AMD64 = {"nodeSelector": {"kubernetes.io/arch": "amd64"}}  # mpi is arm64, and gpu has a taint.
WITH_GPU = {"containers": [{"name": "c", "image": "i", "resources": {"limits": {"nvidia.com/gpu": "1"}}}]}
QUEUED = {"labels": {"kueue.x-k8s.io/queue-name": "eks-efa"}}
ADMITTED = {"labels": {"kueue.x-k8s.io/podset": "main"}}
OWNED = {
    "ownerReferences": [{"apiVersion": "x/v1", "kind": "X", "name": "x", "uid": "1", "controller": True}]
}


def manifest(kind, pod, metadata=None, namespace="a"):
    labels = {"app": "x"}
    spec = {"containers": [{"name": "c", "image": "i"}]} | pod
    job = {"template": {"spec": spec | {"restartPolicy": "Never"}}}
    template = {"metadata": {"labels": labels}, "spec": spec}
    api_version, body = {
        "Pod": ("v1", spec),
        "Job": ("batch/v1", job),
        "CronJob": ("batch/v1", {"schedule": "@daily", "jobTemplate": {"metadata": metadata, "spec": job}}),
        "JobSet": (
            "jobset.x-k8s.io/v1alpha2",
            {"replicatedJobs": [{"name": "r", "template": {"spec": job}}]},
        ),
        "Deployment": ("apps/v1", {"selector": {"matchLabels": labels}, "template": template}),
    }[kind]
    metadata = {"name": "x", "namespace": namespace, **(metadata or {})}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": body}


def refusal(world, candidate):
    try:
        world.api.apply(candidate, dry_run=True)
    except Rejected as error:
        return str(error)
    return None


def tolerating(**toleration):
    return AMD64 | {"tolerations": [toleration]}


# The object, and the group that it could take.
ADMISSIONS = {
    "a pod that may run anywhere": (manifest("Pod", {}), "mpi"),
    "a pod that requests a GPU": (manifest("Pod", AMD64 | WITH_GPU), "gpu"),
    "a pod that tolerates all": (manifest("Pod", tolerating(operator="Exists")), "gpu"),
    "a pod that tolerates the taint": (
        manifest("Pod", tolerating(key="nvidia.com/gpu", value="true")),
        "gpu",
    ),
    "a pod that names a node": (manifest("Pod", AMD64 | {"nodeName": "n"}), "gpu"),
    "a pod with the queue's label": (manifest("Pod", {}, QUEUED), "mpi"),
    "a copy of an admitted pod": (manifest("Pod", {}, ADMITTED), "mpi"),
    "an operator's unqueued pod": (manifest("Pod", {}, OWNED), "mpi"),
    "a Job": (manifest("Job", ON_GPU | WITH_GPU), "gpu"),
    "a JobSet": (manifest("JobSet", ON_GPU | WITH_GPU), "gpu"),
    "a CronJob": (manifest("CronJob", {}), "mpi"),
    "a Deployment, which Kueue ignores": (manifest("Deployment", {}, QUEUED), "mpi"),
    "a pod on the system group": (manifest("Pod", ON_SYSTEM), None),
    "a pod that the taint keeps off": (manifest("Pod", tolerating(key="other", operator="Exists")), None),
    "a pod on a separate group": (manifest("Pod", {"nodeSelector": {"eks-efa/node-group": "own"}}), None),
    "a pod in an unlisted namespace": (manifest("Pod", {}, namespace="default"), None),
    "an admitted job's pod": (manifest("Pod", ON_GPU | WITH_GPU, ADMITTED | OWNED), None),
    "a gated pod": (manifest("Pod", {"schedulingGates": [{"name": "kueue.x-k8s.io/admission"}]}), None),
    "a queued Job": (manifest("Job", {}, QUEUED), None),
    "a queued JobSet": (manifest("JobSet", {}, QUEUED), None),
    "a JobSet's Job": (manifest("Job", {}, OWNED), None),
    "a CronJob of queued Jobs": (manifest("CronJob", {}, QUEUED), None),
    "a Deployment on the system group": (manifest("Deployment", ON_SYSTEM), None),
}


@pytest.mark.parametrize(("candidate", "group_name"), ADMISSIONS.values(), ids=ADMISSIONS)
def test_a_required_queue_refuses_only_what_could_take_its_nodes(stack, world, candidate, group_name):
    wait_for("the policy", lambda: "bypasses" in (refusal(world, manifest("Pod", {})) or ""))
    message = refusal(world, candidate)

    if group_name:
        assert f"could take nodes of the group {group_name}. Use `eks-efa submit`" in str(message)
    else:
        assert message is None


def test_the_sandboxs_own_pods_and_jobs_get_past_a_required_queue(stack, world):
    assert world.schedule("own", stack.outputs()["nodeGroups"]["gpu"]["job"], "b").startswith("gpu-")

    job = manifest("Job", {}, QUEUED)
    world.api.apply(job | {"spec": job["spec"] | {"suspend": True}})
    world.api.request("PATCH", world.api.path_of(job), queue.ADMITTED, "merge-patch+json")
    wait_for("its pod", lambda: world.api.request("GET", "/api/v1/namespaces/a/pods")["items"])


def test_a_preempted_job_resumes_only_when_its_pods_have_gone(stack, world):
    job = manifest("Job", {}, QUEUED | {"name": "saving"})
    job["spec"]["suspend"] = True
    job["spec"]["template"]["metadata"] = {"finalizers": ["example.invalid/saving"]}
    path = world.api.path_of(job)

    def patch(at, body):
        world.api.request("PATCH", at, body, "merge-patch+json")

    def pods(state):
        return world.api.get(job)["status"].get(state, 0)

    world.api.apply(job)
    patch(path, queue.ADMITTED)
    wait_for("its pod", lambda: pods("active"))
    patch(path, {"spec": {"suspend": True}})
    wait_for("its pod to be stopping", lambda: pods("terminating"))
    try:
        with pytest.raises(Rejected, match="earlier pods are still stopping"):
            patch(path, queue.ADMITTED)
    finally:
        for pod in world.api.all("v1", "Pod"):
            if pod["metadata"]["name"].startswith("saving-"):
                patch(world.api.path_of(pod), {"metadata": {"finalizers": None}})
                world.api.delete(pod)

    wait_for("its pod to go", lambda: not pods("terminating"))
    patch(path, {"spec": {"suspend": False, "parallelism": 0}})  # With no new pod to hold up the clean-up.
    assert not world.api.get(job)["spec"]["suspend"]
