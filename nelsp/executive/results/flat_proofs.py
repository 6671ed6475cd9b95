"""Proves an answer from the words of one sentence and some hypotheses, and has that checked."""

from typing import NamedTuple

from nelsp.executive.results import types as results
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term
from nelsp.reasoning.checker import check_proof
from nelsp.reasoning.proofs import Proof, Rule

HYPOTHESIS = "hypothesis"
"""What such a step has in the place of a rule."""


class Hypothesis(NamedTuple):
    words: str
    formula: Formula
    """An atom, several, or an implication from stated atoms to some that are asked for."""


class Problem(NamedTuple):
    """The sentence and the hypotheses together give the goal, if `terms` fill its variables."""

    stated: f.And
    hypotheses: tuple[Hypothesis, ...]
    goal: f.Exists
    terms: tuple[Term, ...]


def checked_proof(
    problem: Problem, sentence: results.Sentence, conclusion: str, label: str = HYPOTHESIS
) -> results.Proof:
    """`conclusion` says the goal in words. Raises `InvalidProof` if the hypotheses fall short."""
    axioms = dict(enumerate((problem.stated, *(h.formula for h in problem.hypotheses)), start=1))
    known: dict[Formula, Proof] = {}
    for number, formula in axioms.items():
        proof = Proof(Rule.AXIOM, formula, statement=number)
        if isinstance(formula, f.And):
            known |= {part: Proof(Rule.AND_ELIM, part, (proof,)) for part in formula.parts}
        elif isinstance(formula, f.Implies):
            premises = proof, _proof_of(formula.condition, known)
            known[formula.body] = whole = Proof(Rule.IMPLIES_ELIM, formula.body, premises)
            parts = formula.body.parts if isinstance(formula.body, f.And) else ()
            known |= {part: Proof(Rule.AND_ELIM, part, (whole,)) for part in parts}
        else:
            known[formula] = proof
    instance = f.instance(problem.goal, problem.terms)
    proof = Proof(Rule.EXISTS_INTRO, problem.goal, (_proof_of(instance, known),), problem.terms)
    check_proof(proof, axioms.get)

    steps = sorted(proof.steps(), key=lambda step: step.statement or len(axioms) + 1)
    numbers = {step: number for number, step in enumerate(steps, start=1)}
    written = []
    for step, number in numbers.items():
        rule, cited, words = str(step.rule), None, conclusion if step is proof else None
        if step.statement == 1:
            cited = sentence
        elif step.statement:
            rule, words = label, problem.hypotheses[step.statement - 2].words
        formula_text, used = (
            f.show_formula(step.conclusion),
            tuple(map(numbers.__getitem__, step.premises)),
        )
        is_minor = not (cited or words)
        written.append(results.Step(number, rule, formula_text, used, cited, is_minor, words))
    return results.Proof(written[-1].formula, tuple(written))


def _proof_of(part: Formula, known: dict[Formula, Proof]) -> Proof:
    """For a part that nothing gives, a step that the checker refuses."""
    if isinstance(part, f.And):
        return Proof(Rule.AND_INTRO, part, tuple(_proof_of(p, known) for p in part.parts))
    return known.get(part) or Proof(Rule.AXIOM, part)
