"""Values that would only repeat the question, or that are true of nearly everything."""

import pytest

import nelsp


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Ann, Bo and Cy are poets.", "What is not Ann?"),
        ("Kell is a town. Its population grew in 1832.", "What is Kell's population?"),
        ("There are many different types of kilns.", "What are the types of kilns?"),
        ("Rex is a violin.", "What is a violin called informally?"),
        ("The fire that killed the crew in a test spread fast.", "Which fire killed the crew?"),
    ],
)
def test_they_are_no_answers(text, question):
    with nelsp.KnowledgeBase() as kb:
        kb.read(text)
        assert not kb.ask(question).values


def test_a_definition_is_the_phrase_after_the_subject():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Tolmites are flat cells, and have a stalk that anchors the cell.")
        assert str(kb.ask("What are tolmites?")) == "flat cells"


def test_an_occupation_leaves_out_the_name():
    with nelsp.KnowledgeBase() as kb:
        kb.read("In 1774 a test conducted by the British clergyman Jo Lee focused light on a tube.")
        assert str(kb.ask("What was the occupation of Jo Lee?")) == "the British clergyman"
