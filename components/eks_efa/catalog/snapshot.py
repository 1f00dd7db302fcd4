"""The bundled snapshot of EC2's instance types and zone offerings."""

from __future__ import annotations

import json
from functools import cache

from eks_efa.catalog.corrections import MISSING, corrected
from eks_efa.catalog.hardware import Accelerator, Card, InstanceType
from eks_efa.package_files import read_package_file


@cache
def _rows(table: str) -> dict[str, str]:
    """A table that scripts/refresh_catalog.py writes. Its JSON stays text, as most rows are never read."""
    _source, *lines = read_package_file(f"catalog/data/{table}.tsv").splitlines()
    return dict(line.split("\t") for line in lines)


def instance_type_names() -> list[str]:
    return sorted(_rows("instance_types").keys() | MISSING.keys())


@cache
def instance_type(name: str) -> InstanceType | None:
    if name not in _rows("instance_types"):
        return MISSING.get(name)
    row = json.loads(_rows("instance_types")[name])
    typed = {
        "cards": tuple(
            Card(slots, tuple(types)) for count, slots, types in row["cards"] for _ in range(count)
        ),
        "accelerator": row["accelerator"] and Accelerator(*row["accelerator"]),
        "purchase_options": tuple(row["purchase_options"]),
    }
    return corrected(InstanceType(name=name, **row | typed))


def efa_types() -> list[InstanceType]:
    """Every type with EFA, by family and then by size."""
    found = (listed for name in instance_type_names() if (listed := instance_type(name)) and listed.max_efas)
    return sorted(found, key=lambda listed: (listed.family, listed.vcpus, listed.name))


def efa_sizes(family: str) -> list[str]:
    return [listed.name for listed in efa_types() if listed.family == family]


@cache
def _offerings(region: str) -> dict[tuple[str, ...], list[str]]:
    """The region's types, by the ids of the zones that offer them."""
    groups = json.loads(_rows("offerings").get(region, "{}"))
    return {tuple(ids.split()): types for ids, types in groups.items()}


def regions() -> list[str]:
    """The regions whose offerings are in the snapshot."""
    return sorted(_rows("offerings"))


@cache
def zones(region: str) -> tuple[str, ...]:
    """The region's zone ids, or none if the snapshot lacks the region."""
    return tuple(sorted({zone for ids in _offerings(region) for zone in ids}))


@cache
def zones_offering(name: str, region: str) -> tuple[str, ...] | None:
    """The ids of the region's zones that offer a type. None if the snapshot cannot say."""
    if not _offerings(region) or name not in _rows("instance_types"):
        return None
    return next((ids for ids, types in _offerings(region).items() if name in types), ())


def regions_offering(name: str) -> dict[str, tuple[str, ...]]:
    """Each with the ids of its zones that offer the type."""
    return {region: ids for region in regions() if (ids := zones_offering(name, region))}
