"""The shell around a job's launcher, which handles SIGTERM, hangs and logs. It is in `scripts/pod.sh`."""

from __future__ import annotations

from posixpath import join
from typing import Any

from eks_efa.jobs.commands import split_torchrun, torchrun_flags
from eks_efa.jobs.environment import ATTEMPT, START_SECONDS, Variables
from eks_efa.jobs.launchers import Launch
from eks_efa.jobs.options import JobOptions
from eks_efa.package_files import read_package_file

# After the ranks' grace period, for the pod to write its log and its termination message.
EXIT_SECONDS = 5

_RANK_SCRIPT = "/dev/shm/eks-efa/rank"  # As in scripts/pod.sh.
_KUBERNETES_GRACE_SECONDS = 30
_RESTART_GRACE_SECONDS = 180  # Short, since a rank that is stuck in a collective uses all of it.


def needs_wrapper(options: JobOptions) -> bool:
    return any((options.restarts, options.hang_timeout, options.grace_period, options.log_dir))


def grace_seconds(options: JobOptions) -> int:
    return options.grace_period or (_RESTART_GRACE_SECONDS if options.restarts else _KUBERNETES_GRACE_SECONDS)


def wrap(launch: Launch, options: JobOptions) -> Launch:
    args = launch.args
    if options.launcher == "torchrun" and "--no-python" in torchrun_flags(args):
        flags, program = split_torchrun(args)  # PYTHON_EXEC then has no effect.
        args = [*flags, _RANK_SCRIPT, *program]
    pod = read_package_file("jobs/scripts/pod.sh")
    rank, cause = read_package_file("jobs/scripts/rank.sh"), read_package_file("jobs/scripts/cause.awk")
    return launch._replace(command=["sh", "-c", pod, "eks-efa", rank, cause, *launch.command], args=args)


def wrapper_variables(name: str, options: JobOptions) -> Variables:
    grace = str(grace_seconds(options))
    variables: Variables = {
        "EKS_EFA_JOB": name,
        "EKS_EFA_ATTEMPT": ATTEMPT if options.restarts else "0",
        "EKS_EFA_LAUNCHER": _launcher_of_ranks(options),
        "EKS_EFA_GRACE_SECONDS": grace,
        "PYTHONUNBUFFERED": "1",  # A buffer would look like silence, and be lost with the rank.
    }
    if variables["EKS_EFA_LAUNCHER"] != "torchrun":
        variables["TORCH_ELASTIC_SHUTDOWN_TIMEOUT"] = grace  # For a torchrun that does get the signal.
    if options.hang_timeout:
        variables["EKS_EFA_HANG_SECONDS"] = str(options.hang_timeout)
        variables["EKS_EFA_START_SECONDS"] = str(START_SECONDS)
    if options.log_dir:
        variables["EKS_EFA_LOG_DIR"] = join(options.log_dir, name)
    return variables


def hang_probe() -> dict[str, Any]:
    """The script ends a hung pod itself. The threshold is high, as a busy node can make a probe time out."""
    command = ["sh", "-c", read_package_file("jobs/scripts/probe.sh")]
    return {"exec": {"command": command}, "periodSeconds": 2, "timeoutSeconds": 30, "failureThreshold": 50}


def _launcher_of_ranks(options: JobOptions) -> str:
    """With --run-path torchrun starts its ranks through no script, so it is signalled as any program is."""
    if options.launcher == "torchrun" and "--run-path" in torchrun_flags(options.command):
        return "none"
    return options.launcher or "none"
