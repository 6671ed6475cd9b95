"""Picks the part of a theory that can bear on some formulas."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeAlias, cast

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term
from nelsp.logic.shapes import shape_of
from nelsp.reasoning.theory import Premise, Theory, things_in

NEIGHBOURHOOD = 150
"""How many statements about things a slice takes, nearest first."""

Outline: TypeAlias = "bool | None | tuple[bool, Hashable] | tuple[str, list[Outline]]"
"""A formula as `and` and `or` over signed predicates. None stands for a part that may be either."""


def relevant(theory: Theory, formulas: Sequence[Formula], *, whole: bool = False) -> list[Premise]:
    """The premises to put beside the formulas, suppositions included."""
    near = theory.premises if whole else {**nearby(theory, formulas), **theory.general}
    premises = [*(theory.premises[number] for number in near), *theory.suppositions]
    outlines = [*map(_outline_of, premises), *(_summary(formula) for formula in formulas)]
    kept: Sequence[int] = range(len(outlines))
    for default in (False, True):
        kept = _unsatisfied(outlines, kept, default)
    return [premises[n] for n in kept if n < len(premises)]


def nearby(theory: Theory, formulas: Iterable[Formula]) -> dict[int, None]:
    """Statements about the things in the formulas, then about their neighbours, and so on."""
    if len(theory.premises) - len(theory.general) <= NEIGHBOURHOOD:
        return {number: None for number in theory.premises if number not in theory.general}
    supposed = (premise.formula for premise in theory.suppositions)
    seen: dict[Term, None] = {t: None for x in (*formulas, *supposed) for t in things_in(x)}
    found: dict[int, None] = {}
    level = list(seen)
    while level and len(found) < NEIGHBOURHOOD:
        level.sort(key=lambda thing: len(theory.about.get(thing, ())))
        following = []
        for position, thing in enumerate(level):
            # A thing that much is said about gets no more than its share.
            share = max(1, (NEIGHBOURHOOD - len(found)) // (len(level) - position))
            new = (number for number in theory.about.get(thing, ()) if number not in found)
            for number in list(islice(new, share if len(found) < NEIGHBOURHOOD else 0)):
                found[number] = None
                following += [t for t in theory.premises[number].things if t not in seen]
                seen.update(dict.fromkeys(theory.premises[number].things))
        level = following
    return found


def needs_solver(theory: Theory, formulas: Sequence[Formula], *, counts: bool = False) -> bool:
    """Whether something that bears on the formulas is beyond Horn clauses."""
    supposed = any(premise.added.beyond_horn for premise in theory.suppositions)
    suspects = theory.beyond_horn | theory.counting if counts else theory.beyond_horn
    if not theory.classical or supposed or not suspects:
        return theory.classical and supposed
    if suspects.isdisjoint(theory.general) and suspects.isdisjoint(nearby(theory, formulas)):
        return False
    return any(
        p.added.beyond_horn or (counts and p.added.counts) for p in relevant(theory, formulas)
    )


_Summary: TypeAlias = "tuple[Outline, dict[bool, set[Hashable]]]"


def _outline_of(premise: Premise) -> _Summary:
    if "outline" not in premise.cache:
        premise.cache["outline"] = _summary(premise.formula)
    return cast("_Summary", premise.cache["outline"])


def _summary(formula: Formula) -> _Summary:
    signed: dict[bool, set[Hashable]] = {True: set(), False: set()}
    return _outline(formula, True, signed), signed


def _outline(formula: Formula, sign: bool, signed: dict[bool, set[Hashable]]) -> Outline:
    key: Hashable
    match formula:
        case f.Not(body):
            return _outline(body, not sign, signed)
        case f.ForAll(_, _, True) if sign:
            return True
        case f.ForAll(_, body) | f.Exists(_, body):
            return _outline(body, sign, signed)
        case f.And(parts) | f.Or(parts):
            kind = "and" if isinstance(formula, f.And) == sign else "or"
            return kind, [_outline(part, sign, signed) for part in parts]
        case f.Implies(condition, body):
            both = [_outline(condition, not sign, signed), _outline(body, sign, signed)]
            return "or" if sign else "and", both
        case f.Atom(predicate, args):
            key = predicate, len(args)
        case f.Compare("=", f.Aggregate() as number, f.Variable()):
            key = shape_of(number)[0]
        case f.Extreme():
            key = shape_of(formula)[0]
        case _:
            for keys in signed.values():
                keys.update(_counted_keys(formula))
            return None
    signed[sign].add(key)
    return sign, key


def _counted_keys(formula: Formula) -> Iterator[Hashable]:
    for part in f.walk(formula):
        if isinstance(part, f.Atom):
            yield part.predicate, len(part.args)
        elif isinstance(part, f.Aggregate):
            yield shape_of(part)[0]


def _unsatisfied(outlines: list[_Summary], among: Sequence[int], default: bool) -> list[int]:
    """Drop what holds once every predicate that nothing forces has the default value."""
    watching: dict[Hashable, list[int]] = defaultdict(list)
    for n in among:
        for key in outlines[n][1][default]:
            watching[key].append(n)
    forced: set[Hashable] = set()
    kept: set[int] = set()
    pending = deque(among)
    while pending:
        n = pending.popleft()
        if n not in kept and not _holds(outlines[n][0], forced, default):
            kept.add(n)
            for key in outlines[n][1][not default] - forced:
                forced.add(key)
                pending += watching[key]
    return sorted(kept)


def _holds(outline: Outline, forced: set[Hashable], default: bool) -> bool:
    if not isinstance(outline, tuple):
        return bool(outline)
    kind, rest = outline
    if isinstance(kind, bool):
        return kind == default and rest not in forced
    parts = (_holds(part, forced, default) for part in cast("list[Outline]", rest))
    return all(parts) if kind == "and" else any(parts)
