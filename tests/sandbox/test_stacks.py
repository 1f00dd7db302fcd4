"""Each shipped stack, on the real engine and the real Kubernetes control plane."""

import functools
import json
import subprocess

import pytest

from sandbox.aws.account import account_for
from sandbox.aws.cloud import NODE_GROUP
from sandbox.kubernetes.api import Rejected
from sandbox.processes import SandboxError, wait_for
from tests.helpers import P5, ROOT, STACKS, TRN2, cluster, group, group_plan

EFA, GPU, NEURON, PAGES = "vpc.amazonaws.com/efa", "nvidia.com/gpu", "aws.amazon.com/neuron", "hugepages-2Mi"
HPC7G_HAS = {EFA: "1", PAGES: "14080Mi"}
P5_HAS = {EFA: "32", GPU: "8", PAGES: "42240Mi"}
TRN2_HAS = {EFA: "16", NEURON: "16", PAGES: "42240Mi"}

# For each group: its nodes, the DaemonSets on each, and what each advertises. The nodes of a stack that is
# not listed are compared only with its outputs.
EXPECTED = {
    "hpc7g-dev": {"mpi": (2, ["efa"], HPC7G_HAS)},
    "shared-storage": {"mpi": (2, ["efa"], HPC7G_HAS)},
    "p5-train": {"train": (2, ["efa"], P5_HAS)},
    "trn2-train": {"train": (2, ["efa", "neuron"], TRN2_HAS)},
    "al2-legacy": {"mpi": (2, ["efa"], HPC7G_HAS), "gpu": (1, ["efa", "nvidia"], P5_HAS)},
    "mixed": {
        "mpi": (2, ["efa"], HPC7G_HAS),
        "gpu": (1, ["efa", "nvidia"], P5_HAS),
        "trn": (1, ["efa", "neuron"], TRN2_HAS),
    },
    "windows-gpu": {
        "render": (
            2,
            ["mcdm", "wddm"],
            {"directx.microsoft.com/display": "4", "directx.microsoft.com/compute": "0"},
        )
    },
}
DEPLOYED_ELSEWHERE = {"hpc7g-scale", "llm"}  # By test_scaling.py and test_whole_path.py.


def daemon_sets_on(world, node):
    return sorted(
        pod["metadata"]["labels"]["app.kubernetes.io/name"].removesuffix("-device-plugin")
        for pod in world.api.all("v1", "Pod")
        if pod["spec"].get("nodeName") == node
        and pod["metadata"].get("ownerReferences", [{}])[0].get("kind") == "DaemonSet"
        and "eks-efa/node-group" in pod["metadata"]["labels"]
    )


def seen(world):
    groups = {}
    for node in world.api.all("v1", "Node"):
        has = node["status"]["allocatable"]
        devices = {key: has[key] for key in has if "/" in key or (key == PAGES and has[key] != "0")}
        name = node["metadata"]["labels"]["eks-efa/node-group"]
        groups.setdefault(name, []).append((daemon_sets_on(world, node["metadata"]["name"]), devices))
    return groups


def assert_the_longest_chain_is_one_control_plane_and_one_node_group(resources):
    state = {resource["urn"]: resource for resource in resources}

    @functools.cache
    def waits_for(urn):
        """A dependency on a component is one on its children, but a parent is not."""
        needs = set(state[urn].get("dependencies", ()))
        needs |= {other for other in state for need in needs if is_under(other, need)}
        above = [state[urn]["parent"]] if "parent" in state[urn] else []
        provider = [state[urn]["provider"].rpartition("::")[0]] if "provider" in state[urn] else []
        return needs.union(*map(waits_for, (*needs, *above, *provider)))

    def is_under(urn, ancestor):
        parent = state[urn].get("parent")
        return parent is not None and (parent == ancestor or is_under(parent, ancestor))

    def slow_before(kind):
        slow = ("aws:eks/cluster:Cluster", NODE_GROUP)
        found = (urn for urn in state if state[urn]["type"].endswith(kind))
        return [
            [needed.rpartition("::")[2] for needed in waits_for(urn) if state[needed]["type"] in slow]
            for urn in found
        ]

    assert slow_before("nodeGroup:NodeGroup") == [["efa-eksCluster"]] * 4
    assert slow_before(":DaemonSet") == [["efa-eksCluster"]] * 5
    assert slow_before("cluster:Cluster") == slow_before(":NatGateway") == [[]]
    (control_plane,) = (urn for urn in state if state[urn]["type"] == "aws:eks/cluster:Cluster")
    assert not any("NatGateway" in urn for urn in waits_for(control_plane))


@pytest.mark.parametrize("name", sorted(STACKS.keys() - DEPLOYED_ELSEWHERE))
def test_stack(world, new_stack, name):
    world.cloud.account = account_for(STACKS[name])
    stack = new_stack(name)
    stack.up()
    world.kubelets.settle()

    found, groups = seen(world), stack.outputs()["nodeGroups"]
    if name in EXPECTED:
        expected = EXPECTED[name] | {"system": (2, [], {})}
        assert found == {key: [(plugins, has)] * count for key, (count, plugins, has) in expected.items()}
    assert groups.keys() & found.keys()
    for key in groups.keys() & found.keys():
        assert all(groups[key]["allocatable"].items() <= has.items() for _, has in found[key])
        assert world.schedule(key, groups[key]["job"]).startswith(f"{key}-")
    assert stack.preview() == []
    urns = (resource["urn"].split("::", 2)[2] for resource in stack.state())
    ours = sorted(urn for urn in urns if urn.startswith("eks-efa:") and "eks:index:Cluster$" not in urn)
    assert ours == (ROOT / "tests/golden" / name / "urns.txt").read_text().splitlines()
    if name == "mixed":
        assert_the_longest_chain_is_one_control_plane_and_one_node_group(stack.state())


@pytest.mark.parametrize(
    ("groups", "advice"),
    [
        ((group(sise=2), group(name="b", lables={})), ("did you mean size?", "did you mean labels?")),
        (
            (group(zone="apne1-az1"), group("c5n.large"), group("p5.48xlarg", name="c")),
            ("use apne1-az4", "c5n.18xlarge", "Another group", "did you mean p5.48xlarge?"),
        ),
    ],
    ids=["validation", "planning"],
)
def test_bad_input_is_refused_all_at_once_before_anything_is_registered(new_stack, groups, advice):
    stack = new_stack(spec=cluster(*groups))

    with pytest.raises(SandboxError) as caught:
        stack.up()

    for words in advice:
        assert words in str(caught.value)
    assert "Traceback" not in str(caught.value)
    assert "error: error:" not in str(caught.value)
    assert [
        resource["type"] for resource in stack.state() if not resource["type"].startswith("pulumi:")
    ] == []


def test_the_terraform_provider_really_validates(new_stack, tmp_path):
    (tmp_path / "Pulumi.yaml").write_text((ROOT / "Pulumi.yaml").read_text())
    (tmp_path / "__main__.py").write_text(
        "import pulumi_aws\npulumi_aws.ec2.PlacementGroup('a', strategy='near')"
    )
    stack = new_stack(spec=cluster(), project=tmp_path)

    with pytest.raises(SandboxError, match="expected strategy to be one of"):
        stack.up()


def test_no_plugin_means_no_device_and_none_lands_on_auto_mode(world, new_stack):
    new_stack(spec=cluster(group(name="off", size=1, plugins={"efa": False}), group(size=1))).up()
    labels = {"eks-efa/node-group": "g", "kubernetes.io/os": "linux"}
    strangers = {
        "auto": labels | {"eks.amazonaws.com/compute-type": "auto"},
        "windows": labels | {"kubernetes.io/os": "windows"},
    }
    world.kubelets.settle()
    assert seen(world)["off"] == [([], {PAGES: "14080Mi"})]

    nodes = [
        {"apiVersion": "v1", "kind": "Node", "metadata": {"name": name, "labels": given}}
        for name, given in (*strangers.items(), ("plain", labels))
    ]
    for node in nodes:
        world.api.apply(node)

    def wanted():
        plugins = (found for found in world.api.all("apps/v1", "DaemonSet") if "labels" in found["metadata"])
        return next(plugins)["status"]["desiredNumberScheduled"]

    wait_for("the controller to see the last node", lambda: wanted() > 1)
    assert wanted() == 2
    for node in nodes:
        world.api.delete(node)


def test_a_workload_namespace_admits_training_and_rejects_self_service(world, new_stack):
    stack = new_stack(
        spec=cluster(group(P5), namespaces=["open", {"name": "strict", "podSecurity": "restricted"}])
    )
    stack.up()
    job = stack.outputs()["nodeGroups"]["g"]["job"]
    non_root = {
        "runAsNonRoot": True,
        "runAsUser": 1000,
        "allowPrivilegeEscalation": False,
        "capabilities": {"drop": ["ALL"]},
        "seccompProfile": {"type": "RuntimeDefault"},
    }
    plain = {
        "name": "train",
        "image": "example.invalid/train",
        "resources": job["resources"],
        "securityContext": non_root,
    }

    def verdict(namespace, own=None, kind="containers"):
        spec = {
            "tolerations": job["tolerations"],
            "volumes": [{"name": "v", "emptyDir": {}}],
            "containers": [plain],
        }
        spec[kind] = [plain | {"name": "other"} | (own or {})]
        pod = {
            "apiVersion": "v1",
            "kind": "Pod",
            "metadata": {"name": "p", "namespace": namespace},
            "spec": spec,
        }
        try:
            world.api.apply(pod, dry_run=True)
        except Rejected as error:
            return str(error)
        return "admitted"

    def env(**source):
        return {"env": [{"name": "NVIDIA_VISIBLE_DEVICES", **source}]}

    for namespace in ("open", "strict"):
        wait_for(
            "the policy to load",
            lambda at=namespace: "NVIDIA_VISIBLE_DEVICES" in verdict(at, env(value="all")),
        )
        assert verdict(namespace) == verdict(namespace, env(value="void")) == "admitted"
    assert "NVIDIA_VISIBLE_DEVICES" in verdict("open", env(value="0"), "initContainers")
    assert "NVIDIA_VISIBLE_DEVICES" in verdict(
        "open", env(valueFrom={"fieldRef": {"fieldPath": "metadata.name"}})
    )
    for path in ("/var/run/nvidia-container-devices/all", "/run//nvidia-container-devices/0"):
        assert "nothing may be mounted" in verdict(
            "open", {"volumeMounts": [{"name": "v", "mountPath": path}]}
        )
    assert "PodSecurity" in verdict("open", {"securityContext": {"capabilities": {"add": ["SYS_ADMIN"]}}})
    assert "PodSecurity" in verdict("strict", {"securityContext": {}})
    assert verdict("open", {"securityContext": {}}) == verdict("default", env(value="all")) == "admitted"


def test_the_real_scheduler_takes_the_config_of_neurons(world, tmp_path):
    plugin = group_plan(TRN2, plugins={"neuronScheduler": True}).plugins[-1]
    config = json.loads(plugin.workload["spec"]["template"]["metadata"]["annotations"]["eks-efa/config"])
    (tmp_path / "in").write_text(
        json.dumps(config | {"clientConnection": {"kubeconfig": str(world.kubeconfig)}})
    )
    flags = [f"--config={tmp_path / 'in'}", f"--write-config-to={tmp_path / 'out'}", "--secure-port=0"]

    subprocess.run([world.tools["kube-scheduler"], *flags], env={}, check=True, capture_output=True)

    assert "schedulerName: neuron-scheduler-g" in (tmp_path / "out").read_text()
