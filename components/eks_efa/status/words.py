"""Puts counts, names, times and the cluster's own messages into sentences."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import UTC, datetime

_MOST_NAMES = 5
_LONGEST_QUOTE = 700


def some(names: Sequence[str]) -> str:
    """`a, b and c`, or the first few and how many more."""
    more = len(names) - _MOST_NAMES
    *others, last = [*names[:_MOST_NAMES], f"{more} more"] if more > 1 else names
    return f"{', '.join(others)} and {last}" if others else last


def when(time: datetime) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def one_line(text: str) -> str:
    """Text from the cluster, so that it can neither fill the screen nor pass for a line of the report."""
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST_QUOTE else f"{line[:_LONGEST_QUOTE]}..."


def quote(speaker: str, message: str | None) -> list[str]:
    return [f"{speaker} says: {one_line(message)}"] if message else []
