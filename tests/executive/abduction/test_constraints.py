"""A likely answer is of the sort that is asked for, and a likely claim keeps its roles."""

import pytest

import nelsp

STRIKE = "The weavers of Stannick went on strike after the owner cut their wages."
LEASE = "The Landlord maintains the roof, and the Tenant maintains the shopfront."


def ask(text, question):
    with nelsp.KnowledgeBase() as kb:
        kb.read(text)
        return kb.ask(question)


@pytest.mark.parametrize(
    ("text", "question"),
    [
        (STRIKE, "How many weavers went on strike?"),
        (STRIKE, "In what year did the weavers go on strike?"),
        ("The edited images will be delivered within eight weeks.", "How many images will come?"),
        ("The deal added 210 trucks to the fleet.", "How many drivers did the deal add?"),
        ("A forklift struck a rack in the north aisle.", "How fast was the forklift going?"),
        ("Angus Baird, a shipowner, left money to the school.", "How much did Angus Baird leave?"),
    ],
)
def test_no_phrase_of_another_sort_is_likely(text, question):
    answer = ask(text, question)
    assert not answer.values
    assert not answer.likely


def test_a_name_of_the_question_is_not_its_answer():
    answer = ask("Beatrix Oduya will step down as chair.", "Who will succeed Beatrix Oduya?")
    assert "Beatrix Oduya" not in [str(value) for value, _ in answer.likely]


def test_a_figure_of_the_right_sort_stays_likely():
    answer = ask("The deal added 210 trucks to the fleet.", "How many lorries did the deal bring?")
    assert "210" in str(answer.likely[0][0])


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        (LEASE, "Does the Landlord maintain the shopfront?"),
        ("The bank has refunded its borrowers.", "Have all the borrowers been refunded in cash?"),
        ("Halvard sends drawings to Sefton.", "Does Sefton send drawings to Halvard?"),
    ],
)
def test_a_claim_that_mixes_roles_or_claims_more_has_no_probability(text, claim):
    answer = ask(text, claim)
    assert (str(answer.status), answer.probability) == ("unknown", None)


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Ann Holt was born in Leeds.", "Where did Ann Holt die?"),
        ("The strike began in 1984.", "When did the strike end?"),
    ],
)
def test_the_place_or_time_of_the_opposite_event_is_not_likely(text, question):
    assert not ask(text, question).likely


def test_the_time_of_a_sale_is_likely_for_the_purchase():
    answer = ask("Acme sold the mill to Dorn in 1990.", "When did Dorn buy the old mill?")
    assert str(answer.likely[0][0]) == "1990"


def test_the_subject_of_an_article_is_not_likely_its_own_partner(encyclopedia):
    source = encyclopedia({"Ann Holt": "Ann Holt (born Anna Marie Holtz) is an English poet."})
    with nelsp.KnowledgeBase() as kb:
        kb.study([], source, titles=["Ann Holt"], depth=1)
        likely = kb.ask("Who is Ann Holt married to?").likely
    assert not any("Holtz" in str(value) for value, _ in likely)
