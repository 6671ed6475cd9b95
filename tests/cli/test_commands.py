import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import nelsp
from nelsp.cli.commands import app

TEXT = "Kell is a city in Tolm. Tolm is in Veska. Of of of."


def run(*arguments, stdin=None):
    result = CliRunner().invoke(app, list(map(str, arguments)), stdin, catch_exceptions=False)
    return result.exit_code, result.stdout, result.stderr


def process(*arguments, **environment):
    command = [sys.executable, "-m", "nelsp.cli", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


@pytest.fixture
def kb(tmp_path):
    (tmp_path / "notes.txt").write_text(TEXT)
    _, out, _ = run("read", tmp_path / "notes.txt", "--kb", tmp_path / "kb")
    assert "2 accepted, 0 disputed, 1 skipped" in out and "notes.txt:1:43: Of of of." in out
    return tmp_path / "kb"


def test_a_new_process_answers_and_cites(kb):
    result = process("ask", "Is Kell in Veska?", "--kb", kb, "--why")
    assert (result.returncode, result.stdout.split()[0]) == (0, "yes")
    assert "Tolm is in Veska.  [" in result.stdout and "\x1b" not in result.stdout


def test_json_holds_the_fields_of_the_answer(kb):
    answer = json.loads(run("ask", "Which cities are in Veska?", "--kb", kb, "--json")[1])
    with nelsp.KnowledgeBase(kb) as base:
        assert base.ask("Which cities are in Veska?").as_dict() == answer
    assert (answer["status"], answer["values"], answer["complete"]) == ("found", ["Kell"], False)
    assert [sentence["position"] for sentence in answer["evidence"]] == [1, 2]


def test_forget_takes_a_file_out(kb):
    assert run("forget", kb.parent / "notes.txt", "--kb", kb)[0] == 0
    assert run("query", "in('Kell', 'Tolm')", "--kb", kb)[1].startswith("unknown")


def test_a_dash_is_standard_input_and_problems_go_to_stderr():
    code, out, err = run("ask", "Where is Tolm?", "--text", "-", stdin=TEXT)
    assert (code, out) == (0, "Veska\n") and "skipped" in err


def test_hints_for_a_misspelt_name_and_an_unparsed_question(kb):
    assert "did you mean Veska?" in run("ask", "Is Kell in Veksa?", "--kb", kb)[1]
    assert "it is not a whole sentence" in run("ask", "Of of of?", "--kb", kb)[1]


def test_terminal_codes_in_a_text_are_not_obeyed():
    _, _, err = run("ask", "Who sings?", "--text", "-", stdin="Of \x1b[2J of.")
    assert "\\x1b[2J" in err and "\x1b" not in err


def test_exit_statuses(tmp_path):
    missing = process("ask", "Who sings?", "--kb", tmp_path / "typo")
    assert missing.returncode == 1 and "no such knowledge base" in missing.stderr
    assert "Traceback" not in missing.stderr and not (tmp_path / "typo").exists()
    assert run("ask")[0] == 2
    (theory := tmp_path / "bad.theory").write_text("dog('Rex')\n~dog('Rex')\n")
    assert run("check", "--theory", theory)[0] == 1


def test_help_and_import_load_nothing_heavy():
    code = """import sys, nelsp.cli.commands
nelsp.cli.commands.app(["--help"], standalone_mode=False)
print("loaded:", *{"z3", "pyswip", "nltk", "numpy", "lemminflect"} & set(sys.modules))"""
    out = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "study" in out and out.endswith("loaded:\n")


def test_parse_needs_no_prolog(tmp_path):
    result = process("parse", "Rex barks.", "--to", "fol", PATH=str(tmp_path))
    assert result.stdout == "bark.arg1('Rex')\n"


def test_accents_under_an_ascii_locale(tmp_path):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    (text := tmp_path / "é.txt").write_text("Zoë is a dog.", "utf-8")
    (theory := tmp_path / "é.theory").write_text("dog('Éa')\ndog(X) -> pet(X)", "utf-8")
    files = "--text", text, "--theory", theory, "--kb", tmp_path / "é"
    result = process("ask", "Is Zoë a pet?", "--why", *files, **ascii_only)
    assert (result.stderr, result.stdout.split()[0]) == ("", "yes")
    assert "Zo\\xeb is a dog." in result.stdout
    assert run("forget", text, "--kb", tmp_path / "é")[0] == 0


@pytest.mark.parametrize("module", ["typer", "nelsp.cli.output", "nelsp.store.database"])
def test_ctrl_c_during_start_up(module):
    code = f"""import signal, sys
from nelsp.cli import main
class Interrupts:
    def __set_name__(self, owner, name):
        signal.raise_signal(signal.SIGINT)
def hook(event, arguments):
    if event == "import" and arguments[0] == {module!r}:
        type("Class", (), dict(attribute=Interrupts()))
sys.addaudithook(hook)
main()"""
    command = [sys.executable, "-c", code, "ask", "Who sings?"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (130, "")
