"""Proves a likely answer from its sentence and its hypotheses, and has the proof checked."""

from nelsp.executive.abduction.hypotheses import Problem
from nelsp.executive.results import types as results
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula
from nelsp.reasoning.checker import check_proof
from nelsp.reasoning.proofs import Proof, Rule

HYPOTHESIS = "hypothesis"
"""What such a step has in the place of a rule."""


def checked_proof(problem: Problem, sentence: results.Sentence, conclusion: str) -> results.Proof:
    """`conclusion` says the goal in words. Raises `InvalidProof` if the hypotheses fall short."""
    axioms = dict(enumerate((problem.stated, *(h.formula for h in problem.hypotheses)), start=1))
    known: dict[Formula, Proof] = {}
    for number, formula in axioms.items():
        proof = Proof(Rule.AXIOM, formula, statement=number)
        if isinstance(formula, f.And):
            known |= {part: Proof(Rule.AND_ELIM, part, (proof,)) for part in formula.parts}
        elif isinstance(formula, f.Implies):
            premises = proof, _proof_of(formula.condition, known)
            known[formula.body] = Proof(Rule.IMPLIES_ELIM, formula.body, premises)
        else:
            known[formula] = proof
    instance = f.instance(problem.goal, problem.terms)
    assert isinstance(instance, f.And)
    whole = Proof(Rule.AND_INTRO, instance, tuple(_proof_of(p, known) for p in instance.parts))
    proof = Proof(Rule.EXISTS_INTRO, problem.goal, (whole,), problem.terms)
    check_proof(proof, axioms.get)

    steps = sorted(proof.steps(), key=lambda step: step.statement or len(axioms) + 1)
    numbers = {step: number for number, step in enumerate(steps, start=1)}
    written = []
    for step, number in numbers.items():
        rule, cited, words = str(step.rule), None, conclusion if step is proof else None
        if step.statement == 1:
            cited = sentence
        elif step.statement:
            rule, words = HYPOTHESIS, problem.hypotheses[step.statement - 2].words
        formula_text, used = (
            f.show_formula(step.conclusion),
            tuple(map(numbers.__getitem__, step.premises)),
        )
        is_minor = not (cited or words)
        written.append(results.Step(number, rule, formula_text, used, cited, is_minor, words))
    return results.Proof(written[-1].formula, tuple(written))


def _proof_of(part: Formula, known: dict[Formula, Proof]) -> Proof:
    """For a part that nothing gives, a step that the checker refuses."""
    return known.get(part) or Proof(Rule.AXIOM, part)
