"""Validation reports every invalid value at once, at the key that the user wrote."""

import pytest

from eks_efa import ClusterSpec
from eks_efa.spec.parse import validate
from tests.helpers import P5, cluster, findings_of, group

ROLE = "arn:aws:iam::111122223333:role/ops"

KEYS_WITH_ERRORS = {
    "items of a list": (
        cluster(namespaces=["Bad Name", "a", {"podSecurity": "baseline"}]),
        ["namespaces[0]", "namespaces[2].name"],
    ),
    "a list in a list": (
        cluster(namespaces=[{"name": "a", "editors": [ROLE, "ops"]}]),
        ["namespaces[0].editors[1]"],
    ),
    "groups that are no mappings": (cluster(5, None, group()), ["nodeGroups[0]", "nodeGroups[1]"]),
    "features and a group": (
        cluster(group(size="many"), logging={"retentionDays": 2}, queue="perhaps"),
        ["logging.retentionDays", "queue", "nodeGroups[0].size"],
    ),
    "an invalid name is not also missing": (cluster(name="a b", logging={"retentionDays": 30}), ["name"]),
    "snake case, in a table in a list": (
        cluster(namespaces=[{"name": "a", "service_accounts": {"my.sa": {"s3": {"read": "b"}}}}]),
        ['namespaces[0].serviceAccounts["my.sa"].s3.read[0]'],
    ),
    "an invalid name in a table": (cluster(addons={"a b": True, "metrics-server": True}), ["addons.a b"]),
    "a name in a table that is also a key": (
        cluster(addons={"version": {"verison": "default"}}),
        ["addons.version.verison"],
    ),
    "both spellings": (cluster(group(P5) | {"instance_type": P5}), ["nodeGroups[0].instanceType"]),
    "keys that are not text": (cluster() | {5: 1}, ["[5]"]),
}


@pytest.mark.parametrize(("spec", "keys"), KEYS_WITH_ERRORS.values(), ids=KEYS_WITH_ERRORS)
def test_errors(spec, keys):
    assert sorted(finding.key for finding in findings_of(spec)) == sorted(keys)


@pytest.mark.parametrize("key", ["nodeGroups", "node_groups"])
def test_a_finding_names_its_group_if_the_name_is_valid(key):
    spec = {"version": "1.35", key: [5, group(name="b", size="many"), group(name="No Good")]}
    assert [finding.group for finding in findings_of(spec)] == [None, "b", None]


@pytest.mark.parametrize("data", [None, 5, [], "text"])
def test_what_is_no_mapping_is_refused(data):
    spec, (finding,) = validate(ClusterSpec, data)
    assert (spec, finding.reason) == (None, "This must be a mapping.")


@pytest.mark.parametrize(
    ("keys", "fix"),
    [
        ({"logging": "audit"}, "write true or false. Or give a mapping with types, retentionDays."),
        ({"addons": [{"name": "coredns"}]}, "write each entry as `name: value`, with no `- ` before it."),
        ({"addons": {"coredns": {"verison": 1}}}, "did you mean version?"),
        ({"namespaces": [{"name": "a", "serviceAccounts": {"x": 1}}]}, "give a mapping with s3 or policies."),
        ({"tags": {"team": "R&D"}}, "use letters"),
    ],
)
def test_fixes_in_nested_keys(keys, fix):
    (finding,) = findings_of(cluster(**keys))
    assert finding.fix.startswith(fix)


@pytest.mark.parametrize(
    ("tags", "words"),
    [({"team": "R&D"}, "value has the character '&'"), ({"a,b": "c"}, "key has the character ','")],
)
def test_a_refused_tag_names_its_character(tags, words):
    assert words in findings_of(cluster(tags=tags))[0].reason


def test_only_the_first_errors_are_listed():
    found = findings_of({"version": "1.35"} | {f"key{number}": 1 for number in range(1000)})

    assert (len(found), found[-1].reason) == (201, "800 more values are invalid.")
