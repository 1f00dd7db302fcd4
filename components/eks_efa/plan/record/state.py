"""The resources in Pulumi's state, and those of one component."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from eks_efa.plan.record import entries

Outputs = Mapping[str, Any]


class Address(NamedTuple):
    """A URN without its stack and project, which a rename of the stack leaves as it is."""

    types: str  # Its parents' types and its own, joined by `$`.
    name: str

    @classmethod
    def of(cls, urn: str) -> Address:
        return cls(*urn.split("::", 3)[2:])


class StackState:
    """The resources of a stack."""

    def __init__(self, outputs_by_urn: Mapping[str, Outputs]) -> None:
        self._outputs = outputs_by_urn
        self._urns = {Address.of(urn): urn for urn in sorted(outputs_by_urn)}
        self._by_type: dict[str, list[Address]] = defaultdict(list)
        for address in self._urns:
            self._by_type[address.types.rpartition("$")[2]].append(address)

    @property
    def is_empty(self) -> bool:
        return not self._urns

    def types(self) -> list[str]:
        return list(self._by_type)

    def addresses_of(self, type_: str) -> list[Address]:
        return self._by_type.get(type_, [])

    def outputs(self, address: Address) -> Outputs | None:
        return self._outputs[self._urns[address]] if address in self._urns else None

    def of(self, component: Address) -> ComponentState:
        return ComponentState(self, component)


class ComponentState:
    """A URN does not name its parent, so a child is known by its types and by the start of its name."""

    def __init__(self, stack: StackState, component: Address) -> None:
        self.component, self._stack = component, stack
        siblings = stack.addresses_of(component.types.rpartition("$")[2])
        self._longer_names = [
            sibling.name
            for sibling in siblings
            if sibling.types == component.types
            and sibling != component
            and _is_under(sibling.name, component.name)
        ]
        self._found: dict[str, dict[str, Outputs]] = {}

    def __bool__(self) -> bool:
        """Whether the component has any resource in AWS or Kubernetes."""
        return any(self._children(""))

    def all(self, kind: str) -> dict[str, Outputs]:
        """The outputs of one kind, such as `NodeGroup`, by what follows the component's name in theirs."""
        if kind not in self._found:
            self._found[kind] = {
                self._suffix_of(child): self._stack.outputs(child) or {}
                for child in self._children(f":{kind}")
            }
        return self._found[kind]

    def _suffix_of(self, child: Address) -> str:
        return child.name.removeprefix(self.component.name).removeprefix("_")

    def _children(self, type_suffix: str) -> Iterator[Address]:
        for type_ in self._stack.types():
            if type_.startswith(("aws:", "kubernetes:")) and type_.endswith(type_suffix):
                yield from filter(self._is_child, self._stack.addresses_of(type_))

    def _is_child(self, address: Address) -> bool:
        prefix = f"{self.component.types}$"
        if not (_is_under(address.name, self.component.name) and address.types.startswith(prefix)):
            return False
        *parents, _ = address.types.removeprefix(prefix).split("$")
        is_below_ours = all(parent.startswith(("eks-efa:", "eks:")) for parent in parents)
        return is_below_ours and not any(_is_under(address.name, name) for name in self._longer_names)

    @property
    def cluster(self) -> Outputs:
        """The EKS cluster. Empty if there is none."""
        return next(iter(self.all("Cluster").values()), {})

    def namespaces(self) -> list[str]:
        made = self.all("Namespace").items()
        return [name for name, outputs in made if outputs.get("metadata", {}).get("name") == name]

    def storage(self, kind: str) -> dict[str, Outputs]:
        """File systems or links that the component made, by their key under `storage`."""
        found = (
            (re.fullmatch(r"storage-([^_]+)", name), outputs) for name, outputs in self.all(kind).items()
        )
        return {match[1]: outputs for match, outputs in found if match}

    def node_groups(self) -> dict[str, dict[str, Outputs]]:
        """The EKS node groups by their own name, under their group's. A lone group's name is empty."""
        found: dict[str, dict[str, Outputs]] = defaultdict(dict)
        for name, outputs in self.all("NodeGroup").items():
            found[re.sub(r"(^|_)cr-[0-9a-f]+$", "", name)][name] = outputs
        return found

    def stored_data(self) -> Iterator[entries.Item]:
        """The entries whose deletion cannot be undone."""
        yield from map(entries.namespace, self.namespaces())
        links = self.storage("DataRepositoryAssociation")
        for name, outputs in self.storage("LustreFileSystem").items():
            exports = bool(export_events(links.get(name, {})))
            yield (
                entries.file_system_id(name),
                entries.file_system(name, {}, int(outputs.get("storageCapacity", 0)), exports=exports),
            )
        for name, outputs in links.items():
            yield from entries.link(name, outputs["dataRepositoryPath"].rstrip("/"), export_events(outputs))


def export_events(link: Outputs) -> Iterable[str]:
    return ((link.get("s3") or {}).get("autoExportPolicy") or {}).get("events") or ()


def reservation_of(template: Outputs) -> str | None:
    """The id of the reservation that a launch template targets, or the ARN of its resource group."""
    target = (template.get("capacityReservationSpecification") or {}).get("capacityReservationTarget") or {}
    return target.get("capacityReservationId") or target.get("capacityReservationResourceGroupArn") or None


def _is_under(name: str, component: str) -> bool:
    # pulumi-eks joins with a hyphen.
    return name == component or name.startswith((f"{component}_", f"{component}-eks"))
