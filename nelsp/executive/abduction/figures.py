"""The dates and amounts of a graph, and whether two of them can both be right."""

import re
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from nelsp.executive.abduction.graphs import Graph
from nelsp.language.words import numbers

ROUGHLY = 0.2
"""An amount with "about" may be off by this share."""
_CURRENCIES = ("$", "£", "€", "¥")
_UPPER = ("less than", "fewer than", "under", "at most", "up to")
_LOWER = ("more than", "over", "at least")
_ROUGH = ("about", "around", "approximately", "roughly", "nearly", "almost", "some")
_AT = ("", "in", "on", "at")


class Figure(NamedTuple):
    start: int
    end: int
    anchor: int
    """The word that it dates, counts or measures."""
    sort: tuple[str, ...]
    """Figures are compared only if this is the same: a date or an amount, preposition and unit."""
    ranges: dict[str, tuple[float, float]]
    """For an amount its value, and for a date its year, month and day, as far as it has them."""

    def excludes(self, other: "Figure") -> bool:
        shared = (
            (self.ranges[key], other.ranges[key]) for key in self.ranges.keys() & other.ranges
        )
        return any(ours[1] < theirs[0] or theirs[1] < ours[0] for ours, theirs in shared)


def figures_of(graph: Graph) -> Iterator[Figure]:
    words = graph.words
    for start, end in dict.fromkeys(graph.chunk(n) for n, w in enumerate(words) if w.is_figure):
        start -= start > 0 and words[start - 1].text in _CURRENCIES
        top = min(range(start, end), key=lambda n: len([*graph.above(n)]))
        anchors = graph.under(top, "nsubj") or [words[top].head]
        texts = [word.text.lower() for word in words[start:end]]
        preposition = "" if graph.preposition(top) in _AT else graph.preposition(top)
        if anchors[0] < 0 or graph.under(top, "conj") or words[top].relation == "conj":
            continue
        if any(word.mark == "TIME" for word in words[start:end]):
            if not preposition and (ranges := _date(texts)):
                yield Figure(start, end, anchors[0], ("date",), ranges)
        elif amounts := [q for n, q in numbers.amounts_from(texts, 0, ()) if n == len(texts)]:
            before = f" {' '.join(word.text.lower() for word in words[:start][-2:])}"
            bound = next((b for b in (*_UPPER, *_LOWER, *_ROUGH) if before.endswith(f" {b}")), "")
            sort = "amount", amounts[0].unit, "" if bound else preposition
            ranges = {"value": _range(float(amounts[0].value), bound)}
            yield Figure(start - len(bound.split()), end, anchors[0], sort, ranges)


def _date(texts: list[str]) -> dict[str, tuple[float, float]]:
    """Empty for a period, such as a decade."""
    found: dict[str, tuple[float, float]] = {}
    for text in texts:
        if text in numbers.MONTHS:
            key, value = "month", int.from_bytes(text[:3].encode())
        elif match := re.fullmatch(r"(\d{4})|(\d\d?)(?:st|nd|rd|th)?", text):
            key, value = "year" if match[1] else "day", int(match[1] or match[2])
        elif text != ",":
            return {}
        found[key] = value, value
    return found


def _range(value: float, bound: str) -> tuple[float, float]:
    if bound in _ROUGH:
        return value - ROUGHLY * abs(value), value + ROUGHLY * abs(value)
    return (-inf if bound in _UPPER else value), (inf if bound in _LOWER else value)
