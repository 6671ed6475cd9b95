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
