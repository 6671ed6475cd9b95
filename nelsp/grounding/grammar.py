"""Unordered trees, and multi-weighted synchronous tree-string rules (3.3, 3.4 and 4.2)."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(frozen=True, order=True, slots=True)
class Tree:
    """An unordered tree. Children are kept sorted, so isomorphic trees are equal (4.3.3).

    A vertex may have several labels, of which a rule takes one. A labelled edge is written as a
    vertex with one child.
    """

    labels: tuple[str, ...]
    children: tuple["Tree", ...] = ()
    _hash: int = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "children", tuple(sorted(self.children)))
        object.__setattr__(self, "_hash", hash((self.labels, self.children)))

    def __hash__(self) -> int:
        return self._hash


class Multinomial(NamedTuple):
    """A distribution over `size` outcomes. Those of one `kind` share a symmetric prior."""

    kind: str
    context: str
    size: int


Factor = tuple[Multinomial, str]
"""One outcome of one distribution. Rules that name the same factor are tied (3.4.1)."""

Symbol = tuple[Hashable, ...]
"""A nonterminal."""


class Rule(NamedTuple):
    """The right-hand side of a rule, whose weight is the product of its factors.

    The tree side is a vertex `label` over `children`. Without a label, a rule with one child
    hands its tree on unchanged, and a rule with none is string-only.

    The string side holds words, string-only nonterminals, and indices that link to `children`.
    A child with no link is tree-only, as is a rule whose string side is empty (3.3.1).
    """

    label: str | None = None
    children: tuple[Symbol, ...] = ()
    string: tuple[str | Symbol | int, ...] = ()
    factors: tuple[Factor, ...] = ()


Grammar = Callable[[Symbol, Tree | None], Iterable[Rule]]
"""The rules of a nonterminal, made on demand because there are too many to list.

The second argument is the subtree to be matched, or None where only a string is being parsed. It
lets a grammar leave out rules that cannot match; the parser checks those that it gets.
"""


class Vertex(NamedTuple):
    """What a rule writes when translating: a label, and its children's order in the string."""

    label: str
    order: tuple[int, ...]


class RuleTable:
    """Numbers the weighted rules and the factors of a set of forests."""

    def __init__(self) -> None:
        self.factors: dict[Factor, int] = {}
        self.log_symmetries: list[float] = []
        self.vertices: list[Vertex | None] = []
        # One entry for each use of a factor by a rule.
        self.use_rules: list[int] = []
        self.use_factors: list[int] = []
        self._numbers: dict[tuple[tuple[Factor, ...], float, Vertex | None], int] = {}

    def __len__(self) -> int:
        return len(self._numbers)

    def number(
        self, factors: tuple[Factor, ...], log_symmetries: float = 0.0, vertex: Vertex | None = None
    ) -> int:
        fresh = len(self._numbers)
        number = self._numbers.setdefault((factors, log_symmetries, vertex), fresh)
        if number == fresh:
            self.log_symmetries.append(log_symmetries)
            self.vertices.append(vertex)
            for factor in factors:
                self.use_rules.append(number)
                self.use_factors.append(self.factors.setdefault(factor, len(self.factors)))
        return number
