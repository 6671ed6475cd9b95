"""Asks Prolog and Z3 whether what a theory assumes can hold together with what was read."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula
from nelsp.logic.vocabulary import Vocabulary
from nelsp.reasoning.budget import OutOfBudget
from nelsp.reasoning.consistency import Consistency, ConsistencyChecker
from nelsp.reasoning.statements.theory import Theory

MAX_WHOLE = 500
"""Of more statements, Prolog alone is given the rules and those about the things in question."""


class AssumptionChecker:
    """A theory passes unless a contradiction is found within the provers' budgets."""

    def __init__(
        self,
        statements: Sequence[Formula],
        postulates: Sequence[Formula],
        vocabulary: Vocabulary,
        *,
        classical: bool,
    ) -> None:
        self._statements, self._postulates = statements, postulates
        self._vocabulary, self._classical = vocabulary, classical
        self._is_whole = len(statements) <= MAX_WHOLE
        self._allowed: set[Formula] = set()
        """The assumptions that passed most recently."""
        self._conflicts: dict[Formula, list[Formula]] = {}
        """For an assumption that failed, the others that it contradicted."""
        self._provers: _Provers | None = None

    def allows(self, assumed: Collection[Formula]) -> bool:
        """Only what is new since the last theory that passed is put to the provers."""
        new = [formula for formula in assumed if formula not in self._allowed]
        conflicts = (self._conflicts[formula] for formula in new if formula in self._conflicts)
        if any(all(other in assumed for other in others) for others in conflicts):
            return False
        if new:
            provers = self._provers or self._start()
            provers.hold([formula for formula in assumed if formula in self._allowed])
            for formula in new:
                if (others := provers.conflict(formula)) is not None:
                    self._conflicts[formula] = others
                    return False
            self._allowed = set(assumed)
        return True

    def release(self) -> None:
        """Free the provers. They start again when they are needed."""
        if self._provers:
            self._provers.theory.close()
            self._provers = None

    def _start(self) -> "_Provers":
        self._provers = provers = _Provers(Theory(classical=self._classical), whole=self._is_whole)
        provers.theory.vocabulary |= self._vocabulary
        provers.read(self._statements, self._postulates)
        return provers


class _Provers:
    def __init__(self, theory: Theory, *, whole: bool) -> None:
        self.theory = theory
        self._consistency = ConsistencyChecker(theory, shrink=False) if whole else None
        self._waiting: dict[f.Entity, list[Formula]] = defaultdict(list)
        self._read: set[Formula] = set()
        self._held: dict[Formula, int] = {}
        self._last = 0

    def read(self, statements: Sequence[Formula], postulates: Sequence[Formula]) -> None:
        """A postulate that the statements contradict is left out."""
        for statement in statements:
            things = () if self._consistency else f.entities(statement)
            for thing in things:
                self._waiting[thing].append(statement)
            if not things:
                self._add(statement)
        for postulate in postulates:
            self._admit(postulate)

    def hold(self, assumptions: list[Formula]) -> None:
        """Keep just these assumptions, which are known to pass."""
        kept = set(assumptions)
        for formula in [old for old in reversed(self._held) if old not in kept]:
            self.theory.retract(self._held.pop(formula))
        for formula in (new for new in assumptions if new not in self._held):
            self._add(formula)
            self._held[formula] = self._last

    def conflict(self, assumption: Formula) -> list[Formula] | None:
        """The other assumptions in a contradiction with this one. With none, it is held too."""
        for thing in f.entities(assumption):
            for statement in self._waiting.pop(thing, ()):
                if statement not in self._read:
                    self._read.add(statement)
                    self._add(statement)
        if (blamed := self._admit(assumption)) is None:
            self._held[assumption] = self._last
            return None
        return [other for other, number in self._held.items() if number in blamed]

    def _add(self, formula: Formula) -> list[int]:
        self._last += 1
        return self.theory.add(self._last, formula)

    def _admit(self, formula: Formula) -> Collection[int] | None:
        """The statements that it contradicts. If there are none, it is added."""
        if self._consistency:
            self._last += 1
            finding = self._consistency.admit(self._last, formula)
            return finding.conflict if finding.status is Consistency.INCONSISTENT else None
        with suppress(OutOfBudget):
            if contradiction := self.theory.horn.find_conflict(self._add(formula)).contradiction:
                self.theory.retract(self._last)
                return contradiction.statements()
        return None
