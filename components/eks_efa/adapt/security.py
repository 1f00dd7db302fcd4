"""Fits a pod to its namespace's Pod Security level, and names what it cannot do without."""

from __future__ import annotations

import re
from collections.abc import Iterator

from eks_efa.adapt.keys import FALSE, TRUE, Key
from eks_efa.adapt.pods import Pod, texts

_BASELINE_CAPABILITIES = {
    *("AUDIT_WRITE", "CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "KILL", "MKNOD", "NET_BIND_SERVICE"),
    *("SETFCAP", "SETGID", "SETPCAP", "SETUID", "SYS_CHROOT"),
}
_FOR_LOCKED_MEMORY = ("IPC_LOCK", "SYS_RESOURCE")
_BASELINE_SYSCTLS = re.compile(
    r"kernel\.shm_rmid_forced|net\.ipv4\.(ip_local_(port_range|reserved_ports)|ip_unprivileged_port_start"
    r"|ping_group_range|tcp_(syncookies|keepalive_(time|intvl|probes)|fin_timeout|rmem|wmem))"
)
# The keys of a security context, with the values that `baseline` takes.
_BASELINE_VALUES = {
    ("appArmorProfile", "type"): ("RuntimeDefault", "Localhost"),
    ("procMount",): ("Default",),
    ("seLinuxOptions", "role"): (),
    ("seLinuxOptions", "type"): ("container_t", "container_init_t", "container_kvm_t", "container_engine_t"),
    ("seLinuxOptions", "user"): (),
    ("seccompProfile", "type"): ("RuntimeDefault", "Localhost"),
}
_PRIVILEGED_COMMAND = re.compile(
    r"^[^#\n]*?((?<![-\w])(modprobe|insmod|nsenter|mount-s3|mount\s+[-/]|sysctl\s+(-w|\S+=))"
    r"|nvidia-smi\s+-(pm|pl|lgc|ac)\b|>\s*/(proc/)?sys/)",
    re.MULTILINE,
)
_APPARMOR_ANNOTATION = "container.apparmor.security.beta.kubernetes.io/"
_RESTRICTED_VOLUMES = {
    *("name", "configMap", "csi", "downwardAPI", "emptyDir", "ephemeral", "image"),
    *("persistentVolumeClaim", "projected", "secret"),
}

Need = tuple[Key, str]  # A key that the level rejects, and what the pod asks for with it.


def fit_security(pod: Pod, level: str | None, *, is_placed: bool) -> None:
    """`level` is None in a namespace that the stack does not guard, where a need is only a warning."""
    _leave_host(pod)
    _drop_privileges(pod, is_placed=is_placed)
    needs = [*_baseline_needs(pod), *(_restrict(pod) if level == "restricted" else ())]
    for key, need in needs:
        reason = f"The pod asks for {need}, which Pod Security's `{level or 'baseline'}` rejects."
        fix = (
            "remove it if the program can do without, or ask the cluster's owner for an unguarded namespace."
        )
        (key.todo if level else key.warn)(reason, fix)


def _leave_host(pod: Pod) -> None:
    spec = pod.spec
    if spec["hostNetwork"].is_true:
        reason = "EFA works without the host's network, which `baseline` rejects."
        spec["hostNetwork"].remove(reason)
        for container in pod.containers:
            for port in container["ports"]:
                port["hostPort"].remove(reason)
            for source in (variable["valueFrom"]["fieldRef"]["fieldPath"] for variable in container["env"]):
                if source.text == "status.hostIP":
                    source.set("status.podIP", "Off the host's network, the pod has an address of its own.")
    if spec["hostIPC"].is_true:
        spec["hostIPC"].remove(
            "A pod's processes share memory without the host's IPC, which `baseline` rejects."
        )


def _drop_privileges(pod: Pod, *, is_placed: bool) -> None:
    for container in pod.containers:
        for capability in container["securityContext"]["capabilities"]["add"]:
            if capability.text.removeprefix("CAP_") in _FOR_LOCKED_MEMORY:
                capability.remove(
                    "The nodes' locked memory is unlimited, and `baseline` rejects this capability."
                )
    # A sidecar or an init container is privileged for some other reason than to reach the devices.
    privileged = pod.main["securityContext"]["privileged"]
    commands = "\n".join(texts(pod.main[name]) for name in ("command", "args", "lifecycle"))
    if is_placed and privileged.is_true and not _PRIVILEGED_COMMAND.search(commands):
        privileged.warn(
            "The container is no longer privileged. GPUs and EFAs need no privilege.",
            "check that its command mounts nothing, loads no module and sets no sysctl.",
        )
        privileged.remove("The device plugins hand over the devices, and `baseline` rejects privilege.")


def _baseline_needs(pod: Pod) -> Iterator[Need]:
    if pod.spec["hostPID"].is_true:
        yield pod.spec["hostPID"], "the node's processes"
    for volume in pod.spec["volumes"]:
        if host_path := volume["hostPath"]:
            yield host_path, f"the node's {host_path['path'].text}"
    for sysctl in pod.spec["securityContext"]["sysctls"]:
        if not _BASELINE_SYSCTLS.fullmatch(sysctl["name"].text):
            yield sysctl, f"the sysctl {sysctl['name'].text}"
    for annotation in pod.metadata["annotations"] if pod.metadata else ():
        if annotation.name.startswith(_APPARMOR_ANNOTATION) and annotation.text == "unconfined":
            yield annotation, "no AppArmor profile"
    for owner in (pod.spec, *pod.containers):
        for path, allowed in _BASELINE_VALUES.items():
            key = Key(owner.document, owner.report, (*owner.path, "securityContext", *path))
            if key.text and key.text not in allowed:
                yield key, f"{path[0]} {key.text}"
    for container in pod.containers:
        yield from _container_needs(container)


def _container_needs(container: Key) -> Iterator[Need]:
    context = container["securityContext"]
    if context["privileged"].is_true:
        yield context["privileged"], "a privileged container"
    for capability in context["capabilities"]["add"]:
        if capability.text not in _BASELINE_CAPABILITIES:
            yield capability, f"the capability {capability.text}"
    for port in (entry["hostPort"] for entry in container["ports"]):
        if port and port.quantity != 0:
            yield port, f"the node's port {port.text}"
    for key in container.walk():
        if key.name == "host" and key.parent.name in ("httpGet", "tcpSocket") and key.text:
            yield key, "a probe or hook to a named host"


def _restrict(pod: Pod) -> Iterator[Need]:
    """Sets what `restricted` demands of every pod, and yields what else it rejects."""
    reason, of_pod = "The namespace is `restricted`, which demands this.", pod.spec["securityContext"]
    of_pod["runAsNonRoot"].set(TRUE, reason)
    if not of_pod["seccompProfile"]["type"]:
        of_pod["seccompProfile"]["type"].set("RuntimeDefault", reason)
    for container in pod.containers:
        context = container["securityContext"]
        if not context["privileged"].is_true:
            context["allowPrivilegeEscalation"].set(FALSE, reason)
        if context["runAsNonRoot"]:
            context["runAsNonRoot"].set(TRUE, reason)
        if "ALL" not in (context["capabilities"]["drop"].value or ()):
            context["capabilities"]["drop"].append("ALL", reason)
        if not (context["runAsUser"] or of_pod["runAsUser"]).quantity or of_pod["runAsUser"].quantity == 0:
            container.todo(
                "The namespace is `restricted`, and runs no container as root.",
                "set the pod's securityContext.runAsUser to a user of the image, such as 1000.",
            )
        for capability in context["capabilities"]["add"]:
            if capability.text in _BASELINE_CAPABILITIES - {"NET_BIND_SERVICE"}:
                yield capability, f"the capability {capability.text}"
    for source in (key for volume in pod.spec["volumes"] for key in volume):
        if source.name not in (*_RESTRICTED_VOLUMES, "hostPath"):
            yield source, f"a volume of type {source.name}"
