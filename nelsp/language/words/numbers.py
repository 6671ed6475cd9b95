"""Numbers, quantities and dates in a row of tokens."""

import re
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from unicodedata import numeric

from nelsp.logic.quantities import Quantity, calculate

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: n for n, word in enumerate(_SMALL.split())}
_VALUES |= {word: 10 * n for n, word in enumerate(_TENS.split(), start=2)}
_MULTIPLIERS = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_DIGITS = re.compile(
    r"[-+]?(\d{1,3}(,\d{3})+|\d\d?(,\d\d)+,\d{3}|\d{1,100})(\.\d{1,100})?([eE][-+]?\d{1,2})?"
)
_GROUPED_BY_STOPS = re.compile(r"[1-9]\d{0,2}(\.\d{3}){1,2}")
_GROUPED_BY_SPACES = re.compile(r"-?\d{1,3}( \d{3})+")
_PEOPLE = {"people", "inhabitants", "residents", "employees"}
_BEFORE_A_POPULATION = ("of", "is", "was", "about", "around", "over")
_MONTH = "january|february|march|april|may|june|july|august|september|october|november|december"
_SHORT_MONTH = "jan|feb|mar|apr|jun|jul|aug|sept|sep|oct|nov|dec"
_ANY_MONTH = rf"{_MONTH}|(?:{_SHORT_MONTH})(?:\.| \.)?"
ORDINAL = (
    r"\d\d?(st|nd|rd|th)|(twenty-)?first|second|third|(four|fif|six|seven|eigh|nin|ten|eleven"
    r"|twelf|(thir|four|fif|six|seven|eigh|nine)teen|twentie)th"
)
"""A pattern for "4th" and "fourth"."""
_DAY = r"\d\d?(st|nd|rd|th)?"
_ERA = r"( (bce?|ad|ce|b\.c\.?|a\.d\.?))"
_DATE = re.compile(
    rf"({_DAY} (of )?({_ANY_MONTH})|({_ANY_MONTH}) {_DAY})(( ,)? (\d{{3,4}}|\d{{1,4}}{_ERA}))?"
    rf"|((early|mid|late)[ -])?(({_ANY_MONTH})( ,| of)? \d{{4}}|\d{{3}}0s"
    rf"|({ORDINAL}) century{_ERA}?)"
    rf"|(start|beginning|middle|end) of \d{{4}}"
    rf"|(early|mid|late)[ -]\d{{4}}|\d{{1,4}}{_ERA}|(ad|a\.d\.) \d{{1,4}}|\d{{4}}-\d\d-\d\d"
)
MONTHS = frozenset(_MONTH.split("|"))
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DATE_OPENER = re.compile(
    rf"\d|{_SHORT_MONTH}|may|early|mid|late|start|beginning|end|a\.?d|{ORDINAL}"
)
CURRENCIES = {"$": "dollars", "€": "euros", "£": "GBP", "¥": "yen"}
_CODES = dict(zip(("usd", "eur", "gbp", "jpy"), CURRENCIES.values(), strict=True))
_LONGEST_RANGE = 12  # words
_VULGAR = re.compile(r"(\d{0,9})([¼½¾⅓⅔⅛])")
_SIMPLE_FRACTION = re.compile(r"1/2|[12]/3|[13]/4|[1357]/8")
_FRACTIONS = {"half": Fraction(1, 2), "third": Fraction(1, 3), "quarter": Fraction(1, 4)}
_SMALLER_UNITS = (
    (("foot", "feet", "ft"), ("inch", "inches")),
    (("pound", "pounds"), ("ounce", "ounces")),
    (("hour", "hours"), ("minute", "minutes")),
    (("minute", "minutes"), ("second", "seconds")),
)
_SCORE = re.compile(r"\d{1,3}[-–]\d{1,3}")
_EDITION = re.compile(r"(1[5-9]|20)\d\d([-–]\d\d)?|\d+(st|nd|rd|th)")


def is_number_word(word: str) -> bool:
    return word in _VALUES or _DIGITS.fullmatch(word) is not None


@lru_cache(maxsize=8192)
def may_open_figure(word: str) -> bool:
    """Whether a number, an amount or a date can start with it."""
    is_small = word in ("a", "half", "minus", "us") or word in _VALUES
    return is_small or not (word.isalpha() or word == ",") or _may_open_date(word)


@lru_cache(maxsize=8192)
def _may_open_date(word: str) -> bool:
    return _DATE_OPENER.match(word) is not None


def is_edition(word: str) -> bool:
    """Whether it can open the name of an event: the 1964 Olympics, the 40th Grammy Awards."""
    return _EDITION.fullmatch(word) is not None


def score_end(words: Sequence[str], start: int) -> int:
    """Where "3–1" ends, as one token or as three, or 0."""
    if not words[start][0].isdecimal():
        return 0
    ends = (end for end in (start + 1, start + 3) if end <= len(words))
    return next((end for end in ends if _SCORE.fullmatch("".join(words[start:end]))), 0)


def numbers_from(words: Sequence[str], start: int) -> Iterator[tuple[int, Fraction]]:
    """The end and value of each number that starts here: "2.9 million", "twenty-one"."""
    if words[start].isalpha() and words[start] != "a" and words[start] not in _VALUES:
        return
    if match := _VULGAR.fullmatch(words[start]):
        yield start + 1, int(match[1] or 0) + Fraction(numeric(match[2])).limit_denominator(10)
        return
    if _GROUPED_BY_STOPS.fullmatch(words[start]) and _is_whole(words, start):
        yield start + 1, Fraction(words[start].replace(".", ""))
        return
    total: int | Fraction = 0  # Sums of whole numbers are many times quicker.
    group, largest, end = total, float("inf"), start
    if _DIGITS.fullmatch(words[start]) and len(words[start]) < 250:
        digits, end = words[start].replace(",", ""), start + 1
        group = int(digits) if digits.isdecimal() else Fraction(digits)
        yield end, Fraction(group)
        if match := _SIMPLE_FRACTION.fullmatch("".join(words[end : end + 1])):
            group, end = group + Fraction(match[0]), end + 1
            yield end, group
        # Groups of three digits set apart by spaces: 12 702 379.
        while _GROUPED_BY_SPACES.fullmatch(" ".join(words[start : end + 1])):
            if end == len(words):
                break
            group, end = Fraction("".join(words[start : end + 1])), end + 1
            yield end, group
    elif words[start] == "a" and {*_MULTIPLIERS, "hundred"} & set(words[start + 1 : start + 2]):
        group, end = 1, start + 1
    for position in range(end, len(words)):
        word = words[position]
        parts = [_VALUES.get(part, -1) for part in word.split("-")]
        fits = group % 100 == 0 or (group % 10 == 0 and group % 100 >= 20 and sum(parts) < 10)
        spelled = position == start or (end == start and (group or total) and fits)
        if _is_below_hundred(parts) and spelled:
            group += sum(parts)
        elif word == "hundred" and 0 < group < 100:
            group *= 100
        elif group and _MULTIPLIERS.get(word, largest) < largest:
            largest = _MULTIPLIERS[word]
            total, group = total + group * _MULTIPLIERS[word], 0
        elif word == "and" and position > start and words[position - 1] == "hundred":
            continue
        elif (
            group and word in ("and", "a", *_FRACTIONS) and (last := _fraction_at(words, position))
        ):
            if position < last:
                continue
            group += _FRACTIONS[word]
        else:
            return
        yield position + 1, Fraction(total + group)


def _is_whole(words: Sequence[str], position: int) -> bool:
    """Whether its stops cannot be a decimal point, as in "1.250.000" or "250.000 people"."""
    before, after = words[max(0, position - 3) : position], words[position + 1 : position + 2]
    is_population = "population" in before and before[-1] in _BEFORE_A_POPULATION
    is_bare = not after or not after[0].isalpha() or after[0] in ("in", "and", "as")
    return words[position].count(".") > 1 or bool({*after} & _PEOPLE) or (is_population and is_bare)


def _fraction_at(words: Sequence[str], position: int) -> int:
    """Where "and a half" ends, if this word is in such a phrase. Otherwise 0."""
    for first in range(max(1, position - 2), min(position + 1, len(words) - 2)):
        if (words[first], words[first + 1]) == ("and", "a") and words[first + 2] in _FRACTIONS:
            return first + 2
    return 0


def amounts_from(
    words: Sequence[str], start: int, units: Collection[str]
) -> Iterator[tuple[int, Quantity]]:
    """The end and value of each number or measure that starts here: "$3", "6 feet 2 inches"."""
    if words[start] == "us" and words[start + 1 : start + 2] and words[start + 1] == "$":
        start += 1
    if words[start] in CURRENCIES and start + 1 < len(words):
        for end, value in numbers_from(words, start + 1):
            yield end, Quantity(value, CURRENCIES[words[start]])
        return
    if words[start] == "minus" and words[start + 1 :] and not _DIGITS.match(words[start - 1]):
        for end, amount in amounts_from(words, start + 1, units):
            yield end, Quantity(-amount.value, amount.unit)
    if words[start] == "half" and words[start + 1 : start + 2] and words[start + 1] == "a":
        for end, amount in amounts_from(words, start + 1, units):
            yield end, Quantity(amount.value / 2, amount.unit)
    for end, value in numbers_from(words, start):
        yield end, Quantity(value)
        if tuple(words[end : end + 2]) == ("per", "cent"):
            yield end + 2, Quantity(value, "percent")
        if currency := _CODES.get("".join(words[end : end + 1])):
            yield end + 1, Quantity(value, currency)
            continue
        for last in units_from(words, end, units):
            yield last, (measure := Quantity(value, " ".join(words[end:last])))
            yield from _with_smaller_unit(words, last, measure)


def range_from(
    words: Sequence[str], start: int, units: Collection[str]
) -> tuple[int, Quantity, Quantity] | None:
    """The end and both bounds of "3 to 4 million", "20–30 m" or "between $5 and $8"."""
    is_between = words[start] == "between"
    rest = list(words[start + is_between : start + _LONGEST_RANGE])
    first = rest[0] in CURRENCIES if rest else 0
    parts = re.split(r"(?<=\d)[-–](?=[\d$])", "".join(rest[first : first + 1]))
    if is_split := len(parts) == 2:
        rest[first : first + 1] = parts[0], "-", parts[1].lstrip("$")
    links = ("and",) if is_between else ("to", "-", "–")
    for middle, low in amounts_from(rest, 0, units) if rest else ():
        if rest[middle + 1 :] and rest[middle] in links:
            ends = amounts_from(rest, middle + 1, units)
            end, high = max(ends, key=lambda amount: amount[0], default=(0, low))
            unit = high.unit or low.unit
            # In "3 to 4 million", the first number is short for a larger one.
            factor = max(_MULTIPLIERS.get(word, 1) for word in rest[middle:end] or [""])
            value = low.value * factor if low.value * factor < high.value else low.value
            # "From $4 million in 2021 to $5 million"
            is_alike = low.unit == unit or not (low.unit or rest[middle + 1] in CURRENCIES)
            if end and is_alike and value < high.value:
                end += start + is_between - 2 * is_split
                return end, Quantity(value, unit), Quantity(high.value, unit)
    return None


def _with_smaller_unit(
    words: Sequence[str], start: int, measure: Quantity
) -> Iterator[tuple[int, Quantity]]:
    """The sum is in the smaller unit, in which it is a whole number."""
    smaller: Sequence[str] = next((s for large, s in _SMALLER_UNITS if measure.unit in large), ())
    for end, value in numbers_from(words, start) if smaller and start < len(words) else ():
        is_smaller = end < len(words) and words[end] in smaller
        if is_smaller and (total := calculate("+", Quantity(value, smaller[1]), measure)):
            yield end + 1, total


def _is_below_hundred(parts: list[int]) -> bool:
    return min(parts) >= 0 and (
        len(parts) == 1 or (len(parts) == 2 and parts[0] >= 20 > 2 * parts[1])
    )


def units_from(words: Sequence[str], start: int, units: Collection[str]) -> Iterator[int]:
    """The end of each unit that starts here: "miles", "square km", "per square mile"."""
    end = start
    while end < len(words):
        end += words[end] == "per"
        end += end < len(words) and words[end] in ("square", "sq", "cubic", "degrees")
        if end >= len(words) or words[end].rstrip("²³23") not in units:
            return
        end += 1
        yield end
        if end < len(words) and words[end] != "per":
            return


def date_ends(words: Sequence[str], start: int) -> Iterator[int]:
    if not _may_open_date(words[start]):
        return
    for end in range(start + 1, min(start + 5, len(words)) + 1):
        if _DATE.fullmatch(" ".join(words[start:end])):
            yield end
