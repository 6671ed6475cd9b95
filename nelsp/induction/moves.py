"""Proposals. Each changes the state and returns the log of its Hastings ratio, or None to give up.

The ratio is the probability of proposing the way back, over that of proposing the way there.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from math import exp, log
from random import Random

from nelsp.induction.candidates import Candidate
from nelsp.induction.clauses import Relation
from nelsp.induction.space import LEAF, Goal, Space, Step
from nelsp.induction.state import State
from nelsp.induction.transformations import TRANSFORMATIONS, transformed, ways
from nelsp.logic import formulas as f
from nelsp.reasoning.proofs import Rule

MIN_LOCAL_MOVES, MIN_RULE_MOVES = 100, 20
"""The least number of moves in a sweep. Small problems are cheap enough to be sampled more."""
_MIN_TURNS = 6
"""How often in a sweep a rule with few proofs is picked, at the least."""
EAGERNESS = (0.02, 0.3, 1.0, 10.0)
"""A new rule bids for proofs as if it already had one of these shares of all that it can prove."""
_DETOURS = (Rule.CONTRADICTION, Rule.SUBSTITUTION, Rule.OR_ELIM, Rule.EXISTS_ELIM)
_DETOUR = 0.2
"""These fit any goal and seldom help, so they are proposed less often."""


class Moves:
    def __init__(self, state: State, random: Random) -> None:
        self.state, self.random = state, random
        self.kinds = list(TRANSFORMATIONS)
        space = state.space
        self._related = _related(space.candidates)
        self.local_moves = max(len(space.goals), MIN_LOCAL_MOVES) if space.goals else 0
        """In a sweep."""
        self.provable = list(space.applications)
        """The facts that some rule can prove."""
        self.disjunctive = _disjunctive(space)
        self.turns = _turns(space.candidates, self.local_moves)
        """How often in a sweep each rule is expected to be picked."""
        self._cumulative = list(accumulate(self.turns.values()))

    def transform(self) -> float | None:
        """Grow a leaf by a transformation of figure B.1, undo one, or put another in its place."""
        goals, before = self.state.goals, len(self.state.goals)
        ratio = self._transform(self.random.choice(goals))
        return None if ratio is None else ratio + log(before / len(goals))

    def choose_side(self) -> float | None:
        """Transform a disjunction or one of its sides. Among many facts they seldom come up."""
        if not self.disjunctive:
            return None
        goal = self.random.choice(self.disjunctive)
        return self._transform(goal) if goal in self.state.steps else None

    def _transform(self, goal: Goal) -> float | None:
        state = self.state
        old = state.steps[goal]
        if isinstance(old.kind, Candidate):
            return None
        options = {kind: found for kind in self.kinds if (found := ways(kind, goal, state)).number}
        weights = {kind: _DETOUR if kind in _DETOURS else 1.0 for kind in options}

        def log_proposal(kind: Rule) -> float:
            return log(weights[kind] / sum(weights.values())) - log(options[kind].number)

        ratio = log(2) if old.premises else -log(2)  # a leaf can only grow, but a step has a choice
        if old.premises:
            lost = (p for p in old.premises if not state.stands_without(p, goal))
            if old.kind not in options or any(state.steps[premise].premises for premise in lost):
                return None
            state.prove(goal, LEAF)
            if self.random.choice((True, False)):
                return ratio + log_proposal(old.kind)
            ratio = log_proposal(old.kind)
        if not options:
            return None
        (kind,) = self.random.choices(list(weights), list(weights.values()))
        step = transformed(kind, options[kind], self.random.randrange(options[kind].number), state)
        if step is None or not state.dependents(goal).keys().isdisjoint(step.premises):
            return None
        state.prove(goal, step)
        return ratio - log_proposal(kind)

    def explain(self) -> float | None:
        if not self.provable or (goal := self.random.choice(self.provable)) not in self.state.steps:
            return None
        return self.explain_fact(goal)

    def explain_fact(self, goal: Goal) -> float | None:
        """Prove one fact by another rule of the theory, or make it an axiom."""
        old = self.state.steps[goal]
        if goal not in self.state.space.applications:
            return None
        steps, weights = self._explanations(goal)
        if old not in steps or len(steps) == 1:
            return None
        (chosen,) = self.random.choices(range(len(steps)), weights)
        if steps[chosen] == old:
            return None
        self.state.prove(goal, steps[chosen])
        return log(weights[steps.index(old)] / weights[chosen])

    def toggle_rule(self) -> float | None:
        """Introduce a rule or remove it, and rewrite all the proofs that it touches."""
        rule = self._pick_rule()
        eagerness = self.random.choice(EAGERNESS)
        return (self.remove if rule in self.state.uses else self.introduce)(rule, eagerness)

    def swap_rules(self) -> float | None:
        """Put a rule in the place of one that speaks of the same relation."""
        if not (pair := self._pick_pair()):
            return None
        old, new, ratio = pair
        eagerness = self.random.choice(EAGERNESS[-2:])
        if (removal := self.remove(old, eagerness)) is None:
            return None
        if (introduction := self.introduce(new, eagerness)) is None:
            return None
        return removal + introduction + ratio

    def hand_over(self) -> float | None:
        """Replace a rule by a related one, which proves just the facts that it proved.

        Where the facts prove each other, `swap_rules` seldom finds as good an order again.
        """
        state = self.state
        if not (pair := self._pick_pair()):
            return None
        old, new, ratio = pair
        present = (goal for goal in state.space.provable[old] if goal in state.steps)
        goals = [goal for goal in present if state.steps[goal].kind is old]
        if any(new not in state.space.applications[goal] for goal in goals):
            return None
        if not state.theory_prior.admits(new):
            return None
        state.toggle(new)
        # The way back takes the facts in the opposite order.
        goals.sort(key=lambda goal: goal.text, reverse=self.random.choice((False, True)))
        for goal in goals:
            steps = self._explanations(goal)[0]
            back, there = ([step for step in steps if step.kind is rule] for rule in (old, new))
            if not there or state.steps[goal] not in back:
                return None
            state.prove(goal, self.random.choice(there))
            ratio += log(len(there) / len(back))
        state.toggle(old)
        return ratio

    def introduce(self, rule: Candidate, eagerness: float) -> float | None:
        """Offer the rule to each fact in turn."""
        if not self.state.theory_prior.admits(rule):
            return None
        self.state.toggle(rule)
        ratio = 0.0
        for goal in self.state.space.provable[rule]:
            if (old := self.state.steps.get(goal)) is None:
                continue
            steps, weights, bids, offers = self._bids(goal, rule, eagerness)
            if old not in steps or not bids:
                continue
            refusal, total = sum(weights), sum(weights) + sum(offers)
            (chosen,) = self.random.choices(range(len(bids) + 1), [*offers, refusal])
            if chosen == len(bids):
                ratio -= log(refusal / total)
            else:
                ratio += log(weights[steps.index(old)] / refusal) - log(offers[chosen] / total)
                self.state.prove(goal, bids[chosen])
        return ratio

    def remove(self, rule: Candidate, eagerness: float) -> float | None:
        """It goes through the facts backwards, and so meets the states that `introduce` would."""
        ratio = 0.0
        for goal in reversed(self.state.space.provable[rule]):
            if (old := self.state.steps.get(goal)) is None:
                continue
            steps, weights, bids, offers = self._bids(goal, rule, eagerness)
            refusal, total = sum(weights), sum(weights) + sum(offers)
            if old in steps:
                ratio += log(refusal / total)
            elif old in bids:
                (chosen,) = self.random.choices(range(len(steps)), weights)
                ratio += log(offers[bids.index(old)] / total) - log(weights[chosen] / refusal)
                self.state.prove(goal, steps[chosen])
        if self.state.uses[rule]:
            return None
        self.state.toggle(rule)
        return ratio

    def _pick_rule(self) -> Candidate:
        return self.random.choices(self.state.space.candidates, cum_weights=self._cumulative)[0]

    def _pick_pair(self) -> tuple[Candidate, Candidate, float] | None:
        """A rule that is held, a related one that is not, and the Hastings ratio of that choice."""
        old = self._pick_rule()
        if old not in self.state.uses or not self._related[old]:
            return None
        new = self.random.choice(self._related[old])
        there, back = (self.turns[rule] / len(self._related[rule]) for rule in (old, new))
        return None if new in self.state.uses else (old, new, log(back / there))

    def _bids(
        self, goal: Goal, rule: Candidate, eagerness: float
    ) -> tuple[list[Step], list[float], list[Step], list[float]]:
        """The explanations without the rule and their weights; then those by the rule."""
        steps, weights = self._explanations(goal)
        bids = [step for step in steps if step.kind is rule]
        others = [n for n, step in enumerate(steps) if step.kind is not rule]
        offers = [eagerness * len(rule.matches) * exp(step.log_choice) for step in bids]
        return [steps[n] for n in others], [weights[n] for n in others], bids, offers

    def _explanations(self, goal: Goal) -> tuple[list[Step], list[float]]:
        """The steps that leave the other goals as they are. None depends on the present one."""
        state, old = self.state, self.state.steps[goal]
        steps, weights = [LEAF], [state.theory_prior.rate(goal.formula, not old.premises)]
        dependents = None
        for rule, applications in state.space.applications[goal].items():
            if rule not in state.uses:
                continue
            dependents = dependents or state.dependents(goal)
            weight = (state.uses[rule] + (old.kind is not rule)) * exp(applications[0].log_choice)
            for step in applications:
                for premise in step.premises:
                    if premise in dependents or not state.stands_without(premise, goal):
                        break
                else:
                    steps.append(step)
                    weights.append(weight)
        return steps, weights


def _disjunctive(space: Space) -> list[Goal]:
    """The disjunctions that were read, and those of their parts that can be taken apart."""
    stated = (part for form in space.observations for part in f.conjuncts(form))
    parts = (part for form in stated if isinstance(form, f.Or) for part in f.walk(form))
    compound = dict.fromkeys(part for part in parts if isinstance(part, f.Or | f.And))
    return [space.goals[part] for part in compound if part in space.goals]


def _turns(candidates: Sequence[Candidate], local_moves: int) -> dict[Candidate, float]:
    """A rule that touches many proofs comes up less often, so that a sweep stays linear."""
    often = max(_MIN_TURNS, MIN_RULE_MOVES / max(1, len(candidates)))
    work = max(local_moves, 5 * MIN_LOCAL_MOVES) / max(1, len(candidates))
    return {rule: min(often, work / (1 + len(rule.matches))) for rule in candidates}


def _related(candidates: Sequence[Candidate]) -> dict[Candidate, list[Candidate]]:
    """For each rule, those that prove the same facts, or that run the other way."""
    groups: dict[object, list[Candidate]] = defaultdict(list)
    for rule in candidates:
        head = rule.clause.head.relation
        pairs: set[frozenset[Relation]] = {
            frozenset((head, c.relation)) for c in rule.clause.conditions
        }
        for key in (*rule.matches, *(pair for pair in pairs if len(pair) == 2)):
            groups[key].append(rule)
    related: dict[Candidate, set[Candidate]] = {rule: set() for rule in candidates}
    for group in {tuple(group) for group in groups.values()}:
        for rule in group:
            related[rule].update(group)
    places = {rule: place for place, rule in enumerate(candidates)}
    return {
        rule: sorted(others - {rule}, key=places.__getitem__) for rule, others in related.items()
    }
