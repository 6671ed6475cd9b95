"""The rules of natural deduction."""

from enum import StrEnum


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
    # These two are no deductions: the checker takes the step itself on trust.
    KNOWN = "among those known"
    SOLVER = "by Z3"


TAKEN_FOR_GRANTED = {
    Rule.DISTINCT: "Different names stand for different things.",
    Rule.COUNTING: "Different names stand for different things.",
    Rule.KNOWN: "Only the things that are known are counted and compared.",
}
