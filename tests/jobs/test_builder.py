"""What `eks-efa job` and `build_job` fill in, and what they refuse."""

import json
import warnings

import pytest
import yaml
from click.testing import CliRunner

from eks_efa import EfaCluster, EfaNodeGroup, Refusal, build_job
from eks_efa.cli import main
from eks_efa.testing import Account, run
from tests.helpers import P5, REGION, TRN2, ZONE, cluster, group
from tests.jobs.helpers import job_of, outputs_of, pod_spec, variables

EFA, GPU = "vpc.amazonaws.com/efa", "nvidia.com/gpu"
WINDOWS = group("g4dn.xlarge", os="windows")
STORAGE = {
    "data": {"lustre": {"zone": ZONE, "sizeGib": 1200}},
    "sets": {"s3": "s3://sets/a", "readOnly": True, "mountPath": "/sets", "namespaces": ["a"]},
}


def refusal(outputs, **options):
    with pytest.raises(Refusal) as refused:
        job_of(outputs, **options)
    (finding,) = refused.value.findings
    return finding


def cli(*arguments, stdin=None):
    return CliRunner().invoke(main, ["job", *arguments], input=stdin, catch_exceptions=False)


@pytest.mark.parametrize(
    ("instance_type", "launcher", "processes", "limits", "expected"),
    [
        (P5, "torchrun", 8, {EFA: "32", GPU: "8"}, {"NCCL_NET": "Libfabric", "FI_EFA_USE_DEVICE_RDMA": None}),
        (
            TRN2,
            "torchrun",
            64,
            {"aws.amazon.com/neuron": "16"},
            {"FI_EFA_USE_DEVICE_RDMA": "1", "NCCL_NET": None},
        ),
        ("trn1.32xlarge", "torchrun", 32, {EFA: "8"}, {"CCOM_SOCKET_IFNAME": "eth0"}),
        ("inf1.24xlarge", "none", 64, {EFA: "1"}, {"FI_EFA_USE_DEVICE_RDMA": None}),
        ("hpc7g.16xlarge", "mpirun", 64, {EFA: "1", "hugepages-2Mi": "14080Mi"}, {"OMPI_MCA_mtl": "ofi"}),
        ("c5n.18xlarge", "mpirun", 36, {EFA: "1"}, {"OMPI_MCA_pml": "cm"}),
        ("c7a.48xlarge", "mpirun", 128, {EFA: "1"}, {}),
        ("hpc7g.16xlarge", "torchrun", 1, {EFA: "1"}, {}),
    ],
)
def test_the_hardware_decides(instance_type, launcher, processes, limits, expected):
    objects = job_of(outputs_of(group(instance_type)), launcher=launcher)

    env = variables(objects)
    assert (env["NPROC_PER_NODE"], env["FI_PROVIDER"]) == (str(processes), "efa")
    assert {name: env.get(name) for name in expected} == expected
    assert limits.items() <= pod_spec(objects)["containers"][0]["resources"]["limits"].items()


def test_one_node_needs_no_network_plugin_and_the_user_has_the_last_word():
    outputs = outputs_of(group(P5))
    assert "NCCL_NET" not in variables(job_of(outputs, nodes=1))
    assert variables(job_of(outputs, env={"NCCL_NET": "Socket"}))["NCCL_NET"] == "Socket"


def test_the_time_limit_does_not_count_the_wait_for_nodes():
    """A Job's deadline counts from its admission, and a pod's from when a kubelet takes it."""
    objects = job_of(outputs_of(group(P5)), time_limit=3600)
    assert pod_spec(objects)["activeDeadlineSeconds"] == 3600
    assert "activeDeadlineSeconds" not in objects[-1]["spec"]


def test_each_mpi_job_has_a_key_of_its_own():
    first, second = (job_of(outputs_of(group()), launcher="mpirun") for _ in range(2))
    assert [manifest["kind"] for manifest in first] == ["Service", "Secret", "PodDisruptionBudget", "Job"]
    assert first[1]["data"]["key"] != second[1]["data"]["key"]


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        ("a.py -m", "-- a.py -m"),
        ("-m pkg.train --n", "-m -- pkg.train --n"),
        ("--max-restarts=1 a.py", "--max-restarts=1 -- a.py"),
        ("--max-restarts 1 a.py", "--max-restarts 1 -- a.py"),
        ("--tee 3 ./run.sh --n", "--tee 3 --no-python -- ./run.sh --n"),
        ("--newer-switch a.py data", "--newer-switch -- a.py data"),
        ("--tee=3 -- a.py", "--tee=3 -- a.py"),
        ("python a.py", "--no-python -- python a.py"),
    ],
)
def test_torchruns_own_flags_come_first(command, arguments):
    objects = job_of(outputs_of(group()), launcher="torchrun", command=command.split())
    assert pod_spec(objects)["containers"][0]["args"] == arguments.split()


def test_a_job_mounts_its_namespaces_claims():
    both = {"namespaces": ["a", "b"]}
    outputs = outputs_of(group(), storage=STORAGE | {"data": STORAGE["data"] | both}, **both)

    def mounts(namespace):
        (container,) = pod_spec(job_of(outputs, namespace=namespace))["containers"]
        return {mount["mountPath"]: mount.get("readOnly", False) for mount in container["volumeMounts"]}

    assert mounts("a") == {"/dev/shm": False, "/mnt/data": False, "/sets": True}
    assert mounts("b") == {"/dev/shm": False, "/mnt/data": False}
    assert refusal(outputs).fix == "pass --namespace with a or b."


def test_a_queued_job_starts_suspended_and_fits_its_quota():
    outputs = outputs_of(
        group(size=8), queue={"borrow": False}, namespaces=[{"name": "a", "share": "25%"}, "b"]
    )

    job = job_of(outputs, namespace="a")[-1]

    assert (job["spec"]["suspend"], job["spec"]["parallelism"]) == (True, 2)
    assert "kueue.x-k8s.io/queue-name" in job["metadata"]["labels"]
    assert "admits at most 2" in refusal(outputs, namespace="a", nodes=3).reason


def test_a_pod_on_a_shared_gpu_takes_its_share_of_everything():
    outputs = outputs_of(group("g6e.12xlarge", gpu={"timeSlicing": 4}))  # 4 GPUs, 48 vCPUs and one EFA.

    resources = pod_spec(job_of(outputs))["containers"][0]["resources"]

    assert resources["limits"] == {f"{GPU}.shared": "1", "hugepages-2Mi": f"{220 * 48 // 16}Mi"}
    assert resources["limits"] == outputs["nodeGroups"]["g"]["job"]["resources"]["limits"]
    assert 2500 < int(resources["requests"]["cpu"].removesuffix("m")) < 3000


def test_windows_pods_get_nothing_of_linux():
    spec = pod_spec(job_of(outputs_of(WINDOWS), nodes=1))
    assert (spec["nodeSelector"]["kubernetes.io/os"], "volumes" in spec) == ("windows", False)


@pytest.mark.parametrize(
    ("spec", "keys", "options", "rule", "key"),
    [
        (group(), {}, {"nodes": 3}, "job-too-large", "nodes"),
        (group(size={"min": 0, "max": 4}), {}, {"nodes": 5}, "job-too-large", "nodes"),
        (group(size=0), {}, {}, "job-too-large", "nodes"),
        (group(), {}, {"nodes": 0}, "job-option", "nodes"),
        (group(), {}, {"nodes": "2"}, "job-option", "nodes"),
        (group(), {}, {"name": "1st"}, "job-option", "name"),
        (group(), {}, {"image": "a b"}, "job-option", "image"),
        (group(), {}, {"image": "--code"}, "job-option", "image"),
        (group(), {}, {"launcher": "srun"}, "job-option", "launcher"),
        (group(), {}, {"command": "train.py --fast"}, "job-option", "command"),
        (group(), {}, {"command": ["a", "\udcff"]}, "job-option", "command[1]"),
        (group(), {}, {"env": {"A-B": "c"}}, "job-option", "env.A-B"),
        (group(), {}, {"env": {"A": 1}}, "job-option", "env.A"),
        (group(), {"namespaces": [{"name": "a", "podSecurity": "restricted"}]}, {}, "job-user", "user"),
        (WINDOWS, {}, {"launcher": "mpirun"}, "job-option", "launcher"),
        (WINDOWS, {"namespaces": [{"name": "a", "podSecurity": "restricted"}]}, {}, "job-user", "namespace"),
        (group(), {}, {"launcher": None}, "job-launcher", "launcher"),
        (group(size={"min": 1, "max": 4}), {}, {"launcher": "mpirun"}, "job-node-count", "nodes"),
        (group(), {"namespaces": ["a", "b"]}, {}, "job-namespace", "namespace"),
        (
            group(),
            {"namespaces": ["a"], "queue": True},
            {"namespace": "b"},
            "job-namespace-unlisted",
            "namespace",
        ),
        (WINDOWS, {"namespaces": ["a"], "storage": {"d": {"s3": "s3://sets"}}}, {}, "job-claim-skipped", ""),
        (group(plugins={"efa": False}), {}, {}, "job-without-efa", ""),
        (group(P5, os="al2023", plugins={"nvidia": False}), {}, {}, "job-without-devices", ""),
        (group(TRN2, plugins={"neuron": False}), {}, {}, "job-without-devices", ""),
        (group(name="gg"), {}, {}, "unknown-group", "group"),
    ],
)
def test_refusals(spec, keys, options, rule, key):
    finding = refusal(outputs_of(spec, **keys), **options)
    assert (finding.id, finding.key) == (rule, key)


@pytest.mark.parametrize(
    ("spec", "options", "rule"),
    [
        (group(efa=False), {}, "job-without-efa"),
        (group("g6e.12xlarge", gpu={"timeSlicing": 4}), {"nodes": 2}, "job-without-efa"),
        (group(P5, gpu={"mig": "1g.10gb"}), {"processes_per_node": 2}, "job-on-mig"),
        (group(P5), {"processes_per_node": 16}, "job-shares-gpus"),
        (group(), {"namespace": "teem"}, "job-namespace-unlisted"),
        (group(), {"service_account": "trainer"}, "job-service-account"),
        (group(), {"env": {"FI_EFA_MTU_SIZE": "1"}}, "job-variable"),
    ],
)
def test_warnings(spec, options, rule):
    with pytest.warns(UserWarning, match=rule):
        job_of(outputs_of(spec, namespaces=["team"]), **options)


def test_blocks_add_up_only_where_they_may_overlap():
    outputs = outputs_of(group(P5, capacity={"blocks": ["cr-0a", {"id": "cr-0b", "size": 3}]}))
    assert job_of(outputs)[-1]["spec"]["parallelism"] == 2
    with pytest.warns(UserWarning, match="job-spans-blocks"):
        job_of(outputs, nodes=5)

    for month, block in enumerate(outputs["nodeGroups"]["g"]["blocks"], 1):
        block |= {"start": f"2027-0{month}-01T11:30:00Z", "end": f"2027-0{month}-08T11:30:00Z"}
    assert refusal(outputs, nodes=4).reason == "The group g has at most 3."


@pytest.mark.parametrize(("borrow", "default", "most"), [(True, 4, 8), (False, 2, 4)])
def test_a_stack_file_refuses_no_queued_job_that_overlapping_blocks_would_admit(borrow, default, most):
    blocks = group(P5, size=4, capacity={"blocks": ["cr-0a", "cr-0b"]})
    outputs = outputs_of(blocks, queue={"borrow": borrow}, namespaces=["a", "b"])

    assert job_of(outputs, namespace="a")[-1]["spec"]["parallelism"] == default
    with pytest.warns(UserWarning, match="job-spans-blocks"):
        job_of(outputs, namespace="a", nodes=most)
    assert refusal(outputs, namespace="a", nodes=most + 1).id == "job-too-large"


def test_a_stack_file_its_outputs_and_its_program_give_the_same_job(tmp_path):
    spec, built = cluster(group(P5), storage=STORAGE, namespaces=["a"], queue=True), []

    def program():
        import pulumi

        made = EfaCluster("efa", spec)
        pulumi.export("mine", {"nested": [made.outputs]})
        built.append(job_of(made.outputs))

    (tmp_path / "stack.yaml").write_text(
        json.dumps({"config": {"aws:region": REGION, "eks-efa:cluster": spec}})
    )
    outputs = json.dumps(run(program, region=REGION).outputs)
    rest = ("g", "--image", "image", "--name", "j", "--launcher", "none", "--", "true")

    for printed in (
        cli("-s", str(tmp_path / "stack.yaml"), *rest),
        cli("--outputs", "-", *rest, stdin=outputs),
    ):
        assert (printed.exit_code, printed.stderr) == (0, "")
        assert list(yaml.safe_load_all(printed.stdout)) == built[0]


def test_a_standalone_groups_outputs_are_enough():
    account, built = Account(), []
    subnet = account.private_subnet(ZONE)

    def program():
        made = EfaNodeGroup("g", {"instanceType": TRN2, "size": 4}, cluster="c", subnet_id=subnet)
        with warnings.catch_warnings(action="error"):
            built.extend(build_job(made.outputs, "g", image="image", launcher="none", command=["true"]))

    run(program, region=REGION, account=account)

    assert (built[-1]["spec"]["completions"], "namespace" in built[-1]["metadata"]) == (4, False)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Current stack outputs (3):", "not JSON"),
        ("[" * 100_000, "not JSON"),
        ('{"train": "[secret]"}', "--show-secrets"),
        (
            '{"train": {"job": {}, "instanceType": "p5.48xlarge", "efas": 32}}',
            "run `pulumi up` with this release",
        ),
        (json.dumps([outputs_of(group(), name=name) for name in "ab"]), "second cluster"),
        (json.dumps({"formatVersion": 2, "describes": "cluster"}), "upgrade eks-efa"),
    ],
    ids=["table", "deep", "secret", "damaged", "two clusters", "newer release"],
)
def test_outputs_that_will_not_do(text, words):
    done = cli("--outputs", "-", "g", "--image", "i", "true", stdin=text)
    assert (done.exit_code, done.stdout) == (1, "")
    assert words in done.stderr


@pytest.mark.parametrize("arguments", ["-s x g --image i", "-s x g --image i --env A true"])
def test_mistakes_in_the_command_line(arguments):
    assert cli(*arguments.split()).exit_code == 2


@pytest.mark.parametrize("where", ["cluster", "group", "nowhere"])
def test_suppress_silences_a_jobs_warning(where, tmp_path):
    ids = {"cluster": [], "group": [], where: ["job-without-efa"]}
    spec = cluster(group(efa=False, suppress=ids["group"]), suppress=ids["cluster"])
    path = tmp_path / "stack.yaml"
    path.write_text(yaml.safe_dump({"config": {"aws:region": REGION, "eks-efa:cluster": spec}}))

    result = cli("-s", str(path), "g", "--image", "image", "--launcher", "none", "--", "true")

    assert (result.exit_code, "job-without-efa" in result.stderr) == (0, where == "nowhere")


def test_a_separate_group_runs_outside_the_queue_and_keeps_the_claims():
    outputs = outputs_of(group(name="own"), queue=True, namespaces=["a"], storage=STORAGE)
    outputs["separate"] = outputs_of(group())["nodeGroups"]["g"]

    with pytest.warns(UserWarning, match="job-not-queued"):
        objects = job_of(outputs)

    assert not objects[-1]["spec"].get("suspend")
    assert "kueue.x-k8s.io/queue-name" not in objects[-1]["metadata"]["labels"]
    assert {"claimName": "data"}.items() <= next(
        volume["persistentVolumeClaim"]
        for volume in pod_spec(objects)["volumes"]
        if "persistentVolumeClaim" in volume
    ).items()
