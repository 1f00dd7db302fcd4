"""`eks-efa job`."""

from __future__ import annotations

from typing import Any

import click

from eks_efa.cli.cluster_options import ClusterSource, cluster_options
from eks_efa.cli.options import JobCommand
from eks_efa.cli.output import finding_lines, show


@click.command(cls=JobCommand, short_help="Print a multi-node job for a node group.")
@cluster_options
@click.argument("group")
@click.argument("command", nargs=-1, required=True, metavar="-- COMMAND...")
def job(source: ClusterSource, group: str, **options: Any) -> None:
    """Print an Indexed Job and its Service, which run COMMAND on GROUP's nodes.

    They need no operator. Each pod gets a whole node with its devices, the
    stack's storage, and the settings that make a fall back to TCP an error.
    With --restarts it prints a JobSet, which starts COMMAND again after a fault.

    \b
    Example:
      eks-efa job -s p5-train train --image IMAGE --launcher torchrun \\
        -- train.py --epochs 3 | kubectl create -f -
    """
    from eks_efa.jobs.manifests import manifests
    from eks_efa.jobs.options import parse_options
    from eks_efa.jobs.planner import plan_job
    from eks_efa.yaml_file.dump import dump_documents

    parsed = parse_options(options)
    cluster, namespace = source.read(parsed.nodes)
    planned, warnings = plan_job(cluster, group, parsed.model_copy(update={"namespace": namespace}))
    show(finding_lines(warnings), err=True)
    click.echo(dump_documents(manifests(planned)), nl=False)
