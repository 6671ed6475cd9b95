"""Only an exhausted search gives `unknown`, whichever reading of the question it is for."""

import pytest

import nelsp
from nelsp.reasoning import budget

TEXT = "Ann owns a mill. The mill is in Kell. Bo visited a town in Tolm."


@pytest.mark.parametrize(
    "question", ["Which mill did Bo visit in Kell?", "Who owns a town in Tolm?"]
)
def test_a_cut_off_in_a_later_reading_gives_undecided(question, monkeypatch):
    with nelsp.KnowledgeBase() as kb:
        kb.read(TEXT)
        with monkeypatch.context() as patch:
            patch.setattr(budget, "OTHER_READINGS_STEPS", 0)
            patch.setattr(budget, "LAST_READING_STEPS", 0)
            assert kb.ask(question).status == "undecided"
        assert kb.ask(question).status == "unknown"


def test_an_answer_stands_though_a_later_reading_is_cut_off(monkeypatch):
    monkeypatch.setattr(budget, "OTHER_READINGS_STEPS", 0)
    monkeypatch.setattr(budget, "LAST_READING_STEPS", 0)
    with nelsp.KnowledgeBase() as kb:
        kb.read(TEXT)
        assert str(kb.ask("Who owns a mill in Kell?")) == "Ann"
