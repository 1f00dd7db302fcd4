"""The `operators` key."""

from eks_efa.spec.base import Model, Switch


class Operators(Model):
    """Each operator is `true`, `false`, or `external` if someone else installs it."""

    jobset: Switch = False
    """JobSet and the node watcher, which `eks-efa job --restarts` needs: `true`, `false` or `external`."""
    kuberay: Switch = False
    """KubeRay, for a RayJob, RayCluster or RayService: `true`, `false` or `external`."""
    lws: Switch = False
    """LeaderWorkerSet, for serving a model from several nodes: `true`, `false` or `external`."""

    def enabled(self) -> list[str]:
        """The names of those that the cluster has, whoever installs them."""
        return [name for name, setting in self if setting]

    def installed(self) -> list[str]:
        """The names of those whose chart eks-efa installs."""
        return [name for name, setting in self if setting is True]
