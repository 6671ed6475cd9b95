"""The nodes of a dependency tree. They are compiled, as the composer mostly looks through them."""

from collections.abc import Iterator
from dataclasses import dataclass

from nelsp.language.composition.chunks import Kind
from nelsp.language.meanings import Leaf
from nelsp.logic.quantities import Quantity

@dataclass(eq=False)
class Node:
    start: int
    end: int
    kind: Kind
    value: Leaf | None
    mark: str
    high: Quantity | None
    word: str
    """In lower case."""
    tag: str
    relation: str
    """With its subtype, as in nsubj:pass."""
    doubt: float
    """The probability that the arc to its head is wrong."""
    children: list[Node] = ...

    def all(self, *relations: str) -> list[Node]: ...
    def first(self, *relations: str) -> Node | None: ...
    def copy(self) -> Node: ...
    def take_words(self, other: Node) -> None:
        """It keeps its own place in the tree."""

    def move(self, old: Node, new: Node, relation: str, doubt: float = 0.0) -> None:
        """From under one head to under another."""

    def below(self) -> Iterator[Node]:
        """This node and all under it. A node's children are looked at after it is given out."""

    def extent(self) -> tuple[int, int]: ...
    def phrase(self, *relations: str) -> str:
        """The words under these relations, such as "according to" under `case`."""

    @property
    def subject(self) -> Node | None: ...
    @property
    def is_verb(self) -> bool: ...
    @property
    def is_clause(self) -> bool: ...
    @property
    def is_plural(self) -> bool: ...

def heads_in(root: Node) -> dict[Node, Node]: ...
