"""Finds pod specs by their shape, and tells the workers from the pods that only help them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from eks_efa.adapt.keys import Key
from eks_efa.description.names import EFA_RESOURCE, NEURON_RESOURCE, NVIDIA_RESOURCE

# The starts of resources' names.
ACCELERATORS = {"nvidia": (NVIDIA_RESOURCE, "nvidia.com/mig-"), "neuron": (NEURON_RESOURCE,)}
ANY_ACCELERATOR = (*ACCELERATORS["nvidia"], NEURON_RESOURCE, "amd.com/gpu", "google.com/tpu", "habana.ai/")
NETWORK_DEVICES = (EFA_RESOURCE, "rdma/", "nvidia.com/mlnxnics", "nvidia.com/rdma")

_HEAD = re.compile(r"(?i:^|[-_])(?i:head|launcher|submitter)(?![a-z])")
_WRITTEN_BY_THE_CLUSTER = ("metadata", "status")
_COUNTS = ("replicas", "maxReplicas", "parallelism", "size", "numOfHosts", "nodeCount")


@dataclass(eq=False)
class Pod:
    """A pod spec. A worker gets devices. Any other pod of a worker's object runs beside it, with none."""

    spec: Key
    owner: Key  # The object that holds it.
    is_worker: bool = False

    @property
    def metadata(self) -> Key | None:
        """None for a pod spec that is in no template."""
        return self.spec.parent["metadata"] if self.spec.name == "spec" else None

    @property
    def containers(self) -> list[Key]:
        """With the init containers."""
        return [*self.spec["containers"], *self.spec["initContainers"]]

    @property
    def main(self) -> Key:
        """The container that asks for devices, or else the first."""
        containers = list(self.spec["containers"])
        kinds = (ANY_ACCELERATOR, NETWORK_DEVICES)
        return next(
            (container for kind in kinds for container in containers if asked(container, kind)), containers[0]
        )

    @property
    def lasting(self) -> list[Key]:
        """The containers that run side by side. An init container that always restarts is a sidecar."""
        sidecars = (
            container
            for container in self.spec["initContainers"]
            if container["restartPolicy"].text == "Always"
        )
        return [*self.spec["containers"], *sidecars]

    @property
    def enclosing(self) -> list[Key]:
        """The keys between the object and the pod spec."""
        keys = [self.spec.parent]
        while len(keys[-1].path) > len(self.owner.path) + 1:
            keys.append(keys[-1].parent)
        return keys

    @property
    def is_head(self) -> bool:
        """Whether the object calls it a head, a launcher or a submitter, and gives it no rank."""
        spec = self.owner["spec"]
        if spec["runLauncherAsWorker"].is_true or spec["mlPolicy"]["mpi"]["runLauncherAsNode"].is_true:
            return False
        return any(_HEAD.search(name) for key in self.enclosing for name in (key.name, key["name"].text))

    @property
    def asks_for_devices(self) -> bool:
        """A head that asks for GPUs computes too. One with only EFAs would keep them from a worker."""
        return bool(
            asked(self.main, ANY_ACCELERATOR) or (asked(self.main, NETWORK_DEVICES) and not self.is_head)
        )

    @property
    def copies(self) -> int:
        """The fewest pods that run from this spec at once. A placeholder counts as 1."""
        count = 1.0
        for key in self.enclosing:
            for name in ("replicas", "parallelism", "numOfHosts"):
                count *= 1 if key[name].quantity is None else key[name].quantity or 0
        if self.spec.parent.name == "workerTemplate":  # A LeaderWorkerSet's size counts the leader.
            group = self.spec.parent.parent
            count *= (group["size"].quantity or 1) - bool(group["leaderTemplate"])
        return int(count)

    @property
    def has_copies(self) -> bool:
        """Whether several pods may run from this spec. A TrainJob sets its runtime's `numNodes` anew."""
        spec = self.owner["spec"]
        counts = [key[name] for key in (*self.enclosing, spec["elasticPolicy"]) for name in _COUNTS]
        return any(count and count.quantity != 1 for count in counts) or bool(spec["mlPolicy"])


def find_pods(owner: Key) -> Iterator[Pod]:
    """Each mapping that has a list of containers."""
    for part in (key for key in owner if key.name not in _WRITTEN_BY_THE_CLUSTER):
        for key in part.walk():
            if key.name == "containers" and any(map(_is_container, (key, *key))):
                yield Pod(key.parent, owner)


def _is_container(key: Key) -> bool:
    """A container that lacks its dash counts too, so that it is refused and not passed over."""
    return bool(key["name"].text or key["image"].text or key["resources"]["limits"])


def asked(container: Key, names: tuple[str, ...]) -> list[Key]:
    """Its limits, and then its requests, whose names start with one of `names`. Those of 0 are left out."""
    amounts = (*container["resources"]["limits"], *container["resources"]["requests"])
    return [amount for amount in amounts if amount.name.startswith(names) and amount.quantity != 0]


def requested(container: Key, name: str) -> Key:
    """What the scheduler counts: the request, or else the limit."""
    resources = container["resources"]
    return resources["requests"][name] or resources["limits"][name]


def settings(container: Key) -> list[tuple[Key, str]]:
    """Each variable as NAME=VALUE, and then the command and its arguments, a word on each line."""
    variables = [
        (variable, f"{variable['name'].text}={variable['value'].text}") for variable in container["env"]
    ]
    return variables + [(container[name], texts(container[name])) for name in ("command", "args")]


def texts(key: Key) -> str:
    """All the scalars below a key, one on each line."""
    return "\n".join(filter(None, (inner.text for inner in key.walk())))
