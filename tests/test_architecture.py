"""docs/architecture.md names modules that exist, and its sample add-on works."""

import re

from pydantic import create_model

from eks_efa.plan.addons import ADDONS
from eks_efa.resources.cluster import planning
from eks_efa.spec import ClusterSpec
from tests.helpers import ROOT

PAGE = (ROOT / "docs/architecture.md").read_text()


def test_the_sample_add_on_deploys(monkeypatch):
    names = {}
    for text in re.findall(r"^```py\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE):
        exec(text, names)
    with_key = create_model("ClusterSpec", __base__=ClusterSpec, priority=(names["Priority"] | None, None))
    monkeypatch.setattr(planning, "ClusterSpec", with_key)
    monkeypatch.setitem(ADDONS, "priority", names["ADDON"])

    names["test_the_class_is_deployed"]()


def test_its_paths_exist():
    paths = re.findall(r"`(\w+/[\w/.]*)`", PAGE)
    assert paths
    assert [
        path for path in paths if not any((at / path).exists() for at in (ROOT, ROOT / "components/eks_efa"))
    ] == []
