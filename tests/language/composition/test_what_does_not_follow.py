"""Tempting questions that a text leaves open, each beside one that it settles."""

import pytest

import nelsp

STAFF = "Al is an employee."
CASES = [
    # Work in progress
    ("Brandt was making a clock when the mill flooded.", "Did Brandt make a clock?",
     "What was Brandt making?", "a clock"),
    ("Brandt was making a clock when the mill flooded.", "Is there a clock?",
     "Did the mill flood?", "yes"),
    ("Ann was crossing the street. Cy was wearing a hat.", "Did Ann cross the street?",
     "Did Cy wear a hat?", "yes"),
    ("Bo was dying. Cy was singing.", "Did Bo die?", "Did Cy sing?", "yes"),
    ("The bridge was being repaired.", "Was the bridge repaired?",
     "Was the bridge being repaired?", "yes"),
    # Occasions and conditions
    ("The shop is closed on Sundays.", "Is the shop closed?",
     "When is the shop closed?", "Sundays"),
    (f"Employees may work remotely with approval. {STAFF}", "May Al work remotely?",
     "May Al work remotely with approval?", "yes"),
    (f"Employees may borrow a van with written permission. {STAFF}", "Can Al borrow a van?",
     "May Al borrow a van with written permission?", "yes"),
    (f"Employees get a bonus after one year. {STAFF}", "Does Al get a bonus?",
     "Does Al get a bonus after one year?", "yes"),
    # Things that need not exist
    ("Ann wants a house.", "Is there a house?", "What does Ann want?", "a house"),
    ("Ann is looking for a unicorn.", "Is there a unicorn?", "What is Ann looking for?",
     "a unicorn"),
    (f"Employees need a badge. {STAFF}", "Is there a badge?", "What does Al need?", "a badge"),
    # Exceptions
    ("Every clock except the Marlow chimes. Big Tom is a clock.", "Does Rex chime?",
     "Does the Marlow chime?", "no"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "open_question", "question", "answer"), CASES)
def test_only_what_is_said_follows(text, open_question, question, answer):
    with nelsp.KnowledgeBase() as kb:
        assert not kb.read(text).skipped
        assert kb.ask(open_question).status == "unknown"
        assert str(kb.ask(question)) == answer
