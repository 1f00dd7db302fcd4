"""The options that give a pod its variables, its folders and its part of a node."""

import pytest
import yaml
from click.testing import CliRunner

from eks_efa import Refusal
from eks_efa.cli import main
from tests.helpers import STACKS, TRN2, ZONE, group
from tests.jobs.helpers import job_of, outputs_of, pod_spec, variables

P5 = "p5.48xlarge"
CLAIM = {"namespaces": ["team"], "storage": {"data": {"lustre": {"zone": ZONE, "sizeGib": 1200}}}}


def printed(*flags, **shell):
    words = ["job", "-s", str(STACKS["p5-train"]), "train", "--image=i", "--nodes=1", *flags, "true"]
    return CliRunner().invoke(main, words, env=shell)


def container(objects):
    return pod_spec(objects)["containers"][0]


def refusals(outputs, **options):
    with pytest.raises(Refusal) as refused:
        job_of(outputs, **options)
    return [(finding.id, finding.key) for finding in refused.value.findings]


def test_a_name_alone_takes_the_shells_value_into_the_secret_only():
    result = printed("--env=TOKEN", "--env=EMPTY", "--env=A=b=c", TOKEN="hunter2 $(x)\n", EMPTY="", A="shell")

    found = variables(list(yaml.safe_load_all(result.stdout)))
    assert [found[name] for name in ("TOKEN", "EMPTY", "A")] == ["hunter2 $(x)\n", "", "b=c"]
    assert "hunter2" not in result.output


@pytest.mark.parametrize(
    "flag", ["--env=hunter2", "--secret=A=hunter2", f"--env=A=hunter2{'x' * 2**17}"], ids=len
)
def test_a_secret_in_the_wrong_place_is_refused_and_not_shown(flag):
    result = printed(flag)
    assert result.exit_code
    assert "hunter2" not in result.output


def test_secrets_of_the_namespace():
    objects = list(yaml.safe_load_all(printed("--secret=a", "--secret=b.c", "--pull-secret=hub").stdout))

    assert container(objects)["envFrom"] == [{"secretRef": {"name": "a"}}, {"secretRef": {"name": "b.c"}}]
    assert pod_spec(objects)["imagePullSecrets"] == [{"name": "hub"}]


def test_gpus_come_with_their_share_of_the_node():
    outputs = outputs_of(group(P5, size={"min": 2, "max": 4}))
    whole = container(job_of(outputs, nodes=1))["resources"]

    objects = job_of(outputs, gpus=2, launcher="torchrun")

    part = container(objects)["resources"]
    assert (objects[-1]["spec"]["completions"], variables(objects)["PET_NPROC_PER_NODE"]) == (1, "2")
    assert (part["limits"]["nvidia.com/gpu"], part["limits"]["vpc.amazonaws.com/efa"]) == ("2", "8")
    for kind, name in (("requests", "cpu"), ("requests", "memory"), ("limits", "hugepages-2Mi")):
        quarter, all_of_it = (int(pod[kind][name].rstrip("mMi")) for pod in (part, whole))
        assert 0 <= all_of_it - 4 * quarter < 8
    assert int(part["limits"]["hugepages-2Mi"].removesuffix("Mi")) % 2 == 0
    assert container(job_of(outputs, gpus=8))["resources"] == whole


def test_a_pod_gets_no_efa_where_its_share_is_less_than_one():
    limits = container(job_of(outputs_of(group("p4d.24xlarge")), gpus=1))["resources"]["limits"]
    assert "vpc.amazonaws.com/efa" not in limits


def test_a_neuron_device_has_a_process_for_each_core():
    objects = job_of(outputs_of(group("trn1.32xlarge")), gpus=1)
    assert container(objects)["resources"]["limits"]["aws.amazon.com/neuron"] == "1"
    assert variables(objects)["NPROC_PER_NODE"] == "2"


@pytest.mark.parametrize(
    ("spec", "gpus"),
    [
        (group("hpc7g.16xlarge"), 1),
        (group(P5), 9),
        (group(P5, gpu={"timeSlicing": 4}), 2),
        (group(TRN2, plugins={"neuronScheduler": False}), 4),
        (group(TRN2, plugins={"neuronScheduler": True}), 2),
    ],
)
def test_devices_that_no_pod_can_have(spec, gpus):
    assert refusals(outputs_of(spec), gpus=gpus) == [("job-devices", "gpus")]


def test_gpus_are_for_one_pod():
    assert refusals(outputs_of(group(P5)), gpus=1, nodes=2) == [("job-node-count", "nodes")]


def test_a_new_folder_may_hide_no_claim_and_none_of_the_containers_own(tmp_path):
    outputs = outputs_of(group(P5), **CLAIM)
    for folder in ("/", "/mnt", "/mnt/data/", "/mnt/data/run", "/dev/shm", "/usr"):
        assert refusals(outputs, scratch=folder) == [("job-folder", "scratch")]
        assert refusals(outputs, code=tmp_path, workdir=folder) == [("job-folder", "workdir")]
    assert refusals(outputs, code=tmp_path, scratch="/code") == [("job-folder", "scratch")]
    assert (
        container(job_of(outputs, workdir="/mnt/data/run", scratch="/tmp"))["workingDir"] == "/mnt/data/run"
    )


@pytest.mark.parametrize("keys", [{}, {"queue": True}])
def test_a_priority_that_would_have_no_effect_is_refused(keys):
    assert refusals(outputs_of(group(), **keys), priority="high") == [("job-priority", "priority")]
