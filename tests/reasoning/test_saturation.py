"""The check of a long reading, against finite models and against Z3 on the whole theory."""

import os
import re
from random import Random

import pytest
from reasoning.finite_models import NAMES, Models, theory

from nelsp.logic.formula_reading import read_formula
from nelsp.reasoning.budget import Budget, OutOfBudget
from nelsp.reasoning.consistency import ConsistencyChecker
from nelsp.reasoning.solver import is_unsatisfiable
from nelsp.reasoning.statements.theory import Theory

SEEDS = range(*map(int, os.environ.get("NELSP_SEEDS", "0 4").split()))


class Reading:
    """Statements in which ann, bo and cy are named things."""

    def __init__(self):
        self.theory, self.texts = Theory(), {}
        self.checker = ConsistencyChecker(self.theory)
        self.checker.saturate()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.theory.close()

    def admit(self, text):
        self.texts[number := len(self.texts) + 1] = text
        finding = self.checker.admit(number, formula(text))
        assert self.checker.saturation
        return str(finding.status), [self.texts[n] for n in finding.conflict]

    def checked(self):
        return [self.texts[n] for n, _ in self.theory.checked() if n > 0]


def formula(text):
    return read_formula(re.sub(r"\b(ann|bo|cy)\b", lambda x: f"#{NAMES.index(x[0]) + 1}", text))


def statuses(*texts):
    with Reading() as reading:
        return [reading.admit(text)[0] for text in texts]


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_checked_has_a_model_and_a_conflict_has_none(seed):
    statements, settled = theory(Random(seed), 14, guarded=True), 0
    with Reading() as reading:
        for text in statements:
            status, conflict = reading.admit(text)
            settled += status != "undecided"
            assert Models().allow(*reading.checked()), (statements, text)
            assert not (conflict and Models().allow(statements[0], *conflict)), (statements, text)
    assert settled > len(statements) / 2


def unnamed_statement(random):
    """With things without names, unknown numbers, equations and events."""
    things = ["ann", "bo", "cy", "#?4", "#?5"]
    a, b, (p, q) = *random.sample(things, 2), random.sample(["red", "big", "old"], 2)
    n, value = random.choice([1, 2, 3]), random.choice(["1", "2", "#?6", "#?7"])
    return random.choice(
        [
            *[f"{p}({a})", f"~{p}({a})", f"near({a}, {b})", f"mass({a}, {value})"] * 2,
            f"~near({a}, {b})",
            f"#?{random.choice('45')} = {random.choice(things[:3])}",
            f"#?4 != {random.choice(things[:3])}",
            f"#?{random.choice('67')} {random.choice('<=>')} {n}",
            f"#?6 {random.choice('<>')} #?7",
            f"{p}({a}) | {q}({b})",
            "forall x y z. near(x, y) & near(x, z) -> y = z",
            "forall x v w. mass(x, v) & mass(x, w) -> v = w",
            f"forall x v. mass(x, v) & v + 1 > {n} -> {p}(x)",
            f"forall x. {p}(x) -> ~{q}(x)",
            f"forall x. {p}(x) -> exists y. near(x, y) & {q}(y)",
            f"exists y. {p}(y) & near({a}, y) & (forall z. near(z, y) -> ~{q}(z))",
            f"count{{x: {p}(x) & near(x, {a})}} {random.choice(['=', '<=', '>='])} {n}",
            f"count{{x: {p}(x)}} <= {n}",
            f"forall x. {p}(x) -> x = {a}",
            f"see({a}, {b})",
            f"forall e x. see.event(e) & arg1(e, x) -> {p}(x)",
        ]
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_things_without_names_agree_with_z3_on_the_whole_theory(seed):
    random, settled = Random(seed), 0
    with Reading() as reading:
        for text in (unnamed_statement(random) for _ in range(16)):
            status, conflict = reading.admit(text)
            held = [x for n, x in reading.theory.checked() if n < 0 or not conflict]
            try:
                is_absurd = is_unsatisfiable([*held, *map(formula, conflict)], Budget())
            except OutOfBudget:
                continue
            settled += status != "undecided"
            assert is_absurd == bool(conflict), (reading.texts, conflict)
    assert settled > 8


@pytest.mark.parametrize(
    "texts",
    [
        ["red(ann) | big(ann)", "~red(ann)", "red(bo)", "~big(ann)"],
        ["red(ann) | big(ann)", "~red(ann)", "red(ann)"],
        ["forall x y. hub(x) & hub(y) -> x = y", "hub(#?4) & hub(bo)", "~red(#?4)", "red(bo)"],
        ["#?4 > 5", "#?4 < #?5", "#?5 < 3"],
        ["count{x: red(x)} = 2", "red(ann)", "red(bo)", "red(cy)"],
        ["see(ann, bo)", "~red(ann)", "forall e x. see.event(e) & arg1(e, x) -> red(x)"],
        ["count{x: red(x) & x = ann} = 2"],
        ["sing(ann)", "can.content(bo, that{x: sing(x)})", "~can.content(ann, that{x: sing(x)})"],
        ["red(ann)", "~red(bo)", "ann = bo"],
        ["forall x. red(x) -> ~big(x)", "generally x. red(x) -> big(x)"],
        ["generally x. red(x) -> ~big(x)", "generally y. red(y) -> big(y)"],
    ],
)
def test_the_last_statement_is_a_conflict(texts):
    assert statuses(*texts) == ["consistent"] * (len(texts) - 1) + ["inconsistent"]


def test_a_statement_about_all_things_whatever_is_unchecked_and_spoils_no_other():
    assert statuses("forall x. red(x) | big(x)", "red(ann)", "~red(ann)") == [
        "undecided",
        "consistent",
        "inconsistent",
    ]


def test_a_reading_that_resumes_takes_in_all_that_was_checked():
    can = "can.content({}, that{{y: true}})".format
    with Reading() as reading:
        reading.admit(f"generally x. red(x) -> ~{can('x')}")
        reading.admit(f"{can('ann')} & red(bo)")
        assert reading.admit(f"~{can('bo')}")[0] == "undecided"
        reading.checker.stop_saturating()
        reading.checker.saturate()
        assert reading.admit("~red(bo)")[0] == "inconsistent"


def test_a_count_that_may_have_too_many_members_becomes_unchecked_in_their_place():
    with Reading() as reading:
        for text in ("count{x: red(x) & ~big(x)} = 1", "red(ann)", "red(bo)", "red(cy)"):
            assert reading.admit(text)[0] == "consistent"
        assert reading.theory.doubted == [1]
        assert reading.admit("count{y: red(y) & ~big(y)} = 1")[0] == "undecided"


@pytest.mark.parametrize(
    "texts",
    [
        ("p(#?7) & #?7 = 10", "#?7 = 12"),
        ("p(#?7) & #?7 = 10", "#?7 = 10"),
        ("p(#?7) & (#?7 = 1 | #?7 = 2)", "#?7 = 3 | #?7 = 4"),
        ("p(#?7) & (#?7 = 1 | #?7 = 2)", "#?7 = 2 | #?7 = 4"),
        ("forall z. q(z) -> exists x y. r(z, x) & x = y & x = 1 & y = 2", "q(ann)"),
    ],
)
@pytest.mark.parametrize("saturates", [True, False])
def test_a_thing_without_a_name_is_only_one_number(texts, saturates):
    formulas, held = list(map(formula, texts)), Theory()
    checker = ConsistencyChecker(held)
    if saturates:
        checker.saturate()
    findings = [checker.admit(number, one) for number, one in enumerate(formulas, 1)]
    held.close()
    assert bool(findings[-1].conflict) == is_unsatisfiable(formulas, Budget())
