"""The description as a cluster keeps it: in ConfigMaps, each of which holds JSON shaped like outputs."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import NoReturn

from eks_efa.description.cluster import Cluster
from eks_efa.description.reader import NewerFormat, read_outputs
from eks_efa.findings import Refusal

# Every release must find what any other wrote, so these three never change.
LABEL = "eks-efa/description"
DATA_KEY = "description.json"
ADMIN_NAMESPACE = "kube-system"
"""Holds the description of the whole cluster, where no team can read or edit it."""


def read_config_maps(namespace: str, data: Mapping[str, Mapping[str, str]]) -> Cluster:
    """Reads the `data` of a namespace's ConfigMaps that have `LABEL`, by their names.

    Raises:
        Refusal: One is damaged, or a newer release wrote it.
    """
    where = f"The cluster's description in {namespace} (ConfigMap {', '.join(sorted(data))})"
    repair = "ask the cluster's owner to run `pulumi up --refresh`. Until then, pass -s or --outputs."
    try:
        # As bytes, json takes the byte order mark of a file that was saved on Windows.
        cluster = read_outputs({name: json.loads(keys[DATA_KEY].encode()) for name, keys in data.items()})
    except NewerFormat:
        _refuse(f"{where} was written by a newer eks-efa.", "upgrade eks-efa on this machine.")
    except (KeyError, ValueError, RecursionError):
        _refuse(f"{where} has no JSON under {DATA_KEY}.", repair)
    except Refusal as refusal:
        first = refusal.findings[0]
        at = f" at {'.'.join(map(str, first.path))}" if first.path else ""
        _refuse(f"{where} cannot be used{at}: {first.reason}", repair)
    return cluster.model_copy(update={"is_from_cluster": True})


def _refuse(reason: str, fix: str) -> NoReturn:
    raise Refusal.of("cluster-description", reason, fix) from None
