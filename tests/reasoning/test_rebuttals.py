"""What is still caught when the search from a new statement is cut off."""

import pytest

import nelsp
from nelsp.reasoning.budget import OutOfBudget
from nelsp.reasoning.prolog.horn import HornStore

KNOWN = """Kell, Ulm and Esk are towns in Tolm. Tolm is in Veska.
Kell has a population of 500."""


def cut_off(*_, **__):
    raise OutOfBudget


@pytest.mark.parametrize(
    ("sentence", "is_conflict"),
    [
        ("Kell is not in Veska.", True),
        ("There are 2 towns in Veska.", True),
        ("Kell has more than 900 inhabitants.", True),
        ("Veska is not in Kell.", False),
        ("There are 3 towns in Veska.", False),
        ("Kell has more than 400 inhabitants.", False),
    ],
)
def test_a_part_is_put_as_a_question(sentence, is_conflict, monkeypatch):
    with nelsp.KnowledgeBase() as kb:
        kb.read(KNOWN)
        for search in ("find_conflict", "deduce_conflict"):
            monkeypatch.setattr(HornStore, search, cut_off)
        report = kb.read(sentence)
        assert (bool(report.conflicts), bool(report.unchecked)) == (is_conflict, not is_conflict)
