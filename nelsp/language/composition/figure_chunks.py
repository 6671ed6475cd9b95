"""Finds the date, range, score or amount that starts at a token."""

import re
from fractions import Fraction

from nelsp.language.composition.capitals import is_capital, opens_edition
from nelsp.language.composition.chunks import Chunk, Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words import numbers
from nelsp.logic.formulas import Constant
from nelsp.logic.quantities import Quantity

YEARS = re.compile(r"\d{3,4}[-–/]\d{1,4}")
CLOCK = re.compile(r"\d\d?([:.]\d\d)? ?([ap]\.?m\.?|o'clock)|([01]?\d|2[0-3]):[0-5]\d")
_TWO_DAYS = re.compile(r"(from|between) (\d\d?(st|nd|rd|th)? (to|until|and) )\d\d?(st|nd|rd|th)?")
_FIRST_YEAR, _LAST_YEAR = 1000, 2100
"""A number outside these is a year only after a word such as "in"."""
_PARTS_OF_A_PERIOD = ("early", "mid", "late")
_ROUND = 50
"""A large count is often a multiple of this."""


def time_at(sentence: Analysed, start: int, classes: WordClasses) -> Chunk | None:
    lower = sentence.lower
    if lower[start] == "year" and re.fullmatch(r"\d{3,4}", "".join(lower[start + 1 : start + 2])):
        return Chunk(start, start + 2, Kind.TIME, Quantity(Fraction(lower[start + 1])))
    if shared := _shared_month(sentence, start):
        return Chunk(start, start + 1, Kind.TIME, Constant(f"{lower[start]} {shared}"))
    end = max(numbers.date_ends(lower, start), default=0) or _clock_end(lower, start)
    if lower[start + 1 : start + 2] == ("–",) and YEARS.fullmatch("".join(lower[start:][:3])):
        end = end or start + 3
    month = "".join(lower[start + 1 : start + 2]) if lower[start] in _PARTS_OF_A_PERIOD else ""
    if month in numbers.MONTHS and is_capital(sentence, start + 1):
        end = end or (0 if is_capital(sentence, start + 2) else start + 2)
    is_month = lower[start] in numbers.MONTHS and sentence.analysis.marks[start] == "O"
    is_month &= sentence.analysis.tags[start] == "NNP" and not is_capital(sentence, start + 1)
    if end and lower[end - 1] == "century" and all(is_capital(sentence, n) for n in (end - 1, end)):
        return None  # 20th Century Fox
    if end or is_month or (YEARS.fullmatch(lower[start]) and not opens_edition(sentence, start)):
        end = end or start + 1
        return Chunk(start, end, Kind.TIME, Constant(sentence.source(start, end)))
    if not (lower[start].isdecimal() and 3 <= len(lower[start]) <= 4) or opens_edition(
        sentence, start
    ):
        return None
    end, quantity = max(numbers.amounts_from(lower, start, classes["units"]), key=lambda a: a[0])
    arc = sentence.analysis.arcs[start]
    counts = arc.relation == "nummod" and sentence.analysis.tags[arc.head] == "NNS"
    counts &= lower[:start][-1:] != ("the",)  # the 2004 games
    is_usual = _FIRST_YEAR <= quantity.value <= _LAST_YEAR
    # "1974 World Cup matches", but "2000 US soldiers".
    counts &= not (is_usual and quantity.value % _ROUND and is_capital(sentence, start + 1))
    follows = start > 0 and lower[start - 1] in ("in", "since", "until")
    if end == start + 1 and not counts and (is_usual or (follows and arc.relation != "nummod")):
        return Chunk(start, end, Kind.TIME, quantity)
    return None


def _shared_month(sentence: Analysed, start: int) -> str:
    """ "March 2024", for the 3 in "from 3 to 5 March 2024"."""
    words = sentence.lower[max(start - 1, 0) : start + 3]
    if not (start and _TWO_DAYS.fullmatch(" ".join(words))):
        return ""
    end = max(numbers.date_ends(sentence.lower, start + 2), default=0)
    return sentence.source(start + 3, end) if end > start + 3 else ""


def _clock_end(lower: tuple[str, ...], start: int) -> int:
    """Where a time of day such as "7:30" or "6 p.m." ends, or 0."""
    if not lower[start][0].isdecimal():
        return 0
    ends = (end for end in (start + 2, start + 1) if end <= len(lower))
    return next((end for end in ends if CLOCK.fullmatch(" ".join(lower[start:end]))), 0)


def range_at(sentence: Analysed, start: int, classes: WordClasses) -> Chunk | None:
    lower = sentence.lower
    may_open = sentence.analysis.tags[start] in ("CD", "$") or lower[start] == "between"
    if not (may_open or lower[start][0].isdecimal()) or lower[:start][-1:] in (("from",), ("by",)):
        return None
    if not (found := numbers.range_from(lower, start, classes["units"])):
        return None
    end, low, high = found
    if (
        lower[:start][-1:] == ("in",)
        and re.fullmatch(r"\d{4}", lower[start])
        and "from" in lower[:start]
    ):
        return None  # "from 900 in 1800 to 15,000 in 1900"
    counts = bool(high.unit) or high.value > _LAST_YEAR or "," in "".join(lower[start:end])
    if not (counts or "NNS" in sentence.analysis.tags[end : end + 2]):
        return None  # years, or a score
    unit = _as_written(sentence, start, end, high.unit) if high.unit else ""
    kind = Kind.QUANTITY if unit else Kind.NUMBER
    return Chunk(start, end, kind, Quantity(low.value, unit), high=Quantity(high.value, unit))


def score_at(sentence: Analysed, start: int, classes: WordClasses) -> Chunk | None:
    """As in "beat Tolm 3–1"."""
    end = numbers.score_end(sentence.lower, start)
    if not end or classes["scoring"].keys().isdisjoint(sentence.lower[:start]):
        return None
    return Chunk(start, end, Kind.WORD)


def amount_at(sentence: Analysed, start: int, classes: WordClasses) -> Chunk | None:
    found = list(numbers.amounts_from(sentence.lower, start, classes["units"]))
    if not found:
        return None
    end, value = max(found, key=lambda amount: amount[0])
    label, word = "".join(sentence.lower[:start][-1:]), sentence.lower[start]
    if label in classes["numbered"] and end == start + 1 and re.fullmatch(r"\d+\.\d+0", word):
        return Chunk(start, end, Kind.NAME, Constant(word))  # Clause 7.10 is not clause 7.1.
    if sentence.lower[start:end] == ("one",) and sentence.analysis.arcs[start].relation != "nummod":
        return None
    if value.unit:
        value = Quantity(value.value, _as_written(sentence, start, end, value.unit))
    return Chunk(start, end, Kind.QUANTITY if value.unit else Kind.NUMBER, value)


def _as_written(sentence: Analysed, start: int, end: int, unit: str) -> str:
    written = " ".join(token.text for token in sentence.tokens[start:end][-len(unit.split()) :])
    return written if written.lower() == unit else unit
