"""A statement as the provers see it."""

from dataclasses import dataclass, field

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula, Term
from nelsp.reasoning.prolog.symbols import atom_key
from nelsp.reasoning.proofs import Proof


@dataclass(eq=False, slots=True)
class Premise:
    """A statement or supposition, with one entity for each thing that has several."""

    proof: Proof
    clauses: tuple[int, ...]
    things: tuple[Term, ...]

    @property
    def formula(self) -> Formula:
        return self.proof.conclusion


@dataclass(eq=False, slots=True)
class Excerpt(Premise):
    """A statement of the archive of which Prolog has at most some facts."""

    facts: dict[int, int] = field(default_factory=dict)
    """Their clauses, by the position of the conjunct."""


def things_in(expression: f.Expression) -> tuple[Term, ...]:
    return f.parts_of(expression, (Entity, f.Constant, f.Witness))


def predicate_keys(formula: Formula) -> set[str]:
    return set(map(atom_key, f.parts_of(formula, f.Atom)))
