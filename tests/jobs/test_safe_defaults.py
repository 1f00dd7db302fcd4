"""A job does what was meant, or is refused: it never passes while running the wrong thing."""

import json
import shlex
from datetime import UTC, datetime, timedelta

import pytest

from eks_efa import Refusal
from tests.helpers import P5, group
from tests.jobs.helpers import job_of, outputs_of, pod_spec, variables

OUTPUTS = outputs_of(group(P5))


def errors(launcher, command, outputs=OUTPUTS, **options):
    try:
        job_of(outputs, launcher=launcher, command=shlex.split(command), **options)
    except Refusal as refused:
        return [finding.id for finding in refused.findings]
    return []


@pytest.mark.parametrize("launcher", ["torchrun", "mpirun"])
@pytest.mark.parametrize(
    "command",
    [
        "torchrun train.py",
        "/usr/local/bin/torchrun train.py",
        "python3 -m torch.distributed.run train.py",
        "/opt/conda/bin/python3.12 -u -m torch.distributed.launch train.py",
        "python -mtorch.distributed.run train.py",
        "python /usr/local/bin/torchrun train.py",
        "-m torch.distributed.run train.py",
        "--no-python torchrun train.py",
        "-np 16 /opt/amazon/openmpi/bin/mpirun ./solver",
        "mpiexec.hydra ./solver",
        "deepspeed train.py",
        "accelerate launch train.py",
        "env A=/x/y torchrun train.py",
        "uv run --frozen torchrun train.py",
        "sudo -n deepspeed train.py",
        "python -W ignore -m deepspeed.launcher.runner train.py",
        "sh -c 'if deepspeed train.py; then echo done; fi'",
        "conda run -n ml python -m torch.distributed.run train.py",
        "bash -lc 'cd /app && NCCL_DEBUG=INFO exec torchrun train.py'",
        "sh -c 'pip install x\n# it is needed\ntorchrun \\\n train.py | tee log'",
    ],
)
def test_a_launcher_inside_a_launcher_is_refused(launcher, command):
    assert errors(launcher, command) == ["job-nested-launcher"]


@pytest.mark.parametrize(
    "command",
    [
        "train.py --strategy deepspeed",
        "python train.py --launcher torchrun",
        "-m package.train --strategy deepspeed",
        "env A=1 ./solver --launcher mpirun",
        "bash run.sh torchrun",
        "conda run -n deepspeed python train.py",
        "uv run --with deepspeed train.py",
        "bash -c 'conda activate deepspeed && python train.py'",
        "sh -c 'pip install deepspeed accelerate && python train.py'",
        "sh -c 'uv pip install deepspeed && python train.py'",
        'sh -c "echo it\'s"',
    ],
)
def test_an_argument_is_not_a_launcher(command):
    assert errors("torchrun", command) == []


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("sh -c 'torchrun --nnodes=$NNODES --node-rank=$NODE_RANK train.py'", []),
        ("torchrun --nnodes=1 train.py", ["job-node-count"]),
        ("torchrun train.py", ["job-nested-launcher"]),
        ("deepspeed train.py", ["job-nested-launcher"]),
    ],
)
def test_mpirun_may_start_one_launcher_on_each_node_if_it_joins_them(command, expected):
    assert errors("mpirun", command, processes_per_node=1) == expected


@pytest.mark.parametrize(
    ("env", "expected"),
    [
        ({"PET_NNODES": "1"}, ["job-node-count"]),
        ({"PET_STANDALONE": "1"}, ["job-node-count"]),
        ({"NODE_RANK": "0"}, ["job-node-count"]),
        ({"NNODES": "2", "MASTER_PORT": "6000"}, []),
    ],
)
def test_a_variable_may_not_contradict_the_two_nodes(env, expected):
    assert errors("torchrun", "train.py", env=env) == expected


@pytest.mark.parametrize(
    ("launcher", "command", "expected"),
    [
        ("torchrun", "--nnodes=4 train.py", ["job-node-count"]),
        ("torchrun", "--nnodes 1 train.py", ["job-node-count"]),
        ("torchrun", "--standalone train.py", ["job-node-count"]),
        ("torchrun", "--node_rank=0 train.py", ["job-node-count"]),
        ("torchrun", "--nnodes=2 train.py --nnodes=4", []),
        ("torchrun", "--nnodes=1:4 train.py", []),
        ("torchrun", "./program --standalone", []),
        ("torchrun", "--nnodes=1:2 --rdzv_backend c10d --rdzv_endpoint localhost:0 a.py", ["job-node-count"]),
        ("none", "torchrun --nnodes=1:2 --rdzv-backend=c10d train.py", ["job-node-count"]),
        ("none", "sh -c 'torchrun --rdzv-backend=c10d --rdzv-endpoint=$MASTER_ADDR train.py'", []),
        ("torchrun", "--master_addr=127.0.0.1 train.py", ["job-node-count"]),
        ("mpirun", "-np 4 --host localhost:4 ./solver", ["job-node-count"]),
        ("mpirun", "--map-by numa ./solver --host localhost", []),
        ("mpirun", "solver --host localhost", []),
        ("none", "torchrun --standalone train.py", ["job-node-count"]),
        ("none", "sh -c 'torchrun --nnodes=$NNODES --node-rank=$NODE_RANK train.py'", []),
        ("none", "torchrun --nnode=1 train.py", ["job-node-count"]),
        ("none", "mpirun -np 16 ./solver", ["job-nested-launcher"]),
        ("none", "deepspeed train.py", ["job-nested-launcher"]),
        ("none", "sh -c 'deepspeed --hostfile h --no_ssh --node_rank $NODE_RANK train.py'", []),
    ],
)
def test_the_command_may_not_contradict_the_two_nodes(launcher, command, expected):
    assert errors(launcher, command) == expected


def test_one_node_needs_no_launcher():
    assert errors(None, "mpirun -np 16 ./solver", nodes=1) == []


def test_variables_are_in_a_secret_alone_whose_name_follows_them():
    first, again, second = (job_of(OUTPUTS, env={"HF_TOKEN": value}) for value in ("hunter2", "hunter2", "x"))

    assert variables(first)["HF_TOKEN"] == "hunter2"
    assert "hunter2" not in json.dumps(first)
    assert first == again
    assert first[1]["metadata"]["name"] != second[1]["metadata"]["name"]


@pytest.mark.parametrize(("image", "policy"), [("train:dev", "Always"), (f"train@sha256:{'0' * 64}", None)])
def test_an_image_with_a_tag_is_always_pulled(image, policy):
    assert pod_spec(job_of(OUTPUTS, image=image))["containers"][0].get("imagePullPolicy") == policy


@pytest.mark.parametrize(
    ("capacity", "has_budget"),
    [("on-demand", True), ("spot", False), ({"block": "cr-0a"}, False), ({"blocks": ["cr-0a"]}, False)],
)
def test_a_job_blocks_evictions_unless_ec2_takes_its_nodes_anyway(capacity, has_budget):
    kinds = [item["kind"] for item in job_of(outputs_of(group(P5, capacity=capacity)))]
    assert ("PodDisruptionBudget" in kinds) == has_budget


@pytest.mark.parametrize(("hours", "expected"), [(9, []), (10, ["job-outlasts-blocks"])])
def test_a_time_limit_must_fit_before_the_blocks_nodes_go(hours, expected):
    outputs, now = outputs_of(group(P5, capacity={"blocks": ["cr-0a"]})), datetime.now(UTC)
    (block,) = outputs["nodeGroups"]["g"]["blocks"]
    block |= {"start": now - timedelta(days=6), "end": now + timedelta(hours=10, minutes=20)}

    assert errors("torchrun", "train.py", outputs, time_limit=hours * 3600) == expected


def test_suppress_permits_a_deliberate_case():
    outputs = outputs_of(group(plugins={"efa": False}, suppress=["job-without-efa"]))
    with pytest.warns(UserWarning, match="job-without-efa"):
        assert "FI_PROVIDER" not in variables(job_of(outputs))


def test_ultraserver_nodes_use_efa_between_them():
    outputs = outputs_of(group("p6e-gb200.36xlarge", os="al2023", size=18, capacity={"blocks": ["cr-0a"]}))
    with pytest.warns(UserWarning, match="job-without-nvlink"):
        assert variables(job_of(outputs, launcher="torchrun"))["NCCL_MNNVL_ENABLE"] == "0"


def test_a_variable_in_place_of_the_program_is_refused_without_its_value():
    with pytest.raises(Refusal, match="TOKEN") as refused:
        job_of(OUTPUTS, command=["TOKEN=hunter2", "train.py"])
    assert "hunter2" not in str(refused.value)
    assert errors("torchrun", "--tee=3 train.py lr=1") == []
