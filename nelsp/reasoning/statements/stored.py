"""Reads the formulas that a knowledge base has stored as text."""

from functools import lru_cache

from nelsp.errors import StoreError
from nelsp.logic.formula_reading import read_formula
from nelsp.logic.formulas import Formula


@lru_cache(maxsize=1024)
def stored_formula(text: str) -> Formula:
    try:
        return read_formula(text)
    except ValueError as error:
        raise StoreError("a stored formula is malformed") from error
