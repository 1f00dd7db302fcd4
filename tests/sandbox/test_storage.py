"""Storage works, and previews refuse to delete it. The tests share a deployment, which none changes."""

import json

import pytest
import yaml
from click.testing import CliRunner

from eks_efa.cli import main
from eks_efa.testing import FileSystem
from sandbox.kubernetes.claims import bound_claims, schedule_with
from sandbox.processes import SandboxError
from tests.helpers import ZONE, group
from tests.sandbox.storage import DELETING, SPEC, against, edited, file_systems

PROTECTED = r"(?s)(LustreFileSystem|DataRepositoryAssociation)::efa_storage-data.{0,80}protect"


@pytest.fixture(scope="module")
def deployment(deployed, _world):
    with deployed(SPEC) as made:
        _world.kubelets.settle()
        yield made


@pytest.fixture
def stack(deployment):
    """The deployment, with the stack file that it was made from."""
    return edited(deployment, {})


def test_the_claims_bind_and_a_restricted_pod_that_mounts_them_is_scheduled(world, stack):
    (id_,) = file_systems(world)
    outputs = stack.outputs()

    assert bound_claims(world.api).keys() == {("a", "data"), ("a", "logs")}
    assert outputs["storage"]["data"]["id"] == id_
    assert schedule_with(world.api, "a", ["data", "logs"], outputs["nodeGroups"]["g"]["job"]).startswith("g-")
    assert stack.preview() == []


def test_verify_checks_each_claim_and_driver_and_job_mounts_the_claims(world, stack):
    env = {"PATH": str(world.tools.prefix / "bin"), "KUBECONFIG": str(world.kubeconfig)}
    env["AWS_EC2_METADATA_DISABLED"] = "true"

    def eks_efa(*arguments):
        return CliRunner().invoke(main, [*arguments[:1], "-s", str(stack.file), *arguments[1:]], env=env)

    bound_claims(world.api)
    report = json.loads(eks_efa("verify", "--json").stdout)
    assert [group["shortfalls"] for group in report["nodeGroups"].values() if group["shortfalls"]] == []
    *_, job = yaml.safe_load_all(
        eks_efa("job", "g", "--image=i", "--user=1000", "--launcher=none", "--", "true").stdout
    )
    mounts = world.api.apply(job, dry_run=True)["spec"]["template"]["spec"]["containers"][0]["volumeMounts"]
    assert {"/mnt/data", "/mnt/logs"} <= {mount["mountPath"] for mount in mounts}

    on_group = [pod for pod in world.api.all("v1", "Pod") if pod["spec"]["nodeName"].startswith("g-")]
    drivers = {pod["metadata"]["generateName"]: pod for pod in on_group if "-csi-" in pod["metadata"]["name"]}
    for pod in drivers.values():
        world.api.set_status(pod, {"conditions": []})
    result = eks_efa("verify", "--json")
    for pod in drivers.values():
        world.api.set_status(pod, pod["status"])
    problems = " ".join(
        shortfall["problem"] for shortfall in json.loads(result.stdout)["nodeGroups"]["g"]["shortfalls"]
    )
    assert result.exit_code != 0
    assert all(f"{driver}-csi-node" in problems for driver in ("ebs", "fsx", "s3"))


def test_a_claim_with_no_class_gets_the_default(world, stack):
    spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
    metadata = {"name": "own", "namespace": "a"}
    claim = {"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": metadata, "spec": spec}

    assert world.api.apply(claim, dry_run=True)["spec"]["storageClassName"] == "gp3"


@pytest.mark.parametrize("edit", DELETING.values(), ids=DELETING)
def test_the_preview_refuses_what_would_delete_the_data(world, stack, edit):
    world.cloud.account.file_systems["fs-0123456789abcdef0"] = FileSystem()

    with pytest.raises(SandboxError, match=PROTECTED):
        edited(stack, edit).pulumi("preview", "--refresh=false")
    assert "Pulumi refuses this" in against(edit)


def test_the_preview_refuses_a_destroy_before_anything_goes(world, stack):
    with pytest.raises(SandboxError, match=PROTECTED):
        stack.pulumi("destroy", "--yes")
    assert world.cloud.events == []


def test_no_edit_of_the_groups_the_namespaces_or_the_cluster_touches_it(world, stack):
    elsewhere = group("c5n.18xlarge", name="other", zone="apne1-az1")
    edit = {"nodeGroups": [elsewhere], "namespaces": ["b"], "name": "two", "defaultStorageClass": None}

    steps = {(step["op"], *step["urn"].split("::")[2:]) for step in edited(stack, edit).preview()}

    done = {(op, type_.rpartition(":")[2], name) for op, type_, name in steps}
    assert {("replace", "Cluster", "efa-eksCluster"), ("delete", "NodeGroup", "efa_g")} <= done
    assert [step for step in done if step[2] == "efa_storage-data"] == []
    assert {op for op, kind, name in done if name == f"efa_nodes_{ZONE}"} <= {"update"}  # Its Name tag.
    assert (
        against(edit)
        == "Any EBS volumes are deleted with their namespaces, or left behind. Take snapshots first."
    )
