"""What WordNet says of a word in any of its common senses, and of the names of places.

>>> "person" in possibly_implied("model", NOUN)
True
>>> categories("poodle"), place_of("Danish"), "country" in place("Denmark").kinds
(('animal',), 'denmark', True)
>>> are_apart(place("Ohio"), place("Texas")), are_apart(place("Ohio"), place("Cleveland"))
(True, False)

scripts/learn_senses.py writes the table. relatives.py has what holds of most of a word's uses.
"""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from nelsp.files import MAX_TEXT_BYTES, read_bytes
from nelsp.language.words.relatives import NOUN
from nelsp.language.words.tables import rows
from nelsp.logic.vocabulary import concept_name

_DISSOLVED = ("serbia_and_montenegro", "soviet_union", "yugoslavia", "czechoslovakia")
"""WordNet still has places in these states."""
_TERRITORIES = (
    *("holy_see", "san_marino", "kosovo", "east_timor", "kiribati", "nauru", "tuvalu", "palau"),
    *("marshall_islands", "gaza_strip", "west_bank", "golan_heights", "kashmir"),
)
"""WordNet puts each in a country, though it is a state of its own or that is disputed."""
_LEVELS = ("continent", "country", "state", "city")


class Place(NamedTuple):
    kinds: tuple[str, ...]
    wholes: tuple[str, ...]
    """Its own usual name as a concept, and then those of the places that it is part of."""


def categories(noun: str) -> tuple[str, ...]:
    """Such as person, animal, place, group, artifact, work or event. An unknown noun has none."""
    return _row(noun, NOUN)[0]


def possibly_implied(word: str, part: str) -> tuple[str, ...]:
    """Its synonyms and the more general words, besides those that it nearly always implies."""
    return _row(word, part)[1]


def roots(word: str) -> tuple[str, ...]:
    """The verbs that a noun is derived from, and the verbs and nouns of an adjective."""
    return _row(word, "r")[1]


def place(name: str) -> Place | None:
    """By the commonest bearer of the name."""
    kinds, wholes = _row(concept_name(name), "p")
    last = next((n for n, whole in enumerate(wholes) if whole in _TERRITORIES), len(wholes))
    around = (whole for whole in wholes[1 : last + 1] if whole not in _DISSOLVED)
    return Place(kinds, (wholes[0], *around)) if wholes else None


def has_namesake(name: str) -> bool:
    """Whether another well-known place has this name, as with Birmingham and Georgia."""
    return bool(rows(_table(), concept_name(name), "o"))


def place_of(adjective: str) -> str | None:
    return next(iter(_row(concept_name(adjective), "d")[1]), None)


def are_apart(one: Place, other: Place) -> bool:
    """Whether they lie in two continents, countries, states or cities."""
    if one.wholes[0] in other.wholes or other.wholes[0] in one.wholes:
        return False
    is_wide = "continent" in (*one.kinds, *other.kinds)
    for level in _LEVELS[: 1 if is_wide else None]:
        ours, theirs = _wholes(one, level), _wholes(other, level)
        if ours and theirs and ours.isdisjoint(theirs):
            return True
    return False


def _wholes(part: Place, level: str) -> set[str]:
    wholes = ((name, place(name)) for name in part.wholes)
    own = {name: p.kinds for name, p in wholes if p and p.wholes[0] == name}
    return {name for name, kinds in own.items() if _level(kinds) == level}


def _level(kinds: tuple[str, ...]) -> str | None:
    return next((level for level in _LEVELS if level in kinds), None)


@lru_cache(maxsize=16_384)
def _row(word: str, part: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    first, second = next(iter(rows(_table(), word, part)), ("", ""))
    return tuple(first.split()), tuple(second.split())


@cache
def _table() -> bytes:
    """In order, with the comments first, as "#" sorts before the letters."""
    return read_bytes(Path(__file__).with_suffix(".txt"), MAX_TEXT_BYTES)
