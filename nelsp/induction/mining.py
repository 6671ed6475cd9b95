"""Chooses the rules that are worth sampling over."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from math import inf, log
from random import Random

from nelsp.induction.candidates import Candidate, InstanceCounter, has_a_value, log_rule_odds
from nelsp.induction.clauses import Clause, Relation
from nelsp.induction.facts import Chances, Facts, Pattern, ground
from nelsp.induction.patterns import Shape, Surroundings, generalise
from nelsp.induction.reliability import Claim, Rival
from nelsp.logic.formulas import Formula, Variable

MIN_RELIABILITY = 0.5
SURE = 0.8
MIN_CONVERSE = 0.7
"""The reliability that each converse of a definition must have."""
TYPED_SHARE = 0.8
"""An argument is typed if this share of its fillers are known to have the type."""
_MIN_GAIN = -4.0
"""A rule that lowers the log probability by more, when it is the only one, is never sampled."""
_CONTENDERS = 3
"""A rule is kept if it is among this many best rules for a quarter of the facts that it proves."""
_SAMPLE, _LEAST_SHARE = 80, 0.15
_IMPROVEMENT = 0.1
"""What a further condition must add to the share of instances that are confirmed."""
_MATCHES_FOR_EACH_FACT = 40
_SPARE_MATCHES = 2000


class Miner:
    """`stated` holds the facts that need explaining. The others were derived from them."""

    def __init__(self, facts: Facts, stated: Sequence[Pattern]) -> None:
        self._facts, self._counter, self._chances = facts, InstanceCounter(facts), Chances(facts)
        self._heads: dict[Relation, list[Pattern]] = defaultdict(list)
        for fact in stated:
            self._heads[fact.relation].append(fact)
        self._stated = set(stated)
        self._limit = _MATCHES_FOR_EACH_FACT * len(facts.all()) + _SPARE_MATCHES
        self._support = max(2, round(0.7 * log(1 + len(facts.rows))))
        """The minimum support of a rule. It grows with the relations, as coincidences do."""
        self._read: set[Shape] = set()

    def given(self, clause: Clause, statement: Formula) -> Candidate | None:
        """The candidate for a rule that was read, which is then not induced again."""
        variables: list[Variable] = []
        head, *conditions = (
            self._facts.pattern(literal, variables) for literal in (clause.head, *clause.conditions)
        )
        if len(conditions) <= 3:
            constants = (n for pattern in (head, *conditions) for n in pattern.args if n >= 0)
            self._read.add(generalise(head, conditions, next(constants, None)))
        found = self._counter.examine(Shape(head, tuple(conditions)), self._limit, variables)
        if not found or not found.matches or (clause.distinct and not found.clause.distinct):
            return None
        return replace(found, claim=replace(found.claim, clause=clause), statement=statement)

    def induced(self, random: Random) -> Iterator[Candidate]:
        surroundings = Surroundings(self._facts, random, self._support)
        for relation, heads in self._heads.items():
            if len(heads) >= self._support:
                yield from self._best(surroundings.shapes(heads), len(heads))
                yield from self._requirements(relation)

    def examine(self, shape: Shape, limit: int) -> Candidate | None:
        found = self._counter.examine(shape, limit)
        if found:
            found.matches = {f: ways for f, ways in found.matches.items() if f in self._stated}
        return found

    def _best(self, shapes: list[Shape], facts: int) -> list[Candidate]:
        limit = _MATCHES_FOR_EACH_FACT * facts + _SPARE_MATCHES
        gains: dict[Shape, float] = {}
        kept: dict[Shape, Candidate] = {}
        for shape in shapes:
            shorter = list(_shorter(shape))
            if not self._read.isdisjoint((shape, *shorter)):
                continue
            if not self._is_promising(shape, [kept[s] for s in shorter if s in kept], facts):
                continue
            # The few members of a type may each take part in a great many facts.
            types_argument = len(shape.conditions) == 1 and max(shape.conditions[0].args) < 0
            found = self.examine(shape, self._limit if types_argument else limit)
            if found and found.claim.tally.reliability >= MIN_RELIABILITY:
                gains[shape] = found.gain = self._gain(found)
                if gains[shape] > max([_MIN_GAIN, *(gains.get(s, -inf) for s in shorter)]):
                    kept[shape] = found
        chosen: list[Candidate] = []
        contenders: dict[Pattern, int] = defaultdict(int)
        for shape in sorted(kept, key=lambda shape: -gains[shape]):
            proved = kept[shape].matches
            if any(_is_redundant(kept[shape], other) for other in chosen):
                continue
            if 4 * sum(contenders[fact] < _CONTENDERS for fact in proved) >= len(proved):
                for fact in proved:
                    contenders[fact] += 1
                kept[shape].converses = self._converses(shape, limit)
                chosen.append(kept[shape])
        _discount(chosen)
        return chosen

    def _is_promising(self, shape: Shape, shorter: list[Candidate], facts: int) -> bool:
        """Tests the shape on a sample, so that most shapes need no full count of instances."""
        head, conditions = shape
        if len(conditions) == 1:
            relation, args = conditions[0]
            subjects = self._facts.slot(relation, args.index(-1))
            return max(args) >= 0 or _LEAST_SHARE * len(subjects) <= facts
        tallies = (rule.claim.tally for rule in shorter)
        to_beat = max((t.confirmed / t.instances + _IMPROVEMENT for t in tallies), default=0)
        if to_beat > 1:
            return False
        sample = self._facts.matches(conditions, self._limit, _SAMPLE) or []
        cases = [
            (ground(head, values), [ground(c, values) for c in conditions]) for values in sample
        ]
        held = [fact in self._facts for fact, premises in cases if fact not in premises]
        return sum(held) >= max(_LEAST_SHARE, to_beat) * len(held)

    def _gain(self, candidate: Candidate) -> float:
        if len(candidate.matches) < self._support:
            return -inf
        part = len(candidate.matches) / len(self._heads[candidate.clause.head.relation])
        chance = self._chances.of_fact
        saved = (log(part * candidate.shares[fact] / chance(fact)) for fact in candidate.matches)
        odds = log_rule_odds(candidate.clause, len(self._facts.rows), self._chances.world)
        return sum(max(0.0, amount) for amount in saved) + odds + candidate.log_evidence

    def _converses(self, shape: Shape, limit: int) -> tuple[Claim, ...]:
        """Each condition as a consequence of the head, if the facts bear all of them out."""
        claims = []
        for condition in shape.conditions:
            constant = max(*condition.args, *shape.head.args)
            converse = generalise(condition, [shape.head], constant if constant >= 0 else None)
            unbound = any(n < 0 and n not in shape.head.args for n in condition.args)
            if unbound or condition.relation == shape.head.relation:
                return ()
            found = self._counter.examine(converse, limit)
            if not found or found.claim.rivals or found.claim.tally.reliability < MIN_CONVERSE:
                return ()
            claims += [] if converse in self._read else [found.claim]
        return tuple(claims)

    def _requirements(self, relation: Relation) -> Iterator[Candidate]:
        """For each argument, the smallest type that nearly all its fillers have."""
        facts = self._facts
        for position in (0, 1) if relation.arity == 2 and not relation.denied else ():
            fillers = facts.slot(relation, position)
            counts = Counter(kind for thing in fillers for kind in facts.types[thing])
            least = max(self._support, TYPED_SHARE * len(fillers))
            if not (kinds := [kind for kind, count in counts.items() if count >= least]):
                continue
            member = Pattern(min(kinds, key=lambda kind: len(facts.rows[kind])), (-1,))
            filled = Pattern(relation, (-2, -1) if position else (-1, -2))
            if 2 * len(fillers) <= len(facts.rows[member.relation]):
                continue
            required = self._counter.examine(Shape(filled, (member,)), self._limit)
            typed = self._counter.examine(Shape(member, (filled,)), self._limit)
            if required and typed:
                converses = () if Shape(member, (filled,)) in self._read else (typed.claim,)
                yield replace(
                    required, converses=converses, required=(relation, position), gain=inf
                )


def _discount(rules: list[Candidate]) -> None:
    """Discounts unreliable rules for subjects that already have a value of the relation.

    The most reliable rule estimates how many true facts go unstated. What another rule leaves
    unconfirmed beyond that share is taken to be false.
    """
    best = max((rule.claim.tally.odds_of_being_read for rule in rules), default=0)
    for rule in rules:
        claim, head = rule.claim, rule.clause.head
        factor = claim.tally.odds_of_being_read / best
        if factor < 1 and claim.tally.reliability < SURE and len(head.args) == 2:
            rule.claim = replace(claim, rivals=(*claim.rivals, Rival(has_a_value(head, 0), factor)))


def _is_redundant(rule: Candidate, better: Candidate) -> bool:
    """Whether `better` makes the rule redundant.

    It must prove nearly all the rule's facts. It must also be shorter and as reliable, or else
    differ only in the order of arguments, as happens with a symmetric relation.
    """
    own, other = (sorted(c.relation for c in r.clause.conditions) for r in (rule, better))
    surer = better.claim.tally.reliability >= rule.claim.tally.reliability
    if own != other and not (surer and len(other) < len(own)):
        return False
    return len(rule.matches.keys() & better.matches.keys()) >= 0.9 * len(rule.matches)


def _shorter(shape: Shape) -> Iterator[Shape]:
    for size in range(1, len(shape.conditions)):
        for conditions in combinations(shape.conditions, size):
            yield generalise(shape.head, conditions)
