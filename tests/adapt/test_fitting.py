"""What each pod gets. The expected amounts are EC2's own, or those that `build_job` gives."""

import pytest

from eks_efa import build_job
from eks_efa.description import read_outputs
from eks_efa.findings import Refusal
from tests.adapt.helpers import (
    EFA,
    GPU,
    GROUP_LABEL,
    NEURON,
    OPERATORS,
    PAGES,
    QUEUE_LABEL,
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

GUARD = {"FI_PROVIDER": "efa", "NCCL_NET": "Libfabric"}


@pytest.mark.parametrize(
    ("name", "limits", "options"),
    [
        ("gpu", {GPU: 8, EFA: 4, PAGES: "5120Mi"}, {"nodes": 2}),
        ("gpu", {}, {"nodes": 2}),
        ("gpu", {GPU: 2, EFA: 32}, {"gpus": 2}),
        ("gpu", {GPU: 8}, {"nodes": 1}),
        ("trn", {NEURON: 16}, {"nodes": 2}),
        ("cpu", {}, {"nodes": 2}),
        ("sliced", {GPU: 1, EFA: 1, PAGES: "2Mi"}, {"nodes": 1}),
    ],
)
def test_a_worker_gets_what_job_would_give_it(name, limits, options):
    objects = build_job(
        outputs(), name, image="i", command=["c"], launcher="none", namespace="team", **options
    )
    expected = pod_spec(objects)

    result = adapted(job(pod(limits), pods=options.get("nodes", 1)), group=name)

    assert result.todos == ""
    assert result.limits == limits_of(expected)
    for key in ("nodeSelector", "tolerations", "volumes"):
        assert result.pod.get(key, []) == expected[key]
    ours, theirs = result.pod["containers"][0], expected["containers"][0]
    assert ours["resources"]["requests"] == theirs["resources"]["requests"]
    assert ours["volumeMounts"] == theirs["volumeMounts"]
    libraries = ("FI_", "NCCL_", "CCOM_")
    assert variables_of(result.pod) == {
        name: value for name, value in variables_of(expected).items() if name.startswith(libraries)
    }
    assert result.objects[0]["metadata"]["labels"] == {QUEUE_LABEL: "eks-efa"}


@pytest.mark.parametrize(
    ("name", "limits", "expected"),
    [
        ("gpu", {GPU: 8, "rdma/hca": 1}, {GPU: "8", EFA: "32"}),
        ("gpu", {GPU: 1}, {GPU: "1", EFA: "4"}),
        ("gpu", {EFA: 2}, {EFA: "2"}),
        ("p4d", {GPU: 1}, {GPU: "1"}),
        ("p4d", {GPU: 1, EFA: 1}, {GPU: "1", EFA: "1"}),
        ("trn", {f"{NEURON}core": 4}, {f"{NEURON}core": "4", EFA: "1"}),
    ],
)
def test_part_of_a_node_keeps_that_part(name, limits, expected):
    limits = adapted(job(pod(limits)), group=name).limits
    assert limits.pop(PAGES)
    assert limits == expected


def test_a_request_follows_its_limit_and_cpu_is_lowered_only_to_fit():
    resources = {"limits": {"memory": "64Gi"}, "requests": {GPU: 8, EFA: 4, "cpu": 500}}
    resources = adapted(job(pod(container={"resources": resources}))).pod["containers"][0]["resources"]
    assert resources["requests"] == {GPU: 8, EFA: 32, "cpu": f"{described().groups['gpu'].node.cpu_millis}m"}
    assert (resources["limits"]["memory"], resources["limits"][GPU]) == ("64Gi", 8)


def test_a_head_gets_no_devices_and_has_room_beside_a_worker():
    head = pod({"cpu": 4, "memory": "16Gi", EFA: 1}, nodeSelector={"pool": "cpu"})
    result = adapted(manifest("ray.io/v1", "RayCluster", **ray_cluster(head, pod())))

    head, worker = pod_specs(result.objects)
    node = described().groups["gpu"].node
    assert limits_of(head) == {"cpu": "4", "memory": "16Gi"}
    assert (head["nodeSelector"], head["tolerations"]) == ({GROUP_LABEL: "gpu"}, worker["tolerations"])
    assert worker["containers"][0]["resources"]["requests"] == {
        "cpu": f"{node.cpu_millis - 4000}m",
        "memory": f"{node.memory_mib - 16 * 1024}Mi",
    }


def test_with_no_devices_named_all_but_the_launcher_are_workers():
    launcher, worker = pod_specs(adapted(mpi_job(pod({}), pod({})), group="cpu").objects)
    assert (limits_of(launcher), limits_of(worker)[EFA]) == ({}, "1")


def test_a_pod_of_another_object_stays_off_the_group():
    etcd = manifest("apps/v1", "Deployment", template={"spec": pod({})})
    for worker in (pod(), pod({})):
        assert adapted(etcd, job(worker)).objects[0]["spec"] == etcd["spec"]


def test_pods_are_found_in_a_kind_that_nobody_knows():
    result = adapted(manifest("example.org/v1", "Sweep", trials=[{"run": {"pod": pod()}}]))
    assert (result.limits[EFA], result.todos) == ("32", "")
    assert "The queue does not take a Sweep" in result.warnings


def test_only_the_conditions_that_the_nodes_do_not_meet_go():
    def affinity(*expressions):
        terms = {"nodeSelectorTerms": [{"matchExpressions": list(expressions)}]}
        return {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": terms}}

    met = {"key": "spot", "operator": "DoesNotExist"}
    unmet = {"key": "node.kubernetes.io/instance-type", "operator": "In", "values": ["ml.p5.48xlarge"]}
    selector = {"kubernetes.io/arch": "amd64", "nvidia.com/gpu.present": "true"}

    spec = adapted(job(pod(affinity=affinity(unmet, met), nodeSelector=selector | {"pool": "a"}))).pod

    assert (spec["affinity"], spec["nodeSelector"]) == (affinity(met), selector | {GROUP_LABEL: "gpu"})
    assert "affinity" not in adapted(job(pod(affinity=affinity(unmet)))).pod


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/dev/shm", [{"name": "host", "emptyDir": {"medium": "Memory"}}]),
        (
            "/mnt/k8s-disks/0",
            [{"name": "host", "emptyDir": {}}, {"name": "shm", "emptyDir": {"medium": "Memory"}}],
        ),
        ("/dev/infiniband", [{"name": "shm", "emptyDir": {"medium": "Memory"}}]),
    ],
)
def test_host_paths_become_their_equivalents(path, expected):
    spec = adapted(job(mounting(path))).pod
    assert spec["volumes"] == expected
    assert [mount["name"] for mount in spec["containers"][0]["volumeMounts"]] == [
        each["name"] for each in expected
    ]


def test_a_volume_named_shm_that_is_something_else_is_kept():
    own = {"name": "shm", "configMap": {"name": "settings"}}
    assert adapted(job(pod(volumes=[own]))).pod["volumes"] == [
        own,
        {"name": "shm-2", "emptyDir": {"medium": "Memory"}},
    ]


def test_off_the_hosts_network_a_pod_uses_its_own_address_and_interface():
    address = {"name": "ADDRESS", "valueFrom": {"fieldRef": {"fieldPath": "status.hostIP"}}}
    variables = [address, {"name": "GLOO_SOCKET_IFNAME", "value": "ens32"}]
    spec = adapted(job(pod(container={"env": variables}, hostNetwork=True))).pod
    assert spec["containers"][0]["env"][0]["valueFrom"]["fieldRef"]["fieldPath"] == "status.podIP"
    assert variables_of(spec)["GLOO_SOCKET_IFNAME"] == "eth0"


def test_mpirun_passes_the_guard_to_its_ranks():
    command = ["/opt/amazon/openmpi/bin/mpirun", "-x", "FI_PROVIDER=efa", "-np", "16", "test"]
    launcher, worker = pod_specs(adapted(mpi_job(pod({}, {"command": command}))).objects)
    assert launcher["containers"][0]["command"] == [command[0], "-x", "NCCL_NET=Libfabric", *command[1:]]
    assert variables_of(launcher)["OMPI_MCA_mtl"] == "ofi"
    assert variables_of(worker) == GUARD


def test_a_queued_rayjob_gets_a_submitter_that_tolerates_the_taints():
    spec = {"rayClusterSpec": ray_cluster(pod({}), pod()), "shutdownAfterJobFinishes": True}
    result = adapted(manifest("ray.io/v1", "RayJob", **spec))
    submitter = result.objects[0]["spec"]["submitterPodTemplate"]["spec"]
    assert [each["key"] for each in submitter["tolerations"]] == [GPU]
    assert (submitter["containers"][0]["image"], result.todos) == ("image", "")


def test_a_cronjob_is_queued_through_its_jobs():
    (cron,) = adapted(manifest("batch/v1", "CronJob", jobTemplate={"spec": job()["spec"]})).objects
    assert cron["spec"]["jobTemplate"]["metadata"]["labels"] == {QUEUE_LABEL: "eks-efa"}


@pytest.mark.parametrize(("version", "is_queued"), [("0.16.0", False), ("0.17.0", True)])
def test_a_rayservice_is_queued_only_if_kueue_knows_it(version, is_queued):
    made = outputs_of(
        group(P5, name="gpu"), namespaces=["team"], queue={"version": version}, operators=OPERATORS
    )
    service = manifest("ray.io/v1", "RayService", rayClusterConfig=ray_cluster(pod({}), pod()))
    result = adapted(service, cluster=read_outputs(made))
    assert ("labels" in result.objects[0]["metadata"]) == is_queued
    assert ("does not take a RayService" in result.warnings) != is_queued


def _running(*words, **variables):
    return job(pod(container={"args": list(words)} | env(**variables)))


def _ray(kind="RayCluster", head=None, **keys):
    spec = ray_cluster(head or pod({}), pod(), **keys)
    return manifest("ray.io/v1", kind, **({"rayClusterSpec": spec} if kind == "RayJob" else spec))


TODOS = {
    "offers no aws.amazon.com/neuron": job(pod({NEURON: 16})),
    "offers no hugepages-1Gi": job(pod({GPU: 8, "hugepages-1Gi": "2Gi"})),
    "A node of gpu has 8": job(pod({GPU: 16})),
    "'${GPUS}' is not a count": job(pod({GPU: "${GPUS}"})),
    "need 5 nodes, and can have at most 4": job(pod({GPU: 4}), pods=9),
    "The nodes of gpu are amd64": job(pod(nodeSelector={"kubernetes.io/arch": "arm64"})),
    "not clear which are the workers": job(pod({"cpu": 2})),
    "DRA driver": job(pod(resourceClaims=[{"name": "imex"}])),
    "this one wants some too": job({"containers": pod()["containers"] * 2}),
    '"backends": ["LIBFABRIC"]': _running("--kv-transfer-config", '{"kv_connector":"NixlConnector"}'),
    "SGLANG_DISAGGREGATION_NIXL_BACKEND": _running("--disaggregation-transfer-backend", "nixl"),
    "set FI_PROVIDER to efa": _running(FI_PROVIDER="sockets"),
    "set NCCL_NET to Libfabric": _running("export NCCL_NET=Socket; train"),
    "a pod has only eth0": _running("NCCL_SOCKET_IFNAME=ens5 train"),
    "have mpirun pass them on": mpi_job(pod({}, {"args": ["cd /a && mpirun b"]})),
    "takes GPUs without requesting": job(pod({EFA: 1}, env(NVIDIA_VISIBLE_DEVICES="all"))),
    "a privileged container": job(
        pod(container={"args": ["sysctl -w a=1; train"], "securityContext": {"privileged": True}})
    ),
    "libfabric aborts": _running(FI_EFA_MTU_SIZE="8928"),
    "whose cluster outlives it": _ray("RayJob"),
    "scales itself": _ray(enableInTreeAutoscaling=True),
    "no quota for system": _ray(head=pod({}, nodeSelector={GROUP_LABEL: "system"})),
    "outside any pod spec": manifest(
        "trainer.kubeflow.org/v1alpha1", "TrainJob", trainer={"resourcesPerNode": {"limits": {GPU: 8}}}
    ),
}


@pytest.mark.parametrize("words", TODOS)
def test_what_it_cannot_know_is_a_todo_until_it_is_done(words):
    first = adapted(TODOS[words])
    again = adapted(first.text)
    assert words in first.todos
    assert words in again.todos
    assert again.text == first.text


def test_a_queue_that_is_required_and_has_priorities():
    queue = {"required": True, "priorities": True}
    strict = read_outputs(outputs_of(group(P5, name="gpu"), namespaces=["team"], queue=queue))

    def todos(priority):
        labels = {"labels": {"kueue.x-k8s.io/priority-class": priority}}
        return adapted(job() | {"metadata": labels}, cluster=strict).todos

    assert "refuses pods that bypass it" in adapted(manifest("v1", "Pod", **pod()), cluster=strict).todos
    assert "use low, normal or high" in todos("urgent")
    assert todos("high") == ""


def test_nixl_over_libfabric_is_no_trap():
    config = '{"kv_connector":"NixlConnector","kv_connector_extra_config":{"backends":["LIBFABRIC"]}}'
    assert adapted(_running("--kv-transfer-config", config)).todos == ""


def test_mpi_over_tcp_is_a_todo_only_where_mpi_carries_the_data():
    launcher = pod({}, {"command": ["mpirun", "--mca", "pml", "^cm", "--mca", "btl", "tcp,self", "solver"]})
    assert "keeps Open MPI off EFA" in adapted(mpi_job(launcher, pod({})), group="cpu").todos
    assert adapted(mpi_job(launcher)).todos == ""
    launcher = pod({}, {"command": ["mpirun", "--mca", "pml", "ob1", "solver"]})
    assert "keeps Open MPI off EFA" in adapted(mpi_job(launcher, pod({})), group="cpu").todos


@pytest.mark.parametrize(
    ("words", "name", "original"),
    [
        (
            "A whole node has 64",
            "trn",
            manifest("ray.io/v1", "RayCluster", **ray_cluster(pod({}), pod({NEURON: 16}))),
        ),
        (
            "`-x FI_PROVIDER=efa -x NCCL_NET=Libfabric`",
            "gpu",
            mpi_job(pod({}, {"args": ["./start.sh"]})),
        ),
        (
            "no PersistentVolumeClaim fsx",
            "gpu",
            job(pod(volumes=[{"name": "a", "persistentVolumeClaim": {"claimName": "fsx"}}])),
        ),
        ("no ServiceAccount trainer", "gpu", job(pod(serviceAccountName="trainer"))),
        ("does not install volcano", "gpu", job(pod(schedulerName="volcano"))),
        ("deleted with the pod", "gpu", job(mounting("/opt/dlami/nvme"))),
        ("talk over TCP", "p4d", job(pod({GPU: 1}))),
        ("lacks EFA's libraries", "gpu", job()),
    ],
)
def test_warnings(words, name, original):
    result = adapted(original, group=name)
    assert words in result.warnings
    assert result.todos == ""


def test_the_group_is_the_one_selected_or_the_only_one_that_suits():
    assert adapted(job(pod(nodeSelector={GROUP_LABEL: "p4d"})), group=None).limits[EFA] == "4"
    assert adapted(job(pod({NEURON: 16})), group=None).pod["nodeSelector"] == {GROUP_LABEL: "trn"}
    with pytest.raises(Refusal, match="pass --group with gpu, p4d or sliced"):
        adapted(job(), group=None)
    with pytest.raises(Refusal, match="did you mean gpu"):
        adapted(job(), group="gpus")


def test_adapting_for_another_group_moves_the_launcher_too():
    moved = adapted(adapted(mpi_job(pod({}))).text, group="p4d")
    assert [spec["nodeSelector"] for spec in pod_specs(moved.objects)] == [{GROUP_LABEL: "p4d"}] * 2
    assert moved.limits[EFA] == "4"


def test_a_files_objects_move_to_the_namespace_together():
    service = manifest("v1", "Service", clusterIP="None")
    workload = _running("--master=train.kubeflow.svc")
    workload["metadata"]["namespace"] = "kubeflow"

    elsewhere = manifest("v1", "ConfigMap") | {"metadata": {"name": "dashboard", "namespace": "monitoring"}}

    result = adapted(service, manifest("v1", "PersistentVolume"), elsewhere, workload)

    assert [each["metadata"].get("namespace") for each in result.objects] == [
        "team",
        None,
        "monitoring",
        "team",
    ]
    assert "still names the namespace kubeflow" in result.warnings
    assert adapted(result.text, namespace=None).text == result.text
    with pytest.raises(Refusal, match="pass --namespace with strict or team"):
        adapted(workload, namespace=None)


def test_where_the_stack_guards_no_namespace_a_need_is_only_a_warning():
    result = adapted(
        job(mounting("/data")), namespace=None, cluster=read_outputs(outputs_of(group(P5, name="gpu")))
    )
    assert (result.todos, result.objects[0]["metadata"]) == ("", {"name": "train"})
    assert "the node's /data" in result.warnings
