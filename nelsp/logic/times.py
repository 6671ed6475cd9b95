"""The stretch of days that a date stands for.

A day is the number YYYYMMDD, so that days compare as numbers do. A year BC is negative.

>>> interval("March 1879"), interval("the 1980s")
(Interval(first=18790301, last=18790331), Interval(first=19800101, last=19891231))
>>> interval("the late 1980s"), interval("early 1879")
(Interval(first=19850101, last=19891231), Interval(first=18790101, last=18790631))
"""

import re
from typing import NamedTuple

from nelsp.logic.quantities import Quantity

LAST_YEAR = 2999
"""A larger number is no year."""
PARTS = {"early": (0, 0.5), "mid": (0.25, 0.75), "late": (0.5, 1)}
PARTS |= {"start": (0, 0.25), "beginning": (0, 0.25), "middle": (0.25, 0.75), "end": (0.75, 1)}
"""Where each starts and ends, as shares of the period."""
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth
twenty-first"""
_MONTH = rf"(?P<month>{_MONTHS.replace(' ', '|')})(?:uary|ruary|ch|il|e|y|ust|t|[oe]?ber|t?ember)?"
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>\d{1,4})"
_SPELLINGS = (
    rf"(?:(?:{_DAY} )?{_MONTH} )?(?P<year>\d{{3,4}}|\d\d?(?= ))",
    rf"{_MONTH} {_DAY} {_YEAR}",
    r"(?P<year>\d{4})-(?P<number>\d\d)-(?P<day>\d\d)",
    r"(?P<year>\d{3,4})[-–/](?P<end>\d{1,4})",
    r"(?P<decade>\d{3}0)s",
    rf"(?P<century>\d\d?(?:st|nd|rd|th)|{'|'.join(_ORDINALS.split())}) century",
    rf"ad {_YEAR}",
)
_DATES = [re.compile(rf"{spelling}(?: (?:(?P<bc>bce?)|ad|ce))?") for spelling in _SPELLINGS]
_IGNORED = re.compile(rf"\b(the|of|{'|'.join(PARTS)})\b-?|[.,]| \d\d?:\d\d.*")


class Interval(NamedTuple):
    first: int
    last: int


def interval(time: str | Quantity) -> Interval | None:
    """None for what is no date, or has no year."""
    if isinstance(time, Quantity):
        is_year = not time.unit and time.value.denominator == 1 and 0 < time.value <= LAST_YEAR
        return _years(int(time.value), int(time.value)) if is_year else None
    text = " ".join(_IGNORED.sub("", time.lower()).split())
    match = next(filter(None, (date.fullmatch(text) for date in _DATES)), None)
    whole = _of_parts({k: v for k, v in match.groupdict().items() if v}) if match else None
    part = re.search(rf"\b({'|'.join(PARTS)})\b", time.lower())
    return _part_of(whole, *PARTS[part[0]]) if whole and part else whole


def _part_of(whole: Interval, start: float, end: float) -> Interval:
    """In whole years, or else in months, or else in days."""
    unit = next((u for u in (10_000, 100) if whole.first // u != whole.last // u), 1)
    count = whole.last // unit - whole.first // unit + 1
    return Interval(
        whole.first + unit * int(count * start), whole.last - unit * int(count * (1 - end))
    )


def _of_parts(parts: dict[str, str]) -> Interval | None:
    if nth := parts.get("century"):
        number = int(nth[:-2]) if nth[0].isdecimal() else _ORDINALS.split().index(nth) + 1
        first, last = 100 * number - 99, 100 * number
    elif decade := parts.get("decade"):
        # "The 1800s" is as often a century as a decade.
        first, last = int(decade), int(decade) + (99 if decade.endswith("00") else 9)
    else:
        year, end = parts["year"], parts.get("end", "")
        first, last = int(year), int(year[: max(0, len(year) - len(end))] + end)
    if last < first:
        return None
    whole = _years(-last, -first) if "bc" in parts else _years(first, last)
    month = _MONTHS.split().index(parts["month"]) + 1 if "month" in parts else parts.get("number")
    if not month:
        return whole
    start = whole.first - 101 + 100 * int(month)
    return Interval(start + int(parts.get("day", 1)), start + int(parts.get("day", 31)))


def _years(first: int, last: int) -> Interval:
    return Interval(10_000 * first + 101, 10_000 * last + 1231)
