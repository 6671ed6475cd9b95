"""The rules of natural deduction."""

from collections.abc import Iterable
from enum import StrEnum

from nelsp.logic import formulas as f
from nelsp.logic.simplify import simplify


class Rule(StrEnum):
    # Figure A.1 of Saparov.
    AXIOM = "given"
    ASSUMPTION = "supposed"
    AND_INTRO = "∧I"
    AND_ELIM = "∧E"
    OR_INTRO = "∨I"
    OR_ELIM = "∨E"
    IMPLIES_INTRO = "→I"
    IMPLIES_ELIM = "→E"
    CONTRADICTION = "by contradiction"
    NOT_ELIM = "¬E"
    TRUTH = "⊤I"
    FALSEHOOD = "⊥E"
    FORALL_INTRO = "∀I"
    FORALL_ELIM = "∀E"
    EXISTS_INTRO = "∃I"
    EXISTS_ELIM = "∃E"
    SUBSTITUTION = "Sub"
    # Negation, equality and numbers.
    NOT_INTRO = "¬I"
    SAME = "same thing"
    DISTINCT = "different names"
    ARITHMETIC = "arithmetic"
    COUNTING = "counting"
    NO_OTHERS = "no others"
    # These two are no deductions. The checker works out the first, and puts the second to Z3 again.
    KNOWN = "among those known"
    SOLVER = "by Z3"


TAKEN_FOR_GRANTED = {
    Rule.DISTINCT: "Different names stand for different things.",
    Rule.COUNTING: "Different names stand for different things.",
    Rule.KNOWN: "Only the things that are known are counted and compared.",
}


def measured(ranking: f.Extreme) -> f.Formula:
    """What each premise of a superlative says: that a thing is a member, with some measure."""
    whole = f.conjoin((ranking.body, ranking.measure))
    # An unused quantifier draws the others to the front, where their names allow.
    dummy = f.fresh_variable("_", set(f.parts_of(whole, f.Variable)))
    return simplify(f.Exists((dummy,), whole))


def closure(variable: f.Variable, formula: f.Formula, values: Iterable[f.Term]) -> f.ForAll:
    """That the formula has no values but these."""
    listed = f.disjoin(f.Compare("=", variable, value) for value in values)
    return f.ForAll((variable,), f.Implies(formula, listed))
