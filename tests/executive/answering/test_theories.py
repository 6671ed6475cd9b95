"""What the shipped theories of organisations and works conclude, and what they leave open."""

import pytest

import nelsp

TEXT = """Orvane is a company. It makes the Dart. Ann started Orvane. Ann started a fire.
Bo makes the Swift. Orvane is based in Kell. Cy is a poet. Cy is based in Esk.
Dunes is a song. Eva recorded Dunes. Moss is a speech. Ivo recorded Moss."""


@pytest.fixture(scope="module")
def kb():
    with nelsp.KnowledgeBase() as kb:
        kb.read(TEXT)
        yield kb


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who produces the Dart?", "Orvane"),
        ("Who produces the Swift?", "unknown"),
        ("What did Ann found?", "Orvane"),
        ("Did Ann found a fire?", "unknown"),
        ("Where are the headquarters of Orvane?", "Kell"),
        ("Where are the headquarters of Cy?", "unknown"),
        ("Who performed Dunes?", "Eva"),
        ("Who performed Moss?", "unknown"),
    ],
)
def test_a_wording_follows_only_for_things_of_the_right_kind(kb, question, expected):
    assert str(kb.ask(question)) == expected
