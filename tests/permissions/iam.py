"""Prints a stack's policy, and decides a request as IAM does for statements that only allow."""

import json
from fnmatch import fnmatchcase

from click.testing import CliRunner

from eks_efa.cli import main


def permissions(path, *words):
    return CliRunner().invoke(main, ["permissions", "-s", str(path), *words], catch_exceptions=False)


def statements_of(path, *words):
    result = permissions(path, *words)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["Statement"]


def actions_of(statements):
    return {action for statement in statements for action in statement["Action"]}


def allows(statements, action, resource, context):
    return any(
        action in statement["Action"]
        and any(fnmatchcase(resource, pattern) for pattern in statement["Resource"])
        and _holds(statement.get("Condition", {"StringEquals": {}}), context)
        for statement in statements
    )


def _holds(condition, context):
    assert list(condition) == ["StringEquals"]
    return all(
        context.get(key) in (values if isinstance(values, list) else [values])
        for key, values in condition["StringEquals"].items()
    )
