"""The two reports of `status`: of a namespace, and of one job."""

from __future__ import annotations

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from typing import NoReturn

from eks_efa.description import Cluster
from eks_efa.kube.errors import Forbidden, KubectlError, NotFound
from eks_efa.kube.jobs import JobPod
from eks_efa.kube.kubectl import Kubectl
from eks_efa.kube.views import INDEX_KEY
from eks_efa.status.diagnosis import Diagnoser
from eks_efa.status.end import Logs, root_cause, silent_failures
from eks_efa.status.groups import group_row
from eks_efa.status.history import read_history
from eks_efa.status.live_job import FAILED, SUCCEEDED, LiveJob, live_jobs
from eks_efa.status.model import Diagnosis, JobReport, JobRow, Overview
from eks_efa.status.snapshot import JOB_NAME_LABEL, JOBSET_NAME_LABEL, Snapshot, read_job, read_namespace
from eks_efa.status.words import one_line

MOST_LOGS = 3  # The first pod to end may only have seen another one fail.

_LOG_LINES = 2000
_LOG_SECONDS = 10
_NAME = re.compile(r"[a-z0-9]([-.a-z0-9]{0,61}[a-z0-9])?")


def overview(kubectl: Kubectl, cluster: Cluster, namespace: str) -> Overview:
    """The groups, and the namespace's jobs from the oldest to the newest. It reads no log."""
    snapshot, now = read_namespace(kubectl, cluster, namespace), datetime.now(UTC)
    diagnoser = Diagnoser(kubectl, cluster, snapshot, now)
    jobs = sorted(live_jobs(snapshot), key=lambda job: (job.top.created_at, job.name))
    return Overview(
        namespace=namespace,
        groups=[group_row(group, snapshot, now) for group in cluster.groups.values()],
        is_free_exact=snapshot.all_pods is not None,
        jobs=[_row(job, diagnoser.diagnose(job, {})) for job in jobs],
        unchecked=snapshot.unchecked,
    )


def job_report(kubectl: Kubectl, cluster: Cluster, namespace: str, name: str, uid: str = "") -> JobReport:
    """Of the Job or JobSet with this name, and this uid if one is given. If there are both, of the newer.

    Raises:
        NotFound: There is neither.
    """
    job, snapshot = _find(kubectl, cluster, namespace, name, uid)
    if job.top.condition(*FAILED) and job.active_pods and not root_cause(job, {}):
        # The pods were read just before one failed.
        job, snapshot = _find(kubectl, cluster, namespace, name, uid)
    logs, unread_logs = _read_logs(
        kubectl, silent_failures(job)[:MOST_LOGS] if job.has_failed_attempt else []
    )
    history, unread_history = read_history(job.history)
    diagnosis = Diagnoser(kubectl, cluster, snapshot, datetime.now(UTC)).diagnose(job, logs)
    cause = root_cause(job, logs) if job.has_failed_attempt else None
    stops: Counter[str] = Counter()
    for eviction in job.workload.evictions if job.workload else ():
        stops[eviction.reason] += eviction.count
    return JobReport(
        namespace=namespace,
        job=_row(job, diagnosis),
        max_restarts=job.max_restarts,
        history=history,
        queue_stops=stops,
        commands=_commands(kubectl, job, (cause and cause.pod) or 0),
        unchecked=[*snapshot.unchecked, *unread_history, *unread_logs],
    )


def _find(
    kubectl: Kubectl, cluster: Cluster, namespace: str, name: str, uid: str
) -> tuple[LiveJob, Snapshot]:
    if not _NAME.fullmatch(name):
        _no_such_job(name, namespace, [])
    snapshot = read_job(kubectl, cluster, namespace, name)
    named = (job for job in live_jobs(snapshot) if job.name == name and uid in ("", job.top.uid))
    if not (job := max(named, key=lambda job: job.top.created_at, default=None)):
        _no_such_job(name, namespace, snapshot.unchecked if snapshot.jobsets is None else [])
    return job, snapshot


def _row(job: LiveJob, diagnosis: Diagnosis) -> JobRow:
    return JobRow(job.name, job.kind, job.group, job.size, job.top.created_at, job.attempt, diagnosis)


def _no_such_job(name: str, namespace: str, unchecked: list[str]) -> NoReturn:
    notes = [f"Not checked: {text}" for text in unchecked]
    reason = " ".join([f"The namespace {namespace} has no job {one_line(name)}.", *notes])
    raise NotFound(reason, "list its jobs with `eks-efa status`, or name another namespace with -n.")


def _read_logs(kubectl: Kubectl, pods: list[JobPod]) -> tuple[Logs, list[str]]:
    """Returns the end of each failed container's log, and what could not be read."""

    def read(pod: JobPod) -> str:
        failed = (status.name for status in (*pod.statuses, *pod.init_statuses) if status.exit_code)
        container = next(failed, "")
        path = f"/api/v1/namespaces/{pod.namespace}/pods/{pod.name}/log"
        query = f"container={container}&tailLines={_LOG_LINES}"
        return kubectl.run("get", f"--raw={path}?{query}", seconds=_LOG_SECONDS)

    with ThreadPoolExecutor(MOST_LOGS) as pool:
        answers = {pod.name: pool.submit(read, pod) for pod in pods}
    logs, unread = {}, []
    for name, answer in answers.items():
        try:
            logs[name] = answer.result()
        except KubectlError as error:
            cause = "you may not read it" if isinstance(error, Forbidden) else "its node no longer serves it"
            unread.append(f"The log of {name}: {cause}.")
    return logs, unread


def _commands(kubectl: Kubectl, job: LiveJob, index: int) -> dict[str, str]:
    """`index` is that of the pod whose log matters most."""
    commands = {}
    if pod := next((pod for pod in job.pods if pod.index == index), next(iter(job.pods), None)):
        failed_early = [] if any(status.exit_code for status in pod.statuses) else pod.init_statuses
        container = [f"--container={status.name}" for status in failed_early if status.exit_code][:1]
        commands["logs"] = ["logs", *([] if pod.has_ended else ["-f"]), pod.name, *container]
    elif not job.top.condition(*FAILED, *SUCCEEDED):
        label = JOBSET_NAME_LABEL if job.kind == "JobSet" else JOB_NAME_LABEL
        commands["logs"] = ["logs", "-f", "--tail=-1", "-l", f"{label}={job.name},{INDEX_KEY}=0"]
    if running := next((pod for pod in job.active_pods if pod.has_started), None):
        shell = "cmd" if running.system == "windows" else "sh"
        commands["shell"] = ["exec", "-it", running.name, "--", shell]
    commands["stop"] = ["delete", job.kind.lower(), job.name]
    where = ("-n", str(job.top.namespace))
    return {purpose: kubectl.command_line(*where, *words) for purpose, words in commands.items()}
