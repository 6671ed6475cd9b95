"""Seeing and mending what sentences were taken to mean."""

import json

import pytest
from typer.testing import CliRunner

import nelsp
from nelsp.cli.commands import app

ODD = "Of of Acme of of Fenlow of."
TEXT = f"Acme is a firm. {ODD} Orvane sells pumps."


def test_a_correction_keeps_the_citation_and_survives_a_new_reading(tmp_path):
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb:
        assert kb.read(TEXT, source="notes").skipped
        (reading,) = kb.correct(ODD, "Acme bought Fenlow. Fenlow is a mill.")
        assert (reading.text, reading.meaning) == (ODD, "Acme bought Fenlow; Fenlow is a mill")
        assert [s.text for s in kb.ask("Who bought Fenlow?").evidence] == [ODD]
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb:
        assert not kb.read(f"Rex barks. {TEXT}", source="notes").skipped
        assert kb.ask("Is Fenlow a mill?") and kb.ask("Does Orvane sell pumps?")


def test_the_old_reading_goes_with_its_conflicts():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Rex is a bat.", source="notes")
        assert kb.read("Rex is not a bat.").conflicts
        kb.correct("Rex is a bat.", "Rex hit Tib.")
        assert kb.ask("Did Rex hit Tib?") and not kb.check().disputed


@pytest.mark.parametrize(
    ("sentence", "meaning", "reason"),
    [
        ("Acme sings.", "Acme is a choir.", "no text has the sentence"),
        (ODD, "Of of of.", "not understood"),
        (ODD, " ", "empty"),
        (ODD, "Who bought Fenlow?", "question"),
    ],
)
def test_a_faulty_correction_changes_nothing(sentence, meaning, reason):
    with nelsp.KnowledgeBase() as kb:
        kb.read(TEXT, source="notes")
        before = kb.readings("notes")
        with pytest.raises(nelsp.NelspError, match=reason):
            kb.correct(sentence, meaning)
        assert kb.readings("notes") == before
        assert kb.read(f"{TEXT} Rex barks.", source="notes").skipped


@pytest.mark.parametrize("method", ["teach", "correct"])
def test_what_was_read_agrees_with_a_new_lesson(method):
    with nelsp.KnowledgeBase(theories=()) as kb:
        kb.read("Acme acquired Fenlow. Orvane acquired Kelsby.")
        form = 'b: type(buy) arg1("Acme") arg2("Fenlow") tense(past)'
        getattr(kb, method)("Acme acquired Fenlow.", form)
        for question in ("Did Orvane acquire Kelsby?", "Did Orvane buy Kelsby?"):
            assert kb.ask(question).status == "yes"


def test_the_commands_say_what_was_meant(tmp_path):
    def run(*arguments):
        given = [*map(str, arguments), "--kb", str(tmp_path / "kb")]
        return CliRunner().invoke(app, given, catch_exceptions=False).stdout

    (notes := tmp_path / "notes.txt").write_text(f"Ann is a pilot. She was hired by Acme. {ODD}")
    assert "She was hired by Acme.\n  read as: Acme hired Ann\n" in run("read", notes, "--show")
    assert "read as: Acme bought Fenlow" in run("correct", ODD, "Acme bought Fenlow.")
    readings = json.loads(run("read", notes, "--show", "--json"))["readings"]
    assert readings[2]["meaning"] == "Acme bought Fenlow"
