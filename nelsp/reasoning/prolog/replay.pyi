"""Rewrites Prolog's derivations as natural deduction from the original formulas."""

from typing import Any, TypeAlias

from nelsp.logic.formulas import Aggregate, Formula, Term, Variable
from nelsp.reasoning.prolog.clauses import Body, Clause
from nelsp.reasoning.prolog.symbols import Symbols
from nelsp.reasoning.proofs import Proof

Origins: TypeAlias = dict[int, tuple[Clause, Proof | Aggregate | None]]
"""Each clause with its source: a proved formula, the members of a count, or their overflow."""

class Replay:
    """The proofs of all the steps in one derivation of prolog/explanation.pl."""

    def __init__(self, symbols: Symbols, origins: Origins, derivation: list[Any]) -> None: ...
    def solutions(
        self, variables: tuple[Variable, ...], formula: Formula, body: Body
    ) -> list[tuple[tuple[Term, ...], Proof]]: ...
    def contradiction(self) -> Proof | None: ...
