"""The command in narrow terminals, on full disks and on odd streams."""

import os
import resource
import signal
import socket
import subprocess
import sys

import pytest
from click.testing import CliRunner

from eks_efa.cli import main
from eks_efa.cli.output import write_new
from tests.cli.running import stack_text
from tests.eksctl.samples import FIXTURES
from tests.helpers import STACKS, cluster

COMMAND = [sys.executable, "-c", "from eks_efa.cli import run; run()"]
EKSCTL_FILE = str(FIXTURES / "template.yaml")


def run(*words, **options):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.run([*COMMAND, *words], text=True, **streams | options)


@pytest.fixture
def on_terminal(capsys, monkeypatch):
    def show(columns, *words):
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        monkeypatch.setenv("COLUMNS", str(columns))
        monkeypatch.setenv("TTY_COMPATIBLE", "0")  # No colours.
        with pytest.raises(SystemExit, match="0"):
            main(words)
        return capsys.readouterr().out.splitlines()

    return show


def test_a_narrow_terminal_wraps_each_value_under_itself(on_terminal):
    lines = on_terminal(40, "plan", "-s", str(STACKS["p5-train"]))
    network = next(index for index, line in enumerate(lines) if line.startswith("  Network"))
    assert lines[network + 1].startswith(" " * 14 + "NAT")
    assert any(line.split()[-2:] == ["110.08", "80,358"] for line in lines)
    assert max(map(len, lines)) <= 40


@pytest.mark.parametrize("columns", [0, 10, 40])
def test_a_table_breaks_no_name_or_number(on_terminal, columns):
    rows = [line.split() for line in on_terminal(columns, "types", "p5.48", "--region", "us-east-2")]
    assert ["p5.48xlarge", "32", "32", "3200", "55.04"] in [row[:4] + row[-1:] for row in rows]


def test_a_terminal_with_no_width(on_terminal):
    assert on_terminal(0, "plan", "-s", str(STACKS["p5-train"]))[0] == "p5-train: EKS 1.35 in us-east-2"


def test_standard_input_may_be_a_socket():
    ours, theirs = socket.socketpair()
    with ours, theirs:
        ours.sendall(stack_text(cluster(name="piped")).encode())
        ours.shutdown(socket.SHUT_WR)
        assert run("plan", "-s", "-", stdin=theirs).stdout.startswith("piped: EKS")


def test_an_eksctl_file_from_standard_input():
    text = (FIXTURES / "template.yaml").read_text()
    piped = CliRunner().invoke(main, ["from-eksctl", "-", "-o", "-"], input=text)
    assert piped.stdout == CliRunner().invoke(main, ["from-eksctl", EKSCTL_FILE, "-o", "-"]).stdout != ""


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    (tmp_path / "keep.yaml").write_text("old")
    words = ("from-eksctl", EKSCTL_FILE, "-o", "keep.yaml", "--force")
    result = run(*words, cwd=tmp_path, preexec_fn=fill_the_disk)
    assert (result.returncode, "cannot be written" in result.stderr) == (1, True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"keep.yaml": "old"}


def test_overwriting_keeps_a_link_and_the_mode(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    write_new(link, "new", force=True)
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o600)


def test_a_full_standard_output_is_one_line():
    with open("/dev/full", "w") as full:  # noqa: PTH123
        result = run("types", stdout=full)
    assert (result.returncode, result.stderr) == (1, "error: No space left on device.\n")


@pytest.mark.parametrize("code", [0, 1, 3])
def test_the_script_keeps_the_exit_code_and_output_that_is_still_buffered(code):
    command = f"import sys, eks_efa.cli.commands as c; c.main = lambda: sys.exit(print('last') or {code})"
    done = subprocess.run([*COMMAND[:2], f"{command}; {COMMAND[2]}"], env={}, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (code, "last\n", "")


@pytest.mark.parametrize(("version", "has_real_loader"), [("2.14.0", False), ("2.99.0", True)])
def test_only_a_checked_pydantic_loses_its_plugin_loader(version, has_real_loader):
    command = f"import pydantic; pydantic.VERSION = {version!r}; {COMMAND[2]}"
    words = [sys.executable, "-X", "importtime", "-c", command, "plan", "-s", STACKS["p5-train"]]
    done = subprocess.run(words, capture_output=True, text=True, check=True)
    assert done.stdout.startswith("p5-train: EKS")
    assert ("pydantic.plugin._loader" in done.stderr) == has_real_loader


def test_a_deleted_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tmp_path.rmdir()
    result = CliRunner().invoke(main, ["plan", "-s", "a"], catch_exceptions=False)
    assert (result.exit_code, "The current folder cannot be read" in result.stderr) == (1, True)


def test_a_character_that_the_terminal_lacks_is_escaped(tmp_path):
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert (
        r"Wrote \u568e.yaml" in run("from-eksctl", EKSCTL_FILE, "-o", "嚎.yaml", cwd=tmp_path, env=env).stdout
    )


def test_ctrl_c_exits_as_a_shell_reports_it(monkeypatch):
    monkeypatch.setattr("eks_efa.stack_file.find_stack_file", lambda _: signal.default_int_handler(2, None))
    assert CliRunner().invoke(main, ["plan", "-s", "a"]).exit_code == 128 + signal.SIGINT
