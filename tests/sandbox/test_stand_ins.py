"""The stand-in plugins, under the real engine."""

import base64
import json
import shutil
import subprocess
import threading

import pytest
import yaml

from sandbox.aws.cloud import NODE_GROUP
from sandbox.kubernetes import helm
from sandbox.kubernetes.kubelets import Kubelets
from sandbox.kubernetes.machines import machines
from sandbox.processes import SandboxError, wait_for
from tests.helpers import REGION, ROOT, cluster, group

PROGRAMS = ROOT / "tests/sandbox/programs"


def test_transforms_secrets_and_more_kinds_of_resource(world, new_stack):
    stack = new_stack(project=PROGRAMS / "stand_ins", destroy=True)
    stack.configure({"aws:region": "us-east-1"})
    stack.up()

    (role,) = world.cloud.all("aws:iam/role:Role")
    (lustre,) = world.cloud.all("aws:fsx/lustreFileSystem:LustreFileSystem")
    (queue,) = world.api.all("example.com/v1", "Queue")
    assert role.inputs["permissionsBoundary"].endswith("policy/boundary")
    assert queue["spec"] == {"mount": lustre.outputs["mountName"]}
    assert [release["chart"] for release in world.cloud.releases.values()] == ["queue"]
    assert {"password": "hunter2"} in [
        config_map.get("data") for config_map in world.api.all("v1", "ConfigMap")
    ]

    stack.pulumi("refresh", "--yes", "--skip-preview")
    state = stack.state()
    assert "hunter2" not in json.dumps(state)
    assert [resource["outputs"]["version"] for resource in state if resource.get("external")] == ["1.35"]
    assert stack.pulumi("stack", "export", "--show-secrets").count("hunter2") >= 6  # Three, in and out.

    stack.configure({"aws:region": "us-east-1", "speed": "2"})
    assert [(step["op"], step["urn"].rpartition("::")[2]) for step in stack.preview()] == [
        ("replace", "class")
    ]
    stack.up()
    assert [event.operation for event in world.cloud.events if event.name == "class"] == [
        "create",
        "delete",
        "create",
    ]


def test_a_secret_in_a_stack_file_becomes_a_secret_placeholder(world, new_stack, tmp_path):
    for name in ("Pulumi.yaml", "__main__.py"):
        shutil.copy(ROOT / name, tmp_path)
    spec = cluster(group(os="al2023", script={"secure": "v1:AAAA:BBBB"}, suppress="secret-in-user-data"))
    settings = {"encryptionsalt": "v1:AAAA:v1:BBBB:CCCC", "config": {"aws:region": REGION, "cluster": spec}}
    (tmp_path / "stacks").mkdir()
    (tmp_path / "stacks/Pulumi.test.yaml").write_text(yaml.safe_dump(settings))
    stack = new_stack(project=tmp_path)

    stack.up()

    (placeholder,) = stack.placeholders.values()
    (node, _) = (machine for name, machine in machines(world.cloud).items() if name.startswith("g-"))
    assert placeholder in node.user_data or base64.b64encode(placeholder.encode()).decode() in node.user_data
    assert node.template["userData"] not in json.dumps(stack.state())


def test_the_nodes_have_joined_when_up_returns(world, new_stack, monkeypatch):
    register = Kubelets._register

    def not_in_the_background(*arguments):  # Which is as late as a busy machine could make it.
        if threading.current_thread() is test_thread:
            register(*arguments)

    test_thread = threading.current_thread()
    monkeypatch.setattr(Kubelets, "_register", not_in_the_background)

    new_stack(spec=cluster(group(size=3), system={"size": 1})).up()

    assert len(world.api.all("v1", "Node")) == 3 + 1


def test_a_failed_node_group_stays_in_the_state_and_a_refresh_hides_its_error(world, new_stack):
    def recorded():
        (found,) = (resource for resource in stack.state() if resource["type"] == NODE_GROUP)
        return found

    stack = new_stack(project=PROGRAMS / "node_group")
    stack.configure({"aws:region": REGION})
    world.cloud.account.node_group_statuses["g"] = "CREATE_FAILED"
    with pytest.raises(SandboxError, match="unexpected state 'CREATE_FAILED'"):
        stack.up()
    assert "CREATE_FAILED" in recorded()["initErrors"][0]

    stack.pulumi("refresh", "--yes", "--skip-preview")
    after = recorded()
    assert (after.get("initErrors"), after["outputs"]["status"]) == (None, "CREATE_FAILED")

    stack.configure({"aws:region": REGION, "size": "2"})
    with pytest.raises(SandboxError, match="ResourceInUseException"):
        stack.up()


def test_a_group_beside_pulumi_eks_default_nodes(world, new_stack):
    subnet = world.cloud.account.private_subnet("use2-az2")
    stack = new_stack(project=PROGRAMS / "existing_cluster")
    stack.configure({"aws:region": "us-east-2", "subnet": subnet})
    with pytest.raises(SandboxError, match="dns-unreachable"):
        stack.up()
    assert not world.cloud.all("aws:ec2/launchTemplate:LaunchTemplate")

    stack.configure({"aws:region": "us-east-2", "subnet": subnet, "joinNodes": "true"})
    stack.up()

    assert len(world.cloud.all(NODE_GROUP)) == 2
    assert stack.preview() == []


def test_a_kind_is_defined_again_after_another_client_deleted_its_crd(world, new_stack):
    widget = {"apiVersion": "example.invalid/v1", "kind": "Widget", "metadata": {"name": "one"}}
    helm.define_kind(world.api, world.cloud, widget)
    world.api.apply(widget)
    kubectl = [world.tools["kubectl"], f"--kubeconfig={world.kubeconfig}"]
    subprocess.run(
        [*kubectl, "delete", "crd", "widgets.example.invalid"],
        env={},
        check=True,
        cwd=world.kubeconfig.parent,
    )
    wait_for("the kind to go", lambda: not world.api.request("GET", "/apis/example.invalid/v1"))

    helm.define_kind(world.api, world.cloud, widget)

    assert world.api.apply(widget)["metadata"]["uid"]
