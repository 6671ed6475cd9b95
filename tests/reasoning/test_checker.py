"""For each rule: a sound use that passes, and unsound ones that do not."""

from fractions import Fraction

import pytest

from nelsp.logic import formulas as f
from nelsp.logic.quantities import Quantity
from nelsp.logic.syntax import parse_formula
from nelsp.reasoning.budget import Budget
from nelsp.reasoning.certificates import check_complete, check_conclusions, check_exact
from nelsp.reasoning.checker import InvalidProof, check_proof
from nelsp.reasoning.proofs import Proof, Rule
from nelsp.reasoning.solver import is_unsatisfiable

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
N, C = f.Constant("n"), f.Constant("c")
THREE, FIVE = Quantity(Fraction(3)), Quantity(Fraction(5))
SIZES = given("p(a) & size(3, a)"), given("p(b) & size(5, b)")
VALUES = given("size(3, a)"), given("size(5, b)")
COUNTED = step(Rule.KNOWN, "count{x: p(x)} = 2", PA, PB, terms=(A, B))


def none_but(*listed, stranger=N):
    """From the count of two, which a and b fill."""
    too_many = step(Rule.COUNTING, "false", TWO, PA, PB, suppose("p(n)"), terms=(A, B, N))
    claim = f"forall x. p(x) -> {' | '.join(f'x = {name}' for name in listed)}"
    return step(Rule.NO_OTHERS, claim, step(Rule.NOT_INTRO, "~p(n)", too_many), terms=(stranger,))


def ranked(subject, *premises, terms=(A, THREE, B, FIVE)):
    return step(Rule.KNOWN, f"greatest{{x v: p(x); size(v, x)}}({subject})", *premises, terms=terms)


def as_a_rule(thing):
    """That it is q, while it is supposed to be p."""
    generic, term = given("generally x. p(x) -> q(x)"), formula(f"p({thing})").args
    rule = step(Rule.FORALL_ELIM, f"p({thing}) -> q({thing})", generic, terms=term)
    return step(Rule.IMPLIES_ELIM, f"q({thing})", rule, suppose(f"p({thing})"))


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
    Rule.NO_OTHERS: [
        none_but("a", "b"),
        none_but("a"),
        none_but("a", "b", stranger=C),
        step(Rule.NO_OTHERS, "forall x. p(x) -> false", given("~p(n)"), terms=(N,)),
    ],
    Rule.KNOWN: [
        COUNTED,
        step(Rule.KNOWN, "count{x: p(x)} = 3", PA, PB, terms=(A, B)),
        step(Rule.KNOWN, "count{x: p(x)} = 2", PA, PA, terms=(A, A)),
        step(Rule.KNOWN, "count{x: q(x)} = 2", PA, PB, terms=(A, B)),
        step(Rule.KNOWN, "sum{v x: size(v, x)} = 9", *VALUES, terms=(THREE, A, FIVE, B)),
        step(Rule.KNOWN, "count{x: p(x)} > 2", COUNTED, step(Rule.ARITHMETIC, "3 > 2")),
        step(Rule.KNOWN, "false"),
        ranked("a", *SIZES),
        ranked("b", *VALUES),
    ],
    Rule.SOLVER: [
        step(Rule.SOLVER, "p(b)", EITHER, given("~p(a)")),
        step(Rule.SOLVER, "false"),
        step(Rule.SOLVER, "p(b)", EITHER),
        step(Rule.SOLVER, "q(a)", PA, given("generally x. p(x) -> q(x)")),
    ],
}


def check(proof):
    check_proof(proof, AXIOMS.get, lambda formulas: is_unsatisfiable(formulas, Budget()))


def test_every_rule_has_cases():
    assert set(Rule) == set(CASES)


@pytest.mark.parametrize("rule", CASES, ids=lambda rule: rule.name)
def test_only_the_sound_use_of_a_rule_passes(rule):
    sound, *unsound = CASES[rule]
    check(sound)
    for proof in unsound:
        with pytest.raises(InvalidProof):
            check(proof)


def test_a_missing_premise_raises():
    with pytest.raises(TypeError, match="missing"):
        check_proof(step(Rule.AND_ELIM, "p(a)", None), AXIOMS.get)


def test_sums_and_rankings_are_worked_out():
    check(step(Rule.KNOWN, "sum{v x: size(v, x)} = 8", *VALUES, terms=(THREE, A, FIVE, B)))
    check(step(Rule.KNOWN, "average{v x: size(v, x)} = 4", *VALUES, terms=(THREE, A, FIVE, B)))
    check(step(Rule.KNOWN, "count{x: p(x)} > 1", COUNTED, step(Rule.ARITHMETIC, "2 > 1")))
    check(ranked("b", *SIZES))


def test_a_step_by_z3_does_not_pass_on_trust():
    with pytest.raises(InvalidProof):
        check_proof(CASES[Rule.SOLVER][0], AXIOMS.get)


def test_a_generic_is_no_universal_and_has_no_contraposition():
    rule = step(Rule.IMPLIES_INTRO, "p(w) -> q(w)", as_a_rule("w"))
    check(step(Rule.FORALL_INTRO, "generally x. p(x) -> q(x)", rule, terms=(W,)))
    absurdity = step(Rule.NOT_ELIM, "false", as_a_rule("a"), given("~q(a)"))
    for proof in (
        step(Rule.FORALL_INTRO, "forall x. p(x) -> q(x)", rule, terms=(W,)),
        step(Rule.NOT_INTRO, "~p(a)", absurdity),
    ):
        with pytest.raises(InvalidProof):
            check(proof)


def test_valid_proofs_of_something_else_do_not_pass():
    question, other = (formula(f"which x. {p}(x)") for p in "pq")
    closed = [none_but("a", "b")]
    check_conclusions([PA], [formula("p(a)")])
    check_complete(question, [A, B], closed)
    check_exact([COUNTED], closed)
    for refused in (
        lambda: check_conclusions([PA], [formula("p(b)")]),
        lambda: check_complete(question, [A], closed),
        lambda: check_complete(other, [A, B], closed),
        lambda: check_complete(question, [A, B], []),
        lambda: check_exact([COUNTED], [none_but("a", "b", "c")]),
    ):
        with pytest.raises(InvalidProof):
            refused()
