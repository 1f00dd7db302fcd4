"""Creates a job's objects so that they come and go together."""

from __future__ import annotations

import json
import secrets
from collections.abc import Sequence

from eks_efa.findings import Finding, Findings, Refusal, has_errors
from eks_efa.jobs.manifests import JOB_LABEL, Job, manifests
from eks_efa.kube.errors import KubectlError
from eks_efa.kube.kubectl import Kubectl
from eks_efa.kube.views import Pod
from eks_efa.plan.kubernetes import Manifest

SUBMISSION_LABEL = "eks-efa/submission"  # Tells this submit's job from any other of the same name.

_KEPT_SECONDS = 7 * 24 * 3600


def create_job(kubectl: Kubectl, job: Job, status_command: str) -> str:
    """Creates the Job or JobSet, and then the other objects with it as their owner. Returns its uid.

    The job is suspended until they exist, unless the queue admits it sooner. Its pods then wait for them.
    `status_command` is the line that shows a job of this name, for the refusal if there already is one.

    Raises:
        Refusal: The job was not created, or was deleted again. An interrupt deletes it too.
    """
    *parts, workload = manifests(job)
    where, kind = f"--namespace={job.namespace}", workload["kind"].lower()
    _check_names(kubectl, job, [*parts, workload], status_command)
    submission = secrets.token_hex(8)
    workload["metadata"]["labels"][SUBMISSION_LABEL] = submission
    workload["spec"] |= {"suspend": True, "ttlSecondsAfterFinished": _KEPT_SECONDS}
    try:
        uid = kubectl.run(
            "create", "--filename=-", "--output=jsonpath={.metadata.uid}", stdin=json.dumps(workload)
        )
        owner = {"apiVersion": workload["apiVersion"], "kind": workload["kind"], "name": job.name, "uid": uid}
        for part in parts:
            part["metadata"]["ownerReferences"] = [owner]
        if parts:
            kubectl.create(parts)
        if not job.queue:
            kubectl.run("patch", kind, job.name, where, "--type=merge", '--patch={"spec":{"suspend":false}}')
    except BaseException as cause:
        # By label: a call that got no answer may have created the job, or may have met someone else's.
        _undo(kubectl, ["delete", kind, where, f"--selector={SUBMISSION_LABEL}={submission}"], cause)
        raise
    return uid


def _check_names(kubectl: Kubectl, job: Job, objects: Sequence[Manifest], status_command: str) -> None:
    """The job's own names must be free, and the Secrets that it names must exist."""
    # JobSet makes a Service too, and so this also tells a Job and a JobSet of one name apart.
    own = {f"service/{job.name}", *(f"{item['kind'].lower()}/{item['metadata']['name']}" for item in objects)}
    needed = {f"secret/{name}": name for name in (*job.secrets, *job.pull_secrets)}
    where = f"--namespace={job.namespace}"
    asked = (*sorted(own), *needed, where, "--ignore-not-found", "--output=name")
    lines = (line.partition("/") for line in kubectl.run("get", *asked).split())  # Such as job.batch/NAME.
    found = {f"{kind.partition('.')[0]}/{name}" for kind, _, name in lines}
    findings = Findings()
    if taken := sorted(own & found):
        reason = f"The namespace {job.namespace} already has {', '.join(taken)}. A job stays for a week."
        fix = f"choose another name, or see `{status_command}` for how to delete the old job."
        findings.at("name").error("job-name-taken", job.name, reason, fix)
    elif _has_pods_left(kubectl, job):
        reason = "The pods of an earlier job of this name are still stopping, and may be saving."
        pods = ("pods", where, "-l", f"{JOB_LABEL}={job.name}")
        wait = kubectl.command_line("wait", "--for=delete", "--timeout=1h", *pods)
        findings.at("name").error("job-name-taken", job.name, reason, f"run `{wait}`, and submit it again.")
    for key, names, kind in (
        ("secret", job.secrets, "generic"),
        ("pull_secret", job.pull_secrets, "docker-registry"),
    ):
        for name in (name for name in names if f"secret/{name}" not in found):
            reason = f"The namespace {job.namespace} has no such Secret."
            fix = f"create it with `{kubectl.command_line('create', 'secret', kind, where)}`."
            findings.at(key).error("job-secret-missing", name, reason, fix)
    if has_errors(findings):
        raise Refusal(findings)


def _has_pods_left(kubectl: Kubectl, job: Job) -> bool:
    """They outlive their job by the grace period. New pods would share their host names, and join them."""
    path = f"/api/v1/namespaces/{job.namespace}/pods"
    return not all(
        pod.has_ended for pod in kubectl.list_at(Pod, path, labelSelector=f"{JOB_LABEL}={job.name}")
    )


def _undo(kubectl: Kubectl, delete: list[str], cause: BaseException) -> None:
    try:
        kubectl.run(*delete)
    except KubectlError:
        reason = "If the job was created, it could not be deleted again."
        fix = f"run `{kubectl.command_line(*delete)}`."
        left = Finding("warning", (), None, reason, fix, id="kubectl-failed")
        raise Refusal([*(cause.findings if isinstance(cause, Refusal) else ()), left]) from cause
