"""One test on one set of nodes: its Job, its progress, and its result."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from eks_efa.description import Group
from eks_efa.jobs.environment import Variables, rank_variables
from eks_efa.jobs.manifests import Job
from eks_efa.kube.jobs import JobState
from eks_efa.kube.views import PULL_ERRORS, BatchJob, Pod
from eks_efa.verify.job_state import job_state
from eks_efa.verify.node_test import NodeTest, PodLog, after_dns_check, cannot_run
from eks_efa.verify.nodes import CANNOT_PULL
from eks_efa.verify.report import Issue, TestResult

ROUND_LABEL = "eks-efa/verify-round"

_NO_PODS = Issue("no pod was created", "An admission policy or a quota refuses the test's pods.")
_NO_ROOM = Issue("busy: the scheduler found no room for the test's pod")
_NO_IMAGE = Issue("the test's image cannot be pulled", f"{CANNOT_PULL} Or pass --image.")
_NO_TIME = Issue("its pod did not start in time, and may still be pulling the image: raise --timeout")
_NO_LOG = Issue("its pod's log cannot be read")
_LOST = Issue("its test was evicted or deleted")
_CANNOT_START = "Its container runtime or a device plugin has failed, or the image does not suit it."
_DNS_SECONDS = 120


class Limits(NamedTuple):
    """In seconds."""

    start: int  # Until all of a test's pods run, so with the pull of the image.
    run: int  # From then on.


class Progress(StrEnum):
    DONE = "done"  # It has ended, or has run for as long as it may.
    RUNNING = "running"
    STARTING = "starting"
    BLOCKED = "blocked"


@dataclass
class TestJob:
    group: Group
    test: NodeTest
    hostnames: Mapping[str, str]  # The label that selects each node, by the node's name.
    _state: JobState = JobState.PENDING
    _pods: dict[int, Pod] = field(default_factory=dict)  # As last seen before the test ended, by index.
    _lost: set[int] = field(default_factory=set)  # Deleted or evicted by someone else.
    _running_since: float | None = None
    _is_over: bool = False

    def plan(self, name: str, namespace: str, round_number: int, limits: Limits) -> Job:
        """The namespace has a service account and a priority class of its own name."""
        test, nodes = self.test, len(self.hostnames)
        ranks = rank_variables(name, nodes, test.processes, "mpirun")
        seconds: Variables = {
            "EKS_EFA_START_SECONDS": str(limits.start + 60),
            "EKS_EFA_DNS_SECONDS": str(_DNS_SECONDS),
        }
        return Job(
            name=name,
            namespace=namespace,
            group=self.group,
            nodes=nodes,
            image=test.image,
            launch=after_dns_check(test.launch),
            env=ranks | test.env | seconds,
            # Little CPU, so that only the devices decide whether a node is free. They are one pod's each.
            resources={"requests": {"cpu": "100m"}, "limits": test.limits},
            service_account=namespace,
            labels={ROUND_LABEL: str(round_number)},
            hostnames=list(self.hostnames.values()),
            priority_class=namespace,
            grace_period=1,
            deadline=limits.start + limits.run + 120,  # In case this command is killed.
        )

    def observe(self, job: BatchJob | None, pods: Sequence[Pod], now: float) -> None:
        """Once the test is over its Job deletes the pods that still run, so later news is ignored."""
        if self._is_over:
            return
        self._state = job_state(job, pods) if job else JobState.INTERRUPTED
        self._pods |= {pod.index: pod for pod in pods}
        lost = self._pods.keys() - {pod.index for pod in pods if not pod.is_leaving}
        if any(pod.exit_code or (pod.index == 0 and pod.exit_code == 0) for pod in pods):
            self._is_over = True
        elif lost:
            self._is_over = True
            self._lost = {index for index in lost if self._pods[index].is_evicted} or lost
        elif self._state is JobState.RUNNING and self._running_since is None:
            self._running_since = now

    def progress(self, now: float, limits: Limits) -> Progress:
        if self._is_over or self._state.is_final:
            return Progress.DONE
        if self._running_since is not None:
            return Progress.DONE if now - self._running_since > limits.run else Progress.RUNNING
        if now >= limits.start:
            return Progress.DONE
        return Progress.STARTING if self._state is JobState.STARTING else Progress.BLOCKED

    def result(self, logs: Mapping[str, str]) -> TestResult:
        """Judges the test. `logs` are by pod name."""
        nodes = tuple(self.hostnames)
        node_of = {index: pod.node for index, pod in sorted(self._pods.items()) if pod.node}
        if not self._pods:
            return TestResult(nodes=nodes, skips=dict.fromkeys(nodes, _NO_PODS))
        if self._lost:
            lost = [node_of[index] for index in self._lost if index in node_of] or nodes
            return TestResult(nodes=nodes, skips=dict.fromkeys(lost, _LOST))
        skips, faults = {}, {}
        for index, node in node_of.items():
            reason = self._pods[index].why_not_ready
            if reason in PULL_ERRORS:
                skips[node] = _NO_IMAGE
            elif reason.startswith("OutOf"):  # The kubelet's own check for room.
                skips[node] = _NO_ROOM
            elif reason in ("UnexpectedAdmissionError", "StartError"):
                faults[node] = Issue(f"It could not start the test's pod ({reason}).", _CANNOT_START)
        unplaced = [node for node in nodes if node not in node_of.values()]
        if not self._is_over:
            skips |= dict.fromkeys(unplaced, _NO_ROOM)
            # A test that another node held up was given up early, so its late pods get another chance.
            late = (node for index, node in node_of.items() if not self._pods[index].has_started)
            skips = skips or dict.fromkeys(late, _NO_TIME)
        if skips or faults:
            return TestResult(nodes=nodes, skips=skips, faults=faults, may_be_the_image=True)
        return self._read(
            [
                PodLog(node_of[index], logs.get(self._pods[index].name, ""), self._pods[index].exit_code)
                if index in node_of
                else PodLog(unplaced.pop(), "", None)
                for index in range(len(nodes))
            ]
        )

    def _read(self, logs: Sequence[PodLog]) -> TestResult:
        if skips := cannot_run(logs):
            return TestResult(nodes=tuple(self.hostnames), skips=skips)
        # After a success every pod has written something, except those that only serve SSH.
        needed = logs[:1] if self.test.launch.over_ssh else logs
        if logs[0].exit_code == 0 and (silent := [log.node for log in needed if not log.text]):
            return TestResult(nodes=tuple(self.hostnames), skips=dict.fromkeys(silent, _NO_LOG))
        return self.test.read(logs)
