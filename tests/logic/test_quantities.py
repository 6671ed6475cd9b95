import subprocess
import sys
from fractions import Fraction
from itertools import product

import pint
import pytest

import nelsp
from nelsp.logic.quantities import Quantity, compare
from nelsp.logic.units import EVERYDAY_UNITS


def test_everyday_units_agree_with_pint():
    registry = pint.UnitRegistry(non_int_type=Fraction)
    for unit in EVERYDAY_UNITS:
        expected = registry.Quantity(Fraction(7), unit.replace("2", "^2")).to_base_units()
        ours = Quantity(Fraction(7), unit)
        assert (ours.magnitude, ours.dimension) == (
            expected.magnitude,
            (*sorted(expected.unit_items()),),
        )


def test_every_unit_that_pint_spells_in_capitals_converts():
    registry = pint.UnitRegistry(non_int_type=Fraction)
    prefixes, symbols = (
        [name for name in names if name.isascii() and name.isalpha() and name.isupper()]
        for names in (registry._prefixes, registry._units)
    )
    assert {"M", "G"} <= {*prefixes} and {"W", "BTU"} <= {*symbols}
    for unit in map("".join, product(["", *prefixes], symbols)):
        assert (Quantity(Fraction(1), unit).dimension != ((unit, 1),)) == (unit != "ML"), unit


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


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("50 Km", "50000 meters"),
        ("500 FT", "500 feet"),
        ("50 M", "50 metres"),
        ("3 MM", "0.003 m"),
        ("3 Mm", "3000 km"),
        ("2 Sq KM", "200 HA"),
        ("2 LBS", "32 Ounces"),
        ("36 Km Per Hour", "10 m per second"),
        ("1 per Acre", "640 per square mile"),
        ("2 KW", "2000 Watts"),
        ("640 acres", "1 square mile"),
        ("8 furlongs", "1 mile"),
        ("1 acre", "43560 sq ft"),
        ("100 Degrees CELSIUS", "212 °f"),
        ("0 °c", "273.15 kelvin"),
        ("5 Celsius degrees", "9 delta_degF"),
        ("2 Dollars per Gallon", "2 dollar per gallon"),
    ],
)
def test_spellings_of_one_quantity(one, other):
    first, second = (Quantity(Fraction(n), u) for n, u in (t.split(" ", 1) for t in (one, other)))
    assert first == second


TEXT = """The Dun is 50 Km long. The Orm is 50 ZQ long. The length of the Senn is 50.
The price of Velm is 5 pounds. The weight of Velm is 5 pounds. Arn costs 8 pounds.
The price of Kell is 5 dollars. The price of Kell is 4 euros.
The temperature of Velm is 20 °C. The temperature of Arn is 59 °F.
The height of Arn is 500 FT. The Esk is 9 mi. long."""
GAP = "exists v w. temperature.of(v, 'Velm') & temperature.of(w, 'Arn') &"


@pytest.fixture(scope="module")
def kb():
    with nelsp.KnowledgeBase() as kb:
        assert kb.read(TEXT).accepted == 12
        kb.tell("rise.by('Velm', 5 celsius)")
        yield kb


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Is the Dun 50 km long?", "yes"),
        ("Is the Dun 50 M long?", "no"),
        ("Is the Dun 50 KM long?", "yes"),
        ("Is the Dun 50 Kilometres long?", "yes"),
        ("How long is the Dun in Meters?", "50000 Meters"),
        ("Is the height of Arn 500 feet?", "yes"),
        ("Is the Esk 9 miles long?", "yes"),
        ("Is the Orm 50 km long?", "unknown"),
        ("Is the length of the Orm 60 ZQ?", "no"),
        ("Is the Senn 50 km long?", "unknown"),
        ("Is the price of Kell 6 dollars?", "no"),
        ("Is the price of Velm 6 dollars?", "unknown"),
        ("Is the price of Velm 6 pounds?", "no"),
        ("Is the price of Velm more than 1 pound?", "yes"),
        ("Is the price of Velm more than 1 kilogram?", "unknown"),
        ("What is the price of Velm in kilograms?", "unknown"),
        ("What does Arn cost in kilograms?", "unknown"),
        ("What is the weight of Velm in kilograms?", "2.26796185 kilograms"),
        ("What is the temperature of Velm in Fahrenheit?", "68 Fahrenheit"),
        ("What is 20 °C minus 15 °C?", "5 Celsius degrees"),
        ("What is 20 °C minus 15 °C in fahrenheit?", "9 Fahrenheit degrees"),
        ("What is 20 °C plus 9 °F?", "25 °C"),
    ],
)
def test_units_in_english(kb, question, answer):
    assert str(kb.ask(question)) == answer


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("X = 3 km - 500 m", "2.5 km"),
        ("5 dollars != 4 euros", "unknown"),
        ("X = 2 * 5 celsius", "10 Celsius degrees"),
        (f"{GAP} v - w = 5 celsius", "yes"),
        (f"{GAP} v - w = 9 fahrenheit", "yes"),
        (f"{GAP} v = w + 5 celsius & v = 5 celsius + w & w = v - 9 fahrenheit", "yes"),
        (f"{GAP} (exists d. d = v - w & d > 3 celsius)", "yes"),
        (f"{GAP} (v + w) / 2 = 17.5 celsius", "yes"),
        ("average{v y: temperature.of(v, y)} = X", "17.5 °C"),
        ("sum{v y: temperature.of(v, y)} = X", "unknown"),
        ("rise.by('Velm', 41 fahrenheit)", "unknown"),
        ("exists v. rise.by('Velm', v) & v > 3 celsius", "yes"),
    ],
)
def test_units_in_formulas(kb, query, answer):
    assert str(kb.query(query)) == answer


def test_a_broken_pint_does_not_pass_for_an_unknown_unit():
    program = (
        "import sys; sys.modules['pint'] = None\n"
        "from nelsp.logic.units import conversion; print(conversion('joules'))"
    )
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout == "" and "import of pint halted" in run.stderr
