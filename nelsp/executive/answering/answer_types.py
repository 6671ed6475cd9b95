"""Drops the values that a wh-word cannot ask for: "died at 84" does not say where."""

import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from nelsp.executive.results.types import Answer, Value
from nelsp.language.reference.sorts import PERSON, noun_sort
from nelsp.language.words import senses
from nelsp.logic.quantities import Quantity
from nelsp.logic.times import interval
from nelsp.reasoning.verdicts import Status

_ABSTRACT = frozenset(("other", "event", "work"))
"""A bare noun that has only these of WordNet's categories is no place: "in poverty"."""
_SECOND, _METRE = (Quantity(Fraction(1), unit).dimension for unit in ("seconds", "m"))


def of_asked_type(question: str, answer: Answer) -> Answer:
    """With no value left, it is unknown."""
    text = question.strip().rstrip("?. ").lower()
    fits = next((test for pattern, test in _TYPES if re.match(pattern, text)), None)
    if fits is None or all(map(fits, answer.values)):
        return answer
    kept = [pair for pair in zip(answer.values, answer.proofs, strict=False) if fits(pair[0])]
    if not kept:
        return Answer(Status.UNKNOWN, reading=answer.reading)
    values, proofs = zip(*kept, strict=True)
    return replace(answer, values=values, proofs=proofs, complete=False)


def _may_be_someone(value: Value) -> bool:
    return value.number is None


def _may_be_place(value: Value) -> bool:
    """A height or a depth is one too."""
    if value.number is not None:
        return _dimension(value) == _METRE
    if " " in value.text:
        return not interval(value.text)
    is_language = senses.place_of(value.text) is not None and senses.place(value.text) is None
    kinds = senses.categories(value.text) if value.text.islower() else ()
    return not (is_language or (kinds and _ABSTRACT.issuperset(kinds)))


def _may_be_price(value: Value) -> bool:
    if value.number is not None:
        return _dimension(value) != _SECOND
    return value.text[0].islower() and noun_sort(value.text.split()[-1]) not in PERSON


def _dimension(value: Value) -> object:
    assert value.number is not None
    return Quantity(value.number, value.unit or "").dimension


_TYPES: tuple[tuple[str, Callable[[Value], bool]], ...] = (
    (r"who\b|(\w+ )?whom\b", _may_be_someone),
    (r"where\b", _may_be_place),
    (r"how much .* for$|for how much\b", _may_be_price),
)
