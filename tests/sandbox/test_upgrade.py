"""Today's code, on the stacks that the releases deployed."""

import pytest
import yaml

from sandbox.processes import SandboxError
from tests.edit_cases import patched
from tests.losses.helpers import ids_in_output
from tests.released import interface
from tests.released.resources import recorded
from tests.released.state import restore

STATES = recorded("state/*.json")
NODE_RIGHTS = "right-removed:nodes:ssm:GetParameter"
# What today's defaults take from running pods.
TAKEN = {
    "deployed": [NODE_RIGHTS],
    "teams": [
        "right-removed:data:export-deletions",
        "right-removed:kube-system/s3-csi-driver-sa:s3://checkpoints/shared",
        NODE_RIGHTS,
        "traffic-blocked:namespaces",
    ],
}
# The changelog's upgrade step for a stack with several namespaces.
NEEDED = {"teams": {f"storage.{name}.namespaces": ["team-a", "team-b"] for name in ("data", "models")}}
# They hold nothing: a new policy is attached before the old one goes, volumes outlive their class, and a
# ConfigMap is replaced for any edit.
MAY_GO = ("RolePolicy", "RolePolicyAttachment", "StorageClass", "ConfigMap")


def edit(stack, changes):
    config = yaml.safe_load(stack.file.read_text())["config"]
    stack.configure(config | {"eks-efa:cluster": patched(config["eks-efa:cluster"], changes)})


@pytest.mark.parametrize("path", STATES.values(), ids=STATES)
def test_an_upgrade_stops_for_what_it_takes_and_restarts_no_node(world, new_stack, path):
    stack = restore(world, new_stack, path)
    edit(stack, NEEDED.get(path.stem, {}))

    with pytest.raises(SandboxError) as refusal:
        stack.up()
    assert sorted(ids_in_output(refusal.value)) == TAKEN[path.stem]
    assert world.cloud.events == []

    edit(stack, {"accept": TAKEN[path.stem]})
    steps = stack.preview()

    assert len([made for made in stack.state() if made["type"].endswith(":NodeGroup")]) == 5
    gone = [step["urn"] for step in steps if step["op"] not in ("create", "update")]
    assert [urn for urn in gone if not urn.split("::")[2].endswith(MAY_GO)] == []
    assert [step["urn"] for step in steps if ":LaunchTemplate::" in step["urn"]] == []
    for step in (step for step in steps if ":NodeGroup::" in step["urn"]):
        assert step["op"] == "update"
        assert set(step["diffReasons"]) <= {"labels", "scalingConfig", "tags"}

    if path.stem == "deployed":
        fields = interface.fields(interface.report_of_a_missing_node(world, stack), "verify --json: ")
        assert set((path.parents[1] / "verify.txt").read_text().splitlines()) - set(fields) == set()
