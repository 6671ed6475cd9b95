"""The examples in the docs run, their links lead somewhere, and they name all that is public."""

import doctest
import inspect
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import nelsp
from nelsp.cli.commands import app

ROOT = Path(__file__).resolve().parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages_with(language):
    chosen = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", chosen, ids=lambda page: str(page.relative_to(ROOT)))


@pytest.fixture
def beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NELSP_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


@pages_with("pycon")
def test_python_examples_give_what_they_show(page, beside_the_examples):
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, str(page), 0
    )
    result = doctest.DocTestRunner(optionflags=FLAGS).run(examples)
    assert result.attempted and not result.failed


@pages_with("console")
def test_commands_print_what_they_show(page, beside_the_examples):
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command, _, shown = example.partition("\n")
        command = command.replace("scripts/run", "nelsp")
        printed = subprocess.run(command, shell=True, capture_output=True, text=True)
        assert printed.returncode == 0, printed.stderr
        assert doctest.OutputChecker().check_output(shown, printed.stdout, FLAGS), printed.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_files_and_headings(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_architecture_names_real_files_and_every_package():
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    paths = re.findall(r"`((?:\w+/)+[\w.]+)`", page)
    assert [p for p in paths if not (ROOT / p).exists() and not (ROOT / "nelsp" / p).exists()] == []
    layers = ("", "executive", "language", "reasoning")
    packages = (p.parent.name for n in layers for p in (ROOT / "nelsp" / n).glob("*/__init__.py"))
    assert set(packages) - set(re.findall(r"\w+", page)) == set()


def test_the_public_api_is_no_larger_than_its_page():
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    methods = {n: m for n, m in vars(nelsp.KnowledgeBase).items() if not n.startswith("_")}
    functions = {n: f for n in nelsp.__all__ if inspect.isfunction(f := getattr(nelsp, n))}
    names = {*nelsp.__all__, *methods}
    for function in (methods | functions).values():
        names |= set(inspect.signature(function).parameters) - {"self"}
    for result in (nelsp.Answer, nelsp.Report):
        names |= set(inspect.signature(result).parameters)
    assert names - set(re.findall(r"\w+", " ".join(re.findall(r"`.*?`", page)))) == set()


def test_every_command_is_on_its_page():
    page = (ROOT / "docs" / "commands.md").read_text("utf-8")
    assert [c.name for c in app.registered_commands if f"`{c.name}" not in page] == []


def test_the_tables_of_english_are_true():
    page = (ROOT / "docs" / "english.md").read_text("utf-8")
    rows = re.findall(r"^\| [^|]+ \| ([^|]+\.) \| ([^|]+\?) \| ([^|]+) \|$", page, re.M)
    found = []
    for text, question, _ in rows:
        with nelsp.KnowledgeBase() as kb:
            assert not kb.read(text).skipped
            found.append((text, question, str(kb.ask(question))))
    assert rows and found == rows
