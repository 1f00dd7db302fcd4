"""What the node keys and the instance type lead to, and what is refused."""

import tomllib

import pytest
import yaml

from eks_efa.catalog import snapshot
from eks_efa.catalog.mig import MIG_GPUS
from eks_efa.plan.changes.volumes import volume_notes
from eks_efa.plan.group.allocatable import node_allocatable, whole_node_pod
from eks_efa.plan.group.launch_template import template_data
from sandbox.kubernetes import mig
from scripts import refresh_catalog
from tests.helpers import (
    HPC7G,
    P5,
    TRN2,
    ZONE,
    cluster,
    deploy,
    env_of,
    findings_of,
    group,
    group_plan,
    mime_parts,
    pod_of,
)

P4D, C5N, GPU = "p4d.24xlarge", "c5n.18xlarge", "nvidia.com/gpu"


def found(instance_type, level, version="1.35", **keys):
    spec = cluster(group(instance_type, **keys))
    spec |= {} if keys.get("os") == "al2" else {"version": version}
    findings = findings_of(spec, level=level, offerings={instance_type: (ZONE,)})
    return [finding for finding in findings if finding.group == "g" and finding.id != "al2-ended"]


def settings(instance_type, **keys):
    return tomllib.loads(group_plan(instance_type, **keys).user_data)["settings"]


def raw_mig(**profiles):
    nvidia = {"device-partitioning-strategy": "mig", "mig": {"profile": profiles}}
    return {"efa": False, "bottlerocket": {"kubelet-device-plugins": {"nvidia": nvidia}}}


def al2023(date=None, **keys):
    return {"os": "al2023", **({"image": {"release": f"1.35.0-{date}"}} if date else {}), **keys}


def bottlerocket(release, **keys):
    return {"image": {"release": f"{release}-0123abcd"}, **keys}


NO_EFA, FAST = {"efa": False}, {"fastImagePull": True}
# The type, the group's keys, the key that the error names, and words in it.
ERRORS = {
    "no memory left": (
        HPC7G,
        {"hugepagesMib": 100000, "kubelet": {"kubeReserved": {"memory": "40Gi"}}},
        "kubelet",
        "all the memory",
    ),
    "no memory left by 1 GiB pages": (
        HPC7G,
        {"bottlerocket": {"kernel": {"hugepages": {"static": {"1Gi": {"count": "0:60,1:60"}}}}}},
        "bottlerocket",
        "136960 MiB of huge pages take all the memory",
    ),
    "all the cores": (
        C5N,
        {"threadsPerCore": 1, "kubelet": {"systemReserved": {"cpu": 40}}},
        "kubelet",
        "all the cpu",
    ),
    "duration on Bottlerocket": (
        HPC7G,
        {"kubelet": {"shutdownGracePeriod": "30s2m"}},
        "kubelet.shutdownGracePeriod",
        "150s",
    ),
    "g7 too early": ("g7.2xlarge", al2023("20260714", **NO_EFA), "image.release", "20260917"),
    "gr6f too early": ("gr6f.4xlarge", al2023("20250501", **NO_EFA), "image.release", "20250610"),
    "retired type": ("p2.xlarge", NO_EFA, "instanceType", "g4dn.xlarge"),
    "retired Gaudi": ("dl1.24xlarge", {}, "instanceType", "trn1.32xlarge"),
    "future GPU type": ("p8.48xlarge", {}, "instanceType", "did you mean p5.48xlarge?"),
    "SageMaker's name": ("ml.p5.48xlarge", {}, "instanceType", "did you mean p5.48xlarge?"),
    "another GPU's profile": (P4D, {"gpu": {"mig": "1g.18gb"}}, "gpu.mig", "1g.5gb (7 per GPU)"),
    "MIG on an L40S": ("g6e.12xlarge", {"gpu": {"mig": "1g.10gb"}}, "gpu.mig", "has no MIG"),
    "MIG with no GPU": (HPC7G, {"gpu": {"mig": "1g.10gb"}}, "gpu", "no NVIDIA GPU"),
    "MIG on AL2": (P5, {"os": "al2", "gpu": {"mig": "1g.10gb"}}, "gpu.mig", "al2023"),
    "MIG too early": (P4D, bottlerocket("1.39.0", gpu={"mig": "1g.10gb"}), "image.release", "1.40.0"),
    "raw profile": (
        P4D,
        raw_mig(**{"a100.40gb": "1g.20gb"}),
        "bottlerocket.kubelet-device-plugins.nvidia.mig.profile",
        "whole",
    ),
    "raw and typed": (
        P5,
        raw_mig(**{"h100.80gb": "2"}) | {"gpu": {"mig": "1g.10gb"}},
        'bottlerocket.kubelet-device-plugins.nvidia.mig.profile["h100.80gb"]',
        "follows from gpu",
    ),
    "GDRCopy on Bottlerocket": (P5, {"gpu": {"gdrcopy": True}}, "gpu.gdrcopy", "al2023"),
    "GDRCopy on AL2": (P5, {"os": "al2", "gpu": {"gdrcopy": True}}, "gpu.gdrcopy", "al2023"),
    "GDRCopy on a vGPU": ("g6f.large", al2023(gpu={"gdrcopy": True}, **NO_EFA), "gpu.gdrcopy", "vGPU"),
    "GDRCopy too early": (P5, al2023("20260714", gpu={"gdrcopy": True}), "image.release", "GDRCopy"),
    "GDRCopy's plugin": (
        P5,
        al2023(gpu={"gdrcopy": True}, plugins={"nvidia": {"version": "v0.17.4"}}),
        "plugins.nvidia.version",
        "v0.18.0",
    ),
    "threads on metal": ("c5n.metal", {"threadsPerCore": 1}, "threadsPerCore", "CPU options"),
    "two threads on Graviton": (HPC7G, {"threadsPerCore": 2}, "threadsPerCore", "one thread"),
    "SOCI on AL2": (P5, {"os": "al2", **FAST}, "fastImagePull", "no SOCI"),
    "SOCI on Windows": ("g4dn.2xlarge", {"os": "windows", **FAST}, "fastImagePull", "Linux"),
    "SOCI before 1.44": (P5, bottlerocket("1.43.0", **FAST), "image.release", "1.44.0"),
    "SOCI before nodeadm had it": (
        "trn1.2xlarge",
        al2023("20250801", localDisks="none", **FAST, **NO_EFA),
        "image.release",
        "20250821",
    ),
    "SOCI off the local disks": (P5, al2023("20251103", **FAST), "image.release", "20251217"),
    "SOCI's broken release": (P5, al2023("20260505", **FAST), "image.release", "20260512"),
    "SOCI on a small node": ("m6i.large", al2023(**FAST, **NO_EFA), "fastImagePull", "4 CPUs"),
    "SOCI on two cores": (
        "m6i.xlarge",
        al2023(threadsPerCore=1, **FAST, **NO_EFA),
        "fastImagePull",
        "4 CPUs",
    ),
    "a value for SOCI's table": (
        P5,
        {"bottlerocket": {"container-runtime-plugins": {"soci-snapshotter": "on"}}, **FAST},
        "bottlerocket.container-runtime-plugins.soci-snapshotter",
        "fastImagePull",
    ),
}
WARNINGS = {
    "g7 with its driver": ("g7.2xlarge", al2023("20260917", **NO_EFA), []),
    "g7 on the newest AL2023": ("g7.2xlarge", al2023(**NO_EFA), []),
    "gr6f on AL2023": ("gr6f.4xlarge", al2023(**NO_EFA), []),
    "gr6f on AL2": ("gr6f.4xlarge", {"os": "al2", **NO_EFA}, ["image-driver"]),
    "MIG with EFA": (P5, {"gpu": {"mig": "1g.10gb"}}, ["mig-no-nccl"]),
    "MIG with no profile": (P5, raw_mig(), ["mig-incomplete"]),
    "MIG for another model": (P5, raw_mig(**{"a100.40gb": "7"}), ["mig-incomplete"]),
    "already one thread": (HPC7G, {"threadsPerCore": 1}, []),
    "slow EBS": (HPC7G, FAST, ["fast-pull-slow-disk"]),
    "raw SOCI": (P5, {"bottlerocket": {"container-runtime": {"snapshotter": "soci"}}}, ["soci-on-ebs"]),
    "cards on Bottlerocket": (P5, {"efa": {"ipCards": [4]}}, ["ip-cards-unused"]),
    "cards on AL2023": (P5, al2023(efa={"ipCards": [4]}), []),
    "raw eviction": (
        HPC7G,
        {"bottlerocket": {"kubernetes": {"eviction-hard": {"memory.available": "1Gi"}}}},
        ["eviction-defaults-off"],
    ),
    "nearly no memory": (HPC7G, {"kubelet": {"kubeReserved": {"memory": "110Gi"}}}, ["kubelet-no-room"]),
    "too few pods": (HPC7G, {"kubelet": {"maxPods": 4}}, ["kubelet-no-room"]),
    "one NUMA node": (
        P5,
        {"kubelet": {"topologyManagerPolicy": "single-numa-node"}},
        ["kubelet-single-numa"],
    ),
    "bash's options": (HPC7G, al2023(script="\n#!/bin/bash -e\ntrue"), ["script-shebang"]),
    "grace period on 1.33": (
        HPC7G,
        al2023(version="1.33", kubelet={"shutdownGracePeriod": "20s"}),
        ["grace-period-before-upgrade"],
    ),
}


@pytest.mark.parametrize(("instance_type", "keys", "key", "words"), ERRORS.values(), ids=ERRORS)
def test_error(instance_type, keys, key, words):
    (finding,) = found(instance_type, "error", **keys)
    assert finding.key == f"nodeGroups[0].{key}"
    assert words in str(finding)


@pytest.mark.parametrize(("instance_type", "keys", "ids"), WARNINGS.values(), ids=WARNINGS)
def test_warning(instance_type, keys, ids):
    assert found(instance_type, "error", **keys) == []
    assert [finding.id for finding in found(instance_type, "warning", **keys)] == ids


def test_the_mig_table_agrees_with_the_slices_of_each_gpu():
    for family, gpu in MIG_GPUS.items():
        assert gpu.profiles == {profile: mig.instances(family, profile) for profile in gpu.profiles}, family


@pytest.mark.parametrize(
    ("keys", "devices"),
    [
        (raw_mig(**{"a100.40gb": "1g.5gb"}), {GPU: "56"}),
        (raw_mig(**{"a100.40gb": 3, "h100.80gb": 7}), {GPU: "24"}),
        ({"gpu": {"mig": "3g.20gb"}, **NO_EFA}, {GPU: "16"}),
        (al2023(gpu={"mig": "1g.10gb"}, **NO_EFA), {GPU: "32"}),
        ({"gpu": {"mig": "3g.20gb", "timeSlicing": 2}, **NO_EFA}, {f"{GPU}.shared": "32"}),
    ],
)
def test_mig_instances_are_counted(keys, devices):
    plan = group_plan(P4D, size={"min": 0, "max": 2}, **keys)
    ((name, count),) = devices.items()

    assert plan.allocatable == devices
    assert plan.node_template_tags[f"k8s.io/cluster-autoscaler/node-template/resources/{name}"] == count
    assert plan.job["resources"]["limits"] == {name: "1"}


def test_moving_from_raw_mig_to_the_key_restarts_no_node():
    typed = group_plan(P4D, efa=False, gpu={"mig": "1g.5gb"})
    assert typed.user_data == group_plan(P4D, **raw_mig(**{"a100.40gb": "1g.5gb"})).user_data


def test_the_plugin_on_al2023_gets_mig_and_gdrcopy():
    gpu = {"mig": "1g.10gb", "gdrcopy": True, "isolation": False, "passDeviceSpecs": False}
    (container,) = pod_of(group_plan(P5, **al2023(gpu=gpu | {"deviceListStrategy": "envvar"})), "nvidia")[
        "containers"
    ]

    assert env_of(container).items() >= {"MIG_STRATEGY": "single", "GDRCOPY_ENABLED": "true"}.items()
    assert container["securityContext"] == {"capabilities": {"add": ["SYS_ADMIN"]}}


def test_one_thread_per_core():
    plan = group_plan(C5N, threadsPerCore=1)

    assert template_data(plan, None)["cpu_options"] == {"core_count": 36, "threads_per_core": 1}
    assert 35000 < node_allocatable(plan.node).cpu_millis < 36000
    assert template_data(group_plan(C5N, threadsPerCore=2), None) == template_data(group_plan(C5N), None)
    assert template_data(group_plan(HPC7G, threadsPerCore=1), None) == template_data(group_plan(HPC7G), None)


def test_every_core_count_is_one_that_ec2_takes():
    for name, raw in refresh_catalog.from_moto().instance_types.items():
        listed = snapshot.instance_type(name)
        if listed.has_cpu_options and listed.threads_per_core > 1:
            assert listed.cores in raw["VCpuInfo"]["ValidCores"], name


def test_fast_pulls_on_bottlerocket_use_the_local_disks():
    found = settings(P5, **FAST)

    assert found["container-runtime"] == {"snapshotter": "soci"}
    assert found["container-runtime-plugins"]["soci-snapshotter"]["pull-mode"] == "parallel-pull-unpack"
    assert "/var/lib/soci-snapshotter" in found["bootstrap-commands"]["000-local-disks"]["commands"][1]
    assert [volume.throughput for volume in group_plan(P5, **FAST).volumes] == [None, None]


def test_fast_pulls_on_ebs_get_throughput():
    plan = group_plan(P5, **al2023(localDisks="none", **FAST))

    assert yaml.safe_load(mime_parts(plan.user_data)[0][1])["spec"]["featureGates"] == {"FastImagePull": True}
    assert [
        mapping["ebs"]["throughput"] for mapping in template_data(plan, None)["block_device_mappings"]
    ] == [600]


@pytest.mark.parametrize(
    ("before", "after", "kept"),
    [(al2023(), {}, "200 GiB on /dev/xvda"), ({"localDisks": "none", **FAST}, {}, "600 MiB/s on /dev/xvdb")],
)
def test_against_names_what_the_template_keeps(before, after, kept):
    (note,) = volume_notes(group_plan(P5, **before), group_plan(P5, **after))

    assert kept in note
    assert list(volume_notes(group_plan(P5, **after), group_plan(P5, **before))) == []


def test_one_eviction_signal_on_bottlerocket_keeps_the_others():
    one = {"kubelet": {"evictionHard": {"memory.available": "1Gi"}}}
    merging = {"kubernetes": {"merge-default-eviction-settings": True}}

    assert settings(HPC7G, **one)["kubernetes"]["eviction-hard"] == {
        "memory.available": "1Gi",
        "nodefs.available": "10%",
        "nodefs.inodesFree": "5%",
        "imagefs.available": "15%",
        "imagefs.inodesFree": "5%",
    }
    # These nodes never lost the defaults, so their user data must not change.
    assert settings(HPC7G, bottlerocket=merging, **one)["kubernetes"]["eviction-hard"] == {
        "memory.available": "1Gi"
    }


@pytest.mark.parametrize(
    ("instance_type", "efa", "bandwidth"),
    [
        (P5, True, "3200 Gbps"),
        (P5, False, "100 Gbps"),
        (P5, {"interfaces": [{"card": card, "type": "efa"} for card in range(4)]}, "400 Gbps"),
        ("p5en.48xlarge", False, "200 Gbps"),
        (HPC7G, False, "200 Gbps"),
    ],
)
def test_bandwidth_follows_the_cards(instance_type, efa, bandwidth):
    assert group_plan(instance_type, efa=efa).node.bandwidth == bandwidth


@pytest.mark.parametrize(("os", "is_on"), [("al2023", True), ("bottlerocket", False)])
def test_ip_cards_turn_on_multi_nic(os, is_on):
    keys = {"os": os, "efa": {"ipCards": [4]}}
    cni = next(
        addon
        for addon in deploy(cluster(group(P5, **keys))).all("Addon")
        if addon.inputs["addonName"] == "vpc-cni"
    )

    assert ("ENABLE_MULTI_NIC" in cni.inputs["configurationValues"]) == is_on
    assert bool(group_plan(P5, **keys).node.pod_annotations) == is_on


def test_neurons_scheduler_is_sent_whole_nodes():
    (plugin,) = (
        plugin
        for plugin in group_plan(TRN2, plugins={"neuronScheduler": True}).plugins
        if plugin.key == "neuronScheduler"
    )
    config = yaml.safe_load(plugin.workload["spec"]["template"]["metadata"]["annotations"]["eks-efa/config"])
    assert config["extenders"][0]["nodeCacheCapable"] is False


@pytest.mark.parametrize(
    ("instance_type", "keys", "cpu", "memory"),
    [
        # By nodeadm's formulas, with 3% of the memory for the kernel.
        ("m5.large", NO_EFA, 1930, 8192 * 0.97 - 574 - 100),
        (HPC7G, al2023(), 63770, 131072 * 0.97 - 8362 - 100 - 14080),
        (
            HPC7G,
            {"kubelet": {"systemReserved": {"cpu": 2, "memory": "8Gi"}}},
            61770,
            131072 * 0.97 - 3005 - 8292 - 14080,
        ),
        (
            HPC7G,
            {"bottlerocket": {"kubernetes": {"reserved-cpus": "0-3,8"}}},
            59000,
            131072 * 0.97 - 3105 - 14080,
        ),
    ],
)
def test_allocatable_is_a_close_lower_bound(instance_type, keys, cpu, memory):
    node = group_plan(instance_type, **keys).node
    offered, pod = node_allocatable(node), whole_node_pod(node)

    assert 0.99 * cpu < offered.cpu_millis <= cpu
    assert 0.85 * memory < offered.memory_mib <= memory
    assert all(0 < part < whole for part, whole in zip(pod, offered, strict=True))
