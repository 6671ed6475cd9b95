"""`read`, `study` and `read_all` all parse with the knowledge base's model and lessons."""

import json

import pytest

import nelsp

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
