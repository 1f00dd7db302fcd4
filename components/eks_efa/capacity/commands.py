"""The `aws` commands that would buy a block or raise a quota. They are printed, and never run."""

from __future__ import annotations

import shlex
from collections.abc import Sequence

from eks_efa.capacity.choice import Choice
from eks_efa.capacity.model import BlockOffer, QuotaRoom, Survey, known


def quota_commands(survey: Survey, choices: Sequence[Choice], profile: str | None) -> dict[str, str]:
    """For each region that offers the type on demand, if only quotas stand in the way everywhere."""
    if any(choice.kind in ("reservation", "on-demand") and choice.is_sure_of_quota for choice in choices):
        return {}
    return {
        region.name: _quota_command(region.name, room, survey.request.nodes, profile)
        for region in survey.regions
        if (room := known(region.on_demand)) and any(zone.is_offered is True for zone in region.zones)
    }


def block_to_buy(choices: Sequence[Choice]) -> Choice | None:
    """None where the account has the nodes already."""
    if choices and choices[0].reservation:
        return None
    return next((choice for choice in choices if choice.offer), None)


def purchase_command(region: str, offer: BlockOffer, profile: str | None) -> str:
    """It prints the id that takes the place of `BLOCK_ID`."""
    return aws_command(
        "ec2 purchase-capacity-block",
        region=region,
        profile=profile,
        capacity_block_offering_id=offer.id,
        instance_platform="Linux/UNIX",
        query="CapacityReservation.CapacityReservationId",
        output="text",
    )


def _quota_command(region: str, room: QuotaRoom, nodes: int, profile: str | None) -> str:
    """It asks for a quota that has room for the nodes."""
    return aws_command(
        "service-quotas request-service-quota-increase",
        region=region,
        profile=profile,
        service_code="ec2",
        quota_code=room.quota.code,
        desired_value=str(room.used + nodes * room.vcpus_per_node),
    )


def aws_command(command: str, **options: str | None) -> str:
    """A command line for the AWS CLI. An option that is None is left out."""
    words = [
        word for name, value in options.items() if value for word in (f"--{name.replace('_', '-')}", value)
    ]
    return f"aws {command} {shlex.join(words)}"
