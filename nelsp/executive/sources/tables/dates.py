"""Reads the dates of a column, and spells them as English text does: 14 March 1879."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date

from nelsp.errors import InputError

_NAMES = "January February March April May June July August September October November December"
MONTHS = _NAMES.split()
_MONTH_NUMBERS = {name[:n].lower(): m for m, name in enumerate(MONTHS, 1) for n in (3, 4, 9)}
_DAY, _MONTH = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?", r"(?P<month>[A-Za-z]{3,9})\.?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_TIME = r"(?:(?:T|,? )(?P<time>\d\d?:\d\d[\d:.]*(?: ?[AaPp][Mm])?(?:Z| UTC|[-+]\d\d:?\d\d)?))?"
_WEEKDAY = r"(?:(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?,? )?"
_SPELLINGS = [
    re.compile(_WEEKDAY + spelling + _TIME, re.ASCII)
    for spelling in (
        r"(?P<year>\d{4})([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)",
        rf"{_DAY}[ /-](?:of )?{_MONTH},?[ /-]{_YEAR}",
        rf"{_MONTH} {_DAY},? {_YEAR}",
        r"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>\d{4})",
        rf"(?P<first>\d\d?)([-/])(?P<second>\d\d?)\2{_YEAR}",
    )
]
_MIDNIGHT = re.compile(r"0?0:00[0:.]*(?:Z|\+00:?00)?|12:00(?::00)? ?[Aa][Mm]")
_FIX = "write dates as 2024-12-31"

Parts = dict[str, str]


def date_parts(text: str) -> Parts | None:
    """The fields of what looks like a date."""
    for spelling in _SPELLINGS if 6 <= len(text) <= 60 else ():
        if match := spelling.fullmatch(text):
            parts = match.groupdict("")
            if (month := parts.get("month", "0")).isdecimal():
                return parts
            if month.lower() in _MONTH_NUMBERS:
                return parts | {"month": str(_MONTH_NUMBERS[month.lower()])}
    return None


def day_orders(dates: Iterable[Parts]) -> set[str]:
    """Where the day stands in the dates that can be read in only one way: first or second."""
    open_dates = [parts for parts in dates if "first" in parts]
    return {at for at in ("first", "second") if any(int(p[at]) > 12 for p in open_dates)}


def spelled_dates(dates: Mapping[str, Parts], order: str | None) -> dict[str, str]:
    """Without those that no calendar has. `order` is where the day is to be assumed.

    An error has the cell at fault as its `text`.
    """
    if orders := day_orders(dates.values()):
        order = orders.pop() if len(orders) == 1 else None
    spelled = {}
    for text, parts in dates.items():
        if len(parts["year"]) < 4:
            raise InputError(f"{text!r} does not give its century; {_FIX}", text=text)
        if "first" in parts:
            if order is None and int(parts["first"]) != int(parts["second"]):
                raise InputError(f"{text!r} may have the day or the month first; {_FIX}", text=text)
            day, month = ("second", "first") if order == "second" else ("first", "second")
            parts = parts | {"day": parts[day], "month": parts[month]}
        with suppress(ValueError):
            when = date(int(parts["year"]), int(parts["month"]), int(parts["day"]))
            clock = "" if _MIDNIGHT.fullmatch(parts["time"]) else parts["time"]
            spelled[text] = f"{when.day} {MONTHS[when.month - 1]} {when.year} {clock}".rstrip()
    return spelled
