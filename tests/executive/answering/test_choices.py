import pytest

import nelsp
from nelsp.executive.answering.choices import split_options

TEXT = """Vell is a state. Orm is a state. Tarn is a state. Isk is a state. Dunmark is a state.
Vell borders Orm. Vell borders Tarn. Vell borders Isk. The capital of Vell is Port Avel.
The Senn is a river. The length of the Senn is 2,000 km."""


@pytest.fixture(scope="module")
def kb():
    with nelsp.KnowledgeBase() as kb:
        assert not kb.read(TEXT).skipped
        kb.tell("state('Ash and Elm') & border('Ash and Elm', 'Dunmark')")
        yield kb


@pytest.mark.parametrize(
    "options",
    [
        " (a) Orm, (b) Isk, or (c) Orm, Tarn, and Isk",
        "\n(a) Orm\n(b) Isk\n(c) Orm, Tarn, and Isk\n",
        "\r\n  a) Orm\r\n  b) Isk\r\n  c) Orm, Tarn, and Isk.",
        " a. Orm; b. Isk or c. Orm, Tarn, and Isk?",
        " [a] Orm [b] Isk [c] Orm, Tarn, and Isk",
    ],
)
def test_options_as_people_lay_them_out(options):
    stem, found = split_options("Which states border Vell?" + options)
    assert stem == "Which states border Vell?"
    assert found == {"a": "Orm", "b": "Isk", "c": "Orm, Tarn, and Isk"}


@pytest.mark.parametrize(
    "question",
    ["Is Plan A. better than Plan B. today?", "Is vitamin (a) like vitamin (b)?", "Who? (a) Ann"],
)
def test_letters_within_a_question_are_no_options(question):
    assert split_options(question) == (question, {})


@pytest.mark.parametrize(
    ("question", "choice"),
    [
        ("Which states border Vell? (a) Orm and Tarn, (b) Dunmark, or (c) Orm, Tarn, and Isk", "c"),
        ("Which state borders Vell? (A) Dunmark (B) Isk", "B"),
        ("Which state borders Vell? (a) Orm (b) Isk", None),
        ("Which state borders Vell? (a) Orm (b) Isk (c) both", "c"),
        ("Which state borders Vell? (a) Dunmark (b) none of these", None),
        ("Which states border Dunmark? (a) Orm and Isk (b) Ash and Elm", "b"),
        ("What is the capital of Vell? 1. Orm 2. port avel", "2"),
        ("What is the capital of Orm? (a) Port Avel (b) Tarn", None),
        ("What is the length of the Senn? (a) 2,000 m (b) 2 million meters", "b"),
        ("Does Orm border Vell? (a) no (b) yes", "b"),
        ("Is the Senn a state? (a) True (b) False (c) Unknown", "b"),
        ("Does Orm border Isk? (a) True (b) False (c) Unknown", "c"),
        ("Does Orm border Isk? (a) yes (b) no", None),
    ],
)
def test_choice(kb, question, choice):
    assert kb.ask(question).choice == choice


def test_a_choice_by_elimination_says_so(kb):
    answer = kb.ask("Which states border Orm? (a) Isk and Tarn (b) Vell and Tarn")
    assert (answer.choice, [str(value) for value in answer.values]) == ("b", ["Vell"])
    assert answer.assumptions == ("One of the options lists all the values.",)


def test_two_options_that_could_both_be_whole_give_no_choice(kb):
    assert kb.ask("Which states border Orm? (a) Vell and Isk (b) Vell and Tarn").choice is None
