import pytest
from botocore.session import get_session

from eks_efa.plan.systems import OPERATING_SYSTEMS
from tests.helpers import HPC7G, P5, TRN2, group_plan

TYPES = ("hpc6a.48xlarge", HPC7G, P5, "g5g.16xlarge", TRN2)
AMI_TYPES = {
    "bottlerocket": "BOTTLEROCKET_x86_64 BOTTLEROCKET_ARM_64 BOTTLEROCKET_x86_64_NVIDIA "
    "BOTTLEROCKET_ARM_64_NVIDIA BOTTLEROCKET_x86_64",
    "al2023": "AL2023_x86_64_STANDARD AL2023_ARM_64_STANDARD AL2023_x86_64_NVIDIA "
    "AL2023_ARM_64_NVIDIA AL2023_x86_64_NEURON",
    "al2": "AL2_x86_64 AL2_ARM_64 AL2_x86_64_GPU - AL2_x86_64_GPU",
}
PAIRINGS = [
    (os, name, ami_type)
    for os, row in AMI_TYPES.items()
    for name, ami_type in zip(TYPES, row.split(), strict=True)
    if ami_type != "-"
]


@pytest.mark.parametrize(("os", "instance_type", "ami_type"), PAIRINGS)
def test_ami_type(os, instance_type, ami_type):
    assert group_plan(instance_type, os=os, efa=False).image.ami_type == ami_type


@pytest.mark.parametrize("instance_type", ["trn2u.48xlarge", "trn3.48xlarge"])
def test_types_that_ec2_lists_wrongly_are_neuron(instance_type):
    plan = group_plan(instance_type, os="al2023")
    assert plan.image.ami_type == "AL2023_x86_64_NEURON"
    assert [plugin.key for plugin in plan.plugins] == ["efa", "neuron"]


def test_every_ami_type_is_one_that_eks_knows():
    known = get_session().get_service_model("eks").shape_for("AMITypes").enum
    assert {
        ami_type for system in OPERATING_SYSTEMS.values() for ami_type in system.ami_types.values()
    } <= set(known)
