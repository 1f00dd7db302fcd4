import pytest

from eks_efa.testing import Account
from sandbox.world import start
from tests.helpers import REGION, ROOT


@pytest.fixture(scope="session")
def _world():
    with start() as started:
        yield started


@pytest.fixture
def world(_world):
    _world.cloud.account = Account()
    _world.cloud.events.clear()
    return _world


@pytest.fixture
def new_stack(world):
    """Makes stacks, and afterwards destroys them and checks that nothing is left."""
    stacks = []

    def make(name="test", spec=None, project=ROOT, **options):
        stacks.append(stack := world.stack(name, project, **options))
        if spec:
            stack.configure({"aws:region": REGION, "eks-efa:cluster": spec})
        return stack

    yield make
    try:
        for stack in stacks:
            stack.destroy()
        assert world.cloud.resources == {}
        assert world.api.all("apps/v1", "DaemonSet") == []
    finally:
        world.cloud.resources.clear()
        world.kubelets.sync()
