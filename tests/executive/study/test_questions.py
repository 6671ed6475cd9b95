from itertools import pairwise
from pathlib import Path

import pytest

import nelsp
from nelsp.errors import InputError

EXAMPLES = Path(__file__).parents[3] / "examples"
LAND = {
    "Vell": "Vell is a state.\n\nFarmers grow oats.\n\nVell borders Orm and the Senn.",
    "Orm": "Orm is a state.\n\nThe capital is Avel.",
    "Senn": "The Senn is a river.",
    "Tarn": "Tarn is a state.\n\nTarn adjoins Vell.",
    "Avel": "Avel is a city.",
    "Isk": "Isk is a state.",
}
CHAIN = {
    "Wug": "A wug is a dax.",
    "Dax": "A dax is a blicket.",
    "Blicket": "A blicket is a toma.",
    "Toma": "A toma is an animal.",
}


@pytest.fixture
def kb():
    with nelsp.KnowledgeBase() as kb:
        yield kb


def values(answer):
    return {str(value) for value in answer.values}


def titles(report):
    return [visit.title for visit in report.trail]


def test_the_example(kb):
    questions = (EXAMPLES / "questions.txt").read_text("utf-8").splitlines()
    report = kb.study(questions, EXAMPLES / "encyclopedia")
    assert [values(a) or a.status for a in report.answers.values()] == [
        {"Maren Holt"},
        {"Maren Holt"},
        {"Arlen", "Esk", "Norrow"},
        {"Frosthithe"},
        {"Veldara"},
        "yes",
        "no",
        {"Senn"},
        "unknown",
    ]
    assert report.answers[questions[7]].choice == "b"
    [conflict] = report.conflicts
    assert (conflict.source, conflict.contradicts[0].source) == ("Orm Ferry", "Calder")
    assert report.ending == "exhausted"


def test_a_list_is_completed_from_other_articles_and_nothing_else_is_read(kb, encyclopedia):
    question = "Which states border Vell?"
    report = kb.study([question], encyclopedia(LAND))
    assert values(kb.ask(question)) == values(report.answers[question]) == {"Orm", "Tarn"}
    assert [(visit.title, visit.purpose, visit.origin) for visit in report.trail] == [
        ("Vell", "define", None),
        ("Orm", "define", "Vell"),
        ("Senn", "define", "Vell"),
        ("Vell", "consult", None),
        ("Tarn", "search", None),
    ]
    assert kb.ask("Do some farmers grow oats?").status == "unknown"
    assert report.ending == "answered"


def test_an_answer_two_steps_away(kb, encyclopedia):
    question = "What is the capital of a state that borders Vell?"
    assert values(kb.study([question], encyclopedia(LAND)).answers[question]) == {"Avel"}


def test_nothing_is_read_for_what_is_known(kb, encyclopedia):
    kb.read("Orm is a state.")
    assert kb.study("Is Orm a state?", encyclopedia(LAND)).trail == ()


@pytest.mark.parametrize(("depth", "status", "read"), [(2, "unknown", 3), (3, "yes", 4)])
def test_definitions_are_followed_to_the_depth_limit(kb, encyclopedia, depth, status, read):
    report = kb.study(["Is a wug an animal?"], encyclopedia(CHAIN), depth=depth)
    assert report.answers["Is a wug an animal?"].status == status
    assert set(titles(report)) == set(list(CHAIN)[:read])


def test_circular_definitions_end(kb, encyclopedia):
    source = encyclopedia({"Wug": "A wug is a dax.", "Dax": "A dax is a wug."})
    report = kb.study(["Is a wug an animal?"], source, depth=50)
    assert (sorted(titles(report)), report.ending) == (["Dax", "Wug"], "exhausted")


def test_what_the_theory_says_of_a_name_is_looked_up(kb, encyclopedia):
    kb.read("Pip is a toma.")
    assert kb.study(["Is Pip an animal?"], encyclopedia(CHAIN)).answered == 1


def test_a_question_in_lower_case(kb, encyclopedia):
    question = "what is the capital of orm?"
    assert values(kb.study([question], encyclopedia(LAND)).answers[question]) == {"Avel"}


def test_of_several_senses_the_one_that_mentions_the_article_is_read(kb, encyclopedia):
    source = encyclopedia(
        {
            "Orm": "Orm is a state. Its capital is Avel.",
            "Avel": "Avel is a river. It is long and slow.",
            "Avel, Orm": "Avel is a city in Orm.",
        }
    )
    assert titles(kb.study(["What is the capital of Orm?"], source))[1] == "Avel, Orm"


def test_questions_that_cannot_be_helped_do_not_stop_the_others(kb, encyclopedia):
    questions = ["of of of?", "Is Zed a state?", "?", "Is Isk a state?", " "]
    report = kb.study(questions, encyclopedia(LAND))
    assert [a.status for a in report.answers.values()] == ["unparsed", "unknown", "unparsed", "yes"]


def test_studying_again_adds_nothing_until_an_article_changes(kb, encyclopedia):
    question = "What is the capital of Orm?"
    first = kb.study([question], encyclopedia(LAND))
    again = kb.study([question], encyclopedia(LAND))
    assert again.trail == first.trail and again.resumed_at == len(first.trail)
    changed = encyclopedia(LAND | {"Orm": "Orm is a state.\n\nThe capital is Dunholt."})
    report = kb.study([question], changed)
    assert values(report.answers[question]) == {"Dunholt"} and not report.conflicts


def test_an_article_never_replaces_another_source_of_its_name(kb, encyclopedia):
    kb.read("Ann sings.", source="Orm")
    kb.study(["Is Orm a state?"], encyclopedia(LAND))
    report = kb.study(["Is Orm wet?"], encyclopedia({"Orm": "Orm is wet."}, "other.jsonl"))
    assert report.answers["Is Orm wet?"].evidence[0].source == "Orm (3)"
    assert kb.ask("Ann sings.").status == kb.ask("Orm is a state.").status == "yes"


def test_breadth_first_reading(kb, encyclopedia):
    source = encyclopedia(LAND)
    report = kb.study([], source, titles=["tarn"], depth=2)
    depths = [(visit.title, visit.depth) for visit in report.trail]
    assert depths == [("Tarn", 0), ("Vell", 1), ("Orm", 2), ("Senn", 2)]
    assert kb.ask("Do some farmers grow oats?").status == "yes"
    assert titles(kb.study([], source, titles=["Tarn"]))[4:] == ["Avel"]


def test_with_no_time_nothing_is_read(kb, encyclopedia):
    report = kb.study(["Is Orm a state?"], encyclopedia(LAND), titles=["Orm"], minutes=0)
    assert (report.trail, report.ending, report.answered) == ((), "time", 0)


@pytest.mark.parametrize(
    ("questions", "options", "message"),
    [
        ([], {}, "nothing to study"),
        (["Is Orm wet?"], {"minutes": float("nan")}, "minutes must be"),
        (["Is Orm wet?"], {"depth": 0}, "depth must be"),
        ([None], {}, "expected text"),
        ([], {"titles": ["oats"]}, "no article 'oats'; these mention it: Vell"),
    ],
)
def test_bad_requests(kb, encyclopedia, questions, options, message):
    with pytest.raises(InputError, match=message):
        kb.study(questions, encyclopedia(LAND), **options)


@pytest.mark.slow
def test_the_example_of_the_paper(kb, shared_data, monkeypatch):
    monkeypatch.delenv("NELSP_CACHE")  # the index takes half a minute to build
    question = (
        "Which states border New Jersey? (a) New York and Pennsylvania, "
        "(b) Delaware and Maryland, or (c) New York, Pennsylvania, and Delaware"
    )
    answer = kb.study([question], shared_data / "simplewiki").answers[question]
    assert (values(answer), answer.choice) == ({"Delaware", "New York", "Pennsylvania"}, "c")


def test_a_kind_that_comes_after_the_first_sentence_is_found(kb, encyclopedia):
    source = encyclopedia(LAND | {"Orm": "Orm is wet.\n\nOats grow.\n\nIt is a state."})
    question = "Which states border Vell?"
    assert values(kb.study([question], source).answers[question]) == {"Orm", "Tarn"}


def test_a_sentence_without_a_cue_is_read_if_it_names_a_possible_answer(kb, encyclopedia):
    kb.tell("forall x y. face(x, y) -> border(x, y)")
    source = encyclopedia(LAND | {"Isk": "Isk is a state.\n\nOats grow.\n\nIsk faces Orm."})
    question = "Which state borders Isk?"
    assert values(kb.study([question], source).answers[question]) == {"Orm"}


def test_a_name_with_and_in_it(kb, encyclopedia):
    articles = {"Isk": "Isk borders Ash and Elm.", "Ash and Elm": "Ash and Elm is a state."}
    question = "Which states border Isk?"
    assert values(kb.study([question], encyclopedia(articles)).answers[question]) == {"Ash and Elm"}


@pytest.mark.parametrize(("teach", "unknown"), [(True, []), (False, ["wug"])])
def test_a_confident_definition_teaches_its_word(kb, encyclopedia, teach, unknown):
    kb.study(["Is a wug a bird?"], encyclopedia({"Wug": "A wug is a bird."}), teach=teach)
    assert [m.text for m in kb.ask("Is a wug a fish?").missing if m.kind == "word"] == unknown


def test_a_word_that_nothing_defines_is_learned_from_its_uses(kb, encyclopedia):
    names = [first + last for first in ("Bar", "Cor", "Dur", "Fen") for last in ("ok", "um", "ix")]
    pairs = list(pairwise(names))
    kb.read(" ".join(f"{one} is a state. {one} borders {other}." for one, other in pairs))
    kb.read(" ".join(f"{one} flunts {other}." for one, other in pairs[1:]))
    report = kb.study(["Does Barok flunt Barum?"], encyclopedia(LAND))
    assert ([meaning.concept for meaning in report.meanings], report.answered) == (["border"], 1)


def test_induction_gives_an_open_question_a_probability(kb, encyclopedia):
    report = kb.study(["Does Orm border Tarn?"], encyclopedia(LAND), induce=True, depth=1)
    [answer] = report.answers.values()
    assert answer.status == "unknown" and 0 <= answer.probability < 1
