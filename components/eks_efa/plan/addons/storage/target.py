"""What shared storage is planned from."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from eks_efa.plan.facts import Facts
from eks_efa.plan.group.model import GroupPlan
from eks_efa.plan.refs import Ref
from eks_efa.spec import Network


class StorageTarget(NamedTuple):
    """The cluster that gets the storage: an `EfaCluster`, or one of the caller's."""

    facts: Facts
    namespaces: tuple[str, ...]
    groups: Sequence[GroupPlan]  # Without the system group.
    system: GroupPlan | None = None
    network: Network | None = None  # None for a cluster of the caller's.
    disk_key: str | Ref | None = None
    tags: Mapping[str, str] = {}
    suppress: tuple[str, ...] = ()

    @property
    def linux_groups(self) -> list[GroupPlan]:
        return [group for group in self.groups if group.node.is_linux]
