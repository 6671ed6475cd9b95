"""A statement as the provers see it."""

from dataclasses import dataclass
from functools import cached_property

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula, Term
from nelsp.reasoning.prolog.clauses import Compiler
from nelsp.reasoning.prolog.horn import Added
from nelsp.reasoning.prolog.symbols import Symbols
from nelsp.reasoning.proofs import Proof, Rule, supposed
from nelsp.reasoning.statements.outlines import Outline, outline


@dataclass(eq=False)
class Premise:
    """A statement or supposition, with one entity for each thing that has several."""

    proof: Proof
    added: Added
    things: tuple[Term, ...]

    @property
    def formula(self) -> Formula:
        return self.proof.conclusion

    @cached_property
    def outline(self) -> Outline:
        return outline(self.formula)

    @cached_property
    def parts(self) -> tuple["Premise", ...]:
        """Its conjuncts, as premises without clauses."""
        if not isinstance(self.formula, f.And):
            return (self,)
        proofs = (Proof(Rule.AND_ELIM, part, (self.proof,)) for part in self.formula.parts)
        return tuple(map(_unstored, proofs))

    @property
    def is_beyond_horn(self) -> bool:
        """Whether it has a disjunction or the like, or says how many there are in some place."""
        return self.added.beyond_horn or (self.added.counts and bool(self.things))

    @cached_property
    def is_disjunctive(self) -> bool:
        """Whether it is beyond Horn by its connectives alone, with no count or clause as a term."""
        return self.added.beyond_horn and not f.parts_of(self.formula, (f.Aggregate, f.Extreme))

    @cached_property
    def is_open(self) -> bool:
        """Whether it leaves something open that another statement could settle."""
        unnamed = any(isinstance(thing, Entity) and not thing.named for thing in self.things)
        counts = self.added.counts and not self.outline.defines
        return self.added.beyond_horn or counts or unnamed or self.outline.makes_things


def things_in(expression: f.Expression) -> tuple[Term, ...]:
    return f.parts_of(expression, (Entity, f.Constant, f.Witness))


def hypothesis(formula: Formula) -> Premise:
    """The formula as a premise that is not in any theory."""
    return _unstored(supposed(formula))


def _unstored(proof: Proof) -> Premise:
    compiler = Compiler(Symbols())
    if not isinstance(proof.conclusion, f.Atom):
        compiler.statement(f.for_all(f.free_variables(proof.conclusion), proof.conclusion))
    added = Added((), compiler.beyond_horn, bool(compiler.counts))
    return Premise(proof, added, things_in(proof.conclusion))
