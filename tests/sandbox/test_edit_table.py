"""A real preview of each case in tests/edits does what the key reference states.

`-k NAME` deploys and previews only the cases that it selects, such as those of one file.
"""

import functools
import json

import pytest

from eks_efa.plan.changes import changes_and_verdict
from eks_efa.plan.impact import BLOCKED
from eks_efa.spec.base import Edit
from eks_efa.testing import Account
from sandbox.processes import SandboxError
from tests.edit_cases import all_cases, is_description, patched, resources_under_mocks
from tests.helpers import REGION, cluster, findings_of, plan_of

NOTHING = "changes no resource"


def effect(steps):
    """The worst that the steps do."""
    steps = [step for step in steps if not is_description(step["urn"])]
    done = {(step["op"], step["urn"].split("::")[2].rpartition(":")[2]) for step in steps}
    if ("replace", "Cluster") in done:
        return Edit.REPLACES_CLUSTER
    if done & {("replace", "Vpc"), ("create", "Vpc")}:
        return Edit.IMPOSSIBLE  # The cluster stays, and would be given another VPC's subnets.
    if done & {("replace", "LustreFileSystem"), ("delete", "LustreFileSystem"), ("delete", "Namespace")}:
        return Edit.DELETES_DATA
    if any("retentionInDays" in step.get("diffReasons", ()) for step in steps):
        return Edit.DELETES_DATA
    if ("replace", "NodeGroup") in done or {("create", "NodeGroup"), ("delete", "NodeGroup")} <= done:
        return Edit.REPLACES
    updates = (step for step in steps if step["op"] == "update" and ":NodeGroup::" in step["urn"])
    if any({"launchTemplate", "version", "releaseVersion"} & set(step["diffReasons"]) for step in updates):
        return Edit.RESTARTS
    return Edit.IN_PLACE if steps else NOTHING


def expected(case):
    return case.expected if case.changes_resources else NOTHING


def account_for(cases):
    account = Account()
    for prepare in dict.fromkeys(case.account for case in cases if case.account):
        prepare(account)
    return account


def preview(stack, before, after):
    """The steps of an edit, with the losses that `plan --against` names accepted."""
    _, verdict = changes_and_verdict(plan_of(before), plan_of(after))
    accept = [*after.get("accept", ()), *(loss.id for loss in verdict.refused)]
    stack.configure({"aws:region": REGION, "eks-efa:cluster": after | {"accept": accept}})
    return stack.preview("--refresh=false")


def group_effects(deployed, cases):
    names = {case: f"g{index:03}" for index, case in enumerate(cases)}
    groups = {case: case.groups(names[case]) for case in cases}
    before, after = (cluster(*side) for side in zip(*groups.values(), strict=True))
    with deployed(before, account=account_for(cases)) as stack:
        steps = preview(stack, before, after)

    def is_of(step, case):
        return any(f"{step['urn']}_".count(f"::efa_{each['name']}_") for each in groups[case])

    return {case: effect([step for step in steps if is_of(step, case)]) for case in cases}


def cluster_effects(deployed, cases):
    before, found = cases[0].specs()[0], {}

    def effect_of(batch):
        try:
            return effect(preview(stack, before, with_edits(before, batch)))
        except SandboxError as error:
            return BLOCKED if batch[0].expected == BLOCKED else str(error)

    with deployed(before, account=account_for(cases)) as stack:
        for batch in batches(before, cases):
            together = effect_of(batch)
            if len(batch) == 1 or together == expected(batch[0]):
                found |= dict.fromkeys(batch, together)
            else:  # Finds the case that is at fault.
                found |= {case: effect_of([case]) for case in batch}
    return found


def with_edits(spec, cases):
    return functools.reduce(patched, (case.edit for case in cases), spec)


def batches(before, cases):
    """Puts harmless edits of different keys together: if the whole is harmless, so is each."""

    def overlap(one, other):
        pairs = ((f"{a}.", f"{b}.") for a in one.edit for b in other.edit)
        return any(a.startswith(b) or b.startswith(a) for a, b in pairs)

    def fits(case, batch):
        return (
            expected(case) == expected(batch[0])
            and expected(case) in (Edit.IN_PLACE, NOTHING)
            and not any(overlap(case, other) for other in batch)
            and not findings_of(with_edits(before, [*batch, case]))
        )

    found = []
    for case in cases:
        if batch := next((each for each in found if fits(case, each)), None):
            batch.append(case)
        else:
            found.append([case])
    return found


def deployment_of(case):
    return json.dumps(case.specs()[0], sort_keys=True) if case.scope == "cluster" else "groups"


@pytest.fixture(scope="module")
def real_effect(request, deployed):
    """Previews all the selected cases of a deployment when the first of them is asked for."""
    selected = [item.callspec.params["case"] for item in request.session.items if item.path == request.path]

    @functools.cache
    def effects(deployment):
        cases = [case for case in selected if deployment_of(case) == deployment]
        try:
            return (group_effects if deployment == "groups" else cluster_effects)(deployed, cases)
        except SandboxError as error:
            return dict.fromkeys(cases, str(error))

    return lambda case: effects(deployment_of(case))[case]


@pytest.mark.parametrize("case", all_cases(), ids=str)
def test_a_preview_has_the_stated_effect(real_effect, case):
    found = real_effect(case)

    assert found == expected(case), found
    if case.scope == "cluster" and found == Edit.IN_PLACE:  # A shared preview cannot tell which edits did it.
        before, after = (resources_under_mocks(json.dumps(spec), case.account) for spec in case.specs())
        assert before != after, "The edit changes no resource: say so with changes_resources=False."
