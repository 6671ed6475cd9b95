"""Questions about part of what is said, wanted or possible."""

import random

import pytest

import nelsp

SAID = "Ann said that Bo bought a red car in 1990."
DECIDED = "The board decided to close the Kell plant."
CASES = [
    (SAID, "Did Ann say that Bo bought a car?", "yes"),
    (SAID, "What did Ann say that Bo bought?", "a red car"),
    (SAID, "Did Ann say that Bo bought a blue car?", "unknown"),
    (SAID, "Did Ann say that Cy bought a car?", "unknown"),
    (SAID, "When did Ann say that Bo bought a car?", "unknown"),
    ("Swans are birds.", "What is the name of young swans?", "unknown"),
    (SAID, "What did Bo buy?", "unknown"),
    ("Ann denied that Bo bought a red car.", "Did Ann deny that Bo bought a car?", "unknown"),
    ("Ann refused to sell a red car.", "Did Ann refuse to sell a car?", "unknown"),
    ("Ann said that Bo did not buy a red car.", "Did Ann say that Bo did not buy a car?",
     "unknown"),
    (DECIDED, "Which plant did the board decide to close?", "the Kell plant"),
    (DECIDED, "Did the board decide to close a plant?", "yes"),
    (DECIDED, "Did the board decide to close a school?", "unknown"),
    ("The law allowed women to vote in elections.", "What allowed women to vote?", "the law"),
    ("The law allowed women to vote in elections.", "Who did the law allow to vote?", "women"),
    ("Ann asked Bo to leave Kell.", "Did Ann ask to leave Kell?", "unknown"),
    ("Ann began working for Dorn in 1990.", "When did Ann begin working?", "1990"),
    ("The plague is thought to have originated in Asia.",
     "Where is the plague thought to have originated?", "Asia"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "question", "expected"), CASES)
def test_a_question_about_part_of_a_content(text, question, expected):
    with nelsp.KnowledgeBase() as kb:
        kb.read(text)
        assert str(kb.ask(question)) == expected


def test_a_report_holds_of_just_the_subsets_of_its_details():
    chance = random.Random(0)
    adjectives = ["red", "wooden", "Danish", "broken"]
    said = chance.sample(adjectives, 2)
    with nelsp.KnowledgeBase() as kb:
        kb.read(f"Ann said that Bo sold a {' '.join(said)} chair.")
        for _ in range(8):
            asked = chance.sample(adjectives, chance.randint(0, 2))
            phrase = " ".join((*asked, "chair"))
            answer = kb.ask(f"Did Ann say that Bo sold a {phrase}?")
            assert bool(answer) == ({*asked} <= {*said}), phrase
