"""Natural deduction proofs."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term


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


@dataclass(eq=False, slots=True)
class Proof:
    """A step with all that it rests on. Steps may be shared, and are never changed.

    It is not frozen, as that would make it slower to build.
    """

    rule: Rule
    conclusion: Formula
    premises: tuple["Proof", ...] = ()
    terms: tuple[Term, ...] = ()
    """What takes the place of the variables, in the rules for quantifiers."""
    statement: int | None = None
    """Of an axiom: which statement of the theory it is."""

    def steps(self) -> Iterable["Proof"]:
        return steps_of((self,))

    def statements(self) -> list[int]:
        used = (step.statement for step in self.steps() if step.statement is not None)
        return list(dict.fromkeys(used))

    def generic_steps(self) -> list["Proof"]:
        """The steps that apply a generic statement."""
        return [step for step in self.steps() if applies_generic(step)]

    def __repr__(self) -> str:
        return f"<Proof of {self.conclusion}>"


def steps_of(proofs: Iterable[Proof]) -> Iterable[Proof]:
    """Each step once, after its premises."""
    done: dict[Proof, None] = {}
    path: list[Proof] = []
    untaken = [iter(proofs)]
    while True:
        for step in untaken[-1]:
            if step.premises and step not in done:
                path.append(step)
                untaken.append(iter(step.premises))
                break
            done[step] = None
        else:
            if not path:
                return done.keys()
            untaken.pop()
            done[path.pop()] = None


def applies_generic(step: Proof) -> bool:
    general = step.premises[0].conclusion if step.rule is Rule.FORALL_ELIM else None
    return isinstance(general, f.ForAll) and general.generic


def supposed(formula: Formula) -> Proof:
    return Proof(Rule.ASSUMPTION, formula)


def together(formula: f.And, parts: Iterable[Proof]) -> Proof:
    return Proof(Rule.AND_INTRO if formula.parts else Rule.TRUTH, formula, tuple(parts))


def absurd(first: Proof, second: Proof) -> Proof:
    """From a formula and its negation, in either order."""
    pair = (first, second) if second.conclusion == f.Not(first.conclusion) else (second, first)
    return Proof(Rule.NOT_ELIM, f.FALSE, pair)
