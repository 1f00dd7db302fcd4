"""Packs the folder of `--code` into an archive that fits one Secret."""

from __future__ import annotations

import gzip
import io
import math
import os
import stat
import subprocess
import tarfile
from collections.abc import Iterator, Mapping
from heapq import nlargest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NoReturn

from eks_efa.findings import Refusal

MOST_SECRET_BYTES = 2**20  # Kubernetes' limit.

# Source code packs to about a quarter. These limits spare the time to find out that far more does not fit.
_MOST_UNPACKED_BYTES = 64 * 2**20
_MOST_FILES = 20_000


class _Full(Exception):
    """The code is past one of the limits."""


class _Archive(io.BytesIO):
    """Stops the packing as soon as the archive is too large."""

    def write(self, data: bytes, /) -> int:  # type: ignore[override]
        if self.tell() + len(data) > MOST_SECRET_BYTES:
            raise _Full
        return super().write(data)


def pack(folder: Path) -> bytes:
    """A `.tar.gz` of the files that git does not ignore, with their modes and times. A link stays a link.

    Raises:
        Refusal: The folder cannot be read, has no such file, or is too large.
    """
    try:
        if not folder.is_dir():
            _refuse(folder, "This is not a folder.", "name the folder that holds your program, such as `.`.")
        sizes = dict(_files(folder))
        if not sizes:
            _refuse(folder, "The folder is empty, or git ignores all of it.", "check it and your .gitignore.")
        if len(sizes) > _MOST_FILES or sum(sizes.values()) > _MOST_UNPACKED_BYTES:
            raise _Full
        return _archive(folder, sorted(sizes))
    except _Full:
        _refuse_size(folder, sizes)
    except OSError as error:
        reason = f"{error.filename or 'A file'} cannot be read: {error.strerror or error}."
        _refuse(folder, reason, "make it readable, or list it in .gitignore.")


def _archive(folder: Path, names: list[str]) -> bytes:
    archive = _Archive()
    with (
        gzip.GzipFile(fileobj=archive, mode="wb", mtime=0) as packed,
        # In GNU's format a name is any bytes, whatever the pod's locale.
        tarfile.open(fileobj=packed, mode="w", format=tarfile.GNU_FORMAT) as tar,
    ):
        for name in names:
            tar.add(folder / name, name, recursive=False, filter=_without_owner)
    return archive.getvalue()


def _without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    return entry


def _files(folder: Path, prefix: str = "") -> Iterator[tuple[str, int]]:
    """The name and size of each file and link, those of submodules too."""
    for name in _not_ignored(folder):
        path = folder / name
        try:
            found = path.lstat()
        except (FileNotFoundError, NotADirectoryError):  # It is deleted, and that is not committed yet.
            continue
        if stat.S_ISREG(found.st_mode) or stat.S_ISLNK(found.st_mode):
            yield prefix + name, found.st_size
        elif (path / ".git").exists():
            yield from _files(path, f"{prefix}{name.removesuffix('/')}/")


def _not_ignored(folder: Path) -> list[str]:
    listing = ("ls-files", "-z", "--cached", "--others", "--exclude-standard")
    done = _git(folder, *listing)
    if b"not a git repository (or any" in done.stderr:
        with TemporaryDirectory() as empty:  # So that the folder's .gitignore files still count.
            _git(folder, "init", "--bare", empty)
            done = _git(folder, f"--git-dir={empty}", "--work-tree=.", *listing)
    # git only warns of a folder that it cannot open, and leaves its files out.
    if done.returncode or b"could not open directory" in done.stderr:
        words = os.fsdecode(done.stderr).strip().partition("\n")[0]
        _refuse(folder, f"git cannot list its files: {words}", "mend that, so that `git status` works there.")
    return [os.fsdecode(name) for name in done.stdout.split(b"\0") if name]


def _git(folder: Path, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(
            ["git", "-C", folder, *arguments], env=os.environ | {"LC_ALL": "C"}, capture_output=True
        )
    except FileNotFoundError:
        _refuse(folder, "git says which files to leave out, and it is not on your PATH.", "install git.")


def _refuse_size(folder: Path, sizes: Mapping[str, int]) -> NoReturn:
    def kib(size: int) -> str:
        return f"{math.ceil(size / 1024):,} KiB"

    largest = ", ".join(f"{name} ({kib(sizes[name])})" for name in nlargest(5, sizes, sizes.__getitem__))
    reason = (
        f"The code must pack into 1 MiB, from at most {_MOST_UNPACKED_BYTES >> 20} MiB and {_MOST_FILES:,} "
        f"files. It has {kib(sum(sizes.values()))} in {len(sizes):,}. The largest: {largest}."
    )
    fix = "list what the job does not need in .gitignore. Put data on a claim, and libraries in the image."
    _refuse(folder, reason, fix)


def _refuse(folder: Path, reason: str, fix: str) -> NoReturn:
    raise Refusal.of("job-code", reason, fix, at=("code",), value=str(folder)) from None
