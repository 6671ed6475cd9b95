"""Likely answers, through the public API."""

from dataclasses import replace

import pytest

import nelsp
from nelsp.executive.abduction import retrieval
from nelsp.executive.abduction.alignment import Alignment, Passage
from nelsp.executive.abduction.graphs import MAX_WORDS, graph_of
from nelsp.executive.abduction.hypotheses import problem_for
from nelsp.executive.abduction.questions import question_of
from nelsp.executive.results.flat_proofs import checked_proof
from nelsp.executive.results.types import Sentence
from nelsp.reasoning import verdicts
from nelsp.reasoning.checker import InvalidProof

TEXT = """Ada Penrose established Harlow Kilns in 1962. The firm shipped 4,000 ovens to Norway.
Tom Vey did not design the Stennet bridge. Harlow Kilns plans to open a factory in Portugal."""
QUESTION = "In which year did the engineer Ada Penrose start Harlow Kilns?"


@pytest.fixture(scope="module")
def kb():
    with nelsp.KnowledgeBase() as base:
        base.read(TEXT, source="notes")
        yield base


def likely(answer):
    return [str(value) for value, _ in answer.likely]


def test_a_likely_answer_stays_apart_from_proved_ones(kb):
    answer = kb.ask(QUESTION)
    assert (answer.status, answer.values, answer.proofs, bool(answer)) == ("unknown", (), (), False)
    assert likely(answer)[0] == "1962" and 0 < answer.probability == answer.likely[0][1] < 1
    explanation = answer.explanations[0]
    assert [s.text for s in explanation.evidence] == [
        "Ada Penrose established Harlow Kilns in 1962."
    ]
    assert "'engineer' holds too, though the sentence does not say so" in explanation.hypotheses
    assumed = [step.words for step in explanation.proof.steps if step.rule == "hypothesis"]
    assert assumed == list(explanation.hypotheses)
    assert answer.as_dict()["explanations"][0]["value"] == "1962"
    assert "Likely, but not proved: 1962" in answer._repr_html_()


def test_more_to_assume_is_less_likely(kb):
    near = kb.ask("Roughly how many large ovens did the firm ship to Norway?")
    far = kb.ask("How many large ovens did Corby Glass sell to Chile in 1990?")
    assert "4,000" in likely(near)[0] and (far.probability or 0) < 0.5 < near.probability


def test_an_unrelated_question_gets_nothing(kb):
    answer = kb.ask("What do penguins eat?")
    assert (answer.likely, answer.probability, answer.explanations) == ((), None, ())


def test_a_sentence_that_denies_it_gives_no_answer(kb):
    assert "Tom Vey" not in likely(kb.ask("Which architect designed the Stennet bridge?"))


def test_what_the_theory_refutes_is_no_hypothesis():
    question = "Which engineer founded Harlow Kilns?"
    with nelsp.KnowledgeBase() as kb:
        kb.read("Ada Penrose founded Harlow Kilns.")
        assert likely(kb.ask(question))[0] == "Ada Penrose"
        kb.read("Ada Penrose is not an engineer.")
        assert "Ada Penrose" not in likely(kb.ask(question))


def test_claims_get_a_probability_only_from_a_sentence_that_speaks_of_them(kb):
    with nelsp.KnowledgeBase() as other:
        other.read("Ada Penrose, a chemist, was born in Stennet. She visited Kell in 1962.")
        assert 0 < other.ask("Did Ada Penrose visit Kell in 1972?").probability < 0.5
        assert 0.5 < other.ask("Was Ada Penrose in Kell in 1962?").probability < 1
    for question in ("Did Harlow Kilns open a factory in Portugal?", "Did Tom Vey ship ovens?"):
        assert kb.ask(question).probability is None


def test_quoted_and_forgotten_sentences_give_no_answer():
    with nelsp.KnowledgeBase() as kb:
        kb.read("These claims are false:\n\n- Ada Penrose established Harlow Kilns in 1950.")
        assert not kb.ask(QUESTION).likely
        kb.read(TEXT, source="notes")
        assert likely(kb.ask(QUESTION))[0] == "1962"
        kb.forget("notes")
        assert not kb.ask(QUESTION).likely


def test_older_sentences_are_found_by_their_names(monkeypatch):
    monkeypatch.setattr(retrieval, "LATEST_SENTENCES", 2)
    with nelsp.KnowledgeBase() as kb:
        kb.read(TEXT)
        kb.read("Rex is a dog. Tib is a cat. Jay is a bird.")
        assert likely(kb.ask(QUESTION))[0] == "1962"


def test_each_hypothesis_is_needed():
    claim = question_of(graph_of("The engineer Ada purchased Corby."))
    passage = Passage(1, graph_of("Ada bought Corby."), frozenset(), 1.0)
    problem, cited = problem_for(Alignment(claim, passage)), Sentence("notes", 1, 1, 1, "")
    assert "'bought' here means 'purchased'" in str(checked_proof(problem, cited, "So."))
    for left_out in problem.hypotheses:
        fewer = tuple(h for h in problem.hypotheses if h != left_out)
        with pytest.raises(InvalidProof):
            checked_proof(problem._replace(hypotheses=fewer), cited, "So.")


@pytest.mark.parametrize(
    "question",
    [
        "",
        "?",
        "What?",
        "How many",
        "Which",
        "ovens",
        "Who (?",
        "Name a",
        "ovens " * (MAX_WORDS + 1),
    ],
)
def test_scraps_are_no_errors(kb, question):
    assert not kb.ask(question)


def test_only_yes_and_values_are_true():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Rex is a dog. Rex is not a cat. Nothing is a unicorn.")
        yes, found = kb.ask("Is Rex a dog?"), kb.query("dog(X)")
        assert yes and found and not replace(found, values=())
        assert not any(map(kb.ask, ("Is Rex a cat?", "Is Rex old?", "Of of of?")))


def test_several_sentences_are_for_verify(kb):
    answer = kb.ask("Ada Penrose established Harlow Kilns. Tom Vey sings.")
    assert answer.status == "unparsed" and "verify" in answer.missing[0].text


def test_a_disputed_rival_is_shown():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Tavia is a country. The capital of Tavia is Port Ellis.")
        assert not kb.ask("What is the capital of Tavia?").disputed
        assert kb.read("The capital of Tavia is Sandwick.").conflicts
        answer = kb.ask("What is the capital of Tavia?")
        assert str(answer) == "Port Ellis"
        assert [s.text for s in answer.disputed] == ["The capital of Tavia is Sandwick."]
        assert not kb.ask("Is Tavia a country?").disputed


def test_an_unknown_answer_points_to_what_was_skipped():
    with nelsp.KnowledgeBase() as kb:
        skipped = kb.read("Rex is a dog. Of of Tib purrs of of of.").skipped
        assert kb.ask("Does Tib purr?").unread == skipped != ()
        assert kb.ask("Does Rex bark?").unread == ()


def test_a_search_that_is_cut_off_stays_undecided_and_gets_likely_answers(monkeypatch):
    with nelsp.KnowledgeBase() as base:
        base.read(TEXT)
        monkeypatch.setattr(verdicts, "QUESTION_STEPS", 1)
        answer = base.ask("Who established Harlow Kilns?")
        assert (answer.status, answer.values) == ("undecided", ())
        assert likely(answer)[0] == "Ada Penrose"
