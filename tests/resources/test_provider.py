"""The adapters give the resources and the refusals of the Python classes, and the schema has every key."""

import pulumi
import pytest

from eks_efa import EfaCluster, EfaNodeGroup, JobOperators, Refusal
from eks_efa.provider.components import COMPONENTS
from eks_efa.provider.inputs import split_inputs
from eks_efa.provider.schema import package_schema
from eks_efa.provider.server import ComponentProvider
from eks_efa.spec.fields import all_keys
from eks_efa.testing import Account, run
from tests.helpers import HPC7G, REGION, ZONE, cluster, group

CLUSTER, GROUP = "eks-efa:index:EfaCluster", "eks-efa:index:EfaNodeGroup"
SCHEMA = package_schema("1.0.0")
SG = "sg-0123456789abcdef0"
ACCOUNT = Account()
SUBNET = ACCOUNT.private_subnet(ZONE)
SPEC = {"instanceType": HPC7G, "size": 2}
PLACE = {"cluster": "c", "subnetId": SUBNET}


def deployed(program):
    made = run(program, region=REGION, account=ACCOUNT)
    return {each.urn: (each.inputs, each.secret_inputs) for each in made.resources}


def construct(token, inputs):
    """As the engine does, but without the wait for the whole program, which here is the caller."""
    component = COMPONENTS[token]
    spec, arguments = split_inputs(component, inputs)
    return component.cls("x", spec, **arguments)


def keys_in(properties):
    """Every key at any depth of a Pulumi type, spelt as `all_keys` does."""

    def under(type_, prefix):
        for form in type_.get("oneOf", ()):
            yield from under(form, prefix)
        if "items" in type_:
            yield from under(type_["items"], f"{prefix}[]")
        if "additionalProperties" in type_:
            yield from under(type_["additionalProperties"], f"{prefix}.NAME")
        if target := SCHEMA["types"].get(type_.get("$ref", "").removeprefix("#/types/")):
            yield from (f"{prefix}.{key}" for key in keys_in(target.get("properties", {})))

    for key, type_ in properties.items():
        yield key
        yield from under(type_, key)


@pytest.mark.parametrize("token", COMPONENTS)
def test_the_table_has_each_argument_of_the_constructor(token):
    component = COMPONENTS[token]
    assert component.arguments.keys() == component.parameters.keys(), "edit provider/components.py"
    shared = component.arguments.keys() & set(all_keys(component.spec))
    assert {name for name, each in component.arguments.items() if each.key_takes} == shared


@pytest.mark.parametrize(("token", "inputs"), [(CLUSTER, cluster(group())), (GROUP, SPEC | PLACE)])
def test_each_output_of_the_table_exists(token, inputs):
    made = []
    deployed(lambda: made.append(construct(token, inputs)))
    outputs = COMPONENTS[token].outputs
    always = {name for name, each in outputs.items() if not each.optional}
    assert always <= made[0].outputs.keys()


@pytest.mark.parametrize("token", COMPONENTS)
def test_the_schema_has_every_key_and_argument_with_a_description(token):
    component, inputs = COMPONENTS[token], SCHEMA["resources"][token]["inputProperties"]
    assert set(keys_in(inputs)) == {*all_keys(component.spec), *component.arguments}
    assert all(each["description"] for each in inputs.values())


def test_the_schema_has_the_keys_types():
    resource = SCHEMA["resources"][GROUP]
    inputs = resource["inputProperties"]

    assert sorted(resource["requiredInputs"]) == ["cluster", "instanceType", "size", "subnetId"]
    assert [each.get("type") or each["$ref"] for each in inputs["size"]["oneOf"]] == [
        "integer",
        "#/types/eks-efa:index:SizeRange",
    ]
    assert (inputs["version"]["type"], inputs["repair"]["type"]) == ("string", "boolean")
    choices = SCHEMA["types"][inputs["localDisks"]["$ref"].removeprefix("#/types/")]["enum"]
    assert [each["value"] for each in choices] == ["raid0", "none"]
    takes_outputs = {name for name, each in inputs.items() if not each.get("plain")}
    assert takes_outputs >= {"cluster", "subnetId", "placementGroup", "script"}
    assert not takes_outputs & {"instanceType", "size", "registries"}


def test_a_cluster_has_the_same_resources():
    spec = cluster(group(), autoscaler=True, namespaces=["a"])
    as_sent = spec | {"nodeGroups": [group(size=2.0)]}
    assert deployed(lambda: construct(CLUSTER, as_sent)) == deployed(lambda: EfaCluster("x", spec))


@pytest.mark.parametrize(
    ("inputs", "keys", "arguments"),
    [
        pytest.param(lambda: {"placementGroup": False}, {"placementGroup": False}, dict, id="the key"),
        pytest.param(
            lambda: {"placementGroup": "pg"}, {}, lambda: {"placement_group": "pg"}, id="the argument"
        ),
        pytest.param(lambda: {"securityGroupIds": [SG]}, {"securityGroupIds": [SG]}, dict, id="plain ids"),
        pytest.param(
            lambda: {"securityGroupIds": [pulumi.Output.from_input(SG)]},
            {},
            lambda: {"security_group_ids": [pulumi.Output.from_input(SG)]},
            id="ids that are Outputs",
        ),
        pytest.param(
            lambda: {"bottlerocket": {"kubernetes": {"event-qps": 7.0}}},
            {"bottlerocket": {"kubernetes": {"event-qps": 7}}},
            dict,
            id="a whole number",
        ),
    ],
)
def test_a_group_has_the_same_resources(inputs, keys, arguments):
    def in_python():
        EfaNodeGroup("x", SPEC | keys, cluster="c", subnet_id=SUBNET, **arguments())

    assert deployed(lambda: construct(GROUP, SPEC | PLACE | inputs())) == deployed(in_python)


def test_the_operators_have_the_same_resources():
    spec = {"operators": {"jobset": True, "lws": "external"}, "namespaces": ["a"]}
    adapted = deployed(lambda: construct("eks-efa:index:JobOperators", spec | {"cluster": "c"}))
    assert adapted == deployed(lambda: JobOperators("x", spec, cluster="c"))


def test_a_secret_key_makes_the_user_data_secret():
    def program():
        script = {"script": pulumi.Output.secret("echo hunter2"), "suppress": ["secret-in-user-data"]}
        construct(GROUP, SPEC | PLACE | {"os": "al2023"} | script)

    made = run(program, region=REGION, account=ACCOUNT)

    assert "hunter2" in made.user_data("x")
    assert "userData" in made.one("LaunchTemplate").secret_inputs


@pytest.mark.parametrize(
    "keys",
    [
        lambda: {"sise": 2},
        lambda: {"instanceType": "hpc7g.16xlarg", "diskGib": 5},
        lambda: {"size": pulumi.Output.from_input(2)},
    ],
)
def test_a_refusal_is_the_same(keys):
    with pytest.raises(Refusal) as expected:
        deployed(lambda: EfaNodeGroup("x", SPEC | keys(), cluster="c", subnet_id=SUBNET))
    with pytest.raises(pulumi.InputPropertiesError) as refused:
        deployed(lambda: ComponentProvider().construct("x", GROUP, SPEC | PLACE | keys()))

    assert refused.value.message == str(expected.value)


def test_a_missing_argument_is_refused():
    with pytest.raises(pulumi.InputPropertiesError, match="subnet_id"):
        deployed(lambda: ComponentProvider().construct("x", GROUP, SPEC | {"cluster": "c"}))


@pytest.mark.parametrize(
    ("token", "inputs", "words"),
    [
        (GROUP, SPEC | {"cluster": "c", "subnetID": SUBNET}, "did you mean subnetId"),
        (GROUP, SPEC | {"cluster": "c"}, "This is missing"),
        (CLUSTER, {"version": "1.35", "diskkey": "arn"}, "did you mean diskKey"),
    ],
)
def test_a_misspelt_or_missing_argument_is_named(token, inputs, words):
    with pytest.raises(Refusal, match=words):
        deployed(lambda: construct(token, inputs))


def test_every_key_has_a_description_with_no_link_to_the_manual():
    types = [each["properties"] for each in SCHEMA["types"].values() if "properties" in each]
    inputs = [each["inputProperties"] for each in SCHEMA["resources"].values()]

    texts = [each["description"] for properties in (*types, *inputs) for each in properties.values()]

    assert len(texts) > 100
    assert [text for text in texts if text.startswith("Default") or "](" in text] == []
