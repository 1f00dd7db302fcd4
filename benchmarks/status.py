"""Times `eks-efa status` against a real API server, with 500 jobs and with one job of 256 pods."""

from __future__ import annotations

import json
import os
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from eks_efa import build_job
from eks_efa.cli.output import show_table
from eks_efa.description import Group, read_outputs
from eks_efa.description.config_map import DATA_KEY, LABEL
from eks_efa.plan.cluster.planner import plan_cluster
from eks_efa.plan.describe import describe_plan
from eks_efa.plan.facts import Facts
from eks_efa.spec import ClusterSpec
from sandbox.aws.cloud import Cloud
from sandbox.kubernetes import helm, jobset
from sandbox.kubernetes.api import KubernetesApi, Object
from sandbox.kubernetes.control_plane import ControlPlane
from sandbox.kubernetes.kubelets import running
from sandbox.processes import SandboxError, temporary_folder, wait_for
from sandbox.tools import SANDBOX_PACKAGES, Tools

_TARGET_SECONDS = 1.5
_JOBS, _RUNNING_JOBS, _WIDE = 500, 50, 256
_NODES = _WIDE + 2 * _RUNNING_JOBS
_WORKLOAD: Object = {"apiVersion": "kueue.x-k8s.io/v1beta2", "kind": "Workload"}
_IN_USE = "couldn't assign flavors to pod set main: insufficient unused quota for cpu in flavor train"
# The arguments, and words that the report must have.
_CASES = {
    f"The list of {_JOBS} jobs": (("-n", "many"), f"number {_JOBS - _RUNNING_JOBS} in the queue"),
    "The last of them": (("-n", "many", f"job-{_JOBS - 1}"), f"number {_JOBS - _RUNNING_JOBS} in the queue"),
    f"A job of {_WIDE} pods": (("-n", "wide", "wide"), f"{_WIDE} of {_WIDE} pods are running"),
}


def _fill(api: KubernetesApi) -> None:
    train = {"name": "train", "instanceType": "p5.48xlarge", "zone": "use2-az2", "size": _NODES}
    keys = {"version": "1.35", "nodeGroups": [train], "namespaces": ["many", "wide"], "queue": True}
    outputs = describe_plan(plan_cluster(ClusterSpec.model_validate(keys), Facts(region="us-east-2")))
    jobset.install(api)
    helm.define_kind(api, Cloud(), _WORKLOAD | {"metadata": {"namespace": "many"}})
    for number in range(_NODES):
        _add_node(api, f"node-{number}", read_outputs(outputs).group("train"))
    for namespace in ("many", "wide"):
        api.apply({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": namespace}})
        metadata = {"name": "description", "namespace": namespace, "labels": {LABEL: "true"}}
        data = {DATA_KEY: json.dumps(outputs)}
        api.apply({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": data})
    _add_job(api, outputs, is_admitted=True, namespace="wide", name="wide", nodes=_WIDE)
    for number in range(_JOBS):
        _add_job(
            api,
            outputs,
            is_admitted=number < _RUNNING_JOBS,
            namespace="many",
            name=f"job-{number:03}",
            nodes=2,
        )
    placed = "/api/v1/pods?fieldSelector=spec.nodeName!="
    wait_for("the pods to get nodes", lambda: len(api.request("GET", placed)["items"]) == _NODES, 300)
    for pod in api.all("v1", "Pod"):
        api.set_status(pod, running(pod))


def _add_node(api: KubernetesApi, name: str, group: Group) -> None:
    node = {"apiVersion": "v1", "kind": "Node", "metadata": {"name": name, "labels": group.job.node_selector}}
    amounts = {"cpu": "192", "memory": "2000Gi", "pods": "110"} | group.allocatable
    api.apply(node)
    api.set_status(node, {"allocatable": amounts, "conditions": [{"type": "Ready", "status": "True"}]})


def _add_job(api: KubernetesApi, outputs: Mapping[str, Any], *, is_admitted: bool, **options: Any) -> None:
    """With a grace period its pods hold the wrapper's scripts, and so are as large as ours get."""
    manifest = build_job(
        outputs,
        "train",
        image="example.invalid/job",
        launcher="torchrun",
        command=["train.py"],
        grace_period=60,
        **options,
    )[-1]
    manifest["spec"]["suspend"] = not is_admitted
    job = api.apply(manifest)
    owner = {"apiVersion": "batch/v1", "kind": "Job", "name": options["name"], "uid": job["metadata"]["uid"]}
    metadata = {"name": options["name"], "namespace": options["namespace"], "ownerReferences": [owner]}
    spec = {"queueName": "eks-efa", "podSets": [{"template": job["spec"]["template"]}]}
    reserved = {
        "type": "QuotaReserved",
        "status": str(is_admitted),
        "message": "" if is_admitted else _IN_USE,
    }
    api.apply(_WORKLOAD | {"metadata": metadata, "spec": spec, "status": {"conditions": [reserved]}})


def _time(arguments: tuple[str, ...], expected: str, env: Mapping[str, str]) -> tuple[float, float]:
    """The seconds that pass, and the CPU seconds of the command and its kubectls."""
    command = [str(Path(sys.executable).with_name("eks-efa")), "status", *arguments]
    cpu, started = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    seconds = time.perf_counter() - started
    if done.returncode or expected not in done.stdout:
        raise SandboxError(f"The report lacks {expected!r}:\n{done.stdout[-2000:]}{done.stderr}")
    return seconds, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - cpu


@click.command(help=__doc__)
@click.option("--runs", default=5, show_default=True, help="Each figure is their median.")
def main(runs: int) -> None:
    tools, medians = Tools.install(*SANDBOX_PACKAGES), {}
    with ExitStack() as stack:
        folder = stack.enter_context(temporary_folder())
        control_plane = ControlPlane(tools, folder, stack)
        control_plane.wait()
        _fill(control_plane.api)
        env = {
            "KUBECONFIG": os.fspath(control_plane.kubeconfig),
            "PATH": str(tools.prefix / "bin"),
            "HOME": str(folder),
        }
        for case, (arguments, expected) in _CASES.items():
            samples = [_time(arguments, expected, env) for _ in range(runs)]
            medians[case] = [statistics.median(column) for column in zip(*samples, strict=True)]
    rows = [(case, *(f"{figure:.2f}" for figure in figures)) for case, figures in medians.items()]
    show_table(("Report", "Seconds", "CPU s"), rows)
    if missed := [case for case, (seconds, _) in medians.items() if seconds > _TARGET_SECONDS]:
        sys.exit(f"Over {_TARGET_SECONDS} seconds: {'; '.join(missed)}.")


if __name__ == "__main__":
    main()
