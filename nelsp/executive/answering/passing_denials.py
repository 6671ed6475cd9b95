"""Drops a "no" that the texts show to hold only for a time."""

from fractions import Fraction

from nelsp.executive.answering.wordings import wordings_in
from nelsp.executive.workspace.memory import Memory, stored_formula
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula
from nelsp.logic.quantities import Quantity
from nelsp.reasoning.verdicts import Status, Verdict
from nelsp.store.texts import Texts

_RENAMING = ("rename", "rebrand", "change", "become")
_LATER = ("time", "later", "manner", "after", "in")
"""The roles by which an event may be another than the one that was denied."""


def without_passing_denials(memory: Memory, asked: Formula | f.Which, verdict: Verdict) -> Verdict:
    is_none = verdict.status is Status.FOUND and verdict.values in ((), (Quantity(Fraction(0)),))
    if not (is_none or verdict.status is Status.NO):
        return verdict
    numbers = (
        n for proof in verdict.proofs + verdict.exclusions for n in proof.statements() if n > 0
    )
    is_open = _is_renamed(memory, asked) or any(is_outdated(memory, n) for n in numbers)
    return Verdict(Status.UNKNOWN) if is_open else verdict


def _is_renamed(memory: Memory, claim: Formula | f.Which) -> bool:
    """After "Kell was renamed Orm", the two names need not stand for two things."""
    theory = memory.theory
    match claim:
        case f.Compare("=", f.Entity() as one, f.Entity() as other):
            stated = [theory.formulas[n] for n in list(theory.about.get(other, ())) if n > 0]
            words = (
                atom.predicate.split(".")
                for formula in stated
                if one in f.entities(formula)
                for atom in f.parts_of(formula, f.Atom)
            )
            return any(word in _RENAMING for parts in words for word in parts)
    return False


def is_outdated(memory: Memory, number: int) -> bool:
    """As the first sentence is in "She did not pass. In June she passed", which disputes it."""
    tables = memory.tables
    denial = tables.sentence(number)
    if "never" in denial.text or not (disputing := Texts(tables.connection).disputing([number])):
        return False
    if _is_dated(stored_formula(denial.formula or "true")):
        return False
    rivals = map(tables.sentence, disputing)
    later = (r for r in rivals if r.source == denial.source and r.position > denial.position)
    return any(_is_dated(stored_formula(rival.formula or "true")) for rival in later)


def _is_dated(formula: Formula) -> bool:
    events = (event for event in wordings_in([formula]) if event.tense == "past")
    return any(role in _LATER for event in events for role in event.roles)
