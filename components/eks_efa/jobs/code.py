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
from typing import NamedTuple, NoReturn

from eks_efa.findings import Refusal
from eks_efa.jobs.credentials import may_hold_credentials

MOST_SECRET_BYTES = 2**20  # Kubernetes' limit.

# Source code packs to about a quarter. These limits spare the time to find out that far more does not fit.
_MOST_UNPACKED_BYTES = 64 * 2**20
_MOST_FILES = 20_000


class _File(NamedTuple):
    name: str
    size: int
    is_tracked: bool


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
        Refusal: The folder cannot be read, has no such file, is too large, or may hold credentials.
    """
    try:
        if not folder.is_dir():
            _refuse(folder, "This is not a folder.", "name the folder that holds your program, such as `.`.")
        home = Path(os.path.expanduser("~"))  # noqa: PTH111  # Path.home() fails for a user who has none.
        if home.is_dir() and home.resolve().is_relative_to(folder.resolve()):
            reason = "This would copy your home folder, with your credentials."
            _refuse(folder, reason, "put the program in a folder of its own, and name that.")
        files = list(_files(folder))
        sizes = {file.name: file.size for file in files}
        if not sizes:
            _refuse(folder, "The folder is empty, or git ignores all of it.", "check it and your .gitignore.")
        if len(sizes) > _MOST_FILES or sum(sizes.values()) > _MOST_UNPACKED_BYTES:
            raise _Full
        _check_credentials(folder, files)
        return _archive(folder, sorted(sizes))
    except _Full:
        _refuse_size(folder, sizes)
    except OSError as error:
        reason = f"{error.filename or 'A file'} cannot be read: {error.strerror or error}."
        _refuse(folder, reason, "make it readable, or list it in .gitignore.")


def _check_credentials(folder: Path, files: list[_File]) -> None:
    """A file that git tracks is meant to be shared."""
    if names := [file.name for file in files if not file.is_tracked and may_hold_credentials(file.name)]:
        reason = (
            f"The namespace's editors can read the code, and these may hold credentials: {', '.join(names)}."
        )
        fix = (
            "list them in .gitignore, and pass what the job needs with --env or --secret. "
            "To copy one that holds no secret, `git add` it."
        )
        _refuse(folder, reason, fix)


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


def _files(folder: Path, prefix: str = "") -> Iterator[_File]:
    """Each file and link, those of submodules too."""
    for name, is_tracked in _not_ignored(folder).items():
        path = folder / name
        try:
            found = path.lstat()
        except (FileNotFoundError, NotADirectoryError):  # It is deleted, and that is not committed yet.
            continue
        if stat.S_ISREG(found.st_mode) or stat.S_ISLNK(found.st_mode):
            yield _File(prefix + name, found.st_size, is_tracked)
        elif (path / ".git").exists():
            yield from _files(path, f"{prefix}{name.removesuffix('/')}/")


def _not_ignored(folder: Path) -> dict[str, bool]:
    """Whether git tracks each file, by its name."""
    listing = ("ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard")
    done = _git(folder, *listing)
    if b"not a git repository (or any" in done.stderr:
        with TemporaryDirectory() as empty:  # So that the folder's .gitignore files still count.
            _git(folder, "init", "--bare", empty)
            done = _git(folder, f"--git-dir={empty}", "--work-tree=.", *listing)
    # git only warns of a folder that it cannot open, and leaves its files out.
    if done.returncode or b"could not open directory" in done.stderr:
        words = os.fsdecode(done.stderr).strip().partition("\n")[0]
        _refuse(folder, f"git cannot list its files: {words}", "mend that, so that `git status` works there.")
    entries = (os.fsdecode(entry).partition(" ") for entry in done.stdout.split(b"\0") if entry)
    return {name: tag != "?" for tag, _, name in entries}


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
