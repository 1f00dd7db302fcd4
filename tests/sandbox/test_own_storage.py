"""A VPC given as Outputs, `SharedStorage`, and a file system that exists, on the real engine."""

import re
import subprocess

import pytest

from eks_efa.testing import FileSystem
from sandbox.kubernetes.claims import bound_claims
from sandbox.processes import SandboxError, wait_for
from tests.edit_cases import is_description
from tests.helpers import REGION, ROOT, ZONE

ID = "fs-0123456789abcdef0"


def test_a_program_that_makes_its_own_vpc(world, new_stack):
    world.cloud.account.file_systems[ID] = FileSystem()
    stack = new_stack(project=ROOT / "tests/sandbox/programs/own_storage", destroy=True)

    stack.configure({"aws:region": REGION, "own-storage:home": ["apne1-az1", "apne1-az1"]})
    with pytest.raises(SandboxError, match="EKS needs subnets in two zones") as failure:
        stack.up()
    assert "Traceback" not in str(failure.value)
    made = {event.kind for event in world.cloud.events if event.name.startswith("efa")}
    assert not {"Cluster", "NodeGroup", "LustreFileSystem"} & made

    stack.configure({"aws:region": REGION})
    stack.up()
    volumes = bound_claims(world.api)
    assert sorted(volumes) == [("default", "data"), ("default", "old"), ("default", "own")]
    assert volumes["default", "old"].endswith(ID)
    run_the_manuals_step_for_pods_that_are_not_root(world)

    # The new subnet's id is unknown in this preview. Nothing that exists may look changed for that.
    stack.configure({"aws:region": REGION, "own-storage:zones": [ZONE]})
    steps = stack.preview("--refresh=false")
    assert {step["op"] for step in steps if not is_description(step["urn"])} == {"create"}


def run_the_manuals_step_for_pods_that_are_not_root(world):
    (script,) = re.findall(
        r"```sh\n(kubectl create.*?)```", (ROOT / "docs/storage.md").read_text(), re.DOTALL
    )
    env = {"PATH": str(world.tools["kubectl"].parent), "KUBECONFIG": str(world.kubeconfig)}
    subprocess.run(["/bin/sh", "-ec", script], env=env, cwd=world.kubeconfig.parent, check=True)

    (pod,) = (pod for pod in world.api.all("v1", "Pod") if pod["metadata"]["namespace"] == "default")
    wait_for("the pod to be scheduled", lambda: world.api.get(pod)["spec"].get("nodeName"))
    world.api.delete(pod)
