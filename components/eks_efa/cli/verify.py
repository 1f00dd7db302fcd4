"""`eks-efa verify`."""

from __future__ import annotations

import math
import signal
import sys
from typing import Any

import click

from eks_efa.cli.cluster_options import ClusterSource, cluster_options
from eks_efa.cli.output import JSON_OPTION, show, show_json

_EXIT_CODES = {"passed": 0, "failed": 1, "incomplete": 3}


@click.command(short_help="Check a live cluster, and find its slow and dead nodes.")
@cluster_options
@click.option("--group", "groups", metavar="NAME", multiple=True, help="Only this node group. Repeatable.")
@click.option("--nodes", metavar="N", type=click.IntRange(min=0), help="Group size, for outputs of 0.1.")
@click.option("--wait", is_flag=True, help="First wait for the nodes, such as a Capacity Block's.")
@click.option("--fabric", is_flag=True, help="Run fi_pingpong through every EFA of every node.")
@click.option("--collective", is_flag=True, help="Run an all-reduce in pairs, then on the whole group.")
@click.option(
    "--min-bandwidth",
    metavar="GB/S",
    type=click.FloatRange(min=0),
    help="The least bus bandwidth for --collective. Default: by instance type.",
)
@click.option("--image", metavar="IMAGE", help="For the tests. Default: AWS's.")
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.IntRange(1, 86400),
    help="For a test's pods to pull and start. Default: 900.",
)
@click.option(
    "--test-timeout",
    metavar="SECONDS",
    type=click.IntRange(180, 86400),
    help="For a test that runs. Default: 300.",
)
@click.option(
    "--wait-timeout", metavar="SECONDS", type=click.IntRange(min=1), help="For --wait. Default: no limit."
)
@JSON_OPTION
def verify(source: ClusterSource, nodes: int | None, as_json: bool, **options: Any) -> None:
    """Check a live cluster's nodes, devices and add-ons, through kubectl.

    It only reads, but for --fabric and --collective, which run pods on idle
    nodes in a namespace of their own and then delete it. Exits with 1 on any
    shortfall, and with 3 if something could not be tested or explained.

    It checks every namespace, or only that of -n. With -s or --outputs it
    compares the cluster with those, and else with its own description.

    \b
    Example:
      pulumi stack output kubeconfig -s hpc7g-dev > kubeconfig.json
      eks-efa verify --kubeconfig kubeconfig.json --fabric
    """
    from eks_efa.cli.verify_output import report_json, show_report
    from eks_efa.verify.command import Request, verify_cluster
    from eks_efa.verify.rounds import STOP_SIGNALS

    request = Request(**{name: value for name, value in options.items() if value is not None})
    if request.wait_timeout and not request.wait:
        raise click.UsageError("--wait-timeout goes with --wait.")
    if options["timeout"] and not (request.fabric or request.collective):
        raise click.UsageError(
            "--timeout goes with --fabric or --collective. For --wait, use --wait-timeout."
        )
    if request.image and not (request.fabric or request.collective):
        raise click.UsageError("--image goes with --fabric or --collective.")
    if request.min_bandwidth is not None and not request.collective:
        raise click.UsageError("--min-bandwidth goes with --collective.")
    if not math.isfinite(request.min_bandwidth or 0):
        raise click.UsageError("--min-bandwidth must be a number.")
    cluster = source.read_whole(nodes)
    for number in STOP_SIGNALS:  # So that CI's time limit or a closed terminal cleans up too.
        if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN:  # As under nohup.
            signal.signal(number, signal.default_int_handler)
    report = verify_cluster(cluster, request, source.kubectl, lambda text: show([(text, "dim")], err=True))
    if as_json:
        show_json(report_json(report))
    else:
        show_report(report)
    sys.exit(_EXIT_CODES[report.outcome])
