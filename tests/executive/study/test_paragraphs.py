"""Reading some paragraphs of an article must agree with reading all of it."""

from hypothesis import given
from hypothesis import strategies as st

import nelsp
from nelsp.executive.sources import Article
from nelsp.executive.study.passages import Passages
from nelsp.language.words.sentences import split_sentences

PIECES = ["Ann sings.", "It is wet", " ", "\n", "\n\n", "\n \n\n", "- ", "# Top", "“Łódź” is big."]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_paragraphs_keep_the_places_of_their_sentences(text):
    article = Passages(Article("T", text))
    placed = ((article.position(spot), article[spot]) for spot in article.spots())
    found = [(position, s.text, s.line, s.column) for position, s in placed]
    whole = enumerate(split_sentences(text), start=1)
    assert found == [(position, s.text, s.line, s.column) for position, s in whole]


def test_a_sentence_brings_the_start_of_its_paragraph_along(encyclopedia):
    text = "Vell is a state.\n\nOats grow.\n\nTarn is a state. It borders Orm. Ann sings."
    with nelsp.KnowledgeBase() as kb:
        kb.study(["Does Vell border Orm?"], encyclopedia({"Vell": text}))
        assert kb.ask("Does Vell border Orm?").status == "unknown"
        [cited] = kb.ask("Does Tarn border Orm?").evidence
        assert (cited.source, cited.position, cited.line, cited.column) == ("Vell", 4, 5, 18)
        assert kb.ask("Do oats grow?").status == kb.ask("Does Ann sing?").status == "unknown"


def test_they_finds_nothing_across_a_gap(encyclopedia):
    text = "Vell is a state. Ravens fly.\n\nOtters swim.\n\nThey eat fish in Vell."
    with nelsp.KnowledgeBase() as kb:
        report = kb.study(["What eats fish in Vell?"], encyclopedia({"Vell": text}))
        assert sum(visit.sentences for visit in report.trail) == 3
        assert kb.ask("Do ravens eat fish in Vell?").status == "unknown"


def test_a_later_visit_takes_up_the_thread_from_the_file(encyclopedia, tmp_path):
    text = "Vell is a state. Ann sings.\n\nTarn is wet. It borders Orm.\n\nThe capital is Avel."
    source, path = encyclopedia({"Vell": text}), tmp_path / "kb.nelsp"
    for question, status in [
        ("Is Vell wet?", "unknown"),
        ("Does Vell border Orm?", "unknown"),
        ("Is Avel the capital of Vell?", "yes"),
    ]:
        with nelsp.KnowledgeBase(path) as kb:
            report = kb.study([question], source)
            assert report.answers[question].status == status
            assert len(report.trail) > report.resumed_at
    with nelsp.KnowledgeBase(path) as kb:
        assert kb.ask("Does Tarn border Orm?").status == "yes"


def test_gaps_stay_when_an_article_is_taken_in_again(encyclopedia):
    text = "Vell is a state. Tarn is a state.\n\nOats grow.\n\nThe capital is Avel."
    with nelsp.KnowledgeBase() as kb:
        kb.read("Vell is a state. The capital of Vell is Dunholt.", source="notes")
        assert kb.study(["Is Avel a capital?"], encyclopedia({"Vell": text})).conflicts
        kb.forget("notes")
        answer = kb.ask("What is the capital of Vell?")
        assert (str(answer), answer.evidence[-1].position) == ("Avel", 4)
