"""An article gives rules about its own kind, and about no other."""

import pytest

import nelsp

ARTICLES = {
    "Kell Council": "Kell Council is a council. Members are elected. People go there to vote. "
    "Every seat is cushioned. All clerks of Kell Council are lawyers. Members do not smoke.",
    "Wren": "A wren is a bird. Wrens sing. They eat insects. Chicks are blind. Some wrens migrate.",
    "Ann Lee": "Ann Lee is a member. She is a person. She is a clerk of Kell Council.",
    "Pip": "Pip is a wren. Pip is a chick.",
    "Old Oak": "Old Oak is a seat.",
}
ANSWERS = {
    "Is Ann Lee elected?": "unknown",
    "Does Ann Lee smoke?": "unknown",
    "Is Old Oak cushioned?": "unknown",
    "Is Pip blind?": "unknown",
    "Does Pip migrate?": "unknown",
    "Is Ann Lee a lawyer?": "yes",
    "Does Pip sing?": "yes",
    "Does Pip eat insects?": "yes",
    "Is some member elected?": "yes",
}


def test_only_rules_about_the_topic_are_general(encyclopedia):
    with nelsp.KnowledgeBase() as kb:
        kb.read_all(encyclopedia(ARTICLES), jobs=1)
        assert {question: kb.ask(question).status for question in ANSWERS} == ANSWERS


@pytest.mark.parametrize("clause", ["that tourists visit", "which tourists often visit"])
def test_a_bare_plural_in_a_relative_clause_is_about_some_of_its_kind(clause):
    with nelsp.KnowledgeBase() as kb:
        kb.read(f"Kell is a park {clause}. Bo is a tourist.")
        assert kb.ask("Is Kell a park?").status == "yes"
        assert kb.ask("Does Bo visit Kell?").status == "unknown"


def test_what_an_article_says_with_only_is_no_rule_about_all_things(encyclopedia):
    articles = {
        "Leap year": "A leap year is a year. Only leap years have Leap Day.",
        "Kell": "Kell is a country. Kell has Leap Day.",
    }
    with nelsp.KnowledgeBase() as kb:
        kb.read_all(encyclopedia(articles), jobs=1)
        assert kb.ask("Does Kell have Leap Day?").status == "yes"
        assert kb.ask("Is Kell a leap year?").status == "unknown"


def test_an_articles_count_within_a_count_is_not_read_as_holding_of_each(encyclopedia):
    articles = {"Orm Union": "Orm Union is a union. It has 22 clubs that play in 21 other towns."}
    with nelsp.KnowledgeBase() as kb:
        kb.read_all(encyclopedia(articles), jobs=1)
        assert kb.ask("Does Orm Union have a club?").status == "yes"
        assert (
            kb.query("exists c. club(c) & count{t: town(t) & play.in(c, t)} >= 21").status != "yes"
        )
