"""What is kept from one question to the next never outlives a change."""

import nelsp
from nelsp.executive.answering import recent_answers
from nelsp.reasoning import solver


def test_an_answer_lasts_until_anyone_writes(tmp_path):
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb, nelsp.KnowledgeBase(tmp_path / "kb") as other:
        assert kb.query("dog(X)") is kb.query("dog(X)")
        kb.tell("dog('Rex')", source="first")
        assert str(kb.query("dog(X)")) == "Rex"
        other.tell("dog('Fido')")
        assert str(kb.query("dog(X)")) == "Fido, Rex"
        kb.forget("first")
        assert str(kb.query("dog(X)")) == "Fido"
        assert kb.ask("dog(X)").status != "found"


def test_an_undecided_question_is_tried_again(monkeypatch):
    with nelsp.KnowledgeBase(theories=()) as kb:
        kb.tell("(dog('Rex') | cat('Rex')) & forall x. dog(x) | cat(x) -> pet(x)")
        with monkeypatch.context() as patch:
            patch.setattr(solver, "SOLVER_STEPS", 1)
            assert kb.query("pet('Rex')").status == "undecided"
        assert kb.query("pet('Rex')").status == "yes"


def test_a_search_for_values_that_was_cut_short_is_tried_again(monkeypatch):
    with nelsp.KnowledgeBase(theories=()) as kb:
        kb.tell("dog('Fido') & (dog('Rex') | cat('Rex')) & forall x. dog(x) | cat(x) -> pet(x)")
        with monkeypatch.context() as patch:
            patch.setattr(solver, "SOLVER_STEPS", 1)
            answer = kb.query("pet(X)")
            assert (answer.status, *map(str, answer.values)) == ("undecided", "Fido")
        assert str(kb.query("pet(X)")) == "Fido, Rex"


def test_the_oldest_answers_make_room(monkeypatch):
    monkeypatch.setattr(recent_answers, "MAX_STEPS", 50)
    with nelsp.KnowledgeBase(theories=()) as kb:
        answers = [kb.query(f"dog(d{n})") for n in range(20)]
        assert kb.query("dog(d19)") is answers[19]
        assert kb.query("dog(d0)") is not answers[0]


def test_a_name_that_was_looked_up_gains_a_bearer():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Ohio is a state.")
        assert kb.query("river('Ohio')").status == "no"
        assert kb.query("city('Dayton')").status == "unknown"
        kb.read("The Ohio River is a river. Dayton is a city.")
        assert kb.query("river('Ohio')").status == "yes"
        assert kb.query("city('Dayton')").status == "yes"


def test_a_very_long_proof():
    with nelsp.KnowledgeBase(theories=(), logic="rules") as kb:
        kb.tell("step(0) & forall n. step(n) & n < 5000 -> step(n + 1)")
        (proof,) = kb.query("step(5000)").proofs
        assert len(proof.steps) > 20_000 and proof.conclusion == "step(5000)"
