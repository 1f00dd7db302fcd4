"""Sets the variables that make a fall back to TCP an error, and removes those that cannot work here."""

from __future__ import annotations

import re
import shlex

from eks_efa.adapt.keys import Key
from eks_efa.adapt.pods import ANY_ACCELERATOR, Pod, asked, texts
from eks_efa.description import Group
from eks_efa.jobs.environment import Variables, library_variables

_REASON = "These are the settings of `eks-efa job`. With them, a fall back from EFA to TCP is an error."
# Where a command starts: not in a comment, or after `which` or `echo`.
_MPIRUN = re.compile(
    r"^(?:[^#\n]*?[;&|(])??[ \t]*(?:(?:do|else|env|exec|if|then|time|timeout \S+|\w+=\S*)[ \t]+)*"
    r"(?:[^\s#=]*/)?mpi(?:run|exec)(?!\S)",
    re.MULTILINE,
)
_PASS_ALL_VARIABLES = ("Intel", "MPICH")
_VARIABLE_LIST = "mca_base_env_list"  # Open MPI refuses `-x` beside it.
_OPEN_MPI = re.compile(r"openmpi|--allow-run-as-root|-mca\b|(?<!\S)-x\s")
_HOST_INTERFACE = re.compile(r"=?(en|ib|bond)[\w,]*")


def fit_variables(pod: Pod) -> None:
    for variable in (item for container in pod.containers for item in container["env"]):
        name, value = variable["name"].text, variable["value"]
        if name == "NVIDIA_VISIBLE_DEVICES" and (
            variable["valueFrom"] or value.text not in ("", "void", "none")
        ):
            _leave_gpus_to_plugin(pod, variable)
        elif name.endswith("_SOCKET_IFNAME") and _HOST_INTERFACE.fullmatch(value.text):
            value.set("eth0", "A pod's one network interface is eth0.")


def _leave_gpus_to_plugin(pod: Pod, variable: Key) -> None:
    if pod.is_worker and pod.asks_for_devices and not asked(pod.main, ANY_ACCELERATOR):
        reason = "This takes GPUs without requesting them, and here a pod gets only those that it requests."
        variable.todo(reason, "request nvidia.com/gpu, or remove the variable if the pod needs no GPU.")
    else:
        variable.remove("The device plugin chooses a pod's GPUs, and guarded namespaces reject this.")


def require_efa(pod: Pod, group: Group) -> None:
    _add(pod.main, library_variables(group, "none", uses_efa=True))


def require_efa_in_mpirun(pod: Pod, group: Group) -> None:
    """The ranks that mpirun starts over SSH get its own settings and those of `-x`, not their pod's."""
    container, of_ranks = pod.main, library_variables(group, "none", uses_efa=True)
    words = [*container["command"], *container["args"]]
    command = " ".join(word.text for word in words)
    calls = [(word, call.end()) for word in words for call in _MPIRUN.finditer(word.text)]
    if not (calls or (pod.is_head and pod.owner["kind"].text == "MPIJob")):
        return
    settings = library_variables(group, "mpirun", uses_efa=True)
    if re.search(r"-mca\s+(pml|mtl)\b", command):  # The command has made its choice.
        settings = of_ranks | library_variables(group, "mpirun", uses_efa=False)
    if pod.owner["spec"]["mpiImplementation"].text in _PASS_ALL_VARIABLES:
        _add(container, of_ranks)
        return
    if calls:
        _add(container, settings)
    passed = rf"(-(x|genv)\s+[\"']?|{_VARIABLE_LIST}\s+(\S*[;\"'])?)"
    missing = [name for name in of_ranks if not re.search(rf"{passed}{name}\b", texts(container))]
    flags = [word for name in missing for word in ("-x", f"{name}={_own(container, name) or of_ranks[name]}")]
    if not flags:
        return
    reason = "Ranks that mpirun starts over SSH do not get their pod's variables, so they may use TCP."
    fix = f"have mpirun pass them on. Open MPI's flags are `{' '.join(flags)}`."
    if not calls:  # It is in the image or in a ConfigMap, where we cannot see what it passes on.
        container.warn(reason, fix)
    elif _OPEN_MPI.search(command) and _VARIABLE_LIST not in texts(container):
        _insert_flags(calls, flags)
    else:
        calls[0][0].todo(reason, fix)


def _insert_flags(calls: list[tuple[Key, int]], flags: list[str]) -> None:
    """Each call is a word of the command, and the offset in it at which mpirun's name ends."""
    reason = "Ranks that mpirun starts over SSH get only what it passes on."
    for word, end in reversed(calls):
        if re.search(r"\s", word.text):
            word.insert_text(end, f" {shlex.join(flags)}", reason)
        else:
            word.parent.insert(int(word.name) + 1, flags, reason)


def _own(container: Key, name: str) -> str:
    variable = container["env"].named(name)
    return variable["value"].text if variable else ""


def _add(container: Key, variables: Variables) -> None:
    """The manifest's own values win, as those of `--env` do."""
    for name, value in variables.items():
        if not container["env"].named(name):
            container["env"].append({"name": name, "value": value}, _REASON)
