"""Gives a worker the devices, huge pages, CPU and memory that `eks-efa job` would."""

from __future__ import annotations

import math
from collections.abc import Sequence

from eks_efa.adapt.keys import Key
from eks_efa.adapt.pods import ACCELERATORS, ANY_ACCELERATOR, NETWORK_DEVICES, Pod, asked, requested
from eks_efa.description import Group
from eks_efa.description.names import EFA_RESOURCE
from eks_efa.findings import Findings
from eks_efa.jobs.node_share import check_devices, most_devices, pod_resources
from eks_efa.plan.group.neuron_cores import RESOURCE as NEURON_CORES
from eks_efa.plan.group.node import HUGEPAGES
from eks_efa.plan.quantities import MIB, amount
from eks_efa.yaml_file.scalars import Unquoted

_UNITS = {"cpu": (0.001, "m"), "memory": (MIB, "Mi")}
_ON_EVERY_NODE = (*_UNITS, "ephemeral-storage")


def fit_worker(pod: Pod, group: Group, helpers: Sequence[Pod], *, takes_node: bool) -> None:
    """With `takes_node`, a pod that names no accelerator gets all of them."""
    main = pod.main
    _check_other_containers(pod)
    if accelerators := asked(main, ANY_ACCELERATOR):
        devices = _devices(accelerators[0], group)
        if devices is None:
            return
        _fit_devices(main, group, devices)
    elif takes_node or not group.accelerator:
        devices = None
        _fit_devices(main, group, devices)
    else:  # It wants EFAs and no accelerator, as a test of the network does.
        devices = 1
        _fit_network(main, group, pod_resources(group, devices)["limits"], keeps_count=True)
    sidecars = [other for other in pod.lasting if other.path != main.path]
    guests = [container for helper in helpers for container in helper.lasting]
    beside = sidecars + guests
    for name, share in pod_resources(group, devices)["requests"].items():
        if not requested(main, name):
            left = max(amount(share) - _total(beside, name), amount(share) / 2)
            reason = "A worker requests its part of the node's CPU and memory, less what runs beside it."
            main["resources"]["requests"][name].set(_quantity(name, left), reason)
    _fit_to_node(main, group, beside if leaves_room(helpers, group) else sidecars)
    _check_offered(pod, group)


def fit_helper(pod: Pod, group: Group) -> None:
    for container in pod.spec["containers"]:
        for key in asked(container, (*NETWORK_DEVICES, HUGEPAGES)):
            key.remove("A head or launcher leaves the node's EFAs and huge pages to the workers.")
        _fit_to_node(container, group, [])
    _check_offered(pod, group)


def leaves_room(helpers: Sequence[Pod], group: Group) -> bool:
    """Whether these pods together need at most half a node. A worker gives up no more."""
    containers = [container for helper in helpers for container in helper.lasting]
    return all(_total(containers, name) <= whole / 2 for name, whole in _on_node(group).items())


def nodes_needed(pods: Sequence[Pod], group: Group) -> int:
    """The fewest nodes whose devices, CPU and memory add up to what these pods request."""
    whole = _on_node(group) | {EFA_RESOURCE: int(group.allocatable.get(EFA_RESOURCE, 0))}
    needs = [
        sum(pod.copies * _total(pod.lasting, name) for pod in pods) / on_node
        for name, on_node in whole.items()
        if on_node
    ]
    return math.ceil(round(max(*needs, sum(pod.copies * node_share(pod, group) for pod in pods)), 6))


def node_share(pod: Pod, group: Group) -> float:
    """How much of a node the worker's devices take. 0 where that is not known."""
    offered = group.allocatable | {NEURON_CORES: str(group.node.neuron_cores)}
    for key in asked(pod.main, ANY_ACCELERATOR if group.accelerator else (EFA_RESOURCE,)):
        if count := int(offered.get(key.name, 0)):
            return min((key.quantity or 0) / count, 1)
    return 0


def _devices(key: Key, group: Group) -> int | None:
    """The GPUs or Neuron devices that the key asks for. None, with a to-do, if it cannot have them."""
    if not key.name.startswith(ACCELERATORS.get(group.accelerator or "", ())):
        key.todo(f"The group {group.name} offers no {key.name}.", "pass --group with a group that does.")
        return None
    if key.quantity is None or key.quantity % 1:
        reason = f"{key.text!r} is not a count, and the pod's EFAs and huge pages follow from it."
        key.todo(reason, f"fill it in, as with envsubst, and adapt again. A node has {_most(key, group)}.")
        return None
    devices = math.ceil(key.quantity * most_devices(group) / _most(key, group))
    check_devices(group, devices, refusals := Findings())
    for refusal in refusals:
        key.todo(refusal.reason, f"{refusal.fix} Change the command's number of processes to match.")
    if devices < most_devices(group):
        reason = f"The pod keeps its {key.text} of a node's {_most(key, group)}, with that part of the EFAs."
        key.warn(reason, f"for whole nodes, ask for {_most(key, group)} and start as many processes.")
    return devices if devices <= most_devices(group) else None


def _most(key: Key, group: Group) -> int:
    return group.node.neuron_cores if key.name == NEURON_CORES else most_devices(group)


def _fit_devices(container: Key, group: Group, devices: int | None) -> None:
    limits = pod_resources(group, devices)["limits"]
    if not asked(container, (NEURON_CORES,)):  # A pod may request Neuron's cores or its devices, not both.
        reason = f"These are the accelerators that {group.name} offers."
        for key in asked(container, ANY_ACCELERATOR):
            if key.name not in limits:
                key.remove(reason)
        for name in (name for name in limits if name.startswith(ANY_ACCELERATOR)):
            _set_limit(container, name, limits[name], reason)
    _fit_network(container, group, limits, keeps_count=EFA_RESOURCE not in limits)


def _fit_network(container: Key, group: Group, limits: dict[str, str], *, keeps_count: bool) -> None:
    """With `keeps_count`, the pod keeps as many of the EFAs that it asks for as a node has."""
    efas, most = int(limits.get(EFA_RESOURCE, 0)), int(group.allocatable.get(EFA_RESOURCE, 0))
    if keeps_count and (own := asked(container, NETWORK_DEVICES)):
        efas = min(math.ceil(own[0].quantity or most), most)
    reason = f"A node of {group.name} offers {most or 'no'} EFAs, and a worker takes its part of them."
    for key in asked(container, NETWORK_DEVICES[1:]):
        key.remove(reason)
    _set_limit(container, EFA_RESOURCE, str(efas) if efas else None, reason)
    reason = "EFA's driver uses huge pages, and a worker takes its part of those that the node has."
    _set_limit(container, HUGEPAGES, limits.get(HUGEPAGES), reason)


def _set_limit(container: Key, name: str, value: str | None, reason: str) -> None:
    """A request for a device or for huge pages must equal its limit."""
    limit, request = (container["resources"][kind][name] for kind in ("limits", "requests"))
    for key in (limit, request) if request else (limit,):
        if value is None:
            key.remove(reason)
        elif key.quantity != amount(value):
            key.set(Unquoted(value), reason)


def _on_node(group: Group) -> dict[str, float]:
    return {"cpu": group.node.cpu_millis / 1000, "memory": group.node.memory_mib * MIB}


def _fit_to_node(container: Key, group: Group, beside: Sequence[Key]) -> None:
    for name, whole in _on_node(group).items():
        room = whole - _total(beside, name)
        if room <= 0:
            container.parent.todo(f"The pod asks for more {name} than a node has.", "ask for less.")
        elif round(requested(container, name).quantity or 0, 3) > round(room, 3):
            reason = f"No node of {group.name} has room for more, with what runs beside it."
            container["resources"]["requests"][name].set(_quantity(name, room), reason)


def _total(containers: Sequence[Key], name: str) -> float:
    return sum(requested(container, name).quantity or 0 for container in containers)


def _quantity(name: str, value: float) -> str:
    size, unit = _UNITS[name]
    return Unquoted(f"{int(round(value / size, 3))}{unit}")


def _check_other_containers(pod: Pod) -> None:
    main = pod.main
    for container in (other for other in pod.lasting if other.path != main.path):
        for key in asked(container, (*ANY_ACCELERATOR, *NETWORK_DEVICES, HUGEPAGES))[:1]:
            reason = (
                f"The devices were fitted to the container {main['name'].text}, and this one wants some too."
            )
            key.todo(reason, "divide the node's devices and huge pages between them by hand.")


def _check_offered(pod: Pod, group: Group) -> None:
    offered = {
        *_ON_EVERY_NODE,
        *group.allocatable,
        *([NEURON_CORES] if group.accelerator == "neuron" else []),
    }
    for container in pod.containers:
        for name, key in {key.name: key for key in asked(container, ("",))}.items():
            if name not in offered:
                key.todo(
                    f"The group {group.name} offers no {name}, so the pod would wait for ever.", "remove it."
                )
    if pod.spec["resourceClaims"].value:
        reason = (
            "A ResourceClaim needs a DRA driver, which eks-efa does not install, and the queue admits none."
        )
        pod.spec["resourceClaims"].todo(
            reason, "remove the claims, and request devices in `resources.limits`."
        )
