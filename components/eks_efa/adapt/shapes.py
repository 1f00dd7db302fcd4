"""Refuses a manifest in which a key that `adapt` edits has the wrong type."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from eks_efa.adapt.keys import Key
from eks_efa.findings import Finding
from eks_efa.jobs.manifests import PREFERRED

# A mapping lists the keys that matter, and a list has the shape of its items.
METADATA = {"metadata": {"labels": {}, "annotations": {}, "namespace": ""}}
_CONTAINER = {
    "command": [""],
    "args": [""],
    "env": [{"name": "", "value": ""}],
    "ports": [{}],
    "resources": {"limits": {}, "requests": {}},
    "securityContext": {"capabilities": {"add": [""], "drop": [""]}, "seccompProfile": {}},
    "volumeMounts": [{"name": "", "mountPath": ""}],
}
POD = {
    "affinity": {"podAffinity": {PREFERRED: [{}]}},
    "containers": [_CONTAINER],
    "initContainers": [_CONTAINER],
    "nodeSelector": {},
    "securityContext": {"seccompProfile": {}},
    "tolerations": [{}],
    "volumes": [{"name": "", "emptyDir": {}, "hostPath": {"path": ""}}],
}
_NAMES: dict[type, str] = {dict: "a mapping", list: "a list", str: "a single value"}


def check_shape(key: Key, shape: Any) -> Iterator[Finding]:
    if not key:
        return
    if not isinstance(key.value, type(shape)):
        reason = f"Kubernetes takes {_NAMES[type(shape)]} here."
        yield from key.invalid(reason, "check its indentation, dashes and quotes.")
    elif isinstance(shape, dict):
        for name, inner in shape.items():
            yield from check_shape(key[name], inner)
    elif isinstance(shape, list):
        for item in key:
            yield from check_shape(item, shape[0])
