"""Numbers, quantities and dates in a row of tokens."""

import re
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: n for n, word in enumerate(_SMALL.split())}
_VALUES |= {word: 10 * n for n, word in enumerate(_TENS.split(), start=2)}
_MULTIPLIERS = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_DIGITS = re.compile(r"[-+]?(\d{1,3}(,\d{3})+|\d{1,100})(\.\d{1,100})?([eE][-+]?\d{1,2})?")
_MONTH = "january|february|march|april|may|june|july|august|september|october|november|december"
_DAY = r"\d\d?(st|nd|rd|th)?"
_ERA = r"( (bce?|ad|ce|b\.c\.?|a\.d\.?))"
_DATE = re.compile(
    rf"({_DAY} (of )?({_MONTH})|({_MONTH}) {_DAY})(( ,)? \d{{3,4}})?|({_MONTH})( ,| of)? \d{{4}}"
    rf"|((early|mid|late) )?(\d{{3}}0s|\d\d?(st|nd|rd|th) century{_ERA}?)"
    rf"|(early|mid|late) \d{{4}}|\d{{1,4}}{_ERA}"
)
_DATE_OPENERS = frozenset((*_MONTH.split("|"), "early", "mid", "late"))
_EDITION = re.compile(r"(1[5-9]|20)\d\d([-–]\d\d)?|\d+(st|nd|rd|th)")


def is_number_word(word: str) -> bool:
    return word in _VALUES or _DIGITS.fullmatch(word) is not None


def is_edition(word: str) -> bool:
    """Whether it can open the name of an event: the 1964 Olympics, the 40th Grammy Awards."""
    return _EDITION.fullmatch(word) is not None


def numbers_from(words: Sequence[str], start: int) -> Iterator[tuple[int, Fraction]]:
    """The end and value of each number that starts here: "2.9 million", "twenty-one"."""
    if words[start].isalpha() and words[start] != "a" and words[start] not in _VALUES:
        return
    total, group, largest = Fraction(0), Fraction(0), float("inf")
    end = start
    if _DIGITS.fullmatch(words[start]) and len(words[start]) < 250:
        group, end = Fraction(words[start].replace(",", "")), start + 1
        yield end, group
        # Groups of three digits set apart by spaces: 12 702 379.
        while re.fullmatch(r"-?\d{1,3}( \d{3})+", " ".join(words[start : end + 1])):
            if end == len(words):
                break
            group, end = Fraction("".join(words[start : end + 1])), end + 1
            yield end, group
    elif words[start] == "a" and {*_MULTIPLIERS, "hundred"} & set(words[start + 1 : start + 2]):
        group, end = Fraction(1), start + 1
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
            total, group = total + group * _MULTIPLIERS[word], Fraction(0)
        elif word == "and" and position > start and words[position - 1] == "hundred":
            continue
        else:
            return
        yield position + 1, total + group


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
    if words[start] not in _DATE_OPENERS and not words[start][0].isdecimal():
        return
    for end in range(start + 1, min(start + 5, len(words)) + 1):
        if _DATE.fullmatch(" ".join(words[start:end])):
            yield end
