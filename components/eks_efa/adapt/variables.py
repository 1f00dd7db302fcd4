"""Sets the variables that make a fall back to TCP an error, and removes those that cannot work here."""

from __future__ import annotations

import posixpath
import re

from eks_efa.adapt.keys import Key
from eks_efa.adapt.pods import Pod, texts
from eks_efa.description import Group
from eks_efa.jobs.environment import Variables, library_variables

_REASON = "These are the settings of `eks-efa job`. With them, a fall back from EFA to TCP is an error."
_MPIRUN = ("mpirun", "mpiexec")
_OPEN_MPI = re.compile(r"openmpi|--allow-run-as-root|-mca\b|(?<!\S)-x\s")
_HOST_INTERFACE = re.compile(r"=?(en|ib|bond)[\w,]*")


def fit_variables(pod: Pod) -> None:
    for variable in (each for container in pod.containers for each in container["env"]):
        name, value = variable["name"].text, variable["value"]
        if name == "NVIDIA_VISIBLE_DEVICES" and (
            variable["valueFrom"] or value.text not in ("", "void", "none")
        ):
            variable.remove("The device plugin chooses a pod's GPUs, and guarded namespaces reject this.")
        elif name.endswith("_SOCKET_IFNAME") and _HOST_INTERFACE.fullmatch(value.text):
            value.set("eth0", "A pod's one network interface is eth0.")


def guard_worker(pod: Pod, group: Group) -> None:
    _add(pod.main, library_variables(group, "none", uses_efa=True))


def guard_mpirun(pod: Pod, group: Group) -> None:
    """The ranks that mpirun starts over SSH get its own settings and those of `-x`, not their pod's."""
    container, of_ranks = pod.main, library_variables(group, "none", uses_efa=True)
    words = [*container["command"], *container["args"]]
    command = " ".join(word.text for word in words)
    if not any(re.search(rf"\b{name}\b", command) for name in _MPIRUN):
        return
    settings = library_variables(group, "mpirun", uses_efa=True)
    if re.search(r"-mca\s+(pml|mtl)\b", command):  # The command has made its choice.
        settings = library_variables(group, "mpirun", uses_efa=False)
    _add(container, {name: value for name, value in settings.items() if name not in of_ranks})
    missing = [name for name in of_ranks if not re.search(rf"-(x|genv)\s+[\"']?{name}\b", command)]
    flags = [word for name in missing for word in ("-x", f"{name}={_own(container, name) or of_ranks[name]}")]
    mpirun = next((word for word in words if posixpath.basename(word.text) in _MPIRUN), None)
    if flags and mpirun and _OPEN_MPI.search(command) and "mca_base_env_list" not in texts(container):
        mpirun.parent.insert(
            int(mpirun.name) + 1, flags, "Ranks that mpirun starts over SSH get only what it passes on."
        )
    elif flags:
        reason = "Ranks that mpirun starts over SSH do not get their pod's variables, so they may use TCP."
        words[0].parent.warn(reason, f"have mpirun pass them on. Open MPI's flags are `{' '.join(flags)}`.")


def _own(container: Key, name: str) -> str:
    variable = container["env"].named(name)
    return variable["value"].text if variable else ""


def _add(container: Key, variables: Variables) -> None:
    """The manifest's own values win, as those of `--env` do."""
    for name, value in variables.items():
        if not container["env"].named(name):
            container["env"].append({"name": name, "value": value}, _REASON)
