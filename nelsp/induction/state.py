"""A theory with the proofs of all observations, as one graph without cycles.

Each goal has one step, which all proofs share. The theory is the axioms at the leaves, and rules.
"""

from collections import Counter
from typing import TYPE_CHECKING, Protocol

from nelsp.induction.candidates import Candidate
from nelsp.induction.space import LEAF, Context, Goal, Space, Step
from nelsp.logic.formulas import Formula, Not

if TYPE_CHECKING:
    from nelsp.induction.theory_priors import TheoryPrior

Change = tuple[Goal, Step] | tuple[Candidate, None]
"""A goal with the step that it had, or a rule that was added or removed."""


class ProofPrior(Protocol):
    def count(self, goal: Goal, step: Step, change: int) -> None:
        """A step has come (1) or gone (-1)."""

    def log_probability(self, state: "State") -> float: ...


class State:
    def __init__(self, space: Space, theory_prior: "TheoryPrior", proof_prior: ProofPrior) -> None:
        self.space, self.theory_prior, self.proof_prior = space, theory_prior, proof_prior
        self.steps: dict[Goal, Step] = {}
        self.users: dict[Goal, dict[Goal, None]] = {}
        self.goals: list[Goal] = []
        self.axioms: Counter[Formula] = Counter()
        """With the number of leaves at which each stands."""
        self.assumed: dict[Formula, None] = {}
        """The axioms that go beyond what was read."""
        self.has_new_assumptions = False
        self.uses: dict[Candidate, int] = dict.fromkeys(space.given, 0)
        """Of each rule in the theory."""
        self.induced: list[Candidate] = []
        self.journal: list[Change] = []
        self._log_evidence = 0.0
        self._places: dict[Goal, int] = {}
        self._lemmas: dict[tuple[Formula, Context], Goal] = {}
        for goal in space.roots:
            self._create(goal)
        for goal in space.roots:
            self.prove(goal, space.derivations.get(goal) or theory_prior.first_step(goal))
        self.journal.clear()

    @property
    def log_probability(self) -> float:
        """Of the theory and the proofs, up to a constant."""
        priors = self.theory_prior.log_probability() + self.proof_prior.log_probability(self)
        return priors + self._log_evidence

    @property
    def size(self) -> int:
        return len(self.axioms) + len(self.uses)

    def goal(self, formula: Formula, context: Context) -> Goal:
        known = None if context else self.space.goals.get(formula)
        return known or self._lemmas.get((formula, context)) or Goal(formula, context)

    def prove(self, goal: Goal, step: Step) -> None:
        """New premises become leaves, and leaves that nothing needs any more go."""
        old = self.steps[goal]
        self.journal.append((goal, old))
        self._count(goal, old, -1)
        self.steps[goal] = step
        self._count(goal, step, 1)
        for premise in old.premises:
            self.users[premise].pop(goal, None)
        for premise in step.premises:
            if premise not in self.steps:
                self._create(premise)
            self.users[premise][goal] = None
        for premise in old.premises:
            if not premise.observed and premise in self.steps and not self.users[premise]:
                self._delete(premise)

    def toggle(self, rule: Candidate) -> None:
        """Add a rule to the theory, or remove one that no proof uses."""
        self.journal.append((rule, None))
        change = -1 if rule in self.uses else 1
        if change > 0:
            self.uses[rule] = 0
            self.induced.append(rule)
        else:
            del self.uses[rule]
            self.induced.remove(rule)
        self.theory_prior.count_rule(rule, change)
        self._log_evidence += change * rule.log_evidence

    def undo(self, mark: int) -> None:
        """Go back to when the journal had this length."""
        for subject, step in reversed(self.journal[mark:]):
            if isinstance(subject, Candidate):
                self.toggle(subject)
            elif step:
                self.prove(subject, step)
        del self.journal[mark:]

    def dependents(self, goal: Goal) -> dict[Goal, None]:
        """The goal, and all whose proofs contain it."""
        found, pending = {goal: None}, [goal]
        while pending:
            for user in self.users[pending.pop()]:
                if user not in found:
                    found[user] = None
                    pending.append(user)
        return found

    def stands_without(self, premise: Goal, goal: Goal) -> bool:
        """Whether the premise is in the graph, and would stay if the goal did not use it."""
        if premise.observed:
            return True
        users = self.users.get(premise, ())
        return len(users) > (goal in users)

    def denies_itself(self) -> bool:
        """Whether it assumes the denial of something that it proves. That needs no prover."""
        denied = (axiom.body for axiom in self.assumed if isinstance(axiom, Not))
        return any(self.goal(formula, ()) in self.steps for formula in denied)

    def _create(self, goal: Goal) -> None:
        self.steps[goal], self.users[goal] = LEAF, {}
        self._places[goal] = len(self.goals)
        self.goals.append(goal)
        if not goal.observed:
            self._lemmas[goal.formula, goal.context] = goal
        self._count(goal, LEAF, 1)

    def _delete(self, goal: Goal) -> None:
        self._count(goal, self.steps.pop(goal), -1)
        del self.users[goal], self._lemmas[goal.formula, goal.context]
        place, last = self._places.pop(goal), self.goals.pop()
        if last is not goal:
            self.goals[place], self._places[last] = last, place

    def _count(self, goal: Goal, step: Step, change: int) -> None:
        self.proof_prior.count(goal, step, change)
        if isinstance(step.kind, Candidate):
            self.uses[step.kind] += change
        elif not step.premises and (axiom := goal.axiom) is not None:
            leaves = self.axioms[axiom] = self.axioms.get(axiom, 0) + change
            if leaves == 0:
                self.axioms.pop(axiom)
                self.theory_prior.count_axiom(axiom, -1)
                if self.assumed:
                    self.assumed.pop(axiom, None)
            elif leaves == change:
                self.theory_prior.count_axiom(axiom, 1)
                if not goal.observed and axiom not in self.space.entailed:
                    self.assumed[axiom], self.has_new_assumptions = None, True
