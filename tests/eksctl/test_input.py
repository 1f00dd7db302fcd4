"""Files as people save them, and files that are nothing like a ClusterConfig."""

import copy

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from eks_efa.findings import Refusal
from tests.eksctl.samples import FIXTURES, METADATA, cluster, config, converted, errors

FULL = (FIXTURES / "full.yaml").read_text()
DATA = yaml.safe_load(FULL)
SAVED = {
    "byte order mark": "\ufeff" + FULL,
    "CRLF": FULL.replace("\n", "\r\n"),
    "UTF-16": FULL.encode("utf-16"),
    "other documents": f"---\nkind: Namespace\n---\n{FULL}---\n",
    "anchors": FULL.replace("    efaEnabled: true", "    <<: &efa {efaEnabled: true}"),
    "letter case": FULL.replace("managedNodeGroups", "ManagedNodegroups").replace("kind: Cl", "Kind: Cl"),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_the_same_file_saved_another_way(content):
    assert converted(content).text == converted(FULL).text


def test_further_documents_are_listed():
    conversion = converted("kind: Pod\n---\nkind: ClusterConfig\n---\nkind: ClusterConfig\n")
    assert [finding.line for finding in conversion.not_carried] == [1, 5]


def test_an_unquoted_version_keeps_its_zero():
    assert cluster(converted("kind: ClusterConfig\nmetadata: {version: 1.30}"))["version"] == "1.30"


REFUSED = {
    "another kind": ("kind: Deployment", "kind: ClusterConfig"),
    "a list": ("- 1", "kind: ClusterConfig"),
    "empty": ("", "empty"),
    "too many groups": (config(nodeGroups=[{"name": f"g{n}"} for n in range(500)]), "501 node groups"),
}


@pytest.mark.parametrize(("content", "words"), REFUSED.values(), ids=REFUSED)
def test_refused(content, words):
    with pytest.raises(Refusal, match=words):
        converted(content)


@pytest.mark.parametrize("newline", ["\n", "\r", "\x85", "\u2028"])
def test_a_users_text_stays_inside_its_comment_or_value(newline):
    script = f"echo a{newline}admins: [b]\n  # c\n"
    source = config({"preBootstrapCommands": [script]}, metadata=METADATA | {"name": f"${{A}}{newline}b: c"})
    written = cluster(converted(source))
    assert list(written) == ["name", "version", "network", "nodeGroups"]
    assert written["nodeGroups"][0]["script"] == script


def places(value, path=()):
    children = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    return [place for key, item in children for place in [(*path, key), *places(item, (*path, key))]]


def at(data, path):
    return at(data[path[0]], path[1:]) if path else data


PLACES = places(DATA)
WORDS = sorted({place[-1] for place in PLACES if isinstance(place[-1], str)})
VALUES = st.recursive(
    st.sampled_from(["${A}", "<TODO>", "kind: NodeConfig", "²", "us-east-1a", "p5.48xlarge"])
    | st.sampled_from([at(DATA, place) for place in PLACES])
    | st.one_of(st.none(), st.booleans(), st.integers(), st.floats(), st.text()),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS) | st.text(), inner, max_size=3)
    ),
    max_leaves=5,
)


@settings(max_examples=200, derandomize=True, database=None, deadline=None)
@given(
    st.dictionaries(st.sampled_from([place for place in PLACES if place != ("kind",)]), VALUES, max_size=4)
)
def test_any_values_convert_and_plan_unless_there_is_a_todo(edits):
    data = copy.deepcopy(DATA)
    for place in sorted(edits, key=len, reverse=True):
        at(data, place[:-1])[place[-1]] = edits[place]
    conversion = converted(data)
    assert bool(errors(conversion.text)) == bool(conversion.todos)


@pytest.mark.parametrize("place", [(), *(p for p in PLACES if isinstance(at(DATA, p), dict))], ids=str)
def test_a_key_added_anywhere_is_carried_over_or_listed(place):
    data = copy.deepcopy(DATA)
    at(data, place)["zebra"] = "stripes"
    conversion = converted(data)
    path = (*place, "zebra")
    is_listed = any(finding.path == path[: len(finding.path)] for finding in conversion.not_carried)
    assert is_listed or "zebra" in conversion.text
