"""Splits an expression into its shape, which has a slot for each term, and those terms.

The provers treat a part that they cannot look into, such as a count, as a symbol for its shape
applied to its terms.
"""

from collections.abc import Sequence

from nelsp.logic import formulas as f
from nelsp.logic.formulas import AnyExpression, Expression, Term, Variable


def shape_of(expression: AnyExpression) -> tuple[AnyExpression, tuple[Term, ...]]:
    """The expression with a slot for each use of a constant or free variable, and those terms."""
    terms: list[Term] = []

    def blank(part: Expression, bound: frozenset[Variable]) -> Expression:
        if isinstance(part, f.Binder):
            bound = bound.union(part.variables)
        if isinstance(part, f.Atom | f.And | f.Or) or f.children(part):
            return f.map_children(part, lambda child: blank(child, bound))
        if part in bound:
            return part
        terms.append(part)  # type: ignore[arg-type]
        return slot(len(terms) - 1)

    return blank(expression, frozenset()), tuple(terms)  # type: ignore[return-value]


def slot(number: int) -> Variable:
    return Variable(f"_{number}")


def filled(shape: AnyExpression, terms: Sequence[Term]) -> AnyExpression:
    return f.substitute(shape, {slot(n): term for n, term in enumerate(terms)})
