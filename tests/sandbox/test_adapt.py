"""The real API server judges what `adapt` prints, in the namespaces that the stack makes."""

import pytest

from eks_efa.plan.cluster.namespaces import namespace_manifests
from eks_efa.spec import Namespace
from sandbox.kubernetes.api import Rejected
from sandbox.processes import wait_for
from sandbox.reset import Snapshot
from tests.adapt.helpers import MENDED, NAMESPACES, NEEDY, RECIPES, adapted, job, pod, pod_specs


@pytest.fixture(scope="module")
def refusal(_world):
    """Gives the API server's reason to refuse a pod spec, or None."""

    def refusal(spec, namespace="team"):
        metadata = {"name": "pod", "namespace": namespace}
        try:
            _world.api.apply(
                {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}, dry_run=True
            )
        except Rejected as error:
            return str(error)
        return None

    before = Snapshot(_world)
    for each in NAMESPACES:
        namespace = Namespace.model_validate({"name": each} if isinstance(each, str) else each)
        for manifest in namespace_manifests(namespace):
            _world.api.apply(manifest)
        account = {"name": "default", "namespace": namespace.name}
        _world.api.apply({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": account})
    wait_for("the stack's policy to take effect", lambda: refusal(MENDED["all-gpus"]))
    yield refusal
    before.restore()


@pytest.mark.parametrize("name", MENDED)
def test_a_pod_that_was_refused_is_admitted(refusal, name):
    result = adapted(job(MENDED[name]))
    assert "violates PodSecurity" in refusal(MENDED[name]) or name == "all-gpus"
    assert (refusal(result.pod), result.todos) == (None, "")


@pytest.mark.parametrize("need", NEEDY)
def test_a_pod_that_is_still_refused_has_a_todo_that_says_why(refusal, need):
    result = adapted(job(NEEDY[need]))
    assert "violates PodSecurity" in refusal(result.pod)
    assert need in result.todos


def test_a_restricted_namespace_needs_only_a_user(refusal):
    assert "runAsUser" in adapted(job(), namespace="strict").todos
    result = adapted(job(MENDED["privileged"] | {"securityContext": {"runAsUser": 1000}}), namespace="strict")
    assert "violates PodSecurity" in refusal(pod(), "strict")
    assert (refusal(result.pod, "strict"), result.todos) == (None, "")


@pytest.mark.parametrize("kind", RECIPES)
def test_the_manuals_pods_are_admitted(refusal, kind):
    assert {refusal(spec) for spec in pod_specs(adapted(RECIPES[kind]).objects)} == {None}
