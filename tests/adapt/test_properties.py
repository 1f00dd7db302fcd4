"""What holds for any manifest."""

import contextlib
import copy
import re
from pathlib import Path

import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from eks_efa.findings import Refusal
from eks_efa.yaml_file import parse_documents
from eks_efa.yaml_file.rewrite import rewrite
from tests.adapt.helpers import (
    EFA,
    GPU,
    GROUP_LABEL,
    GROUPS,
    MENDED,
    NEEDY,
    NEURON,
    PAGES,
    adapted,
    job,
    manifest,
    mpi_job,
    pod,
    ray_cluster,
)

SETTINGS = settings(max_examples=60, deadline=None, derandomize=True, database=None)

_amounts = st.fixed_dictionaries(
    {},
    optional=dict.fromkeys(
        (GPU, EFA, NEURON, f"{NEURON}core", "rdma/hca", "cpu"), st.sampled_from([0, 1, 3, 8, 500, "$N"])
    )
    | dict.fromkeys((PAGES, "memory"), st.sampled_from(["2Mi", "5Gi", "9T"])),
)
_commands = st.sampled_from([["train"], ["mpirun", "-x", "PATH", "a"], ["sh", "-c", "mpirun a\n"]])


@st.composite
def _pods(draw):
    spec = copy.deepcopy(draw(st.sampled_from([pod(), *MENDED.values(), *NEEDY.values()])))
    resources = st.fixed_dictionaries({}, optional={"limits": _amounts, "requests": _amounts})
    spec["containers"][0] |= {"resources": draw(resources), "command": draw(_commands)}
    if draw(st.booleans()):
        spec["containers"].append({"name": "sidecar", "resources": draw(resources)})
    return spec | {"nodeSelector": draw(st.sampled_from([None, {"pool": "a"}, {GROUP_LABEL: "cpu"}]))}


_objects = st.one_of(
    st.builds(job, _pods(), st.integers(1, 3)),
    st.builds(mpi_job, _pods(), _pods()),
    st.builds(
        lambda *specs: manifest("ray.io/v1", "RayJob", rayClusterSpec=ray_cluster(*specs)), _pods(), _pods()
    ),
)


def _leaves(value, path=""):
    """By the key's name in the report. A list's items count as one key, as they may move."""
    if isinstance(value, dict):
        return {leaf for name, item in value.items() for leaf in _leaves(item, f"{path}.{name}")}
    if isinstance(value, list):
        return {leaf for item in value for leaf in _leaves(item, path)}
    return set() if value is None else {(path, str(value))}


@SETTINGS
@given(
    objects=st.lists(_objects, min_size=1, max_size=2),
    group=st.sampled_from([each["name"] for each in GROUPS]),
    namespace=st.sampled_from(["team", "strict"]),
    in_brackets=st.sampled_from([False, None]),
)
def test_every_change_is_reported_and_adapting_twice_changes_nothing(objects, group, namespace, in_brackets):
    first = adapted(
        yaml.safe_dump_all(objects, default_flow_style=in_brackets), group=group, namespace=namespace
    )
    second = adapted(first.text, group=group, namespace=namespace)

    reported = tuple(
        "." + re.sub(r'\[\d+\]|"\]', "", each.key).replace('["', ".") for each in first.report.changes
    )
    assert [
        path for path, _ in _leaves(objects) ^ _leaves(first.objects) if not path.startswith(reported)
    ] == []
    assert (second.text, second.report.changes) == (first.text, [])
    assert bool(second.todos) == bool(first.todos)


_text = st.text(" \n#:-&*'\"é|>ab0", max_size=6)
_data = st.recursive(
    _text | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("abc"), inner, max_size=3),
    max_leaves=8,
)


def _replace_one(data, value, new):
    """A copy of `value`, in which one value at any depth is `new`."""
    if not (isinstance(value, dict | list) and value and data.draw(st.integers(0, 9))):
        return new
    value = copy.copy(value)
    name = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    value[name] = _replace_one(data, value[name], new)
    return value


@SETTINGS
@given(original=_objects, junk=_data, data=st.data())
def test_a_value_of_any_type_anywhere_is_adapted_or_refused(original, junk, data):
    with contextlib.suppress(Refusal):
        assert adapted(_replace_one(data, original, junk), {}).objects


@SETTINGS
@given(value=_data, junk=_data, style=st.sampled_from([None, "|", '"']), data=st.data())
def test_rewritten_text_reads_as_the_new_data_and_keeps_its_comments(value, junk, style, data):
    shared = [value]  # It gets an anchor, and an alias.
    text = yaml.safe_dump({"first": shared, "second": shared}, default_style=style, allow_unicode=True)
    text = text.replace(":", ":  # one\n ", 1) + "# two\n"
    (old,) = parse_documents(text.encode(), Path(), as_text=True)
    new = old.data | {"first": _replace_one(data, old.data["first"], junk)}

    written = rewrite(text, [old.data], [new])

    assert yaml.safe_load(written) == {"first": new["first"], "second": shared}
    assert re.findall("# (one|two)", written) == ["one", "two"]
