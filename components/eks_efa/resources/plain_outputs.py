"""Typed dicts for those outputs of a node group that are plain values. `outputs.py` adds the others."""

# Written by `make generate`. Edit the models of `eks_efa.description`.
from __future__ import annotations

from typing import TYPE_CHECKING, NotRequired, TypedDict

if TYPE_CHECKING:
    from pulumi_kubernetes.core.v1 import ResourceRequirementsArgsDict, TolerationArgsDict


class JobPodDict(TypedDict):
    nodeSelector: dict[str, str]
    tolerations: list[TolerationArgsDict]
    resources: ResourceRequirementsArgsDict
    schedulerName: NotRequired[str | None]


class NodeHardwareDict(TypedDict):
    cpuMillis: int
    memoryMib: int
    cores: int
    reducedVcpus: NotRequired[int | None]
    gpus: int
    mig: bool
    neuronCores: int
    hasAllEfas: bool
    lacksGpudirect: NotRequired[bool]
    hasGdrcopy: NotRequired[bool]
    networkGbps: NotRequired[int | None]
    podsPerNode: int


class ExpectedPluginDict(TypedDict):
    resources: dict[str, int]
    kind: NotRequired[str | None]
    name: NotRequired[str | None]
    isExternal: NotRequired[bool]


class GroupDict(TypedDict):
    formatVersion: int
    describes: str
    name: str
    instanceType: str
    minSize: int
    maxSize: int
    drainMinutes: NotRequired[int]
    isReclaimed: NotRequired[bool]
    pinnedVersion: NotRequired[str | None]
    labels: NotRequired[dict[str, str] | None]
    taints: NotRequired[list[str] | None]
    efas: int
    allocatable: dict[str, str]
    job: JobPodDict
    podAnnotations: dict[str, str]
    node: NodeHardwareDict
    plugins: list[ExpectedPluginDict]
    registries: dict[str, str]
    suppress: list[str]
