"""Turns results into the dicts, lists, strings and numbers that JSON has."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from fractions import Fraction
from typing import Any


def plain_data(result: object) -> Any:
    """A value or a form becomes its text, and any other result a dict of its fields."""
    if isinstance(result, Enum):
        return result.value if isinstance(result, str | int) else str(result)
    if result is None or isinstance(result, str | int | float):
        return result
    if isinstance(result, Fraction):
        return int(result) if result.denominator == 1 else float(result)
    if isinstance(result, Mapping):
        return {key: plain_data(value) for key, value in result.items()}
    if isinstance(result, tuple | list):
        return list(map(plain_data, result))
    if type(result).__name__ in ("Value", "Form") or not is_dataclass(result):
        return str(result)
    return {field.name: plain_data(getattr(result, field.name)) for field in fields(result)}
