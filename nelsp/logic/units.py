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
    "yard yards": "0.9144",
    "ft foot feet": "0.3048",
    "inch inches": "0.0254",
}
_POWERS = {"{}": 1, "square {}": 2, "sq {}": 2, "{}2": 2, "{}²": 2, "cubic {}": 3, "{}³": 3}
_OTHERS: dict[Dimension, dict[str, str]] = {
    (): {"% percent": "0.01"},
    (("meter", 2),): {"hectare hectares": "10000", "acre acres": "62726400000/15499969"},
    (("meter", 3),): {"liter liters litre litres": "0.001"},
    (("meter", 1), ("second", -1)): {"km/h": "5/18", "mph": "0.44704"},
    (("kilogram", 1),): {
        "g gram grams": "0.001",
        "kg kilogram kilograms": "1",
        "tonne tonnes": "1000",
        "pound pounds": "0.45359237",
        "ton tons": "907.18474",
    },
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
"""What Pint makes of them. Loading it would take half the time of a command."""
_CORRECTED: dict[str, Conversion] = {
    "AU": (Fraction(149_597_870_700), Fraction(0), (("meter", 1),)),
}
"""Pint takes the astronomical unit for one of absorbance."""
_OWN_DIMENSIONS = {"dollar": "dollars", "euro": "euros"} | {
    unit: unit for unit in ("dollars", "euros", "AD", "BC", "CE", "BCE")
}


@lru_cache(maxsize=4096)
def conversion(unit: str) -> Conversion:
    """A unit that Pint does not know is its own dimension."""
    if not unit:
        return Fraction(1), Fraction(0), ()
    if listed := EVERYDAY_UNITS.get(unit) or _CORRECTED.get(unit):
        return listed
    if unit in _OWN_DIMENSIONS:
        return Fraction(1), Fraction(0), ((_OWN_DIMENSIONS[unit], 1),)
    powers = (part.partition("^") for part in unit.split(" * "))
    unknown = Fraction(1), Fraction(0), tuple((base, _power(power)) for base, _, power in powers)
    # Pint evaluates arithmetic, and a tower of powers would keep it busy for ever.
    if len(unit) > 100 or not all(_UNIT.fullmatch(part) for part in unit.split(" * ")):
        return unknown
    if _INITIALISM.fullmatch(unit) and not _CAPITAL_UNIT.fullmatch(unit):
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
