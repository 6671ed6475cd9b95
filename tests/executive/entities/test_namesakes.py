"""A place is not taken for its namesake in another region, in whatever order articles come."""

from itertools import permutations

import pytest

import nelsp

STATES = {"Ulm": "Ulm is a state in Vell.", "Orm": "Orm is a state in Vell."}


@pytest.fixture
def answers(encyclopedia):
    """The answers to a question, over every order of the articles that follow the states."""

    def ask(articles, question):
        source, found = encyclopedia(STATES | articles), set()
        for order in permutations(articles):
            with nelsp.KnowledgeBase() as kb:
                for title in (*STATES, *order):
                    kb.study([], source, titles=[title], depth=1)
                found.add(str(kb.ask(question)))
        return found

    return ask


@pytest.mark.parametrize(
    "rival",
    [
        {"Kell County": "Kell County is a county in Ulm, Vell. Kell County is in Vell."},
        {"Kell County, Ulm": "Kell County is a county in Ulm."},
        {"Kell County, Ulm": "Kell County is a county in Vell."},
        {"Esk": "Esk is a town in Kell County in the state of Ulm."},
    ],
)
@pytest.mark.parametrize(
    "town",
    [
        {"Bo": "Bo is a town in Kell County, Orm."},
        {"Bo": "Bo is a town in Kell County, Orm, Vell."},
        {"Bo": "Bo is a town in Kell County in the state of Orm."},
        {"Bo": "Bo is a town in Orm. It is the county seat of Kell County."},
    ],
)
def test_a_county_gains_no_town_of_another_state(answers, rival, town):
    assert answers(rival | town, "In which state is Bo?") == {"Orm"}


def test_a_title_alone_tells_two_counties_apart(answers):
    articles = {
        "Kell County, Ulm": "Kell County is a county in Ulm.",
        "Bo, Orm": "Bo is a town. It is in Kell County.",
    }
    assert answers(articles, "Is Bo in Kell County?") == {"yes"}
    assert answers(articles, "Is Bo in Ulm?") == {"unknown"}


def test_a_county_keeps_the_towns_of_its_state(answers):
    articles = {
        "Kell County, Ulm": "Kell County is a county in Ulm. It borders Orm.",
        "Bo": "Bo is a town in Ulm. It is the county seat of Kell County.",
    }
    assert answers(articles, "Is Bo in a county that borders Orm?") == {"yes"}
    assert answers(articles, "Name the counties.") == {"Kell County"}


@pytest.mark.parametrize(
    "namesake",
    [
        {"Ulm, Orm": "Ulm is a town in Orm."},
        {"Ulm River": "The Ulm River is a river in Orm."},
        {"Ulm (disambiguation)": "Ulm is a town in Orm."},
        {"Esk County": "Esk County is a county in Orm. Its county seat is Ulm."},
    ],
)
def test_a_state_comes_before_what_is_named_after_it(answers, namesake):
    town = {"Bo": "Bo is a town in Kell County, Ulm."}
    assert answers(namesake | town, "In which state is Bo?") == {"Ulm"}


EMPERORS = {
    "Orvan": "Orvan Belmonte (15 August 1769 – 5 May 1821) was the emperor of Vell.",
    "Orvan II": "Orvan II (20 March 1811 – 22 July 1832) was the son of Orvan. He was a duke.",
}


def test_a_ruler_is_not_the_second_of_his_name(answers):
    assert answers(EMPERORS, "When did Orvan die?") == {"5 May 1821"}
    assert answers(EMPERORS, "When did Orvan II die?") == {"22 July 1832"}


def test_a_date_of_birth_tells_two_people_apart(answers):
    articles = {
        "Ann Holt": "Ann Holt (born 1950) is a painter.",
        "Kell Quartet": "The Kell Quartet is a band. Ann Holt (born 1982) is a singer.",
    }
    assert answers(articles, "Is Ann Holt a painter?") == {"yes"}
    assert answers(articles, "Which painters are singers?") == {"unknown"}


def test_two_dates_of_one_person_in_a_document_conflict():
    with nelsp.KnowledgeBase() as kb:
        assert kb.read("Ann Holt was born in 1950. Ann Holt was born in 1982.").conflicts


def test_a_city_is_not_the_river_of_its_name(answers):
    articles = {
        "Esk River": "The Esk River is a river in Ulm. The Esk is 300 km long.",
        "Esk": "Esk is the capital of Vell. It is on the Esk River.",
    }
    assert answers(articles, "What is the capital of Vell?") == {"Esk"}
    assert answers(articles, "Is the capital of Vell a river?") == {"no"}


def test_a_theory_declares_what_tells_namesakes_apart(tmp_path):
    text = "Holt is a surgeon in Ulm. Ulm is a ward. Orm is a ward. Holt is a surgeon in Orm."
    (theory := tmp_path / "staff.theory").write_text(
        "kind surgeon ward\nnamesakes place: in\nnamesakes local: surgeon\n"
    )
    for theories, expected in (([], "Holt"), ([theory], "unknown")):
        with nelsp.KnowledgeBase(theories=theories) as kb:
            kb.read(text)
            assert str(kb.ask("Which surgeon is in Ulm and in Orm?")) == expected


@pytest.mark.parametrize("course", ["flows through", "is in"])
def test_an_island_is_not_in_every_country_of_its_river(course):
    with nelsp.KnowledgeBase() as kb:
        kb.read(
            f"The Esk is a river. It {course} Ulm and Orm. Ulm is a country. Orm is a country."
            " Bo is an island in the Esk. Kell is an island in Orm."
        )
        assert str(kb.ask("Which islands are in Orm?")) == "Kell"
        assert kb.ask("Is Bo in Ulm?").status == "unknown"
        assert kb.ask("Which islands are in Ulm?").status == "unknown"
        assert str(kb.ask("Which islands are in a country that the Esk flows through?")) == "Kell"
        assert str(kb.ask("Which rivers are in Ulm?")) == "Esk"
        assert kb.ask("Is the Esk in Orm?").status == "yes"


def test_a_text_that_also_names_a_wider_region_speaks_of_one_city():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Kell is the capital of Nepal. Kell is a city in South Asia. Kell has a zoo.")
        answer = kb.ask("Does the capital of Nepal have a zoo?")
        assert answer.status == "yes" and not kb.ask("Is Kell the capital of Nepal?").alternatives


def test_a_claim_is_not_denied_for_being_false_of_a_namesake():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Kell is the capital of Ohio. Kell is a city in Texas. Kell, Texas has a zoo.")
        answer = kb.ask("Is Kell the capital of Ohio?")
        assert answer.status == "yes" and [other.status for other in answer.alternatives] == ["no"]
