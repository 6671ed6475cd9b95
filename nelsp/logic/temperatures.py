"""Tells a difference of temperature from a point on a scale. Both are written "5 °C"."""

from collections.abc import Set

from nelsp.logic import formulas as f
from nelsp.logic.quantities import Quantity
from nelsp.logic.units import DIFFERENCE_UNITS, difference_unit


def with_differences(formula: f.AnyExpression) -> f.AnyExpression:
    """The formula with "Celsius degrees" for each "°C" that must be a difference, and so on."""
    if not f.has_part(formula, f.Arithmetic):
        return formula
    formula = _marked(formula, frozenset())
    equations = [part for part in f.parts_of(formula, f.Compare) if part.operator == "="]
    variables = {
        side
        for equation in equations
        for side, other in ((equation.left, equation.right), (equation.right, equation.left))
        if isinstance(side, f.Variable) and _is_difference(other, frozenset())
    }
    return _marked(formula, variables) if variables else formula


def _marked(part: f.AnyExpression, variables: Set[f.Variable]) -> f.AnyExpression:
    """`variables` are those that stand for differences."""
    part = f.map_children(part, lambda child: _marked(child, variables))
    if not isinstance(part, f.Compare | f.Arithmetic):
        return part
    left, right = part.left, part.right
    has_difference = _is_difference(left, variables) or _is_difference(right, variables)
    if isinstance(part, f.Compare):
        changes = has_difference, has_difference
    elif part.operator in "*/":
        changes = True, True
    elif part.operator == "+" and _is_difference(left, variables):
        changes = False, not isinstance(left, Quantity)
    elif part.operator == "+":
        changes = isinstance(right, f.Variable) and not has_difference, True
    else:
        changes = False, not isinstance(left, Quantity) or _is_difference(left, variables)
    sides = (_as_difference(s) if c else s for s, c in zip((left, right), changes, strict=True))
    return f.with_children(part, tuple(sides))


def _is_difference(term: f.Term, variables: Set[f.Variable]) -> bool:
    """Whether the term is a difference, if it is a temperature at all."""
    match term:
        case f.Arithmetic(operator, left, right):
            first, second = _is_difference(left, variables), _is_difference(right, variables)
            if operator == "-":
                return first or not second
            return (first and second) if operator == "+" else (first or second)
        case Quantity(unit=unit):
            return unit in DIFFERENCE_UNITS
    return term in variables


def _as_difference(term: f.Term) -> f.Term:
    return Quantity(term.value, difference_unit(term.unit)) if isinstance(term, Quantity) else term
