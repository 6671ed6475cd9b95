"""Exceptions, conditions and nested predicates, against their truth tables."""

import itertools

import pytest

import nelsp

TRUTHS = (True, False)
NEEDS = "To qualify you must be a member and live in Kell."
RULES = {
    "All employees except interns get a bonus.": lambda intern: not intern,
    "Every employee gets a bonus, with the exception of interns.": lambda intern: not intern,
    "All employees (excluding interns) get a bonus.": lambda intern: not intern,
    "Employees get a bonus unless they are interns.": lambda intern: None if intern else True,
    "Employees get a bonus only if they are interns.": lambda intern: None if intern else False,
    "An employee gets a bonus if she is an intern.": lambda intern: True if intern else None,
    "Only interns get a bonus.": lambda intern: None if intern else False,
}
NESTED = {
    "Ann is either a cook and a poet, or neither a cook nor a poet.": lambda c, p: c == p,
    "Ann is not both a cook and a poet.": lambda c, p: not (c and p),
    "Ann is either not a cook or not a poet.": lambda c, p: not (c and p),
    "If Ann is not a cook and a poet, then Ann is neither a cook nor a poet.": lambda c, p: c == p,
}


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_settles_what_it_should(rule):
    with nelsp.KnowledgeBase() as kb:
        kb.read(f"{rule} Ann, Eve and Ida are employees. Ann is an intern. Eve is not an intern.")
        for name, is_intern in (("Ann", True), ("Eve", False)):
            expected = {True: "yes", False: "no", None: "unknown"}[RULES[rule](is_intern)]
            assert kb.ask(f"Does {name} get a bonus?").status == expected
        assert kb.ask("Does Ida get a bonus?").status == "unknown"


@pytest.mark.parametrize("sentence", NESTED)
def test_nested_predicates(sentence):
    for truths in itertools.product(TRUTHS, TRUTHS):
        cook, poet = ("" if truth else "not " for truth in truths)
        with nelsp.KnowledgeBase() as kb:
            kb.read(f"Ann is {cook}a cook. Ann is {poet}a poet.")
            assert kb.ask(sentence).status == ("yes" if NESTED[sentence](*truths) else "no")


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        ("Every province except Esk borders Calder.", "Does Esk border Calder?", "no"),
        ("No one except Ann sings.", "Does Ann sing?", "yes"),
        (f"{NEEDS} Ann is not a member.", "Does Ann qualify?", "no"),
        (f"{NEEDS} Bo is a member. Bo lives in Kell.", "Does Bo qualify?", "unknown"),
        (f"{NEEDS} Eve qualifies.", "Does Eve live in Kell?", "yes"),
        ("Almost all birds fly.", "Do all birds fly?", "unknown"),
        ("Ann failed to win.", "Did Ann win?", "no"),
        ("Ann managed to win.", "Did Ann win?", "yes"),
        ("Ann left without paying.", "Did Ann pay?", "no"),
        ("Di is the great grandmother of Bo.", "Who is the grandmother of Bo?", "unknown"),
        ("Ann was the first mayor of Kell to resign.", "Who was the first mayor of Kell?",
         "unknown"),
        ("If a firm owns a ship, it is rich. Acme is a firm. Acme owns a ship.", "Is Acme rich?",
         "yes"),
    ],
)  # fmt: skip
def test_answers(text, question, expected):
    with nelsp.KnowledgeBase() as kb:
        kb.read(text)
        assert str(kb.ask(question)) == expected
