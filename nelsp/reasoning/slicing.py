"""Picks the part of a theory that Z3 is given with some formulas, and says if Z3 is needed.

The theory is taken to be consistent by itself. So a contradiction must involve the formulas, and
can be reached from them by pairing each use of a predicate with one of the opposite sign.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula, Term
from nelsp.reasoning.prolog.symbols import atom_key
from nelsp.reasoning.pruning import pruned
from nelsp.reasoning.statements.premises import Premise, hypothesis, things_in
from nelsp.reasoning.statements.theory import Theory

NEIGHBOURHOOD = 60
"""How many statements about things a slice draws on, nearest first."""
MAX_PARTS = 200
_PER_PREDICATE = 40


def relevant(theory: Theory, formulas: Sequence[Formula], *, whole: bool = False) -> list[Premise]:
    """The premises to put beside the formulas, suppositions included.

    With `whole`, the consistency of the theory itself is in question.
    """
    goals = [*map(hypothesis, formulas)]
    if whole or theory.is_tiny:
        premises = [*theory.premises.values(), *theory.suppositions]
        sources = [p for p in premises if whole or p.is_open] + theory.suppositions + goals
        kept = _pruned(premises + goals, sources)
        if any(premise.outline.equates and premise.is_open for premise in kept):
            # It may leave too few things for all the names.
            kept += {thing: p for p in premises if p not in kept for thing in p.things}.values()
        return [premise for premise in dict.fromkeys(kept) if premise not in goals]
    sources = theory.suppositions + goals
    premises = [p for p in _Walk(theory, sources).premises() if p not in sources]
    if theory.horn.has_crowds:
        # Among so many rules Z3 nearly always gives up, so it takes a direct link to a case split.
        splits = (premise for premise in (*sources, *premises) if premise.is_disjunctive)
        if not any(p in sources or any(_bears_on(p, goal) for goal in sources) for p in splits):
            return []
    sharp = _needs_more_than_clauses(premises) or any(map(_is_hard, sources))
    return theory.suppositions + premises if sharp else []


def needs_solver(theory: Theory, formulas: Sequence[Formula], *, counts: bool = False) -> bool:
    """Whether something that bears on the formulas is beyond Horn clauses."""
    if not theory.classical:
        return False
    if any(premise.added.beyond_horn for premise in theory.suppositions):
        return True

    def is_suspect(premise: Premise) -> bool:
        counting = counts and premise.added.counts and bool(premise.things)
        return premise.added.beyond_horn or counting

    if theory.is_tiny:
        suspects = any(map(is_suspect, theory.premises.values()))
        return suspects and any(map(is_suspect, relevant(theory, formulas)))
    if not theory.may_be_beyond_horn:
        return False
    goals = [*theory.suppositions, *map(hypothesis, formulas)]
    return any(is_suspect(p) for p in _Walk(theory, goals).premises() if p not in goals)


def around(theory: Theory, premise: Premise, size: int = NEIGHBOURHOOD) -> list[Premise]:
    """The parts of a new premise and of others that may be at odds. Empty if there are none."""
    premises = _Walk(theory, list(premise.parts), size).premises()
    return premises if any(part in premises for part in premise.parts) else []


def alternatives(theory: Theory, conflict: list[Premise]) -> list[Premise]:
    """The premises that may make a smaller conflict with some of these."""
    return _Walk(theory, conflict).premises() if theory.is_small else []


def touches_beyond_horn(theory: Theory, premise: Premise) -> bool:
    """Whether the premise is worth a walk. In a large theory that takes a direct link."""
    if theory.is_small and theory.held <= len(theory.background) + NEIGHBOURHOOD:
        return True
    # The latest statements about its things, and the first general ones with its predicates.
    about = (n for t in premise.things for n in islice(reversed(theory.about[t]), _PER_PREDICATE))
    keys = premise.outline.all_keys
    general = (n for key in keys for n in islice(theory.beyond_horn_on(key), _PER_PREDICATE))
    others = [n for n in about if any(n in theory.beyond_horn_on(key) for key in keys)]
    others += [n for n in general if any(n in theory.rules_on(key) for key in keys)]
    return any(
        part.is_disjunctive and _are_opposed(part, premise)
        for number in others
        for part in theory.premises[number].parts
    )


def nearby(
    theory: Theory, formulas: Iterable[Formula], size: int = NEIGHBOURHOOD
) -> dict[int, None]:
    """Statements about the things in the formulas, then about their neighbours, and so on."""
    if theory.is_small and theory.held - len(theory.background) <= size:
        return {number: None for number, premise in theory.premises.items() if premise.things}
    supposed = (premise.formula for premise in theory.suppositions)
    seen: dict[Term, None] = {t: None for x in (*formulas, *supposed) for t in things_in(x)}
    found: dict[int, None] = {}
    level = list(seen)
    while level and len(found) < size:
        level.sort(key=lambda thing: len(theory.about.get(thing, ())))
        following = []
        for position, thing in enumerate(level):
            # A thing that much is said about gets no more than its share.
            share = max(1, (size - len(found)) // (len(level) - position))
            new = (number for number in theory.about.get(thing, ()) if number not in found)
            for number in list(islice(new, share if len(found) < size else 0)):
                found[number] = None
                following += [t for t in theory.premises[number].things if t not in seen]
                seen.update(dict.fromkeys(theory.premises[number].things))
        level = following
    return found


class _Walk:
    """From some premises to the conjuncts of statements that can be resolved with them."""

    def __init__(self, theory: Theory, goals: list[Premise], size: int = NEIGHBOURHOOD) -> None:
        self._theory, self._goals = theory, goals
        size = min(size, NEIGHBOURHOOD // 4) if theory.is_vast else size
        self._things = {thing for goal in goals for thing in goal.things}
        self._local: dict[str, list[Premise]] = defaultdict(list)
        self._parts = [
            part
            for number in nearby(theory, (goal.formula for goal in goals), size)
            for part in theory.premises[number].parts
        ]
        for part in self._parts:
            for key in part.outline.all_keys:
                self._local[key].append(part)

    def premises(self) -> list[Premise]:
        found = dict.fromkeys(self._goals)
        found.update(dict.fromkeys(p for p in self._parts if _narrows_identity(p)))
        pending, followed = deque(found), set()
        most = MAX_PARTS // 8 if self._theory.is_vast else MAX_PARTS
        while pending and len(found) < most:
            premise = pending.popleft()
            partners: Iterator[Premise]
            # A fact ends a chain: whatever else it sets off is consistent already.
            if premise in self._goals or not _is_literal(premise.formula):
                uses = [(key, s) for s in (False, True) for key in sorted(premise.outline.keys[s])]
                partners = (p for use in uses if use not in followed for p in self._partners(*use))
            else:
                uses, partners = [], self._identifying(premise)
            new = [partner for partner in dict.fromkeys(partners) if partner not in found]
            followed.update(uses)
            found.update(dict.fromkeys(new))
            pending += new
        sources = [*self._goals, *(p for p in found if p.is_beyond_horn or p.outline.equates)]
        return _pruned(list(found), sources)

    def _partners(self, key: str, sign: bool) -> Iterator[Premise]:
        general = (part for premise in self._general(key) for part in premise.parts)
        for part in (*self._local.get(key, ()), *general):
            if key in part.outline.keys[not sign] and self._is_apt(part):
                yield part

    def _general(self, key: str) -> list[Premise]:
        theory = self._theory
        most = _PER_PREDICATE // 4 if theory.is_vast else _PER_PREDICATE
        numbers = list(islice(rules := theory.rules_on(key), most + 1))
        if len(numbers) > most:
            numbers = list(islice((n for n in rules if n > 0), most))
        if theory.is_small:
            numbers += islice(theory.beyond_horn_on(key), _PER_PREDICATE)
        return [theory.premises[number] for number in numbers]

    def _is_apt(self, part: Premise) -> bool:
        """A count is slow in Z3, so it is taken only for a claim about that kind of thing there."""
        if part.is_disjunctive or not part.is_beyond_horn:
            return True
        keys = part.outline.all_keys
        kinds = {key for key in keys if key.endswith("/1")} or keys
        return not (part.things and self._things.isdisjoint(part.things)) and any(
            not _is_literal(goal.formula) and kinds <= goal.outline.all_keys for goal in self._goals
        )

    def _identifying(self, fact: Premise) -> Iterator[Premise]:
        """What may show a nameless thing in a fact to be another: "the capital of Ohio"."""
        nameless = _nameless(fact)
        for part in self._parts if nameless else ():
            if isinstance(part.formula, f.Atom) and nameless.intersection(part.things):
                key, anchors = atom_key(part.formula), set(part.things) - nameless
                if sum(not anchors.isdisjoint(other.things) for other in self._local[key]) > 1:
                    yield from (rule for rule in self._general(key) if rule.outline.equates)


def _pruned(premises: list[Premise], sources: list[Premise]) -> list[Premise]:
    marked = set(sources)
    postulates = {n for n, p in enumerate(premises) if (p.proof.statement or 0) < 0}
    starts = {n for n, premise in enumerate(premises) if premise in marked}
    kept = pruned([premise.outline for premise in premises], starts, postulates)
    return [premises[n] for n in kept]


def _is_literal(formula: Formula) -> bool:
    return isinstance(formula.body if isinstance(formula, f.Not) else formula, f.Atom)


def _bears_on(premise: Premise, goal: Premise) -> bool:
    is_about = not premise.things or not set(premise.things).isdisjoint(goal.things)
    return is_about and _are_opposed(premise, goal)


def _are_opposed(one: Premise, other: Premise) -> bool:
    return any(one.outline.keys[sign] & other.outline.keys[not sign] for sign in (False, True))


def _narrows_identity(premise: Premise) -> bool:
    return premise.is_disjunctive and premise.outline.equates


def _needs_more_than_clauses(premises: list[Premise]) -> bool:
    equated = {key for p in premises if p.outline.equates for key in p.outline.all_keys}
    return any(
        premise.is_beyond_horn or (_nameless(premise) and equated & premise.outline.all_keys)
        for premise in premises
    )


def _nameless(premise: Premise) -> set[Term]:
    return {thing for thing in premise.things if isinstance(thing, Entity) and not thing.named}


def _is_hard(goal: Premise) -> bool:
    """Whether Horn clauses may fail to refute it even where all else is Horn."""
    return goal.added.beyond_horn or bool(f.parts_of(goal.formula, f.Compare))
