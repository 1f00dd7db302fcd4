"""The component package, under the real engine and the real CLI."""

import base64
import fcntl
import json
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from sandbox.processes import running
from sandbox.tools import Tools
from tests.helpers import ROOT

PROGRAM = Path(__file__).parent / "programs/typescript"
NODE_GROUP = "aws:eks/nodeGroup:NodeGroup"
PLUGIN = Path(sys.prefix) / "bin/pulumi-resource-eks-efa"
(SAMPLE,) = re.findall(r"^```typescript\n(.*?)^```", (ROOT / "docs/languages.md").read_text(), re.S | re.M)
MORE = """
new efa.EfaNodeGroup("more", {
  cluster: cluster.clusterName,
  subnetId: subnetIds[0],
  placementGroup: mpi.placementGroup,
  instanceType: "hpc7g.8xlarge",
  size: 1,
  os: "al2023",
  script: pulumi.secret("echo hunter2"),
  suppress: ["secret-in-user-data"],
});
"""
SAME_NAME = """
import * as efa from "@pulumi/eks-efa";
import * as pulumi from "@pulumi/pulumi";

const east = new (class extends pulumi.ProviderResource {})("aws", "east", { region: "us-east-1" });
const nodeGroups = [{ name: "mpi", instanceType: "hpc7g.16xlarge", zone: "use1-az6", size: 2 }];
for (const name of ["one", "two"]) {
  new efa.EfaCluster(name, { name: "same", version: "1.35", nodeGroups }, { providers: [east] });
}
"""
ON_EKS_CLUSTER = """
import * as efa from "@pulumi/eks-efa";
import * as pulumi from "@pulumi/pulumi";

const config = new pulumi.Config();
const privateSubnetIds = config.requireObject<string[]>("subnetIds");
const cluster = new pulumi.ComponentResource("eks:index:Cluster", "lab", {
  version: "1.35",
  vpcId: config.require("vpcId"),
  privateSubnetIds,
  authenticationMode: "API",
  skipDefaultNodeGroup: true,
}, { version: config.require("eksVersion") }, true);
const [subnetId] = privateSubnetIds;
const mpi = new efa.EfaNodeGroup("mpi", { cluster, subnetId, instanceType: "hpc7g.16xlarge", size: 1 });
new efa.JobOperators("operators", { cluster, nodes: [mpi], operators: { kuberay: true } });
"""


@pytest.fixture(scope="module")
def node():
    """Node.js, and the folder in which npm has installed the program's packages."""
    tools, manifest = Tools.install("nodejs"), (PROGRAM / "package.json").read_text()
    folder = tools.prefix / "eks-efa-packages"
    folder.mkdir(exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (done := folder / "installed").exists() or done.read_text() != manifest:
            (folder / "package.json").write_text(manifest)
            env = os.environ | {"PATH": f"{tools.prefix / 'bin'}{os.pathsep}{os.environ['PATH']}"}
            install = [tools["npm"], "install", "--ignore-scripts", "--no-audit", "--no-package-lock"]
            subprocess.run(install, cwd=folder, env=env, check=True)
            done.write_text(manifest)
    return tools["node"], folder / "node_modules"


@pytest.fixture
def stack(new_stack, request):
    made = new_stack("ts", project=PROGRAM, destroy=getattr(request, "param", False))
    made.env["PATH"] += f"{os.pathsep}{PLUGIN.parent}"
    return made


def run_typescript(node, stack, command, text):
    program, packages = node
    if not (stack.folder / "node_modules").exists():
        (stack.folder / "node_modules").symlink_to(packages)
        for path in PROGRAM.glob("*.mts"):
            (stack.folder / path.name).unlink()  # A link, whose imports Node.js would seek beside its target.
            shutil.copy(path, stack.folder)
    (stack.folder / "program.mts").write_text(text.replace("@pulumi/eks-efa", "./sdk.mts"))
    words = [program, "index.mts", command]
    with running(words, stack.env, subprocess.PIPE, subprocess.STDOUT, stack.folder) as process:
        output = process.communicate()[0]
    assert output.startswith("{"), output
    return json.loads(output)


@pytest.mark.parametrize("stack", [True], ids=["destroy"], indirect=True)
def test_a_typescript_program_deploys_both_components_previews_clean_and_destroys(world, stack, node):
    account = world.cloud.account
    subnets = [account.private_subnet(zone) for zone in ("use1-az6", "use1-az1")]
    stack.configure({"aws:region": "us-east-1", "vpcId": account.vpc_id, "subnetIds": subnets})

    assert run_typescript(node, stack, "preview", SAMPLE + MORE).keys() == {"create"}
    assert run_typescript(node, stack, "up", SAMPLE + MORE).keys() == {"create"}

    world.kubelets.settle()
    outputs = stack.outputs()
    assert world.schedule("ts", outputs["job"]).startswith("mpi-")
    assert json.loads(outputs["kubeconfig"])["kind"] == "Config"
    groups = {
        node_group.inputs["labels"]["eks-efa/node-group"]: node_group
        for node_group in world.cloud.all(NODE_GROUP)
    }
    mpi, more = (world.cloud.template_of(groups[name]) for name in ("mpi", "more"))
    assert groups["mpi"].inputs["tags"] == {"team": "hpc"}  # Lent by the EfaCluster.
    assert mpi["placement"]["groupName"] == more["placement"]["groupName"]
    assert b"hunter2" in base64.b64decode(more["userData"])
    state = json.dumps(stack.state())
    assert "hunter2" not in state
    assert more["userData"] not in state
    assert run_typescript(node, stack, "preview", SAMPLE + MORE).keys() == {"same"}
    # The fixture destroys the stack, and checks that nothing is left.


def test_a_group_and_an_operator_join_an_eks_cluster_of_the_typescript_program(world, stack, node):
    account = world.cloud.account
    subnets = [account.private_subnet(zone) for zone in ("use1-az6", "use1-az1")]
    settings = {"vpcId": account.vpc_id, "subnetIds": subnets, "eksVersion": version("pulumi-eks")}
    stack.configure({"aws:region": "us-east-1"} | settings)

    result = run_typescript(node, stack, "up", ON_EKS_CLUSTER)

    assert result.keys() == {"create"}, result
    (cluster,), (group,) = world.cloud.all("aws:eks/cluster:Cluster"), world.cloud.all(NODE_GROUP)
    assert group.inputs["clusterName"] == cluster.outputs["name"]
    assert list(world.cloud.releases) == ["kuberay-system/kuberay-operator"]
    without = ON_EKS_CLUSTER.replace("kuberay: true", "kuberay: false")
    assert "feature-removed:kuberay" in run_typescript(node, stack, "preview", without)["error"]


def test_a_check_that_waits_for_an_output_fails_the_run_with_no_traceback(world, stack, node):
    account = world.cloud.account
    subnets = [account.private_subnet(zone) for zone in ("use1-az1", "use1-az6")]  # The first has no hpc7g.
    stack.configure({"aws:region": "us-east-1", "vpcId": account.vpc_id, "subnetIds": subnets})
    late = SAMPLE.replace("subnetIds[0]", "cluster.clusterName.apply(() => subnetIds[0])")

    error = run_typescript(node, stack, "up", late)["error"]

    assert "[zone-not-offered" in error
    assert "Traceback" not in error
    assert [
        node_group.inputs["labels"]["eks-efa/node-group"] for node_group in world.cloud.all(NODE_GROUP)
    ] == ["system"]


def test_components_are_checked_together_under_an_explicit_provider(stack, node):
    stack.configure({"aws:region": "us-west-2"})

    error = run_typescript(node, stack, "preview", SAME_NAME)["error"]

    assert "Another cluster of this program has this name" in error
    assert "[zone-" not in error  # So the region was the provider's.


def test_the_cli_accepts_the_schema_and_generates_sdks(stack):
    schema = json.loads(stack.pulumi("package", "get-schema", str(PLUGIN)))
    assert schema["name"] == "eks-efa"
    (stack.folder / "schema.json").write_text(json.dumps(schema))

    for language in ("python", "java"):
        stack.pulumi("package", "gen-sdk", "schema.json", "--language", language)

    assert list(stack.folder.glob("sdk/java/**/EfaNodeGroupArgs.java"))
    use = (
        "import pulumi_eks_efa as efa\n"
        "size = efa.SizeRangeArgs(min=0, max=4)\n"
        "print(efa.EfaNodeGroupArgs(cluster='c', subnet_id='s', instance_type='t', size=size).size.max)"
    )
    folder = stack.folder / "sdk/python"
    (metadata := folder / "pulumi_eks_efa.dist-info").mkdir()  # It reads its version, as if installed.
    (metadata / "METADATA").write_text(f"Name: pulumi_eks_efa\nVersion: {schema['version']}\n")
    assert subprocess.check_output([sys.executable, "-c", use], cwd=folder, text=True) == "4\n"


def test_the_plugin_folder_installs_this_project_and_serves_the_package():
    folder = ROOT / "provider"
    assert (folder / (folder / "requirements.txt").read_text().strip()).resolve() == ROOT
    with running([sys.executable, folder, "127.0.0.1:1"], {}, subprocess.PIPE, subprocess.STDOUT) as process:
        assert process.stdout.readline().strip().isdigit()  # The port, which is a plugin's handshake.
