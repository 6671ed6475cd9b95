"""What WordNet says of a word, as far as that holds of most of its uses.

>>> "animal" in relatives("poodle", NOUN).implied, relatives("winner", NOUN).verbs
(True, ('win',))

scripts/learn_relatives.py writes the table.
"""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from nelsp.files import MAX_TEXT_BYTES, read_bytes
from nelsp.language.words.tables import rows

NOUN, VERB, ADJECTIVE = "n", "v", "a"
_COLUMNS = 6


class Relatives(NamedTuple):
    kind: str
    """Of its commonest sense, or none. For a noun: person, animal, group, place, act or event.
    For a verb: creation. For an adjective: relational."""
    implied: tuple[str, ...]
    """Its synonyms, and the more general words."""
    antonyms: tuple[str, ...]
    verbs: tuple[str, ...]
    """Those that a noun is derived from."""
    not_of_things: tuple[str, ...]
    """What a verb does not imply if its object is a thing. Who lets a flat does not allow it."""
    not_of_people: tuple[str, ...]
    """And if that is a person. Who employs Ann does not use her."""


@lru_cache(maxsize=16_384)
def relatives(word: str, part: str) -> Relatives | None:
    """None for a word that the table lacks."""
    if not (found := rows(_table(), word, part)):
        return None
    kind, *lists = (*found[0], *[""] * _COLUMNS)[:_COLUMNS]
    return Relatives(kind, *(tuple(words.split()) for words in lists))


def kind_of(word: str, part: str = NOUN) -> str | None:
    found = relatives(word, part)
    return found.kind if found else None


def implied_by(word: str, part: str) -> tuple[str, ...]:
    found = relatives(word, part)
    return found.implied if found else ()


def differ_with_object(one: str, other: str, *, is_person: bool) -> bool:
    """Whether two related verbs have different senses with such an object.

    >>> [differ_with_object("use", "employ", is_person=is_person) for is_person in (False, True)]
    [False, True]
    """
    pairs = ((relatives(one, VERB), other), (relatives(other, VERB), one))
    return any(
        entry and verb in (entry.not_of_people if is_person else entry.not_of_things)
        for entry, verb in pairs
    )


@lru_cache(maxsize=4096)
def words_related_to(word: str) -> frozenset[str]:
    """Those that its entries list, and those whose entries list it."""
    entries = filter(None, (relatives(word, part) for part in (NOUN, VERB, ADJECTIVE)))
    found = {other for entry in entries for words in entry[1:] for other in words}
    text = _text()
    # With the word first, the pattern is searched for as fast as plain text.
    for match in re.finditer(rf"{re.escape(word)}(?<=[\t ]{re.escape(word)})\s", text):
        start = text.rfind("\n", 0, match.start()) + 1
        if text[start] != "#":
            found.add(text[start : text.index("\t", start)])
    return frozenset(found)


@cache
def _text() -> str:
    return _table().decode()


@cache
def _table() -> bytes:
    """In order, with the comments first, as "#" sorts before the letters."""
    return read_bytes(Path(__file__).with_suffix(".txt"), MAX_TEXT_BYTES)
