"""Finds a stack's file, reads it as Pulumi would, and plans it with no account."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import eks_efa.spec  # noqa: F401  # First: its models build slower at the end of a long chain of imports.
from eks_efa.findings import Finding, Refusal
from eks_efa.plan.cluster.model import ClusterPlan
from eks_efa.plan.cluster.planner import plan_cluster, suppress_in
from eks_efa.plan.facts import Facts
from eks_efa.spec import ClusterSpec
from eks_efa.spec.parse import validate
from eks_efa.stack_file.project import find_stack_file
from eks_efa.stack_file.secrets import Secrets, replace_secrets
from eks_efa.stack_file.settings import SETTING, read_settings
from eks_efa.stack_file.spelling import check_spelling

__all__ = ["SETTING", "InvalidSpec", "Stack", "find_stack_file", "plan_stack_file", "read_stack"]


class InvalidSpec(Refusal):
    """The file was read, but its cluster has invalid values, so there is no plan."""


class Stack(NamedTuple):
    plan: ClusterPlan  # With the file's findings among its own, each at its line.
    secrets: Secrets  # The plan has a placeholder for each.
    environments: tuple[str, ...]  # The Pulumi ESC environments, whose settings the plan lacks.


def read_stack(path: Path, region: str | None = None) -> Stack:
    """Plans a stack file, or the output of `pulumi config --json`.

    Raises:
        Refusal: The file cannot be read as far as a valid spec and a region.
    """
    settings = read_settings(path)
    document, under = settings.document, settings.cluster_path
    value, secrets = replace_secrets(settings.cluster)
    spec, invalid = validate(ClusterSpec, value)
    invalid = document.locate(secrets.filter(invalid) or invalid, under)
    region = settings.region(region, invalid)
    file_warnings = [*settings.warnings, *check_spelling(document, under)]
    if spec is None:
        raise InvalidSpec(_by_line([*file_warnings, *invalid]))
    plan = plan_cluster(spec, Facts(region=region, has_secrets=bool(secrets.placeholders)))
    of_file, of_spec = suppress_in(spec, file_warnings), secrets.filter(plan.findings)
    findings = [*of_file.findings, *document.locate(of_spec, under)]
    plan = plan._replace(
        findings=_by_line(findings),
        suppressed=(*of_file.suppressed, *document.locate(plan.suppressed, under)),
        unchecked=(*plan.unchecked, *(f"the secret in {key}" for key in secrets.by_key())),
    )
    return Stack(plan, secrets, settings.environments)


def _by_line(findings: list[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=lambda finding: finding.line or 0))


def plan_stack_file(path: Path, region: str | None = None) -> ClusterPlan:
    """The plan of `read_stack`."""
    return read_stack(path, region).plan
