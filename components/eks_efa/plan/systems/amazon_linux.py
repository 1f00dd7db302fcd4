"""The MIME user data and the setup script that AL2023 and AL2 share."""

from __future__ import annotations

import base64
import re
import shlex
import textwrap
from collections.abc import Iterable
from functools import cache

from eks_efa.findings import Findings
from eks_efa.package_files import PACKAGE, read_package_file
from eks_efa.plan.group.gpu import runtime_switches
from eks_efa.plan.group.node import NodeProfile

RELEASE_PATTERN = r"(?P<kubernetes>1\.[0-9]{2})\.[0-9]{1,3}-(?P<date>20[0-9]{6})"

Step = tuple[str, ...]  # The name of a function in scripts/, and its arguments.
Part = tuple[str, str]  # A MIME type and a body.

_SHELL = "text/x-shellscript"
_BOUNDARY = "EKS-EFA"

# These nodes have one EBS volume, so any other disk that a command names is a local one.
_TAKES_A_DISK = (
    r"(?m)^[^#\n]*"
    r"\b(mkfs(\.\w+)?|mke2fs|mkswap|mdadm +(--create|-C)|pvcreate|wipefs|parted|sgdisk|zpool +create)"
    r" (?![^\n]*(/dev/(nvme0n1|xvda|loop)|/swap))[^\n]*(/dev/|\$).*"
)
_LATE_SHEBANG = r"[\s\ufeff]+(#![ \t]*/.*)"  # Without a path, the line is only a comment.
_PLAIN_SHEBANG = r"#! *\S*/(env +)?(ba)?sh *"
_SHELL_SHEBANG = r"#!\s*\S*/(env\s+(-\S+\s+)*)?(ba|da|k|z)?sh(\s.*)?"


def release_date(node: NodeProfile) -> str | None:
    """The date in a pinned release, as YYYYMMDD."""
    match = re.fullmatch(RELEASE_PATTERN, node.spec.release or "")
    return match["date"] if match else None


def kubernetes_version(node: NodeProfile) -> str | None:
    """The nodes' version, which a pinned release implies."""
    match = re.fullmatch(RELEASE_PATTERN, node.spec.release or "")
    return match["kubernetes"] if match else node.version


def check_release_date(node: NodeProfile, since: str, lacks: str, findings: Findings) -> None:
    if (release_date(node) or since) < since:
        reason, fix = f"This release has {lacks}.", f"use one from {since} or later."
        findings.at("image", "release").error("image-release-too-old", node.spec.release, reason, fix)


def check_script(node: NodeProfile, findings: Findings) -> None:
    if not node.spec.script:
        return
    script, at = node.spec.script.strip(), findings.at("script")
    if node.raid0 and (command := re.search(_TAKES_A_DISK, script)):
        reason = "The local disks are already one RAID 0 array, which holds images and pods' files."
        fix = "set localDisks: none to keep the disks for the script, or remove this command."
        at.error("script-takes-local-disks", command[0].strip(), reason, fix)
    if script.startswith(("#cloud-", "MIME-Version", "Content-Type", "<powershell>")):
        at.error("script-format", script, "This is not a shell script.", "write the commands themselves.")
    elif (late := re.match(_LATE_SHEBANG, node.spec.script)) and re.fullmatch(_SHELL_SHEBANG, late[1]):
        if not re.fullmatch(_PLAIN_SHEBANG, late[1]):
            reason = "The #! line is not the first, so it has no effect, and the script runs in bash."
            at.warn("script-shebang", late[1], reason, "remove the blank space before it.")
    elif re.fullmatch(r"[\w.][\w./-]*\.sh", script):
        at.warn(
            "script-is-path",
            script,
            "This runs on the node, which has no file of yours.",
            "write the script's text here.",
        )


def node_steps(node: NodeProfile) -> list[Step]:
    steps: list[Step] = []
    if node.efas:
        steps += [("modprobe", "efa"), ("unlimit_locked_memory",)]
    if node.efas or node.hugepages_mib:
        steps.append(("reserve_hugepages", str(node.hugepages_mib // 2)))
    if node.gpus:
        steps.append(("set_nvidia_runtime", *(str(on).lower() for on in runtime_switches(node.spec.gpu))))
    return steps


def setup_part(steps: Iterable[Step]) -> list[Part]:
    """A script that runs the steps, and keeps the node out of the cluster unless all of them succeed."""
    steps = list(steps)
    if not steps:
        return []
    steps = [("hold_kubelet",), *steps, ("release_kubelet",)]
    functions = [text for name in dict.fromkeys(step[0] for step in steps) if (text := _function(name))]
    return [shell_part(*functions, "\n".join(map(shlex.join, steps)))]


def shell_part(*blocks: str) -> Part:
    return _SHELL, "\n\n".join(("#!/bin/bash\nset -euo pipefail", *blocks)) + "\n"


def user_part(node: NodeProfile) -> list[Part]:
    script = node.spec.script
    if not script:
        return []
    script = _with_shebang(script)
    if re.fullmatch(r"[\t\n -~]*", script) and not re.search(r"^--", script, re.MULTILINE):
        return [(_SHELL, script.removesuffix("\n") + "\n")]
    # EKS rewrites the document as ASCII, with a boundary of its own. Encoded, any text comes through.
    encoded = base64.b64encode(script.encode()).decode()
    path = "/var/lib/cloud/eks-efa-script"
    return [shell_part(f"base64 -d >{path} <<<{encoded}\nchmod 700 {path}\nexec {path}")]


def _with_shebang(script: str) -> str:
    """The script with a #! line at its very start, which is the only place where the kernel reads one."""
    late = re.match(_LATE_SHEBANG, script)
    # Bash runs a shell script wherever its #! line is, and moving that line would restart the nodes.
    if late and not re.fullmatch(_SHELL_SHEBANG, late[1]):
        return textwrap.dedent(script.lstrip("\ufeff")).lstrip()
    return script if script.startswith("#!") else f"#!/bin/bash\n{script}"


def mime(parts: Iterable[Part]) -> str:
    from email.message import Message  # Here, as it is slow to import. MIMEMultipart is slower still.

    document = Message()
    document.add_header("Content-Type", "multipart/mixed", boundary=_BOUNDARY)
    document["MIME-Version"] = "1.0"
    for content_type, body in parts:
        part = Message()
        part["Content-Type"] = content_type
        part.set_payload(body)
        document.attach(part)
    return document.as_string()


@cache
def _function(name: str) -> str | None:
    """A function from scripts/, or None for a program on the image.

    Its comments are removed, so that editing one restarts no node.
    """
    path = f"plan/systems/scripts/{name}.sh"
    if not (PACKAGE / path).exists():
        return None
    return re.sub(r"^ *# .*\n", "", read_package_file(path), flags=re.MULTILINE).strip()
