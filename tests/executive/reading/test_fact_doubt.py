"""A doubtful fact is withheld and reported, while the other facts of its sentence stand."""

import json
from pathlib import Path

import nelsp
from nelsp.executive.reading import fact_doubt

LABELS = Path(__file__).parents[3] / "scripts/syntax/fact_labels.jsonl"
TANGLED = (
    "Ann Lee founded Dorn in 1962 as a home for the trade in wool and in the dyes of the region,"
    " with help from its banks."
)
PLAIN = "Ann Lee founded a small firm in the old town of Kell in 1962 and sold it to Bo in 1980."


def test_a_doubtful_fact_is_withheld_and_the_rest_stands():
    with nelsp.KnowledgeBase() as kb:
        report = kb.read(TANGLED)
        assert "withheld a doubtful fact from 'help from its banks'" in report.partial[0].reason
        assert kb.query("exists h b. help(h) & from(h, b)").status == "unknown"
        assert str(kb.ask("Who founded Dorn?")) == "Ann Lee"


def test_a_long_plain_sentence_loses_nothing():
    with nelsp.KnowledgeBase() as kb:
        assert not kb.read(PLAIN).partial


def test_nothing_is_withheld_of_a_short_statement_or_a_correction(monkeypatch):
    monkeypatch.setattr(fact_doubt, "MAX_FACT_DOUBT", 0.0)
    with nelsp.KnowledgeBase() as kb:
        assert not kb.read("Cy lives in Ulm.").partial
        assert kb.read(PLAIN).partial
        kb.correct(PLAIN, "Ann Lee founded Dorn.")
        assert kb.query("past.found('Ann Lee', 'Dorn')").status == "yes"


def test_a_stretch_that_stays_opaque_on_a_verb_is_reported():
    with nelsp.KnowledgeBase() as kb:
        report = kb.read("The mill can be sold to Ann here.")
        assert report.partial[0].reason == "passed over 'here'"


def test_the_shipped_weights_fit_the_labelled_facts():
    """The doubts add up to the number of wrong facts, and are higher for those."""
    rows = [json.loads(line) for line in LABELS.read_text("utf-8").splitlines()]
    doubts = [(fact_doubt.doubt(row["features"]), row["follows"]) for row in rows]
    wrong = [doubt for doubt, follows in doubts if not follows]
    assert abs(sum(doubt for doubt, _ in doubts) - len(wrong)) < 5
    assert sum(wrong) / len(wrong) > 2 * len(wrong) / len(rows)
