"""Exact numbers with units."""

import operator
from dataclasses import dataclass
from decimal import Context, Decimal, Inexact
from fractions import Fraction
from functools import cached_property

from nelsp.logic.units import Dimension, conversion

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
        return in_base_units(magnitude, left.dimension).in_unit(left.unit)
    if symbol == "/" and right.magnitude == 0:
        return None
    powers = dict(left.dimension)
    for base, power in right.dimension:
        powers[base] = powers.get(base, 0) + (power if symbol == "*" else -power)
    dimension = tuple(sorted(pair for pair in powers.items() if pair[1]))
    result = in_base_units(ARITHMETIC[symbol](left.magnitude, right.magnitude), dimension)
    joined = f"{left.unit} {'per' if symbol == '/' else '*'} {right.unit.removesuffix('s')}"
    written = (left.unit, right.unit, joined.strip(), "")
    unit = next((unit for unit in written if conversion(unit)[2] == dimension), result.unit)
    return result.in_unit(unit)


def compare(symbol: str, left: Quantity, right: Quantity) -> bool | None:
    """Whether the order holds. None for quantities that measure different things."""
    if left.dimension != right.dimension:
        return None
    return bool(ORDERS[symbol](left.magnitude, right.magnitude))
