"""The keys of the autoscaler and the queue."""

from typing import Annotated

from pydantic import AfterValidator

from eks_efa.spec.base import Model, Token, Word, matching

_Duration = Annotated[
    Word,
    matching(
        r"(?=.*[1-9])([0-9]{1,4}h)?([0-9]{1,6}m)?([0-9]{1,6}s)?",
        "a duration above zero",
        "write it like 10m or 1h30m.",
    ),
]
_ChartVersion = Annotated[
    Word,
    matching(r"v?[0-9]{1,9}(\.[0-9]{1,9}){2}", "a version", "write it like 0.19.2."),
    AfterValidator(lambda text: text.removeprefix("v")),
]
Share = Annotated[
    Token,
    matching(r"(100(\.0{1,2})?|[0-9]{1,2}(\.[0-9]{1,2})?)%", "a percentage up to 100%", "write it like 50%."),
]


class Autoscaler(Model):
    """Cluster Autoscaler, for the groups with `size: {min, max}` and no others."""

    scale_down_after: _Duration = "10m"
    """How long a node is idle before it is removed, such as `10m` or `1h30m`."""


class Queue(Model):
    """Kueue, which starts a job once all its nodes fit in its namespace's quota."""

    borrow: bool = True
    """A namespace may use the nodes that others leave idle."""
    reclaim: bool = False
    """A namespace gets its share back by stopping jobs that borrowed it. Otherwise it waits for them."""
    priorities: bool = False
    """Jobs are `low`, `normal` or `high`. A higher one goes first, and may stop a lower of its namespace."""
    required: bool = False
    """In the queue's namespaces, a pod that bypasses it is refused if it could take a group's nodes."""
    version: _ChartVersion = "0.19.2"
    """The version of Kueue and its Helm chart."""
