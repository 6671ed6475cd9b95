"""Picks out of stored statements the facts that a search has asked for."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula
from nelsp.reasoning.prolog.conditions import is_flat
from nelsp.reasoning.prolog.symbols import atom_key
from nelsp.reasoning.statements.archive import argument_id, place_of


class Stated(NamedTuple):
    number: int
    formula: Formula
    is_unchecked: bool


def excerpts(
    statements: Iterable[Stated], key: str, place: int, thing: int | None
) -> Iterator[tuple[Stated, list[int]]]:
    """For an entry of the index: the positions of the conjuncts, or none if all are needed.

    A thousand sentences may say that Ohio is in America, and the first checked one is enough.
    """
    given: set[Formula] = set()
    for statement in statements:
        parts = f.conjuncts(statement.formula)
        facts = {n: x for n, x in enumerate(parts) if is_flat(x) and _has(x, key, place, thing)}
        inner = (a for x in parts if not is_flat(x) for a in f.parts_of(x, f.Atom))
        if not facts or any(atom_key(atom) == key[1:] for atom in inner):
            yield statement, []
        elif new := [n for n, fact in facts.items() if fact not in given]:
            given.update(() if statement.is_unchecked else facts.values())
            yield statement, [] if len(new) == len(parts) else new


def _has(fact: f.Atom, key: str, place: int, thing: int | None) -> bool:
    entries = ((int(place_of(n)), argument_id(term)) for n, term in enumerate(fact.args))
    return "+" + atom_key(fact) == key and (thing is None or (place, thing) in entries)
