"""Which of EC2's vCPU quotas an instance type counts against."""

from __future__ import annotations

import re
from typing import NamedTuple


class Quota(NamedTuple):
    code: str
    name: str


# The letters that start a family's name: Service Quotas' word for them, and its On-Demand and Spot codes.
_CLASSES = {
    ("a", "c", "d", "h", "i", "im", "is", "m", "r", "t", "z"): (
        "Standard (A, C, D, H, I, M, R, T, Z)",
        "L-1216C47A",
        "L-34B43A08",
    ),
    ("dl",): ("DL", "L-6E869C2A", "L-85EED4F7"),
    ("f",): ("F", "L-74FC7D96", "L-88CF9481"),
    ("g", "gr", "vt"): ("G and VT", "L-DB2E81BA", "L-3819A6DF"),
    ("hpc",): ("HPC", "L-F7808C92", None),
    ("inf",): ("Inf", "L-1945791B", "L-B5D1601B"),
    ("p",): ("P", "L-417A185B", "L-7212CCBC"),
    ("trn",): ("Trn", "L-2C3B7624", "L-6B0D517C"),
    ("u",): ("High Memory", "L-43DA4232", None),
    ("x",): ("X", "L-7295265B", "L-E3A00192"),
}


def vcpu_quota(instance_type: str, *, spot: bool) -> Quota | None:
    letters = re.split(r"[^a-z]", instance_type)[0]
    for prefixes, (name, on_demand_code, spot_code) in _CLASSES.items():
        if letters in prefixes and not spot:
            return Quota(on_demand_code, f"Running On-Demand {name} instances")
        if letters in prefixes and spot_code:
            return Quota(spot_code, f"All {name} Spot Instance Requests")
    return None
