"""Proves that a formula has no values but some known ones."""

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term, Variable
from nelsp.logic.simplify import simplify
from nelsp.reasoning import slicing
from nelsp.reasoning.proofs import Proof
from nelsp.reasoning.prover import Prover, proofs_of_all
from nelsp.reasoning.statements.premises import things_in

_INFERENCES = 500_000
"""The values stand without this proof, so it gets little time."""


def exclusion_of_others(
    prover: Prover, variable: Variable, formula: Formula, values: set[Term]
) -> list[Proof] | None:
    """Proofs that together rule out every other value."""
    theory = prover.theory

    def instance(thing: Term) -> Formula:
        return simplify(f.substitute(formula, {variable: thing}))

    def refute(claim: Formula) -> Proof | None:
        with theory.horn.within(_INFERENCES // (10 if theory.is_vast else 1), shallow=True):
            return prover.refute(claim)

    # A refutation for a stranger holds for every thing that it does not mention.
    stranger = theory.horn.symbols.new_stranger()
    if refutation := refute(instance(stranger)):
        mentioned = {t for step in refutation.steps() for t in things_in(step.conclusion)}
        others = (t for t in mentioned - values - {stranger} if not isinstance(t, f.Witness))
        if (rest := proofs_of_all(refute, map(instance, others))) is not None:
            return [refutation, *rest]
    listed = f.disjoin(f.Compare("=", variable, value) for value in values)
    closure = f.ForAll((variable,), f.Implies(formula, listed))
    # Z3 rarely settles this in a larger theory, and takes seconds to give up.
    needed = theory.is_tiny and slicing.needs_solver(theory, [f.Not(closure)])
    proof = prover.prove(closure) if needed else None
    return [proof] if proof else None
