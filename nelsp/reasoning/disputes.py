"""Checks the part of an unchecked statement that an answer rests on."""

from collections.abc import Sequence

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula
from nelsp.reasoning.budget import DISPUTE_STEPS
from nelsp.reasoning.proofs import Proof, steps_of
from nelsp.reasoning.prover import Prover


def is_disputed(proofs: Sequence[Proof], prover: Prover) -> bool:
    """Whether what the proofs draw from an unchecked statement can also be disproved."""
    doubtful: dict[Proof, None] = {}
    for step in steps_of(proofs):
        if step.statement in prover.theory.unchecked or any(p in doubtful for p in step.premises):
            doubtful[step] = None
    claims = dict.fromkeys(step.conclusion for step in doubtful)
    literals = (c for c in claims if isinstance(f.opposite(c), f.Atom) or isinstance(c, f.Atom))
    denials = (f.opposite(c) for c in literals if not f.has_part(c, f.Witness))
    if any(prover.solve((), denial, defaults=False) for denial in denials):
        return True
    conclusions = [proof.conclusion for proof in proofs if proof in doubtful]
    contraries = list(map(contrary_of, conclusions))
    if any(prover.solve((), contrary, defaults=False) for contrary in contraries):
        return True
    with prover.theory.budget.limited(DISPUTE_STEPS):
        # The values of a list mostly share what is doubtful, so one search serves for all.
        if conclusions[1:] and prover.is_known_possible(f.And(tuple(conclusions))):
            return False
        return any(
            prover.deduce(contrary, defaults=False) or prover.prove(contrary, defaults=False)
            for contrary in contraries
        )


def contrary_of(claim: Formula) -> Formula:
    """What a "no" must prove. One penguin does not show that birds do not fly."""
    match claim:
        case f.ForAll(variables, f.Implies(condition, body), True):
            return f.ForAll(variables, f.Implies(condition, f.opposite(body)), generic=True)
        case f.ForAll(variables, body, True):
            return f.ForAll(variables, f.opposite(body), generic=True)
    return f.opposite(claim)
