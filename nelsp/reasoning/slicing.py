"""Picks the part of a theory that can bear on some formulas."""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterable, Sequence
from itertools import islice

from nelsp.logic.formulas import Entity, Formula, Term
from nelsp.reasoning.outlines import Outline, outline
from nelsp.reasoning.theory import Premise, Theory, things_in

NEIGHBOURHOOD = 120
"""How many statements about things a slice takes, nearest first."""


def relevant(theory: Theory, formulas: Sequence[Formula], *, whole: bool = False) -> list[Premise]:
    """The premises to put beside the formulas, suppositions included.

    Unless the `whole` theory is in question, its Horn part is taken to be consistent by itself.
    """
    numbers = list(theory.premises if whole else {**nearby(theory, formulas), **theory.general})
    premises = [*(theory.premises[number] for number in numbers), *theory.suppositions]
    outlines = [*(premise.outline for premise in premises), *map(outline, formulas)]
    postulates = {n for n, number in enumerate(numbers) if number < 0}
    kept = _unsatisfied(outlines, range(len(outlines)), default=False)
    kept = _without_idle_definitions(outlines, kept, postulates)
    kept = _unsatisfied(outlines, kept, default=False)
    sources = (n for n in kept if n >= len(numbers) or whole or _is_open(premises[n]))
    kept = _unsatisfied(outlines, kept, default=True, start=_affected(outlines, kept, sources))
    kept = _without_idle_definitions(outlines, kept, postulates)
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
    if not theory.classical:
        return False
    if any(premise.added.beyond_horn for premise in theory.suppositions):
        return True

    def is_suspect(number: int) -> bool:
        return number in theory.beyond_horn or (counts and number in theory.counting)

    if not theory.beyond_horn and not (counts and theory.counting):
        return False
    if not any(map(is_suspect, (*theory.general, *nearby(theory, formulas)))):
        return False
    premises = relevant(theory, formulas)
    return any(p.added.beyond_horn or (counts and p.added.counts and p.things) for p in premises)


def _is_open(premise: Premise) -> bool:
    """Whether it leaves something open that another statement could settle."""
    unnamed = any(isinstance(thing, Entity) and not thing.named for thing in premise.things)
    counts = premise.added.counts and premise.outline.defines == ()
    return premise.added.beyond_horn or counts or unnamed or premise.outline.makes_things


def _watchers(
    outlines: list[Outline], among: Iterable[int], sign: bool
) -> dict[Hashable, list[int]]:
    watching: dict[Hashable, list[int]] = defaultdict(list)
    for n in among:
        for key in outlines[n].keys[sign]:
            watching[key].append(n)
    return watching


def _affected(outlines: list[Outline], among: Sequence[int], sources: Iterable[int]) -> list[int]:
    """The sources, and the rules that what they state can set off."""
    watching = _watchers(outlines, among, sign=False)
    found = list(sources)
    seen = set(found)
    for n in found:
        new = {m for key in outlines[n].keys[True] for m in watching.pop(key, ())} - seen
        seen |= new
        found += sorted(new)
    return found


def _unsatisfied(
    outlines: list[Outline],
    among: Sequence[int],
    *,
    default: bool,
    start: Iterable[int] | None = None,
) -> list[int]:
    """Drop what holds once every predicate that nothing forces has the default value."""
    watching = _watchers(outlines, among, default)
    forced: set[Hashable] = set()
    kept: set[int] = set()
    pending = deque(among if start is None else start)
    while pending:
        n = pending.popleft()
        if n not in kept and not outlines[n].holds(forced, default):
            kept.add(n)
            for key in outlines[n].keys[not default] - forced:
                forced.add(key)
                pending += watching[key]
    return sorted(kept)


def _without_idle_definitions(
    outlines: list[Outline], kept: list[int], postulates: set[int]
) -> list[int]:
    """Drop an equivalence if nothing else uses one of its sides."""
    while True:
        uses = Counter(key for n in kept if n not in postulates for key in outlines[n].all_keys)
        idle = {key for n in kept for key in outlines[n].defines if uses[key] == 1}
        if not idle:
            return kept
        kept = [n for n in kept if idle.isdisjoint(outlines[n].all_keys)]
