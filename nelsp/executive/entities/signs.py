"""The signs that tell namesakes apart, as the theories declare them with `namesakes`."""

from functools import lru_cache
from typing import NamedTuple


class Signs(NamedTuple):
    place: frozenset[str]
    """The relations that say where a thing lies."""
    local: frozenset[str]
    """The kinds that lie at one spot, and hold no other of their kind."""
    regional: frozenset[str]
    """The kinds that lie in just one larger region, and whose names recur in others."""
    own: frozenset[str]
    """The words of kind with which a name is that of another thing."""
    date: frozenset[str]
    """The verbs of which a thing has just one date."""


@lru_cache
def signs_of(declared: frozenset[str]) -> Signs:
    pairs = [entry.split("|") for entry in declared]
    return Signs(*(frozenset(w for sign, w in pairs if sign == name) for name in Signs._fields))
