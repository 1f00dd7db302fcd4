"""Edits the OCI spec that containerd wrote, before runc reads it.

The script `runc` beside this file asks for each edit. A new Python for each would take longer than runc.
"""

from __future__ import annotations

import json
import os
import shutil
import socket
import socketserver
import traceback
from pathlib import Path
from typing import Any

from sandbox.kubernetes.guest import layout, over_tcp, users
from sandbox.kubernetes.guest.enter import SYSTEM_PATHS
from sandbox.kubernetes.guest.hardware import HOST_SYSFS

Json = dict[str, Any]

_BUNDLES = Path("/run/containerd/io.containerd.runtime.v2.task/k8s.io")
_PORT = 10200  # Also in the script `runc`.
_ANNOTATION = "io.kubernetes.cri"


def _container_of(spec: Json) -> Json:
    """The container's part of its pod's manifest, from the kubelet."""
    namespace, pod_name, name = (
        spec["annotations"][f"{_ANNOTATION}.{key}"]
        for key in ("sandbox-namespace", "sandbox-name", "container-name")
    )
    # Importing urllib would add to every node's memory.
    with socket.create_connection(("127.0.0.1", layout.KUBELET_READ_ONLY_PORT)) as connection:
        connection.sendall(b"GET /pods HTTP/1.0\r\n\r\n")
        pods = json.loads(connection.makefile("rb").read().partition(b"\r\n\r\n")[2])["items"]
    containers = (
        container
        for pod in pods
        if (pod["metadata"]["namespace"], pod["metadata"]["name"]) == (namespace, pod_name)
        for container in (*pod["spec"]["containers"], *pod["spec"].get("initContainers", ()))
    )
    return next((container for container in containers if container["name"] == name), {})


def _mounts(mounts: list[Json]) -> list[Json]:
    """Lends the image its programs, and drops what needs a cgroup or a second group id."""
    paths = (*map(Path, SYSTEM_PATHS), layout.TOOLS, layout.DEBIAN, layout.IMAGE_TOOLS, layout.CODE)
    lent = {str(path): path for path in paths if path.exists()}
    lent[os.environ["IMAGE_PREFIX"]] = layout.IMAGE_TOOLS
    for mount in mounts:
        mount["options"] = [option for option in mount.get("options", ()) if option != "gid=5"]
        if mount["type"] == "bind" and Path(mount["source"]).is_relative_to("/sys"):
            mount["source"] = str(HOST_SYSFS / Path(mount["source"]).relative_to("/sys"))
    return [
        *(
            {"destination": to, "source": str(lent[to]), "type": "bind", "options": ["rbind", "ro"]}
            for to in lent
        ),
        *(mount for mount in mounts if mount["type"] != "cgroup"),
    ]


def _environment(process: Json, container: Json) -> dict[str, str]:
    env = dict(pair.split("=", 1) for pair in process["env"])
    env["SANDBOX_EFAS"] = container.get("resources", {}).get("limits", {}).get("vpc.amazonaws.com/efa", "0")
    env |= json.loads((layout.DISKS / socket.gethostname() / "environment.json").read_text())
    return env if env["SANDBOX_EFAS"] == "0" else over_tcp.environment(env)


def _command(spec: Json, container: Json, path: str) -> list[str]:
    """A system pod whose program the image lacks idles. Any pod that idles answers its probes."""
    command: list[str] = spec["process"]["args"]
    is_system = spec["annotations"][f"{_ANNOTATION}.sandbox-namespace"] == "kube-system"
    if is_system and not shutil.which(command[0], path=f"{layout.IMAGE_TOOLS}/bin:{path}"):
        container = container | {"command": None}
        command = layout.IDLE
    has_probe = any(key.endswith("Probe") for key in container)
    ports = [str(port["containerPort"]) for port in container.get("ports", ())]
    if has_probe and ports and not container.get("command"):
        return [*layout.python_module("idle_server"), *ports]
    return command


def _edit_container(bundle: Path) -> None:
    spec = json.loads((bundle / "config.json").read_text())
    process, root = spec["process"], bundle / "rootfs"
    spec["mounts"] = _mounts(spec["mounts"])
    for key in ("resources", "cgroupsPath"):
        spec["linux"].pop(key, None)
    if spec["annotations"][f"{_ANNOTATION}.container-type"] == "sandbox":
        process |= {"user": users.ROOT, "args": ["sleep", "infinity"]}
    else:
        shutil.copytree(layout.IMAGE_FILES, root, symlinks=True, dirs_exist_ok=True)
        container = _container_of(spec)
        env = _environment(process, container)
        process["env"] = [f"{name}={value}" for name, value in env.items()]
        process["args"] = _command(spec, container, env.get("PATH", ""))
        users.start_as_user(spec, root)
    (bundle / "config.json").write_text(json.dumps(spec))


def _edit_exec(file: Path, bundle: Path) -> None:
    """For `kubectl exec` and probes, which containerd describes from the spec as it was before the edits."""
    process, first = json.loads(file.read_text()), json.loads((bundle / "config.json").read_text())["process"]
    process["env"] += first["env"]
    users.join_as_user(process, first)
    file.write_text(json.dumps(process))


class _Edit(socketserver.StreamRequestHandler):
    """Takes a line with runc's arguments. Replies with `ok`, or with the error."""

    def handle(self) -> None:
        arguments = self.rfile.readline().decode().split()
        bundle = _BUNDLES / arguments[-1]
        try:
            if "--process" in arguments:
                _edit_exec(Path(arguments[arguments.index("--process") + 1]), bundle)
            else:
                _edit_container(bundle)
        except Exception:
            self.wfile.write(traceback.format_exc().encode())
        else:
            self.wfile.write(b"ok")


class Server(socketserver.ThreadingTCPServer):
    """Listens on the node's own loopback."""

    allow_reuse_address = daemon_threads = True
    request_queue_size = 128  # All of a node's pods may start at once.

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", _PORT), _Edit)
