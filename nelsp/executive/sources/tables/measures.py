"""The units and scales that headers and cells give their numbers."""

import re
from functools import lru_cache
from typing import NamedTuple

from nelsp.logic.units import EVERYDAY_UNITS, conversion

_CURRENCIES = {
    spelling: unit
    for unit, spellings in {
        "dollars": "$ us$ usd dollar dollars",
        "euros": "€ eur euro euros",
        "GBP": "£ gbp",
        "yen": "¥ jpy yen",
        "rupees": "₹ inr rupees",
        **{code: code.lower() for code in ("AUD", "BRL", "CAD", "CHF", "CNY", "CZK", "DKK", "HKD")},
        **{code: code.lower() for code in ("KRW", "MXN", "NOK", "NZD", "PLN", "SEK", "SGD", "ZAR")},
    }.items()
    for spelling in spellings.split()
}
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_SHORT_SCALES = {"k": 10**3, "m": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9}
"""They count only beside a currency, as an "m" alone is a metre."""
_BASES = {"meter", "second", "kilogram", "kelvin", "ampere", "bit", "dollars", "euros"}
SCALE = re.compile(rf"\b({'|'.join(_SCALES)})s?\b(?: of)?|(?<![\d,.])['’]?000s?\b", re.IGNORECASE)
_SHORT_WORDS = ("day", "days", "year", "hour", "week", "yard", "foot")
"""At the end of a header they belong to its name: "Fiscal year", "Sick days"."""
_BRACKETED = re.compile(r"(.+?) ?[(\[](?:in )?([^()\[\]]+)[)\]]")
_APPENDED = re.compile(r"(.+?)(?:,? in |, | / )(.+)")
_ABBREVIATED = re.compile(r"(.+?)(?: (\S{1,4})| ?([$€£¥₹%]))")


class Measure(NamedTuple):
    unit: str = ""
    scale: int = 1


@lru_cache(maxsize=4096)
def measure_of(text: str) -> Measure | None:
    """What "km", "EUR", "$m" or "thousands of tonnes" says. None for any other text."""
    scale = 1
    if word := SCALE.search(text):
        scale, text = _SCALES[(word[1] or "thousand").lower()], SCALE.sub("", text, 1).strip()
    if not text or text.lower() in _CURRENCIES:
        return Measure(_CURRENCIES.get(text.lower(), ""), scale)
    bare = text.lower().replace(" ", "")
    for short, factor in _SHORT_SCALES.items():
        for rest in (bare.removeprefix(short), bare.removesuffix(short)):
            if rest != bare and rest in _CURRENCIES:
                return Measure(_CURRENCIES[rest], scale * factor)
    if text.lower() in ("pct", "percent"):
        return Measure("%", scale)
    if len(text) > 30 or re.search(r"^\d|\*", text):
        return None
    # A unit that nothing knows is a dimension of its own.
    bases = {base for base, _ in conversion(text)[2]}
    is_known = bases <= _BASES if bases else text == "%"
    return Measure(text, scale) if is_known else None


def is_everyday(text: str) -> bool:
    """Whether it is surely a unit. Pint also knows the "a" of flat 12a, and the "th" of 5th."""
    measure = measure_of(text) if len(text) > 1 or not text.isupper() else None
    usual = (*EVERYDAY_UNITS, *_CURRENCIES.values(), "", "°C", "°F")
    return measure is not None and (measure.unit in usual or measure.unit.lower() in usual)


def split_header(header: str) -> tuple[str, Measure]:
    """The words and the unit of "Salary (EUR)", "Salary in euros" or "height cm"."""
    if (match := _BRACKETED.fullmatch(header)) and (measure := measure_of(match[2].strip())):
        return match[1], measure
    for pattern in (_APPENDED, _ABBREVIATED):
        match = pattern.fullmatch(header)
        unit = "".join(match.groups("")[1:]) if match else ""
        is_word = pattern is _ABBREVIATED and unit.lower() in _SHORT_WORDS
        if match and not is_word and is_everyday(unit):
            return match[1], measure_of(unit) or Measure()
    return header, Measure()
