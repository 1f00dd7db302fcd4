"""What `--against` says of edits to a group's capacity, version and updates."""

from dataclasses import replace

import pytest

from eks_efa.plan.changes import changes
from eks_efa.plan.group.node import CpuOptions
from tests.blocks import A, B
from tests.helpers import P5, cluster, group, plan_of

IN_PLACE, RESTARTS, REPLACES = "updates in place", "restarts nodes", "replaces the group"


def change(old, new):
    (found,) = changes(*(plan_of(cluster(group(P5, **keys))) for keys in (old, new)))
    return found


def blocks(*entries, **keys):
    return {"capacity": {"blocks": list(entries)}} | keys


@pytest.mark.parametrize(
    ("old", "new", "effect", "ends_jobs"),
    [
        pytest.param({"capacity": {"block": A}}, blocks(A, B), IN_PLACE, False, id="block to blocks"),
        pytest.param(blocks(A), {"capacity": {"block": A}}, IN_PLACE, False, id="blocks to block"),
        pytest.param(blocks(A), blocks(B, A), IN_PLACE, False, id="add"),
        pytest.param(blocks(A), blocks(A, {"id": B, "size": 1}), IN_PLACE, False, id="add a smaller one"),
        pytest.param(blocks(A), blocks({"id": A, "size": 4}), IN_PLACE, False, id="grow"),
        pytest.param(blocks(A, B), blocks({"id": A, "size": 1}, B), IN_PLACE, True, id="shrink one"),
        pytest.param(blocks(A, B), blocks(B), IN_PLACE, True, id="remove"),
        pytest.param(blocks(A), blocks(B), REPLACES, True, id="swap"),
        pytest.param({"capacity": {"block": A}}, {"capacity": {"block": B}}, REPLACES, True, id="swap block"),
        pytest.param({}, blocks(A), REPLACES, True, id="from on demand"),
        pytest.param(blocks(A), blocks(A, B, diskGib=300), REPLACES, True, id="a restart"),
        pytest.param(
            blocks(A, version="1.34"), blocks(A, B, version="1.34"), "is refused by EKS", True, id="lags"
        ),
        pytest.param(
            {}, {"update": {"strategy": "minimal", "maxUnavailable": 4}}, IN_PLACE, False, id="update"
        ),
    ],
)
def test_effects(old, new, effect, ends_jobs):
    found = change(old, new)
    assert (found.effect, found.ends_jobs) == (effect, ends_jobs)


@pytest.mark.parametrize(
    ("old", "new", "words", "is_noted"),
    [
        ({"version": "1.34"}, {"version": "1.34", "diskGib": 300}, "refuse the pin", True),
        ({"version": "1.35"}, {"version": "1.35", "diskGib": 300}, "refuse the pin", False),
        ({"version": "1.33"}, {"version": "1.34"}, "refuse the pin", False),
        ({}, {"version": "1.35"}, "already run 1.35", True),
        ({}, {"diskGib": 300, "update": {"strategy": "minimal"}}, "before the new `update`", True),
        ({"capacity": {"block": A}}, {"capacity": {"block": B}}, "has not started", True),
    ],
)
def test_notes(old, new, words, is_noted):
    assert any(words in note for note in change(old, new).notes) == is_noted


def test_whatever_reaches_the_template_is_compared():
    old = plan_of(cluster(group(P5)))
    (before,) = old.groups
    node = replace(
        before.node, cpu_options=CpuOptions(96, 1), context=old.context._replace(disk_key="arn:key")
    )

    (found,) = changes(old, old._replace(groups=(before._replace(node=node),)))

    assert (found.effect, found.causes) == (RESTARTS, ("CPU options", "volumes"))
