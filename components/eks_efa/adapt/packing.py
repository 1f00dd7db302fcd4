"""Keeps the pods that take only part of a node together, as the scheduler would leave no node whole."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence

from eks_efa.adapt.pods import Pod
from eks_efa.jobs.manifests import PARTIAL_LABEL, PREFERRED, preference_for
from eks_efa.yaml_file.scalars import Unquoted

_WORKERS_LABEL = "eks-efa/workers"


def pack_part_of_node(pod: Pod) -> None:
    reason = "Pods that take part of a node prefer to share one, which leaves other nodes whole."
    if pod.metadata is not None:
        pod.metadata["labels"][PARTIAL_LABEL].set("true", reason)
    _prefer(pod, {PARTIAL_LABEL: "true"}, reason)


def seat_helper(helper: Pod, workers: Sequence[Pod]) -> None:
    """The scheduler also counts a running pod's preference, so a worker joins a head that came first."""
    reason = "A head or launcher prefers a worker's node. On an idle one it would keep a whole-node job out."
    keys = [worker.metadata["labels"][_WORKERS_LABEL] for worker in workers if worker.metadata is not None]
    # The name itself may be missing, too long for a label, or a placeholder.
    metadata = helper.owner["metadata"]
    name = (metadata["name"] or metadata["generateName"]).text
    value = next(
        (key.text for key in keys if key.text), f"job-{hashlib.sha256(name.encode()).hexdigest()[:8]}"
    )
    for key in keys:
        key.set(value, reason)
    if keys:
        _prefer(helper, {_WORKERS_LABEL: value}, reason)


def _prefer(pod: Pod, labels: dict[str, str], reason: str) -> None:
    terms = pod.spec["affinity"]["podAffinity"][PREFERRED]
    if not any(term["podAffinityTerm"]["labelSelector"]["matchLabels"].value == labels for term in terms):
        term = preference_for(labels)
        terms.append(term | {"weight": Unquoted(term["weight"])}, reason)
