"""Edits of a stack file, each with the effect that the key reference states for it.

Every file in `tests/edits` has a list `CASES`. `tests/test_edits.py` compares them with `plan --against`, and
`tests/sandbox/test_edit_table.py` with a real preview.
"""

import copy
import functools
import importlib
import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from eks_efa.spec import ClusterSpec, NodeGroupSpec
from eks_efa.testing import Account
from scripts.generate_reference import rows
from tests.helpers import P5, cluster, deploy, group

STATED = {
    scope: {row.key: row.edit for row in rows(model)}
    for scope, model in (("cluster", ClusterSpec), ("group", NodeGroupSpec))
}


def patched(spec, changes):
    """Returns a copy with each dotted key set to its value. None removes a key."""
    spec = copy.deepcopy(spec)
    for key, value in changes.items():
        *parents, last = key.split(".")
        inner = spec
        for parent in parents:
            if not isinstance(inner.get(parent), dict):
                inner[parent] = {}
            inner = inner[parent]
        if value is None:
            del inner[last]
        else:
            inner[last] = copy.deepcopy(value)
    return spec


@dataclass(frozen=True, eq=False)
class Case:
    keys: str
    """The keys of the reference that it covers, with spaces between. With `effect`, any description."""
    before: dict
    """What is deployed, as changes to the default. See `patched`."""
    edit: dict
    """Changes to `before`."""
    effect: str | None = None
    """Only where it differs from the keys' `Edit`. `plan.impact.BLOCKED` means that the preview fails."""
    changes_resources: bool = True
    """False for a key that only the commands or the checks read."""
    account: Callable | None = None
    """Called with the `Account` before the deployment, to add the reservations or subnets that it names."""
    feature: str = ""

    def __str__(self):
        return f"{self.feature}-{self.scope}-{self.keys.replace(' ', '+')}"

    @property
    def covers(self):
        return [] if self.effect else self.keys.split()

    @property
    def expected(self):
        effects = {STATED[self.scope][key] for key in self.covers} or {self.effect}
        assert len(effects) == 1, f"The keys of {self} state different effects."
        return effects.pop()


class GroupCase(Case):
    """The default is an empty p5 group. All of these share one cluster and one preview."""

    scope = "group"

    def groups(self, name="g"):
        before = patched(group(P5, name=name, size=0), self.before)
        return before, patched(before, self.edit)

    def specs(self):
        return [cluster(each) for each in self.groups()]


class ClusterCase(Case):
    """The default is a cluster with one empty hpc7g group.

    Each distinct `before` costs a deployment, so share one. Cases that update in place share a preview.
    """

    scope = "cluster"

    def specs(self):
        before = patched(cluster(group(size=0)), self.before)
        return before, patched(before, self.edit)


def all_cases():
    return [
        replace(case, feature=path.stem)
        for path in sorted(Path(__file__).with_name("edits").glob("*.py"))
        for case in importlib.import_module(f"tests.edits.{path.stem}").CASES
    ]


def is_description(name):
    """Whether a URN or a resource's name is that of a ConfigMap that only repeats the outputs."""
    return "efa_description_" in name


@functools.cache
def resources_under_mocks(spec, prepare):
    account = Account()
    if prepare:
        prepare(account)
    resources = deploy(json.loads(spec), account=account).resources
    return {
        made.urn: (made.inputs, made.protect, made.retain_on_delete)
        for made in resources
        if not is_description(made.urn)
    }
