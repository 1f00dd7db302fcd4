"""`eks-efa adapt`."""

from __future__ import annotations

from pathlib import Path

import click

from eks_efa.cli.cluster_options import ClusterSource, cluster_options
from eks_efa.cli.output import JSON_OPTION, finding_json, show, show_file, show_json, write_new

_HAS_TODOS = 3
_STREAM = Path("-")


@click.command(short_help="Fit a Ray, Kubeflow or other manifest to the cluster.")
@click.argument("file", type=click.Path(path_type=Path, readable=False, allow_dash=True))
@click.option(
    "--group", metavar="GROUP", help="The workers' node group. Default: the only one that suits them."
)
@cluster_options
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    default=_STREAM,
    help="Write the manifest here, and the report to standard output.",
)
@click.option("--force", is_flag=True, help="Overwrite that file if it exists.")
@JSON_OPTION
def adapt(
    source: ClusterSource, file: Path, group: str | None, output: Path, force: bool, as_json: bool
) -> None:
    """Print FILE with its pods fitted to a node group, and report each change.

    FILE holds Kubernetes objects of any kind, and may be - for standard input.
    Workers get the group's selector, tolerations, devices and EFAs, the queue,
    and the settings that make a fall back to TCP an error. What the namespace
    would reject is replaced, or listed as a to-do.

    Exits with 0 if there is no to-do, 3 if there are some, and 1 if nothing
    was written.

    \b
    Example:
      eks-efa adapt rayjob.yaml --group train -o fitted.yaml \\
        && kubectl create -f fitted.yaml
    """
    from eks_efa.adapt import adapt as adapt_file
    from eks_efa.cli.adapt_text import report_lines

    if file == _STREAM == source.outputs:
        raise click.UsageError("FILE and --outputs cannot both be standard input.")
    cluster, namespace = source.read()
    text, report = adapt_file(file, cluster, group, namespace)
    path = None if output == _STREAM else output
    if path:
        write_new(path, text, force=force)
    else:
        show_file(text)
    if as_json:
        found = {"todos": report.todos, "warnings": report.warnings}
        data = {name: list(map(finding_json, findings)) for name, findings in found.items()}
        show_json(
            {"file": path, **data, "changes": [change._asdict() for change in report.changes]}, err=not path
        )
    else:
        show(report_lines(report, path), err=not path)
    if report.todos:
        raise click.exceptions.Exit(_HAS_TODOS)
