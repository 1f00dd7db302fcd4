"""Finds the description among a stack's outputs, under whatever keys a program exported them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, NoReturn, TypeVar

from pydantic import ValidationError

from eks_efa.description.base import FORMAT_VERSION, Described
from eks_efa.description.cluster import Cluster, Inventory
from eks_efa.description.group import Group
from eks_efa.findings import KeyPath, Refusal
from eks_efa.migrations import upgrade_outputs

_Model = TypeVar("_Model", bound=Described)


class NewerFormat(Refusal):
    """A newer release wrote the description, in a format that this one cannot read."""


class _Part(NamedTuple):
    """What `Described.as_output` wrote, and where it is."""

    path: KeyPath
    fields: Mapping[str, Any]
    cluster_name: object  # The output of that name beside it.

    def repeats(self, other: _Part) -> bool:
        """Whether a program exported one cluster's `inventory` twice, with its name or without."""
        names = {name for name in (self.cluster_name, other.cluster_name) if isinstance(name, str)}
        return self.fields == other.fields and len(names) < 2

    def read(self, model: type[_Model]) -> _Model:
        try:
            return model.model_validate(self.fields)
        except ValidationError as error:
            first = error.errors()[0]
            fix = "run `pulumi up` with this release of eks-efa, and export the outputs again."
            _refuse((*self.path, *first["loc"]), f"{first['msg']}.", fix)


def read_outputs(outputs: object, *, size: int | None = None) -> Cluster:
    """Reads an `EfaCluster`'s outputs, and every `EfaNodeGroup`'s and `SharedStorage`'s.

    Args:
        outputs: Those of any release.
        size: The number of nodes in a group, for outputs of release 0.1, which did not store it.

    Raises:
        Refusal: There are none, they are of two clusters, or a newer release wrote them.
    """
    inventory: _Part | None = None
    groups: dict[str, Group] = {}
    components: list[Inventory] = []  # Of each SharedStorage and JobOperators.
    for part in _parts(outputs, (), None, size):
        match part.fields["describes"]:
            case "cluster" if inventory and not part.repeats(inventory):
                _refuse(part.path, "These are the outputs of a second cluster.", "pass only one cluster's.")
            case "cluster" if not (inventory and inventory.cluster_name):
                inventory = part
            case "storage" | "operators" if part.read(Inventory) not in components:
                components.append(part.read(Inventory))
            case "nodeGroup":
                group = part.read(Group)
                if groups.setdefault(group.name, group) != group:
                    reason = f"A second node group is named {group.name}."
                    _refuse(part.path, reason, "pass only one cluster's groups.")
    if not (inventory or groups):
        fix = "export the `outputs` of your EfaCluster or EfaNodeGroup. For secret ones, add --show-secrets."
        _refuse((), "The outputs describe no cluster and no node group.", fix)
    own = inventory.read(Inventory) if inventory else Inventory()
    together = {
        "name": inventory.cluster_name if inventory else None,
        "groups": groups,
        "claims": [claim for source in (own, *components) for claim in source.claims],
        "operators": [name for source in (own, *components) for name in source.operators],
        "workloads": [workload for source in (own, *components) for workload in source.workloads],
    }
    return Cluster.model_validate(dict(own) | together)


def _parts(value: object, path: KeyPath, cluster_name: object, size: int | None) -> Iterator[_Part]:
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _parts(item, (*path, index), None, size)
    if not isinstance(value, Mapping):
        return
    fields = upgrade_outputs(value, size)
    if not {"formatVersion", "describes"} <= fields.keys():
        for key, item in fields.items():
            yield from _parts(item, (*path, key), fields.get("clusterName"), size)
    elif fields["formatVersion"] == FORMAT_VERSION:
        yield _Part(path, fields, cluster_name)
    else:
        reason = f"A newer eks-efa wrote these outputs. This one reads format {FORMAT_VERSION} and older."
        at = (*path, "formatVersion")
        raise NewerFormat.of("outputs-file", reason, "upgrade eks-efa.", at=at)


def _refuse(path: KeyPath, reason: str, fix: str) -> NoReturn:
    raise Refusal.of("outputs-file", reason, fix, at=path)
