"""A run of tokens that acts as one word, and its kinds."""

from enum import Enum, auto
from typing import NamedTuple

from nelsp.language.meanings import Leaf
from nelsp.logic.quantities import Quantity


class Kind(Enum):
    WORD = auto()
    NAME = auto()
    TIME = auto()
    NUMBER = auto()
    QUANTITY = auto()


class Chunk(NamedTuple):
    start: int
    end: int
    kind: Kind
    value: Leaf | None = None
    mark: str = ""
    """PER, ORG, LOC or MISC, for a name that the network has marked."""
    high: Quantity | None = None
    """The upper end of a range, whose lower end is `value`."""
