"""Gives probabilities from sampled theories, by reasoning to a bounded depth.

Every probability is a vector with one entry for each sampled theory.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from nelsp.induction.clauses import Bindings, Clause, Literal, Relation
from nelsp.induction.reliability import VOTES, Rival
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term, Variable

Vector = NDArray[np.float64]
Args = tuple[Term, ...]
Known = Callable[[tuple[Variable, ...], Formula], Collection[Args]]
"""The values of the variables for which a formula is proved."""

MAX_MATCHES = 200_000
_MATCHES_FOR_A_SCORE = 100
"""To score one fact by weighted rules is about as much work."""
SOMETHING = f.Witness(0)
"""Fills an argument that a rule requires but does not name."""


class TooManyMatches(Exception):
    pass


class Scores(Protocol):
    """What weighted rules say of the relations that they conclude."""

    def __contains__(self, relation: Relation) -> bool: ...

    def instances(self, goal: Literal, proved: Collection[Args]) -> dict[Args, float]: ...


@dataclass(frozen=True, eq=False)
class Inference:
    """A rule that prediction may use."""

    clause: Clause
    presence: Vector
    reliability: Sequence[float] = (1.0,) * len(VOTES)
    rivals: tuple[Rival, ...] = ()
    read: bool = False
    """It only passes on what its conditions have, and is no evidence of its own."""

    @property
    def depth(self) -> int:
        return min(2, len(self.clause.conditions))


class Predictor:
    """`beliefs` are the facts that some theories assume, or that were read with a hedge."""

    def __init__(
        self,
        inferences: Iterable[Inference],
        beliefs: Mapping[Literal, Vector],
        known: Known,
        size: int,
        scores: Scores,
    ) -> None:
        self._scores = scores
        self.known, self.certain = cache(known), np.ones(size)
        self.matches = 0
        """Counts the work on one question."""
        self._beliefs: dict[Relation, dict[Args, Vector]] = defaultdict(dict)
        for literal, probability in beliefs.items():
            self._beliefs[literal.relation][literal.args] = probability
        self._rules: dict[Relation, list[Inference]] = defaultdict(list)
        waiting = list(inferences)
        # A rule that was read adds nothing to the provers unless a condition can be in doubt.
        while useful := [rule for rule in waiting if not rule.read or self._passes_doubt(rule)]:
            for rule in useful:
                self._rules[rule.clause.head.relation].append(rule)
            taken = set(useful)
            waiting = [rule for rule in waiting if rule not in taken]
        self._proved: dict[Literal, dict[Args, Vector]] = {}
        self._tables: dict[tuple[Literal, int, Relation | None], dict[Args, Vector]] = {}
        self._concluded: dict[tuple[Inference, Literal, int], dict[Args, Vector]] = {}

    def in_doubt(self, relation: Relation) -> bool:
        return relation in self._rules or relation in self._beliefs or relation in self._scores

    def table(
        self, goal: Literal, depth: int, towards: Relation | None = None
    ) -> dict[Args, Vector]:
        """The instances of the goal for which there is evidence.

        They must not rest on `towards` alone, for that is what they are wanted to show.
        """
        goal = _standard(goal)
        proved = self._proved_instances(goal)
        if not self.in_doubt(goal.relation) or (proved and _is_ground(goal)):
            return proved
        if (key := (goal, depth, towards)) not in self._tables:
            beliefs = self._beliefs.get(goal.relation, {})
            found = {args: p for args, p in beliefs.items() if goal.match(args) is not None}
            for args, score in self._scores.instances(goal, proved).items():
                self.matches += _MATCHES_FOR_A_SCORE
                found[args] = score * self.certain + (1 - score) * found.get(args, 0.0)
            rules = [
                rule
                for rule in self._rules.get(goal.relation, ())
                if rule.depth <= depth and [c.relation for c in rule.clause.conditions] != [towards]
            ]
            for rule in (rule for rule in rules if not rule.read):
                for args, p in self._conclusions(rule, goal, 0).items():
                    found[args] = p + (1 - p) * found.get(args, 0.0)
            # Longer lines of reasoning go over the same facts again, so they do not add up.
            for rule in rules:
                for args, p in self._conclusions(rule, goal, depth - rule.depth).items():
                    found[args] = np.maximum(p, found.get(args, 0.0))
            self._tables[key] = found | proved
        return self._tables[key]

    def solutions(
        self,
        conditions: Sequence[Literal],
        start: Bindings,
        depth: int,
        towards: Relation | None = None,
    ) -> list[tuple[Bindings, Vector]]:
        """The matches of all the conditions, each with its probability."""
        found: list[tuple[Bindings, Vector]] = [(start, self.certain)]
        waiting = list(conditions)
        while waiting and found:
            waiting.remove(condition := min(waiting, key=lambda c: _openness(c.under(found[0][0]))))
            extended: list[tuple[Bindings, Vector]] = []
            for values, probability in found:
                goal = condition.under(values)
                table = self.table(goal, depth, towards)
                self.matches += 1 + len(table)
                if self.matches > MAX_MATCHES:
                    raise TooManyMatches
                for args, p in table.items():
                    extended.append(({**values, **(goal.match(args) or {})}, probability * p))
            found = extended
        return found

    def _conclusions(self, rule: Inference, goal: Literal, depth: int) -> dict[Args, Vector]:
        asked = [goal]
        if rule.clause.votes and not rule.read:
            # A vote is among all the values of one subject, whichever of them is asked about.
            rows = (
                self._apply(rule, goal, depth)
                if isinstance(goal.args[0], Variable)
                else [goal.args]
            )
            subjects = dict.fromkeys(row[0] for row in rows)
            asked = [Literal(goal.relation, (subject, Variable("v1"))) for subject in subjects]
        found = (item for one in asked for item in self._apply(rule, one, depth).items())
        return {args: p for args, p in found if goal.match(args) is not None}

    def _apply(self, rule: Inference, goal: Literal, depth: int) -> dict[Args, Vector]:
        if (rule, goal, depth) not in self._concluded:
            self._concluded[rule, goal, depth] = self._weigh(rule, self._routes(rule, goal, depth))
        return self._concluded[rule, goal, depth]

    def _routes(self, rule: Inference, goal: Literal, depth: int) -> dict[Args, dict[Args, Vector]]:
        """For each conclusion, its probability by way of each instance of the first condition."""
        clause, head = rule.clause, rule.clause.head
        routes: dict[Args, dict[Args, Vector]] = defaultdict(dict)
        unnamed = dict.fromkeys(clause.unnamed, SOMETHING)
        start = head.under(unnamed).match(goal.args)
        if start is None:
            return routes
        towards = head.relation if len(clause.conditions) == 1 else None
        for values, p in self.solutions(clause.conditions, start | unnamed, depth, towards):
            fact = head.under(values)
            premises = [condition.under(values) for condition in clause.conditions]
            if fact not in premises and not (clause.distinct and fact.args[0] == fact.args[1]):
                ways = routes[fact.args]
                ways[premises[0].args] = np.maximum(ways.get(premises[0].args, 0.0), p)
        return routes

    def _weigh(self, rule: Inference, routes: dict[Args, dict[Args, Vector]]) -> dict[Args, Vector]:
        voters: dict[Term, dict[Args, Vector]] = defaultdict(dict)
        for args, ways in routes.items() if rule.clause.votes else ():
            for voter, p in ways.items():
                voters[args[0]][voter] = np.maximum(voters[args[0]].get(voter, 0.0), p)
        turnout = {subject: np.sum(list(each.values()), axis=0) for subject, each in voters.items()}
        found = {}
        for args, ways in routes.items():
            chances = np.array(list(ways.values()))
            vote = chances.sum(axis=0) / np.maximum(turnout[args[0]], 1e-12) if turnout else 1.0
            reliability = np.interp(vote, VOTES, rule.reliability) * self._unrivalled(rule, args)
            met = chances.max(axis=0) if rule.read else 1 - (1 - chances).prod(axis=0)
            found[args] = rule.presence * reliability * met
        return found

    def _unrivalled(self, rule: Inference, args: Args) -> float:
        values = rule.clause.head.match(args) or {}
        met = (r.factor for r in rule.rivals if self.known((), f.substitute(r.condition, values)))
        return min(met, default=1.0)

    def _proved_instances(self, goal: Literal) -> dict[Args, Vector]:
        if goal not in self._proved:
            variables = f.free_variables(goal.formula)
            rows = () if SOMETHING in goal.args else self.known(variables, goal.formula)
            instances = (goal.under(dict(zip(variables, row, strict=True))) for row in rows)
            self._proved[goal] = {instance.args: self.certain for instance in instances}
        return self._proved[goal]

    def _passes_doubt(self, rule: Inference) -> bool:
        return any(self.in_doubt(condition.relation) for condition in rule.clause.conditions)


def _standard(goal: Literal) -> Literal:
    """With each variable named after its first place, so that equal goals are found again."""
    places = reversed(list(enumerate(goal.args)))
    return goal.under({a: Variable(f"v{n}") for n, a in places if isinstance(a, Variable)})


def _is_ground(goal: Literal) -> bool:
    return not any(isinstance(arg, Variable) for arg in goal.args)


def _openness(goal: Literal) -> tuple[bool, int]:
    free = sum(isinstance(arg, Variable) for arg in goal.args)
    return free == len(goal.args), free
