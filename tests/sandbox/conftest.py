from contextlib import contextmanager

import pytest

from eks_efa.testing import Account
from sandbox.aws.eks_rules import LOG_GROUP
from sandbox.reset import Snapshot
from sandbox.world import start
from tests.helpers import REGION, ROOT, STACKS


@pytest.fixture(scope="package")  # An idle control plane would slow the tests that follow.
def _world():
    with start() as started:
        yield started


@pytest.fixture
def world(_world):
    """The sandbox. Its account is a new one, unless a shared deployment is up."""
    if not _world.cloud.resources:
        _world.cloud.account = Account()
    _world.cloud.events.clear()
    return _world


@contextmanager
def _stacks(world):
    """Makes stacks, and afterwards removes all that was created.

    A stack with `destroy=True` is first destroyed by the engine, which must leave nothing of it. That is the
    default for the stacks in `stacks/`.
    """
    to_destroy, before = [], Snapshot(world)
    daemon_sets = world.object_ids("apps/v1", "DaemonSet")

    def make(name="test", spec=None, project=ROOT, destroy=None, **options):
        stack = world.stack(name, project, **options)
        if spec:
            stack.configure({"aws:region": REGION, "eks-efa:cluster": spec})
        if destroy or (destroy is None and project == ROOT and name in STACKS):
            to_destroy.append(stack)
        return stack

    try:
        yield make
        for stack in to_destroy:
            stack.destroy()
        if to_destroy:
            logs = {group.outputs["id"] for group in world.cloud.all(LOG_GROUP)}  # They are kept.
            assert world.cloud.resources.keys() - logs == before.aws_ids - logs
            assert world.object_ids("apps/v1", "DaemonSet") == daemon_sets
    finally:
        before.restore()


@pytest.fixture
def new_stack(world):
    with _stacks(world) as make:
        yield make


@pytest.fixture(scope="package")
def deployed(_world):
    """For a deployment that a module's tests share: `with deployed(spec) as stack: yield stack`."""

    @contextmanager
    def deploy(spec=None, account=None, **options):
        _world.cloud.account = account or Account()
        with _stacks(_world) as make:
            stack = make(spec=spec, **options)
            stack.up()
            yield stack

    return deploy
