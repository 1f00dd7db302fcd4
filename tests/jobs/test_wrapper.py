"""The shell around a job's launcher, under real shells, torchrun and mpirun. tests/pods has several pods."""

import json
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from eks_efa.package_files import read_package_file
from sandbox.processes import wait_for
from sandbox.tools import IMAGE_PACKAGES, Tools
from tests.helpers import ROOT
from tests.jobs.helpers import AWKWARD
from tests.jobs.local_pod import LocalPod

pytestmark = pytest.mark.filterwarnings("ignore:.*job-log-dir")

RECORDINGS = Path(__file__).with_name("recordings")
SYSTEM = ("/usr/bin", "/bin")
STOPPED = "stopped in pod 0: it was told to stop"
# Rank 0 saves until the test lets it end. The others end at once, in the way that most upsets a launcher.
SAVER = """
import os, signal, subprocess, sys, time
rank = os.environ.get("OMPI_COMM_WORLD_RANK") or os.environ.get("RANK", "0")
loader = subprocess.Popen(["sleep", "600"])
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
os.write(1, b"ready\\n")
signal.sigwait([signal.SIGTERM])
os.write(1, b"saving\\n")
if rank != "0":
    sys.exit(143)
while not os.path.exists("enough"):
    time.sleep(0.05)
print("saved; loader", loader.poll(), "; more signals", list(signal.sigpending()))
"""
SAVED = "saved; loader None ; more signals []\n"
PRINT_ON_REQUEST = ": >up; until [ -e print ]; do sleep 0.05; done; echo step; sleep 600"


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:

        def start(*command, image=SYSTEM, **options):
            folder = tmp_path / f"pod-{len(list(tmp_path.glob('pod-*')))}"
            folder.mkdir()
            (folder / "saver.py").write_text(SAVER)
            return LocalPod(stack, folder, image, list(command), **options)

        yield start


@pytest.fixture(scope="session")
def torch_image():
    return (Tools.install(*IMAGE_PACKAGES).prefix / "bin", *SYSTEM)


@pytest.fixture(params=["dash", "bash"])
def image(request, tmp_path):
    """A shell, and only the utilities that the manual lists."""
    folder = tmp_path / "bin"
    folder.mkdir()
    (listed,) = re.findall(r"The image needs `sh`[^.]*", (ROOT / "docs/restarts.md").read_text())
    for tool in re.findall(r"`(\w+)`", listed):
        (folder / tool).symlink_to(shutil.which(request.param if tool == "sh" else tool))
    return (folder,)


def test_a_program_that_succeeds_is_left_alone_and_its_daemon_does_not_hold_the_pod(start, image):
    program = "import json, sys; print(json.dumps(sys.argv[1:]))"
    pod = start("sh", "-c", 'sleep 600 & "$@"', "sh", sys.executable, "-c", program, *AWKWARD, image=image)
    assert (pod.wait(), pod.message) == (0, "")
    assert json.loads(pod.log) == AWKWARD


@pytest.mark.parametrize("script", ['exec "$0" saver.py', '"$0" saver.py; echo next stage'])
def test_a_program_saves_even_under_a_shell_and_its_pod_fails_though_it_exits_0(start, image, script):
    pod = start("sh", "-c", script, sys.executable, image=image)
    pod.wait_for_log("ready")
    pod.terminate()
    pod.wait_for_log("saving")
    pod.terminate()
    (pod.folder / "enough").touch()
    assert (pod.wait(), pod.message) == (143, STOPPED)
    assert pod.log.endswith(SAVED)


def test_a_program_that_outlasts_the_grace_period_is_killed_and_its_log_is_kept(start, image, tmp_path):
    pod = start(sys.executable, "saver.py", image=image, grace_period=1, log_dir=str(tmp_path / "logs"))
    pod.wait_for_log("ready")
    pod.terminate()
    assert (pod.wait(), pod.message) == (143, STOPPED)
    (log,) = tmp_path.glob("logs/j/attempt-0/pod-0-*.log")
    assert log.read_text() == pod.log


@pytest.mark.parametrize(
    ("launcher", "command"),
    [("mpirun", ["python", "saver.py"]), ("mpirun", ["--oversubscribe", "python", "saver.py"]),
     ("torchrun", ["saver.py"]), ("torchrun", ["python", "saver.py"])],
)  # fmt: skip
def test_a_rank_saves_on_after_another_has_failed(start, torch_image, launcher, command):
    env = {"TORCH_ELASTIC_SHUTDOWN_TIMEOUT": "1"}  # Stands for the fixed 30 seconds of older releases.
    pod = start(*command, image=torch_image, launcher=launcher, processes_per_node=2, env=env)
    pod.wait_for_log("ready", 2)
    pod.terminate()
    pod.wait_for_log("saving", 2)
    with pytest.raises(subprocess.TimeoutExpired):
        pod.wait(3)  # By then either launcher would have killed rank 0.
    (pod.folder / "enough").touch()
    assert (pod.wait(), pod.message) == (143, STOPPED)
    assert pod.log.endswith(SAVED)


@pytest.mark.parametrize("launcher", ["mpirun", "torchrun"])
def test_a_failed_rank_is_named_with_its_error_and_not_its_peers(start, torch_image, launcher, tmp_path):
    (tmp_path / "bug.py").write_text(
        "import json, os, sys, time\n"
        "if (os.environ.get('OMPI_COMM_WORLD_RANK') or os.environ['RANK']) == '0': time.sleep(600)\n"
        "print(json.dumps([sys.prefix, os.environ.get('PYTHON_EXEC'), sys.argv[1:]]))\n"
        "try: {}['learning_rate']\n"
        "finally: print('RuntimeError: Connection reset by peer')\n"
    )
    command = ["python"] * (launcher == "mpirun") + [str(tmp_path / "bug.py"), *AWKWARD]
    pod = start(*command, image=torch_image, launcher=launcher, processes_per_node=2)
    assert pod.wait() == 1
    assert pod.message == "error in pod 0: rank 1 exited with 1: KeyError: 'learning_rate'"
    assert json.dumps([str(torch_image[0].parent), None, AWKWARD]) in pod.log


@pytest.mark.parametrize("stream", [1, 2])
def test_a_busy_mpirun_keeps_a_ranks_last_words_in_their_place(start, torch_image, stream):
    script = f"""
    mpirun=$(cat /dev/shm/eks-efa/parent)
    kill -STOP $mpirun
    (sleep 0.5; kill -CONT $mpirun) &
    yes step | head -n 2000
    echo no mesh >&{stream}
    exit 3
    """
    pod = start("sh", "-c", script, image=torch_image, launcher="mpirun", processes_per_node=1)
    assert (pod.wait(), pod.message) == (3, "error in pod 0: rank 0 exited with 3: no mesh")


@pytest.mark.parametrize("launcher", ["mpirun", "torchrun"])
def test_a_pod_that_waits_for_the_others_has_not_hung_and_stops_at_once(start, torch_image, launcher):
    pod = start("true", image=torch_image, launcher=launcher, nodes=2, hang_timeout=60)
    wait_for("the launcher", (pod.folder / "dev/shm/eks-efa/tail").exists)
    for _ in range(2):
        assert pod.probe()
        pod.pass_time(7200)
    pod.terminate()
    assert (pod.wait(), pod.message) == (143, STOPPED)


def test_without_a_launcher_silence_counts_once_every_pod_has_an_address(start):
    pod = start("sh", "-c", "echo connecting; sleep 600", nodes=2, hang_timeout=60)
    pod.wait_for_log("connecting")
    for _ in range(2):
        assert pod.probe()
        pod.pass_time(7200)
    with (pod.folder / "hosts").open("a") as hosts:
        hosts.write("127.0.0.2 j-1.j\n")
    assert pod.probe()
    assert pod.probe()
    pod.pass_time(61)
    pod.probe()
    assert pod.wait() == 124


@pytest.mark.parametrize(("prints", "limit"), [(True, 600), (False, 3600)])
def test_silence_is_a_hang_and_before_the_first_output_only_after_an_hour(start, image, prints, limit):
    pod = start("sh", "-c", f"trap '' TERM; {PRINT_ON_REQUEST}", image=image, hang_timeout="10m")
    wait_for("the program", (pod.folder / "up").exists)
    assert pod.probe()
    if prints:
        pod.pass_time(3000)
        (pod.folder / "print").touch()
        pod.wait_for_log("step")
    pod.pass_time(limit - 100)
    assert pod.probe()
    pod.pass_time(101)
    pod.probe()
    assert (pod.wait(), pod.message) == (124, f"hang in pod 0: it printed nothing for {limit} seconds")


def test_a_program_that_saves_has_not_hung(start):
    pod = start(sys.executable, "saver.py", hang_timeout=60)
    pod.wait_for_log("ready")
    assert pod.probe()
    pod.terminate()
    pod.wait_for_log("saving")
    pod.pass_time(7200)
    assert pod.probe()
    (pod.folder / "enough").touch()
    assert (pod.wait(), pod.message) == (143, STOPPED)


def test_the_log_and_the_flight_recorder_share_a_folder(start, tmp_path):
    script = 'echo out; echo err >&2; echo dump >"${TORCH_FR_DUMP_TEMP_FILE}0"; exit 3'
    pod = start("sh", "-c", script, log_dir=str(tmp_path / "it's $(a) log"))
    assert (pod.wait(), pod.message) == (3, "error in pod 0: exited with 3: err")
    files = sorted((tmp_path / "it's $(a) log/j/attempt-0").iterdir())
    assert [file.read_text() for file in files] == ["dump\n", "out\nerr\n"]


def test_a_log_folder_that_cannot_be_written_fails_the_pod_before_its_program_starts(start):
    pod = start("echo", "started", log_dir="/proc/logs")
    assert pod.wait() == 1
    assert "cannot write to /proc/logs/j/attempt-0" in pod.message
    assert "started" not in pod.log


def test_a_missing_utility_or_program_is_named(start, image):
    assert (pod := start("trian", image=image)).wait() == 127
    assert re.search("^error .*trian.* not found", pod.message)
    (image[0] / "tee").unlink()
    assert (pod := start("true", image=image)).wait() == 1
    assert "the image has no tee" in pod.message


def cause_of(log, stopped=""):
    variables = ("-v", "pod=1", "-v", "code=1", "-v", f"stopped={stopped}")
    command = ("awk", *variables, read_package_file("jobs/scripts/cause.awk"))
    return subprocess.check_output(command, input=log, text=True).removesuffix("\n")


@pytest.mark.parametrize(
    ("name", "cause", "words"),
    [
        ("bug-pod1", "error", "KeyError: 'learning_rate'"),
        ("oom-pod1", "error", "torch.OutOfMemoryError: CUDA out of memory"),
        ("assert-pod1", "error", "torch.AcceleratorError: CUDA error: device-side assert triggered"),
        ("no-plugin-pod0", "error", "NCCL version 2.28.9: Failed to initialize any NET plugin"),
        ("bug-pod0", "peer", "remote process exited"),
        ("hang-pod0", "peer", "collective operation timeout"),
    ],
)
def test_the_cause_in_what_pytorch_and_nccl_printed_on_a_gpu(name, cause, words):
    message = cause_of((RECORDINGS / f"{name}.log").read_text())
    assert message.startswith(f"{cause} in pod 1: exited with 1: ")
    assert words in message
    assert len(message) < 700


@pytest.mark.parametrize(
    ("log", "stopped", "expected"),
    [
        ("OSError: retried\n" + "step\n" * 30 + "Killed\n", "", "error in pod 1: exited with 1: Killed"),
        ("val error: 0.3\nKilled\n", "", "error in pod 1: exited with 1: Killed"),
        ("1%\r2%\r\x1b[31mValueError: nan\x1b[0m\r\n", "", "error in pod 1: exited with 1: ValueError: nan"),
        ("", "", "error in pod 1: exited with 1"),
        ("eks-efa: told to stop\nOSError: late\n", "1", "stopped in pod 1: it was told to stop"),
        # A peer may fail, and have this pod stopped, before the rank at fault has exited.
        ("KeyError: 'a'\neks-efa: told to stop\n", "1", "error in pod 1: KeyError: 'a'"),
        ("50%eks-efa: rank 9 in pod 4 exited with 137\n", "1", "error in pod 4: rank 9 exited with 137"),
    ],
)
def test_the_cause_in_other_output(log, stopped, expected):
    assert cause_of(log, stopped) == expected


def test_the_example_ends_with_the_same_weights_after_faults_as_without(start, torch_image, tmp_path):
    for path in ("examples/jobs/train.py", "benchmarks/recovery_rank.py"):
        shutil.copy(ROOT / path, tmp_path)

    def train(launcher, program, checkpoints):
        words = (
            "python",
            str(tmp_path / program),
            str(tmp_path / checkpoints),
            "--steps=40",
            "--save-every=7",
        )
        return start(*words, image=torch_image, launcher=launcher, processes_per_node=2)

    undisturbed = train("mpirun", "train.py", "undisturbed")
    assert undisturbed.wait() == 0

    stopped = train("torchrun", "recovery_rank.py", "disturbed")
    stopped.wait_for_log("step 2 ")
    stopped.terminate()
    assert stopped.wait() == 143
    last = int(re.findall(r"step (\d+) loss", stopped.log)[-1])
    (tmp_path / "disturbed/step-000000000039-0.pt").write_text("A save that a dead node left unfinished.")
    resumed = train("mpirun", "train.py", "disturbed")

    assert resumed.wait() == 0
    assert re.findall(r"step (\d+) loss", resumed.log)[0] == str(last + 1)
    assert re.search("weights .*", resumed.log)[0] == re.search("weights .*", undisturbed.log)[0]
