"""Reads the tables of words beside this module."""

from functools import cache, lru_cache
from pathlib import Path

from nelsp.files import read_text


def lines_of(name: str) -> list[str]:
    """Without comments. A line that is indented continues the one before."""
    text = read_text(Path(__file__).with_name(name)).replace("\n    ", " ")
    return [line for line in text.splitlines() if line and not line.startswith("#")]


@cache
def word_class(name: str) -> frozenset[str]:
    (line,) = (line for line in lines_of("word_classes.txt") if line.startswith(f"{name}: "))
    return frozenset(word.replace("_", " ") for word in line.split()[1:])


def implies(said: str, asked: str, part: str) -> bool:
    """By synonyms.txt. `part` is the part of speech, as in relatives.py."""
    return (part, said.replace(" ", "_"), asked.replace(" ", "_")) in _implications()


def are_synonyms(one: str, other: str, part: str) -> bool:
    return implies(one, other, part) and implies(other, one, part)


@lru_cache(maxsize=1024)
def implying(word: str) -> list[str]:
    """The single words that imply it, in any part of speech."""
    return [said for _, said, asked in _implications() if asked == word and "_" not in said]


def opposites(word: str) -> list[str]:
    """By opposites.txt."""
    return [other for own, others in _opposed() if word in own for other in others]


@cache
def _opposed() -> list[list[list[str]]]:
    pairs = [[group.split() for group in line.split("|")] for line in lines_of("opposites.txt")]
    return pairs + [pair[::-1] for pair in pairs]


@cache
def _implications() -> frozenset[tuple[str, str, str]]:
    found = set()
    for part, _, line in (line.partition(" ") for line in lines_of("synonyms.txt")):
        equal, _, stronger = (words.split() for words in line.partition("<"))
        found |= {(part, said, asked) for said in (*equal, *stronger) for asked in equal}
    return frozenset(found)
