"""The report of `eks-efa capacity` as text."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from eks_efa.capacity import blocks
from eks_efa.capacity.choice import BLOCK_ID, Choice, stack_config
from eks_efa.capacity.commands import block_to_buy, purchase_command, quota_commands
from eks_efa.capacity.model import (
    BlockOffer,
    QuotaRoom,
    Region,
    Reservation,
    Survey,
    Unknown,
    Zone,
    known,
)
from eks_efa.catalog import snapshot
from eks_efa.cli.output import Line, Row, bullet, plural, show, show_file, show_table
from eks_efa.findings import one_of
from eks_efa.status.words import when
from eks_efa.yaml_file.dump import StackDumper, dump_documents

_T = TypeVar("_T")

_HEADS = ("Zone", "Name", "Offered", "Unused reserved", "Block offers", "Spot score")
_OFFERS_SHOWN = 3  # For each zone. The JSON has them all.
_EXPLANATIONS = {
    "on-demand": "EC2 does not say whether it has them. With `reserve`, you get all the nodes or none.",
    "spot": "EC2 can take Spot nodes back with two minutes' notice.",
    "block": f"Buy the block first, and write the id that the command prints in place of {BLOCK_ID}.",
    "reservation": "It is paid for already.",
}


def show_report(survey: Survey, choices: Sequence[Choice], profile: str | None) -> None:
    request = survey.request
    period = f" for {plural(request.days, 'day')}" if request.days else ""
    show([(f"{request.nodes} x {request.instance_type}{period}, in account {survey.account}", "bold")])
    for region in survey.regions:
        if region.zones or region.unknown:
            _show_region(region)
    notes = list(_notes(survey))
    show([*([""] if notes else []), *notes, *_best_lines(choices)])
    if choices:
        show_file(dump_documents([{"config": stack_config(choices[0], request)}], StackDumper))
    for title, command in _commands(survey, choices, profile):
        show([(f"\n{title}", "bold")])
        show_file(f"{command}\n")  # Never wrapped, so that it can be pasted.


def _show_region(region: Region) -> None:
    rooms = (("On-Demand", region.on_demand), ("Spot", region.spot))
    show(
        [
            (f"\n{region.name}", "bold"),
            *(Row(f"  {name:<11}", _cell(room, _room)) for name, room in rooms if room),
        ]
    )
    if region.zones:
        show_table(_HEADS, [_cells(zone) for zone in region.zones])
    show(line for zone in region.zones for line in _zone_details(zone))
    show(bullet(f"Unknown, from {missing.action}: {missing.reason}.", "yellow") for missing in region.unknown)


def _cell(answer: _T | Unknown | None, describe: Callable[[_T], object]) -> str:
    return "unknown" if isinstance(answer, Unknown) else "-" if answer is None else str(describe(answer))


def _room(room: QuotaRoom) -> str:
    return f"quota for {plural(room.nodes, 'more node')}: {room.used:,} of {room.limit:,} vCPUs are in use"


def _cells(zone: Zone) -> list[str]:
    return [
        zone.id,
        zone.name or "unknown",
        _cell(zone.is_offered, lambda is_offered: "yes" if is_offered else "no"),
        _cell(zone.reservations, lambda found: sum(reservation.unused for reservation in found)),
        _cell(zone.block_offers, len),
        _cell(zone.spot_score, lambda score: f"{score}/10"),
    ]


def _zone_details(zone: Zone) -> Iterator[Line]:
    for reservation in known(zone.reservations) or ():
        obstacle = f", but {reservation.obstacle}" if reservation.obstacle else ""
        yield bullet(f"{zone.id}: {_reservation(reservation)}{obstacle}.")
    for offer in (known(zone.block_offers) or ())[:_OFFERS_SHOWN]:
        yield bullet(f"{zone.id}: a block on offer, {_offer(offer)}.")


def _reservation(reservation: Reservation) -> str:
    start = "" if reservation.is_active or not reservation.start else f" from {when(reservation.start)}"
    end = f" until {when(reservation.end)}" if reservation.end else ""
    kind = "the Capacity Block" if reservation.is_block else "the reservation"
    return f"{kind} {reservation.id} has {reservation.unused} unused{start}{end}"


def _offer(offer: BlockOffer) -> str:
    hourly = offer.fee / offer.nodes / ((offer.end - offer.start).total_seconds() / 3600)
    price = f"{offer.fee:,.2f} {offer.currency} ({hourly:,.2f} a node an hour)"
    return f"{plural(offer.nodes, 'node')} from {when(offer.start)} to {when(offer.end)} for {price}"


def _notes(survey: Survey) -> Iterator[str]:
    request, regions = survey.request, survey.regions
    zones = [zone for region in regions for zone in region.zones]
    if lacking := [region.name for region in regions if not region.zones and not region.unknown]:
        yield f"It is not offered in {one_of(lacking)}."
    elsewhere = snapshot.regions_offering(request.instance_type).keys() - {region.name for region in regions}
    if elsewhere and not any(zone.is_offered is True for zone in zones):
        yield f"The bundled snapshot lists it in {', '.join(sorted(elsewhere))}. Ask there with --region."
    if any("capacity-block" in region.hardware.purchase_options for region in regions if region.hardware):
        if not blocks.fits_a_block(request):
            yield f"A Capacity Block has at most {blocks.MOST_NODES} nodes and {blocks.MOST_DAYS} days."
        elif (days := blocks.block_days(request)) != request.days:
            yield f"The offers are for blocks of {plural(days, 'day')}. See --days."
    if any(known(zone.spot_score) for zone in zones):
        yield "AWS scores a single type low, so use the Spot scores only to compare zones."


def _best_lines(choices: Sequence[Choice]) -> Iterator[Line]:
    if not choices:
        yield "\nNo way to get them was found.", "bold red"
        return
    best = choices[0]
    way = {"on-demand": "On-Demand nodes", "spot": "Spot nodes", "block": "a Capacity Block"}.get(best.kind)
    way = _reservation(best.reservation) if best.reservation else way
    yield f"\nBest choice, in {best.zone.id}: {way}.", "bold green"
    yield _EXPLANATIONS[best.kind] + ("" if best.is_sure_of_quota else " The room in the quota is unknown.")
    if best.reservation and not (best.reservation.is_active or best.reservation.is_block):
        yield "Deploy the group with `size: 0` until it starts."
    yield ""


def _commands(survey: Survey, choices: Sequence[Choice], profile: str | None) -> Iterator[tuple[str, str]]:
    for region, command in quota_commands(survey, choices, profile).items():
        yield f"To ask for the On-Demand quota that they need in {region}:", command
    if (block := block_to_buy(choices)) and block.offer:
        title = f"To buy the block in {block.zone.id}, {_offer(block.offer)}. A purchase cannot be cancelled:"
        yield title, purchase_command(block.region.name, block.offer, profile)
