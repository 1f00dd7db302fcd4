"""The autoscaler finds the groups that it should, knows their nodes in advance, and can touch no others."""

import json
from fnmatch import fnmatchcase

import pytest

from eks_efa import EfaCluster, EfaNodeGroup
from eks_efa.plan.changes import changes
from eks_efa.plan.quantities import amount
from eks_efa.testing import run
from tests.helpers import AMI, HPC7G, P5, REGION, TRN2, ZONE, cluster, deploy, findings_of, group, plan_of

RANGE = {"min": 0, "max": 8}
TAINT = {"taints": ["workload=mpi:NoSchedule"]}
ACCELERATOR = "k8s.amazonaws.com/accelerator"
GIB = 2**30


def planned(instance_type=HPC7G, *, autoscaler=True, **keys):
    spec = cluster(group(instance_type, **{"size": RANGE} | keys), autoscaler=autoscaler)
    return plan_of(spec, offerings={instance_type: (ZONE,)})


def template(plan, kind):
    """As the autoscaler reads tags: by what follows its prefix, wherever in the key that is."""
    marker = f"k8s.io/cluster-autoscaler/node-template/{kind}/"
    tags = plan.groups[0].node_template_tags
    return [(key.split(marker)[1], value) for key, value in tags.items() if marker in key]


def container_of(made):
    return made.one("Deployment", "autoscaler_deployment").inputs["spec"]["template"]["spec"]["containers"][0]


def warnings_of(spec):
    return [(finding.id, finding.key) for finding in findings_of(spec, level="warning")]


@pytest.fixture(scope="module")
def made():
    groups = [group(name="range", size=RANGE), group(P5, name="parked", size=0), group(name="fixed")]
    return deploy(cluster(*groups, name="c", autoscaler={"scaleDownAfter": "1h30m"}))


def tags_by_group(made, cluster_name="c"):
    """Each Auto Scaling group's tags: EKS's own, which every managed group gets, and ours."""
    eks = ("k8s.io/cluster-autoscaler/enabled", f"k8s.io/cluster-autoscaler/{cluster_name}")
    found = {}
    for node_group in made.all("NodeGroup"):
        name = node_group.outputs["resources"][0]["autoscalingGroups"][0]["name"]
        ours = [tag.inputs["tag"] for tag in made.all("Tag") if tag.inputs["autoscalingGroupName"] == name]
        tags = dict.fromkeys(eks, "true") | {"eks:cluster-name": cluster_name}
        found[node_group.name.removeprefix("efa_")] = tags | {tag["key"]: tag["value"] for tag in ours}
    return found


def discovered(made):
    (flag,) = (word for word in container_of(made)["args"] if "auto-discovery" in word)
    wanted = set(flag.partition("asg:tag=")[2].split(","))
    return {name for name, tags in tags_by_group(made).items() if wanted <= tags.keys()}


def test_only_groups_with_a_range_are_discovered(made):
    assert tags_by_group(made).keys() == {"range", "parked", "fixed", "system"}
    assert discovered(made) == {"range"}


def test_a_standalone_group_of_the_cluster_is_discovered_too():
    def program():
        ours = EfaCluster("efa", cluster(group(), name="c", autoscaler=True))
        subnet = ours.network.node_subnet_ids[ZONE]
        EfaNodeGroup("extra", {"instanceType": HPC7G, "size": RANGE}, cluster=ours, subnet_id=subnet)

    assert discovered(run(program, region=REGION)) == {"extra"}


def test_the_role_resizes_only_this_clusters_groups_with_a_range(made):
    statements = json.loads(made.one("RolePolicy", "kube-system/cluster-autoscaler").inputs["policy"])[
        "Statement"
    ]

    def may(action, tags, region=REGION):
        arn = f"arn:aws:autoscaling:{region}:111122223333:autoScalingGroup:1a2b:autoScalingGroupName/eks-g"
        return any(
            action in statement["Action"]
            and fnmatchcase(arn, statement["Resource"])
            and all(
                tags.get(key.removeprefix("aws:ResourceTag/")) == value
                for key, value in statement.get("Condition", {}).get("StringEquals", {}).items()
            )
            for statement in statements
        )

    writes = {
        action for statement in statements for action in statement["Action"] if ":Describe" not in action
    }
    assert writes - {"ec2:GetInstanceTypesFromInstanceRequirements"} == {
        "autoscaling:SetDesiredCapacity",
        "autoscaling:TerminateInstanceInAutoScalingGroup",
    }
    for action in (statement for statement in writes if statement.startswith("autoscaling:")):
        assert [name for name, tags in tags_by_group(made).items() if may(action, tags)] == ["range"]
        assert not may(action, tags_by_group(made, "other")["range"])
        assert not may(action, tags_by_group(made)["range"], region="us-west-2")


def test_it_runs_on_the_system_group_under_its_role_with_coredns_beside_it(made):
    deployment = made.one("Deployment", "autoscaler_deployment")
    pod, association = deployment.inputs["spec"]["template"]["spec"], made.one("PodIdentityAssociation")
    dns = json.loads(made.one("Addon", "coredns").inputs["configurationValues"])

    assert pod["nodeSelector"] == dns["nodeSelector"] == {"eks-efa/node-group": "system"}
    assert association.inputs["serviceAccount"] == pod["serviceAccountName"]
    assert association.urn in deployment.depends_on  # EKS gives credentials only to pods made after it.
    assert container_of(made)["env"] == [{"name": "AWS_REGION", "value": REGION}]
    assert "--scale-down-unneeded-time=1h30m" in container_of(made)["args"]


def test_neurons_scheduler_moves_to_the_system_group_which_must_be_x86():
    spec = cluster(group(TRN2, size=RANGE, plugins={"neuronScheduler": True}), autoscaler=True)
    (scheduler,) = (plugin for plugin in plan_of(spec).groups[0].plugins if plugin.key == "neuronScheduler")

    assert scheduler.workload["spec"]["template"]["spec"]["nodeSelector"]["eks-efa/node-group"] == "system"
    assert [finding.id for finding in findings_of(spec | {"system": {"instanceType": "m7g.large"}})] == [
        "system-type-arm64"
    ]


@pytest.mark.parametrize("version", ["1.32", "1.33", "1.34", "1.35", "1.36", "1.37"])
def test_the_image_follows_the_clusters_version(version):
    (addon,) = plan_of(cluster(autoscaler=True, version=version)).addon_plans["autoscaler"]
    image = addon.objects["deployment"]["spec"]["template"]["spec"]["containers"][0]["image"]
    assert image.startswith(f"registry.k8s.io/autoscaling/cluster-autoscaler:v{version}.")


def test_without_nat_it_gets_its_endpoint_and_asks_for_its_mirror():
    spec = cluster(group(size=RANGE), autoscaler=True, network={"egress": "endpoints"})
    (error,) = findings_of(spec)
    assert (error.id, error.key) == ("registry-required", "autoscaler")

    made = deploy(spec | {"registries": {"registry.k8s.io": "mirror.example.com/k8s"}})

    assert container_of(made)["image"].startswith("mirror.example.com/k8s/autoscaling/cluster-autoscaler:")
    assert f"com.amazonaws.{REGION}.autoscaling" in [
        endpoint.inputs["serviceName"] for endpoint in made.all("VpcEndpoint")
    ]


def test_its_role_is_in_the_regions_partition():
    (addon,) = plan_of(cluster(autoscaler=True), region="us-gov-west-1").addon_plans["autoscaler"]
    arns = [
        str(statement["Resource"]) for statement in addon.roles[0].statements if statement["Resource"] != "*"
    ]
    assert {arn.split(":")[1] for arn in arns} == {"aws-us-gov"}


@pytest.mark.parametrize(
    ("instance_type", "keys", "devices"),
    [
        (HPC7G, {}, {"vpc.amazonaws.com/efa": "1", "hugepages-2Mi": "14080Mi"}),
        ("trn1.32xlarge", {}, {"aws.amazon.com/neuroncore": "32"}),
        ("inf1.24xlarge", {}, {"aws.amazon.com/neuroncore": "64"}),
        (P5, {}, {"vpc.amazonaws.com/efa": "32", "nvidia.com/gpu": "8"}),
        (P5, {"gpu": {"timeSlicing": 4}}, {"nvidia.com/gpu.shared": "32", "nvidia.com/gpu": "0"}),
        (TRN2, {}, {"aws.amazon.com/neuron": "16", "aws.amazon.com/neuroncore": "64", "nvidia.com/gpu": "0"}),
    ],
)
def test_an_empty_group_offers_what_its_nodes_will(instance_type, keys, devices):
    plan = planned(instance_type, **keys)
    resources, job = dict(template(plan, "resources")), plan.groups[0].job

    assert devices.items() <= resources.items()
    assert all(amount(resources[name]) >= amount(wants) for name, wants in job["resources"]["limits"].items())
    assert job["nodeSelector"].items() <= dict(template(plan, "label")).items()
    assert dict(template(plan, "label"))["topology.k8s.aws/zone-id"] == ZONE


@pytest.mark.parametrize(
    ("instance_type", "keys", "resource", "least", "most"),
    [
        pytest.param(HPC7G, {}, "memory", 100 * GIB, (128 - 13.75) * GIB, id="memory less huge pages"),
        pytest.param(HPC7G, {"diskGib": 500}, "ephemeral-storage", 400 * GIB, 500 * GIB, id="EBS"),
        pytest.param(P5, {}, "ephemeral-storage", 25e12, 8 * 3.8e12, id="eight local disks"),
        pytest.param(HPC7G, {"kubelet": {"kubeReserved": {"cpu": "4"}}}, "cpu", 59, 60, id="reserved CPUs"),
    ],
)
def test_an_empty_group_offers_its_cpus_memory_and_disk(instance_type, keys, resource, least, most):
    assert least <= amount(dict(template(planned(instance_type, **keys), "resources"))[resource]) <= most


@pytest.mark.parametrize("autoscaler", [True, False])
def test_every_effect_of_a_taint_is_tagged(autoscaler):
    key = "k" * 63
    taints = [f"{key}=b:{effect}" for effect in ("NoSchedule", "NoExecute", "PreferNoSchedule")]
    plan = planned(autoscaler=autoscaler, taints=taints)

    assert sorted(f"{key}={value}" for key, value in template(plan, "taint")) == sorted(taints)
    assert max(map(len, plan.groups[0].node_template_tags)) <= 128


def test_a_second_effect_adds_a_tag_and_leaves_the_first_as_it_was():
    made = deploy(cluster(group(size=RANGE, taints=["a=b:NoSchedule", "a=b:NoExecute"])))
    assert {tag.name: tag.inputs["tag"]["value"] for tag in made.all("Tag") if "taint" in tag.name} == {
        "efa_g_taint/a": "b:NoSchedule",
        "efa_g_NoExecute/taint/a": "b:NoExecute",
    }


@pytest.mark.parametrize(
    ("instance_type", "keys", "label"),
    [
        pytest.param("g4dn.xlarge", {"efa": False, "os": "al2023"}, "nvidia-t4", id="GPU"),
        pytest.param(P5, {"gpu": {"timeSlicing": {"replicas": 2, "renameByDefault": False}}}, "nvidia-h100"),
        pytest.param(P5, {"labels": {ACCELERATOR: "mine"}}, "mine", id="the user's own"),
        pytest.param(P5, {"size": 2}, None, id="fixed size"),
        # With the label, each of these would count as unready for ever.
        pytest.param(TRN2, {}, None, id="Neuron"),
        pytest.param("g4dn.xlarge", {"os": "windows"}, None, id="DirectX"),
        pytest.param(P5, {"gpu": {"timeSlicing": 2}}, None, id="renamed shares"),
        pytest.param(P5, {"plugins": {"nvidia": False}}, None, id="no plugin"),
    ],
)
def test_the_accelerator_label_is_on_groups_that_will_offer_gpus(instance_type, keys, label):
    plan = planned(instance_type, autoscaler=False, **keys)
    assert plan.groups[0].labels.get(ACCELERATOR) == dict(template(plan, "label")).get(ACCELERATOR) == label


@pytest.mark.parametrize("keys", [{}, {"os": "al2023", "image": {"id": AMI}}, {"image": {"id": AMI}}])
def test_neither_the_label_nor_the_autoscaler_restarts_a_node(keys):
    fixed = cluster(group(P5, **keys), name="c")
    scaled = cluster(group(P5, size=RANGE, **keys), name="c", autoscaler=True)
    before, after = deploy(fixed), deploy(scaled)

    assert after.one("NodeGroup", "g").inputs["labels"][ACCELERATOR] == "nvidia-h100"
    assert after.one("LaunchTemplate", "g").inputs == before.one("LaunchTemplate", "g").inputs
    assert {change.effect for change in changes(plan_of(fixed), plan_of(scaled))} == {"updates in place"}


@pytest.mark.parametrize(
    ("keys", "autoscaler", "expected"),
    [
        (TAINT, True, []),
        ({"instanceType": P5}, True, []),
        ({}, True, [("autoscaled-untainted", "nodeGroups[0].taints")]),
        ({"taints": ["a=b:PreferNoSchedule"]}, True, [("autoscaled-untainted", "nodeGroups[0].taints")]),
        (TAINT, False, [("no-autoscaler", "nodeGroups[0].size")]),
        ({"suppress": "no-autoscaler"}, False, []),
        ({"size": 0}, True, []),  # A separate EfaNodeGroup may have a range.
        (
            {"instanceType": TRN2, "labels": {ACCELERATOR: "trn"}},
            True,
            [("accelerator-label", f'nodeGroups[0].labels["{ACCELERATOR}"]')],
        ),
    ],
)
def test_warnings(keys, autoscaler, expected):
    assert warnings_of(cluster(group(size=RANGE) | keys, autoscaler=autoscaler)) == expected


@pytest.mark.parametrize("duration", ["10", "0m", "1d", "30s2m", "", "-5m", "10m --v=9"])
def test_a_bad_duration_is_refused(duration):
    (error,) = findings_of(cluster(autoscaler={"scaleDownAfter": duration}))
    assert error.key == "autoscaler.scaleDownAfter"


def test_removing_it_says_that_groups_stop_scaling():
    (change,) = changes(planned(), planned(autoscaler=False))
    assert (change.keys, change.effect) == (("autoscaler",), "updates in place")
    assert "stop scaling" in change.notes[0]
