"""`read`, `study` and `read_all` share one pipeline, with the same model and lessons."""

import json
import sqlite3
from contextlib import closing

import pytest

import nelsp
from nelsp.executive.reading.drafting import Drafter

EXAMPLE = {
    "sentence": "Velmar abuts Kestria.",
    "meaning": 'b: type(border) arg1("Velmar") arg2("Kestria")',
}
TEXT = "Orlund is a country. Orlund abuts Tessin."
WAYS = {
    "read": lambda kb, source: kb.read(TEXT),
    "study": lambda kb, source: kb.study([], source, titles=["Orlund"]),
    "read_all": lambda kb, source: kb.read_all(source, jobs=1),
    "read_all in workers": lambda kb, source: kb.read_all(source, jobs=2),
}


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    (folder / "pairs.jsonl").write_text(json.dumps(EXAMPLE))
    nelsp.train(folder / "pairs.jsonl", folder / "model.json")
    return folder / "model.json"


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("knows", "status"), [("nothing", "unknown"), ("lesson", "yes"), ("model", "yes")]
)
def test_what_the_parser_has_learned_is_used(way, knows, status, model, encyclopedia):
    with nelsp.KnowledgeBase(model=model if knows == "model" else None) as kb:
        if knows == "lesson":
            kb.teach(*EXAMPLE.values())
        WAYS[way](kb, encyclopedia({"Orlund": TEXT}))
        assert kb.query("country('Orlund')").status == "yes"
        assert kb.query("border('Orlund', 'Tessin')").status == status


@pytest.mark.parametrize("way", ["study", "read_all"])
def test_a_quoted_sentence_is_no_fact(way, encyclopedia):
    text = 'Orlund is a country. Ann said: "Rex is a dog. Tom is a cat. Bo is a bird."'
    with nelsp.KnowledgeBase() as kb:
        WAYS[way](kb, encyclopedia({"Orlund": text}))
        assert [kb.query(q).status for q in ("country('Orlund')", "cat('Tom')")] == [
            "yes",
            "unknown",
        ]


def test_every_way_stores_the_same_statements(encyclopedia):
    text = (
        "Orlund is a country. It borders Tessin. The capital of Orlund is Ost.\n\n"
        "Every city in Orlund is old. Ost is not old. Ost is a city in Orlund."
    )
    source, exports = encyclopedia({"Orlund": text}), []
    for way in (
        lambda kb: kb.read(text),
        lambda kb: kb.study([], source, titles=["Orlund"]),
        lambda kb: kb.read_all(source, whole=True, jobs=1),
    ):
        with nelsp.KnowledgeBase() as kb:
            way(kb)
            assert kb.query("border('Orlund', 'Tessin')").status == "yes"
            assert len(kb.check().disputed) == 1
            exports.append(kb.export(to="fol"))
    assert len(set(exports)) == 1


ARTICLES = {
    "Orlund": "Orlund is a republic. The capital of Orlund is Ost. The nation has a king.",
    "Ulm": "Ulm is a state. It borders the United States. The USA is a country. It is large.",
    # The stored theory shows that the description means Ost, which no worker can know.
    "Ann Holt": "Ann Holt is a poet. She lives in Ost. She likes the capital of Orlund. She sings.",
    # The second sentence is refused, as it would make two known things one.
    "Kell": 'Kell is a town. Ulm is Orlund. It is old. Bo said: "Rex is a dog. Tom is a cat."',
}


@pytest.mark.parametrize("jobs", [1, 2])
def test_what_workers_draft_is_what_reading_in_turn_gives(jobs, encyclopedia):
    def readings(kb):
        return kb.export(to="fol"), [r.meaning for title in ARTICLES for r in kb.readings(title)]

    source = encyclopedia(ARTICLES)
    with nelsp.KnowledgeBase() as apart, nelsp.KnowledgeBase() as in_turn:
        assert apart.read_all(source, jobs=jobs).skipped
        for title in ARTICLES:
            in_turn.study([], source, titles=[title], depth=1, teach=False)
        assert readings(apart) == readings(in_turn)
        assert apart.ask("Does Ann Holt like Ost?").status == "yes"
        assert apart.ask("Does Orlund have a king?").status == "yes"


def test_the_file_learns_of_a_count_that_became_unchecked(encyclopedia, tmp_path):
    articles = {
        "Orlund": "Orlund is a country. There are 2 rivers in Orlund.",
        "Isk": "The Isk is a river in Orlund.",
        "Mure": "The Mure is a river in Orlund.",
        "Kell": "Kell is a town. A river in Orlund flows through Kell.",
    }
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb:
        assert not kb.read_all(encyclopedia(articles), jobs=1).disputed
    with closing(sqlite3.connect(tmp_path / "kb")) as file:
        unchecked = file.execute("SELECT text FROM sentences WHERE status = 'unchecked'").fetchall()
    assert unchecked == [("There are 2 rivers in Orlund.",)]


@pytest.mark.parametrize("way", ["read", "study", "read_all"])
def test_a_bug_that_one_sentence_meets_skips_only_that_sentence(way, encyclopedia, monkeypatch):
    draft = Drafter.draft

    def faulty(drafter, form, text, stored):
        return {}[text] if "country" in text else draft(drafter, form, text, stored)

    monkeypatch.setattr(Drafter, "draft", faulty)
    text = "Orlund is a country. Orlund borders Tessin."
    with nelsp.KnowledgeBase() as kb:
        kb.read(text) if way == "read" else WAYS[way](kb, encyclopedia({"Orlund": text}))
        assert kb.ask("Does Orlund border Tessin?").status == "yes"
        (skipped,) = kb.ask("Is Orlund a country?").unread
        assert "KeyError" in skipped.reason
