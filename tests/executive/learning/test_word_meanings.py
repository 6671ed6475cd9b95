"""Learning a word by reading, over a made-up grid of provinces."""

import random
from itertools import product

import pytest

from nelsp import KnowledgeBase

NAMES = {
    (row, column): start + end
    for row, start in enumerate(["Al", "Bor", "Cas", "Dun", "Esk"])
    for column, end in enumerate(["mark", "shire", "vale", "wick", "holm"])
}
PAIRS = [(a, b) for a, b in product(NAMES, repeat=2) if a < b]
NEAR = [(NAMES[a], NAMES[b]) for a, b in PAIRS if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
FAR = sorted({(NAMES[a], NAMES[b]) for a, b in PAIRS} - set(NEAR))
ATLAS = " ".join(f"{name} is a province." for name in NAMES.values())
QUESTION = "Which provinces flunt Eskholm?"


def said(verb, pairs, size=None):
    """No sample speaks of the province that the question is about."""
    if size:
        pairs = random.Random(0).sample([pair for pair in pairs if "Eskholm" not in pair], size)
    return " ".join(f"{a} {verb} {b}." for a, b in pairs)


def reader(path=None):
    kb = KnowledgeBase(path)
    kb.read(f"{ATLAS} {said('borders', NEAR)}", source="atlas")
    return kb


@pytest.fixture
def kb():
    with reader() as base:
        yield base


def test_a_learned_meaning_is_stored_and_is_an_assumption_of_proofs(tmp_path):
    with reader(tmp_path / "kb") as kb:
        kb.read(said("flunts", NEAR, 10), source="notes")
        assert kb.ask(QUESTION).status == "unknown"
        [meaning] = kb.infer_meanings()
        assert kb.infer_meanings(["Flunts"]) == (meaning,)
        assert kb.infer_meanings(["flank"]) == ()
    assert (meaning.word, meaning.concept, meaning.reversed) == ("flunt", "border", False)
    assert [s.source for s in meaning.evidence] == ["atlas"] * 10 + ["notes"] * 10
    with KnowledgeBase(tmp_path / "kb") as kb:
        answer = kb.ask(QUESTION)
        assert sorted(map(str, answer.values)) == ["Dunholm", "Eskwick"]
        assert answer.assumptions == (
            f'"flunt" means border (probability {meaning.probability:.2f})',
        )
        assert kb.ask("Which provinces border Eskholm?").assumptions == ()


def test_a_learned_word_teaches_new_facts(kb):
    kb.read(f"{said('flunts', NEAR, 10)} Farland flunts Almark. Noland flunts Almark.")
    [meaning] = kb.infer_meanings()
    answer = kb.ask("Does Farland border Almark?")
    assert (answer.status, answer.assumptions) == ("yes", (str(meaning),))


@pytest.mark.parametrize("text", [said("flunts", NEAR, 4), said("flunts", FAR, 10)], ids=len)
def test_few_or_false_sentences_teach_nothing(kb, text):
    kb.read(text)
    assert kb.infer_meanings() == ()
    assert kb.ask(QUESTION).status == "unknown"


def test_a_defined_word_is_left_alone(kb):
    kb.tell("forall x y. flunt(x, y) -> touch(x, y)")
    kb.read(said("flunts", NEAR, 10))
    assert kb.infer_meanings() == ()


def test_a_meaning_goes_with_its_grounds(kb):
    def learn():
        kb.read(said("flunts", NEAR, 10), source="notes")
        [meaning] = kb.infer_meanings()
        assert kb.ask(QUESTION).status == "found"
        return meaning

    learn()
    kb.forget("notes")
    assert kb.ask(QUESTION).status == "unknown"

    learn()
    kb.read(said("flunts", NEAR, 2), source="notes")
    assert kb.ask(QUESTION).status == "unknown"

    learn()
    kb.read(said("flunts", FAR, 5), source="slips")
    assert kb.infer_meanings() == ()
    assert kb.ask(QUESTION).status == "unknown"
    kb.forget("slips")

    kb.forget(learn().source)
    assert kb.ask(QUESTION).status == "unknown"

    learn()
    kb.forget("atlas")
    kb.read(f"{ATLAS} Dunholm borders Eskholm.")
    assert kb.ask(QUESTION).status == "unknown"


def test_study_learns_a_word_on_its_own(tmp_path):
    (tmp_path / "Eskholm.txt").write_text("Eskholm is a province. Eskholm borders Dunholm.")
    with KnowledgeBase() as kb:
        others = [pair for pair in NEAR if "Eskholm" not in pair]
        kb.read(f"{said('borders', others)} {said('flunts', NEAR, 10)} Dunholm is a province.")
        report = kb.study([QUESTION], tmp_path)
    [meaning], answer = report.meanings, report.answers[QUESTION]
    assert (meaning.word, meaning.concept) == ("flunt", "border")
    assert [str(value) for value in answer.values] == ["Dunholm"]
    assert answer.assumptions == (str(meaning),)
