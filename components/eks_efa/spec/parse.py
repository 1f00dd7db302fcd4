"""Reads a spec, and keeps what is sound in a faulty one so that the plan can check that too."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from pydantic import ValidationError
from pydantic.alias_generators import to_camel

from eks_efa.findings import Finding, KeyPath, Refusal
from eks_efa.spec.base import Model
from eks_efa.spec.cluster import ClusterSpec
from eks_efa.spec.errors import as_finding
from eks_efa.spec.group import NodeGroupSpec
from eks_efa.spec.keys import keys_of

_M = TypeVar("_M", bound=Model)

# They stand in for required keys that are faulty. Every system exists on 1.32.
_STAND_INS: dict[type[Model], dict[str, object]] = {
    ClusterSpec: {"version": "1.32"},
    NodeGroupSpec: {"instanceType": "?", "size": 0},
}
# Findings on these keys may be false while the key that they depend on is faulty.
_DEPENDANTS = {
    "capacity": {"placementGroup", "size"},
    "efa": {"instanceType", "placementGroup", "zone", "kubelet", "plugins"},
    "gpu": {"plugins"},
    "image": {"os", "bottlerocket"},
    "network": {"size"},
    "os": {"bottlerocket", "efa", "image", "instanceType", "plugins", "script", "zone"},
    "registries": {"plugins"},
    "version": {"os", "release", "version"},
}


@dataclass(frozen=True)
class Parsed(Generic[_M]):
    """A spec without its faulty keys, and the findings on those."""

    spec: _M
    findings: tuple[Finding, ...] = ()
    _dropped: tuple[KeyPath, ...] = ()

    def with_findings(self, planned: Iterable[Finding]) -> list[Finding]:
        """Adds the plan's findings, less those that merely follow from a faulty key."""
        return [*self.findings, *(finding for finding in planned if not self._follows(finding.path))]

    def _follows(self, path: KeyPath) -> bool:
        for *owner, key in self._dropped:
            below = path[len(owner) :] if list(path[: len(owner)]) == owner else ()
            if below[:1] == (key,) or _DEPENDANTS.get(str(key), set()).intersection(below):
                return True
        return False


def validate(model: type[_M], data: object) -> tuple[_M | None, list[Finding]]:
    try:
        return model.model_validate(data), []
    except ValidationError as error:
        return None, [as_finding(details, model) for details in error.errors()]


def parse(model: type[_M], data: object) -> Parsed[_M]:
    """Reads a ClusterSpec or a NodeGroupSpec.

    Raises:
        Refusal: The input is not even a mapping.
    """
    valid, findings = validate(model, data)
    if valid:
        return Parsed(valid)
    if not isinstance(data, Mapping):
        raise Refusal(findings)
    sound, dropped = _prune(model, data, [finding.path for finding in findings])
    spec = model.model_validate(sound)
    return Parsed(spec, tuple(_name_group(finding, spec) for finding in findings), tuple(dropped))


def _prune(model: type[Model], data: object, faults: list[KeyPath]) -> tuple[dict[str, Any], list[KeyPath]]:
    """Drops each faulty key. The list of groups is pruned group by group, keeping their indices."""
    keys = keys_of(model)
    if not isinstance(data, Mapping):
        return dict(_STAND_INS[model]), [(key,) for key in keys]
    given = {to_camel(key) if key in model.model_fields else key: value for key, value in data.items()}
    sound = {key: value for key, value in given.items() if key in keys and value is not None}
    dropped: list[KeyPath] = []
    for key in dict.fromkeys(path[0] for path in faults if path[0] in keys):
        if key == "nodeGroups" and isinstance(sound.get(key), list | tuple) and len(given) == len(data):
            groups = sound[key] = list(sound[key])
            for index in dict.fromkeys(path[1] for path in faults if path[0] == key):
                inside = [path[2:] for path in faults if path[:2] == (key, index)]
                groups[int(index)], lost = _prune(NodeGroupSpec, groups[int(index)], inside)
                dropped += [(key, index, *path) for path in lost]
        else:
            sound.pop(key, None)
            dropped.append((key,))
    return _STAND_INS[model] | sound, dropped


def _name_group(finding: Finding, spec: Model) -> Finding:
    match spec, finding.path:
        case ClusterSpec(node_groups=groups), ("nodeGroups", int(index), *_) if index < len(groups):
            return replace(finding, group=groups[index].name)
    return finding
