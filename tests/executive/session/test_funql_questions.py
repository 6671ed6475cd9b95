"""Questions in a made-up language, answered over a small atlas through a transducer."""

import json

import pytest

from nelsp import KnowledgeBase, evaluate
from nelsp.grounding.transducer import Example, Name, save_transducer, train_transducer

STATES = ("aria", "borea", "cymry", "delos", "elis")
ATLAS = """
state('aria', 'ar', 'newton', 900000, 300, 1, 'a', 'b', 'c', 'd').
state('borea', 'bo', 'port', 400000, 800, 2, 'a', 'b', 'c', 'd').
state('cymry', 'cy', 'hill', 400000, 100, 3, 'a', 'b', 'c', 'd').
state('delos', 'de', 'quay', 1000, 50, 4, 'a', 'b', 'c', 'd').
border('aria', 'ar', ['borea']).
border('borea', 'bo', ['aria', 'cymry']).
border('cymry', 'cy', ['borea']).
"""
FRAMES = {
    "kio landoj tuŝas {}": "state(next_to_2({}))",
    "kio landoj ne tuŝas {}": "exclude(state(all), next_to_2({}))",
    "kiom landoj tuŝas {}": "count(state(next_to_2({})))",
    "kio ĉefurbo de {}": "capital_1({})",
    "kiom homoj en {}": "population_1({})",
}


def example(frame, state):
    return Example.of(frame.format(state), f"answer({FRAMES[frame]})".format(f"stateid('{state}')"))


@pytest.fixture(scope="module")
def model():
    examples = [example(frame, state) for frame in FRAMES for state in STATES]
    examples += [Example.of("kio landoj", "answer(state(all))")] * 3
    return train_transducer(examples, names=[Name.of("Boreio", "stateid('borea')")]).model


@pytest.fixture(scope="module")
def folder(model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("transducer")
    (folder / "atlas.pl").write_text(ATLAS)
    save_transducer(model, folder / "model.json")
    return folder


@pytest.fixture(scope="module")
def kb(folder):
    with KnowledgeBase(folder / "kb") as made_without_a_model:
        made_without_a_model.load(folder / "atlas.pl")
    with KnowledgeBase(folder / "kb", model=folder / "model.json") as base:
        yield base


def test_an_answer_has_a_proof_that_cites_the_tables(kb):
    answer = kb.ask("Kio landoj tuŝas Boreio?")
    assert sorted(map(str, answer.values)) == ["aria", "cymry"]
    assert answer.reading == "answer(state(next_to_2(stateid('borea'))))"
    assert (len(answer.proofs), answer.assumptions) == (2, ())
    assert "border('aria', 'ar', ['borea'])." in [sentence.text for sentence in answer.evidence]


def test_guesses_about_words_are_assumptions(kb):
    answer = kb.ask("Kiom homojn nun en Aria?")
    assert str(answer) == "900000"
    assert answer.assumptions == (
        'The unknown word "nun" adds nothing.',
        '"homojn" stands for "homoj".',
    )


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("Kio landoj tuŝas Narnia?", "may name"),
        ("Kio vera nuna ĉefurbo de Aria?", "enough of its words"),
        ("Kio Delos tuŝas Aria?", "leaves out"),
        ("Quite other words", "no meaning"),
        ("kio " * 51, "limit is 50"),
    ],
    ids=lambda text: text[:12],
)
def test_a_doubtful_question_gets_no_answer(kb, question, reason):
    answer = kb.ask(question)
    assert (answer.status, answer.values) == ("unparsed", ())
    assert reason in answer.missing[-1].text


def test_nothing_is_counted_for_a_name_that_the_facts_lack(kb):
    answer = kb.ask("Kiom landoj tuŝas Elis?")
    assert (answer.status, [str(name) for name in answer.missing]) == ("unknown", ["elis"])


@pytest.mark.parametrize(
    ("frame", "said", "meant", "right"),
    [
        ("kio landoj tuŝas {}", "delos", "delos", 1),
        ("kio landoj tuŝas {}", "aria", "cymry", 1),
        ("kio landoj tuŝas {}", "aria", "borea", 0),
        ("kio landoj tuŝas {}", "delos", "elis", 0),
        ("kiom landoj tuŝas {}", "elis", "delos", 0),
    ],
)
def test_answers_agree_unless_they_are_empty(folder, frame, said, meant, right):
    pairs = folder / "pairs.jsonl"
    line = {"sentence": frame.format(said), "meaning": str(example(frame, meant).term)}
    pairs.write_text(json.dumps(line))
    score = evaluate(pairs, model=folder / "model.json", theory=folder / "atlas.pl")
    assert score.recall == 100 * right
