"""Replaces the host paths that have an equivalent here, and gives a worker its shared memory."""

from __future__ import annotations

import itertools
import posixpath
import re

from eks_efa.adapt.keys import Key
from eks_efa.adapt.pods import ANY_ACCELERATOR, Pod, asked, settings
from eks_efa.jobs.manifests import SCRATCH, SHARED_MEMORY

GDRCOPY_DEVICE = "/dev/gdrdrv"

_SHM = "/dev/shm"
# Where EKS's images, the Deep Learning AMIs and HyperPod mount local NVMe, and the usual names for scratch.
_LOCAL_DISKS = re.compile(r"/(mnt/k8s-disks|opt/dlami/nvme|(mnt/)?(nvme\w*|(local_)?scratch)|tmp)(/.*)?")
_HYPERPOD_LOGS = "/var/log/aws/clusters"  # Only HyperPod's nodes collect what is written there.
# A flag, variable or folder with one of these names holds what a job can make again.
_DISPOSABLE = re.compile(r"cache|te?mp(?!l)|spill|HF_HOME|TORCH_HOME|scratch[-_]?(dir|path)", re.IGNORECASE)
_LASTING = re.compile(r"checkpoint|ckpt|data|model|weight|output|result", re.IGNORECASE)
_FROM_PLUGINS = re.compile(r"/dev/(infiniband(/.*)?|nvidia[-\w]*|neuron[0-9]+)")
_SHM_REASON = "NCCL and data loaders need more than the 64 MiB of a container's own /dev/shm."


def fit_volumes(pod: Pod) -> None:
    for volume in pod.spec["volumes"]:
        if volume["hostPath"]["path"].text:
            _fit_host_path(pod, volume)
    for mount in _mounts(pod):
        if "nvidia-container-devices" in mount["mountPath"].text:
            mount.todo("This takes GPUs without requesting them.", "remove it, and request nvidia.com/gpu.")
    if pod.is_worker:
        _add_shared_memory(pod)


def _mounts(pod: Pod) -> list[Key]:
    return [mount for container in pod.containers for mount in container["volumeMounts"]]


def _fit_host_path(pod: Pod, volume: Key) -> None:
    source, name = volume["hostPath"], volume["name"].text
    path = posixpath.normpath(source["path"].text)
    mounts = [mount for mount in _mounts(pod) if mount["name"].text == name]
    is_written = not all(mount["readOnly"].is_true for mount in mounts)
    is_folder = source["type"].text in ("", "Directory", "DirectoryOrCreate")
    if path == _SHM:
        _replace(
            source,
            SHARED_MEMORY,
            "A volume in memory replaces the node's /dev/shm, which `baseline` rejects.",
        )
    elif is_folder and is_written and (_LOCAL_DISKS.fullmatch(path) or path == _HYPERPOD_LOGS):
        if use := _lasting_use(source, mounts):
            reason = f"Line {use.line} may keep data in the node's {path}, and an emptyDir would lose it."
            source.warn(
                reason, "use a claim, or write `emptyDir: {}` if it may start empty and end with the pod."
            )
            return  # The host path stays, and is a to-do where the namespace rejects it.
        source.warn(
            f"Unlike the node's {path}, the new folder starts empty, and is deleted with the pod.",
            "keep checkpoints, logs, and data that an earlier job prepared, on a claim.",
        )
        _replace(
            source, SCRATCH, "An emptyDir is on local NVMe where the group has it, and `baseline` takes it."
        )
    elif _FROM_PLUGINS.fullmatch(path):
        if pod.is_worker and not (path.startswith("/dev/infiniband") or asked(pod.main, ANY_ACCELERATOR)):
            source.todo("This takes a device without requesting it.", "add it to `resources.limits`.")
            return
        _remove(volume, mounts, "The device plugins mount the devices that a pod requests.")
    elif path == GDRCOPY_DEVICE:
        _remove(volume, mounts, "On a group with `gpu.gdrcopy`, each pod that gets a GPU gets /dev/gdrdrv.")
    elif not mounts:
        volume.remove("No container mounts this host path, and `baseline` rejects it.")


def _lasting_use(source: Key, mounts: list[Key]) -> Key | None:
    """The first key that uses the folder for something other than a cache or temporary files."""
    for key in (source["path"], *(mount[name] for mount in mounts for name in ("mountPath", "subPath"))):
        if _LASTING.search(key.text) and not _DISPOSABLE.search(posixpath.basename(key.text)):
            return key
    for mount in mounts:
        container, folder = mount.parent.parent, posixpath.normpath(mount["mountPath"].text)
        if source["path"].text.startswith("/tmp") and not _DISPOSABLE.search(folder):
            return mount  # A container has its own /tmp, so this is a way to get files in or out.
        # Each path in the folder, with the flag or the variable that takes it.
        pattern = rf"(?<!\S)(-\S*\s+)?(\S*[^\w\s./])?{re.escape(folder)}(?![-\w.])\S*"
        for key, text in (*settings(container), (container["workingDir"], container["workingDir"].text)):
            for use in re.finditer(pattern, text):
                if not _DISPOSABLE.search(use[0].replace(folder, "")):
                    return key
    return None


def _replace(source: Key, new: dict[str, dict[str, str]], reason: str) -> None:
    source.remove(reason)
    source.parent["emptyDir"].set(new["emptyDir"], reason)


def _remove(volume: Key, mounts: list[Key], reason: str) -> None:
    for key in (volume, *mounts):
        key.remove(reason)


def _add_shared_memory(pod: Pod) -> None:
    volumes, mounts = pod.spec["volumes"], pod.main["volumeMounts"]
    for mount in mounts:
        if posixpath.normpath(mount["mountPath"].text) == _SHM:
            volume = volumes.named(mount["name"].text)
            if volume and volume["emptyDir"] and not volume["emptyDir"]["medium"].text:
                volume["emptyDir"]["medium"].set("Memory", "Shared memory belongs in memory, not on a disk.")
            return
    names = itertools.chain(["shm"], (f"shm-{number}" for number in itertools.count(2)))
    name = next(name for name in names if not (volumes.named(name) or mounts.named(name)))
    volumes.append({"name": name} | SHARED_MEMORY, _SHM_REASON)
    mounts.append({"name": name, "mountPath": _SHM}, _SHM_REASON)
