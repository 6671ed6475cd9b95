"""For each rule: a sound use that passes, and unsound ones that do not."""

import pytest

from nelsp.logic import formulas as f
from nelsp.logic.syntax import parse_formula
from nelsp.reasoning.checker import InvalidProof, check_proof
from nelsp.reasoning.proofs import Proof, Rule

AXIOMS = {}
A, B, W = f.Constant("a"), f.Constant("b"), f.Witness(1)


def formula(text):
    """`w` is a witness."""
    return f.substitute(parse_formula(text), {f.Constant("w"): W})


def given(text):
    AXIOMS[number := len(AXIOMS) + 1] = formula(text)
    return Proof(Rule.AXIOM, AXIOMS[number], statement=number)


def step(rule, text, *premises, terms=()):
    return Proof(rule, formula(text), premises, terms)


def suppose(text):
    return step(Rule.ASSUMPTION, text)


def via(condition, conclusion):
    """The conclusion, while the condition is supposed."""
    return step(
        Rule.IMPLIES_ELIM, conclusion, given(f"{condition} -> {conclusion}"), suppose(condition)
    )


P_OF_W = step(Rule.FORALL_ELIM, "p(w)", given("forall x. p(x)"), terms=(W,))
RULE_FOR_W = step(Rule.FORALL_ELIM, "p(w) -> q(a)", given("forall x. p(x) -> q(a)"), terms=(W,))
Q_FROM_W = step(Rule.IMPLIES_ELIM, "q(a)", RULE_FOR_W, suppose("p(w)"))
SOME, EITHER = given("exists x. p(x)"), given("p(a) | p(b)")
ALL_FROM_ONE = step(Rule.FORALL_INTRO, "forall x. p(x)", suppose("p(w)"), terms=(W,))
ONE, TWO = given("count{x: p(x)} = 1"), given("count{x: p(x)} = 2")
PA, PB = given("p(a)"), given("p(b)")

CASES = {
    Rule.AXIOM: [
        PA,
        Proof(Rule.AXIOM, formula("p(b)"), statement=PA.statement),
        Proof(Rule.AXIOM, formula("p(a)")),
        given("p(w)"),
    ],
    Rule.ASSUMPTION: [step(Rule.IMPLIES_INTRO, "p(a) -> p(a)", suppose("p(a)")), suppose("p(a)")],
    Rule.AND_INTRO: [
        step(Rule.AND_INTRO, "p(a) & p(b)", PA, PB),
        step(Rule.AND_INTRO, "p(a) & p(b)", PA),
        step(Rule.AND_INTRO, "p(a) & p(b)", PA, suppose("p(b)")),
    ],
    Rule.AND_ELIM: [
        step(Rule.AND_ELIM, "p(b)", given("p(a) & p(b)")),
        step(Rule.AND_ELIM, "p(b)", EITHER),
        step(Rule.AND_ELIM, "q(b)", given("p(a) & p(b)")),
    ],
    Rule.OR_INTRO: [step(Rule.OR_INTRO, "q(a) | p(a)", PA), step(Rule.OR_INTRO, "q(a) | p(a)", PB)],
    Rule.OR_ELIM: [
        step(Rule.OR_ELIM, "q(a)", EITHER, via("p(a)", "q(a)"), via("p(b)", "q(a)")),
        step(Rule.OR_ELIM, "q(a)", EITHER, via("p(a)", "q(a)")),
        step(Rule.OR_ELIM, "q(a)", EITHER, via("p(a)", "q(a)"), via("p(a)", "q(a)")),
        step(Rule.OR_ELIM, "q(a)", EITHER, via("p(a)", "q(a)"), via("p(b)", "q(b)")),
    ],
    Rule.IMPLIES_INTRO: [
        step(Rule.IMPLIES_INTRO, "p(a) -> q(a)", via("p(a)", "q(a)")),
        step(Rule.IMPLIES_INTRO, "p(b) -> q(a)", via("p(a)", "q(a)")),
        step(Rule.IMPLIES_INTRO, "p(a) -> q(b)", via("p(a)", "q(a)")),
    ],
    Rule.IMPLIES_ELIM: [
        step(Rule.IMPLIES_ELIM, "q(a)", given("p(a) -> q(a)"), PA),
        step(Rule.IMPLIES_ELIM, "q(a)", given("q(a) -> p(a)"), PA),
    ],
    Rule.CONTRADICTION: [
        step(Rule.CONTRADICTION, "p(a)", via("~p(a)", "false")),
        step(Rule.CONTRADICTION, "p(a)", via("p(a)", "false")),
        step(Rule.CONTRADICTION, "p(a)", via("~p(a)", "q(a)")),
    ],
    Rule.NOT_INTRO: [
        step(Rule.NOT_INTRO, "~p(a)", via("p(a)", "false")),
        step(Rule.NOT_INTRO, "~p(b)", via("p(a)", "false")),
    ],
    Rule.NOT_ELIM: [
        step(Rule.NOT_ELIM, "false", PA, given("~p(a)")),
        step(Rule.NOT_ELIM, "false", PA, given("~p(b)")),
    ],
    Rule.TRUTH: [step(Rule.TRUTH, "true"), step(Rule.TRUTH, "false")],
    Rule.FALSEHOOD: [
        step(Rule.FALSEHOOD, "q(a)", given("false")),
        step(Rule.FALSEHOOD, "q(a)", PA),
    ],
    Rule.FORALL_INTRO: [
        step(Rule.FORALL_INTRO, "forall x. p(x)", P_OF_W, terms=(W,)),
        step(Rule.FORALL_INTRO, "forall x. p(x)", PA, terms=(A,)),
        step(Rule.IMPLIES_INTRO, "p(w) -> forall x. p(x)", ALL_FROM_ONE),
        step(Rule.FORALL_INTRO, "forall x. x = w", step(Rule.SAME, "w = w"), terms=(W,)),
        step(Rule.FORALL_INTRO, "forall x y. x = y", step(Rule.SAME, "w = w"), terms=(W, W)),
    ],
    Rule.FORALL_ELIM: [
        P_OF_W,
        step(Rule.FORALL_ELIM, "p(a)", SOME, terms=(A,)),
        step(Rule.FORALL_ELIM, "r(a, b)", given("forall x. r(x, x)"), terms=(A,)),
    ],
    Rule.EXISTS_INTRO: [
        step(Rule.EXISTS_INTRO, "exists x. p(x)", PA, terms=(A,)),
        step(Rule.EXISTS_INTRO, "exists x. r(x, x)", given("r(a, b)"), terms=(A,)),
    ],
    Rule.EXISTS_ELIM: [
        step(Rule.EXISTS_ELIM, "q(a)", SOME, Q_FROM_W, terms=(W,)),
        step(Rule.EXISTS_ELIM, "p(w)", SOME, suppose("p(w)"), terms=(W,)),
        step(Rule.EXISTS_ELIM, "q(a)", SOME, via("p(b)", "q(a)"), terms=(B,)),
        step(Rule.EXISTS_ELIM, "q(a)", given("exists x. r(x)"), Q_FROM_W, terms=(W,)),
    ],
    Rule.SUBSTITUTION: [
        step(Rule.SUBSTITUTION, "q(a)", PA, via("p(a)", "q(a)")),
        step(Rule.SUBSTITUTION, "q(a)", PB, via("p(a)", "q(a)")),
    ],
    Rule.SAME: [
        step(Rule.SAME, "p(b)", PA, given("a = b")),
        step(Rule.SAME, "p(c)", PA, given("a = b")),
        step(Rule.SAME, "a = b"),
    ],
    Rule.DISTINCT: [
        step(Rule.DISTINCT, "a != b"),
        step(Rule.DISTINCT, "a != a"),
        step(Rule.DISTINCT, "a != w"),
        step(Rule.DISTINCT, "#1 != #?2"),
    ],
    Rule.ARITHMETIC: [
        step(Rule.ARITHMETIC, "1 + 1 < 3"),
        step(Rule.ARITHMETIC, "1 + 2 < 3"),
        step(Rule.ARITHMETIC, "p(3)", given("p(1 + 1)")),
    ],
    Rule.COUNTING: [
        step(Rule.COUNTING, "false", ONE, PA, PB, terms=(A, B)),
        step(Rule.COUNTING, "false", TWO, PA, PB, terms=(A, B)),
        step(Rule.COUNTING, "false", ONE, PA, PA, terms=(A, A)),
        step(Rule.COUNTING, "false", ONE, PA, P_OF_W, terms=(A, W)),
    ],
}


def test_every_deduction_rule_has_cases():
    assert set(Rule) - set(CASES) == {Rule.SOLVER, Rule.KNOWN}


@pytest.mark.parametrize("rule", CASES, ids=lambda rule: rule.name)
def test_only_the_sound_use_of_a_rule_passes(rule):
    sound, *unsound = CASES[rule]
    check_proof(sound, AXIOMS.get)
    for proof in unsound:
        with pytest.raises(InvalidProof):
            check_proof(proof, AXIOMS.get)


def test_a_missing_premise_raises():
    with pytest.raises(TypeError, match="missing"):
        check_proof(step(Rule.AND_ELIM, "p(a)", None), AXIOMS.get)
