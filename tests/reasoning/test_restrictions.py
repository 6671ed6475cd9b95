"""A search for names leaves out what rules only posit, and loses no name by that."""

from random import Random

import pytest

import nelsp
from nelsp.reasoning import denotation, verdicts

KINDS, NAMES = ["p", "q", "r"], ["ann", "bo", "cy", "di"]
RULES = (
    "{0}(x) -> {1}(x)",
    "{0}(x) -> in(x, {name})",
    "{0}(x) -> exists y. {1}(y) & in(x, y)",
    "{0}(x) -> exists y. {1}(y) & in(y, x)",
    "{0}(x) -> exists y. in(x, y) & in(y, {name})",
    "{0}(x) -> {1}({name})",
    "(exists y. {0}(y) & in(x, y)) -> {1}(x)",
)


@pytest.mark.parametrize("seed", range(12))
def test_the_values_are_the_names_that_get_a_yes(seed):
    random = Random(seed)
    with nelsp.KnowledgeBase(theories=()) as kb:
        kb.tell("forall x y z. in(x, y) & in(y, z) -> in(x, z)")
        for name in NAMES:
            kb.tell(random.choice((f"{random.choice(KINDS)}({name})", f"in({name}, ann)")))
        for rule in random.sample(RULES, 4):
            body = rule.format(*random.sample(KINDS, 2), name=random.choice(NAMES))
            kb.tell(f"{random.choice(('forall', 'generally'))} x. {body}")
        for claim in ("p(X)", "q(X)", *(f"in(X, {name})" for name in NAMES), "r(X) & in(X, ann)"):
            proved = [name for name in NAMES if kb.query(claim.replace("X", name))]
            assert [str(value) for value in kb.query(claim).values] == proved, claim


def test_a_name_is_found_by_way_of_a_thing_without_one():
    with nelsp.KnowledgeBase(theories=()) as kb:
        kb.tell("forall x y z. in(x, y) & in(y, z) -> in(x, z)")
        kb.tell("generally x. monk(x) -> exists y. cell(y) & in(x, y) & in(y, kell)")
        kb.tell("monk(bo)")
        assert [str(value) for value in kb.query("in(X, kell)").values] == ["bo"]


def test_the_oceans_that_whales_live_in_cost_nothing(tmp_path, monkeypatch):
    (tmp_path / "whales.pl").write_text("".join(f"whale(w{n}).\n" for n in range(3000)))
    with nelsp.KnowledgeBase(theories=()) as kb:
        kb.load(tmp_path / "whales.pl")
        kb.tell("generally x. whale(x) -> exists y. ocean(y) & live.in(x, y)")
        kb.tell("ocean(pacific)")
        monkeypatch.setattr(denotation, "FURTHER_STEPS", 0)
        monkeypatch.setattr(denotation, "UNDECIDED_STEPS", 100_000)
        answer = kb.query("ocean(X)")
        assert [str(value) for value in answer.values] == ["pacific"]


def test_a_row_that_fails_a_comparison_is_not_tried_by_cases(tmp_path, monkeypatch):
    (tmp_path / "pay.pl").write_text("".join(f"pay(e{n}, {n}).\n" for n in range(500)))
    with nelsp.KnowledgeBase(theories=()) as kb:
        kb.load(tmp_path / "pay.pl")
        kb.tell("pay(boss, 600) | pay(boss, 700)")
        monkeypatch.setattr(verdicts, "QUESTION_STEPS", 1_500_000)
        answer = kb.query("exists v. pay(X, v) & v > 498")
        assert (answer.status, [str(value) for value in answer.values]) == (
            "found",
            ["boss", "e499"],
        )


def test_a_formula_is_no_phrase_that_could_describe_a_value():
    with nelsp.KnowledgeBase(theories=()) as kb:
        kb.tell("house(mill) & forall x. house(x) -> exists y. roof(y) & on(y, x)")
        assert not kb.query("on(X, mill)").values
