"""Finds proofs that convert a unit in a sense that it does not have there.

A price of 5 pounds is no mass, and a rise of 5 °C is not 41 °F.
"""

import re
from collections.abc import Iterable

from nelsp.logic import formulas as f
from nelsp.logic.quantities import Quantity
from nelsp.logic.units import conversion, has_offset
from nelsp.reasoning.proofs import Proof

_MONEY = re.compile(
    r"(?<![^._])(price|cost|worth|value|fee|fare|rent|tax|fine|salary|wage|income|pension|budget"
    r"|revenue|profit|debt|pay|earn|spend|owe|charge)(?![^._])|(buy|sell)\b.*\.for\b"
)
_CHANGE = re.compile(
    r"(?<![^._])(difference|change|range|rise|fall|drop|increase|decrease|warming|anomaly)\.of$"
    r"|\.by$"
)


def misconverts(question: f.Expression, proofs: Iterable[Proof], unit: str) -> bool:
    """Whether the proofs do, or giving their values in `unit` would."""
    if not (unit or any(number.unit for number in f.parts_of(question, Quantity))):
        return False
    formulas = [question, *(step.conclusion for proof in proofs for step in proof.steps())]
    parts = [part for formula in formulas for part in f.walk(formula)]
    for predicates, has_two_senses in ((_MONEY, _is_pound), (_CHANGE, has_offset)):
        atoms = (p for p in parts if isinstance(p, f.Atom) and predicates.search(p.predicate))
        amounts = [term for atom in atoms for term in atom.args if isinstance(term, Quantity)]
        comparisons = (_numbers(p) for p in parts if isinstance(p, f.Compare))
        compared = [n for numbers in comparisons if set(numbers) & set(amounts) for n in numbers]
        units = {unit, *(number.unit for number in (*amounts, *compared))}
        for doubtful in map(conversion, filter(has_two_senses, units)):
            if any(c != doubtful and c[2] == doubtful[2] for c in map(conversion, units)):
                return True
    return False


def _is_pound(unit: str) -> bool:
    return unit.lower() in ("pound", "pounds")


def _numbers(comparison: f.Compare) -> list[Quantity]:
    return [part for part in f.walk(comparison) if isinstance(part, Quantity)]
