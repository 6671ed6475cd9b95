"""A part of a sentence is passed over only where the rest still follows."""

import pytest

import nelsp

NOISE = "of of the whose"


def test_an_unreadable_modifier_is_reported_and_the_rest_is_kept():
    sentence = f"Kell is a town that {NOISE}."
    with nelsp.KnowledgeBase() as kb:
        report = kb.read(sentence)
        assert [part.reason[:11] for part in report.partial] == ["passed over"]
        assert kb.ask("Is Kell a town?").status == "yes"
        assert kb.ask(sentence).status == "yes"
        assert kb.ask(f"Kell is a town that {NOISE} again.").status == "unknown"


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        (f"Kell is the largest town that {NOISE}.", "Kell is the largest town."),
        (f"Kell is not a town that {NOISE}.", "Kell is not a town."),
        (f"Ann likes every town that {NOISE}. Kell is a town.", "Ann likes Kell."),
        (f"Kell is a town, which {NOISE} according to some.", "Kell is a town."),
        (f"Kell is a town unless {NOISE}.", "Kell is a town."),
        ("Kell is a town (not really).", "Kell is a town."),
        ("Wax is liquid when heated for too long.", "Wax is liquid."),
        ("In Tolmish myth, Orm was a king.", "Orm was a king."),
        ("Perhaps Kell is a town.", "Kell is a town."),
    ],
)
def test_what_is_passed_over_does_not_widen_a_claim(text, claim):
    with nelsp.KnowledgeBase() as kb:
        kb.read(text)
        assert kb.ask(claim).status == "unknown"


def test_a_sentence_that_is_not_understood_has_a_place_and_a_reason():
    with nelsp.KnowledgeBase() as kb:
        report = kb.read("Kell is a town.\nAnn sings. Of of the. Bo sings.", source="notes")
        (skipped,) = report.skipped
        assert (skipped.source, skipped.position, skipped.line, skipped.column) == (
            "notes",
            3,
            2,
            12,
        )
        assert skipped.reason == "it is not a whole sentence"
        assert kb.ask("Does Bo sing?").status == "yes"


def test_a_pronoun_does_not_reach_back_over_a_skipped_sentence():
    with nelsp.KnowledgeBase() as kb:
        report = kb.read("Kell is a town. Ostrey whether of. It is old.")
        assert "'it'" in report.partial[-1].reason
        assert kb.ask("Is Kell old?").status == "unknown"


@pytest.mark.parametrize("text", ["word " * 200, "x" * 5000])
def test_an_overlong_sentence_is_refused(text):
    with nelsp.KnowledgeBase() as kb:
        assert "more than" in kb.read(text).skipped[0].reason
        assert kb.ask(text).status == "unparsed"
