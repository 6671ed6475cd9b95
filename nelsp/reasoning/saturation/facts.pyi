"""Ground facts, closed under rules by forward chaining. Each addition can be taken back.

There is no text. A constant is the code `4 * number + sort`. In a rule, variable n is `-1 - n`, and
a Skolem term is a tuple of its function and arguments. A literal is a tuple of its predicate and
arguments. A fact is known by a number, which lasts until the fact is taken back.

A fact is *certain* if definite rules give it from certain facts, and else only possible. Skolem
terms that are nested too deep become one term for each function, which stands for them all.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

NAMED: int
UNNAMED: int
NUMBER: int
SKOLEM: int
CLASH: int
"""The predicate of a head that cannot hold."""
MERGES: int
"""A fact with this predicate has all that is said of its first term said of its second too."""
MAX_ARITY: int
MAX_GOALS: int
"""Also the most variables of a rule."""

_Term: TypeAlias = int | tuple[_Term, ...]
_Reason: TypeAlias = tuple[int, list[int]]
"""The origin of a rule or fact, and the facts that the rule used."""
_Tests: TypeAlias = Callable[[list[int | None]], Iterable[Sequence[int | None]]]
"""Given the values of the variables, each way in which a rule applies, with what it calculates."""

class Facts:
    """`one` is the code of the number 1. Work beyond `steps_left` raises `OutOfBudget`."""

    steps_left: int
    def __init__(self, one: int) -> None: ...
    @property
    def megabytes(self) -> int: ...
    def begin(self, *, trial: bool) -> None:
        """Start on a statement. After a `trial`, `undo` can take back all that came of it."""
    def undo(self) -> None: ...
    def trace(self, predicate: int) -> None:
        """From now on, treat its certain facts as possible ones: follow them again and again."""
    def add_fact(self, literal: Sequence[int], origin: int) -> None: ...
    def add_rule(
        self,
        head: Sequence[_Term],
        goals: Sequence[Sequence[_Term]],
        variables: int,
        tests: _Tests | None,
        origin: int,
        *,
        definite: bool,
    ) -> None:
        """The goals have no Skolem terms, and they or the tests bind each variable of the head."""
    def follow(self, fact: int) -> None:
        """Have `saturate` draw its consequences again, unless it has since `begin`."""
    def saturate(self) -> None:
        """Draw the consequences of all that was added, and of each possible fact among them."""
    def take_clashes(self) -> list[_Reason]:
        """Those that were met since the last call, the nearest first."""
    def find(self, literal: Sequence[int]) -> int:
        """The fact, or 0."""
    def having(self, predicate: int, place: int, term: int) -> list[int]: ...
    def literal(self, fact: int) -> list[int]: ...
    def is_certain(self, fact: int) -> bool: ...
    def reasons(self, fact: int) -> list[_Reason]:
        """All for a possible or traced fact. The first of a certain fact makes it certain."""
    def parts(self, skolem: int) -> list[int]:
        """Its function and arguments. A term that stands for deeper ones has no arguments."""
    def is_many(self, term: int) -> bool:
        """Whether it may stand for several things."""
    def is_promised(self, term: int) -> bool:
        """Whether it stands for the members that a count promises, or is built on such a term."""
