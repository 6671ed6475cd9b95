"""Exact numbers with units."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Context, Decimal, Inexact
from fractions import Fraction
from functools import cached_property
from typing import TypeVar

from nelsp.logic.units import (
    DIFFERENCE_UNITS,
    Dimension,
    conversion,
    difference_unit,
    has_offset,
    product,
)

_Term = TypeVar("_Term")
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@dataclass(frozen=True, eq=False)
class Quantity:
    """A number with its unit as it was written. `1 km` equals `1000 meters`."""

    value: Fraction
    unit: str = ""

    @cached_property
    def magnitude(self) -> Fraction:
        """The value in base units."""
        factor, offset, _ = conversion(self.unit)
        return self.value * factor + offset

    @property
    def dimension(self) -> Dimension:
        return conversion(self.unit)[2]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Quantity):
            return NotImplemented
        return self.magnitude == other.magnitude and self.dimension == other.dimension

    def __hash__(self) -> int:
        return hash(self.magnitude)

    def __str__(self) -> str:
        number = exact_decimal(self.value) or f"{float(self.value):.10g}"
        return f"{number} {self.unit}".rstrip()

    def in_unit(self, unit: str) -> "Quantity":
        """A difference of temperature stays one."""
        unit = difference_unit(unit) if self.unit in DIFFERENCE_UNITS else unit
        factor, offset, _ = conversion(unit)
        return Quantity((self.magnitude - offset) / factor, unit)


def exact_decimal(value: Fraction) -> str | None:
    """The value in decimal digits, or None if they never end."""
    digits = value.numerator.bit_length() + value.denominator.bit_length() + 1
    try:
        context = Context(prec=digits, traps=[Inexact])
        return f"{context.divide(Decimal(value.numerator), Decimal(value.denominator)):f}"
    except Inexact:
        return None


def in_base_units(magnitude: Fraction, dimension: Dimension) -> Quantity:
    return Quantity(magnitude, " * ".join(f"{unit}^{power}" for unit, power in dimension))


def calculate(symbol: str, left: Quantity, right: Quantity) -> Quantity | None:
    """The result in the operands' own units. None where it is undefined."""
    if symbol in "+-":
        if left.dimension != right.dimension:
            return None
        magnitude = ARITHMETIC[symbol](left.magnitude, right.magnitude)
        unit = right.unit if has_offset(right.unit) and not has_offset(left.unit) else left.unit
        if symbol == "-" and has_offset(right.unit):
            unit = difference_unit(unit)
        return in_base_units(magnitude, left.dimension).in_unit(unit)
    if symbol == "/" and right.magnitude == 0:
        return None
    dimension = product(left.dimension, right.dimension, 1 if symbol == "*" else -1)
    result = in_base_units(ARITHMETIC[symbol](left.magnitude, right.magnitude), dimension)
    joined = f"{left.unit} {'per' if symbol == '/' else '*'} {right.unit.removesuffix('s')}"
    written = (left.unit, right.unit, joined.strip(), "")
    unit = next((unit for unit in written if conversion(unit)[2] == dimension), result.unit)
    return result.in_unit(unit)


def compare(symbol: str, left: Quantity, right: Quantity) -> bool | None:
    """Whether the order or equation holds. None if no conversion joins their units."""
    if left.dimension != right.dimension:
        return None
    return left == right if symbol == "=" else bool(ORDERS[symbol](left.magnitude, right.magnitude))


def by_dimension(terms: Iterable[_Term]) -> tuple[list[_Term], list[list[_Term]]]:
    """The terms that are no quantities, and the quantities of each dimension.

    Those of one dimension are known to differ, but 5 dollars may be 4 euros.
    """
    groups: dict[Dimension | None, list[_Term]] = {}
    for term in terms:
        groups.setdefault(term.dimension if isinstance(term, Quantity) else None, []).append(term)
    return groups.pop(None, []), list(groups.values())
