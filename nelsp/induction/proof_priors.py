"""The two priors over proofs of Saparov 4.1. Both follow a state as it changes."""

from collections import Counter
from math import lgamma, log

from nelsp.induction.candidates import Candidate
from nelsp.induction.canonical import canonical_order
from nelsp.induction.space import Goal, Step
from nelsp.induction.state import ProofPrior, State
from nelsp.reasoning.proofs import Rule

KINDS = 14
"""Of steps: the twelve transformations, the axiom, and the use of a rule."""
STOP = 0.5
RULE_WEIGHT = 1.0
DEDUCTION_WEIGHT = 0.1


class FragmentPrior:
    """A kind of step gets cheaper with each use, and a goal is paid for once however often used."""

    def __init__(self) -> None:
        self._uses: Counter[Rule | Candidate] = Counter()
        self._steps = 0
        self._log_product = 0.0

    def count(self, goal: Goal, step: Step, change: int) -> None:
        kind = step.kind
        others = self._uses[kind] + min(change, 0)
        self._uses[kind] += change
        self._steps += change
        weight = (
            RULE_WEIGHT if kind is Rule.AXIOM or isinstance(kind, Candidate) else DEDUCTION_WEIGHT
        )
        self._log_product += change * (log(others + weight) + step.log_choice)

    def log_probability(self, state: State) -> float:
        weight = (KINDS - 2) * DEDUCTION_WEIGHT + (1 + len(state.uses)) * RULE_WEIGHT
        order_of_axioms = lgamma(len(state.axioms) + 1)
        return self._log_product + lgamma(weight) - lgamma(weight + self._steps) - order_of_axioms


class StepPrior:
    """Each proof is drawn by itself, step by step, with uniform choices."""

    def __init__(self) -> None:
        self._changed: dict[Goal, None] = {}
        self._proofs: dict[Goal, tuple[float, int]] = {}
        """Of each observation: its log probability but for its draws from the theory, and those."""
        self._log_product, self._draws = 0.0, 0

    def count(self, goal: Goal, step: Step, change: int) -> None:
        self._changed[goal] = None

    def log_probability(self, state: State) -> float:
        present = (goal for goal in self._changed if goal in state.steps)
        for root in {user: None for g in present for user in state.dependents(g) if user.observed}:
            old, new = self._proofs.get(root, (0.0, 0)), _score(root, state)
            self._proofs[root] = new
            self._log_product += new[0] - old[0]
            self._draws += new[1] - old[1]
        self._changed.clear()
        return self._log_product - self._draws * log(max(1, state.size))


def _score(root: Goal, state: State) -> tuple[float, int]:
    total, draws = log(STOP), 0
    unused: set[Goal] = set()
    for earlier, goal in enumerate(canonical_order(root, state.steps)):
        step = state.steps[goal]
        total += step.log_choice - log(KINDS) + (log(1 - STOP) if len(unused) == 1 else 0)
        if step.premises:
            total -= len(step.premises) * log(earlier)
        draws += isinstance(step.kind, Candidate) or (not step.premises and goal.axiom is not None)
        unused = unused.difference(step.premises) | {goal}
    return total, draws


PROOF_PRIORS: dict[str, type[ProofPrior]] = {"fragments": FragmentPrior, "steps": StepPrior}
