"""First-order formulas and their terms.

Everything is immutable. Expressions that differ only in the names of bound variables are equal
and hash alike. They are declared as dataclasses for their fields, but `dataclasses.replace` does
not take them.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final, TypeAlias, TypeVar

from nelsp.logic.quantities import Quantity

@dataclass(frozen=True)
class Variable:
    name: str

@dataclass(frozen=True)
class Constant:
    """A name as it was written, not yet resolved to an entity."""

    name: str

@dataclass(frozen=True)
class Entity:
    """A thing in a knowledge base. Two named ones are distinct; "a dog" may be any of them."""

    id: int
    named: bool = True

@dataclass(frozen=True)
class Symbol:
    """A concept used as a value, such as the manner `freely`."""

    name: str

@dataclass(frozen=True)
class Witness:
    """A thing that a proof introduces: an arbitrary one, or one known only to exist."""

    id: int

@dataclass(frozen=True)
class Arithmetic:
    operator: str
    left: Term
    right: Term

@dataclass(frozen=True)
class Atom:
    predicate: str
    args: tuple[Term, ...] = ()

@dataclass(frozen=True)
class Compare:
    """`=`, `<`, `<=`, `>` or `>=`."""

    operator: str
    left: Term
    right: Term

@dataclass(frozen=True)
class Not:
    body: Formula

@dataclass(frozen=True)
class And:
    parts: tuple[Formula, ...]

@dataclass(frozen=True)
class Or:
    parts: tuple[Formula, ...]

@dataclass(frozen=True)
class Implies:
    condition: Formula
    body: Formula

@dataclass(frozen=True)
class Binder:
    variables: tuple[Variable, ...]
    body: Formula

@dataclass(frozen=True)
class ForAll(Binder):
    """A generic one ("Birds fly") holds unless something more specific denies it."""

    generic: bool = False

@dataclass(frozen=True)
class Exists(Binder): ...

@dataclass(frozen=True)
class Which(Binder):
    """A question that asks for the values of its variable."""

@dataclass(frozen=True)
class Aggregate(Binder):
    """A term made from all the tuples that satisfy the body.

    `count` is their number; `sum` and `average` run over the first variable; `many` and `few` are
    the unknown thresholds for such things; `that` is the property itself, which is opaque.
    """

    operator: str

@dataclass(frozen=True)
class Extreme(Binder):
    """No member of a set has a measure beyond that of the subject.

    The variables are a member and a value; the body says what a member is, and `measure` relates
    the two. `operator` is `greatest` or `least`.
    """

    measure: Formula
    subject: Term
    operator: str

Term: TypeAlias = (
    Variable | Constant | Entity | Symbol | Witness | Quantity | Arithmetic | Aggregate
)
Formula: TypeAlias = Atom | Compare | Not | And | Or | Implies | ForAll | Exists | Extreme
Expression: TypeAlias = Term | Formula | Which
AnyExpression = TypeVar("AnyExpression", bound=Expression)

TRUE: Final[And]
FALSE: Final[Or]

_Binder = TypeVar("_Binder", bound=Binder)
_Part = TypeVar("_Part")

def conjuncts(formula: Formula) -> tuple[Formula, ...]: ...
def conjoin(formulas: Iterable[Formula]) -> Formula: ...
def disjoin(formulas: Iterable[Formula]) -> Formula: ...
def exists(variables: Iterable[Variable], body: Formula) -> Formula: ...
def for_all(variables: Iterable[Variable], body: Formula, *, generic: bool = False) -> Formula: ...
def opposite(formula: Formula) -> Formula: ...
def depth(expression: Expression) -> int: ...
def children(expression: Expression) -> tuple[Expression, ...]: ...
def with_children(expression: AnyExpression, parts: Sequence[Any]) -> AnyExpression: ...
def with_variables(binder: _Binder, variables: tuple[Variable, ...]) -> _Binder: ...
def map_children(
    expression: AnyExpression, change: Callable[[Any], Expression]
) -> AnyExpression: ...
def walk(expression: Expression) -> Iterator[Expression]:
    """The expression and all its parts, parents first, left to right."""

def has_part(expression: Expression, kind: type) -> bool: ...
def free_variables(expression: Expression) -> tuple[Variable, ...]:
    """In the order of their first use."""

def entities(expression: Expression) -> tuple[Entity, ...]: ...
def parts_of(
    expression: Expression, kinds: type[_Part] | tuple[type[_Part], ...]
) -> tuple[_Part, ...]:
    """Each different part of these classes, in the order of `walk`."""

def substitute(expression: AnyExpression, values: Mapping[Any, Term]) -> AnyExpression:
    """Replace free variables, or other simple terms. No variable is captured."""

def instance(binder: Binder, terms: Iterable[Term]) -> Formula:
    """The body, with the terms in place of the bound variables."""

def fresh_variable(stem: str, taken: set[Variable]) -> Variable:
    """A variable that is not in `taken`, and is then added to it."""

def show_formula(expression: Expression, name_of: Callable[[Entity], str] | None = None) -> str:
    """`name_of` gives the text for each entity, in place of its number."""

def show_word(name: str) -> str:
    """In backquotes, unless it is an identifier."""

def quoted(text: str, quote: str) -> str: ...
def unquoted(text: str) -> str:
    """A backslash that escapes nothing stands for itself."""
