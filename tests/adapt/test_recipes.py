"""The manifests of docs/tools.md."""

import pytest
import yaml

from tests.adapt.helpers import (
    EFA,
    GPU,
    QUEUE_LABEL,
    RECIPES,
    SAMPLES,
    adapted,
    job,
    limits_of,
    pod_specs,
    variables_of,
)


@pytest.mark.parametrize(
    ("kind", "efas"),
    [("RayJob", [None, "32", None]), ("LeaderWorkerSet", ["32"]), ("TrainingRuntime", ["32"])],
)
def test_a_recipe_is_queued_with_every_efa_and_no_todo(kind, efas):
    result = adapted(RECIPES[kind])
    specs = pod_specs(result.objects)
    assert result.todos == ""
    assert result.objects[-1]["metadata"]["labels"] == {QUEUE_LABEL: "eks-efa"}
    assert [limits_of(spec).get(EFA) for spec in specs] == efas
    assert [variables_of(spec).get("NCCL_NET") for spec in specs] == [each and "Libfabric" for each in efas]


def test_skypilots_pods_get_what_an_adapted_worker_gets():
    (ours,), worker = pod_specs(yaml.safe_load(SAMPLES[-1])), adapted(job()).pod
    assert limits_of(ours) | {GPU: "8"} == limits_of(worker)
    assert variables_of(ours) == variables_of(worker)
