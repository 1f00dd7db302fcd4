"""Every key states what an edit does and has a case in tests/edits, and `plan --against` agrees.

`--against` compares the resources' arguments and never reads the stated effect, so the two are independent.
"""

import pytest

from eks_efa.plan.changes import changes
from eks_efa.plan.impact import ADDED, REMOVED
from eks_efa.spec.base import Edit
from tests.edit_cases import STATED, all_cases
from tests.helpers import plan_of

CASES = all_cases()


@pytest.mark.parametrize("scope", STATED)
def test_every_key_states_its_effect_or_leaves_that_to_the_keys_under_it(scope):
    stated = STATED[scope]
    sections = {"nodeGroups", *(key.rpartition(".")[0].removesuffix(".NAME") for key in stated)}

    assert [key for key, effect in stated.items() if not effect and key not in sections] == []


@pytest.mark.parametrize("scope", STATED)
def test_every_key_has_a_case(scope):
    covered = {key for case in CASES if case.scope == scope for key in case.covers}

    assert sorted(covered ^ {key for key, effect in STATED[scope].items() if effect}) == []


@pytest.mark.parametrize("case", CASES, ids=str)
def test_plan_against_gives_the_stated_effect(case):
    said = {change.effect for change in changes(*map(plan_of, case.specs()))}

    if said == {ADDED, REMOVED}:  # A group's new name.
        said = {Edit.REPLACES}
    assert (said - {Edit.IN_PLACE} or said) == {case.expected}
