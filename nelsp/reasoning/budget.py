"""Budgets, counted in steps, so that a busy machine gives the same results as an idle one.

A step is an inference of Prolog or a unit of Z3's resource count. Other work is charged at about
the number of inferences that take as long.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

QUESTION_STEPS = 60_000_000
"""For all the searches of one reading of a question."""
OTHER_READINGS_STEPS, LAST_READING_STEPS = 1_000_000, 100_000
"""For seeing whether the less likely readings of one question have any value: for them all, and
for each one after that is spent."""
SEARCH_STEPS = 30_000_000
"""For one search for proofs or values."""
FURTHER_STEPS = 1_500_000
"""For the values that need a case split or a generic statement, where the others came at once."""
UNDECIDED_STEPS = 300_000
"""For more values after such a search was cut off, as the answer stays undecided."""
STATEMENT_STEPS = 10_000_000
"""For all the searches that check one statement."""
CONFLICT_STEPS = 3_000_000
"""For one search from a statement or supposition to a contradiction."""
QUICK_CONFLICT_STEPS = 300_000
"""For a first try at such a search, before another way is tried."""
EXCEPTION_STEPS = 1_000_000
"""For the search, by Horn clauses, for what speaks against one use of a generic statement."""
MIXED_STEPS = 50_000
"""For finding the generic statements that Z3 could use. A proof that needs more is missed."""
SATURATION_STEPS = 2_000_000
"""For drawing all the consequences of one statement in a long reading. These steps are quicker."""
SATURATION_SOLVER_STEPS = 50_000
"""For one call of Z3 there."""
EXAMPLE_STEPS = 1_000_000
"""For trying a named thing in the place of one that is only supposed to exist."""
DISPUTE_STEPS = 1_000_000
"""For trying to disprove what an answer draws from unchecked statements, beyond plain deduction."""
DENIAL_STEPS = 500_000
"""For trying to disprove an answer that is only likely, or what a name only suggests."""
SOLVER_STEPS = 4_000_000
"""For one call of Z3."""
STATEMENT_SOLVER_STEPS = 1_000_000
"""For one call of Z3 that checks a statement."""


class OutOfBudget(Exception):
    """A search was cut off. A search that returns was exhausted."""


class Budget:
    """What is left for the work in hand on one theory."""

    def __init__(self) -> None:
        self.spent = 0
        self.limit: float = inf
        self.solver_steps: float = inf
        self._deadline = inf
        self.on_other_readings = 0
        """What those of the question in hand have taken."""

    @property
    def steps_left(self) -> float:
        return self.limit - self.spent

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def spend(self, steps: int) -> None:
        """Charge work that is about to be done."""
        if self.spent + steps > self.limit or time.monotonic() > self._deadline:
            raise OutOfBudget
        self.spent += steps

    @contextmanager
    def limited(self, steps: int, solver_steps: float = inf) -> Iterator[None]:
        """Allow so many steps, and so many for each call of Z3, or what is left if that is less."""
        outer = self.limit, self.solver_steps
        self.limit, self.solver_steps = (
            min(outer[0], self.spent + steps),
            min(outer[1], solver_steps),
        )
        try:
            yield
        finally:
            self.limit, self.solver_steps = outer

    @contextmanager
    def for_other_reading(self) -> Iterator[None]:
        before, earlier = self.spent, self.on_other_readings
        try:
            with self.limited(max(OTHER_READINGS_STEPS - earlier, LAST_READING_STEPS)):
                yield
        finally:
            self.on_other_readings = max(self.on_other_readings, earlier + self.spent - before)

    def note_cut_off(self) -> None:
        """The question in hand can no longer be unknown, so its other readings get little more."""
        self.on_other_readings = max(self.on_other_readings, OTHER_READINGS_STEPS - UNDECIDED_STEPS)

    @contextmanager
    def timed(self, seconds: float) -> Iterator[None]:
        """A limit of the user's own."""
        self._deadline = time.monotonic() + seconds
        try:
            yield
        finally:
            self._deadline = inf
