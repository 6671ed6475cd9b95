"""Drops the proofs that hold only because a logical form says less than its English."""

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term
from nelsp.logic.quantities import Quantity
from nelsp.reasoning.statements.theory import Theory
from nelsp.reasoning.verdicts import Status, Verdict


def without_coincidences(theory: Theory, asked: Formula | f.Which, verdict: Verdict) -> Verdict:
    if verdict.status not in (Status.YES, Status.FOUND) or not verdict.proofs or verdict.rows:
        return verdict
    nouns = {atom.predicate for atom in f.parts_of(asked, f.Atom) if len(atom.args) == 1}
    kept = [
        n
        for n, proof in enumerate(verdict.proofs)
        if not (
            nouns and _joins_sums(nouns, [theory.formulas[s] for s in proof.statements() if s > 0])
        )
        if not (verdict.values and _repeats_owner(asked, verdict.values[n]))
    ]
    if len(kept) == len(verdict.proofs):
        return verdict
    if not (kept and verdict.values):
        return Verdict(Status.UNKNOWN)
    values, proofs = tuple(verdict.values[n] for n in kept), tuple(verdict.proofs[n] for n in kept)
    return Verdict(Status.FOUND, values, proofs)


def _joins_sums(nouns: set[str], premises: list[Formula]) -> bool:
    """ "A fine of $50" calls the sum a fine, but the $50 of another sentence need not be one."""
    stated = [{a for a in f.conjuncts(p) if isinstance(a, f.Atom)} for p in premises]
    said = (a for atoms in stated for a in atoms if a.predicate in nouns and len(a.args) == 1)
    return any(
        noun not in atoms and any(noun.args[0] in atom.args for atom in atoms)
        for noun in said
        if isinstance(noun.args[0], Quantity) and noun.args[0].unit
        for atoms in stated
    )


def _repeats_owner(asked: Formula | f.Which, value: Term) -> bool:
    """ "Watt's improvements of what?" has "of" twice, and does not ask for Watt."""
    owned = [a for a in f.parts_of(asked, f.Atom) if a.predicate.endswith(".of") and a.args[1:]]
    return isinstance(asked, f.Which) and any(
        f.Atom(atom.predicate, (atom.args[0], value)) in owned
        for atom in owned
        if atom.args[1] in asked.variables
    )
