from fractions import Fraction

import pint

from nelsp.logic.quantities import EVERYDAY_UNITS, Quantity


def test_everyday_units_agree_with_pint():
    registry = pint.UnitRegistry(non_int_type=Fraction)
    for unit in EVERYDAY_UNITS:
        expected = registry.Quantity(Fraction(7), unit.replace("2", "^2")).to_base_units()
        ours = Quantity(Fraction(7), unit)
        assert (ours.magnitude, ours.dimension) == (expected.magnitude, (*expected.unit_items(),))


def test_everyday_units_compare_with_the_others():
    assert Quantity(Fraction(1), "km2") == Quantity(Fraction(100), "hectares")
    assert Quantity(Fraction(1), "foot") == Quantity(Fraction(12), "inches")
