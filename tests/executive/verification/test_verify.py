"""Verdicts on the sentences of a text."""

import json

import pytest
from typer.testing import CliRunner

import nelsp
from nelsp.cli.commands import app

SOURCE = """Ada Penrose is a chemist. She was born in Stennet. Omar Reyes is not a director.
Harlow Kilns bought Corby Glass in 1988. Harlow Kilns shipped more than 3,000 ovens.
Tom Vey visited Paris. Tom Vey won a prize in May 1990. Tom Vey won a medal in 1992."""


@pytest.fixture(scope="module")
def kb():
    with nelsp.KnowledgeBase() as base:
        base.read(SOURCE, source="notes")
        yield base


@pytest.mark.parametrize(
    ("claim", "verdicts"),
    [
        ("Corby Glass was bought by Harlow Kilns.", "supported"),
        ("Omar Reyes is a director.", "contradicted"),
        ("Harlow Kilns bought Corby Glass in 1978.", "doubtful"),
        ("Ada Penrose was born in Leeds.", "doubtful contradicted"),
        ("Harlow Kilns shipped fewer than 2,000 ovens.", "doubtful contradicted"),
        ("Harlow Kilns shipped 3,500 ovens.", "unsupported"),
        ("Harlow Kilns bought Tilbury Tiles in 1978.", "unsupported"),
        ("Omar Reyes was born in Leeds.", "unsupported"),
        ("Ada Penrose visited Paris.", "unsupported"),
        ("Tom Vey visited Rome.", "unsupported"),
        ("Tom Vey won a prize on 3 May 1990.", "unsupported"),
        ("Ada Penrose is a chemist and a pilot.", "unsupported"),
        ("Ada Penrose (a pilot) is a chemist.", "unsupported"),
        ("Ada Penrose is a chemist (1921–2004).", "unsupported"),
        ("Ada Penrose is a chemist [citing fraud].", "unsupported unparsed"),
        ("Of of of.", "unparsed"),
        ("Is Ada Penrose a chemist?", "unparsed"),
    ],
)
def test_verdicts(kb, claim, verdicts):
    (judged,) = kb.verify(claim)
    assert judged.verdict in verdicts.split()


def test_a_doubtful_claim_has_its_rival(kb):
    (claim,) = kb.verify("Harlow Kilns bought Corby Glass in 1978.")
    (explanation,) = claim.answer.explanations
    assert explanation.evidence[0].text == "Harlow Kilns bought Corby Glass in 1988."
    assert claim.answer.status == "unknown" and claim.answer.probability < 0.5


def test_pronouns_refer_within_the_claims_only(kb):
    claims = kb.verify("Ada Penrose is a chemist.\nShe was born in Stennet. She was born in Leeds.")
    assert [(c.line, c.column) for c in claims] == [(1, 1), (2, 1), (2, 26)]
    assert claims[1].verdict == "supported" and claims[2].verdict in ("doubtful", "contradicted")
    assert kb.verify("He visited Paris.")[0].verdict in ("unsupported", "unparsed")
    assert kb.verify("Eve Marsh is a pilot. She was born in Stennet.")[1].verdict == "unsupported"


def test_nothing_is_stored(kb):
    before = kb.export(), kb.names()
    kb.verify("Zed Quill is a pilot. He owns a dog.")
    assert (kb.export(), kb.names()) == before
    assert kb.ask("Is Zed Quill a pilot?").status == "unknown"
    assert kb.ask("Did he visit Paris?")


def test_the_command_marks_up_the_text_and_fails_on_a_contradiction(tmp_path):
    (source := tmp_path / "source.txt").write_text(SOURCE)
    (claims := tmp_path / "claims.txt").write_text("Tom Vey visited Paris. Rex & Tib sing.")

    def verify(*options, stdin=None):
        return CliRunner().invoke(app, ["verify", *map(str, options)], stdin)

    result = verify(claims, "--text", source, "--html", tmp_path / "out.html")
    assert result.exit_code == 0 and "supported: " in result.stdout
    page = (tmp_path / "out.html").read_text("utf-8")
    assert 'class="claim supported"' in page and "Rex &amp; Tib" in page and "Proof" in page
    result = verify("-", "--text", source, "--json", stdin="Omar Reyes is a director.")
    assert (result.exit_code, json.loads(result.stdout)[0]["verdict"]) == (1, "contradicted")
    assert verify(claims).exit_code == 2
    assert verify(claims, "--text", source, "--html", source).exit_code == 1
    assert source.read_text() == SOURCE
