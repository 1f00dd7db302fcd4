"""The real scheduler places the pods of an adapted Ray cluster."""

import pytest

from eks_efa.description import read_outputs
from sandbox.processes import wait_for
from tests.adapt.helpers import adapted, manifest, pod, ray_cluster
from tests.helpers import P5, cluster, group


@pytest.fixture(scope="module")
def templates(deployed, _world):
    with deployed(cluster(group(P5, name="gpu", size=4))) as stack:
        _world.kubelets.settle()
        original = manifest("ray.io/v1", "RayCluster", **ray_cluster(pod({"cpu": 2, "memory": "8Gi"}), pod()))
        (fitted,) = adapted(original, namespace=None, cluster=read_outputs(stack.outputs())).objects
        (workers,) = fitted["spec"]["workerGroupSpecs"]
        yield {"head": fitted["spec"]["headGroupSpec"]["template"], "worker": workers["template"]}


@pytest.mark.parametrize("order", [("head", "worker"), ("worker", "head")], ids="-".join)
def test_a_head_shares_a_workers_node_while_others_are_idle(templates, world, order):
    api, pods, nodes = world.api, [], set()
    for role in order:
        metadata = templates[role]["metadata"] | {"name": role, "namespace": "default"}
        pods.append(templates[role] | {"apiVersion": "v1", "kind": "Pod", "metadata": metadata})
        api.apply(pods[-1])
        nodes.add(wait_for(f"a node for the {role}", lambda: api.get(pods[-1])["spec"].get("nodeName")))
    for each in pods:
        api.delete_and_wait(each)

    assert len(nodes) == 1
