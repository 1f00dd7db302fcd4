"""Leaves the machine's files, network and privileges behind, and starts the supervisor.

Its arguments are the machine's folders for STATE, TOOLS, DEBIAN and IMAGE_TOOLS. They are mounted in a new
root folder before root's privileges are dropped, so they may be in a home that only root can read.
"""

from __future__ import annotations

import os
import sys
from pathlib import Path

from sandbox.kubernetes.guest import layout, linux

# Whom root's nodes run as. Neither Debian nor systemd gives this id to a user, whereas many share `nobody`.
UNPRIVILEGED_ID = 65530

# The machine's programs, which nodes and pods borrow. Debian's awk is a link through /etc/alternatives.
SYSTEM_PATHS = ("/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache")

_DEVICES = ("full", "null", "random", "tty", "urandom", "zero")
_FILES = {
    "etc/hosts": "127.0.0.1 localhost\n",
    "etc/resolv.conf": "",
    "etc/passwd": "root:*:0:0::/:/bin/sh\n",
}
_NAMESPACES = ("--map-root-user", "--net", "--mount", "--uts", "--ipc", "--pid", "--fork", "--mount-proc")


def give_away(folder: Path) -> None:
    """Gives a new folder and its contents to the user that the nodes run as."""
    if os.geteuid() == 0:
        for path in (folder, *folder.rglob("*")):
            os.lchown(path, UNPRIVILEGED_ID, UNPRIVILEGED_ID)


def _unshare_mounts() -> None:
    user, group = os.geteuid(), os.getegid()
    linux.unshare(linux.NEW_MOUNTS | (linux.NEW_USERS if user else 0))
    if user:
        Path("/proc/self/setgroups").write_text("deny")
        Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
        Path("/proc/self/gid_map").write_text(f"{group} {group} 1")
    linux.set_propagation(Path("/"), linux.PRIVATE)


def _build_root(root: Path, read_only: dict[Path, Path], writable: dict[Path, Path]) -> None:
    """Both mappings give the machine's path for each path in the new root."""
    linux.mount("tmpfs", root, "mode=755")
    mounts = {root / inside.relative_to("/"): source for inside, source in (read_only | writable).items()}
    for target, source in mounts.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        (target.mkdir if source.is_dir() else target.touch)()
    for name in ("run", "tmp", "var"):
        (root / name).mkdir()
    (root / "var/run").symlink_to("/run")
    for name, text in _FILES.items():
        (root / name).write_text(text)
    give_away(root)
    for target, source in mounts.items():
        linux.bind(source, target)
    linux.pivot_root(root)
    # An ordinary user may own cgroups of the machine, which runc would add to.
    for path in (*read_only, Path("/sys/fs/cgroup")):
        linux.make_read_only(path)


def main(state: Path, tools: Path, debian: Path, image_tools: Path) -> None:
    os.umask(0o022)
    _unshare_mounts()
    system = {path: path for path in map(Path, SYSTEM_PATHS) if path.exists()}
    kernel = {path: path for path in map(Path, ("/proc", "/sys", *(f"/dev/{name}" for name in _DEVICES)))}
    programs = {layout.TOOLS: tools, layout.DEBIAN: debian, layout.IMAGE_TOOLS: image_tools}
    root = state.with_name("nodes-root")
    root.mkdir()
    _build_root(root, system | programs, kernel | {layout.STATE: state})
    if os.geteuid() == 0:
        os.setgroups([])
        os.setgid(UNPRIVILEGED_ID)
        os.setuid(UNPRIVILEGED_ID)
    env = {
        "PATH": f"{layout.DEBIAN}/bin:/usr/sbin:/usr/bin:/sbin:/bin",
        "HOME": "/tmp",
        "GOMAXPROCS": "1",  # With more, each node's Go programs spend much of their time waking threads.
        # conda's programs have the path of their installation built in.
        "TOOLS_PREFIX": str(tools),
        "IMAGE_PREFIX": str(image_tools),
    }
    os.execvpe("unshare", ["unshare", *_NAMESPACES, "--kill-child", *layout.python_module("supervisor")], env)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
