"""The shipped stack that scales from zero, against the real API server.

Cluster Autoscaler itself does not run here.
"""

import pytest

from eks_efa.plan.quantities import amount
from tests.helpers import ROOT

STACK = "hpc7g-scale"
NODE_GROUP = "aws:eks/nodeGroup:NodeGroup"
TEMPLATE = "k8s.io/cluster-autoscaler/node-template/"

# What the autoscaler calls with our flags, from its source at 1.32.7 to 1.36.1, as `resource.group`.
WATCHED = {
    "utils/kubernetes/listers.go": "nodes pods replicationcontrollers poddisruptionbudgets.policy jobs.batch "
    "daemonsets.apps replicasets.apps statefulsets.apps",
    "simulator/dynamicresources": "deviceclasses.resource.k8s.io resourceclaims.resource.k8s.io "
    "resourceslices.resource.k8s.io",
    "the scheduler's plugins": "namespaces services persistentvolumes persistentvolumeclaims "
    "csidrivers.storage.k8s.io csinodes.storage.k8s.io csistoragecapacities.storage.k8s.io "
    "storageclasses.storage.k8s.io volumeattachments.storage.k8s.io",
}
STATUS = {"namespace": "kube-system", "name": "cluster-autoscaler-status"}
LEASE = {"namespace": "kube-system", "name": "cluster-autoscaler"}
CALLS = [
    *(
        (verb, resource, {})
        for text in WATCHED.values()
        for resource in text.split()
        for verb in ("list", "watch")
    ),
    ("get", "nodes", {}),  # utils/taints
    ("update", "nodes", {}),
    ("get", "pods", {"namespace": "a"}),  # core/scaledown/actuation/drain.go
    ("create", "pods", {"namespace": "a", "subresource": "eviction"}),
    ("create", "events", {"namespace": "a"}),  # utils/kubernetes/factory.go
    ("patch", "events", {"namespace": "a"}),
    ("create", "configmaps", {"namespace": "kube-system"}),  # clusterstate/utils/status.go
    *((verb, "configmaps", STATUS) for verb in ("get", "update", "delete")),
    ("create", "leases.coordination.k8s.io", {"namespace": "kube-system"}),  # main.go
    *((verb, "leases.coordination.k8s.io", LEASE) for verb in ("get", "update")),
]
NEVER = [
    ("get", "secrets", {"namespace": "kube-system"}),
    ("create", "pods", {"namespace": "kube-system"}),
    ("delete", "pods", {"namespace": "a"}),
    ("get", "configmaps", {"namespace": "a"}),
    ("update", "configmaps", {"namespace": "kube-system", "name": "coredns"}),
    ("update", "leases.coordination.k8s.io", {"namespace": "kube-system", "name": "kube-scheduler"}),
]


@pytest.fixture(scope="module")
def stack(deployed):
    with deployed(name=STACK) as made:
        yield made


def autoscaler_pod(world):
    world.kubelets.settle()
    (pod,) = (pod for pod in world.api.all("v1", "Pod") if "cluster-autoscaler" in pod["metadata"]["name"])
    return pod


def may(world, account, verb, resource, where):
    name, _, group = resource.partition(".")
    spec = {
        "user": f"system:serviceaccount:kube-system:{account}",
        "resourceAttributes": {"verb": verb, "resource": name, "group": group, **where},
    }
    review = {"apiVersion": "authorization.k8s.io/v1", "kind": "SubjectAccessReview", "spec": spec}
    answer = world.api.request("POST", "/apis/authorization.k8s.io/v1/subjectaccessreviews", review)
    return answer["status"]["allowed"]


def test_it_starts_with_no_node_but_the_system_groups_where_the_autoscaler_runs(stack, world):
    assert autoscaler_pod(world)["spec"]["nodeName"].startswith("system-")
    assert {node["metadata"]["labels"]["eks-efa/node-group"] for node in world.api.all("v1", "Node")} == {
        "system"
    }
    urns = (resource["urn"].split("::", 2)[2] for resource in stack.state())
    ours = sorted(urn for urn in urns if urn.startswith("eks-efa:") and "eks:index:Cluster$" not in urn)
    assert ours == (ROOT / "tests/golden" / STACK / "urns.txt").read_text().splitlines()


def test_its_account_may_do_all_that_its_source_does_and_little_more(stack, world):
    account = autoscaler_pod(world)["spec"]["serviceAccountName"]

    assert [call for call in CALLS if not may(world, account, *call)] == []
    assert [call for call in NEVER if may(world, account, *call)] == []


def test_a_node_is_what_the_tags_promised_and_an_update_keeps_it(stack, world):
    (group,) = (
        node_group
        for node_group in world.cloud.all(NODE_GROUP)
        if node_group.inputs["scalingConfig"]["maxSize"] == 64
    )
    for values in (group.inputs, group.outputs):  # As the autoscaler would.
        values["scalingConfig"] = values["scalingConfig"] | {"desiredSize": 2}
    world.kubelets.settle()
    name = world.schedule("scaled", stack.outputs()["nodeGroups"]["mpi"]["job"])
    (node,) = (node for node in world.api.all("v1", "Node") if node["metadata"]["name"] == name)
    tags = {
        tag.inputs["tag"]["key"]: tag.inputs["tag"]["value"]
        for tag in world.cloud.all("aws:autoscaling/tag:Tag")
    }

    def promised(kind):
        prefix = f"{TEMPLATE}{kind}/"
        return {key.removeprefix(prefix): value for key, value in tags.items() if key.startswith(prefix)}

    assert promised("label").items() <= node["metadata"]["labels"].items()
    assert promised("taint") == {
        taint["key"]: f"{taint['value']}:{taint['effect']}" for taint in node["spec"]["taints"]
    }
    offered = node["status"]["allocatable"]
    assert offered.keys() - promised("resources").keys() == {"pods"}
    for resource in ("vpc.amazonaws.com/efa", "hugepages-2Mi"):
        assert amount(promised("resources")[resource]) == amount(offered[resource])
    assert stack.preview() == []
