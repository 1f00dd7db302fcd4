"""The manifests of docs/tools.md."""

import re

import pytest

from tests.adapt.helpers import EFA, QUEUE_LABEL, adapted, limits_of, pod_specs, variables_of
from tests.helpers import ROOT

_SAMPLES = re.findall(
    r"^```yaml other\n(.*?)^```", (ROOT / "docs/tools.md").read_text(), re.DOTALL | re.MULTILINE
)
RECIPES = {kind[1]: text for text in _SAMPLES if (kind := re.search(r"^kind: (\w+)", text, re.MULTILINE))}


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
