"""The line of requirements.txt that installs eks-efa from where this copy came.

It is never the bare name: eks-efa is not on PyPI, so pip would install whatever a stranger publishes there.
"""

from __future__ import annotations

import json
import re
from importlib.metadata import distribution
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import SplitResult, unquote, urlsplit

from eks_efa.findings import Refusal

_NAME = "eks-efa"
_VARIABLES = re.compile(r"\$\{[\w-]+\}(:\$\{[\w-]+\})?")  # pip fills these from the environment.


class Requirement(NamedTuple):
    line: str
    notes: tuple[str, ...]  # Why the line may not work for everyone.


def installed_requirement() -> Requirement:
    """Reads the `direct_url.json` that pip and uv leave beside a package (PEP 610)."""
    return requirement_from(distribution(_NAME).read_text("direct_url.json"))


def requirement_from(direct_url: str | None) -> Requirement:
    if not direct_url:
        reason = "This eks-efa does not record where it was installed from, so no project can depend on it."
        fix = "install it again, and give pip its folder, its wheel's path or its git URL."
        raise Refusal.of("install-source", reason, fix)
    origin = json.loads(direct_url)
    recorded = urlsplit(origin["url"])
    url = _without_credentials(recorded)
    notes = []
    if url != recorded._replace(fragment=""):
        notes.append("requirements.txt leaves out the login or query in eks-efa's URL. pip may need it.")
    if url.scheme == "file":
        path = Path(unquote(url.path))
        state = "is only on this machine" if path.exists() else "no longer exists"
        notes.append(f"requirements.txt names {path}, which {state}. A git URL there works for everyone.")
    return Requirement(_line(url.geturl(), origin), tuple(notes))


def _without_credentials(url: SplitResult) -> SplitResult:
    """A token may stand alone as the user, or sign the URL in its query. An SSH user is no secret."""
    login, _, host = url.netloc.rpartition("@")
    if not _VARIABLES.fullmatch(login):
        login = login.partition(":")[0] if url.scheme == "ssh" else ""
    return url._replace(netloc=f"{login}@{host}" if login else host, query="", fragment="")


def _line(url: str, origin: dict[str, Any]) -> str:
    if vcs := origin.get("vcs_info"):
        url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
    options = {
        "sha256": origin.get("archive_info", {}).get("hashes", {}).get("sha256"),
        "subdirectory": origin.get("subdirectory"),
    }
    if fragment := "&".join(f"{name}={value}" for name, value in options.items() if value):
        url += f"#{fragment}"
    return f"--editable {url}" if origin.get("dir_info", {}).get("editable") else f"{_NAME} @ {url}"
