"""Text from a Pulumi secret stays secret, and nothing else becomes so."""

import pulumi
import pytest

from eks_efa import EfaNodeGroup, Refusal
from eks_efa.testing import run
from tests.helpers import AMI, HPC7G, REGION, ROOT, cluster, group

TOKEN = "hunter2-0123"
SETTING = "eks-efa:cluster"


def deploy(spec, secrets=(SETTING,)):
    config = {"aws:region": REGION, SETTING: spec}
    return run(ROOT / "__main__.py", project="eks-efa", config=config, secrets=list(secrets))


def secret_inputs(made):
    return {
        (resource.name, key)
        for resource in made.resources
        if resource.type.startswith("aws:")
        for key in resource.secret_inputs
    }


SPEC = cluster(
    group(name="stock", os="al2023", script=f"login {TOKEN}"),
    group(name="custom", os="al2023", script=f"login {TOKEN}", image={"id": AMI}),
    addons={
        "adot": {"configurationValues": {"token": TOKEN}},
        "vpc-cni": {"configurationValues": {"env": {"TOKEN": TOKEN}}},
    },
    suppress=["secret-in-user-data"],
)


def test_user_data_and_addon_configuration_are_secret_and_nothing_else_is():
    made = deploy(SPEC)

    assert secret_inputs(made) >= {
        ("efa_stock", "userData"),
        ("efa_custom", "userData"),
        ("efa_adot", "configurationValues"),
        ("efa-vpc-cni", "configurationValues"),
    }
    assert {key for _, key in secret_inputs(made)} == {"userData", "configurationValues"}
    assert not made.secret_outputs
    assert any("user data" in warning for warning in made.warnings)
    assert not any(TOKEN in warning for warning in made.warnings)


def test_a_secret_in_user_data_is_refused_unless_suppressed():
    with pytest.raises(Refusal, match="secret-in-user-data"):
        deploy(SPEC | {"suppress": []})


def test_with_no_secret_nothing_is_marked():
    assert secret_inputs(deploy(SPEC, secrets=())) == set()


@pytest.mark.parametrize(
    "keys",
    [
        {"os": "al2023", "script": f"#cloud-config\n{TOKEN}"},
        {"script": TOKEN},
        {"scirpt": TOKEN},
        {"bottlerocket": {"kubernetes": {"cluster-name": TOKEN}}},
    ],
    ids=str,
)
def test_a_refusal_does_not_show_it(keys):
    with pytest.raises(Refusal) as caught:
        deploy(cluster(group(**keys)))
    assert TOKEN not in f"{caught.value} {caught.value.findings}"


def test_a_secret_setting_that_a_program_puts_in_its_own_script():
    def program():
        script = f"login {pulumi.Config().require('token')}"
        for name, keys in (("secret", {"script": script}), ("plain", {})):
            spec = {
                "instanceType": HPC7G,
                "size": 1,
                "os": "al2023",
                "suppress": "secret-in-user-data",
            } | keys
            EfaNodeGroup(name, spec, cluster="lab", subnet_id="subnet-1")

    made = run(program, config={"token": TOKEN}, secrets=["project:token"])
    assert secret_inputs(made) == {("secret", "userData")}
