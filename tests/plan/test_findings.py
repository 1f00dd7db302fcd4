"""Each input gets exactly one finding, at the right key, with words that say why or what to do."""

import pytest

from eks_efa import ClusterSpec
from tests.helpers import AMI, HPC7G, P5, RESERVATION, TRN2, cluster, findings_of, group


def one(instance_type=HPC7G, **keys):
    return cluster(group(instance_type, **keys))


def windows(instance_type="g4dn.2xlarge", **keys):
    return one(instance_type, os="windows", **keys)


def interfaces(*rows):
    return {"interfaces": [{"card": card, "device": device, "type": type_} for card, device, type_ in rows]}


NO_NAT = {"egress": "endpoints"}
BLOCK = {"block": RESERVATION}

# A key that starts with a dot is under the first group.
ERRORS = {
    "unknown key": (one(diskGb=100), ".diskGb", "did you mean diskGib?"),
    "key in the wrong case": (
        one(capacity={"Reservation": RESERVATION}),
        ".capacity.Reservation",
        "reservation?",
    ),
    "key at the wrong level": (one(P5, isolation=False), ".isolation", "move it under gpu"),
    "key in both spellings": (one(instance_type=HPC7G) | {"node_groups": []}, "nodeGroups", "twice"),
    "no version": ({"nodeGroups": []}, "version", "required"),
    "ended version": (cluster(version="1.31"), "version", "no longer supports"),
    "patch version": (cluster(version="1.35.2"), "version", '"1.35"'),
    "no name": (one(name=None), ".name", "required"),
    "name that Kubernetes rejects": (one(name="My_Group"), ".name", "lower-case"),
    "name of the system group": (one(name="system"), ".name", "cluster's own group"),
    "one name twice": (cluster(group(), group(P5)), "nodeGroups[1].name", "Another group"),
    "unknown type": (one("hpc7g.16xlarg"), ".instanceType", "did you mean hpc7g.16xlarge?"),
    "family for a type": (one("hpc7g"), ".instanceType", "hpc7g.4xlarge, hpc7g.8xlarge or hpc7g.16xlarge"),
    "list of types": (one([HPC7G, P5]), ".instanceType", "one value"),
    "size without EFA": (one("c5n.large"), ".instanceType", "c5n.9xlarge, c5n.18xlarge or c5n.metal"),
    "family without EFA": (one("inf2.xlarge"), ".instanceType", "efa: false"),
    "no zone": (one(zone=None), ".zone", "use apne1-az4"),
    "zone without the type": (one(P5, zone="apne1-az2"), ".zone", "use apne1-az1 or apne1-az4"),
    "region without the type": (one("hpc7a.96xlarge"), ".zone", "eu-north-1"),
    "zone id of another region": (one(zone="use1-az6"), ".zone", "no such zone"),
    "zone name of another region": (one(zone="us-east-1a"), ".zone", "no such zone"),
    "negative size": (one(size=-1), ".size", "0 or more"),
    "boolean size": (one(size=True), ".size", "whole number"),
    "min above max": (one(size={"min": 3, "max": 2}), ".size", "min is above max"),
    "too few addresses": (
        cluster(group("p4d.24xlarge", size=64), network={"cidr": "10.0.0.0/21"}),
        ".size",
        "64 x 9 (g) = 576 addresses, and the subnet in apne1-az4 (10.0.4.0/24) has 251",
    ),
    "unknown system": (one(os="al2022"), ".os", "did you mean al2023?"),
    "AL2 on 1.33": (one(os="al2") | {"version": "1.33"}, ".os", "use al2023 or bottlerocket"),
    "AL2 for an arm GPU": (one("g5g.xlarge", os="al2", efa=False), ".os", "use bottlerocket or al2023"),
    "AL2 driver without NAT": (one(os="al2") | {"network": NO_NAT}, ".os", "downloads its EFA driver"),
    "p6e on Bottlerocket": (one("p6e-gb200.36xlarge", capacity=BLOCK), ".os", "use al2023."),
    "script on Bottlerocket": (one(script="true"), ".script", "no shell"),
    "settings on AL2023": (one(os="al2023", bottlerocket={"motd": "hi"}), ".bottlerocket", "Bottlerocket's"),
    "long script": (one(os="al2023", script="true\n" * 4000), ".script", "16 KB"),
    "release and id": (one(image={"release": "1.64.0", "id": AMI}), ".image", "exactly one"),
    "release of another system": (one(image={"release": "1.35.0-20260714"}), ".image.release", "1.64.0-"),
    "release without the EFA driver": (
        one(os="al2023", image={"release": "1.35.0-20260401"}),
        ".image.release",
        "20260505",
    ),
    "release without efa-only": (
        one(P5, os="al2", image={"release": "1.32.0-20240901"}),
        ".image.release",
        "20240928",
    ),
    "release newer than the cluster": (
        one(os="al2023", image={"release": "1.36.0-20260714"}),
        ".image.release",
        "newer than the cluster",
    ),
    "release without device ownership": (
        one(image={"release": "1.29.0-0123abcd"}),
        ".image.release",
        "1.30.0",
    ),
    "release without cdi-cri": (
        one(P5, image={"release": "1.39.0-0123abcd"}, gpu={"deviceListStrategy": "cdi-cri"}),
        ".image.release",
        "1.40.0",
    ),
    "version with a custom image": (one(image={"id": AMI}, version="1.35"), ".version", "its own"),
    "nodes too old": (one(version="1.31"), ".version", "at most 3"),
    "singular plugin table": (
        one(P5, bottlerocket={"kubelet-device-plugin": {"nvidia": {}}}),
        ".bottlerocket.kubelet-device-plugin",
        "did you mean kubelet-device-plugins?",
    ),
    "NVIDIA settings on trn2": (
        one(TRN2, bottlerocket={"nvidia-container-runtime": {}}),
        ".bottlerocket.nvidia-container-runtime",
        "would not boot",
    ),
    "setting newer than the release": (
        one(
            image={"release": "1.50.0-0123abcd"},
            bottlerocket={"kernel": {"hugepages": {"transparent": {"enabled": "always"}}}},
        ),
        ".bottlerocket.kernel.hugepages.transparent.enabled",
        "1.64.0",
    ),
    "setting that is derived": (
        one(bottlerocket={"settings": {"kernel": {"sysctl": {"vm.nr_hugepages": "1"}}}}),
        '.bottlerocket.settings.kernel.sysctl["vm.nr_hugepages"]',
        "use hugepagesMib",
    ),
    "isolation turned off in settings": (
        one(
            P5, bottlerocket={"nvidia-container-runtime": {"visible-devices-envvar-when-unprivileged": True}}
        ),
        ".bottlerocket.nvidia-container-runtime.visible-devices-envvar-when-unprivileged",
        "use gpu",
    ),
    "dotted setting": (
        one(bottlerocket={"kernel.lockdown": "none"}),
        '.bottlerocket["kernel.lockdown"]',
        "nest",
    ),
    "setting of the wrong type": (
        one(bottlerocket={"kubernetes": {"log-level": "loud"}}),
        ".bottlerocket.kubernetes.log-level",
        "whole number",
    ),
    "quotes that EKS cannot merge": (
        one(bottlerocket={"motd": 'a "b"'}),
        ".bottlerocket.motd",
        "double quotes",
    ),
    "huge pages beyond memory": (one(hugepagesMib=131072), ".hugepagesMib", "131072 MiB of memory"),
    "half a huge page": (one(hugepagesMib=5), ".hugepagesMib", "use 6"),
    "RAID without disks": (one(localDisks="raid0"), ".localDisks", "no local NVMe"),
    "more pods than addresses": (one(P5, kubelet={"maxPods": 250}), ".kubelet.maxPods", "use 100 or less"),
    "collection that never stops": (
        one(kubelet={"imageGCHighThresholdPercent": 70}),
        ".kubelet",
        "stop at 80%",
    ),
    "device index beyond the card": (
        one(P5, efa=interfaces((0, 0, "efa"), (1, 2, "efa-only"))),
        ".efa.interfaces",
        "no device 2",
    ),
    "primary with no address": (one(P5, efa=interfaces((0, 0, "efa-only"))), ".efa.interfaces", "primary"),
    "two EFAs on a card": (
        one(P5, efa=interfaces((0, 0, "efa"), (0, 1, "efa-only"))),
        ".efa.interfaces",
        "takes one",
    ),
    "card that is not there": (one(efa={"ipCards": [1]}), ".efa.ipCards", "no card 1"),
    "spot hpc": (one(capacity="spot"), ".capacity", "use on-demand"),
    "block for hpc": (one(capacity=BLOCK), ".capacity", "use on-demand"),
    "empty reservation": (one(capacity={}), ".capacity", "exactly one"),
    "placement on a block": (
        one(P5, capacity=BLOCK, placementGroup={"existing": "pg"}),
        ".placementGroup",
        "Capacity Block",
    ),
    "new placement on a reservation": (
        one(P5, capacity={"reservation": RESERVATION}, placementGroup=True),
        ".placementGroup",
        "{existing: NAME}",
    ),
    "placement on vt1": (one("vt1.24xlarge", placementGroup=True), ".placementGroup", "cannot be in"),
    "shared placement in two zones": (
        cluster(
            group(P5, placementGroup={"shared": "k"}),
            group(P5, name="h", zone="apne1-az1", placementGroup={"shared": "k"}),
        ),
        "nodeGroups[1].zone",
        "is in apne1-az4, with g",
    ),
    "reserved label": (
        one(labels={"node-role.kubernetes.io/gpu": "x"}),
        '.labels["node-role.kubernetes.io/gpu"]',
        "reserved",
    ),
    "our own label": (one(labels={"eks-efa/node-group": "x"}), ".labels.eks-efa/node-group", "reserved"),
    "label with a space": (one(labels={"team": "a b"}), ".labels.team", "would reject"),
    "empty label": (one(labels={"team": ""}), ".labels.team", "1 to 63"),
    "label that ends in a newline": (one(labels={"team": "a\n"}), ".labels.team", "would reject"),
    "taint with no effect": (one(taints=["a=b"]), ".taints[0]", "a=b:NoSchedule"),
    "taint with a wrong effect": (one(taints=["a=b:NoShedule"]), ".taints[0].effect", "NoSchedule?"),
    "taint with two values": (one(taints=["a=b:NoSchedule", "a=c:NoSchedule"]), ".taints", "keep one"),
    "reserved tag": (one(tags={"kubernetes.io/cluster/x": "owned"}), ".tags", "reserved"),
    "GPUs that never arrive": (
        one(P5, gpu={"deviceListStrategy": "envvar"}),
        ".gpu.deviceListStrategy",
        "never reach",
    ),
    "CDI on AL2": (
        one(P5, os="al2", gpu={"deviceListStrategy": "cdi-cri"}),
        ".gpu.deviceListStrategy",
        "never reach",
    ),
    "gpu without a GPU": (one(TRN2, gpu={"timeSlicing": 2}), ".gpu", "no NVIDIA GPU"),
    "slicing with the plugin off": (
        one(P5, os="al2023", gpu={"timeSlicing": 2}, plugins={"nvidia": False}),
        ".gpu.timeSlicing",
        "turned off",
    ),
    "one bad mirror": (
        one(TRN2)
        | {"network": NO_NAT, "registries": {"public.ecr.aws": "r.example", "nvcr.io": "https://r"}},
        'registries["nvcr.io"]',
        "no https://",
    ),
    "eksctl's word": (one(volumeSize=500), ".volumeSize", "did you mean diskGib?"),
    "bare AMI": (one(image=AMI), ".image", "release or id"),
    "share of memory": (one(kubelet={"kubeReserved": {"memory": "10%"}}), ".kubelet.kubeReserved", "512Mi"),
    "all the CPUs": (one(kubelet={"systemReserved": {"cpu": 500}}), ".kubelet", "all the cpu"),
    "cloud-config": (
        one(os="al2023", script="#cloud-config\npackages: [x]"),
        ".script",
        "not a shell script",
    ),
    "bash on Windows": (windows(script="#!/bin/bash\ntrue"), ".script", "not PowerShell"),
    "one block for two types": (
        cluster(group(P5, capacity=BLOCK), group(TRN2, name="h", capacity=BLOCK)),
        "nodeGroups[1].instanceType",
        "for one type",
    ),
    "reservations of another region": (
        one(capacity={"reservationGroup": "arn:aws:resource-groups:us-west-2:111122223333:group/g"}),
        ".capacity.reservationGroup",
        "another region",
    ),
    "unknown plugin": (one(plugins={"nvida": False}), ".plugins.nvida", "did you mean nvidia?"),
    "plugin without its device": (one(plugins={"neuron": True}), ".plugins.neuron", "Trainium"),
    "pin of Bottlerocket's own plugin": (
        one(P5, plugins={"nvidia": {"version": "v0.19.3"}}),
        ".plugins.nvidia",
        "image.release",
    ),
    "old EFA plugin on p6": (
        one("p6-b200.48xlarge", plugins={"efa": {"version": "0.4.4"}}),
        ".plugins.efa.version",
        "use v0.5.10 or later",
    ),
    # NVIDIA's changelog: the first images for arm64 are v0.10.0's.
    "old NVIDIA plugin on arm": (
        one("g5g.xlarge", os="al2023", efa=False, plugins={"nvidia": {"version": "v0.9.0"}}),
        ".plugins.nvidia.version",
        "use v0.10.0 or later",
    ),
    "old plugin in a tag": (
        one(TRN2, plugins={"neuron": {"image": "r.example/neuron:2.19.16.0"}}),
        ".plugins.neuron.image",
        "too old for Trainium2",
    ),
    "tag that names no version": (
        one(plugins={"efa": {"image": "r.example/efa:latest"}}),
        ".plugins.efa.image",
        "add version",
    ),
    "public image without NAT": (
        one(TRN2) | {"network": NO_NAT},
        ".plugins.neuron",
        'registries["public.ecr.aws"]',
    ),
    "unknown registry": (cluster(registries={"nvcr.com": "r.example"}), 'registries["nvcr.com"]', "nvcr.io?"),
    "policy of another partition": (
        one(policies=["arn:aws-cn:iam::aws:policy/X"]),
        ".policies[0]",
        "arn:aws:",
    ),
    "session as an admin": (
        cluster(admins=["arn:aws:sts::111122223333:assumed-role/a/b"]),
        "admins[0]",
        "session",
    ),
    "private block on a public endpoint": (
        cluster(endpoint={"allowedCidrs": ["10.1.0.0/16"]}),
        "endpoint.allowedCidrs[0]",
        "public address",
    ),
    "block with host bits": (cluster(network={"cidr": "10.0.0.1/16"}), "network.cidr", "write 10.0.0.0/16"),
    "small VPC": (cluster(network={"cidr": "10.0.0.0/24"}), "network.cidr", "/16 to /21"),
    "VPC with one subnet": (
        cluster(network={"vpcId": "vpc-1", "subnetIds": ["subnet-1"]}),
        "network",
        "two zones",
    ),
    "Kubernetes' own namespace": (
        cluster(namespaces=["kube-system"]),
        "namespaces[0]",
        "Kubernetes reserves",
    ),
    "one namespace twice": (cluster(namespaces=["a", {"name": "a"}]), "namespaces[1]", "twice"),
    "EFA on Windows": (windows("g4dn.8xlarge", efa=True), ".efa", "CDI SDK"),
    "huge pages on Windows": (windows(hugepagesMib=2), ".hugepagesMib", "for Linux"),
    "Windows on arm": (windows(HPC7G), ".os", "use bottlerocket, al2023 or al2"),
    "Windows with shared GPUs": (windows("g4dn.12xlarge"), ".gpu.isolation", "sees all 4"),
    "Linux's gpu keys on Windows": (
        windows(gpu={"passDeviceSpecs": False}),
        ".gpu.passDeviceSpecs",
        "for Linux",
    ),
    "stock Windows on a GPU": (
        windows(image={"release": "1.35-2026.07.15"}),
        ".image.release",
        "no GPU driver",
    ),
    "baking without NAT": (
        windows() | {"network": NO_NAT, "registries": {"docker.io": "r.example"}},
        ".image",
        "image.id",
    ),
}

WARNINGS = {
    "AL2": (one(os="al2"), ".os", "has ended"),
    "volume that pods do not use": (one(P5, diskGib=500), ".diskGib", "local NVMe"),
    "own plugin on an isolating node": (one(P5, plugins={"nvidia": False}), ".gpu", "volume-mounts"),
    "no plugin to scale for": (
        one(size={"min": 0, "max": 2}, plugins={"efa": False}),
        ".plugins.efa",
        "scale from 0",
    ),
    "path for a script": (one(os="al2023", script="./setup.sh"), ".script", "no file of yours"),
    "tiny system nodes": (cluster(system={"instanceType": "t3.nano"}), "system.instanceType", "2 GiB"),
    "isolation off": (one(P5, gpu={"isolation": False}), ".gpu.isolation", "every GPU"),
    "extended support": (cluster(version="1.34"), "version", "charges extra"),
    "unknown version": (cluster(version=1.4), "version", '"1.40"'),
    "nodes that lag": (one(version="1.34"), ".version", "creates groups on 1.35 only"),
    "chart version for an image": (
        one(plugins={"efa": {"version": "v0.5.30"}}),
        ".plugins.efa.version",
        "Helm chart",
    ),
    "release with no build id": (one(image={"release": "1.64.0"}), ".image.release", "build id"),
    "FPGA": (one("f2.48xlarge"), ".instanceType", "no driver"),
    "private endpoint": (cluster(endpoint={"public": False}), "endpoint.public", "must reach the VPC"),
}

# Offered in the zone for these tests, whatever the snapshot says.
OFFERINGS = dict.fromkeys(("p6-b200.48xlarge", "vt1.24xlarge", "f2.48xlarge", "g5g.xlarge"), ("apne1-az4",))


def full(key):
    return f"nodeGroups[0]{key}" if key.startswith(".") else key


@pytest.mark.parametrize(("spec", "key", "words"), ERRORS.values(), ids=ERRORS)
def test_error(spec, key, words):
    (finding,) = findings_of(spec, offerings=OFFERINGS)
    assert finding.key == full(key)
    assert words in str(finding)
    assert finding.fix


@pytest.mark.parametrize(("spec", "key", "words"), WARNINGS.values(), ids=WARNINGS)
def test_warning(spec, key, words):
    assert findings_of(spec, offerings=OFFERINGS) == []
    (finding,) = (
        finding
        for finding in findings_of(spec, level="warning", offerings=OFFERINGS)
        if finding.key == full(key)
    )
    assert words in str(finding)


def test_every_invalid_value_is_reported_with_its_group():
    spec = cluster(group(name="a", sise=1), group(name="b", size="many"), "not a group", colour="red")
    assert {(finding.key, finding.group) for finding in findings_of(spec)} == {
        ("colour", None),
        ("nodeGroups[0].sise", "a"),
        ("nodeGroups[1].size", "b"),
        ("nodeGroups[2]", None),
    }


def test_every_error_of_a_valid_spec_is_reported_with_its_group():
    spec = cluster(
        group(name="a", zone="apne1-az1"), group("p5.48xlarg", name="b"), group("c5n.large", name="a")
    )
    assert {(finding.key, finding.group) for finding in findings_of(spec)} == {
        ("nodeGroups[0].zone", "a"),
        ("nodeGroups[1].instanceType", "b"),
        ("nodeGroups[2].instanceType", "a"),
        ("nodeGroups[2].name", "a"),
    }


def test_a_faulty_key_brings_no_findings_that_follow_from_its_default():
    assert [finding.key for finding in findings_of(one(os=["al2023"], script="true"))] == ["nodeGroups[0].os"]


def test_an_unknown_system_hides_no_finding_that_stands_without_it():
    found = findings_of(one(hugepagesMib=5, plugins={"x": True}, gpu={"isolation": False}, os="ubuntu"))
    assert {finding.path[2] for finding in found} == {"os", "hugepagesMib", "plugins", "gpu"}


def test_a_spec_that_was_dumped_means_the_same():
    spec = cluster(
        group(),
        group("g4dn.xlarge", name="w", os="windows"),
        network={"vpcId": "vpc-1", "subnetIds": ["subnet-1", "subnet-2"]},
    )
    assert findings_of(ClusterSpec.model_validate(spec).model_dump()) == []


def test_a_missing_version_is_not_held_against_the_nodes():
    assert [finding.key for finding in findings_of(one(version="1.35") | {"version": None})] == ["version"]


def test_bottlerocket_before_efa():
    assert "supports EFA from 1.28.0" in str(findings_of(one(image={"release": "1.27.0-0123abcd"}))[0])
