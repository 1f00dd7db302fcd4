"""The options that name a stack, and the notes on what its file does not show."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click

from eks_efa.cli.output import finding_lines, show

if TYPE_CHECKING:
    from eks_efa.stack_file import Stack

_F = TypeVar("_F", bound=Callable[..., Any])


def stack_options(command: _F, *, required: bool = True) -> _F:
    """Adds `-s` and `--region`."""
    stack_help = "A stack's name, a stack file's path, or - for standard input."
    command = click.option("--region", help="The region, for a stack file that has no aws:region.")(command)
    return click.option("-s", "--stack", required=required, help=stack_help)(command)


def warn_of_unread_values(stack: Stack, used: str) -> None:
    """Names the stack's ESC environments, and each secret whose placeholder is in `used`."""
    environments = (finding for finding in stack.plan.findings if finding.id == "environment-unread")
    secrets = ((key, text) for key, text in stack.secrets.by_key().items() if text in used)
    notes = (f"note: {text} stands for the secret in {key}." for key, text in secrets)
    show([*finding_lines(environments), *notes], err=True)
