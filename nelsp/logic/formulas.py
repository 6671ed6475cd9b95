"""First-order formulas and their terms.

Everything is immutable. Expressions that differ only in the names of bound variables are equal
and hash alike.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Any, TypeVar, cast

from nelsp.logic.quantities import Quantity


class _Printed:
    def __str__(self) -> str:
        from nelsp.logic.printing import show_formula  # late: it imports this module

        return show_formula(cast("Expression", self))


@dataclass(frozen=True)
class Variable(_Printed):
    name: str


@dataclass(frozen=True)
class Constant(_Printed):
    """A name as it was written, not yet resolved to an entity."""

    name: str


@dataclass(frozen=True)
class Entity(_Printed):
    """A thing in a knowledge base. Two named ones are distinct; "a dog" may be any of them."""

    id: int
    named: bool = True


@dataclass(frozen=True)
class Symbol(_Printed):
    """A concept used as a value, such as the manner `freely`."""

    name: str


@dataclass(frozen=True)
class Witness(_Printed):
    """A thing that a proof introduces: an arbitrary one, or one known only to exist."""

    id: int


@dataclass(frozen=True)
class Arithmetic(_Printed):
    operator: str
    left: "Term"
    right: "Term"


@dataclass(frozen=True)
class Atom(_Printed):
    predicate: str
    args: tuple["Term", ...] = ()


@dataclass(frozen=True)
class Compare(_Printed):
    """`=`, `<`, `<=`, `>` or `>=`."""

    operator: str
    left: "Term"
    right: "Term"


@dataclass(frozen=True)
class Not(_Printed):
    body: "Formula"


@dataclass(frozen=True)
class And(_Printed):
    parts: tuple["Formula", ...]


@dataclass(frozen=True)
class Or(_Printed):
    parts: tuple["Formula", ...]


@dataclass(frozen=True)
class Implies(_Printed):
    condition: "Formula"
    body: "Formula"


@dataclass(frozen=True, eq=False)
class Binder(_Printed):
    variables: tuple[Variable, ...]
    body: "Formula"

    @cached_property
    def _nameless(self) -> object:
        return _without_names(cast("Expression", self), {}, 0)

    @cached_property
    def _hash(self) -> int:
        return hash(self._nameless)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Binder) and self._nameless == other._nameless

    def __hash__(self) -> int:
        return self._hash

    def __getstate__(self) -> dict[str, object]:
        """Without the cached hash, which holds in this process only."""
        return {key: value for key, value in vars(self).items() if not key.startswith("_")}


@dataclass(frozen=True, eq=False)
class ForAll(Binder):
    """A generic one ("Birds fly") holds unless something more specific denies it."""

    generic: bool = False


@dataclass(frozen=True, eq=False)
class Exists(Binder):
    pass


@dataclass(frozen=True, eq=False)
class Which(Binder):
    """A question that asks for the values of its variable."""


@dataclass(frozen=True, eq=False)
class Aggregate(Binder):
    """A term made from all the tuples that satisfy the body.

    `count` is their number; `sum` and `average` run over the first variable; `many` and `few` are
    the unknown thresholds for such things; `that` is the property itself, which is opaque.
    """

    operator: str


@dataclass(frozen=True, eq=False)
class Extreme(Binder):
    """No member of a set has a measure beyond that of the subject.

    The variables are a member and a value; the body says what a member is, and `measure` relates
    the two. `operator` is `greatest` or `least`.
    """

    measure: "Formula"
    subject: "Term"
    operator: str


Term = Variable | Constant | Entity | Symbol | Witness | Quantity | Arithmetic | Aggregate
Formula = Atom | Compare | Not | And | Or | Implies | ForAll | Exists | Extreme
Expression = Term | Formula | Which
AnyExpression = TypeVar("AnyExpression", bound=Expression)

TRUE = And(())
FALSE = Or(())


def conjuncts(formula: Formula) -> tuple[Formula, ...]:
    return formula.parts if isinstance(formula, And) else (formula,)


def conjoin(formulas: Iterable[Formula]) -> Formula:
    parts = tuple(dict.fromkeys(part for formula in formulas for part in conjuncts(formula)))
    return parts[0] if len(parts) == 1 else And(parts)


def disjoin(formulas: Iterable[Formula]) -> Formula:
    nested = (formula.parts if isinstance(formula, Or) else (formula,) for formula in formulas)
    parts = tuple(dict.fromkeys(part for group in nested for part in group))
    return parts[0] if len(parts) == 1 else Or(parts)


def exists(variables: Iterable[Variable], body: Formula) -> Formula:
    bound = tuple(variables)
    return Exists(bound, body) if bound else body


def for_all(variables: Iterable[Variable], body: Formula, *, generic: bool = False) -> Formula:
    bound = tuple(variables)
    return ForAll(bound, body, generic) if bound else body


def opposite(formula: Formula) -> Formula:
    return formula.body if isinstance(formula, Not) else Not(formula)


def children(expression: Expression) -> tuple[Expression, ...]:
    match expression:
        case Atom():
            return expression.args
        case And() | Or():
            return expression.parts
        case Compare() | Arithmetic():
            return expression.left, expression.right
        case Implies():
            return expression.condition, expression.body
        case Extreme():
            return expression.body, expression.measure, expression.subject
        case Not() | Binder():
            return (expression.body,)
    return ()


def with_children(expression: AnyExpression, parts: Sequence[Any]) -> AnyExpression:
    rebuilt: Expression = expression
    match expression:
        case Atom():
            rebuilt = Atom(expression.predicate, tuple(parts))
        case And() | Or():
            rebuilt = type(expression)(tuple(parts))
        case Compare() | Arithmetic():
            rebuilt = type(expression)(expression.operator, *parts)
        case Implies() | Not():
            rebuilt = type(expression)(*parts)
        case Extreme():
            rebuilt = replace(expression, body=parts[0], measure=parts[1], subject=parts[2])
        case ForAll() | Exists() | Which() | Aggregate():
            rebuilt = replace(expression, body=parts[0])
    return cast(AnyExpression, rebuilt)


def map_children(expression: AnyExpression, change: Callable[[Any], Expression]) -> AnyExpression:
    return with_children(expression, [change(child) for child in children(expression)])


def walk(expression: Expression) -> Iterator[Expression]:
    """The expression and all its parts, parents first, left to right."""
    pending = [expression]
    while pending:
        current = pending.pop()
        yield current
        pending.extend(reversed(children(current)))


def free_variables(expression: Expression) -> tuple[Variable, ...]:
    """In the order of their first use."""
    if isinstance(expression, Variable):
        return (expression,)
    bound = expression.variables if isinstance(expression, Binder) else ()
    found = (variable for child in children(expression) for variable in free_variables(child))
    return tuple(variable for variable in dict.fromkeys(found) if variable not in bound)


def entities(expression: Expression) -> tuple[Entity, ...]:
    return tuple(dict.fromkeys(part for part in walk(expression) if isinstance(part, Entity)))


def substitute(expression: AnyExpression, values: Mapping[Any, Term]) -> AnyExpression:
    """Replace free variables, or other simple terms. No variable is captured."""
    if isinstance(expression, Binder):
        values = {old: new for old, new in values.items() if old not in expression.variables}
        incoming = {variable for new in values.values() for variable in free_variables(new)}
        if incoming.intersection(expression.variables):
            parts = tuple(walk(cast(Expression, expression)))
            taken = incoming | {part for part in parts if isinstance(part, Variable)}
            renamed = {old: fresh_variable(old.name, taken) for old in expression.variables}
            values = {**values, **renamed}
            expression = replace(expression, variables=tuple(renamed.values()))  # type: ignore[assignment]
    if not values:
        return expression
    if not (parts := children(expression)):
        return cast(AnyExpression, values.get(expression, expression))
    return with_children(expression, [substitute(part, values) for part in parts])


def instance(binder: Binder, terms: Iterable[Term]) -> Formula:
    """The body, with the terms in place of the bound variables."""
    return substitute(binder.body, dict(zip(binder.variables, terms, strict=True)))


def fresh_variable(stem: str, taken: set[Variable]) -> Variable:
    """A variable that is not in `taken`, and is then added to it."""
    candidates = (Variable(f"{stem.rstrip('0123456789')}{n}") for n in count(1))
    variable = next(candidate for candidate in candidates if candidate not in taken)
    taken.add(variable)
    return variable


def _without_names(expression: Expression, levels: dict[Variable, int], depth: int) -> object:
    if isinstance(expression, Variable):
        return levels.get(expression, expression)
    if not (parts := children(expression)):
        return expression
    if isinstance(expression, Binder):
        levels = levels | {v: depth + n for n, v in enumerate(expression.variables)}
        depth += len(expression.variables)
    tags = (getattr(expression, field, None) for field in ("predicate", "operator", "generic"))
    return (type(expression), depth, *tags, *(_without_names(p, levels, depth) for p in parts))
