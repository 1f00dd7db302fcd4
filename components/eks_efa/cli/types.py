"""`eks-efa types`."""

from __future__ import annotations

from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any

import click

from eks_efa.cli.output import JSON_OPTION, show_json, show_table
from eks_efa.findings import Refusal, suggest

if TYPE_CHECKING:
    from eks_efa.catalog.hardware import InstanceType


@click.command(short_help="List the instance types that have EFA.")
@click.argument("pattern", default="")
@click.option("--region", help="Only types that this region offers, and its zones.")
@JSON_OPTION
def types(pattern: str, region: str | None, as_json: bool) -> None:
    """List the instance types that have EFA, from the bundled snapshot.

    PATTERN is the start of a name, or a glob. An offering is no promise of free
    capacity. Prices are on demand, for Linux. Exits with 1 if nothing matches.

    \b
    Examples:
      eks-efa types hpc7g
      eks-efa types 'p*.48xlarge' --region us-east-2
    """
    from eks_efa.catalog import prices, snapshot

    regions = [region.strip().lower()] if region else snapshot.regions()
    if region and regions[0] not in snapshot.regions():
        fix = f"leave out --region, or use one that it has: {', '.join(snapshot.regions())}."
        raise _no_match("--region", region, "The snapshot has no offerings there.", fix)
    glob = pattern.strip().lower() + ("" if set(pattern) & set("*?[") else "*")
    matching = [listed for listed in snapshot.efa_types() if fnmatchcase(listed.name, glob)]
    if not matching:
        names = {name for listed in snapshot.efa_types() for name in (listed.name, listed.family)}
        fix = suggest(pattern, names, "run `eks-efa types` for all of them.")
        raise _no_match("PATTERN", pattern, "No type with EFA matches.", fix)
    price_region = prices.list_for(regions[0] if region else None)
    rows = [_row(listed, regions, price_region) for listed in matching]
    rows = [row for row in rows if row["zones"] or not (region and row["zonesKnown"])]
    if not rows:
        reason = f"{region} offers no type with EFA that matches."
        raise _no_match("PATTERN", pattern, reason, "leave out --region to see where it is.")
    if as_json:
        show_json(rows)
    else:
        heads = ("Type", "Cards", "EFAs", "Gbps", "Accelerators", "Zones", "USD/h")
        show_table(heads, [_cells(row) for row in rows], f"on demand in {price_region}, {prices.date()}")


def _no_match(argument: str, value: str, reason: str, fix: str) -> Refusal:
    return Refusal.of("no-types-match", reason, fix, at=(argument,), value=value)


def _row(listed: InstanceType, regions: list[str], price_region: str) -> dict[str, Any]:
    from eks_efa.catalog import prices, snapshot

    zones = {region: snapshot.zones_offering(listed.name, region) for region in regions}
    return {
        "name": listed.name,
        "architecture": listed.architecture,
        "cards": len(listed.cards),
        "efas": listed.default_efas,
        "bandwidth": listed.bandwidth,
        "accelerator": listed.accelerator._asdict() if listed.accelerator else None,
        "purchaseOptions": listed.purchase_options,
        "zones": {region: ids for region, ids in zones.items() if ids},
        "zonesKnown": None not in zones.values(),
        "pricePerHour": prices.on_demand(listed.name, price_region),
        "priceRegion": price_region,
        "priceDate": prices.date(),
    }


def _cells(row: dict[str, Any]) -> list[str]:
    accelerator, zones = row["accelerator"], [zone for ids in row["zones"].values() for zone in ids]
    many = f"{len(zones)} in {len(row['zones'])} regions"
    return [
        row["name"],
        str(row["cards"]),
        str(row["efas"]),
        row["bandwidth"].removesuffix(" Gbps"),
        f"{accelerator['devices']} {accelerator['model']}" if accelerator else "-",
        many if len(zones) > 6 and len(row["zones"]) > 1 else " ".join(zones) or "not known",
        "unknown" if row["pricePerHour"] is None else f"{row['pricePerHour']:.2f}",
    ]
