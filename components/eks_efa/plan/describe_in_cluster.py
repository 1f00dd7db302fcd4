"""The ConfigMaps in which a cluster describes itself, so that the commands need only a kubeconfig.

They follow from the plan alone. One that held a node group's Output would be deleted for as long as that
group is being replaced.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from eks_efa.description import Inventory
from eks_efa.description.config_map import ADMIN_NAMESPACE, DATA_KEY, LABEL
from eks_efa.plan.addons.base import AddonPlan
from eks_efa.plan.cluster.model import ClusterPlan
from eks_efa.plan.describe import describe_plan
from eks_efa.plan.impact import IN_PLACE
from eks_efa.plan.kubernetes import Manifest

NAME = "description"


def plan_description(plan: ClusterPlan) -> AddonPlan:
    """All of it for admins, and for each namespace that runs jobs its own part."""
    whole = describe_plan(plan)
    inventory = Inventory.model_validate(whole["inventory"])
    objects = {ADMIN_NAMESPACE: _config_map(ADMIN_NAMESPACE, whole)}
    for namespace in inventory.job_namespaces or ["default"]:
        own = inventory.seen_from(namespace).as_output("cluster")
        objects.setdefault(namespace, _config_map(namespace, whole | {"inventory": own}))
    return AddonPlan(name=NAME, title="", summary=(), on_removal=IN_PLACE, objects=objects)


def _config_map(namespace: str, outputs: Mapping[str, Any]) -> Manifest:
    return {
        "apiVersion": "v1",
        "kind": "ConfigMap",
        "metadata": {"name": "eks-efa-description", "namespace": namespace, "labels": {LABEL: "true"}},
        "data": {DATA_KEY: json.dumps(outputs, separators=(",", ":"), sort_keys=True)},
    }
