"""Runs rounds of tests in a namespace of their own. A round has a Job for each set of nodes, all at once."""

from __future__ import annotations

import secrets
import signal
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from eks_efa.jobs.manifests import JOB_LABEL, manifests
from eks_efa.kube.errors import KubectlError
from eks_efa.kube.kubectl import Kubectl
from eks_efa.kube.poll import Clock, Poll
from eks_efa.kube.views import BatchJob
from eks_efa.plan.kubernetes import Manifest
from eks_efa.verify.test_job import ROUND_LABEL, Limits, Progress, TestJob

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]

_BLOCKED_SECONDS = 60  # How long a round waits for pods that cannot start, once nothing else changes.


@dataclass
class Rounds:
    kubectl: Kubectl
    limits: Limits
    progress: Callable[[str], None]
    clock: Clock = time
    namespace: str = field(default_factory=lambda: f"eks-efa-verify-{secrets.token_hex(3)}")
    _rounds: int = 0

    @contextmanager
    def cleaning_up(self) -> Iterator[None]:
        """Deletes all that the rounds create, however the block ends."""
        try:
            yield
        finally:
            if self._rounds:
                self._delete()

    def run(self, jobs: Sequence[TestJob]) -> dict[str, str]:
        """Starts the jobs and waits for them. Returns the logs, by pod name."""
        self._rounds += 1
        named = {f"round{self._rounds}-{number}": job for number, job in enumerate(jobs)}
        objects = self._namespace_objects() if self._rounds == 1 else []
        for name, job in named.items():
            objects += manifests(job.plan(name, self.namespace, self._rounds, self.limits))
        self.kubectl.create(objects)
        selected = (f"--namespace={self.namespace}", f"--selector={ROUND_LABEL}={self._rounds}")
        self._wait(named, selected)
        logs = self.kubectl.logs(*selected)
        # Frees the devices of pods that hang or never started.
        self.kubectl.run("delete", "jobs", *selected, "--wait=false", seconds=600)
        return logs

    def _wait(self, jobs: Mapping[str, TestJob], selected: Sequence[str]) -> None:
        poll = Poll(clock=self.clock, first_pause=0.25, longest_pause=5, growth=1.5, limit=sum(self.limits))
        for _ in poll:
            live_jobs, pods = self.kubectl.get_with_pods(BatchJob, "jobs", *selected)
            live, pods_of = {job.name: job for job in live_jobs}, defaultdict(list)
            for pod in pods:
                pods_of[pod.labels[JOB_LABEL]].append(pod)
            now = poll.elapsed
            for name, job in jobs.items():
                job.observe(live.get(name), pods_of[name], now)
            counts = Counter(job.progress(now, self.limits) for job in jobs.values())
            if poll.has_changed(counts):
                text = ", ".join(f"{counts[state]} {state}" for state in Progress if counts[state])
                self.progress(f"  {now:.0f} s: {text}")
            is_active = counts[Progress.RUNNING] or counts[Progress.STARTING]
            if not is_active and (not counts[Progress.BLOCKED] or poll.unchanged_for > _BLOCKED_SECONDS):
                return

    def _namespace_objects(self) -> list[Manifest]:
        """All have the namespace's name."""
        name = self.namespace
        baseline = {"pod-security.kubernetes.io/enforce": "baseline"}
        return [
            {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, "labels": baseline}},
            # Kubernetes' own default account may come later than the first pod.
            {
                "apiVersion": "v1",
                "kind": "ServiceAccount",
                "metadata": {"name": name, "namespace": name},
                "automountServiceAccountToken": False,
            },
            # Without it, a test could evict a job of lower priority.
            {
                "apiVersion": "scheduling.k8s.io/v1",
                "kind": "PriorityClass",
                "metadata": {"name": name},
                "value": 0,
                "preemptionPolicy": "Never",
            },
        ]

    def _delete(self) -> None:
        # A second Ctrl-C must not leave pods on the nodes.
        handlers = {number: signal.signal(number, signal.SIG_IGN) for number in STOP_SIGNALS}
        arguments = ("delete", "namespace,priorityclass", self.namespace, "--ignore-not-found")
        try:
            self.kubectl.run(*arguments, "--wait=false")
            self.progress(f"Deleted the namespace {self.namespace}")
        except KubectlError as error:
            self.progress(f"{error}\nTo clean up, run: {self.kubectl.command_line(*arguments)}")
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)
