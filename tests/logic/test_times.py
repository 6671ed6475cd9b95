import random
from datetime import date
from fractions import Fraction

import pytest

from nelsp.logic.quantities import Quantity
from nelsp.logic.times import interval


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("14 March 1879", 18790314, 18790314),
        ("March 14, 1879", 18790314, 18790314),
        ("14th of Sept. 1879", 18790914, 18790914),
        ("1879-03-14", 18790314, 18790314),
        ("14 March 1879 09:30", 18790314, 18790314),
        ("late December 1879", 18791216, 18791231),
        ("1879–81", 18790101, 18811231),
        ("1870s", 18700101, 18791231),
        ("19th century", 18010101, 19001231),
        ("twenty-first century", 20010101, 21001231),
        ("44 BC", -439899, -438769),
        ("AD 79", 790101, 791231),
    ],
)
def test_spellings(text, first, last):
    assert interval(text) == (first, last)


@pytest.mark.parametrize("text", ["May 8", "Kell", "1990-1980", "Area 51", ""])
def test_what_is_no_date(text):
    assert interval(text) is None


def test_a_measure_is_no_year():
    assert interval(Quantity(Fraction(1879), "km")) is None
    assert interval(Quantity(Fraction(1879))) == (18790101, 18791231)


def test_days_are_in_the_order_of_the_calendar():
    chance = random.Random(0)
    days = [date.fromordinal(chance.randrange(400_000, 800_000)) for _ in range(300)]
    assert sorted(days) == sorted(days, key=lambda day: interval(f"{day.day} {day:%B %Y}"))
    assert interval("5th century BC").last < interval("44 BC").first < interval("AD 1").first
