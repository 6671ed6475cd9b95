"""Ground literals, numbered and indexed, so that rules can be matched against them quickly."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from nelsp.induction.clauses import Clause, Literal, Relation
from nelsp.logic.formulas import Term, Variable

UNSEEN_THINGS = 20
UNSEEN_SHARE = 1.0
"""The world holds more things than were read of: this share of them, and `UNSEEN_THINGS`."""
_DERIVATION_ROUNDS = 20

Row = tuple[int, ...]


class Pattern(NamedTuple):
    """A literal with numbers for arguments: things from 0 up, and variables from -1 down."""

    relation: Relation
    args: Row


class Facts:
    def __init__(self, literals: Iterable[Literal]) -> None:
        self.things: list[Term] = []
        self.rows: dict[Relation, dict[Row, None]] = {}
        self.about: dict[int, list[Pattern]] = defaultdict(list)
        self.types: dict[int, list[Relation]] = defaultdict(list)
        self.derivations: dict[Pattern, tuple[Clause, tuple[Pattern, ...]]] = {}
        """For each fact that `derive` added, the rule and the premises."""
        self._numbers: dict[Term, int] = {}
        self._slots: dict[tuple[Relation, int], dict[int, list[Row]]] = defaultdict(dict)
        for literal in literals:
            self.add(self.pattern(literal, []))

    def __contains__(self, fact: Pattern) -> bool:
        return fact.args in self.rows.get(fact.relation, ())

    def all(self) -> list[Pattern]:
        return [Pattern(relation, row) for relation, rows in self.rows.items() for row in rows]

    def add(self, fact: Pattern) -> None:
        if fact in self:
            return
        self.rows.setdefault(fact.relation, {})[fact.args] = None
        for position, thing in enumerate(fact.args):
            self._slots[fact.relation, position].setdefault(thing, []).append(fact.args)
        for thing in dict.fromkeys(fact.args):
            self.about[thing].append(fact)
        if len(fact.args) == 1:
            self.types[fact.args[0]].append(fact.relation)

    def slot(self, relation: Relation, position: int) -> dict[int, list[Row]]:
        """The things that fill an argument, each with the rows in which it does."""
        return self._slots.get((relation, position), {})

    def pattern(self, literal: Literal, variables: list[Variable]) -> Pattern:
        """New variables are appended to the list."""
        args = []
        for term in literal.args:
            if isinstance(term, Variable):
                variables += [] if term in variables else [term]
                args.append(-1 - variables.index(term))
            else:
                if term not in self._numbers:
                    self._numbers[term] = len(self.things)
                    self.things.append(term)
                args.append(self._numbers[term])
        return Pattern(literal.relation, tuple(args))

    def literal(self, pattern: Pattern, variables: Sequence[Variable] = ()) -> Literal:
        args = (self.things[n] if n >= 0 else variables[-1 - n] for n in pattern.args)
        return Literal(pattern.relation, tuple(args))

    def matches(
        self, conditions: Sequence[Pattern], limit: int, sample: int | None = None
    ) -> list[dict[int, int]] | None:
        """The values of the variables that make all conditions facts. None if too many.

        With `sample`, only about so many are followed up after each condition.
        """
        found: list[dict[int, int]] = [{}]
        bound: set[int] = set()
        waiting = list(conditions)

        def effort(pattern: Pattern) -> tuple[bool, int]:
            free = sum(n < 0 and n not in bound for n in pattern.args)
            return free == len(pattern.args), free and len(self.rows.get(pattern.relation, ()))

        while waiting and found:
            waiting.remove(pattern := min(waiting, key=effort))
            if (extended := self._extend(found, pattern, bound, limit, sample)) is None:
                return None
            found = extended[:: 1 + len(extended) // sample] if sample else extended
            bound.update(pattern.args)
        return found

    def _extend(
        self,
        found: list[dict[int, int]],
        pattern: Pattern,
        bound: set[int],
        limit: int,
        sample: int | None,
    ) -> list[dict[int, int]] | None:
        relation, args = pattern
        rows = self.rows.get(relation, {})
        known = [position for position, n in enumerate(args) if n >= 0 or n in bound]
        if len(known) == len(args):
            return [values for values in found if tuple(map(values.get, args, args)) in rows]
        if not known and len(rows) * len(found) > limit:
            return None
        slot, key = (self.slot(relation, known[0]), args[known[0]]) if known else (None, 0)
        extended = []
        for values in found:
            choices = rows if slot is None else slot.get(values.get(key, key), ())
            for row in islice(choices, 0, None, 1 + len(choices) // sample) if sample else choices:
                more = values.copy()
                for n, thing in zip(args, row, strict=True):
                    if (n if n >= 0 else more.setdefault(n, thing)) != thing:
                        break
                else:
                    extended.append(more)
            if len(extended) > limit:
                return None
        return extended

    def derive(self, clauses: Sequence[Clause], limit: int) -> None:
        """Add about `limit` consequences at most. What is denied outright is not derived."""
        strict = [clause for clause in clauses if not clause.generic]
        for active in (strict, clauses) if len(strict) < len(clauses) else (strict,):
            for _ in range(_DERIVATION_ROUNDS):
                before = limit
                for clause in active:
                    limit -= self._apply(clause, limit)
                if limit == before:
                    break

    def rests_on(self, facts: Iterable[Pattern], other: Pattern) -> bool:
        """Whether one of the facts is the other, or was derived from it."""
        pending, seen = list(facts), set()
        while pending:
            if (fact := pending.pop()) == other:
                return True
            if self.derivations and fact in self.derivations and fact not in seen:
                seen.add(fact)
                pending += self.derivations[fact][1]
        return False

    def _apply(self, clause: Clause, limit: int) -> int:
        variables: list[Variable] = []
        conditions = [self.pattern(condition, variables) for condition in clause.conditions]
        head, added = self.pattern(clause.head, variables), 0
        for values in self.matches(conditions, 10 * limit) or ():
            fact = ground(head, values)
            if added == limit or min(fact.args) < 0:
                break
            if fact in self or Pattern(fact.relation.opposite, fact.args) in self:
                continue
            if not clause.distinct or fact.args[0] != fact.args[1]:
                self.add(fact)
                self.derivations[fact] = clause, tuple([ground(c, values) for c in conditions])
                added += 1
        return added


def ground(pattern: Pattern, values: dict[int, int]) -> Pattern:
    return Pattern(pattern.relation, tuple(map(values.get, pattern.args, pattern.args)))


def world_size(facts: Facts) -> float:
    return (1 + UNSEEN_SHARE) * len(facts.things) + UNSEEN_THINGS


class Chances:
    """How likely each thing is to fill an argument, judged by the other facts of the relation.

    An argument takes a new thing about as often as it has so far (Good and Turing's estimate).
    """

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self.world = world_size(facts)
        self._novelty = cache(self._count_novelty)

    def of_fact(self, fact: Pattern) -> float:
        chance = 1.0
        for position in range(len(fact.args)):
            chance *= self.of_filler(fact, position, self.world)
        return chance

    def of_filler(self, fact: Pattern, position: int, choices: float) -> float:
        """`choices` is the number of things from which a new filler is drawn."""
        own = fact in self._facts
        uses = len(self._facts.slot(fact.relation, position).get(fact.args[position], ())) - own
        novelty = self._novelty(fact.relation, position)
        total = len(self._facts.rows.get(fact.relation, ())) - own
        new = novelty / (total + 1 + own)
        return (1 - new) * (uses / total if uses else 0) + new / choices

    def _count_novelty(self, relation: Relation, position: int) -> int:
        return 1 + Counter(map(len, self._facts.slot(relation, position).values()))[1]
