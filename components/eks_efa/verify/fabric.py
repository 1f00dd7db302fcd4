"""`--fabric`: fi_info on both nodes of a pair, and then fi_pingpong through each of their EFAs."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial

from eks_efa.description import Group
from eks_efa.jobs.launchers import Launch
from eks_efa.package_files import read_package_file
from eks_efa.plan.plugins import efa
from eks_efa.verify.node_test import NodeTest, PodLog, default_image, log_tail
from eks_efa.verify.report import Issue, TestResult

_FOUND = re.compile(r"^eks-efa: found(.*)$", re.MULTILINE)
_EXCHANGE = re.compile(r"^eks-efa: (\S+) exit (\d+) ?(.*)$", re.MULTILINE)
_TIMED_OUT = "124"

_MISSING = (
    "The EFA is missing, not blocked: check the node's driver, the device plugin and the image's libfabric."
)
_DROPPED = (
    "EFA traffic is dropped: the nodes need one zone, and a security group open to itself both ways. "
    "If other nodes pass, replace this one."
)
_ONE_DEVICE = "The other EFAs work, so the security group is right and a device has failed: replace the node."
_ERROR = "libfabric failed before any traffic could be dropped: check the driver and the locked-memory limit."
_NO_CONNECTION = "The pods cannot reach each other over TCP: check network policies and security groups."


def fabric_test(group: Group, image: str | None) -> NodeTest:
    return NodeTest(
        tool="fi_pingpong",
        image=image or default_image(group),
        launch=Launch(
            ["sh", "-c", read_package_file("verify/scripts/pingpong.sh"), "eks-efa"], [str(group.efas)]
        ),
        processes=1,
        env={"EKS_EFA_PINGPONG_SECONDS": "60", "FI_EFA_USE_HUGE_PAGE": "0", "NVIDIA_VISIBLE_DEVICES": "void"},
        limits={efa.RESOURCE: str(group.efas)},
        read=partial(_read, group.efas),
    )


def _read(efas: int, pods: Sequence[PodLog]) -> TestResult:
    nodes = tuple(pod.node for pod in pods)
    found = {pod.node: match[1].split() for pod in pods if (match := _FOUND.search(pod.text))}
    faults = {
        node: Issue(f"fi_info finds {len(domains)} of {efas} EFAs in the pod.", _MISSING)
        for node, domains in found.items()
        if len(domains) < efas
    }
    if faults:
        return TestResult(nodes=nodes, faults=faults, may_be_the_image=len(faults) == len(found))
    if crashed := next((pod for pod in pods if pod.exit_code), None):
        problem = f"The pod on {crashed.node} exited with {crashed.exit_code}: {log_tail(crashed.text)}"
        return TestResult(nodes=nodes, failure=Issue(problem, _ERROR))
    if len(found) < len(pods):
        return TestResult(nodes=nodes, failure=Issue("fi_info did not answer on both nodes.", _MISSING))
    return TestResult(nodes=nodes, failure=_failure(pods, found))


def _failure(pods: Sequence[PodLog], domains: dict[str, list[str]]) -> Issue | None:
    client, server = pods
    of_client, of_server = ({name: rest for name, *rest in _EXCHANGE.findall(pod.text)} for pod in pods)
    if not of_client:
        return Issue(f"fi_pingpong on {client.node} never reached {server.node}.", _NO_CONNECTION)
    broken, errors = [], []
    for ours, theirs in zip(domains[client.node], domains[server.node], strict=True):
        # A server that is still running has not failed: the client's result stands for both.
        ends = [of_client.get(ours, (_TIMED_OUT, "")), of_server.get(theirs, ("0", ""))]
        if any(status != "0" for status, _ in ends):
            broken.append(f"{ours} on {client.node} and {theirs} on {server.node}")
        if ends[0][0] != _TIMED_OUT:
            errors += [words for status, words in reversed(ends) if status != "0"]
    if not broken:
        return None
    efas = len(domains[client.node])
    what = f"failed ({log_tail(errors[0])})" if errors else "got no reply"
    cause = _ONE_DEVICE if len(broken) < efas else _ERROR if errors else _DROPPED
    return Issue(f"fi_pingpong {what} on {len(broken)} of {efas} EFAs, first between {broken[0]}.", cause)
