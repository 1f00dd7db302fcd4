"""Lists a spec's resources for the bare program."""

from __future__ import annotations

import re
from typing import Any

from eks_efa import EfaCluster
from eks_efa.resources.manifests import is_custom
from eks_efa.testing import Account, run
from eks_efa.testing.deployment import Resource


def resources(spec: Any, region: str, account: Account) -> list[dict[str, Any]]:
    made = run(lambda: EfaCluster("efa", spec), region=region, account=account)
    provider = made.one("pulumi:providers:kubernetes").urn
    # The children of eks.Cluster are its plugin's to register.
    return [
        _entry(resource, provider) for resource in made.resources if "eks:index:Cluster$" not in resource.urn
    ]


def _entry(resource: Resource, kubernetes_provider: str) -> dict[str, Any]:
    package, path, kind = resource.type.split(":")
    group, _, version = path.partition("/")
    modules = {
        "aws": f"pulumi_aws.{group}",
        "eks": "pulumi_eks",
        "kubernetes": f"pulumi_kubernetes.{group.partition('.')[0]}.{version}",
        "pulumi": "pulumi_kubernetes",
    }
    if "spec" in resource.inputs and is_custom(resource.inputs):
        modules["kubernetes"], kind = "pulumi_kubernetes.apiextensions", "CustomResource"
    return {
        "urn": resource.urn,
        "type": resource.type,
        "name": resource.name,
        "parent": resource.parent,
        "provider": kubernetes_provider if package == "kubernetes" else None,
        "module": modules.get(package),
        "class": "Provider" if package == "pulumi" else kind,
        "arguments": {re.sub("(?=[A-Z])", "_", key).lower(): value for key, value in resource.inputs.items()},
    }
