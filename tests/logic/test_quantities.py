from fractions import Fraction

import pint

from nelsp.logic.quantities import Quantity, compare
from nelsp.logic.units import EVERYDAY_UNITS


def test_everyday_units_agree_with_pint():
    registry = pint.UnitRegistry(non_int_type=Fraction)
    for unit in EVERYDAY_UNITS:
        expected = registry.Quantity(Fraction(7), unit.replace("2", "^2")).to_base_units()
        ours = Quantity(Fraction(7), unit)
        assert (ours.magnitude, ours.dimension) == (expected.magnitude, (*expected.unit_items(),))


def test_everyday_units_compare_with_the_others():
    assert Quantity(Fraction(1), "km2") == Quantity(Fraction(10_000), "ares")
    assert Quantity(Fraction(1), "pound") == Quantity(Fraction(16), "ounces")


def test_one_dollar_compares_with_several_but_not_with_euros():
    assert compare("<", Quantity(Fraction(1), "dollar"), Quantity(Fraction(2), "dollars"))
    assert compare("<", Quantity(Fraction(1), "dollar"), Quantity(Fraction(2), "euros")) is None
