"""Makes a typed Kubernetes resource of a manifest from the plan."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import pulumi
import pulumi_kubernetes as k8s
from pydantic.alias_generators import to_snake


def create(name: str, manifest: Mapping[str, Any], opts: pulumi.ResourceOptions) -> pulumi.CustomResource:
    group, _, version = manifest["apiVersion"].rpartition("/")
    module = getattr(getattr(k8s, group.partition(".")[0] or "core"), version)
    arguments = {to_snake(key): value for key, value in manifest.items()}
    resource: pulumi.CustomResource = getattr(module, manifest["kind"])(name, **arguments, opts=opts)
    return resource
