"""Finding the article, and the sentence in it, for questions as people type them."""

from types import SimpleNamespace

import pytest

import nelsp
from nelsp.executive.study import agenda, crawler, loop

FILLER = "".join(f"\n\nThe winter of {1900 + n} was cold." for n in range(12))
ARTICLES = {
    "Maren Holt": f"Maren Holt is a painter.{FILLER}\n\nHolt was born in Avelby.",
    "Maren Holt Gallery": "The Maren Holt Gallery is a museum. It opened in Dornhithe.",
    "The Lights of an Old Town": "The Lights of an Old Town is a novel written by Paul Dorn.",
    "Town": "A town is a settlement.",
    "Orvane": f"Orvane is a company.{FILLER}\n\nIt was created by Ada Penrose.",
}


def best(answer):
    return str(answer.values[0] if answer.values else answer.likely[0][0])


@pytest.mark.parametrize(
    ("question", "title", "expected"),
    [
        ("where was maren holt born", "Maren Holt", "Avelby"),
        ("Where was Maren K. Holt born?", "Maren Holt", "Avelby"),
        ("Who wrote The Lights of an Old Town?", "The Lights of an Old Town", "Paul Dorn"),
        ("Who founded Orvane?", "Orvane", "Ada Penrose"),
    ],
)
def test_the_article_and_the_sentence_are_found(encyclopedia, question, title, expected):
    with nelsp.KnowledgeBase() as kb:
        report = kb.study([question], encyclopedia(ARTICLES), depth=1)
    assert report.trail[0].title == title
    assert best(report.answers[question]) == expected
    assert sum(visit.sentences for visit in report.trail) < 10


def test_every_question_has_its_own_article_read_before_any_search(encyclopedia):
    articles = ARTICLES | {"Avelby": "Avelby is a town. Orvane owns a mill in it."}
    with nelsp.KnowledgeBase() as kb:
        questions = ["What does Orvane own?", "Is Maren Holt a singer?"]
        titles = [visit.title for visit in kb.study(questions, encyclopedia(articles)).trail]
    assert titles.index("Maren Holt") < titles.index("Avelby")


def test_slow_first_answers_leave_time_to_read(encyclopedia, monkeypatch):
    """A clock of its own, on which each answer takes ten of the sixty seconds."""
    clock, ask = SimpleNamespace(now=0.0), agenda.answering.ask

    def slow(*arguments):
        clock.now += 10
        return ask(*arguments)

    monkeypatch.setattr(agenda, "answering", SimpleNamespace(ask=slow))
    for module in (agenda, crawler, loop):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: clock.now))
    questions = ["Who founded Orvane?", "Is Orvane a bank?", "Is Maren Holt a singer?"]
    with nelsp.KnowledgeBase() as kb:
        report = kb.study(questions, encyclopedia(ARTICLES), minutes=1)
    assert report.trail
    assert (report.ending, report.seconds) == ("time", 60)


@pytest.mark.parametrize("size", ["548 people (1999)", "5,000 inhabitants", "about 900 people"])
def test_a_town_is_not_in_its_people(encyclopedia, size):
    source = encyclopedia({"Kell": f"Kell is a commune of {size}. Kell is a town of Ulm."})
    with nelsp.KnowledgeBase() as kb:
        kb.read_all(source, jobs=1)
        assert str(kb.ask("Where is Kell located?")) == "Ulm"
        assert kb.query("exists x. in('Kell', x) & (person(x) | inhabitant(x))").status == "unknown"


def test_a_question_is_opened_again_if_later_reading_takes_its_assumption_away(encyclopedia):
    articles = {
        "Ada Holt": "Ada Holt is a painter. She was born in Porto.",
        "Orvane": f"Orvane is a company.{FILLER}\n\nOrvane owns Porto, a town in Vell.",
        "Tolm": "Tolm is a country. Ada Holt was born in Tolm.",
    }
    questions = ["In which country was Ada Holt born?", "Does Orvane own Porto?"]
    for asked, expected in ((questions[:1], "Portugal"), (questions, "Tolm")):
        with nelsp.KnowledgeBase() as kb:
            assert str(kb.study(asked, encyclopedia(articles)).answers[questions[0]]) == expected
