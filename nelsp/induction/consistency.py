"""Asks Prolog and Z3 whether what a theory assumes can hold together with what was read."""

from collections.abc import Collection, Sequence

from nelsp.logic.formulas import Formula
from nelsp.logic.vocabulary import Vocabulary
from nelsp.reasoning.consistency import Consistency, Guard
from nelsp.reasoning.solver import Solver
from nelsp.reasoning.theory import Theory


class Referee:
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
        self._provers: tuple[Theory, Guard] | None = None
        self._verdicts: dict[frozenset[Formula], bool] = {}

    def allows(self, assumed: Collection[Formula]) -> bool:
        if (key := frozenset(assumed)) not in self._verdicts:
            self._verdicts[key] = self._judge(assumed)
        return self._verdicts[key]

    def rest(self) -> None:
        """Free the provers. They start again when they are needed."""
        if self._provers:
            self._provers[0].close()
            self._provers = None

    def _judge(self, assumed: Collection[Formula]) -> bool:
        theory, guard = self._provers or self._start()
        first, admitted = len(self._statements) + len(self._postulates) + 1, []
        for number, formula in enumerate(assumed, start=first):
            if guard.admit(number, formula).status is Consistency.INCONSISTENT:
                break
            admitted.append(number)
        for number in reversed(admitted):
            theory.retract(number)
        return len(admitted) == len(assumed)

    def _start(self) -> tuple[Theory, Guard]:
        theory = Theory(classical=self._classical)
        guard = Guard(theory, Solver(), shrink=False)
        self._provers = theory, guard
        theory.vocabulary |= self._vocabulary
        for number, formula in enumerate(self._statements, start=1):
            theory.add(number, formula)
        for number, formula in enumerate(self._postulates, start=len(self._statements) + 1):
            guard.admit(number, formula)
        return theory, guard
