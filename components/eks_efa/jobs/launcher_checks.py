"""Refuses a job whose ranks would each run more than once, or would never meet."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from eks_efa.description import Group
from eks_efa.findings import Findings
from eks_efa.jobs.commands import Invocation, launchers_in, split_torchrun, torchrun_flags
from eks_efa.jobs.options import JobOptions

# torchrun takes any unambiguous start of a flag, and `--nnode` is common.
_COUNT_FLAGS = ("--nnodes", "--nnode", "--standalone")
_COUNT_RANGE = re.compile(r"([0-9]{1,10})(?::([0-9]{1,10}))?")
_HOST_FLAGS = ("--host", "-host", "-H")
_LOOPBACK = re.compile(r"(localhost|127\.[0-9.]+|0\.0\.0\.0|\[::1\])(:[0-9]+)?")
_USE_SSH = ("mpirun", "deepspeed", "colossalai")  # With no list of hosts, each runs on one node and succeeds.
# The flags with which deepspeed starts only its own node's share of a larger job.
_DEEPSPEED_JOINS = ("--no_ssh", "--world_info")
# A value for one of these would be the same in every pod.
_RANK_VARIABLES = ("NODE_RANK", "PET_NODE_RANK", "PET_STANDALONE")
_COUNT_VARIABLES = ("NNODES", "PET_NNODES")


def check_launcher(group: Group, nodes: int, options: JobOptions, findings: Findings) -> None:
    launcher, at = options.launcher, findings.at("command")
    if launcher is None and nodes > 1 and not group.is_windows:
        reason = f"Without a launcher, the {nodes} nodes would each run the command alone."
        fix = "pass --launcher with torchrun or mpirun, or with none if the command joins the nodes itself."
        findings.at("launcher").error("job-launcher", None, reason, fix)
    if launcher in ("torchrun", "mpirun"):
        _check_not_nested(options, nodes, at)
    if launcher == "torchrun":
        _check_torchrun_flags(options.command, nodes, at)
    if launcher == "mpirun" and nodes > 1:
        _check_mpirun_hosts(options.command, at)
    if launcher == "none" and nodes > 1:
        for found in launchers_in(options.command):
            _check_joins_nodes(found, nodes, at)
    _check_variables(options, nodes, findings.at("env"))
    gpus = min(group.node.gpus, options.gpus or group.node.gpus)
    if (processes := options.processes_per_node or 0) > gpus > 0 and not group.is_shared:
        reason = f"A pod has {gpus} GPUs, and NCCL fails if two ranks share one."
        fix = f"use {gpus} or fewer."
        findings.at("processes_per_node").warn("job-shares-gpus", processes, reason, fix)


def _check_not_nested(options: JobOptions, nodes: int, findings: Findings) -> None:
    words = options.command
    if options.launcher == "torchrun":
        _, words = split_torchrun(words)
    elif words[0].startswith("-"):
        words = ["env", *words]  # mpirun has too many flags to know which take a value, as has a wrapper.
    for found in launchers_in(words):
        if options.launcher == "mpirun" and found.launcher != "mpirun" and options.processes_per_node == 1:
            if nodes > 1:  # mpirun only starts the other launcher, once on each node.
                _check_joins_nodes(found, nodes, findings)
                _check_told_node_count(found, findings)
            continue
        reason = (
            f"{options.launcher} would start {found.launcher} once for each rank, and so repeat every rank."
        )
        fix = f"give only the program that {found.launcher} runs"
        if found.launcher not in _USE_SSH:
            fix += ", or pass --launcher none"
        findings.error("job-nested-launcher", None, reason, f"{fix}.")


def _check_joins_nodes(found: Invocation, nodes: int, findings: Findings) -> None:
    """For a launcher that runs once in each pod."""
    flags = {word.partition("=")[0] for word in found.arguments}
    if found.launcher == "torchrun":
        _check_torchrun_flags(found.arguments, nodes, findings)
    elif found.launcher in _USE_SSH and flags.isdisjoint(_DEEPSPEED_JOINS):
        reason = f"Each pod would run {found.launcher} alone, with no way to log in to the others."
        launcher = "mpirun" if found.launcher == "mpirun" else "torchrun"
        fix = f"pass --launcher {launcher}, and give only the program that {found.launcher} runs."
        findings.error("job-nested-launcher", None, reason, fix)


def _check_told_node_count(found: Invocation, findings: Findings) -> None:
    """mpirun's pods lack the variables from which torchrun reads the job's size."""
    if found.launcher == "torchrun" and not any(word.startswith("--nnode") for word in found.arguments):
        reason = "Nothing tells torchrun of the other nodes, so each would run the program alone."
        findings.error("job-nested-launcher", None, reason, "pass --launcher none.")


def _check_variables(options: JobOptions, nodes: int, findings: Findings) -> None:
    for name, value in options.env.items():
        if (name in _RANK_VARIABLES and nodes > 1) or (name in _COUNT_VARIABLES and value != str(nodes)):
            reason = f"It would replace what each pod is told of its place among the {nodes} nodes."
            findings.at(name).error("job-node-count", None, reason, "leave it out, and pass --nodes.")


def _check_torchrun_flags(arguments: Sequence[str], nodes: int, findings: Findings) -> None:
    def refuse(reason: str, fix: str) -> None:
        findings.error("job-node-count", None, reason, fix)

    flags = torchrun_flags(arguments)
    for flag, value in flags.items():
        counts = _COUNT_RANGE.fullmatch("1" if flag == "--standalone" else value)
        if flag in _COUNT_FLAGS and counts and not int(counts[1]) <= nodes <= int(counts[2] or counts[1]):
            told = f"{flag} {value}".strip()
            refuse(
                f"torchrun is told {told}, and the job has {nodes} nodes.",
                "leave that flag out, and pass --nodes.",
            )
    if nodes == 1 or "--standalone" in flags:
        return
    if (rank := flags.get("--node-rank", "")).isdigit():
        refuse(
            f"Every pod would have --node-rank {rank}.",
            "leave that flag out: each pod is given its own rank.",
        )
    # Only the static backend reads the master's address. For the others, the endpoint's default is localhost.
    is_static = flags.get("--rdzv-backend", "static") == "static"
    host = flags.get("--rdzv-endpoint") or (flags.get("--master-addr", "") if is_static else "localhost")
    if _LOOPBACK.fullmatch(host):
        reason = f"In each of the {nodes} pods, torchrun would look for the others at {host}."
        refuse(
            reason,
            "leave out --rdzv-backend, --rdzv-endpoint and --master-addr: each pod is given pod 0's address.",
        )


def _check_mpirun_hosts(command: Sequence[str], findings: Findings) -> None:
    """mpirun's own flags come first. They end at the latest where a path names the program."""
    words = takewhile(lambda word: not word.startswith(("./", "/")), command)
    for flag, hosts in pairwise(words if command[0].startswith("-") else ()):
        if flag in _HOST_FLAGS and all(map(_LOOPBACK.fullmatch, hosts.split(","))):
            reason = f"With {flag} {hosts}, mpirun would start no rank in the other pods."
            findings.error("job-node-count", None, reason, "leave that flag out: mpirun is given every pod.")
