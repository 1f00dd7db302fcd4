"""The README's first Pulumi commands, with the real CLI and a backend that has no stack yet."""

import re
import shlex
import shutil
import subprocess

from sandbox.tools import SANDBOX_PACKAGES, Tools
from tests.helpers import ROOT


def test_the_stack_exists_by_the_time_of_pulumi_up(tmp_path):
    shutil.copy(ROOT / "Pulumi.yaml", tmp_path)
    shutil.copytree(ROOT / "stacks", tmp_path / "stacks")
    env = {
        "PATH": str(Tools.install(*SANDBOX_PACKAGES).prefix / "bin"),
        "HOME": str(tmp_path),
        "PULUMI_BACKEND_URL": tmp_path.as_uri(),
        "PULUMI_CONFIG_PASSPHRASE": "",
        "PULUMI_SKIP_UPDATE_CHECK": "true",
    }
    before_up, stack = re.search(r"(?s)(.*?)\npulumi up -s (\S+)", (ROOT / "README.md").read_text()).groups()
    commands = [*re.findall(r"(?m)^pulumi .*", before_up), f"pulumi config get aws:region -s {stack}"]

    for command in commands:
        words = shlex.split(command, comments=True)
        done = subprocess.run(words, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    assert done.stdout == "us-east-1\n"
