"""What commands print and write: styled and wrapped on a terminal, plain in a pipe."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from eks_efa.findings import Finding, Refusal, has_errors, printable

if TYPE_CHECKING:  # A pipe has no use for rich, which is slow to load.
    from rich.console import Console


class Row(NamedTuple):
    """A line whose text wraps in a column of its own, between a prefix and a suffix that never do."""

    prefix: str
    text: str
    suffix: str = ""
    style: str = ""


Line = str | tuple[str, str] | Row  # The pair is text and a rich style.

JSON_OPTION = click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")

_LEVEL_STYLES = {"error": "bold red", "warning": "bold yellow"}
_DEFAULT_WIDTH = 80
_NARROWEST_TEXT = 12


def bullet(text: str, style: str = "") -> Row:
    return Row("  - ", text, style=style)


def show(lines: Iterable[Line], *, err: bool = False) -> None:
    """Prints a report. Control characters are escaped, as its text may come from a file or a cluster."""
    rows = [Row(*map(printable, _as_row(line))) for line in lines]
    if not (sys.stderr if err else sys.stdout).isatty():
        click.echo("".join(f"{row.prefix}{row.text}{row.suffix}\n" for row in rows), nl=False, err=err)
        return
    from rich.table import Column, Table

    console = _console(err=err)
    for row in rows:
        fixed = len(row.prefix) + len(row.suffix)
        if not fixed or fixed + len(row.text) <= console.width or fixed + _NARROWEST_TEXT > console.width:
            console.print(f"{row.prefix}{row.text}{row.suffix}", style=row.style, soft_wrap=bool(fixed))
            continue
        grid = Table.grid(Column(no_wrap=True), Column(overflow="fold"), Column(no_wrap=True))
        grid.add_row(row.prefix, row.text, row.suffix, style=row.style)
        console.print(grid)


def _as_row(line: Line) -> Row:
    if isinstance(line, Row):
        return line
    return Row("", line) if isinstance(line, str) else Row("", line[0], style=line[1])


def _console(*, err: bool = False) -> Console:
    from rich.console import Console

    console = Console(stderr=err, markup=False, highlight=False, emoji=False)
    console.width = console.width or _DEFAULT_WIDTH  # COLUMNS=0, as some CI terminals set it.
    return console


def show_table(heads: Sequence[str], rows: Sequence[Sequence[str]], note: str = "") -> None:
    """Prints a table, with tabs in a pipe. `note` explains the last column, in a pipe as part of its head."""
    if not sys.stdout.isatty():
        head = "\t".join(heads) + (f" ({note})" if note else "")
        show([head, *map("\t".join, rows)])
        return
    from rich import box
    from rich.table import Column, Table

    console, cells = _console(), [[printable(cell) for cell in row] for row in rows]
    words = ([word for cell in column for word in cell.split()] for column in zip(heads, *cells, strict=True))
    widths = [max(map(len, column), default=0) for column in words]
    columns = (Column(head, min_width=width) for head, width in zip(heads, widths, strict=True))
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for row in cells:
        table.add_row(*row)
    # A table that is too wide runs over, so that no name or number is cut.
    console.width = max(console.width, sum(widths) + 2 * len(widths))
    console.print(table, crop=False)
    show([f"{heads[-1]}: {note}"] if note else [])


def show_file(text: str) -> None:
    """Prints a file's content: byte for byte into a pipe, with control characters escaped on a terminal."""
    if sys.stdout.isatty():
        text = printable(text.replace("\r\n", "\n"))
    click.echo(text.encode(), nl=False)


def show_json(data: object, *, err: bool = False) -> None:
    click.echo(json.dumps(data, indent=2, default=str, skipkeys=True), err=err)


def finding_lines(findings: Iterable[Finding]) -> Iterator[Line]:
    for finding in findings:
        head, *rest = str(finding).split("\n  ")
        yield head, _LEVEL_STYLES.get(finding.level, "")
        yield from (Row("  ", text) for text in rest)


def finding_json(finding: Finding) -> dict[str, object]:
    names = ("id", "level", "key", "value", "group", "line", "reason", "fix")
    return {name: getattr(finding, name) for name in names}


def findings_json(
    findings: Sequence[Finding], suppressed: Sequence[Finding], unchecked: Sequence[str]
) -> dict[str, object]:
    return {
        "ok": not has_errors(findings),
        "findings": list(map(finding_json, findings)),
        "suppressed": list(map(finding_json, suppressed)),
        "unchecked": unchecked,
    }


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def write_new(path: Path, text: str, *, force: bool) -> None:
    """Writes a file whole or not at all."""
    try:
        if os.path.lexists(path) and not force:
            reason, fix = f"{path} exists already.", "choose another file, or pass --force to overwrite it."
        else:
            _replace(path, text.encode())
            return
    except OSError as error:
        reason, fix = f"{path} cannot be written: {error.strerror}.", "choose another file."
    raise Refusal.of("output-file", reason, fix)


def _replace(path: Path, content: bytes) -> None:
    """Writes beside the file and renames, so a failed write leaves the old one."""
    if path.exists() and not path.is_file():  # A device or a pipe, such as /dev/null.
        path.write_bytes(content)
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".eks-efa-{os.urandom(8).hex()}")
    try:
        with draft.open("xb") as file:
            if target.exists():
                target.open("ab").close()  # Fails on a read-only file, which a rename would replace.
                draft.chmod(target.stat().st_mode)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
