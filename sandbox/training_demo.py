"""The last step of `make sandbox PODS=1`: a PyTorch job from `eks-efa job`, on the real nodes."""

from __future__ import annotations

import json
import shlex
import subprocess
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from eks_efa.description import Cluster, read_outputs
from eks_efa.findings import Refusal
from eks_efa.plan.group.node import GROUP_LABEL
from sandbox.kubernetes.api import KubernetesApi, Object
from sandbox.kubernetes.queue import ADMITTED
from sandbox.processes import SandboxError, wait_for

_NAME = "sandbox-demo"
_SELECTOR = f"--selector=eks-efa/job={_NAME}"


@dataclass(frozen=True)
class _Shell:
    env: Mapping[str, str]

    def __call__(self, *command: str, stdin: str = "") -> str:
        done = subprocess.run(command, env=self.env, input=stdin, capture_output=True, text=True)
        if done.returncode:
            raise SandboxError(f"{done.stderr}`{shlex.join(command[:2])}` failed.")
        return done.stdout


def run(api: KubernetesApi, outputs: Object, env: Mapping[str, str]) -> Iterator[str]:
    """Yields the lines to print. `env` has the kubeconfig, and a PATH with `eks-efa` and kubectl."""
    try:
        cluster = read_outputs(outputs)
    except Refusal:
        yield "Skipped: the program exports no cluster's or group's `outputs`."
        return
    sizes = Counter(node["metadata"]["labels"].get(GROUP_LABEL) for node in api.all("v1", "Node"))
    if not (candidates := [name for name in cluster.groups if sizes[name]]):
        yield "Skipped: no Linux group has a node yet."
        return
    group = max(candidates, key=lambda name: (sizes[name] > 1, bool(cluster.groups[name].accelerator)))
    namespace, nodes = _place(cluster, group, sizes[group])
    options = [
        *(f"--name={_NAME}", f"--namespace={namespace}", f"--nodes={nodes}", "--image=any", "--user=1000"),
        *("--launcher=torchrun", "--processes-per-node=1", "--", "/opt/sandbox/train.py"),
    ]
    yield f"eks-efa job {group} {shlex.join(options)} | kubectl create -f -"
    shell = _Shell(env)
    manifests = shell("eks-efa", "job", "--outputs=-", group, *options, stdin=json.dumps(outputs))
    shell("kubectl", "create", "--filename=-", stdin=manifests)
    yield from _follow(api, shell, namespace)


def _place(cluster: Cluster, group: str, nodes: int) -> tuple[str, int]:
    """The namespace whose queue admits the most of the nodes, and how many that is."""
    limits = {queue.namespace: queue.max_nodes.get(group, 0) for queue in cluster.queues}
    names = [namespace.name for namespace in cluster.namespaces] or ["default"]
    return max(((name, min(nodes, limits.get(name, nodes))) for name in names), key=lambda place: place[1])


def _follow(api: KubernetesApi, shell: _Shell, namespace: str) -> Iterator[str]:
    path = f"/apis/batch/v1/namespaces/{namespace}/jobs/{_NAME}"
    if api.request("GET", path)["spec"]["suspend"]:
        api.request("PATCH", path, ADMITTED, "merge-patch+json")

    def end() -> set[str]:
        conditions = api.request("GET", path)["status"].get("conditions", ())
        return {condition["type"] for condition in conditions} & {"Complete", "Failed"}

    kubectl = ("kubectl", f"--namespace={namespace}")
    try:
        is_complete = "Complete" in wait_for("the job to end", end, 300)
    except SandboxError as error:
        raise SandboxError(f"{shell(*kubectl, 'events', '--types=Warning')}{error}") from None
    columns = "POD:.metadata.name,NODE:.spec.nodeName,STATUS:.status.phase"
    yield shell(*kubectl, "get", "pods", _SELECTOR, f"--output=custom-columns={columns}")
    log = shell(*kubectl, "logs", _SELECTOR, "--tail=-1")
    # PyTorch warns of each look-up of pod 0 that fails while it starts.
    yield from (line for line in log.splitlines() if not (is_complete and "[c10d]" in line))
    if not is_complete:
        raise SandboxError("The job failed.")
