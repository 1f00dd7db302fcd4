"""`eks-efa status`."""

from __future__ import annotations

import sys

import click

from eks_efa.cli.cluster_options import ClusterSource, cluster_options
from eks_efa.cli.output import JSON_OPTION, show, show_json

_EXIT_CODES = {"failed": 1, "interrupted": 1, "blocked": 3}
_INCOMPLETE = 3


@click.command(short_help="Show free nodes and jobs, or why one job waits or failed.")
@cluster_options
@click.argument("name", required=False)
@JSON_OPTION
def status(source: ClusterSource, name: str | None, as_json: bool) -> None:
    """Show the node groups and the namespace's jobs, or the job NAME.

    For one job it says why it waits or has ended, what to do, how earlier
    attempts ended, and the kubectl lines for its logs, a shell and stopping it.
    It only reads. Exits with 1 if NAME has failed or does not exist, and with 3
    if NAME cannot start until someone acts, or something could not be checked.

    \b
    Example:
      eks-efa status train-3f9a1c
    """
    from eks_efa.cli import status_output
    from eks_efa.status.reports import job_report, overview

    cluster, namespace, kubectl = source.connect()
    if name is None:
        found = overview(kubectl, cluster, namespace)
        if as_json:
            show_json(status_output.overview_json(found))
        else:
            show(status_output.overview_lines(found))
        sys.exit(_INCOMPLETE if found.unchecked else 0)
    # kubectl prints a name as `job.batch/NAME`.
    report = job_report(kubectl, cluster, namespace, name.rpartition("/")[2])
    if as_json:
        show_json(status_output.job_json(report))
    else:
        show(status_output.job_lines(report))
    sys.exit(_EXIT_CODES.get(report.diagnosis.state, _INCOMPLETE if report.unchecked else 0))
