"""The two priors over theories of Saparov 4.1. Both follow a state as it changes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from graphlib import CycleError, TopologicalSorter
from math import exp, lgamma, log
from typing import Protocol

from nelsp.induction.candidates import Candidate, log_rule_odds
from nelsp.induction.clauses import Relation
from nelsp.induction.facts import Chances, world_size
from nelsp.induction.mining import TYPED_SHARE
from nelsp.induction.space import LEAF, Goal, Space, Step
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula
from nelsp.logic.syntax import parse_formula
from nelsp.reasoning.proofs import Rule

GROWTH = 0.99
"""The probability that a theory has one more axiom."""
RELATION_WEIGHT = 0.5
MAX_RULES_OF_A_TYPE = 12
UNCONDITIONAL = 1e-9
"""The weight of a sentence about everything, against one about the members of a type."""
UNSPLIT = 1e-9
"""The weight of each part of a conjunction that was read, while the whole is one axiom."""


class TheoryPrior(Protocol):
    postulates: tuple[Formula, ...]
    """What every theory must be consistent with."""

    def first_step(self, goal: Goal) -> Step:
        """How an observation is proved at the start, with axioms that the prior allows."""

    def admits(self, rule: Candidate) -> bool:
        """Whether the theory stays within the support if it gains the rule."""

    def count_axiom(self, axiom: Formula, change: int) -> None: ...

    def count_rule(self, rule: Candidate, change: int) -> None: ...

    def log_probability(self) -> float: ...

    def rate(self, fact: Formula, held: bool) -> float:
        """How often the fact is expected among the other axioms. It only guides proposals."""


class SimplePrior:
    """A geometric number of forms, each drawn uniformly."""

    postulates: tuple[Formula, ...] = ()

    def __init__(self, space: Space) -> None:
        things = len(space.facts.things)
        literals = sum(things**relation.arity for relation in space.facts.rows)
        self.forms = max(1, literals + len(space.pool.forms) + len(space.candidates))
        self._size = 0

    def first_step(self, goal: Goal) -> Step:
        return LEAF

    def admits(self, rule: Candidate) -> bool:
        return True

    def count_axiom(self, axiom: Formula, change: int) -> None:
        self._size += change

    def count_rule(self, rule: Candidate, change: int) -> None:
        self._size += change

    def log_probability(self) -> float:
        return self._size * (log(GROWTH) - log(self.forms)) + lgamma(self._size + 1)

    def rate(self, fact: Formula, held: bool) -> float:
        return (self._size - held + 1) / self.forms


class StructuredPrior:
    """An ontology of rules over a hierarchy of types, and then sparse facts about things."""

    def __init__(self, space: Space) -> None:
        self.postulates: tuple[Formula, ...] = tuple(
            parse_formula(f"forall e x y. {role}(e, x) & {role}(e, y) -> x = y")  # type: ignore[misc]
            for role in ("arg1", "arg2")
        )
        self._space = space
        self._world, self._relations = world_size(space.facts), max(1, len(space.facts.rows))
        chances = space.chances()
        self._facts = {
            goal.formula: (fact.relation, log(chances[goal.formula]))
            for fact, goal in space.fact_goals.items()
        }
        self._savings = _savings(space)
        self._saved: dict[Candidate, float] = defaultdict(float)
        """What each requirement would add to the log probability of the present axioms."""
        self._rules: dict[Candidate, None] = {}
        self._counts: Counter[Relation | None] = Counter()
        self._size, self._log_product = 0, 0.0

    def first_step(self, goal: Goal) -> Step:
        if not isinstance(goal.formula, f.And) or not goal.formula.parts:
            return LEAF
        return Step(Rule.AND_INTRO, tuple(self._space.goals[part] for part in goal.formula.parts))

    def admits(self, rule: Candidate) -> bool:
        rules, head = [*self._rules, rule], rule.clause.head.relation
        if any(_clash(rule, other) or _clash(other, rule) for other in self._rules):
            return False
        if (kind := _subject(rule)) and sum(
            _subject(r) == kind for r in rules
        ) > MAX_RULES_OF_A_TYPE:
            return False
        if rule.is_definition:
            definitions = [other for other in rules if other.is_definition]
            unique = sum(other.clause.head.relation == head for other in definitions) == 1
            if not unique or _is_circular(definitions):
                return False
        hierarchy = (other for other in rules if other.clause.is_subtyping)
        return not rule.clause.is_subtyping or not _is_circular(hierarchy)

    def count_axiom(self, axiom: Formula, change: int) -> None:
        relation, log_chance = self._facts.get(axiom) or (None, self._log_chance(axiom))
        others = self._counts[relation] + min(change, 0)
        self._counts[relation] += change
        self._size += change
        self._log_product += change * (log(others + RELATION_WEIGHT) + log_chance)
        for rule, saving in self._savings.get(axiom, ()) if self._savings else ():
            self._saved[rule] += change * saving
            self._log_product += change * saving * (rule in self._rules)

    def count_rule(self, rule: Candidate, change: int) -> None:
        if change > 0:
            self._rules[rule] = None
        else:
            del self._rules[rule]
        odds = log_rule_odds(rule.clause, self._relations, self._world)
        self._log_product += change * (odds + self._saved[rule])

    def log_probability(self) -> float:
        size, weight = self._size, RELATION_WEIGHT * (self._relations + 1)
        return self._log_product + size * log(GROWTH) + lgamma(size + 1) - lgamma(size + weight)

    def rate(self, fact: Formula, held: bool) -> float:
        relation, log_chance = self._facts[fact]
        return (self._counts[relation] - held + RELATION_WEIGHT) * exp(log_chance)

    def _log_chance(self, axiom: Formula) -> float:
        """Of a form that is no known fact: each of its predicates and things is drawn uniformly."""
        parts = list(f.walk(axiom))
        atoms = sum(isinstance(part, f.Atom | f.Compare) for part in parts)
        if isinstance(axiom.body if isinstance(axiom, f.ForAll) else axiom, f.Implies):
            return -atoms * log(self._relations + 1)
        things = sum(not f.children(part) and not isinstance(part, f.Variable) for part in parts)
        penalty = log(UNCONDITIONAL) if isinstance(axiom, f.ForAll) else 0.0
        if isinstance(axiom, f.And) and axiom in self._space.entailed:
            penalty = len(axiom.parts) * log(UNSPLIT)
        return penalty - atoms * log(self._relations + 1) - things * log(self._world)


def _clash(requirement: Candidate, other: Candidate) -> bool:
    """An argument has one type, which cannot both supply its fillers and follow from them."""
    if not requirement.required:
        return False
    is_converse = any(claim.clause == other.clause for claim in requirement.converses)
    return is_converse or other.required == requirement.required


def _subject(rule: Candidate) -> Relation | None:
    """The type whose members a rule is about."""
    kinds = (condition.relation for condition in rule.clause.conditions)
    return next((kind for kind in kinds if kind.arity == 1 and not kind.denied), None)


def _is_circular(rules: Iterable[Candidate]) -> bool:
    order: TopologicalSorter[Relation] = TopologicalSorter()
    for rule in rules:
        order.add(rule.clause.head.relation, *(c.relation for c in rule.clause.conditions))
    try:
        order.prepare()
    except CycleError:
        return True
    return False


def _savings(space: Space) -> dict[Formula, list[tuple[Candidate, float]]]:
    """How much likelier each fact is where an argument is drawn from a type, not the world."""
    facts, chances = space.facts, Chances(space.facts)
    requirements = defaultdict(list)
    for rule in space.candidates:
        if rule.required:
            requirements[rule.required[0]].append((rule, rule.required[1]))
    found = defaultdict(list)
    for fact, goal in space.fact_goals.items():
        for rule, position in requirements.get(fact.relation, ()):
            members = facts.rows[rule.clause.conditions[0].relation]
            share = TYPED_SHARE * ((fact.args[position],) in members) / len(members)
            choices = 1 / (share + (1 - TYPED_SHARE) / chances.world)
            typed, free = (chances.of_filler(fact, position, n) for n in (choices, chances.world))
            found[goal.formula].append((rule, log(typed / free)))
    return dict(found)


THEORY_PRIORS: dict[str, Callable[[Space], TheoryPrior]] = {
    "structured": StructuredPrior,
    "simple": SimplePrior,
}
