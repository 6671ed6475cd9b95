"""Times, amounts and modal verbs, from the text to the answer."""

import random

import pytest

import nelsp

BORN = "Ann was born on 14 March 1879."
MAYORS = "Ann was the mayor of Kell in 1990. Bo was the mayor of Kell from 2000 to 2005."
FIGURES = "Kell had a population of 500 in 1900. The population of Kell was 900 in 2000."
POLICY = "Employees must wear a badge. Employees must not share passwords. Al is an employee."
CASES = [
    (BORN, "Was Ann born in 1879?", "yes"),
    (BORN, "Was Ann born in the 19th century?", "yes"),
    (BORN, "Was Ann born after 1900?", "no"),
    (BORN, "When was Ann born?", "14 March 1879"),
    ("Ann was born in 1879.", "Was Ann born in March 1879?", "unknown"),
    ("Ann was born before 1879.", "When was Ann born?", "before 1879"),
    ("Ann was born around 1500.", "Was Ann born in 1500?", "unknown"),
    ("Ann wrote Tides between 1599 and 1601.", "Did Ann write Tides in 1600?", "unknown"),
    ("Ann wrote Tides between 1599 and 1601.", "Did Ann write Tides before 1700?", "yes"),
    ("Ann died in Paris. Paris is in France.", "Did Ann die in France?", "yes"),
    (MAYORS, "Who was the mayor of Kell in 2003?", "Bo"),
    (MAYORS, "Was Ann the mayor of Kell in 2003?", "unknown"),
    (MAYORS, "When was Bo the mayor of Kell?", "from 2000 to 2005"),
    ("Ann was ill in 1990. Ann was rich in 2000.", "Was Ann ill in 2000?", "unknown"),
    (FIGURES, "What was the population of Kell in 1900?", "500"),
    (FIGURES, "What was the population of Kell in 2000?", "900"),
    (FIGURES, "What is the population of Kell?", "unknown"),
    ("As of 2010, Kell has a population of 500. As of 2020, Kell has a population of 900.",
     "What is the population of Kell?", "900"),
    ("Acme has been a bank since 2010.", "Is Acme a bank?", "yes"),
    ("Ann did not marry Bo until 1990.", "Did Ann marry Bo?", "yes"),
    ("Kell has 3 to 4 million inhabitants.", "What is the population of Kell?",
     "3000000 to 4000000"),
    ("Kell has a population of about 400.", "What is the population of Kell?", "about 400"),
    ("Lake Orm is between 20 and 30 meters deep.", "How deep is Lake Orm?", "20 to 30 meters"),
    ("Tolm has more than 20 rivers. The Dun is a river in Tolm.",
     "How many rivers does Tolm have?", "more than 20"),
    ("Tolm has many rivers. The Dun is a river in Tolm.", "How many rivers does Tolm have?",
     "unknown"),
    ("The Dun is a river in Tolm.", "How many rivers does Tolm have?", "at least 1"),
    ("The Dun is 100 miles long.", "Is the Dun 161 km long?", "unknown"),
    ("The Dun is 100 miles long.", "Is the Dun 170 km long?", "no"),
    ("PickBot costs $32,000.", "Does PickBot cost more than $30,000?", "yes"),
    (POLICY, "Must Al wear a badge?", "yes"),
    (POLICY, "What must Al wear?", "a badge"),
    (POLICY, "Is Al allowed to wear a badge?", "yes"),
    (POLICY, "Does Al wear a badge?", "unknown"),
    (POLICY, "May Al share passwords?", "no"),
    (POLICY, "Does Al share passwords?", "unknown"),
    ("Ann left Kell in 1990 to study law.", "When did Ann leave Kell?", "1990"),
    ("Ann made Bo sing.", "Did Ann make Bo?", "unknown"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "question", "expected"), CASES)
def test_answers(text, question, expected):
    with nelsp.KnowledgeBase() as kb:
        report = kb.read(text)
        assert not (report.skipped or report.conflicts)
        assert str(kb.ask(question)) == expected


@pytest.mark.parametrize(
    "text",
    ["Ann was born in 1900. Ann was born in 1901.", "Al must sign. Al must not sign."],
)
def test_conflicts(text):
    with nelsp.KnowledgeBase() as kb:
        assert len(kb.read(text).conflicts) == 1


def test_a_holder_is_found_for_just_the_years_of_the_term():
    chance, names = random.Random(0), ["Ann", "Bo", "Ivo", "Tam"]
    terms = {name: sorted(chance.sample(range(1990, 2000), 2)) for name in names}
    with nelsp.KnowledgeBase() as kb:
        for name, (start, end) in terms.items():
            kb.read(f"{name} was a director of Acme from {start} to {end}.")
        for year in range(1989, 2001):
            found = kb.ask(f"Who was a director of Acme in {year}?").values
            assert {*map(str, found)} == {n for n, (a, b) in terms.items() if a <= year <= b}


def test_a_range_settles_just_the_comparisons_that_all_its_values_agree_on():
    chance = random.Random(0)
    for _ in range(4):
        low, high = sorted(chance.sample(range(10, 20), 2))
        with nelsp.KnowledgeBase() as kb:
            kb.read(f"The Dun is {low} to {high} km long.")
            for limit in (low - 1, low, high - 1, high):
                truths = {half / 2 > limit for half in range(2 * low, 2 * high + 1)}
                expected = "unknown" if len(truths) > 1 else "yes" if True in truths else "no"
                assert kb.ask(f"Is the Dun longer than {limit} km?").status == expected
