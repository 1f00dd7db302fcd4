"""Checks that the folders of `--code` and `--scratch` hide nothing that the pod needs."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import PurePosixPath

from eks_efa.description import Claim
from eks_efa.findings import Findings
from eks_efa.jobs.options import JobOptions
from eks_efa.spec.storage import RESERVED_PATHS


def check_folders(options: JobOptions, claims: Sequence[Claim], findings: Findings) -> None:
    """Each is a new, empty volume. On a claim, it would take files that were meant to last."""
    taken = dict.fromkeys(RESERVED_PATHS, "which the container needs")
    taken |= {claim.mount_path: f"where the claim {claim.name} is" for claim in claims}
    folders = {"workdir": options.working_folder if options.code else None, "scratch": options.scratch}
    for key, folder in folders.items():
        if folder is None:
            continue
        if other := next((path for path in taken if _overlap(folder, path)), None):
            reason = f"This becomes a new folder that ends with the pod. It overlaps {other}, {taken[other]}."
            findings.at(key).error("job-folder", folder, reason, f"use another path, like /{key}.")
        taken[folder] = "where the code is"


def _overlap(one: str, other: str) -> bool:
    return PurePosixPath(one).is_relative_to(other) or PurePosixPath(other).is_relative_to(one)
