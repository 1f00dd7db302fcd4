"""What `--code` packs, as the pod's own command unpacks it."""

import base64
import os
import subprocess

import pytest

from eks_efa import Refusal
from tests.helpers import group
from tests.jobs.helpers import job_of, outputs_of, pod_spec

ODD_NAMES = ("two\nlines", "-rf", " spaces ", "é😀", "$(id)", "a\\b", "long" * 60, os.fsdecode(b"latin\xe9"))


@pytest.fixture(scope="module")
def outputs():
    return outputs_of(group("hpc7g.16xlarge"))


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    (tmp_path / "source").mkdir()
    return tmp_path / "source"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def git(folder, *arguments):
    subprocess.run(["git", "-C", folder, *arguments], check=True, capture_output=True)


def unpacked(outputs, source, target):
    objects = job_of(outputs, code=source)
    (secret,) = (item for item in objects if item["kind"] == "Secret")
    archive = target.with_suffix(".tgz")
    archive.write_bytes(base64.b64decode(secret["data"]["code.tar.gz"]))
    tar, flags, _, into, _ = pod_spec(objects)["initContainers"][0]["command"]
    target.mkdir()
    subprocess.run([tar, flags, archive, into, target], check=True, umask=0o077)
    return {
        str(path.relative_to(target)) for path in target.rglob("*") if path.is_symlink() or path.is_file()
    }


def refusal_of(outputs, source):
    with pytest.raises(Refusal) as refused:
        job_of(outputs, code=source)
    (finding,) = refused.value.findings
    assert (finding.id, finding.key) == ("job-code", "code")
    return str(finding)


def test_modes_links_times_and_odd_names_are_kept(outputs, source, tmp_path):
    write(source, {"run.sh": "#!/bin/sh\r\n", "lib/private": b"\0\xff", **dict.fromkeys(ODD_NAMES, "odd")})
    (source / "run.sh").chmod(0o775)
    (source / "lib/private").chmod(0o400)
    os.utime(source / "run.sh", (0, 1_700_000_000))
    links = {"to-file": "run.sh", "to-folder": "lib", "to-claim": "/mnt/data/sets", "loop": "loop"}
    for name, target in links.items():
        (source / name).symlink_to(target)
    os.mkfifo(source / "pipe")
    pod = tmp_path / "pod"

    names = unpacked(outputs, source, pod)

    assert names == {"run.sh", "lib/private", *ODD_NAMES, *links}
    assert {name: str((pod / name).readlink()) for name in links} == links
    assert [(pod / name).stat().st_mode & 0o777 for name in ("run.sh", "lib/private")] == [0o775, 0o400]
    assert [(pod / name).read_bytes() for name in ("run.sh", "lib/private")] == [b"#!/bin/sh\r\n", b"\0\xff"]
    assert (pod / "run.sh").stat().st_mtime == 1_700_000_000


@pytest.mark.parametrize("is_repository", [True, False])
def test_what_git_ignores_is_left_out(outputs, source, tmp_path, is_repository):
    write(source, {".gitignore": "\ufeff.env\r\n*.pt\r\n", ".env": "", "a/model.pt": "", "a/train.py": ""})
    if is_repository:
        git(source, "init")

    assert unpacked(outputs, source, tmp_path / "pod") == {".gitignore", "a/train.py"}


def test_a_folder_of_a_repository_is_packed_as_it_is_now(outputs, source, tmp_path):
    files = ("edited", "deleted", "tracked.log", "new", "other.log", "vendor/lib.py", "vendor/lib.o")
    write(source, {".gitignore": "*.log\n", "app/vendor/.gitignore": "*.o\n"})
    write(source / "app", dict.fromkeys(files, "old"))
    git(source, "init")
    git(source / "app/vendor", "init")
    git(source / "app", "add", "--force", *files[:3])
    (source / "app/deleted").unlink()
    (source / "app/edited").write_text("new")

    names = unpacked(outputs, source / "app", tmp_path / "pod")

    assert names == {"edited", "tracked.log", "new", "vendor/lib.py", "vendor/.gitignore"}
    assert (tmp_path / "pod/edited").read_text() == "new"


@pytest.mark.parametrize("is_repository", [True, False])
def test_credentials_that_git_does_not_ignore_are_refused(outputs, source, is_repository):
    private = (".env", "app/.env.local", "kubeconfig.json", ".aws/credentials", ".ssh/id_ed25519", "lab.pem")
    write(source, dict.fromkeys((*private, ".env.example", "kubeconfig.py", "id_rsa.pub"), "hunter2"))
    if is_repository:
        git(source, "init")

    message = refusal_of(outputs, source)

    assert f"credentials: {', '.join(sorted(private))}." in message
    assert "hunter2" not in message


def test_such_a_file_is_copied_once_git_tracks_it(outputs, source, tmp_path):
    write(source, {".env": "EPOCHS=3"})
    git(source, "init")
    git(source, "add", ".env")
    assert unpacked(outputs, source, tmp_path / "pod") == {".env"}


def test_the_home_folder_and_those_above_it_are_refused(outputs, source, monkeypatch):
    write(source, {"me/project/train.py": ""})
    monkeypatch.setenv("HOME", str(source / "me"))
    monkeypatch.chdir(source / "me")

    assert all("your home folder" in refusal_of(outputs, folder) for folder in (".", ".."))
    job_of(outputs, code="project")


def test_the_limit_is_on_the_packed_size(outputs, source):
    write(source, {"text": "line\n" * 2**19, "noise": os.urandom(1_030_000)})
    job_of(outputs, code=source)

    write(source, {"more/noise": os.urandom(30_000)})
    message = refusal_of(outputs, source)

    assert "text (2,560 KiB), noise (1,006 KiB), more/noise (30 KiB)" in message
    assert all(way in message for way in (".gitignore", "claim", "image"))


def test_a_huge_file_is_refused_unread(outputs, source):
    write(source, {"weights": ""})
    os.truncate(source / "weights", 2**40)
    assert "weights (1,073,741,824 KiB)" in refusal_of(outputs, source)


def test_what_cannot_be_packed(outputs, source, monkeypatch):
    assert "not a folder" in refusal_of(outputs, source / "missing")
    write(source, {".gitignore": "*\n", "train.py": ""})
    assert "git ignores all of it" in refusal_of(outputs, source)
    write(source, {".git": "gitdir: /moved/away\n"})  # Its own list of ignored files is out of reach.
    assert "git cannot list" in refusal_of(outputs, source)
    monkeypatch.setenv("PATH", "")
    assert "install git" in refusal_of(outputs, source)
