"""Constructions of reports, contracts and biographies, each with what must not follow."""

from itertools import chain

import pytest

import nelsp

MAYOR = "In 1990 Ann Lee, the mayor of Kell, opened the bridge."
MAYOR_FIRST = "In 1990 the mayor of Kell, Ann Lee, opened the bridge."
STATUE = "Arnau ordered a statue of the engineer Marta Lisle, which was unveiled in 1961."
VISITORS = "Visitors to the Calder plant must sign in at the north gate."

CASES = {
    "a firm in a person's role": [
        (
            "Kestrow Energy is a subsidiary of Almar Holdings. It employed 410 people.",
            "Who employed 410 people?",
            "Kestrow Energy",
        ),
        (
            "Norvane is a leading exporter in Peru. It has 40 ships.",
            "What has 40 ships?",
            "Norvane",
        ),
        ("Zolt Marrec is a poet from Kell. It has a port.", "What has a port?", "Kell"),
    ],
    "a pronoun for a kind": [
        ("A wren is a small bird. It eats insects.", "What do wrens eat?", "insects"),
        ("Wrens are small birds. It eats insects.", "What do wrens eat?", "unknown"),
    ],
    "a post of its time": [
        (MAYOR, "Who is the mayor of Kell?", "unknown"),
        (MAYOR, "Who was the mayor of Kell?", "Ann Lee"),
        (MAYOR_FIRST, "Who is the mayor of Kell?", "unknown"),
        (MAYOR_FIRST, "Who opened the bridge?", "Ann Lee"),
        ("Ann Lee, the mayor of Kell, opened the bridge.", "Who is the mayor of Kell?", "Ann Lee"),
    ],
    "a person is no which": [
        (STATUE, "When was the statue of Marta Lisle unveiled?", "1961"),
        (STATUE, "When was Marta Lisle unveiled?", "unknown"),
    ],
    "the reason is that": [
        ("The key point is that Veyra has two moons.", "How many moons does Veyra have?", "2"),
        ("The stated reason was that Ann lied.", "Did Ann lie?", "unknown"),
        ("The reason is not that Ann lied.", "Did Ann lie?", "unknown"),
        ("The reason may be that Ann lied.", "Did Ann lie?", "unknown"),
        ("Bo's point is that Ann lied.", "Did Ann lie?", "unknown"),
    ],
    "a noun that is left out": [
        ("Dorn opened twelve stores and closed four.", "How many stores did Dorn close?", "4"),
        ("Ann bought two hats and turned 40.", "Did Ann turn 40?", "yes"),
        (
            "Daal and Brandt were rivals. The two corresponded for thirty years.",
            "How long did Daal and Brandt correspond?",
            "30 years",
        ),
    ],
    "shorter names": [
        ("Duke Aldric of Morvane besieged Teslin.", "What did Duke Aldric besiege?", "Teslin"),
        ("The Selene 4 probe landed in 2020.", "When did Selene 4 land?", "2020"),
        ("The Dorn plant closed in 2020.", "When did Dorn close?", "unknown"),
        (
            'Dorn Ltd (the "Buyer") pays Orrin Ltd (the "Supplier").',
            "Who is the Buyer?",
            "Dorn Ltd",
        ),
    ],
    "rules of one body": [
        (VISITORS, "Where must visitors sign in?", "the north gate"),
        (VISITORS, "Must visitors sign in at the north gate?", "unknown"),
        ("Staff at the Kell office get 30 days.", "How many days do staff get?", "unknown"),
        (
            "The Buyer shall pay each invoice within 45 days.",
            "When must the Buyer pay each invoice?",
            "within 45 days",
        ),
    ],
    "the weather": [
        ("It snows in Ottawa.", "Does it snow in Ottawa?", "yes"),
        ("It snows in Ottawa.", "Does it snow in Lima?", "unknown"),
        ("Kell is a town. It rains.", "Does Kell rain?", "unknown"),
        ("If it rains, the match is cancelled. It rains.", "Is the match cancelled?", "yes"),
    ],
    "a repeated verb keeps its subject": [
        ("Dorn restored a book, but it never restored a map.", "Did Dorn restore a map?", "no"),
    ],
    "goals": [
        ("The target is 10,000 customers.", "How many customers are there?", "unknown"),
        ("The target is 10,000 customers.", "What is the target?", "10,000 customers"),
    ],
    "what a sentence does not assert": [
        ("Ann vetoed the budget, which angered Bo.", "Did the budget anger Bo?", "unknown"),
        ("Ann had a theory: Rudd discovered Pell.", "Did Rudd discover Pell?", "unknown"),
        (
            "Applicants must submit one of the following: a passport or a licence.",
            "Must applicants submit a passport?",
            "unknown",
        ),
        ("Al is a French teacher.", "Is Al French?", "unknown"),
        ("Al is a French teacher.", "Is Al a teacher?", "yes"),
        ("Al is a French poet.", "Is Al French?", "yes"),
    ],
    "which thing is meant": [
        (
            "Dorn opened a branch in Perth. It opened another in Ulm. That branch closed in 2003.",
            "Did the Perth branch close in 2003?",
            "unknown",
        ),
        (
            "Dorn has exactly three offices: Paris, Texas; Athens, Georgia; and Dayton, Ohio.",
            "How many offices does Dorn have?",
            "3",
        ),
    ],
    "what a figure measures": [
        ("Zorite melts at 95 °C.", "At what temperature does zorite melt?", "95 °C"),
        ("The train travels at 300 km/h.", "How fast does the train travel?", "300 km/h"),
        ("The train travels at 300 km/h.", "At what price does the train travel?", "unknown"),
        ("Dorn sold the shares at $40.", "At what price did Dorn sell the shares?", "$40"),
        ("Ann served a sentence of six months.", "How long was the sentence?", "six months"),
        ("The plan comes with a 14-day trial.", "How long is the trial?", "14-day"),
        ("The court imposed a $500 fine.", "How large was the fine?", "$500"),
        ("The court imposed a $500 fine.", "How long was the fine?", "unknown"),
        ("Ann built a 30 m wall.", "How high is the wall?", "unknown"),
    ],
    "what is asked for": [
        (
            "Exports accounted for 40 percent of sales.",
            "What share of sales did exports account for?",
            "40 percent",
        ),
        ("Ann got a gift from an anonymous donor.", "What is the name of the donor?", "unknown"),
        ("Orm orbits the Sun once every 94 years.", "Does Orm orbit the Sun?", "yes"),
    ],
}


@pytest.mark.parametrize(("text", "question", "expected"), [*chain(*CASES.values())])
def test_answers(text, question, expected):
    with nelsp.KnowledgeBase() as kb:
        kb.read(text)
        assert str(kb.ask(question)) == expected
