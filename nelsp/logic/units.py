"""What a unit comes to in base units."""

import re
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

Dimension = tuple[tuple[str, int], ...]
"""Powers of base dimensions, sorted by name. Empty for a plain number."""
Conversion = tuple[Fraction, Fraction, Dimension]
"""Factor and offset to base units, and their dimension."""

_UNIT = re.compile(r"[A-Za-z_µ°%/ ]+(\^-?\d|[23²³])?")
_RATIO = re.compile(r"(?:([^*]+) )?per ([^*]+)", re.IGNORECASE)
_INITIALISM = re.compile(r"[A-Z]+")
_CAPITAL_UNIT = re.compile(
    r"[EGMPQRTYZ]?([ABCDFGHJKLMNPRSTUVW]|AU|BDFT|BF|BTU|DPI|ECC|FBM|KPH|LMH|MPH|PPCM|PPI|PSH|RIU"
    r"|RKM|SPL|VA)"
)
"""All that Pint knows in capitals. Most initialisms after a number are no unit: "two NHL teams"."""
_METERS = {
    "m meter meters metre metres": "1",
    "km kilometer kilometers kilometre kilometres": "1000",
    "cm centimeter centimeters centimetre centimetres": "0.01",
    "mm millimeter millimeters": "0.001",
    "mi mile miles": "1609.344",
    "yd yard yards": "0.9144",
    "ft foot feet": "0.3048",
    "inch inches": "0.0254",
}
_POWERS = {"{}": 1, "square {}": 2, "sq {}": 2, "{}2": 2, "{}²": 2, "cubic {}": 3, "{}³": 3}
_OTHERS: dict[Dimension, dict[str, str]] = {
    (): {"% percent": "0.01"},
    (("meter", 2),): {"ha hectare hectares": "10000"},
    (("meter", 3),): {"liter liters litre litres": "0.001", "gallon gallons": "0.003785411784"},
    (("meter", 1), ("second", -1)): {"km/h": "5/18", "mph": "0.44704"},
    (("kilogram", 1),): {
        "g gram grams": "0.001",
        "kg kilogram kilograms": "1",
        "tonne tonnes": "1000",
        "lb lbs pound pounds": "0.45359237",
        "oz ounce ounces": "0.028349523125",
        "ton tons": "907.18474",
    },
    (("kilogram", 1), ("meter", 2), ("second", -3)): {"watt watts": "1", "kW": "1000"},
    (("second", 1),): {
        "second seconds": "1",
        "minute minutes": "60",
        "hour hours": "3600",
        "day days": "86400",
        "week weeks": "604800",
        "month months": "2629800",
        "year years": "31557600",
    },
}
_KELVIN: Dimension = (("kelvin", 1),)
_CELSIUS = Fraction(1), Fraction("273.15"), _KELVIN
_FAHRENHEIT = Fraction(5, 9), Fraction("459.67") * Fraction(5, 9), _KELVIN
EVERYDAY_UNITS: dict[str, Conversion] = {
    spelling.format(unit): (Fraction(meters) ** power, Fraction(0), (("meter", power),))
    for units, meters in _METERS.items()
    for unit in units.split()
    for spelling, power in _POWERS.items()
} | {
    unit: (Fraction(factor), Fraction(0), dimension)
    for dimension, factors in _OTHERS.items()
    for units, factor in factors.items()
    for unit in units.split()
}
"""Common units with Pint's values, as loading Pint would take half the time of a command."""
DIFFERENCE_UNITS: dict[str, Conversion] = {
    "Celsius degrees": (Fraction(1), Fraction(0), _KELVIN),
    "Fahrenheit degrees": (Fraction(5, 9), Fraction(0), _KELVIN),
    "Réaumur degrees": (Fraction(5, 4), Fraction(0), _KELVIN),
}
"""For differences of temperature."""
_FEET = {
    "fathom fathoms": ("6", 1),
    "rod rods": ("16.5", 1),
    "chain chains": ("66", 1),
    "furlong furlongs": ("660", 1),
    "league leagues": ("15840", 1),
    "acre acres": ("43560", 2),
    "acre_foot acre_feet acre-foot acre-feet": ("43560", 3),
}
"""Each with its power. In the US survey feet that Pint uses, 640 acres are no square mile."""
_IN_ANY_CASE: dict[str, Conversion] = {
    **{unit.lower(): meaning for unit, meaning in (EVERYDAY_UNITS | DIFFERENCE_UNITS).items()},
    **dict.fromkeys(("°c", "celsius", "degrees celsius", "degrees c"), _CELSIUS),
    **dict.fromkeys(("°f", "fahrenheit", "degrees fahrenheit", "degrees f"), _FAHRENHEIT),
    **{
        unit: (Fraction(feet) * Fraction("0.3048") ** power, Fraction(0), (("meter", power),))
        for units, (feet, power) in _FEET.items()
        for unit in units.split()
    },
    **dict.fromkeys(("dollar", "dollars", "usd"), (Fraction(1), Fraction(0), (("dollars", 1),))),
    **dict.fromkeys(("euro", "euros", "eur"), (Fraction(1), Fraction(0), (("euros", 1),))),
}
_IN_THIS_CASE: dict[str, Conversion] = {
    "Mm": (Fraction(1_000_000), Fraction(0), (("meter", 1),)),
    # Pint takes the astronomical unit for one of absorbance.
    "AU": (Fraction(149_597_870_700), Fraction(0), (("meter", 1),)),
}
_UNSETTLED = frozenset(("AD", "BC", "CE", "BCE", "ML", "Ml"))
"""Eras, and what is written for millilitres as well as for megalitres."""


@lru_cache(maxsize=4096)
def conversion(unit: str) -> Conversion:
    """A unit that Pint does not know is its own dimension."""
    if not unit:
        return Fraction(1), Fraction(0), ()
    if listed := _IN_THIS_CASE.get(unit) or _IN_ANY_CASE.get(unit.lower()):
        return listed
    if len(unit) <= 100 and (ratio := _RATIO.fullmatch(unit)):
        return _ratio(conversion(ratio[1] or ""), conversion(ratio[2]))
    powers = (part.partition("^") for part in unit.split(" * "))
    unknown = Fraction(1), Fraction(0), tuple((base, _power(power)) for base, _, power in powers)
    # Pint evaluates arithmetic, and a tower of powers would keep it busy for ever.
    if len(unit) > 100 or not all(_UNIT.fullmatch(part) for part in unit.split(" * ")):
        return unknown
    if unit in _UNSETTLED or (_INITIALISM.fullmatch(unit) and not _CAPITAL_UNIT.fullmatch(unit)):
        return unknown
    spelled = re.sub(r"(?<=[a-z])([23])$", r"^\1", unit.replace("degrees ", "degree_"))
    registry = _registry()  # outside the `try`: a broken Pint must not pass for an unknown unit
    try:
        parsed = registry.parse_units(spelled)
        zero, one = (registry.Quantity(Fraction(n), parsed).to_base_units() for n in (0, 1))
        dimension = tuple(sorted((base, int(power)) for base, power in one.unit_items()))
        return Fraction(one.magnitude - zero.magnitude), Fraction(zero.magnitude), dimension
    except Exception:  # Pint's parser lets out errors of many unrelated kinds.
        return unknown


def has_offset(unit: str) -> bool:
    """Whether it is a scale of temperature whose zero is not absolute zero."""
    return conversion(unit)[1] != 0


def difference_unit(unit: str) -> str:
    """The unit for a difference between two values in this one."""
    factor, offset, _ = conversion(unit)
    names = (name for name, (step, _, _) in DIFFERENCE_UNITS.items() if offset and step == factor)
    return next(names, unit)


def product(left: Dimension, right: Dimension, power: int) -> Dimension:
    """Of the left and a power of the right."""
    powers = dict(left)
    for base, n in right:
        powers[base] = powers.get(base, 0) + n * power
    return tuple(sorted(pair for pair in powers.items() if pair[1]))


def _ratio(above: Conversion, below: Conversion) -> Conversion:
    return above[0] / below[0], Fraction(0), product(above[2], below[2], -1)


def _power(text: str) -> int:
    return int(text) if re.fullmatch(r"-?\d", text) else 1


@cache
def _registry() -> Any:
    import pint  # late: it takes half a second

    return pint.UnitRegistry(non_int_type=Fraction)
