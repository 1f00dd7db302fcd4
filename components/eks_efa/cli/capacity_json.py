"""The report of `eks-efa capacity`, as JSON. Its keys are public."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from eks_efa.capacity import blocks
from eks_efa.capacity.choice import Choice, stack_config
from eks_efa.capacity.commands import block_to_buy, purchase_command, quota_commands
from eks_efa.capacity.model import (
    BlockOffer,
    QuotaRoom,
    Region,
    Request,
    Reservation,
    Survey,
    Zone,
    known,
)


def report_json(survey: Survey, choices: Sequence[Choice], profile: str | None) -> dict[str, Any]:
    request, block = survey.request, block_to_buy(choices)
    is_complete = not any(region.unknown for region in survey.regions)
    purchase = purchase_command(block.region.name, block.offer, profile) if block and block.offer else None
    return {
        "ok": bool(choices) and is_complete,
        "complete": is_complete,
        "account": survey.account,
        "instanceType": request.instance_type,
        "nodes": request.nodes,
        "days": request.days,
        "blockDays": blocks.block_days(request) if blocks.fits_a_block(request) else None,
        "regions": {region.name: _region_json(region) for region in survey.regions},
        "best": _choice_json(choices[0], request) if choices else None,
        "purchaseCommand": purchase,
        "quotaCommands": quota_commands(survey, choices, profile),
    }


def _choice_json(choice: Choice, request: Request) -> dict[str, Any]:
    return {
        "kind": choice.kind,
        "region": choice.region.name,
        "zone": choice.zone.id,
        "reservationId": choice.reservation and choice.reservation.id,
        "offeringId": choice.offer and choice.offer.id,
        "config": stack_config(choice, request),
    }


def _region_json(region: Region) -> dict[str, Any]:
    return {
        "onDemandQuota": _room_json(known(region.on_demand)),
        "spotQuota": _room_json(known(region.spot)),
        "zones": {zone.id: _zone_json(zone) for zone in region.zones},
        "unknown": [{"action": missing.action, "reason": missing.reason} for missing in region.unknown],
    }


def _room_json(room: QuotaRoom | None) -> dict[str, Any] | None:
    if not room:
        return None
    return {"code": room.quota.code, "vcpus": room.limit, "usedVcpus": room.used, "nodes": room.nodes}


def _zone_json(zone: Zone) -> dict[str, Any]:
    reservations, offers = known(zone.reservations), known(zone.block_offers)
    return {
        "name": zone.name,
        "offered": known(zone.is_offered),
        "reservations": reservations and [_reservation_json(reservation) for reservation in reservations],
        "blockOffers": offers and [_offer_json(offer) for offer in offers],
        "spotScore": known(zone.spot_score),
    }


def _reservation_json(reservation: Reservation) -> dict[str, Any]:
    return {
        "id": reservation.id,
        "unused": reservation.unused,
        "block": reservation.is_block,
        "active": reservation.is_active,
        "start": reservation.start and reservation.start.isoformat(),
        "end": reservation.end and reservation.end.isoformat(),
        "placementGroup": reservation.placement_group,
        "obstacle": reservation.obstacle,
    }


def _offer_json(offer: BlockOffer) -> dict[str, Any]:
    return offer._asdict() | {"start": offer.start.isoformat(), "end": offer.end.isoformat()}
