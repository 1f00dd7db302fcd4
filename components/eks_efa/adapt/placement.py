"""Puts a pod on a group's nodes, and removes the conditions that only another cluster's nodes meet."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from eks_efa.adapt.keys import Key
from eks_efa.adapt.pods import Pod
from eks_efa.catalog import snapshot
from eks_efa.description import Group
from eks_efa.description.names import OS_LABEL
from eks_efa.jobs.manifests import pod_annotations
from eks_efa.kube.views import HOSTNAME_LABEL

_ARCHITECTURE_LABEL = "kubernetes.io/arch"
_REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"


def place(pod: Pod, group: Group) -> None:
    spec = pod.spec
    reason = f"The pod runs on {group.name}, and tolerates its taints."
    for name, value in group.job.node_selector.items():
        spec["nodeSelector"][name].set(value, reason)
    for toleration in group.job.tolerations:
        if not any(_covers(own, toleration) for own in spec["tolerations"]):
            spec["tolerations"].append(toleration, reason)
    _fit_conditions(spec, group)
    if group.job.scheduler_name and pod.is_worker and not spec["schedulerName"]:
        spec["schedulerName"].set(group.job.scheduler_name, "This scheduler picks connected Neuron devices.")
    if spec["runtimeClassName"].text == "nvidia":
        spec["runtimeClassName"].remove(
            "NVIDIA's runtime is the default on GPU nodes, and has no RuntimeClass."
        )
    if pod.metadata is not None:
        for name, value in pod_annotations(group).items():
            if not (annotation := pod.metadata["annotations"][name]):
                annotation.set(value, "The pod gets a job's annotations, so the autoscaler spares its node.")


def node_conditions(spec: Key) -> Iterator[tuple[Key, str, str, list[str]]]:
    """Each condition that a node must meet, with its label, operator and values."""
    for key in spec["nodeSelector"]:
        yield key, key.name, "In", [key.text]
    for term in spec["affinity"]["nodeAffinity"][_REQUIRED]["nodeSelectorTerms"]:
        for key in term["matchExpressions"]:
            yield key, key["key"].text, key["operator"].text, [value.text for value in key["values"]]


def _covers(own: Key, needed: Mapping[str, str]) -> bool:
    takes_value = own["operator"].text == "Exists" or own["value"].text == needed.get("value", "")
    takes_key = own["key"].text == needed["key"] or (not own["key"].text and own["operator"].text == "Exists")
    return takes_key and takes_value and own["effect"].text in ("", needed.get("effect"))


def _fit_conditions(spec: Key, group: Group) -> None:
    labels = _labels(group)
    one_node = ("This names a node.", f"check that it is one of {group.name}'s, or remove it.")
    if spec["nodeName"]:
        spec["nodeName"].warn(*one_node)
    for key, label, operator, values in node_conditions(spec):
        if _is_met(labels.get(label), operator, values):
            continue
        if label == HOSTNAME_LABEL:
            key.warn(*one_node)
        elif label == _ARCHITECTURE_LABEL and label in labels:
            reason = f"The nodes of {group.name} are {labels[label]}."
            key.todo(reason, "use an image that is built for them and remove this, or use another group.")
        else:
            key.remove(f"The nodes of {group.name} are not known to meet this condition.")


def _labels(group: Group) -> dict[str, str]:
    labels = {OS_LABEL: "linux", "node.kubernetes.io/instance-type": group.instance_type}
    if hardware := snapshot.instance_type(group.instance_type):
        labels[_ARCHITECTURE_LABEL] = hardware.architecture.replace("x86_64", "amd64")
    return labels | (group.labels or {}) | group.job.node_selector


def _is_met(value: str | None, operator: str, values: list[str]) -> bool:
    results = {
        "In": value in values,
        "NotIn": value not in values,
        "Exists": value is not None,
        "DoesNotExist": value is None,
    }
    return results.get(operator, False)
