"""Text as people really save and type it gives what the clean text gives."""

import random
import unicodedata

import pytest

import nelsp
from nelsp.language.parsing.grammar_files import english
from nelsp.language.words.sentences import split_sentences

CLEAN = "Vell is a state. The population of Vell is 2900000. Vell's capital is Port Ames."
MARKS = "( ) , ; \" [ 3 1950 % X ' \\ \x00 é"
COMMON = "dog dogs borders city largest Ann Ohio is the a of and sings red capital"
VARIANTS = {
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace(". ", ".\r\n"),
    "CR": CLEAN.replace(". ", ".\r"),
    "hard-wrapped": CLEAN.replace("of Vell", "of\nVell").replace("Port ", "Port\n"),
    "heading": "# Notes\n\n" + CLEAN,
    "underlined heading": "Notes\n=====\n" + CLEAN,
    "title": "Notes on Vell\n\n" + CLEAN,
    "bullets": "- " + CLEAN.replace(". ", "\n- "),
    "numbered": "1. " + CLEAN.replace(" The ", "\n2. The ").replace(" Vell's", "\n3. Its"),
    "curly quotes": CLEAN.replace("'", "’"),
    "no-break spaces": CLEAN.replace(" is ", "\u00a0is\u00a0"),
    "tabs and blank lines": "\n\n" + CLEAN.replace(". ", ".\t\n\n\n"),
    "no final stop": CLEAN[:-1],
    "commas in a number": CLEAN.replace("2900000", "2,900,000"),
    "spaces in a number": CLEAN.replace("2900000", "2 900 000"),
    "a number in words": CLEAN.replace("2900000", "2.9 million"),
}


@pytest.mark.parametrize("text", VARIANTS.values(), ids=VARIANTS)
def test_a_variant_reads_as_the_clean_text(text, tmp_path):
    (path := tmp_path / "notes.txt").write_bytes(text.encode())
    with nelsp.KnowledgeBase() as kb:
        report = kb.read(path)
        assert (report.accepted, report.skipped) == (3, ())
        assert kb.ask("what is the population of vell").values[0].number == 2_900_000
        assert str(kb.ask("What is Vell’s capital ?")) == "Port Ames"


def test_decomposed_accents_read_as_composed_ones():
    with nelsp.KnowledgeBase() as kb:
        kb.read(unicodedata.normalize("NFD", "Évora is a café."))
        assert kb.ask("Is Évora a café?").status == "yes"


def test_a_file_that_is_not_utf8_is_refused_with_its_line(tmp_path):
    (path := tmp_path / "old.txt").write_bytes("Ann sings.\nZoë sings.".encode("latin-1"))
    with nelsp.KnowledgeBase() as kb, pytest.raises(nelsp.NelspError, match=r"old.txt:2: not UTF"):
        kb.read(path)


def test_abbreviations_numbers_and_quotations_do_not_confuse_the_splitter():
    text = "Vell is in the U.S. It has 3,204,118 people. It is called “Gem.” Ann lives there."
    assert len(list(split_sentences(text))) == 4
    assert len(list(split_sentences("Ann Lee (b. 1950) is a poet. She sings."))) == 2
    with nelsp.KnowledgeBase() as kb:
        assert kb.read(text).accepted == 4
        assert kb.ask("How many people does Vell have?").values[0].number == 3_204_118
        assert str(kb.ask("Who lives in Gem?")) == "Ann"


def test_random_words_never_crash_the_reader():
    chance = random.Random(0)
    words = [*english().word_lists["reserved"], *MARKS.split(), *COMMON.split() * 12]
    with nelsp.KnowledgeBase() as kb:
        for _ in range(150):
            sentence = " ".join(chance.choices(words, k=chance.randint(1, 7)))
            report = kb.read(sentence)
            if report.accepted == 1 and not report.skipped:
                assert kb.ask(sentence).status != "no"
            assert kb.ask(f"Which {sentence}?").status not in ("yes", "no")
