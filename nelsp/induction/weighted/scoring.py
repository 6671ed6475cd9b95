"""Gives the probability of a fact from weighted rules, whose conditions were stated."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from math import log
from typing import NamedTuple

import numpy as np

from nelsp.induction.clauses import Clause, Literal, Relation
from nelsp.induction.prediction import Args, Known, TooManyMatches
from nelsp.induction.reliability import SILENCE
from nelsp.induction.weighted.examples import background_features
from nelsp.induction.weighted.regression import logistic
from nelsp.induction.weighted.walks import MAX_FAN
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Term, Variable

X, Y = Variable("x"), Variable("y")
PATH_VARIABLES = Variable("z"), Variable("w")
"""A rule's path leads from x through these to y. Its other conditions are about x or y alone."""
MAX_VALUES = 200
"""Of a goal with a variable, so many values are scored, from the strongest rules first."""
MAX_LOOKUPS = 5000
"""Calls of the reasoner, for one goal."""
WELL_COVERED = 0.75
"""With a lower coverage, a fact is no likelier than the highest `ceiling` of the rules for it."""
FEW_CASES = 3

_Step = tuple[Relation, bool]
"""A relation, and whether it is followed backwards."""


@dataclass(frozen=True)
class Model:
    """All that is needed to score the facts of one relation."""

    relation: Relation
    background: Sequence[float]
    discount: float
    coverage: float
    rules: list[tuple[Clause, float, float]]
    """With its weight, and its `ceiling`."""


def ceiling(reliability: float, confirmed: int) -> float:
    """Among thousands of candidates, a rule with a handful of cases may be a coincidence."""
    return reliability * confirmed / (confirmed + FEW_CASES)


class _Rule(NamedTuple):
    head: Literal
    weight: float
    ceiling: float
    path: tuple[_Step, ...]
    marks: tuple[Literal, ...]


class Scorer:
    """`hubs` are facts with a variable that has too many values to look up."""

    def __init__(self, models: Iterable[Model], hubs: Iterable[Literal], known: Known) -> None:
        self._models = {model.relation: model for model in models}
        self._prove, self._lookups = known, 0
        self._known = cache(self._ask)
        self._hubs = {
            (hub.args[back], (hub.relation, back)) for hub in hubs for back in [hub.args[0] == X]
        }
        self._rules = cache(self._take_apart)
        self._ends = cache(self._look_up)
        self._walks = cache(self._walk)

    def __contains__(self, relation: Relation) -> bool:
        return relation in self._models

    def instances(self, goal: Literal, proved: Collection[Args]) -> dict[Args, float]:
        """For the instances that are not proved, the probability that they are true all the same.

        A goal with a variable has those that a rule speaks for. One with two variables has none.
        """
        unknown = [arg for arg in goal.args if isinstance(arg, Variable)]
        if goal.relation not in self._models or len(unknown) > 1:
            return {}
        self._lookups = 0
        found: Iterable[Args] = [goal.args]
        if unknown:
            values = (
                value for rule in self._rules(goal.relation) for value in self._values(rule, goal)
            )
            found = _distinct(goal.under({unknown[0]: value}).args for value in values)
        chosen = islice((args for args in found if args not in proved), MAX_VALUES)
        return {args: self._probability(self._models[goal.relation], args) for args in chosen}

    def _probability(self, model: Model, args: Args) -> float:
        rules = self._rules(model.relation)
        evidence = [rule.weight * self._vote(rule, args) for rule in rules]
        strongest = max([0.0, *evidence])
        rest = sum(amount for amount in evidence if amount > 0) - strongest
        against = sum(amount for amount in evidence if amount < 0)
        counts = np.zeros((2, 1), np.int64)
        for back, thing in enumerate(args if len(args) == 2 else ()):
            ends = self._ends(thing, (model.relation, bool(back)))
            counts[back] = MAX_FAN if ends is None else len(ends)
        same = np.array([len(args) == 2 and args[0] == args[1]])
        log_odds = background_features(counts[0], counts[1], same) @ model.background
        # A true fact would have been stated with the probability of the coverage, and this was not.
        log_odds += strongest + model.discount * rest + against + log(1 - model.coverage)
        # Facts that the surest rules leave unconfirmed may also be exceptions.
        most = 1 - SILENCE * (1 - model.coverage)
        if model.coverage < WELL_COVERED and strongest:
            # A low coverage may only be the fit's excuse for rules that often fail.
            ceilings = (r.ceiling for r, amount in zip(rules, evidence, strict=True) if amount > 0)
            most = min(most, max(ceilings))
        return float(logistic(log_odds)[0]) * most

    def _vote(self, rule: _Rule, args: Args) -> float:
        if (values := rule.head.match(args)) is None:
            return 0.0
        if not all(self._holds(mark.under(values)) for mark in rule.marks):
            return 0.0
        if not rule.path:
            return 1.0
        (relation, back), walks = rule.path[-1], self._walks(args[0], rule.path[:-1])
        if not walks:
            return 0.0
        voters = self._ends(args[1], (relation, not back))
        if voters is None:
            voters = [w for w in walks if self._holds(_literal(w, rule.path[-1], args[1]))]
        return sum(walks.get(voter, 0.0) for voter in voters) / sum(walks.values())

    def _values(self, rule: _Rule, goal: Literal) -> Iterable[Term]:
        """Of the goal's variable, among which are those that the rule speaks for."""
        if rule.weight < 0 or rule.head.match(goal.args) is None:
            return ()
        subject_is_open = isinstance(goal.args[0], Variable)
        if rule.path and subject_is_open:
            path = tuple((relation, not back) for relation, back in reversed(rule.path))
            return self._walks(goal.args[1], path)
        if rule.path:
            return self._walks(goal.args[0], rule.path)
        if not subject_is_open:
            return rule.head.args[1:] if self._vote(rule, (goal.args[0], rule.head.args[1])) else ()
        conditions = f.conjoin(mark.formula for mark in rule.marks)
        others = [variable for variable in f.free_variables(conditions) if variable != X]
        return (row[0] for row in self._known((X,), f.exists(others, conditions)))

    def _walk(self, start: Term, path: tuple[_Step, ...]) -> dict[Term, float]:
        """Where a random walk ends, with what probability."""
        if not path:
            return {start: 1.0}
        reached: dict[Term, float] = defaultdict(float)
        for thing, chance in self._walks(start, path[:-1]).items():
            ends = self._ends(thing, path[-1]) or ()
            for end in ends:
                reached[end] += chance / len(ends)
        return dict(reached)

    def _look_up(self, thing: Term, step: _Step) -> Sequence[Term] | None:
        """None for a hub."""
        if (thing, step) in self._hubs:
            return None
        rows = self._known((X,), _literal(thing, step, X).formula)
        return [row[0] for row in rows] if len(rows) <= MAX_FAN else None

    def _ask(self, variables: tuple[Variable, ...], formula: f.Formula) -> Collection[Args]:
        self._lookups += 1
        if self._lookups > MAX_LOOKUPS:
            raise TooManyMatches
        return list(self._prove(variables, formula))

    def _holds(self, literal: Literal) -> bool:
        return bool(self._known((), f.exists(f.free_variables(literal.formula), literal.formula)))

    def _take_apart(self, relation: Relation) -> list[_Rule]:
        rules = []
        for clause, weight, most in sorted(self._models[relation].rules, key=lambda r: -r[1]):
            place: Term = X
            path, marks = [], []
            for condition in clause.conditions:
                if len(condition.args) == 2 and {X, Y, *PATH_VARIABLES} >= set(condition.args):
                    path.append((condition.relation, back := condition.args[1] == place))
                    place = condition.args[not back]
                else:
                    marks.append(condition)
            rules.append(_Rule(clause.head, weight, most, tuple(path), tuple(marks)))
        return rules


def _literal(start: Term, step: _Step, end: Term) -> Literal:
    return Literal(step[0], (end, start) if step[1] else (start, end))


def _distinct(items: Iterable[Args]) -> Iterator[Args]:
    seen: set[Args] = set()
    for item in items:
        if item not in seen:
            seen.add(item)
            yield item
