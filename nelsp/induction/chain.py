"""One Metropolis-Hastings chain over theories and proofs."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from math import exp
from random import Random

from nelsp.induction.consistency import AssumptionChecker
from nelsp.induction.moves import Moves
from nelsp.induction.state import State
from nelsp.logic.formulas import Formula

_EXPLANATIONS = 3
"""In a sweep, for each fact that a rule can prove, at most."""
_CHOICES = 10
"""In a sweep, for each disjunction."""


@dataclass(frozen=True)
class Sample:
    rules: tuple[int, ...]
    """By their place among the candidates."""
    assumed: tuple[Formula, ...]
    log_probability: float


class Chain:
    """With `check_every` above 1, a run of moves that ends in a contradiction is undone as one."""

    def __init__(
        self, state: State, random: Random, checker: AssumptionChecker, check_every: int = 1
    ) -> None:
        self.state, self.moves = state, Moves(state, random)
        self.samples: list[Sample] = []
        self.proposed: Counter[str] = Counter()
        self.accepted: Counter[str] = Counter()
        self._checker, self._check_every = checker, check_every
        self._unchecked = 0
        self._log_probability = state.log_probability
        local, rules = self.moves.local_moves, sum(self.moves.turns.values())
        self.mix = {
            "transform": local / 4,
            "choose_side": _CHOICES * len(self.moves.disjunctive),
            "explain": min(local, _EXPLANATIONS * len(self.moves.provable)),
            "toggle_rule": rules,
            "swap_rules": rules / 2,
            "hand_over": rules / 2,
        }
        """How many moves of each kind a sweep is expected to have."""

    def start_from(self, rules: Collection[Formula]) -> None:
        """Take over the rules of an earlier sample, and try the others, roughly the best first."""
        state, moves = self.state, self.moves
        order = sorted(state.space.candidates, key=lambda r: -r.gain * moves.random.uniform(0.5, 1))
        taken = [rule for rule in order if rule.clause.formula in rules] if rules else []
        for rule in taken:
            moves.introduce(rule, 1.0)
        self._log_probability = state.log_probability
        for rule in (*state.space.given, *taken, *order):
            if rule in state.uses or self.attempt(partial(moves.introduce, rule, 0.5)):
                for goal in filter(state.steps.__contains__, state.space.provable[rule]):
                    self.attempt(partial(moves.explain_fact, goal))
        self._check()

    def sweep(self, times: int) -> "Chain":
        """Each sweep ends with a sample."""
        names, weights = list(self.mix), list(accumulate(self.mix.values()))
        places = {rule: place for place, rule in enumerate(self.state.space.candidates)}
        state, random = self.state, self.moves.random
        try:
            for _ in range(times):
                moves = round(weights[-1])
                for name in random.choices(names, cum_weights=weights, k=moves) if moves else ():
                    self.move(name)
                self._check()
                rules = tuple(sorted(places[rule] for rule in state.induced))
                self.samples.append(Sample(rules, tuple(state.assumed), self._log_probability))
        finally:
            self._checker.release()
        return self

    def move(self, name: str) -> None:
        accepted = self.attempt(getattr(self.moves, name))
        self._unchecked += 1
        if self._unchecked >= self._check_every and not self._check():
            accepted = None if accepted is None else False
        if accepted is not None:
            self.proposed[name] += 1
            self.accepted[name] += accepted

    def attempt(self, propose: Callable[[], float | None]) -> bool | None:
        """Whether the proposal is accepted. None if there was nothing to propose."""
        state, mark = self.state, len(self.state.journal)
        if (hastings := propose()) is None:
            state.undo(mark)
            return None
        log_probability = state.log_probability
        if self.accepts(exp(min(0.0, log_probability - self._log_probability + hastings))):
            self._log_probability = log_probability
            return True
        state.undo(mark)
        return False

    def accepts(self, probability: float) -> bool:
        return self.moves.random.random() < probability

    def _check(self) -> bool:
        """Keep the moves since the last check, unless they made the theory inconsistent."""
        state, self._unchecked = self.state, 0
        if not state.journal:
            return True
        if state.has_new_assumptions and (
            state.denies_itself() or not self._checker.allows(state.assumed)
        ):
            state.undo(0)
            self._log_probability = state.log_probability
            return False
        state.has_new_assumptions = False
        state.journal.clear()
        return True
