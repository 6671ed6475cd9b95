"""Asks Z3 whether formulas can hold together. Every call has a budget."""

import time
from collections.abc import Collection, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from nelsp.errors import BackendError
from nelsp.logic.formulas import Formula
from nelsp.reasoning.prolog.bridge import OutOfBudget
from nelsp.reasoning.statements.premises import Premise
from nelsp.translators.writers.smtlib import Encoder

SECONDS = 3.0
RESOURCE_LIMIT = 20_000_000


class _Encoder(Encoder):
    def symbol(self, key: Hashable, hint: str) -> str:
        """Z3 never frees a name, so every problem uses the same ones."""
        return f"s{len(self._symbols)}"


class Solver:
    """One Z3 context, for one theory."""

    def __init__(self) -> None:
        self._context: Any = None

    def problem(self, premises: Sequence[Premise], formulas: Sequence[Formula] = ()) -> "Problem":
        """The premises and then the formulas are its parts, numbered from 0."""
        import z3  # late: many questions never need it

        self._context = self._context or z3.Context()
        encoder = _Encoder()
        pieces = [encoder.piece(x) for x in (*(premise.formula for premise in premises), *formulas)]
        commands = encoder.background(pieces)
        for n, piece in enumerate(pieces):
            commands.append(f"(declare-const part{n} Bool)(assert (=> part{n} {piece.text}))")
        solver = z3.SimpleSolver(ctx=self._context)
        # Measured: these find models of quantified formulas several times sooner.
        solver.set("mbqi.max_cexs", 20, phase_selection=0)
        try:
            solver.from_string("\n".join(commands))
        except z3.Z3Exception as error:
            raise BackendError(f"Z3 failed: {error}") from error
        return Problem(solver, [z3.Bool(f"part{n}", self._context) for n in range(len(pieces))])


class Problem:
    def __init__(self, solver: Any, switches: list[Any]) -> None:
        self._solver = solver
        self._switches = switches
        self._numbers = {switch.get_id(): n for n, switch in enumerate(switches)}
        self.parts = range(len(switches))

    def core(self, parts: Collection[int], seconds: float = SECONDS) -> set[int] | None:
        """Some of these parts that cannot all hold, or None if all can. Raises `OutOfBudget`."""
        if _is_satisfiable(self._solver, [self._switches[n] for n in parts], seconds):
            return None
        return {self._numbers[switch.get_id()] for switch in self._solver.unsat_core()}

    def minimal(self, core: set[int], seconds: float = SECONDS) -> set[int]:
        """The core without the parts that it can be shown not to need."""
        deadline = time.monotonic() + seconds
        for part in sorted(core):
            if part in core and (left := deadline - time.monotonic()) > 0:
                try:
                    core = self.core(core - {part}, min(left, SECONDS / 6)) or core
                except OutOfBudget:
                    continue
        return core

    def smallest(self, core: set[int], free: set[int], seconds: float) -> set[int]:
        """A core with the fewest parts outside `free`, or a minimal one if that takes too long.

        A core must hit every set of parts whose removal restores consistency. So collect such
        sets until the smallest way to hit them all is itself a core.
        """
        import z3

        core = self.minimal(core, seconds)
        deadline = time.monotonic() + seconds
        costly = [n for n in self.parts if n not in free]
        hitting = z3.Optimize(ctx=self._solver.ctx)
        for n in costly:
            hitting.add_soft(z3.Not(self._switches[n]))
        try:
            while time.monotonic() < deadline and _is_satisfiable(hitting, [], seconds):
                model = hitting.model()
                kept = {n for n in costly if z3.is_true(model[self._switches[n]])}
                if len(kept) >= len(core - free):
                    break
                if smaller := self.core(kept | free, deadline - time.monotonic()):
                    return self.minimal(smaller, seconds)
                removed = self._correction(
                    kept | free, [n for n in costly if n not in kept], deadline
                )
                hitting.add(z3.Or(*(self._switches[n] for n in removed), self._solver.ctx))
        except OutOfBudget:
            pass
        return core

    def _correction(self, kept: set[int], others: list[int], deadline: float) -> list[int]:
        """Add to `kept` as many of the others as stay consistent, and return the rest."""
        if not others or self.core(kept | set(others), deadline - time.monotonic()) is None:
            kept.update(others)
            return []
        if len(others) == 1:
            return others
        half = len(others) // 2
        first = self._correction(kept, others[:half], deadline)
        return first + self._correction(kept, others[half:], deadline)


def _is_satisfiable(solver: Any, assumptions: list[Any], seconds: float) -> bool:
    import z3

    # Z3's own handler would make Ctrl-C look like a time-out. So it runs on another thread.
    solver.set(timeout=max(1, int(1000 * seconds)), rlimit=RESOURCE_LIMIT, ctrl_c=False)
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
