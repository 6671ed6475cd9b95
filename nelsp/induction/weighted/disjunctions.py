"""Gives the sides of disjunctions a probability where no theories are sampled that assume them."""

from collections.abc import Collection

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula


def shares_of_sides(statements: Collection[Formula]) -> dict[Formula, float]:
    """The sides that are not denied share a disjunction equally, unless one of them is stated."""
    parts = (part for statement in statements for part in f.conjuncts(statement))
    disjunctions = [part.parts for part in parts if isinstance(part, f.Or)]
    wanted = {form for sides in disjunctions for side in sides for form in (side, f.opposite(side))}
    stated = {part for form in statements for part in f.conjuncts(form) if part in wanted}
    shares: dict[Formula, float] = {}
    for sides in filter(stated.isdisjoint, disjunctions):
        possible = dict.fromkeys(side for side in sides if f.opposite(side) not in stated)
        for side in possible if len(possible) > 1 else ():
            shares[side] = max(shares.get(side, 0.0), 1 / len(possible))
    return shares
