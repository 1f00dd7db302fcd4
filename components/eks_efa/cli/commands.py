"""The list of commands, and how each of them ends on a refusal or Ctrl-C."""

from __future__ import annotations

import sys
from collections import UserDict
from importlib import import_module
from typing import Any

import click

from eks_efa.cli import INTERRUPTED
from eks_efa.cli.empty_values import refuse_empty_values
from eks_efa.cli.output import finding_json, finding_lines, show, show_json
from eks_efa.findings import Refusal

# In the order of `--help`. Each command is the function of its name in the module of its name.
_SECTIONS = {
    "For researchers, who need only a kubeconfig": ("submit", "status", "job", "adapt"),
    "For the cluster's owner": (
        "init",
        "types",
        "capacity",
        "plan",
        "permissions",
        "verify",
        "from-eksctl",
        "windows-script",
    ),
}


class _LazyCommands(UserDict[str, Any]):
    """Imports a command's module when it is looked up, so that the other commands cost no time."""

    def __getitem__(self, name: str) -> Any:
        return getattr(import_module(f"eks_efa.cli.{self.data[name]}"), self.data[name])


class _Commands(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name, self.commands[name].get_short_help_str(60)) for name in names])

    def invoke(self, ctx: click.Context) -> Any:
        wants_json = "--json" in ctx.args
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            if wants_json:
                show_json({"ok": False, "findings": list(map(finding_json, refusal.findings))})
            else:
                show(finding_lines(refusal.findings), err=True)
            sys.exit(1)
        except KeyboardInterrupt:  # click would exit with 1, as for a failed check.
            sys.exit(INTERRUPTED)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        return name, command and refuse_empty_values(command), rest


@click.group(
    "eks-efa",
    cls=_Commands,
    commands=_LazyCommands({name: name.replace("-", "_") for names in _SECTIONS.values() for name in names}),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="eks-efa")
def main() -> None:
    """Plan and verify EKS clusters with EFA, and run jobs on them.

    \b
    Example:
      eks-efa plan -s hpc7g-dev

    \b
    Exit codes:
      0  All is well. There may be warnings.
      1  The input or an edit cannot work, or a check failed.
      2  A mistake in the command line.
      3  It needs a person: an edit would end jobs or delete data, not all
         could be checked, or a converted file has to-dos.
    """
