import json
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

import nelsp
from nelsp.cli.commands import app
from nelsp.errors import InputError
from nelsp.executive.study.question_files import questions_in

QUESTIONS = ["Is Vell a state?", "Who sings?"]
SCRIPT = "<script>alert(1)</script>"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize(
    "text",
    [
        "Is Vell a state?\nWho sings?",
        "# For Monday\n\n  Is Vell a state? \n\nWho sings?\n",
        "My questions\n1. Is Vell a state?\n2) Who sings?",
        "- Is Vell a state?\n- Who sings?",
        '{"question": "Is Vell a state?", "answer": "yes"}\n\n{"question": "Who sings?"}\n',
    ],
)
def test_question_files(text):
    assert questions_in(text, "q") == QUESTIONS


def test_options_may_have_lines_of_their_own():
    assert questions_in("Who sings?\n (a) Ann\n (b) Bo\nWho hums", "q") == [
        "Who sings?\n(a) Ann\n(b) Bo",
        "Who hums",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n# none\n", "q: it holds no questions"),
        ('{"question": "A?"}\n{"question": "B?"', "q:2: not JSON Lines"),
        ('{"text": "A?"}', 'q:1: expected an object with a "question"'),
        ('[\n{"question": "A?"}\n]', "q:1: not JSON Lines"),
    ],
)
def test_faulty_question_files(text, message):
    with pytest.raises(InputError, match=message):
        questions_in(text, "q")


@given(st.text('{}[]"question:,\n (a)?#1.'))
def test_any_file_gives_questions_or_a_clean_error(text):
    try:
        assert questions_in(text, "q")
    except InputError as error:
        assert error.source == "q"


def test_json_and_a_report_in_which_text_stays_text(encyclopedia, tmp_path):
    source = encyclopedia({"Vell": f"Vell is a state ({SCRIPT}).", SCRIPT: "Ann sings."})
    (tmp_path / "q.txt").write_text(f"\ufeffIs Vell a state?\r\n{SCRIPT}?\r\n", "utf-8")
    options = {"--source": source, "--questions": tmp_path / "q.txt", "--title": SCRIPT}
    options["--html"] = tmp_path / "report.html"
    arguments = [str(part) for option in options.items() for part in option]
    result = CliRunner().invoke(app, ["study", "--json", *arguments], catch_exceptions=False)
    report = json.loads(result.stdout)
    assert report["answers"]["Is Vell a state?"]["evidence"][0]["source"] == "Vell"
    assert "Vell: to define “Vell” (1 of 1 understood)" in result.stderr
    page = Page((tmp_path / "report.html").read_text("utf-8"))
    assert f"Vell is a state ({SCRIPT})." in page.text
    assert page.tags.count("polyline") == 3
    assert "script" not in page.tags and not page.attributes & {"src", "href"}


@pytest.mark.parametrize(
    ("name", "message"), [("no/r.html", "folder"), ("wiki.jsonl", "overwrite")]
)
def test_a_bad_place_for_the_report_is_refused_at_once(encyclopedia, tmp_path, name, message):
    source = str(encyclopedia({"Vell": "Vell is a state."}))
    arguments = ["study", "--source", source, "--title", "Vell", "--html", str(tmp_path / name)]
    with pytest.raises(InputError, match=message):
        CliRunner().invoke(app, arguments, catch_exceptions=False)


def test_answers_and_proofs_display_in_a_notebook():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Rex is a dog. Every dog barks.", source="<b>")
        answer = kb.ask("What barks?")
    assert "Proof for Rex" in Page(answer._repr_html_()).text
    proof = Page(answer.proofs[0]._repr_html_())
    assert "Every dog barks." in proof.text and "<b>, line 1" in proof.text
