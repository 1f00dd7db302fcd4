"""Gives an unquoted value its type, as Pulumi and eksctl do.

They are Go programs, whose YAML library differs from PyYAML: `no` and `12:30` are text, and `089` is 89.
"""

from __future__ import annotations

import math
import re
from datetime import datetime
from decimal import Decimal

_WORDS = {
    spelling: value
    for word, value in (("true", True), ("false", False), ("null", None), ("~", None), ("", None))
    for spelling in (word, word.title(), word.upper())
}
_NOT_FINITE = re.compile(r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)")
_OCTAL = re.compile(r"([-+]?)0+([0-7]{1,22})")
_INTEGER = re.compile(r"[-+]?(0|[1-9][0-9]{0,19}|0x[0-9a-f]{1,99}|0o[0-7]{1,99}|0b[01]{1,99})", re.IGNORECASE)
_FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
_DATE = r"([0-9]{4})-([0-9]{1,2})-([0-9]{1,2})"
_TIME = r"([0-9]{1,2}):([0-9]{1,2}):([0-9]{1,2})(?:[.,]([0-9]+))?"
_TIMESTAMPS = (
    re.compile(rf"{_DATE}[Tt]{_TIME}(Z|[-+][0-9]{{2}}:[0-9]{{2}})"),
    re.compile(rf"{_DATE}(?: +{_TIME})?()"),
)


class Unquoted(str):
    """A value that a file has with no quotes, such as `8`, `0755` or `yes`. It is written back that way."""


def resolve(text: str) -> object:
    """The value that a Pulumi program gets."""
    if text in _WORDS:
        return _WORDS[text]
    number = _number(text)
    return (_timestamp(text) or text) if number is None else number


def stops_pulumi(text: str) -> bool:
    """Whether Pulumi fails on this value: it has no unsigned 64-bit numbers, and JSON has no infinity."""
    return bool(_NOT_FINITE.fullmatch(text)) or 2**63 <= (_integer(text.replace("_", "")) or 0) < 2**64


def _number(text: str) -> int | float | None:
    digits = text.replace("_", "")
    if text.startswith(("_", "._")) or stops_pulumi(text):
        return None
    if (integer := _integer(digits)) is not None and -(2**63) <= integer < 2**63:
        return integer
    if not _FLOAT.fullmatch(digits) or math.isinf(number := float(digits)):
        return None
    # Go's JSON writes a whole number below 1e21 with no fraction or exponent.
    return int(Decimal(repr(number))) if number.is_integer() and abs(number) < 1e21 else number


def _integer(digits: str) -> int | None:
    if octal := _OCTAL.fullmatch(digits):
        return int(octal[1] + octal[2], 8)
    return int(digits, 0) if _INTEGER.fullmatch(digits) else None


def _timestamp(text: str) -> str | None:
    """A date or a time as Go prints it. None for other text."""
    match = next(filter(None, (pattern.fullmatch(text) for pattern in _TIMESTAMPS)), None)
    if not match:
        return None
    *parts, fraction, zone = match.groups(default="0")
    year, month, day, hour, minute, second = map(int, parts)
    try:
        moment = datetime(year, month, day, hour, minute, second)
    except ValueError:
        return None
    offset = zone.replace(":", "")
    suffix = f"{offset} {offset}" if offset.strip("Z+-0") else "+0000 UTC"
    decimals = f".{fraction[:9]}".rstrip("0").rstrip(".")
    return f"{moment}{decimals} {suffix}"
