"""The rules that a theory may hold, each with its instances among the facts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from math import log

from nelsp.induction.clauses import Clause, Literal, Relation
from nelsp.induction.facts import Facts, Pattern, ground
from nelsp.induction.patterns import Shape
from nelsp.induction.reliability import Claim, Rival, Tally
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Variable

MAX_MATCHES = 4
"""At most this many proofs of one fact by one rule are kept."""
MIN_SINGLE_VALUED = 5
"""A relation is taken to be functional if this many things have one value, and none has two."""
_EXAMPLES = 3
_VARIABLES = tuple(map(Variable, ("x", "y", "z", "w", *(f"v{n}" for n in range(60)))))
_ANOTHER = Variable("another")


@dataclass(eq=False)
class Candidate:
    claim: Claim
    matches: dict[Pattern, list[tuple[Pattern, ...]]] = field(repr=False)
    """For each fact that it can prove, the facts that then meet its conditions."""
    shares: dict[Pattern, float] = field(repr=False)
    """For each of those facts, its share of all the matches of the conditions."""
    statement: Formula | None = None
    """The statement of a rule that was read and not induced. Every theory holds such a rule."""
    converses: tuple[Claim, ...] = ()
    """A definition claims these as well."""
    required: tuple[Relation, int] | None = None
    """The argument that the members of a type, and nothing else, must fill."""
    gain: float = 0.0
    """About what it adds to the log probability of a theory without rules."""

    @property
    def clause(self) -> Clause:
        return self.claim.clause

    @property
    def is_definition(self) -> bool:
        return bool(self.converses) and not self.required

    @property
    def log_evidence(self) -> float:
        """The log evidence of the rule's counts, divided by the number of variables in its head.

        A binary head has many unconfirmed matches, which already lower the probability of its
        proofs.
        """
        variables = {arg for arg in self.clause.head.args if isinstance(arg, Variable)}
        return self.claim.tally.log_evidence / max(1, len(variables) - len(self.clause.unnamed))


def log_rule_odds(clause: Clause, relations: int, world: float) -> float:
    """The prior log odds of a rule: about one rule a relation, and lower for a longer rule."""
    literals = (clause.head, *clause.conditions)
    constants = sum(not isinstance(arg, Variable) for literal in literals for arg in literal.args)
    further = len(clause.conditions) - 1
    return -log(relations) - further * log(4 * relations) - constants * log(world)


def has_a_value(head: Literal, position: int) -> Formula:
    """That one argument of a relation is already related to something."""
    args = (head.args[0], _ANOTHER) if position == 0 else (_ANOTHER, head.args[1])
    return f.Exists((_ANOTHER,), head.relation.of(args))


class InstanceCounter:
    """Counts the instances of rules that the facts confirm, contradict or say nothing of."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._is_rival = cache(self._never_together)
        self._is_single_valued = cache(self._has_one_value)

    def examine(
        self, shape: Shape, limit: int, variables: Sequence[Variable] = _VARIABLES
    ) -> Candidate | None:
        """None if the conditions have more than `limit` matches."""
        facts, (head, conditions) = self._facts, shape
        found = facts.matches(conditions, limit)
        if found is None:
            return None
        routes: dict[Pattern, list[tuple[Pattern, ...]]] = defaultdict(list)
        for values in found:
            premises, fact = tuple([ground(c, values) for c in conditions]), ground(head, values)
            if not facts.rests_on(premises, fact):
                routes[fact].append(premises)
        distinct = self._drop_reflexive(head, routes)
        literals = tuple(facts.literal(condition, variables) for condition in conditions)
        clause = Clause(facts.literal(head, variables), literals, distinct, generic=True)
        voters: dict[int, set[Pattern]] = defaultdict(set)
        for fact, ways in routes.items() if clause.votes else ():
            voters[fact.args[0]].update(way[0] for way in ways)

        outcomes: Counter[tuple[bool | None, float]] = Counter()
        rivals: dict[Rival, None] = {}
        confirming: list[tuple[Pattern, ...]] = []
        for fact, ways in routes.items():
            holds = self._holds(fact, clause.head, rivals)
            vote = len({way[0] for way in ways}) / len(voters[fact.args[0]]) if voters else 1.0
            outcomes[holds, vote] += 1
            if holds and len(confirming) < _EXAMPLES:
                confirming.append((*ways[0], fact))
        tally = Tally()
        for (holds, vote), times in outcomes.items():
            tally.count(holds, vote, times)
        matches = {fact: ways[:MAX_MATCHES] for fact, ways in routes.items() if fact in facts}
        examples = (facts.literal(p).formula for case in confirming for p in case if p in facts)
        total = sum(map(len, routes.values()))
        shares = {fact: len(routes[fact]) / total for fact in matches}
        return Candidate(Claim(clause, tally, tuple(rivals), tuple(examples)), matches, shares)

    def _drop_reflexive(
        self, head: Pattern, routes: dict[Pattern, list[tuple[Pattern, ...]]]
    ) -> bool:
        """Whether the rule needs its two arguments to differ. Its other instances then go."""
        if len(head.args) != 2 or head.args[0] == head.args[1]:
            return False
        reflexive = [fact for fact in routes if fact.args[0] == fact.args[1]]
        if not reflexive or any(fact in self._facts for fact in reflexive):
            return False
        for fact in list(routes):
            things = [self._facts.things[n] for n in fact.args]
            unnamed = any(isinstance(thing, f.Entity) and not thing.named for thing in things)
            if unnamed or fact.args[0] == fact.args[1]:
                del routes[fact]
        return True

    def _holds(self, fact: Pattern, head: Literal, rivals: dict[Rival, None]) -> bool | None:
        facts, (relation, args) = self._facts, fact
        if min(args) < 0:
            position = args.index(max(args))
            return args[position] in facts.slot(relation, position) or None
        if fact in facts:
            return True
        if Pattern(relation.opposite, args) in facts:
            return False
        found = [] if relation.denied else self._rivals(fact, head)
        rivals.update(dict.fromkeys(found))
        return False if found else None

    def _rivals(self, fact: Pattern, head: Literal) -> list[Rival]:
        """The known facts that speak against this one: a disjoint type, or a second value.

        Each has the probability of a first exception, by Laplace's rule of succession.
        """
        facts, (relation, args) = self._facts, fact
        if len(args) == 1:
            return [
                Rival(other.of(head.args), 1 / (len(facts.rows[other]) + 1))
                for other in facts.types[args[0]]
                if self._is_rival(other, relation)
            ]
        found = []
        for position in (0, 1) if len(args) == 2 else ():
            slot = facts.slot(relation, position)
            if args[position] in slot and self._is_single_valued(relation, position):
                found.append(Rival(has_a_value(head, position), 1 / (len(slot) + 2)))
        return found

    def _never_together(self, kind: Relation, other: Relation) -> bool:
        members = self._facts.rows[kind].keys()
        alone = members.isdisjoint(self._facts.rows.get(other, {}).keys())
        return alone and len(members) > 1 and not kind.denied

    def _has_one_value(self, relation: Relation, position: int) -> bool:
        things = len(self._facts.slot(relation, position))
        return things == len(self._facts.rows[relation]) >= MIN_SINGLE_VALUED
