"""Manifests that Kubernetes admits, and that would then lose data, use TCP or wait for ever."""

import json
import subprocess

import pytest

from eks_efa import build_job
from eks_efa.description import read_outputs
from eks_efa.findings import Refusal
from tests.adapt.helpers import (
    EFA,
    GPU,
    adapted,
    described,
    env,
    job,
    limits_of,
    manifest,
    mounting,
    mpi_job,
    outputs,
    pod,
    pod_specs,
    ray_cluster,
    variables_of,
)
from tests.helpers import P5, group
from tests.jobs.helpers import outputs_of, pod_spec

NODE = described().groups["gpu"].node


def _using_disk(path="/mnt/k8s-disks/0", **container):
    spec = mounting(path, mountPath="/local")
    spec["containers"][0] |= container
    return job(spec)


@pytest.mark.parametrize(
    "original",
    [
        _using_disk(args=["--save", "/local/run"]),
        _using_disk(args=["train --out=/local && sleep 9"]),
        _using_disk(**env(MODEL="/local/llama")),
        _using_disk("/tmp"),
        _using_disk(workingDir="/local"),
        _using_disk("/opt/dlami/nvme/checkpoints"),
    ],
)
def test_a_local_disk_that_may_hold_data_is_left_as_a_todo(original):
    result = adapted(original)
    assert "an emptyDir would lose it" in result.warnings
    assert "asks for the node's /" in result.todos
    assert "hostPath" in result.pod["volumes"][0]


@pytest.mark.parametrize(
    "original",
    [
        _using_disk(args=["/usr/local/bin/train", "/localized", "--cache-dir", "/local/a"]),
        _using_disk(**env(HF_HOME="/local/hf", TMPDIR="/local")),
    ],
)
def test_a_local_disk_for_caches_becomes_an_emptydir(original):
    result = adapted(original)
    assert (result.todos, result.pod["volumes"][0]) == ("", {"name": "host", "emptyDir": {}})


def test_an_mpirun_in_a_script_passes_the_guard_on_and_the_report_omits_the_script(tmp_path):
    script = 'TOKEN=hunter2\n# mpirun is next\necho mpirun >&2\ncd . && A=1 ./mpirun \\\n  -x PATH "a b"\n'
    (tmp_path / "mpirun").write_text('#!/bin/sh\nprintf "%s," "$@"')
    (tmp_path / "mpirun").chmod(0o755)

    result = adapted(mpi_job(pod({}, {"command": ["sh", "-c", script]})))

    command = pod_specs(result.objects)[0]["containers"][0]["command"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert (ran.stdout, ran.stderr) == ("-x,FI_PROVIDER=efa,-x,NCCL_NET=Libfabric,-x,PATH,a b,", "mpirun\n")
    assert "hunter2" not in json.dumps(result.report.changes) + result.warnings
    assert adapted(result.text).text == result.text


def test_a_password_that_reads_as_an_alias_is_not_in_the_refusal():
    with pytest.raises(Refusal, match=r"quote text that starts with \*") as refusal:
        adapted("kind: Secret\nstringData: {password: *hunter2}\n")
    assert "hunter2" not in str(refusal.value)


def test_a_device_that_came_only_from_a_host_path_is_a_todo():
    spec = mounting("/dev/neuron0")
    spec["containers"][0]["resources"] = {"limits": {EFA: 1}}
    assert "without requesting it" in adapted(job(spec), group="trn").todos


def test_intel_mpi_gets_the_guard_from_the_launchers_variables():
    original = mpi_job(pod({}, {"command": ["mpirun", "-n", "2", "solver"]}))
    original["spec"]["mpiImplementation"] = "Intel"
    result = adapted(original)
    assert (variables_of(pod_specs(result.objects)[0])["FI_PROVIDER"], result.todos) == ("efa", "")


def test_nixls_default_backend_is_a_todo_for_one_pod_too():
    decode = pod(container={"args": ['{"kv_connector":"NixlConnector"}']})
    assert (
        "LIBFABRIC" in adapted(manifest("apps/v1", "Deployment", replicas=1, template={"spec": decode})).todos
    )


def test_deepep_is_a_todo_until_the_group_has_gdrcopy():
    spec = mounting("/dev/gdrdrv")
    spec["containers"][0] |= env(VLLM_ALL2ALL_BACKEND="deepep_low_latency")
    made = outputs_of(group(P5, name="gpu", os="al2023", gpu={"gdrcopy": True}), namespaces=["team"])

    without, with_it = adapted(job(spec)), adapted(job(spec), cluster=read_outputs(made))

    assert "gdrcopy: true" in without.todos
    assert "gdrcopy: true" in adapted(without.text).todos
    assert (with_it.todos, "GDRCopy" in with_it.warnings) == ("", False)
    assert "has no GDRCopy" in adapted(job(mounting("/dev/gdrdrv"))).warnings


def test_a_job_that_may_grow_from_one_pod_is_guarded():
    specs = {"Worker": {"replicas": 1, "template": {"spec": pod()}}}
    grows = manifest(
        "kubeflow.org/v1", "PyTorchJob", elasticPolicy={"maxReplicas": 4}, pytorchReplicaSpecs=specs
    )
    assert variables_of(adapted(grows).pod)["NCCL_NET"] == "Libfabric"


def test_pods_that_ask_for_efas_do_not_quietly_lose_them():
    first = adapted(job(pod({GPU: 1, EFA: 1})), group="sliced")
    assert "offers none" in first.todos
    assert "offers none" in adapted(first.text, group="sliced").todos


def test_a_worker_leaves_room_for_a_sidecar_among_its_init_containers():
    sidecar = {"name": "logs", "restartPolicy": "Always", "resources": {"requests": {"cpu": 2}}}
    requests = adapted(job(pod(initContainers=[sidecar]))).pod["containers"][0]["resources"]["requests"]
    assert requests["cpu"] == f"{NODE.cpu_millis - 2000}m"


def _ray(head, worker, replicas=2):
    spec = ray_cluster(head, worker)
    spec["workerGroupSpecs"][0]["replicas"] = replicas
    return manifest("ray.io/v1", "RayCluster", **spec)


def test_a_worker_that_asks_for_every_cpu_still_leaves_room_for_its_head():
    result = adapted(_ray(pod({"cpu": 4}), pod({GPU: 8, "cpu": 192}), replicas=4))
    assert result.pod["containers"][0]["resources"]["requests"]["cpu"] == f"{NODE.cpu_millis - 4000}m"
    assert result.todos == ""


def test_a_head_that_needs_a_node_of_its_own_counts():
    assert "need 5 nodes" in adapted(_ray(pod({"cpu": 150}), pod({GPU: 8, "cpu": 180}), replicas=4)).todos


def test_pods_that_each_keep_an_efa_need_the_nodes_that_have_them():
    most = described().groups["p4d"].most_nodes
    assert (
        f"need {most + 1} nodes" in adapted(job(pod({GPU: 1, EFA: 1}), pods=4 * most + 1), group="p4d").todos
    )


def test_a_head_prefers_the_nodes_of_its_own_workers():
    (result,) = adapted(_ray(pod({}), pod())).objects
    (other,) = adapted(_ray(pod({}), pod()) | {"metadata": {"name": "other"}}).objects

    affinity = pod_specs(result)[0]["affinity"]["podAffinity"]
    (preferred,) = affinity["preferredDuringSchedulingIgnoredDuringExecution"]
    own, others = (each["spec"]["workerGroupSpecs"][0]["template"]["metadata"] for each in (result, other))
    assert preferred["podAffinityTerm"]["labelSelector"]["matchLabels"] == own["labels"] != others["labels"]
    assert preferred["podAffinityTerm"]["topologyKey"] == "kubernetes.io/hostname"


def test_part_of_a_node_is_packed_with_the_pods_of_job():
    objects = build_job(outputs(), "gpu", image="i", command=["c"], namespace="team", gpus=2)
    result = adapted(job(pod({GPU: 2}), pods=1))

    assert result.pod["affinity"] == pod_spec(objects)["affinity"]
    labels, of_job = (
        each[-1]["spec"]["template"]["metadata"]["labels"] for each in (result.objects, objects)
    )
    assert labels.items() < of_job.items()


def test_a_launcher_that_runs_a_rank_keeps_its_efa():
    original = mpi_job(pod({EFA: 1}), pod({EFA: 1}))
    original["spec"]["runLauncherAsWorker"] = True
    assert limits_of(pod_specs(adapted(original, group="cpu").objects)[0])[EFA] == "1"
