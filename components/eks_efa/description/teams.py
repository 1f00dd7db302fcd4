"""The Kubernetes groups of a namespace's editors and viewers."""

from __future__ import annotations

import re
from collections.abc import Iterable


def team_group(namespace: str, key: str) -> str:
    """The Kubernetes group that an access entry gives a namespace's `editors` or `viewers`."""
    return f"eks-efa:{namespace}:{key}"


def team_namespaces(groups: Iterable[str]) -> list[str]:
    """The namespaces where a user of these groups is an editor. For a user who edits none, a viewer."""
    groups = list(groups)
    for key in ("editors", "viewers"):
        pattern = re.compile(team_group("([-a-z0-9]+)", key))
        if names := {match[1] for match in map(pattern.fullmatch, groups) if match}:
            return sorted(names)
    return []
