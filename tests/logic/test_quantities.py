import subprocess
import sys
from fractions import Fraction
from itertools import product

import pint

from nelsp.logic.quantities import Quantity, compare
from nelsp.logic.units import EVERYDAY_UNITS


def test_everyday_units_agree_with_pint():
    registry = pint.UnitRegistry(non_int_type=Fraction)
    for unit in EVERYDAY_UNITS:
        expected = registry.Quantity(Fraction(7), unit.replace("2", "^2")).to_base_units()
        ours = Quantity(Fraction(7), unit)
        assert (ours.magnitude, ours.dimension) == (expected.magnitude, (*expected.unit_items(),))


def test_every_unit_that_pint_spells_in_capitals_converts():
    registry = pint.UnitRegistry(non_int_type=Fraction)
    prefixes, symbols = (
        [name for name in names if name.isascii() and name.isalpha() and name.isupper()]
        for names in (registry._prefixes, registry._units)
    )
    assert {"M", "G"} <= {*prefixes} and {"W", "BTU"} <= {*symbols}
    for unit in map("".join, product(["", *prefixes], symbols)):
        assert Quantity(Fraction(1), unit).dimension != ((unit, 1),), unit


def test_an_initialism_that_is_no_unit_does_not_load_pint():
    program = (
        "import sys; from nelsp.logic.units import conversion;"
        "print(conversion('NHL')[2], 'pint' in sys.modules)"
    )
    shown = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    assert shown == "(('NHL', 1),) False\n"


def test_an_astronomical_unit_is_a_length():
    assert Quantity(Fraction(10), "AU") == Quantity(Fraction(1_495_978_707), "km")
    assert Quantity(Fraction(1), "AU") == Quantity(Fraction(1), "astronomical_unit")


def test_everyday_units_compare_with_the_others():
    assert Quantity(Fraction(1), "km2") == Quantity(Fraction(10_000), "ares")
    assert Quantity(Fraction(1), "pound") == Quantity(Fraction(16), "ounces")


def test_one_dollar_compares_with_several_but_not_with_euros():
    assert compare("<", Quantity(Fraction(1), "dollar"), Quantity(Fraction(2), "dollars"))
    assert compare("<", Quantity(Fraction(1), "dollar"), Quantity(Fraction(2), "euros")) is None
