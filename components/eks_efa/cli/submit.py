"""`eks-efa submit`."""

from __future__ import annotations

import shlex
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import click

from eks_efa.cli.cluster_options import ClusterSource, Connection, cluster_options
from eks_efa.cli.options import JobCommand
from eks_efa.cli.output import finding_lines, show

_UNKNOWN_RESULT = 3


@click.command(cls=JobCommand, short_help="Start a job on a node group.")
@cluster_options
@click.option("--wait", is_flag=True, help="Wait for the job's end. Ctrl-C stops only the waiting.")
@click.argument("group")
@click.argument("command", nargs=-1, required=True, metavar="-- COMMAND...")
def submit(source: ClusterSource, wait: bool, group: str, **options: Any) -> None:
    """Start a job that runs COMMAND on GROUP's nodes, and print its name.

    It creates what `eks-efa job` prints. Deleting the job deletes all of that,
    and so does Kubernetes a week after the job's end.

    With --wait it exits with the code of the pod that failed, or 0. The code is
    1 if the job ended in another way, and 3 if the cluster stopped answering.

    \b
    Example:
      eks-efa submit train --image IMAGE --code . --launcher torchrun \\
        --env HF_TOKEN -- train.py --epochs 3
    """
    from eks_efa.jobs.options import parse_options
    from eks_efa.jobs.planner import plan_job
    from eks_efa.submit.create import create_job

    parsed = parse_options(options)
    connection = source.connect(parsed.nodes)
    parsed = parsed.model_copy(update={"namespace": connection.namespace})
    job, warnings = plan_job(connection.cluster, group, parsed)
    show(finding_lines(warnings), err=True)
    follow = _status_command(source, connection.namespace, job.name)
    with _interrupted_by(signal.SIGTERM):
        uid = create_job(connection.kubectl, job, follow)
    click.echo(job.name)
    show([f"Submitted {job.name}. For its state and its logs, run: {follow}"], err=True)
    if wait:
        sys.exit(_wait(connection, job.name, uid, follow))


@contextmanager
def _interrupted_by(number: signal.Signals) -> Iterator[None]:
    """Treats a signal as Ctrl-C, so that a cancelled CI run also leaves no half of a job."""
    before = signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(number, before)


def _status_command(source: ClusterSource, namespace: str, name: str) -> str:
    kept = {key: getattr(source, key) for key in ("stack", "region", "outputs", "kubeconfig", "context")}
    flags = (f"--{key}={value}" for key, value in kept.items() if value)
    return shlex.join(["eks-efa", "status", name, "-n", namespace, *flags])


def _wait(connection: Connection, name: str, uid: str, follow: str) -> int:
    """Returns the exit code. The uid tells the job from a later one of its name."""
    from eks_efa.cli.status_output import job_lines
    from eks_efa.kube.errors import KubectlError, NotFound
    from eks_efa.status.reports import job_report
    from eks_efa.submit.wait import wait_for_end

    cluster, namespace, kubectl = connection
    goes_on = f"Stopped waiting. The job was not stopped: {follow}"
    try:
        read = partial(job_report, kubectl, cluster, namespace, name, uid)
        report = wait_for_end(read, lambda text: show([text], err=True), time)
    except KeyboardInterrupt:
        show([goes_on], err=True)
        raise
    except NotFound:
        show([f"{name} was deleted before it ended."], err=True)
        return 1
    except KubectlError as error:
        show([*finding_lines(error.findings), goes_on], err=True)
        return _UNKNOWN_RESULT
    show(job_lines(report), err=True)
    code = report.diagnosis.exit_code or 0
    return code if code in range(256) else 1  # A Windows pod has larger ones, and a shell reads 256 as 0.
