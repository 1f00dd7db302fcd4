"""The keys for the control plane's logs."""

from typing import Annotated, Literal

from pydantic import AfterValidator

from eks_efa.findings import one_of
from eks_efa.spec.base import Choice, Count, Edit, Invalid, List, Model

LogType = Literal["api", "audit", "authenticator", "controllerManager", "scheduler"]

# fmt: off
RETENTION_DAYS = (
    1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365,
    400, 545, 731, 1096, 1827, 2192, 2557, 2922, 3288, 3653,
)
"""The only periods that CloudWatch Logs takes."""
# fmt: on


def _retention(days: int) -> int:
    if days not in RETENTION_DAYS:
        shorter = [period for period in RETENTION_DAYS if period < days][-1:]
        longer = [period for period in RETENTION_DAYS if period > days][:1]
        fix = f"use {one_of(shorter + longer)}, or leave it out to keep logs for ever."
        raise Invalid("CloudWatch Logs has no such retention period.", fix)
    return days


def _some_types(types: list[LogType]) -> list[LogType]:
    if not types:
        raise Invalid("With no type, nothing is logged.", "list some, or write logging: false.")
    return types


class Logging(Model):
    """The control plane's logs, in the CloudWatch group `/aws/eks/NAME/cluster`."""

    types: Annotated[List[Choice[LogType]], AfterValidator(_some_types)] = ["api", "audit", "authenticator"]
    """Of `api`, `audit`, `authenticator`, `controllerManager` and `scheduler`. Default: the first three."""
    retention_days: Annotated[Annotated[Count, AfterValidator(_retention)] | None, Edit.DELETES_DATA] = None
    """A period that CloudWatch takes, such as 30, 90 or 365. A shorter one deletes older logs. It needs
    the cluster's `name`. Default: logs never expire."""
