"""Brings back a deployment that a release made."""

import json

from sandbox.aws.cloud import Live
from tests.released.resources import HERE, account

REGION = "us-east-2"


def restore(world, new_stack, path):
    """Returns a stack with the state in `path`, whose resources exist in the sandbox."""
    state = json.loads(path.read_text())
    world.cloud.account = account()
    for resource in state:
        if resource["type"].startswith("aws:"):
            # The account learns of subnets as they are created, and adds the outputs that it has gained.
            added = world.cloud.account.create(resource["type"], "", resource["inputs"], REGION, "")
            if subnet := world.cloud.account.subnets.pop(added["id"], None):
                world.cloud.account.subnets[resource["id"]] = subnet
            world.cloud.adopt(Live(resource["type"], REGION, resource["inputs"], added | resource["outputs"]))
        elif resource["type"].startswith("kubernetes:"):
            world.api.apply(resource["inputs"])
    world.kubelets.sync()
    stack = new_stack(path.stem, project=HERE)
    exported = {"version": 3, "deployment": {"resources": state}}
    (stack.folder / "state.json").write_text(json.dumps(exported))
    stack.pulumi("stack", "import", "--file", "state.json")
    return stack
