"""Stands in for JobSet's controller, for a JobSet of one Job that restarts with `BlockingRecreate`.

It gives the labels, conditions and order of steps of JobSet 0.12. The real Job controller runs the pods.
"""

from __future__ import annotations

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import yaml

from sandbox.kubernetes.api import KubernetesApi, Object, Rejected
from sandbox.processes import wait_for

CRD: Object = yaml.safe_load(Path(__file__).with_name("jobset_crd.yaml").read_text())

_KIND = ("jobset.x-k8s.io/v1alpha2", "JobSet")
_PREFIX = "jobset.sigs.k8s.io"


def install(api: KubernetesApi) -> None:
    api.apply(CRD)
    wait_for("the API server to serve JobSets", lambda: api.serves(*_KIND))


def sync(api: KubernetesApi) -> None:
    """Takes each JobSet one step further."""
    for job_set in api.all(*_KIND):
        if "deletionTimestamp" not in job_set["metadata"]:
            with suppress(Rejected):  # Such as a conflict, or a Job that is not valid. It tries again.
                _reconcile(api, job_set)


def _reconcile(api: KubernetesApi, job_set: Object) -> None:
    spec, status = job_set["spec"], job_set.get("status", {})
    if "terminalState" in status:
        _expire(api, job_set)
        return
    wanted = _job(job_set)
    job, attempt = api.get(wanted), f"{_PREFIX}/restart-attempt"
    if not job:
        api.apply(_service(job_set))
        api.apply(wanted)
    elif job["metadata"]["labels"].get(attempt) != wanted["metadata"]["labels"][attempt]:
        # The Job goes only once its last pod has, and the next attempt waits for that.
        if "deletionTimestamp" not in job["metadata"]:
            api.request("DELETE", f"{api.path_of(job)}?propagationPolicy=Foreground")
    elif job["spec"]["suspend"] != spec.get("suspend", False):
        api.request(
            "PATCH", api.path_of(job), {"spec": {"suspend": not job["spec"]["suspend"]}}, "merge-patch+json"
        )
    elif (new_status := _status(job_set, job)) != status:
        api.set_status(job_set, new_status)


def _status(job_set: Object, job: Object) -> Object:
    old, policy = job_set.get("status", {}), job_set["spec"].get("failurePolicy")
    conditions = {condition["type"]: condition for condition in old.get("conditions", ())}

    def set_condition(kind: str, reason: str, *, holds: bool = True) -> None:
        if conditions.get(kind, {}).get("status", "False") != str(holds):
            time = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"
            conditions[kind] = {
                "type": kind,
                "status": str(holds),
                "reason": reason,
                "message": "",
                "lastTransitionTime": time,
            }

    ends = {
        condition["type"]
        for condition in job["status"].get("conditions", ())
        if condition["status"] == "True"
    }
    restarts, is_suspended = old.get("restarts", 0), job["spec"]["suspend"]
    is_ready = job["status"].get("ready", 0) + job["status"].get("succeeded", 0) >= job["spec"]["completions"]
    status: Object = {}
    set_condition("Suspended", "SuspendedJobs" if is_suspended else "ResumeJobs", holds=is_suspended)
    if "Complete" in ends:
        status["terminalState"] = "Completed"
        set_condition("Completed", "AllJobsCompleted")
    elif "Failed" in ends and policy and restarts < policy["maxRestarts"]:
        restarts += 1
    elif "Failed" in ends:
        status["terminalState"] = "Failed"
        set_condition("Failed", "ReachedMaxRestarts" if policy else "FailedJobs")
    counts = {
        "name": job_set["spec"]["replicatedJobs"][0]["name"],
        "ready": int(is_ready and not status),
        "active": int(bool(job["status"].get("active"))),
        "suspended": int(is_suspended),
        "succeeded": int("Complete" in ends),
        "failed": int("Failed" in ends),
    }
    return status | {
        "restarts": restarts,
        "restartsCountTowardsMax": restarts,
        "conditions": list(conditions.values()),
        "replicatedJobsStatus": [counts],
    }


def _expire(api: KubernetesApi, job_set: Object) -> None:
    ended = datetime.fromisoformat(job_set["status"]["conditions"][-1]["lastTransitionTime"])
    if (datetime.now(UTC) - ended).total_seconds() >= job_set["spec"].get(
        "ttlSecondsAfterFinished", float("inf")
    ):
        api.delete(job_set)


def _owned(job_set: Object, name: str) -> Object:
    """The metadata of an object that goes when the JobSet does."""
    metadata = job_set["metadata"]
    owner = {"apiVersion": _KIND[0], "kind": _KIND[1], "name": metadata["name"], "uid": metadata["uid"]}
    owner |= {"controller": True, "blockOwnerDeletion": True}
    return {"name": name, "namespace": metadata["namespace"], "ownerReferences": [owner]}


def _subdomain(job_set: Object) -> str:
    return str(job_set["spec"]["network"].get("subdomain") or job_set["metadata"]["name"])


def _service(job_set: Object) -> Object:
    spec = {
        "clusterIP": "None",
        "selector": {f"{_PREFIX}/jobset-name": job_set["metadata"]["name"]},
        "publishNotReadyAddresses": job_set["spec"]["network"]["publishNotReadyAddresses"],
    }
    return {
        "apiVersion": "v1",
        "kind": "Service",
        "metadata": _owned(job_set, _subdomain(job_set)),
        "spec": spec,
    }


def _job(job_set: Object) -> Object:
    name, (replicated,) = job_set["metadata"]["name"], job_set["spec"]["replicatedJobs"]
    marks = {
        f"{_PREFIX}/jobset-name": name,
        f"{_PREFIX}/jobset-uid": job_set["metadata"]["uid"],
        f"{_PREFIX}/replicatedjob-name": replicated["name"],
        f"{_PREFIX}/job-index": "0",
        f"{_PREFIX}/restart-attempt": str(job_set.get("status", {}).get("restarts", 0)),
    }

    def marked(template: Object) -> Object:
        return {key: template.get("metadata", {}).get(key, {}) | marks for key in ("labels", "annotations")}

    job, pod = replicated["template"], replicated["template"]["spec"]["template"]
    pod = {"metadata": marked(pod), "spec": pod["spec"] | {"subdomain": _subdomain(job_set)}}
    return {
        "apiVersion": "batch/v1",
        "kind": "Job",
        "metadata": _owned(job_set, f"{name}-{replicated['name']}-0") | marked(job),
        "spec": job["spec"] | {"template": pod, "suspend": job_set["spec"].get("suspend", False)},
    }
