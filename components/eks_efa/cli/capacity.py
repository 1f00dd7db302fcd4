"""`eks-efa capacity`."""

from __future__ import annotations

import re
import sys
from datetime import UTC, datetime

import click

from eks_efa.cli.output import JSON_OPTION, show_json
from eks_efa.findings import Refusal, suggest

_INCOMPLETE = 3
_MOST_NODES = 10_000
_MOST_DAYS = 3650


def _instance_type(context: click.Context, argument: click.Parameter, value: str) -> str:
    if not re.fullmatch(r"[a-z][-a-z0-9]*\.[-a-z0-9]+", name := value.strip().lower()):
        raise click.BadParameter(f"{value!r} is not an instance type. Write it like p5.48xlarge.")
    return name


def _regions(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> list[str]:
    regions = [region.strip().lower() for value in values for region in value.split(",")]
    for region in regions:
        if not re.fullmatch(r"all|[a-z]+(-[a-z]+)+-[0-9]+", region):
            raise click.BadParameter(f"{region!r} is not a region. Write it like us-east-1, or write all.")
    return regions


@click.command(short_help="Ask AWS where nodes of a type can be had.")
@click.argument("instance_type", metavar="TYPE", callback=_instance_type)
@click.option(
    "--nodes", required=True, type=click.IntRange(1, _MOST_NODES), metavar="N", help="How many, in one zone."
)
@click.option(
    "--days",
    type=click.IntRange(1, _MOST_DAYS),
    metavar="D",
    help="For how long. It favours a Capacity Block.",
)
@click.option(
    "--region",
    "regions",
    multiple=True,
    metavar="REGION",
    callback=_regions,
    help="Repeatable, or all. Default: the configured one.",
)
@click.option("--profile", metavar="NAME", help="The AWS profile. Default: the AWS CLI's.")
@JSON_OPTION
def capacity(
    instance_type: str, nodes: int, days: int | None, regions: list[str], profile: str | None, as_json: bool
) -> None:
    """Ask AWS where N nodes of TYPE can be had. It only reads, and never buys.

    For each zone it shows the room in the quota, the account's unused
    reservations, Capacity Blocks on offer and the Spot placement score. It
    ends with the stack's lines for the best choice.

    \b
    Example:
      eks-efa capacity p5.48xlarge --nodes 8 --days 7 --region all

    Exits with 1 if there is no way to get them, and with 3 if AWS left a
    question unanswered.
    """
    from eks_efa.capacity.choice import rank
    from eks_efa.capacity.model import Request
    from eks_efa.capacity.survey import survey
    from eks_efa.catalog import snapshot
    from eks_efa.cli.capacity_json import report_json
    from eks_efa.cli.capacity_text import show_report

    found = survey(Request(instance_type, nodes, days), regions, profile)
    is_complete = not any(region.unknown for region in found.regions)
    is_a_type = snapshot.instance_type(instance_type) or any(region.hardware for region in found.regions)
    if is_complete and not is_a_type:
        fix = suggest(
            instance_type, snapshot.instance_type_names(), "run `eks-efa types` for those with EFA."
        )
        reason = "No region that was asked has such a type."
        raise Refusal.of("no-types-match", reason, fix, at=("TYPE",), value=instance_type)
    choices = rank(found, datetime.now(UTC))
    if as_json:
        show_json(report_json(found, choices, profile))
    else:
        show_report(found, choices, profile)
    if not is_complete:
        sys.exit(_INCOMPLETE)
    sys.exit(0 if choices else 1)
