"""`eks-efa permissions`."""

from __future__ import annotations

import sys

import click

from eks_efa.cli.output import plural, show, show_json
from eks_efa.cli.stack_options import stack_options, warn_of_unread_values
from eks_efa.findings import Refusal, has_errors

_HAS_PLACEHOLDERS = 3


@click.command(short_help="Print the IAM policy that deploys a stack.")
@stack_options
@click.option(
    "--part",
    type=click.IntRange(min=1),
    metavar="N",
    help="Print one part of a policy that is too large for one managed policy.",
)
def permissions(stack: str, region: str | None, part: int | None) -> None:
    """Print the IAM policy that deploys, updates and destroys a stack.

    It also covers `eks-efa capacity` and `eks-efa verify`. The command needs no
    credentials. The policy has not been tried on AWS.

    \b
    Example:
      eks-efa permissions -s dev > policy.json

    Exits with 1 if the stack cannot work, and with 3 if the policy holds a
    placeholder for an ARN that is secret.
    """
    from eks_efa.permissions.policy import MANAGED_POLICY_LIMIT, size_of, split, statements_for
    from eks_efa.plan.pod_roles import policy_document
    from eks_efa.stack_file import find_stack_file, read_stack

    read = read_stack(find_stack_file(stack), region)
    if has_errors(read.plan.findings):
        raise Refusal(read.plan.findings)
    statements = statements_for(read.plan)
    parts = split(statements)
    if part and part > len(parts):
        raise click.BadParameter(f"This policy has {plural(len(parts), 'part')}.", param_hint="--part")
    printed = parts[part - 1] if part else statements
    show_json(policy_document(printed))
    if len(parts) > 1 and not part:
        note = (
            f"note: this is {size_of(statements):,} characters, and a managed policy holds "
            f"{MANAGED_POLICY_LIMIT:,}. Print it as {len(parts)} policies, with --part 1 to {len(parts)}."
        )
        show([note], err=True)
    warn_of_unread_values(read, str(printed))
    if any(placeholder in str(printed) for placeholder in read.secrets.by_key().values()):
        sys.exit(_HAS_PLACEHOLDERS)
