"""AWS's list prices, in US dollars an hour."""

from __future__ import annotations

import json
from functools import cache
from typing import Any

from eks_efa.package_files import read_package_file

REGION = "us-east-1"  # The only one with a price for everything. Some others have instances' prices.
HOURS_PER_MONTH = 730  # As in AWS's own calculator.

# From AWS's pricing pages. The refresh script rewrites the instances' prices only.
CONTROL_PLANE = 0.10
EXTENDED_SUPPORT = 0.50  # On top of the control plane.
NAT_GATEWAY = 0.045
PUBLIC_ADDRESS = 0.005
INTERFACE_ENDPOINT = 0.01  # In each zone.

# A month, for each GiB, and for each MiB/s above the baseline.
_GP3_GIB = 0.08
_GP3_MIBPS = 0.04
_GP3_BASE_MIBPS = 125
_LUSTRE_GIB = {None: 0.14, 125: 0.145, 250: 0.21, 500: 0.34, 1000: 0.60}


@cache
def bundled() -> dict[str, Any]:
    """The instances' prices, as scripts/refresh_catalog.py writes them."""
    return dict(json.loads(read_package_file("catalog/data/prices.json")))


def date() -> str:
    """The day of the instances' prices."""
    return str(bundled()["date"])


def on_demand(instance_type: str, region: str = REGION) -> float | None:
    """The price of one Linux instance. None if the region's price list lacks the type."""
    price: float | None = bundled()["rows"].get(instance_type, {}).get(region)
    return price


def list_for(region: str | None) -> str:
    """The region whose instance prices stand for this one's: itself, if they are bundled."""
    return region if region and region in bundled()["regions"] else REGION


def gp3(gib: int, throughput_mibps: int | None = None) -> float:
    """The price of one gp3 volume."""
    extra_mibps = max((throughput_mibps or 0) - _GP3_BASE_MIBPS, 0)
    return (gib * _GP3_GIB + extra_mibps * _GP3_MIBPS) / HOURS_PER_MONTH


def lustre(gib: int, throughput_per_tib: int | None) -> float | None:
    """The price of an FSx for Lustre file system: `PERSISTENT_2`, or scratch if it has no throughput tier."""
    monthly = _LUSTRE_GIB.get(throughput_per_tib)
    return None if monthly is None else gib * monthly / HOURS_PER_MONTH
