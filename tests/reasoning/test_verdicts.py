import pytest

import nelsp

RIVERS = """The Ald and the Mure are rivers in Kell. The Ald is 310 km long.
The Mure is 95 miles long. Lendry is a country. Tavia is a country."""
CLOSING = "There are 2 rivers in Kell."


@pytest.fixture
def kb():
    with nelsp.KnowledgeBase() as base:
        base.read(RIVERS)
        yield base


def test_a_closed_set_is_cited_in_place_of_an_assumption(kb):
    answer = kb.ask("What is the longest river in Kell?")
    assert not answer.complete and any("known" in text for text in answer.assumptions)
    kb.read(CLOSING)
    answer = kb.ask("What is the longest river in Kell?")
    assert str(answer) == "Ald" and answer.complete and not answer.assumptions
    assert CLOSING in [sentence.text for sentence in answer.evidence]


def test_open_goals_leave_out_mere_synonyms(kb):
    goals = [missing.text for missing in kb.ask("Does Lendry border Tavia?").missing]
    assert goals[0].startswith("border(") and not any("border." in goal for goal in goals)


def test_a_superlative_question_leaves_no_postulate_behind(kb):
    theory = kb._sessions._corpus.memory.theory
    kb.query("greatest{x v: river(x); length.of(v, x)}(X)")
    before = len(theory.formulas)
    assert str(kb.query("least{x v: river(x); length.of(v, x)}(X)")) == "Mure"
    assert len(theory.formulas) == before


def test_a_proof_shows_each_step_once(kb):
    kb.tell("p(a) & forall x. p(x) -> q(x) & r(x)")
    (proof,) = kb.query("q(a) & r(a)").proofs
    assert [step.rule for step in proof.steps].count("→E") == 1
