"""Keeps a theory consistent, and finds the fewest statements behind a contradiction."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula
from nelsp.reasoning.budget import (
    CONFLICT_STEPS,
    QUESTION_STEPS,
    STATEMENT_SOLVER_STEPS,
    STATEMENT_STEPS,
    OutOfBudget,
)
from nelsp.reasoning.generics import outright_denial
from nelsp.reasoning.prolog.horn import Extent
from nelsp.reasoning.proofs import Proof
from nelsp.reasoning.rebuttals import rebuttal
from nelsp.reasoning.refutation import contradiction, relevant
from nelsp.reasoning.saturation.checking import Saturation, Unmodelled
from nelsp.reasoning.solver import Problem
from nelsp.reasoning.statements.theory import Theory

STEPS_PER_CLAUSE = 10_000
"""What each clause adds to the budget, where many statements are checked at once."""
_WORTH_SHRINKING = 8
"""Z3 takes seconds over a conflict with more statements, which is nearly always a count."""


class Consistency(StrEnum):
    CONSISTENT = "consistent"
    INCONSISTENT = "inconsistent"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Finding:
    status: Consistency
    conflict: tuple[int, ...] = ()
    """The statements that cannot all hold, in order."""


class ConsistencyChecker:
    """Without `shrink`, a conflict is given as it was first found."""

    def __init__(self, theory: Theory, *, shrink: bool = True) -> None:
        self._shrink = shrink
        self._theory = theory
        self.saturation: Saturation | None = None
        self.is_unmodelled = False

    def saturate(self, earlier: Saturation | None = None) -> None:
        """From now on keep all consequences, if that can be done. It pays in a long reading.

        An `earlier` saturation must be that of the same statements.
        """
        theory = self._theory
        if earlier:
            self.saturation = earlier
        elif theory.classical and not (self.saturation or self.is_unmodelled):
            with self._modelling():
                self.saturation = Saturation.of(theory)
        if self.saturation and theory.arrivals is None:
            theory.arrivals, theory.foresee = [], self.saturation.holds

    def catch_up(self, but: int | None = None) -> None:
        """Bring the saturation up to date with what was added other than by `admit`."""
        theory = self._theory
        with self._modelling():
            while self.saturation and theory.arrivals:
                arrivals, theory.arrivals = dict.fromkeys(theory.arrivals), []
                for number in arrivals:
                    if (
                        number != but
                        and theory.held_formula(number)
                        and number not in theory.unchecked
                    ):
                        self.saturation.take(theory, number, theory.premises[number].formula)

    def stop_saturating(self) -> None:
        self.saturation, self.is_unmodelled = None, False
        self._theory.arrivals = self._theory.foresee = None

    @contextmanager
    def _modelling(self) -> Iterator[None]:
        try:
            yield
        except Unmodelled:
            self.stop_saturating()
            self.is_unmodelled = True

    def admit(self, number: int, formula: Formula) -> Finding:
        """Add a statement, unless it contradicts the theory."""
        theory = self._theory
        clauses: list[int] = []
        if self.saturation:
            theory.defer(number, formula)
        else:
            clauses = theory.add(number, formula)
        try:
            with (
                theory.budget.limited(STATEMENT_STEPS, STATEMENT_SOLVER_STEPS),
                self.statement_budget(),
            ):
                if not (finding := self._try(number)):
                    clauses = clauses or self._clauses_of([number])
                    finding = self._judge([number], clauses)
            if finding.status is Consistency.UNDECIDED and not self.saturation:
                finding = self._deduced(number, clauses) or finding
        except BaseException:
            self.stop_saturating()
            theory.retract(number)
            raise
        if finding.status is Consistency.INCONSISTENT:
            theory.retract(number)
        elif finding.status is Consistency.UNDECIDED:
            theory.mark_unchecked(number)
        return finding

    def statement_budget(self) -> AbstractContextManager[None]:
        """Hold each search to the budget for one statement."""
        return self._theory.within(CONFLICT_STEPS)

    def confirm(self, numbers: Sequence[int]) -> dict[int, Finding]:
        """Judge the statements that were added last. Returns what is wrong with any of them.

        That is done for all at once if it can be, and else as if they were admitted in order.
        """
        theory = self._theory
        if len(numbers) > 1 and self._together(numbers, STATEMENT_STEPS, blame=False) == _AGREED:
            return {}
        formulas = [theory.formulas[number] for number in numbers]
        for number in reversed(numbers):
            theory.retract(number)
        findings = {n: self.admit(n, formula) for n, formula in zip(numbers, formulas, strict=True)}
        return {n: x for n, x in findings.items() if x != _AGREED}

    def check(self) -> Finding:
        """Judge the whole theory."""
        return self._together([n for n in self._theory.premises if n > 0], QUESTION_STEPS)

    def _together(self, numbers: Sequence[int], steps: int, *, blame: bool = True) -> Finding:
        theory, clauses = self._theory, self._clauses_of(numbers)
        steps += STEPS_PER_CLAUSE * len(clauses)
        with theory.budget.limited(3 * steps), theory.within(steps):
            return self._judge(numbers, clauses, blame=blame)

    def _clauses_of(self, numbers: Sequence[int]) -> list[int]:
        theory = self._theory
        theory.compile_deferred()
        premises = [theory.premises[number] for number in numbers]
        # What an equation has rewritten is new too.
        rewritten = (n for number in numbers for n in theory.rewritten_by(number))
        premises += [theory.premises[number] for number in rewritten]
        return list(dict.fromkeys(clause for premise in premises for clause in premise.clauses))

    def _try(self, number: int) -> Finding | None:
        """Judge the latest statement by saturation, if there is one."""
        theory, finding = self._theory, None
        self.catch_up(but=number)
        with self._modelling():
            if saturation := self.saturation:
                try:
                    conflict = saturation.conflict(theory, number)
                    conflict = conflict or (self._denial(number) if saturation.may_deny else None)
                    finding = _conflict(conflict) if conflict else _AGREED
                except OutOfBudget:
                    finding = Finding(Consistency.UNDECIDED)
                if finding is _AGREED:
                    saturation.keep(theory)
                else:
                    saturation.drop(theory, None if finding.conflict else number)
        return finding

    def _deduced(self, number: int, clauses: list[int]) -> Finding | None:
        """After a search was cut off: a conflict that a question or Horn clauses would show."""
        theory = self._theory
        if conflict := rebuttal(theory, theory.premises[number].proof):
            return _conflict(conflict)
        with suppress(OutOfBudget), theory.budget.limited(CONFLICT_STEPS):
            if proof := theory.horn.deduce_conflict(clauses).contradiction:
                return _conflict(proof.statements())
        return None

    def _denial(self, number: int) -> list[int] | None:
        """A conflict by which a generic part of the statement fails for all that it is about."""
        for part in f.conjuncts(self._theory.premises[number].formula):
            if isinstance(part, f.ForAll) and (denial := outright_denial(self._theory, part)):
                return [number, *denial.statements()]
        return None

    def _judge(self, numbers: Sequence[int], clauses: list[int], *, blame: bool = True) -> Finding:
        theory = self._theory
        try:
            if proof := contradiction(theory, clauses):
                used = proof.statements()
                return _conflict(self._fewest(used, clauses) if blame and self._shrink else used)
            for denial in filter(None, map(self._denial, numbers)):
                return _conflict(denial)
        except OutOfBudget:
            return Finding(Consistency.UNDECIDED)
        return _AGREED

    def _fewest(self, conflict: list[int], clauses: list[int]) -> list[int]:
        """One conflict has been found. Z3 looks for a smaller among all that can take part."""
        theory = self._theory
        if not (theory.classical and 2 < len(self._stated(conflict)) <= _WORTH_SHRINKING):
            return conflict
        with suppress(OutOfBudget):
            wholes: dict[int, list[Proof]] = {n: [] for n in conflict}
            for premise in relevant(theory, clauses, Extent.EVERY):
                wholes.setdefault(premise.statements()[0], []).append(premise)
            parts = [f.conjoin(p.conclusion for p in proofs) for proofs in wholes.values()]
            sources = [
                [n, *(m for proof in proofs for m in proof.statements())]
                for n, proofs in wholes.items()
            ]
            problem = Problem(parts, theory.budget)
            if core := problem.core(problem.parts):
                free = {n for n in problem.parts if not self._stated(sources[n])}
                smaller = [number for n in problem.smallest(core, free) for number in sources[n]]
                return min(conflict, smaller, key=lambda numbers: len(self._stated(numbers)))
        return conflict

    def _stated(self, numbers: list[int]) -> set[int]:
        return {number for number in numbers if number > 0} - self._theory.background


_AGREED = Finding(Consistency.CONSISTENT)


def _conflict(numbers: list[int]) -> Finding:
    return Finding(Consistency.INCONSISTENT, tuple(sorted({n for n in numbers if n > 0})))
