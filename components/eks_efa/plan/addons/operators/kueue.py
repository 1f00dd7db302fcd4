"""What the operators need of Kueue."""

from __future__ import annotations

from eks_efa.description import QUEUED_KINDS
from eks_efa.findings import Findings
from eks_efa.plan import versions
from eks_efa.spec import Operators

# By operator: the integration that Kueue gets only with it, and the first Kueue that has that.
# LeaderWorkerSet's makes Kueue watch all pods, but its webhook for them still fails open.
_FRAMEWORKS = {
    "kuberay": ("ray.io/rayservice", "0.17.0"),
    "lws": ("leaderworkerset.x-k8s.io/leaderworkerset", "0.15.0"),
}


def frameworks(operators: Operators, kueue_version: str) -> tuple[str, ...]:
    """Kueue's integrations. It does not start with one that it does not know."""
    return QUEUED_KINDS + tuple(
        framework
        for name, (framework, since) in _FRAMEWORKS.items()
        if name in operators.enabled() and not versions.before(kueue_version, since)
    )


def check_version(operators: Operators, kueue_version: str, findings: Findings) -> None:
    framework, since = _FRAMEWORKS["kuberay"]  # No Kueue that we take lacks the other.
    if operators.kuberay and framework not in frameworks(operators, kueue_version):
        reason = "This Kueue does not queue a RayService, whose pods can then take an admitted job's nodes."
        findings.warn("queue-skips-rayservice", kueue_version, reason, f"use {since} or later.")


def charts(operators: Operators) -> tuple[str, ...]:
    """The plans that Kueue waits for. It takes up to two minutes to notice a CRD that comes later."""
    return tuple(operators.installed())
