"""Natural deduction proofs."""

from collections.abc import Iterable
from dataclasses import dataclass

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term
from nelsp.reasoning.rules import Rule as Rule

@dataclass(frozen=True, eq=False)
class Proof:
    """A step with all that it rests on. Steps may be shared."""

    rule: Rule
    conclusion: Formula
    premises: tuple[Proof, ...] = ()
    terms: tuple[Term, ...] = ()
    """What takes the place of the variables, in the rules for quantifiers."""
    statement: int | None = None
    """Of an axiom: which statement of the theory it is."""

    def steps(self) -> list[Proof]: ...
    def statements(self) -> list[int]: ...
    def generic_steps(self) -> list[Proof]:
        """The steps that apply a generic statement."""

def steps_of(proofs: Iterable[Proof]) -> list[Proof]:
    """Each step once, after its premises."""

def applies_generic(step: Proof) -> bool: ...
def supposed(formula: Formula) -> Proof: ...
def together(formula: f.And, parts: Iterable[Proof]) -> Proof: ...
def absurd(first: Proof, second: Proof) -> Proof:
    """From a formula and its negation, in either order."""
