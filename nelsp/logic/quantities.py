"""Exact numbers with units."""

import operator
import re
from dataclasses import dataclass
from decimal import Context, Decimal, Inexact
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import Any

Dimension = tuple[tuple[str, int], ...]
"""Powers of base dimensions, sorted by name. Empty for a plain number."""

ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_UNIT = re.compile(r"[A-Za-z_µ°%/ ]+(\^-?\d|[23²³])?")
_METERS = {
    "m meter meters metre metres": "1",
    "km kilometer kilometers kilometre kilometres": "1000",
    "mi mile miles": "1609.344",
    "ft foot feet": "0.3048",
}
EVERYDAY_UNITS = {
    spelling.format(unit): (Fraction(meters) ** power, Fraction(0), (("meter", power),))
    for units, meters in _METERS.items()
    for unit in units.split()
    for spelling, power in (("{}", 1), ("square {}", 2), ("{}2", 2), ("{}²", 2))
}
"""What Pint makes of them. Loading it would take half the time of a command."""


@dataclass(frozen=True, eq=False)
class Quantity:
    """A number with its unit as it was written. `1 km` equals `1000 meters`."""

    value: Fraction
    unit: str = ""

    @cached_property
    def magnitude(self) -> Fraction:
        """The value in base units."""
        factor, offset, _ = _conversion(self.unit)
        return self.value * factor + offset

    @property
    def dimension(self) -> Dimension:
        return _conversion(self.unit)[2]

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
        factor, offset, _ = _conversion(unit)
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
    unit = next((unit for unit in written if _conversion(unit)[2] == dimension), result.unit)
    return result.in_unit(unit)


def compare(symbol: str, left: Quantity, right: Quantity) -> bool | None:
    """Whether the order holds. None for quantities that measure different things."""
    if left.dimension != right.dimension:
        return None
    return bool(ORDERS[symbol](left.magnitude, right.magnitude))


@lru_cache(maxsize=4096)
def _conversion(unit: str) -> tuple[Fraction, Fraction, Dimension]:
    """Factor and offset to base units. A unit that Pint does not know is its own dimension."""
    if not unit:
        return Fraction(1), Fraction(0), ()
    if unit in EVERYDAY_UNITS:
        return EVERYDAY_UNITS[unit]
    powers = (part.partition("^") for part in unit.split(" * "))
    unknown = Fraction(1), Fraction(0), tuple((base, _power(power)) for base, _, power in powers)
    # Pint evaluates arithmetic, and a tower of powers would keep it busy for ever.
    if len(unit) > 100 or not all(_UNIT.fullmatch(part) for part in unit.split(" * ")):
        return unknown
    spelled = f"1 {unit}" if unit.startswith("per ") else unit
    spelled = re.sub(r"(?<=[a-z])([23])$", r"^\1", spelled.replace("degrees ", "degree_"))
    try:
        parsed = _registry().parse_units(spelled)
        zero, one = (_registry().Quantity(Fraction(n), parsed).to_base_units() for n in (0, 1))
        dimension = tuple(sorted((base, int(power)) for base, power in one.unit_items()))
        return Fraction(one.magnitude - zero.magnitude), Fraction(zero.magnitude), dimension
    except Exception:  # Pint's parser lets out errors of many unrelated kinds.
        return unknown


def _power(text: str) -> int:
    return int(text) if re.fullmatch(r"-?\d", text) else 1


@cache
def _registry() -> Any:
    import pint  # late: it takes half a second

    return pint.UnitRegistry(non_int_type=Fraction)
