import json
import tomllib

import pytest

from tests.helpers import HPC7G, P5, TRN2, cluster, env_of, findings_of, group, group_plan, plan_of, pod_of

UNPRIVILEGED = {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}}
PRIVILEGED = {"privileged": True, "allowPrivilegeEscalation": True, "runAsUser": 0}
EFA_IMAGE = "602401143452.dkr.ecr.ap-northeast-1.amazonaws.com/eks/aws-efa-k8s-device-plugin"


@pytest.mark.parametrize(
    ("instance_type", "keys", "daemon_sets"),
    [
        (HPC7G, {}, ["efa"]),
        (P5, {}, ["efa"]),
        (P5, {"os": "al2023"}, ["efa", "nvidia"]),
        (P5, {"os": "al2"}, ["efa", "nvidia"]),
        (P5, {"os": "al2023", "plugins": {"efa": False}}, ["nvidia"]),
        ("g6e.48xlarge", {"efa": False}, []),
        (TRN2, {}, ["efa", "neuron"]),
        ("trn2.3xlarge", {"os": "al2023"}, ["efa", "neuron"]),
        ("g4dn.8xlarge", {"os": "windows"}, ["wddm", "mcdm"]),
    ],
)
def test_which_daemon_sets_a_group_gets(instance_type, keys, daemon_sets):
    assert [
        plugin.key for plugin in group_plan(instance_type, **keys).plugins if plugin.manifests
    ] == daemon_sets


@pytest.mark.parametrize(
    ("instance_type", "pin", "image", "security"),
    [
        (HPC7G, True, f"{EFA_IMAGE}:v0.5.8", UNPRIVILEGED),
        (P5, True, f"{EFA_IMAGE}:v0.5.20", PRIVILEGED),
        (HPC7G, {"version": "0.5.9"}, f"{EFA_IMAGE}:v0.5.9", PRIVILEGED),
        (P5, {"version": "v0.5.8"}, f"{EFA_IMAGE}:v0.5.8", UNPRIVILEGED),
        (HPC7G, {"image": "r.example:5000/efa"}, "r.example:5000/efa:v0.5.8", UNPRIVILEGED),
        (HPC7G, {"image": "r.example/efa:v0.5.12"}, "r.example/efa:v0.5.12", PRIVILEGED),
        (
            P5,
            {"image": f"r.example/efa@sha256:{'0' * 64}", "version": "v0.5.7"},
            f"r.example/efa@sha256:{'0' * 64}",
            UNPRIVILEGED,
        ),
    ],
)
def test_the_efa_plugins_security_context_follows_its_image(instance_type, pin, image, security):
    (container,) = pod_of(group_plan(instance_type, plugins={"efa": pin}), "efa")["containers"]
    assert container["image"] == image
    assert container["securityContext"] == security | {"runAsNonRoot": False}


@pytest.mark.parametrize(
    ("region", "zone", "registry"),
    [
        ("cn-northwest-1", "cnnw1-az1", "961992271922.dkr.ecr.cn-northwest-1.amazonaws.com.cn"),
        ("us-gov-west-1", "usgw1-az1", "013241004608.dkr.ecr.us-gov-west-1.amazonaws.com"),
        ("af-south-1", "afs1-az1", "877085696533.dkr.ecr.af-south-1.amazonaws.com"),
    ],
)
def test_the_efa_plugin_comes_from_the_regions_own_registry(region, zone, registry):
    plan = plan_of(cluster(group("c5n.18xlarge", zone=zone)), region)
    assert plan.groups[0].plugins[0].image.startswith(f"{registry}/eks/")


def test_an_unknown_region_needs_its_registry():
    spec = cluster(group(zone="xxn1-az1"))
    assert "registries.eks" in str(findings_of(spec, "xx-north-1")[0])
    plan = plan_of(spec | {"registries": {"eks": "r.example/"}}, "xx-north-1")
    assert plan.groups[0].plugins[0].image == "r.example/eks/aws-efa-k8s-device-plugin:v0.5.8"


def test_plugins_select_their_group_and_tolerate_its_taints():
    plan = group_plan(P5, os="al2023", taints=["nvidia.com/gpu:NoSchedule", "team=ml:NO_EXECUTE"])
    for plugin in ("efa", "nvidia"):
        pod = pod_of(plan, plugin)
        assert pod["nodeSelector"] == {"eks-efa/node-group": "g", "kubernetes.io/os": "linux"}
        assert pod["tolerations"] == [
            {"key": "nvidia.com/gpu", "operator": "Exists", "effect": "NoSchedule"},
            {"key": "team", "operator": "Equal", "value": "ml", "effect": "NoExecute"},
        ]
    assert plan.node.labels["nvidia.com/gpu.present"] == "true"
    assert env_of(pod_of(plan, "nvidia")["containers"][0])["MOFED_ENABLED"] == "false"


@pytest.mark.parametrize(
    ("gpu", "as_volume_mounts", "envvar", "security"),
    [
        ({}, True, False, {"privileged": True}),
        (
            {"passDeviceSpecs": False, "deviceIdStrategy": "uuid"},
            True,
            False,
            {"capabilities": {"add": ["SYS_ADMIN"]}},
        ),
        ({"deviceListStrategy": "cdi-cri"}, False, False, {"privileged": True}),
        (
            {"deviceListStrategy": "envvar", "isolation": False, "passDeviceSpecs": False},
            False,
            True,
            UNPRIVILEGED,
        ),
    ],
)
def test_the_gpu_keys_mean_the_same_on_both_systems(gpu, as_volume_mounts, envvar, security):
    settings = tomllib.loads(group_plan(P5, gpu=gpu).user_data)["settings"]
    al2023 = group_plan(P5, os="al2023", gpu=gpu)
    (container,) = pod_of(al2023, "nvidia")["containers"]

    for key, value in settings["kubelet-device-plugins"]["nvidia"].items():
        assert env_of(container)[key.upper().replace("-", "_")] == str(value).lower()
    assert list(settings["nvidia-container-runtime"].values()) == [as_volume_mounts, envvar]
    assert f"\nset_nvidia_runtime {as_volume_mounts} {envvar}\n".lower() in al2023.user_data
    assert container["securityContext"] == security


@pytest.mark.parametrize(
    ("slicing", "resource"),
    [(4, "nvidia.com/gpu.shared"), ({"replicas": 4, "renameByDefault": False}, "nvidia.com/gpu")],
)
def test_time_slicing_means_the_same_on_both_systems(slicing, resource):
    bottlerocket, al2023 = (
        group_plan(P5, os=os, gpu={"timeSlicing": slicing}) for os in ("bottlerocket", "al2023")
    )
    renamed = resource.endswith("shared")
    annotations = al2023.plugins[1].workload["spec"]["template"]["metadata"]["annotations"]

    assert json.loads(annotations["eks-efa/config"])["sharing"]["timeSlicing"] == {
        "renameByDefault": renamed,
        "failRequestsGreaterThanOne": True,
        "resources": [{"name": "nvidia.com/gpu", "replicas": 4}],
    }
    assert tomllib.loads(bottlerocket.user_data)["settings"]["kubelet-device-plugins"]["nvidia"][
        "time-slicing"
    ] == {
        "rename-by-default": renamed,
        "fail-requests-greater-than-one": True,
        "replicas": 4,
    }
    for plan in (bottlerocket, al2023):
        assert (plan.allocatable[resource], plan.job["resources"]["limits"][resource]) == ("32", "1")


def test_neurons_role_cannot_run_commands_read_secrets_or_delete():
    (role,) = (item for item in group_plan(TRN2).plugins[1].manifests if item["kind"] == "ClusterRole")
    rights = {(kind, verb) for rule in role["rules"] for kind in rule["resources"] for verb in rule["verbs"]}

    assert ("nodes/status", "patch") in rights  # It advertises its devices there.
    assert not {kind for kind, _ in rights} & {"*", "nodes/proxy", "pods/exec", "secrets"}
    assert not {verb for _, verb in rights} & {"*", "delete", "deletecollection"}
    assert not rights & {("pods", "create"), ("nodes", "patch"), ("nodes", "update")}


def test_one_switch_adds_neurons_scheduler_with_both_images_mirrored():
    registries = {"public.ecr.aws": "r.example/ecr", "registry.k8s.io": "r.example/k8s"}
    spec = cluster(
        group(TRN2, plugins={"neuronScheduler": True}), registries=registries, network={"egress": "endpoints"}
    )
    (plan,) = plan_of(spec).groups

    assert [container["image"] for container in pod_of(plan, "neuronScheduler")["containers"]] == [
        "r.example/k8s/kube-scheduler:v1.35.0",
        "r.example/ecr/neuron/neuron-scheduler:2.33.1.0",
    ]
    assert "nodes/proxy" in json.dumps(plan.plugins[1].manifests)
    assert plan.job["schedulerName"] == "neuron-scheduler-g"
