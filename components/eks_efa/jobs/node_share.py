"""The part of a node that a pod takes: all of it, or some of its devices with as much of the rest."""

from __future__ import annotations

from fractions import Fraction

from eks_efa.description import Group
from eks_efa.description.names import NEURON_RESOURCE, NVIDIA_RESOURCE
from eks_efa.findings import Findings
from eks_efa.plan.group.node import HUGEPAGES

Resources = dict[str, dict[str, str]]  # A container's `resources`.

_TRAINIUM_DEVICES, _TRAINIUM_GROUPS = 16, (1, 4, 8, 16)  # The Neuron runtime takes no other group of these.


def most_devices(group: Group) -> int:
    """The GPUs or Neuron devices that one pod can have. Of shared GPUs, that is one share."""
    limits = group.job.resources.limits
    return sum(int(limits[name]) for name in limits if name.startswith((NVIDIA_RESOURCE, NEURON_RESOURCE)))


def share_of(group: Group, devices: int | None) -> Fraction:
    """How much of the group's largest pod goes with that many devices. None means all."""
    return Fraction(devices, most_devices(group)) if devices else Fraction(1)


def pod_resources(group: Group, devices: int | None = None) -> Resources:
    """Each amount is rounded down, so that the pods that divide a node's devices all fit on it.

    CPU and memory have no limits, so that a job is neither throttled nor killed while the node has room.
    """
    share = share_of(group, devices)
    of_node = share / group.node.pods_per_node
    requests = {
        "cpu": f"{int(group.node.cpu_millis * of_node)}m",
        "memory": f"{int(group.node.memory_mib * of_node)}Mi",
    }
    limits = {}
    for name, amount in group.job.resources.limits.items():
        step, unit = (2, "Mi") if name == HUGEPAGES else (1, "")
        if steps := int(amount.removesuffix(unit)) * share // step:
            limits[name] = f"{steps * step}{unit}"
    return {"requests": requests, "limits": limits}


def check_devices(group: Group, devices: int, findings: Findings) -> None:
    """Refuses a number of devices that no pod of the group can have."""
    most = most_devices(group)
    if not most:
        reason, fix = f"The group {group.name} offers no GPU and no Neuron device.", "use another group."
    elif devices > most and group.is_shared:
        reason, fix = f"The GPUs of {group.name} are shared, and a pod gets one share.", "ask for 1."
    elif devices > most:
        reason, fix = f"A node of {group.name} has {most}.", "ask for fewer, or for whole nodes."
    elif group.accelerator != "neuron" or devices in (1, most):
        return
    elif not group.job.scheduler_name:
        reason = "Only the Neuron scheduler gives a pod devices that are connected to each other."
        fix = f"ask for 1 or {most}, or give the group `plugins: {{neuronScheduler: true}}`."
    elif group.instance_type.startswith("trn") and most == _TRAINIUM_DEVICES:
        if devices in _TRAINIUM_GROUPS:
            return
        reason, fix = "Trainium's devices are connected in groups of 4.", "ask for 1, 4, 8 or 16."
    else:
        return
    findings.error("job-devices", devices, reason, fix)
