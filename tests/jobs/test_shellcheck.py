"""Every shell script in the package. One that names no shell must be POSIX, as an image may have no other."""

import subprocess

import pytest

from tests.helpers import ROOT

PACKAGE = ROOT / "components/eks_efa"
SCRIPTS = sorted(PACKAGE.rglob("*.sh"))
# These run at the end of ssh.sh, and use its variables and functions.
AFTER_SSH = {"mpirun.sh", "collective.sh"}


def test_the_scripts_are_found():
    assert {path.name for path in SCRIPTS} > AFTER_SSH


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.name)
def test_shellcheck_passes(tools, path):
    text = path.read_text()
    if path.name in AFTER_SSH:
        text = (PACKAGE / "jobs/scripts/ssh.sh").read_text() + text
    if not text.startswith("# shellcheck shell="):
        text = f"# shellcheck shell=sh\n{text}"

    command = [tools["shellcheck"], "--severity=warning", "-"]
    done = subprocess.run(command, input=text, capture_output=True, text=True)

    assert done.returncode == 0, done.stdout
