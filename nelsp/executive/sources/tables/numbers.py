"""Reads the numbers of a column, in whichever way the table spells them."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from nelsp.errors import InputError
from nelsp.executive.sources.tables.measures import Measure, is_everyday, measure_of
from nelsp.logic.quantities import Quantity

_NUMBER = re.compile(
    r"(?P<open>\()?(?P<sign>[-+−–]?) ?(?P<before>[A-Z]{3} ?|(?:US)?[$€£¥₹] ?)?(?P<inner>[-−]?)"
    r"(?P<digits>[.,]?[0-9][0-9.,'’ ]{0,60}?)(?:[eE](?P<power>[-+]?[0-9]{1,2}))?"
    r"(?: ?(?P<after>[^\d\s.,'’()\-][^()]{0,30})|(?P<last>-))?(?(open)\))"
)
_SPELLINGS = {
    mark: re.compile(
        rf"(?:0|[1-9]\d*|[1-9]\d{{0,2}}([{other}'’ ])(?:\d{{2,3}}\1)*\d{{3}})?(?:[{mark}]\d+)?"
    )
    for mark, other in (".,", ",.")
}
"""By the decimal mark. A leading zero shows a code, and no number."""


class Numeral(NamedTuple):
    """A number whose decimal mark is not yet known."""

    digits: str
    marks: str
    """The decimal marks with which it is well formed."""
    is_negative: bool = False
    power: int = 0
    measure: Measure | None = None


def numeral(text: str) -> Numeral | None:
    if text.isdecimal() and text.isascii() and text[0] != "0" and len(text) < 60:
        return Numeral(text, ".,")
    if not (match := _NUMBER.fullmatch(text)):
        return None
    digits = match["digits"].rstrip()
    marks = "".join(mark for mark, spelling in _SPELLINGS.items() if spelling.fullmatch(digits))
    unit = f"{match['before'] or ''}{match['after'] or ''}".strip()
    is_phone = match["sign"] == "+" and (" " in digits or (digits.isdecimal() and len(digits) > 8))
    if not marks or is_phone or (unit and not is_everyday(unit)):
        return None
    is_negative = any(
        match[part] not in (None, "", "+") for part in ("open", "sign", "inner", "last")
    )
    power = int(match["power"] or 0)
    return Numeral(digits, marks, is_negative, power, measure_of(unit) if unit else None)


def shown_marks(numerals: Iterable[Numeral]) -> set[str]:
    """The decimal marks of the numbers that can be read in only one way."""
    return {number.marks for number in numerals} - {".,"}


def quantities(
    numerals: Mapping[str, Numeral], measure: Measure, mark: str | None
) -> dict[str, Quantity]:
    """`mark` is the decimal mark to assume. An error has the cell at fault as its `text`."""
    marks = shown_marks(numerals.values())
    if len(marks) > 1:
        first, second = (next(t for t, n in numerals.items() if n.marks == m) for m in ".,")
        reason = f"{first!r} has a decimal point and {second!r} a decimal comma; use one of them"
        raise InputError(reason, text=second)
    mark = marks.pop() if marks else mark
    found = {}
    for text, number in numerals.items():
        digits = number.digits
        if digits.isdecimal():
            value = Fraction(int(digits))
        else:
            if mark is None and ("." in digits or "," in digits):
                reason = f"{text!r} may have decimals or thousands; write it as 1234 or as 1.2340"
                raise InputError(reason, text=text)
            whole, _, decimals = digits.partition(mark or ".")
            value = Fraction(int(re.sub(r"\D", "", whole) + decimals), 10 ** len(decimals))
        own = number.measure or measure
        scale = max(own.scale, measure.scale)
        if number.power or scale > 1:
            value *= scale * Fraction(10) ** number.power
        found[text] = Quantity(-value if number.is_negative else value, own.unit or measure.unit)
    return found
