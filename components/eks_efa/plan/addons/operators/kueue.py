"""What the operators need of Kueue."""

from __future__ import annotations

from eks_efa.plan import versions
from eks_efa.spec import Operators

# By operator: the integration that Kueue gets only with it, and the first Kueue that has that.
# LeaderWorkerSet's makes Kueue watch all pods, but its webhook for them still fails open.
_FRAMEWORKS = {
    "kuberay": ("ray.io/rayservice", "0.17.0"),
    "lws": ("leaderworkerset.x-k8s.io/leaderworkerset", "0.15.0"),
}


def frameworks(operators: Operators, kueue_version: str) -> list[str]:
    """The integrations to add. Kueue does not start with one that it does not know."""
    return [
        framework
        for name, (framework, since) in _FRAMEWORKS.items()
        if name in operators.enabled() and not versions.before(kueue_version, since)
    ]


def charts(operators: Operators) -> tuple[str, ...]:
    """The plans that Kueue waits for. It takes up to two minutes to notice a CRD that comes later."""
    return tuple(operators.installed())
