"""Tells what a figure measures, by its unit: 95 °C is a temperature, and says how hot."""

import re
from fractions import Fraction

from nelsp.executive.answering.entailment.phrases import Link, Phrase
from nelsp.language.composition.tree import Node
from nelsp.language.words.numbers import CURRENCIES
from nelsp.logic.quantities import Quantity

_MONEY = "money"
_PERIOD = re.compile(r"(?!mid|end|all|first|second|last)\w+-(minute|hour|day|week|month|year)")
_UNITS = {
    "temperature": "°C",
    "speed": "km/h",
    "velocity": "km/h",
    "altitude": "m",
    "elevation": "m",
    "height": "m",
    "depth": "m",
    "distance": "m",
    "weight": "kg",
    "duration": "days",
    "rate": "percent",
    "price": _MONEY,
    "cost": _MONEY,
}
"""For each noun, a unit of its dimension."""
ADVERBS = {"fast": "speed", "quickly": "speed", "high": "height", "deep": "depth"}
"""After "how", each asks for that noun."""
_SIZES = {"long": "days", "large": _MONEY, "big": _MONEY, "high": _MONEY}
"""A length is left out, as "a 30 m wall" may be that long or that high."""


def is_measure(noun: str, said: Phrase) -> bool:
    """Whether the phrase is a figure that the noun can stand for."""
    if noun == "temperature" and said.word == "degree":
        return said.node.first("nummod") is not None
    return noun in _UNITS and _has_dimension(said.node, _UNITS[noun])


def says_how(adverb: str, link: Link) -> bool:
    """As "at 300 km/h" says how fast, and "at a depth of 90 m" how deep."""
    noun, part = ADVERBS[adverb], link.target
    is_named = part.word == noun and any(is_measure(noun, size) for size in part.all("of"))
    return link.role == "at" and (is_named or (noun == "speed" and is_measure(noun, part)))


def size_of(adjective: str, noun: Phrase) -> Node | None:
    """The figure that says how long "a period of six months" is, or how large "a $5 fee"."""
    figures = (*(part.node for part in noun.all("of")), *noun.modifiers)
    unit = _SIZES.get(adjective, "")
    periods = (n for n in noun.modifiers if adjective == "long" and _PERIOD.fullmatch(n.word))
    return next((n for n in figures if unit and _has_dimension(n, unit)), next(periods, None))


def _has_dimension(figure: Node, unit: str) -> bool:
    value = figure.value
    if not (isinstance(value, Quantity) and value.unit):
        return False
    if unit == _MONEY:
        return value.unit in CURRENCIES.values()
    return value.dimension == Quantity(Fraction(1), unit).dimension
