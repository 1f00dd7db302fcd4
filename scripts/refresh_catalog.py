"""Rewrites the catalog's generated data: `python scripts/refresh_catalog.py moto|ec2|prices`.

`moto` reads the copy of EC2's answers that the installed moto ships. `ec2` asks EC2 itself, in every
region that your credentials reach. `prices` reads on-demand prices from the Price List API.
"""

from __future__ import annotations

import gzip
import itertools
import json
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import click

from eks_efa.catalog import prices

DATA = Path(__file__).parents[1] / "components/eks_efa/catalog/data"

# Bare metal is listed apart, and under dedicated tenancy.
_PRODUCTS = (
    {"productFamily": "Compute Instance", "tenancy": "Shared"},
    {"productFamily": "Compute Instance (bare metal)", "tenancy": "Dedicated"},
)


@dataclass(frozen=True)
class Dump:
    """EC2's answers, as EC2 words them."""

    source: str
    instance_types: Mapping[str, Any]
    offerings: Mapping[str, list[dict[str, str]]]


def from_moto() -> Dump:
    moto = distribution("moto")
    resources = Path(str(moto.locate_file("moto/ec2/resources")))
    offerings = sorted(resources.glob("instance_type_offerings/availability-zone-id/*.json.gz"))
    return Dump(
        f"The Amazon EC2 API, as recorded by moto {moto.version} (github.com/getmoto/moto, Apache-2.0)",
        json.loads(gzip.decompress((resources / "instance_types.json.gz").read_bytes())),
        {path.name.split(".")[0]: json.loads(gzip.decompress(path.read_bytes())) for path in offerings},
    )


def from_ec2(session: Any) -> Dump:
    instance_types, offerings = {}, {}
    for region in session.client("ec2").describe_regions()["Regions"]:
        ec2 = session.client("ec2", region_name=region["RegionName"])
        for item in ec2.get_paginator("describe_instance_types").paginate().search("InstanceTypes"):
            instance_types[item["InstanceType"]] = item
        pages = ec2.get_paginator("describe_instance_type_offerings").paginate(
            LocationType="availability-zone-id"
        )
        offerings[region["RegionName"]] = list(pages.search("InstanceTypeOfferings"))
    return Dump("The Amazon EC2 API", instance_types, offerings)


def read_prices(session: Any, region: str = prices.REGION) -> dict[str, float]:
    """The on-demand price of each type with Linux, in US dollars an hour."""
    terms = {
        "regionCode": region,
        "operatingSystem": "Linux",
        "preInstalledSw": "NA",
        "capacitystatus": "Used",
        "marketoption": "OnDemand",  # Without it, Capacity Blocks match too, at a price of 0.
    }
    paginator = session.client("pricing", region_name="us-east-1").get_paginator("get_products")
    found: dict[str, float] = {}
    for kind in _PRODUCTS:
        filters = [
            {"Type": "TERM_MATCH", "Field": name, "Value": value} for name, value in (terms | kind).items()
        ]
        for text in paginator.paginate(ServiceCode="AmazonEC2", Filters=filters).search("PriceList"):
            product = json.loads(text)
            if price := _hourly_price(product):
                found.setdefault(product["product"]["attributes"]["instanceType"], price)
    if not found:
        raise click.ClickException(f"AWS returned no price for {region}, so nothing was written.")
    return found


def _hourly_price(product: Mapping[str, Any]) -> float:
    """0 if the product has no on-demand price."""
    offers = product["terms"].get("OnDemand", {}).values()
    rates = (rate for offer in offers for rate in offer["priceDimensions"].values())
    return max((float(rate["pricePerUnit"]["USD"]) for rate in rates), default=0)


def render_prices(by_region: Mapping[str, Mapping[str, float]], day: date) -> dict[str, str]:
    rows: dict[str, dict[str, float]] = defaultdict(dict)
    for region, by_type in by_region.items():
        for name, price in by_type.items():
            rows[name][region] = price
    head = {"source": "The AWS Price List API", "date": day.isoformat(), "regions": list(by_region)}
    lines = ",\n".join(f"{_json(name)}:{_json(rows[name])}" for name in sorted(rows))  # For short diffs.
    return {"prices.json": f'{_json(head).removesuffix("}")},"rows":{{\n{lines}\n}}}}\n'}


def render(dump: Dump) -> dict[str, str]:
    """The text of each data file."""
    instance_types = {name: _instance_type(raw) for name, raw in dump.instance_types.items()}
    offerings = {region: _by_zones(rows) for region, rows in dump.offerings.items() if rows}
    return {
        "instance_types.tsv": _table(dump.source, instance_types),
        "offerings.tsv": _table(dump.source, offerings),
    }


def _instance_type(raw: Mapping[str, Any]) -> dict[str, Any]:
    network, storage = raw["NetworkInfo"], raw.get("InstanceStorageInfo", {})
    cards = [
        [card["MaximumNetworkInterfaces"], card.get("InterfaceTypes", ["interface"])]
        for card in sorted(network["NetworkCards"], key=lambda card: card["NetworkCardIndex"])
    ]
    return {
        "architecture": raw["ProcessorInfo"]["SupportedArchitectures"][-1],  # After i386, if that is there.
        "vcpus": raw["VCpuInfo"]["DefaultVCpus"],
        "memory_mib": raw["MemoryInfo"]["SizeInMiB"],
        "cards": [[len(list(run)), *card] for card, run in itertools.groupby(cards)],
        "max_efas": network.get("EfaInfo", {}).get("MaximumEfaInterfaces", 0),
        "addresses_per_interface": network["Ipv4AddressesPerInterface"],
        "bandwidth": _bandwidth(network["NetworkPerformance"]),
        "accelerator": _accelerator(raw),
        "nvme_gb": storage["TotalSizeInGB"] if storage.get("NvmeSupport") == "required" else 0,
        "purchase_options": sorted(raw["SupportedUsageClasses"]),
        "cluster_placement": "cluster" in raw.get("PlacementGroupInfo", {}).get("SupportedStrategies", []),
        "card_bandwidth": _bandwidth(network["NetworkCards"][0]["NetworkPerformance"]) if cards[1:] else None,
        "threads_per_core": raw["VCpuInfo"]["DefaultThreadsPerCore"],
        "has_cpu_options": "ValidThreadsPerCore" in raw["VCpuInfo"],
        "ebs_mbps": int(raw["EbsInfo"].get("EbsOptimizedInfo", {}).get("MaximumThroughputInMBps", 0)) or None,
    }


def _bandwidth(text: str) -> str:
    """EC2 gives some as a total, and others card by card: `16x 200 Gigabit`."""
    total = re.sub(r"([0-9]+)x ([0-9]+)", lambda match: str(int(match[1]) * int(match[2])), text)
    return total.replace("Gigabit", "Gbps")


# Where EC2 lists each kind of accelerator. inf1 is under both Neuron and inference.
_ACCELERATORS = (
    ("NeuronInfo", "NeuronDevices", "neuron"),
    ("GpuInfo", "Gpus", None),
    ("InferenceAcceleratorInfo", "Accelerators", None),
    ("FpgaInfo", "Fpgas", None),
    ("MediaAcceleratorInfo", "Accelerators", None),
)


def _accelerator(raw: Mapping[str, Any]) -> list[Any] | None:
    for section, key, kind in _ACCELERATORS:
        for device in raw.get(section, {}).get(key, []):
            # A fraction of a GPU is listed with a count of 0.
            return [kind or device["Manufacturer"].lower(), device["Name"], device["Count"] or 1]
    return None


def _by_zones(rows: list[dict[str, str]]) -> dict[str, list[str]]:
    """Most types share their set of zones, so each set is written once: `zone zone ...`."""
    zones = defaultdict(set)
    for row in rows:
        zones[row["InstanceType"]].add(row["Location"])
    types = defaultdict(list)
    for name in sorted(zones):
        types[" ".join(sorted(zones[name]))].append(name)
    return types


def _table(source: str, rows: Mapping[str, object]) -> str:
    """A line with the source, and then each row's key, a tab and its JSON."""
    lines = (f"{key}\t{_json(rows[key])}\n" for key in sorted(rows))
    return f"# {source}\n{''.join(lines)}"


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


@click.command(help=__doc__)
@click.argument("source", type=click.Choice(["moto", "ec2", "prices"]))
@click.option("--region", multiple=True, help="With `prices`: a region to add to those that are bundled.")
def main(source: str, region: tuple[str, ...]) -> None:
    import boto3

    if source == "prices":
        regions = [*prices.bundled()["regions"], *region]
        by_region = {name: read_prices(boto3.Session(), name) for name in dict.fromkeys(regions)}
        files = render_prices(by_region, datetime.now(UTC).date())
    else:
        files = render(from_moto() if source == "moto" else from_ec2(boto3.Session()))
    for name, text in files.items():
        (DATA / name).write_text(text)
        click.echo(f"Wrote {DATA / name}")


if __name__ == "__main__":
    main()
