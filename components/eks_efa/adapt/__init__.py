"""Fits other tools' manifests to a cluster, with the values that `eks-efa job` computes."""

from __future__ import annotations

from copy import deepcopy
from pathlib import Path

from eks_efa.adapt.keys import Key, Report, without_removed
from eks_efa.adapt.namespaces import choose_namespace, move
from eks_efa.adapt.pods import find_pods
from eks_efa.adapt.shapes import METADATA, POD, check_shape
from eks_efa.adapt.source import objects_in, read_manifest
from eks_efa.adapt.workloads import Target, fit_objects
from eks_efa.description import Cluster
from eks_efa.findings import Findings, Refusal, has_errors
from eks_efa.yaml_file.rewrite import rewrite
from eks_efa.yaml_file.source import refuse


def adapt(path: Path, cluster: Cluster, group: str | None, namespace: str | None) -> tuple[str, Report]:
    """The file's new text, and what was changed and left to do.

    Raises:
        Refusal: The file is no manifest with pods, or the group or the namespace is unknown or unclear.
    """
    if group:
        cluster.group(group)
    text, documents = read_manifest(path)
    original, report = deepcopy([document.data for document in documents]), Report()
    objects = [owner for document in documents for owner in objects_in(Key(document, report))]
    pods = [pod for owner in objects for pod in find_pods(owner)]
    shapes = [(pod.spec, POD) for pod in pods] + [(pod.spec.parent, METADATA) for pod in pods]
    shapes += [(owner, METADATA) for owner in objects]
    shapes += [(owner["spec"]["jobTemplate"], METADATA) for owner in objects]
    if errors := [error for key, shape in shapes for error in check_shape(key, shape)]:
        raise Refusal(errors)

    findings = Findings(("namespace",))
    own = {owner["metadata"]["namespace"].text for owner in [pod.owner for pod in pods] or objects}
    namespace = choose_namespace(own, cluster, namespace, findings)
    if has_errors(findings):
        raise Refusal(findings)
    report.warnings += findings

    fit_objects(objects, pods, Target(cluster, group, namespace))
    if not (pods or report.todos or any(owner["kind"].text == "TrainJob" for owner in objects)):
        refuse(path, "It has no pod spec: no list of `containers`.", "check the file and its indentation.")
    if namespace:
        move(objects, own, namespace)
    return rewrite(text, original, [without_removed(document.data) for document in documents]), report
