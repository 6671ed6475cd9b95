"""Keeps, of all the places that a thing is in, those that "Where is it?" asks for."""

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula
from nelsp.reasoning.statements.theory import Theory
from nelsp.reasoning.verdicts import Status, Verdict

_BEING_IN = ("in", "locate.arg2.in")


def nearest_places(theory: Theory, asked: Formula | f.Which, verdict: Verdict) -> Verdict:
    """Those that take the fewest sentences. If that is one place, also those just around it."""
    if verdict.status is not Status.FOUND or len(verdict.values) < 3 or not _asks_where(asked):
        return verdict
    sizes = [
        len({n for n in proof.statements() if n > 0} - theory.background)
        for proof in verdict.proofs
    ]
    most = sorted(sizes)[1]
    kept = [n for n, size in enumerate(sizes) if size <= most]
    if len(kept) == len(sizes):
        return verdict
    values, proofs = tuple(verdict.values[n] for n in kept), tuple(verdict.proofs[n] for n in kept)
    return Verdict(Status.FOUND, values, proofs)


def _asks_where(asked: Formula | f.Which) -> bool:
    """Not so if it says what kind of place it wants."""
    if not isinstance(asked, f.Which):
        return False
    uses = [atom for atom in f.parts_of(asked, f.Atom) if asked.variables[0] in atom.args]
    is_in = len(uses) == 1 and uses[0].predicate.removeprefix("past.") in _BEING_IN
    return is_in and uses[0].args[1:] == asked.variables and not f.has_part(asked, f.Aggregate)
