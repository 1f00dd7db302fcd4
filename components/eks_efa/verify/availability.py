"""Which nodes a test may use now: those that are up, open to pods, and whose devices no job holds."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from eks_efa.description import Group
from eks_efa.kube.kubectl import Kubectl
from eks_efa.kube.views import HOSTNAME_LABEL, Node, Pod
from eks_efa.plan.group.node import GROUP_LABEL
from eks_efa.plan.plugins import efa, neuron
from eks_efa.plan.quantities import amount
from eks_efa.verify.drift import SCALE_DOWN_TAINT
from eks_efa.verify.report import Issue, TestResult
from eks_efa.verify.test_job import ROUND_LABEL

_DEVICES = (efa.RESOURCE, neuron.RESOURCE, "nvidia.com/")  # As prefixes, which cover cores, shares and MIG.
_NOT_ENDED = "--field-selector=status.phase!=Succeeded,status.phase!=Failed"
_DIED = Issue("It stopped being Ready during the test.", "It crashed under load: replace the node.")


@dataclass(frozen=True)
class Availability:
    nodes: dict[str, Node]
    holders: dict[str, str]  # A pod that holds devices, by its node.

    @classmethod
    def read(cls, kubectl: Kubectl) -> Availability:
        """A test's pods do not count: they are about to go, also those of a run that was just interrupted."""
        holders = {
            pod.node: f"{pod.namespace}/{pod.name}"
            for pod in kubectl.get(Pod, "pods", "--all-namespaces", _NOT_ENDED)
            if pod.node and ROUND_LABEL not in pod.labels and _holds_devices(pod)
        }
        nodes = kubectl.get(Node, "nodes", f"--selector={GROUP_LABEL}")
        return cls({node.name: node for node in nodes}, holders)

    def hostnames(self, nodes: Iterable[str]) -> dict[str, str]:
        return {node: self.nodes[node].labels[HOSTNAME_LABEL] for node in nodes}

    def obstacles(self, nodes: Iterable[str], group: Group) -> Iterator[TestResult]:
        """A result for each node that cannot be used."""
        for node in nodes:
            if self._has_died(node):
                yield TestResult(nodes=(node,), faults={node: _DIED})
            elif reason := self._why_unusable(node, group):
                yield TestResult(nodes=(node,), skips={node: Issue(reason)})

    def _has_died(self, name: str) -> bool:
        return not self._has_left(name) and not self.nodes[name].is_ready

    def _has_left(self, name: str) -> bool:
        """EKS and the autoscaler mark a node before they end it, and it then lingers as not Ready."""
        node = self.nodes.get(name)
        return not node or (not node.is_ready and (node.is_cordoned or SCALE_DOWN_TAINT in node.hard_taints))

    def explain(self, result: TestResult) -> TestResult:
        """A failure is no fault of the other nodes, if one has died or left since."""
        if result.has_result and not result.failure:
            return result
        skips = {node: Issue("it left the cluster") for node in result.nodes if self._has_left(node)}
        faults = {node: _DIED for node in result.nodes if self._has_died(node)}
        return replace(
            result,
            faults={**result.faults, **faults},
            skips={**result.skips, **skips},
            may_be_the_image=result.may_be_the_image and not faults,
        )

    def _why_unusable(self, name: str, group: Group) -> str | None:
        if self._has_left(name):
            return "it left the cluster"
        if name in self.holders:
            return f"busy: the pod {self.holders[name]} holds its devices"
        node = self.nodes[name]
        if node.is_cordoned:
            return "it is cordoned"
        return next((f"it has the taint {key}" for key in node.blocking_taints(group)), None)


def _holds_devices(pod: Pod) -> bool:
    """A pod that is being deleted is about to free them, and until then the scheduler protects it."""
    if pod.deleted_at:
        return False
    return bool(pod.resource_claims) or any(
        name.startswith(_DEVICES) and amount(limit)
        for container in (*pod.containers, *pod.init_containers)
        for name, limit in container.limits.items()
    )
