"""Tells the well-known cities and countries, of which none lies in another of its rank.

>>> are_peers("paris", "rome"), are_peers("paris", "france"), are_peers("wales", "united kingdom")
(True, False, False)

scripts/learn_place_ranks.py writes the table.
"""

from functools import cache
from pathlib import Path

from nelsp.files import read_text

REGIONS = ("continent", "country", "state", "province", "region", "county", "district")
SETTLEMENTS = ("city", "town", "village", "municipality", "borough")


def are_peers(name: str, other: str) -> bool:
    """The names are in lower case."""
    ranks = [_ranks().get(each.replace(" ", "_")) for each in (name, other)]
    return name != other and ranks[0] is not None and ranks[0] == ranks[1]


@cache
def _ranks() -> dict[str, str]:
    lines = map(str.split, read_text(Path(__file__).with_suffix(".txt")).splitlines())
    return {name: rank for rank, *names in lines if rank != "#" for name in names}


def is_country(name: str) -> bool:
    return _ranks().get(name.replace(" ", "_")) == "country"
