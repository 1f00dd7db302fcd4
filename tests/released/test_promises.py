"""An upgrade replaces nothing, restarts no node, and keeps what scripts rely on.

Each release wrote its own folder, which never changes. List a deliberate difference in `corrections/`.
"""

import functools

import pytest
import yaml

from eks_efa.migrations import RETIRED_RULES
from eks_efa.rules import RULES
from tests.helpers import ROOT, cluster, group
from tests.helpers import deploy as deploy_spec
from tests.released import interface, jobs, resources
from tests.released.correction import all_corrections, corrections_of
from tests.released.resources import recorded

deploy = functools.cache(resources.deploy)


@functools.cache
def load(path):
    return yaml.load(path.read_text(), yaml.CSafeLoader)


def flat(data, prefix=""):
    if not (isinstance(data, dict) and data):
        return {prefix.removesuffix("."): data}
    return {
        path: value for key, item in data.items() for path, value in flat(item, f"{prefix}{key}.").items()
    }


def changed_fields(label, before, after):
    old, new = flat(before), flat(after)
    return {(label, key): (old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)}


def label_of(urn):
    types, name = urn.split("::", 1)
    return f"{types.rpartition(':')[2]}::{name}"


def resource_differences(path):
    """Returns the old and the new value, by resource and field."""
    made, before, found = deploy(path.stem), dict(load(path)["resources"]), {}
    for resource in made.resources:
        label = label_of(resources.short(resource.urn))
        urn = next(
            (urn for urn in map(resources.short, (resource.urn, *resource.aliases)) if urn in before), None
        )
        if urn is None:
            found[label, "added"] = (None, resource.urn)
        else:
            found |= changed_fields(label, before.pop(urn), resources.described(made, resource))
    outputs = flat(made.outputs)
    found |= {
        ("outputs", key): (value, outputs.get(key))
        for key, value in flat(load(path)["outputs"]).items()
        if key not in outputs or value != outputs[key]
    }
    return found | {(label_of(urn), "removed"): (urn, None) for urn in before}


def by_item_name(data):
    """Keys each list of named items, such as containers and variables, so that a path names one item."""
    if isinstance(data, list) and data and all(isinstance(item, dict) and "name" in item for item in data):
        data = {item["name"]: item for item in data}
    return {key: by_item_name(value) for key, value in data.items()} if isinstance(data, dict) else data


def object_differences(make, path):
    before, after = by_item_name(load(path)), by_item_name(make(path.stem))
    found = {(label, "added"): (None, after[label]) for label in after.keys() - before}
    found |= {(label, "removed"): (before[label], None) for label in before.keys() - after}
    for label in before.keys() & after:
        found |= changed_fields(label, before[label], after[label])
    return found


RECORDS = {
    id_.replace("-", infix, 1): functools.partial(differences, path)
    for folder, infix, differences in (
        ("resources", "-", resource_differences),
        ("jobs", "-job-", functools.partial(object_differences, jobs.printed_job)),
        ("verify", "-verify-", functools.partial(object_differences, jobs.verify_objects)),
    )
    for id_, path in recorded(f"{folder}/*.yaml").items()
}


@pytest.mark.parametrize("record", RECORDS)
def test_every_resource_output_and_job_is_as_released(record):
    found = RECORDS[record]()
    assert {key: values for key, values in found.items() if not corrections_of(record, *key)} == {}


@pytest.mark.parametrize("record", recorded("resources/*.yaml"))
def test_no_more_look_ups_are_made(record):
    path = recorded("resources/*.yaml")[record]
    # A group on a cluster of the user's also reads that cluster's nodes and add-ons.
    # An existing placement group is looked up too.
    added_since = ("kubernetes.io/cluster/", ":getAddon'", "AWS::EC2::PlacementGroup")
    lookups = [
        lookup for lookup in deploy(path.stem).lookups if not any(part in str(lookup) for part in added_since)
    ]
    assert len(lookups) <= load(path)["lookups"]


def test_every_correction_is_in_use_and_says_whether_it_restarts_nodes():
    used = set()
    for record, differences in RECORDS.items():
        for resource, field in differences():
            for correction in corrections_of(record, resource, field):
                used.add(correction)
                assert correction.restarts_nodes or not resource.startswith("LaunchTemplate::"), correction
    assert used == set(all_corrections())
    upgrade_steps = (ROOT / "CHANGELOG.md").read_text()
    assert upgrade_steps.count("**Restarts its nodes.**") == sum(
        correction.restarts_nodes for correction in used
    )


def test_the_upgrade_steps_way_to_keep_nodes_with_one_eviction_signal():
    signals = {"kubernetes": {"eviction-hard": {"memory.available": "1Gi"}}}
    made = deploy_spec(cluster(group("hpc6a.48xlarge", zone="use2-az2", bottlerocket=signals)), "us-east-2")

    released = load(resources.HERE / "v0.1/resources/corrected.yaml")["resources"]
    (template,) = (resource for urn, resource in released.items() if urn.endswith("Template::efa_eviction"))
    assert made.user_data("g") == template["userData"]


def released_lines(name):
    return {line for path in recorded(name).values() for line in path.read_text().splitlines()}


def test_every_key_default_flag_exit_code_and_json_field_is_still_there():
    assert sorted(released_lines("interface.txt") - set(interface.lines())) == []


def test_every_rule_id_is_still_accepted():
    assert released_lines("rule_ids.txt") - RULES.keys() - RETIRED_RULES == set()
