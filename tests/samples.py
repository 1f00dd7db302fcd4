"""Runs a sample from a manual under mocks."""

import yaml

from eks_efa.testing import run
from sandbox.aws.account import account_for
from tests.helpers import deploy


def config_of_sample(text):
    """A sample is a whole stack file, or keys of the cluster."""
    data = yaml.safe_load(text)
    return data.get("config") or {"aws:region": "us-east-2", "eks-efa:cluster": {"version": "1.35"} | data}


def deploy_yaml_sample(text, folder):
    """Returns the groups that it deploys, and those that it should."""
    config = config_of_sample(text)
    (folder / "stack.yaml").write_text(yaml.safe_dump({"config": config}))
    spec = config["eks-efa:cluster"]
    made = deploy(spec, config["aws:region"], account=account_for(folder / "stack.yaml"))
    deployed = {node_group.inputs["labels"]["eks-efa/node-group"] for node_group in made.all("NodeGroup")}
    return deployed, {"system", *(group_spec["name"] for group_spec in spec.get("nodeGroups", []))}


def run_python_sample(text):
    """Runs it as a program, and then any tests that it defines. Returns the deployment and those tests."""
    names = {}
    made = run(lambda: exec(text, names), region="us-east-2")
    tests = [function for name, function in names.items() if name.startswith("test_")]
    for test in tests:
        test()
    return made, tests
