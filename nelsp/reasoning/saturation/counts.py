"""Notices when a count may have more members than it allows."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import inf
from typing import NamedTuple

from nelsp.logic import formulas as f
from nelsp.reasoning.prolog.clauses import Body, Clause, Compiler, Kind, members_key
from nelsp.reasoning.saturation.codes import COMPARED, Codes, is_rigid
from nelsp.reasoning.saturation.facts import CLASH, MERGES, SKOLEM, UNNAMED, Facts
from nelsp.reasoning.saturation.rules import Rule, rules_of

_ALWAYS_COUNTED = 100_000
"""A larger count is compared with its members only if there are more things than that."""


class Watch(NamedTuple):
    """For the counts of one shape that are bounded in one way."""

    stated: int
    """The predicate of such counts."""
    function: int
    """That of the members which such a count promises."""
    predicate: int
    """It holds of a bound and the slots of the shape, with a reason for each member."""
    is_strict: bool


class Overflow(NamedTuple):
    stated: int
    """The fact that states the count."""
    proof: list[int]
    """Certain facts that give the bound and too many named members, if there are such."""


class Counts:
    def __init__(self, codes: Codes, facts: Facts) -> None:
        self._codes, self._facts = codes, facts
        self.watches: dict[int, Watch] = {}
        """By predicate."""
        self.given_up = set[int]()
        """The counts whose members are no longer counted."""

    def watch(self, order: str, shape: f.Aggregate, size: int) -> tuple[Watch, list[Rule]] | None:
        """None if there is one already. `size` is the number of slots."""
        codes, key = self._codes, members_key(order, shape)
        function = -codes.symbols.predicate("+" + key)
        if (predicate := self._predicate(function)) in self.watches:
            return None
        clauses = Compiler(codes.symbols).watch(order, shape, size)
        stated, exceeds = clauses.overflow.body.goals
        counted = Clause(stated, Body((stated, exceeds[exceeds.rindex(",l(") + 1 : -1])))
        members = (clause for clause in clauses.members if clause.kind is not Kind.PROOF)
        *rules, joining = rules_of((*members, counted), codes)
        whole = predicate, *joining.head[1:]
        bound, other = whole[1], -1 - joining.variables
        rules.append(joining._replace(head=whole, is_definite=False))
        for more in ((), ((COMPARED, bound, other),), ((COMPARED, other, bound),)):
            rules.append(Rule((CLASH,), (whole, *more), variables=joining.variables + 1))
        return Watch(joining.head[0], function, predicate, order == "<"), rules

    def overflow(self, fact: int, representative: Callable[[int], int]) -> Overflow | None:
        """For a fact with the predicate of a watch."""
        facts = self._facts
        predicate, bound, *slots = facts.literal(fact)
        watch, number = self.watches[predicate], self._codes.number(bound)
        if number and (
            number.dimension or number.magnitude > max(_ALWAYS_COUNTED, self._codes.last_entity)
        ):
            return None
        if not (count := facts.find((watch.stated, bound, *slots))):
            return None
        if count in self.given_up:
            return Overflow(count, [])
        if not (number or any(facts.having(COMPARED, place, bound) for place in (0, 1))):
            return None  # the bound can be as great as need be
        size = number.magnitude if number else Fraction(0)

        def exceeds(total: float | Fraction) -> bool:
            return total >= size if watch.is_strict else total > size

        members = {x: by for x, by in self._members(fact) if not self._is_own(x, watch, slots)}
        if not exceeds(sum(map(self._weight, members))):
            return None
        members = {representative(x): by for x, by in members.items()}
        if not exceeds(sum(map(self._unfilled, members))):
            return None
        proof: list[int] = []
        named = (by for x, by in members.items() if is_rigid(x) and all(map(facts.is_certain, by)))
        for so_far, grounds in enumerate(named if number else (), start=1):
            proof += grounds
            if exceeds(so_far):
                return Overflow(count, proof)
        return Overflow(count, [])

    def _predicate(self, function: int) -> int:
        return self._codes.auxiliary(("members", function))

    def _members(self, fact: int) -> Iterator[tuple[int, list[int]]]:
        """Each with the facts that state the count and make it a member, the earliest first."""
        for _, grounds in reversed(self._facts.reasons(fact)):
            predicate, member, *_ = self._facts.literal(grounds[1])
            if predicate != MERGES:  # a copy has the members of a count with its own terms
                yield member, grounds

    def _is_own(self, member: int, watch: Watch, slots: list[int]) -> bool:
        parts = self._facts.parts(member) if member & 3 == SKOLEM else [0]
        return parts[0] == watch.function and len(parts) > 1 and parts[2:] == slots

    def _weight(self, member: int) -> float | Fraction:
        """For how many things it may stand."""
        if not self._facts.is_many(member):
            return 1
        function, *arguments = self._facts.parts(member)
        is_simple = function < 0 and arguments and not any(map(self._facts.is_many, arguments))
        size = self._codes.number(arguments[0]) if is_simple else None
        return size.magnitude if size else inf

    def _unfilled(self, member: int) -> float | Fraction:
        """A count promises only as many as its known members leave room for."""
        facts, weight = self._facts, self._weight(member)
        function, *arguments = facts.parts(member) if member & 3 == SKOLEM else [0]
        own = function < 0 and arguments and facts.find((self._predicate(function), *arguments))
        known = {
            x
            for x, (_, membership) in (self._members(own) if own else ())
            if facts.is_certain(membership)
            if is_rigid(x) or (x & 3 == UNNAMED and not facts.having(MERGES, 0, x))
        }
        return max(0, weight - len(known))
