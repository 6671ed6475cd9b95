"""Asks Z3 whether formulas can hold together. Every call has a budget."""

import time
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from nelsp.errors import BackendError
from nelsp.logic.formulas import Formula
from nelsp.reasoning.budget import SOLVER_STEPS, Budget, OutOfBudget
from nelsp.translators.writers.smtlib import Encoder

_STEPS_PER_PROBLEM, _STEPS_PER_PART, _STEPS_PER_CALL = 50_000, 5_000, 5_000
_LONGEST_CALL = 120
"""In seconds. A few of Z3's procedures do not count their steps."""


class _Encoder(Encoder):
    def symbol(self, key: object, hint: str) -> str:
        """By order alone, so that Z3 gets the same text whatever else is stored."""
        return f"s{len(self._symbols)}"


def is_unsatisfiable(formulas: Sequence[Formula], budget: Budget) -> bool:
    problem = Problem(formulas, budget)
    return problem.core(problem.parts) is not None


class Problem:
    """The formulas are its parts, numbered from 0. Each problem has a Z3 context of its own."""

    def __init__(self, formulas: Sequence[Formula], budget: Budget) -> None:
        import z3  # late: many questions never need it

        budget.spend(_STEPS_PER_PROBLEM + _STEPS_PER_PART * len(formulas))
        context, encoder = z3.Context(), _Encoder()
        pieces = list(map(encoder.piece, formulas))
        commands = encoder.background(pieces)
        for n, piece in enumerate(pieces):
            commands.append(f"(declare-const part{n} Bool)(assert (=> part{n} {piece.text}))")
        self._solver = z3.SimpleSolver(ctx=context)
        # Measured: these find models of quantified formulas several times sooner.
        self._solver.set("mbqi.max_cexs", 20, phase_selection=0)
        try:
            self._solver.from_string("\n".join(commands))
        except z3.Z3Exception as error:
            raise BackendError(f"Z3 failed: {error}") from error
        self._budget, self._counted = budget, 0
        self.parts = range(len(pieces))
        self._switches = [z3.Bool(f"part{n}", context) for n in self.parts]
        self._numbers = {switch.get_id(): n for n, switch in enumerate(self._switches)}

    def core(self, parts: Collection[int]) -> set[int] | None:
        """Some of these parts that cannot all hold, or None if all can. Raises `OutOfBudget`."""
        if self._check(self._solver, [self._switches[n] for n in sorted(parts)]):
            return None
        return {self._numbers[switch.get_id()] for switch in self._solver.unsat_core()}

    def minimal(self, core: set[int]) -> set[int]:
        """The core without the parts that it can quickly be shown not to need."""
        with self._budget.limited(SOLVER_STEPS // 4):
            for part in sorted(core):
                with suppress(OutOfBudget), self._budget.limited(SOLVER_STEPS // 20):
                    core = (part in core and self.core(core - {part})) or core
        return core

    def smallest(self, core: set[int], free: set[int]) -> set[int]:
        """A core with the fewest parts outside `free`, or a minimal one if that takes too long.

        A core must hit every set of parts whose removal restores consistency. So collect such
        sets until the smallest way to hit them all is itself a core.
        """
        import z3

        core = self.minimal(core)
        costly = [n for n in self.parts if n not in free]
        hitting = z3.Optimize(ctx=self._solver.ctx)
        for n in costly:
            hitting.add_soft(z3.Not(self._switches[n]))
        with suppress(OutOfBudget), self._budget.limited(SOLVER_STEPS // 4):
            while self._check(hitting, []):
                model = hitting.model()
                kept = {n for n in costly if z3.is_true(model[self._switches[n]])}
                if len(kept) >= len(core - free):
                    break
                if smaller := self.core(kept | free):
                    return self.minimal(smaller)
                removed = self._correction(kept | free, [n for n in costly if n not in kept])
                hitting.add(z3.Or(*(self._switches[n] for n in removed), self._solver.ctx))
        return core

    def _correction(self, kept: set[int], others: list[int]) -> list[int]:
        """Add to `kept` as many of the others as stay consistent, and return the rest."""
        if not others or self.core(kept | set(others)) is None:
            kept.update(others)
            return []
        if len(others) == 1:
            return others
        half = len(others) // 2
        first = self._correction(kept, others[:half])
        return first + self._correction(kept, others[half:])

    def _check(self, solver: Any, assumptions: list[Any]) -> bool:
        budget = self._budget
        budget.spend(_STEPS_PER_CALL)
        steps = int(min(SOLVER_STEPS, budget.solver_steps, budget.steps_left))
        try:
            return _is_satisfiable(solver, assumptions, steps, budget.seconds_left)
        finally:
            before, self._counted = self._counted, solver.statistics().get_key_value("rlimit count")
            budget.spent += self._counted - before


def _is_satisfiable(solver: Any, assumptions: list[Any], steps: int, seconds: float) -> bool:
    import z3

    # Z3's own handler would make Ctrl-C look like a time-out. So it runs on another thread.
    milliseconds = int(1000 * min(seconds, _LONGEST_CALL))
    solver.set(timeout=max(1, milliseconds), rlimit=max(1, steps), ctrl_c=False)
    with ThreadPoolExecutor(1) as pool:
        search = pool.submit(solver.check, *assumptions)
        try:
            verdict = search.result()
        except z3.Z3Exception as error:
            raise BackendError(f"Z3 failed: {error}") from error
        finally:
            while not search.done():
                solver.ctx.interrupt()
                time.sleep(0.01)
    if verdict == z3.unknown:
        raise OutOfBudget
    return bool(verdict == z3.sat)
