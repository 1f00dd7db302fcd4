"""One cluster of real kubelets for all of a worker's tests. Each test gets it healthy and with no jobs."""

import pytest

from eks_efa.testing import Account
from sandbox.world import start
from tests.helpers import REGION, TRN2, ZONE, group
from tests.helpers import cluster as cluster_spec
from tests.pods.cluster import EDITOR, Cluster

GROUPS = (
    group("hpc7g.4xlarge", name="mpi", size=3),
    group("p4d.24xlarge", name="gpu", os="al2023", size=4),
    group(TRN2, name="trn"),
)
SPEC = cluster_spec(
    *GROUPS,
    name="pods",
    system={"size": 1},
    namespaces=[{"name": "team", "editors": [EDITOR]}, {"name": "strict", "podSecurity": "restricted"}],
    storage={
        "data": {
            "lustre": {"zone": ZONE, "sizeGib": 1200, "deletionProtection": False},
            "namespaces": ["team", "strict"],
        }
    },
    operators={"jobset": True},
    metrics={"exporters": {"efa": True}},
    suppress=["zone-not-offered-in-catalog"],
)
# Five heartbeats. Kubernetes' own 50 seconds would be most of a test that kills a node.
NODE_GRACE_SECONDS = 20


@pytest.fixture(scope="session")
def _cluster():
    with start(fast=False, pods=True, node_grace_seconds=NODE_GRACE_SECONDS) as world:
        world.cloud.account = Account(offerings={spec["instanceType"]: (ZONE,) for spec in GROUPS})
        world.nodes.max_nodes = 1 + sum(spec["size"] for spec in GROUPS)
        stack = world.stack("test")
        stack.configure({"aws:region": REGION, "eks-efa:cluster": SPEC})
        stack.up()
        yield Cluster(world, stack)
        # Each test's reset revives the nodes, which would hide a crash.
        assert [log.name for log in world.nodes.logs.iterdir() if b"\npanic: " in log.read_bytes()] == []


@pytest.fixture
def cluster(_cluster, request):
    _cluster.reset()
    failures = request.session.testsfailed
    yield _cluster
    if request.session.testsfailed > failures:
        print(_cluster.describe())
