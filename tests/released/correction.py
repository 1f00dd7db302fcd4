"""A difference from a release that is meant, since it corrects a fault. `corrections/` lists them."""

import functools
from fnmatch import fnmatchcase
from importlib import import_module
from pathlib import Path
from typing import NamedTuple


class Correction(NamedTuple):
    """The first three fields are shell patterns."""

    record: str  # Such as `v0.1-mixed`, `v0.2-job-torchrun` or `v0.2-verify-p5-train`.
    resource: str  # The last part of its type or its kind, `::`, and its name. Or `outputs`.
    field: str  # A dotted path in its inputs, or else `added` or `removed`.
    reason: str
    restarts_nodes: bool = False  # The changelog must then say so.


@functools.cache
def all_corrections():
    modules = sorted(path.stem for path in Path(__file__).with_name("corrections").glob("*.py"))
    return [
        correction
        for name in modules
        for correction in import_module(f"tests.released.corrections.{name}").CORRECTIONS
    ]


def corrections_of(record, resource, field):
    return [
        correction
        for correction in all_corrections()
        if all(map(fnmatchcase, (record, resource, field), correction[:3]))
    ]
