"""The quick ways to split and look up words, beside the libraries that they stand in for."""

import subprocess
import sys

import lemminflect
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.tokenize import NLTKWordTokenizer

from nelsp.language.words import dictionary
from nelsp.language.words.tokens import tokenize

PIECES = ["Ab", "é", "x_y", "12", "can", "not", "n't", "'s", "'", " ", " ", *".-/,:;%–"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_tokens_are_those_of_nltk(middle):
    sentence = f"So {middle} it goes"
    expected = NLTKWordTokenizer().tokenize(sentence.replace("''", "  "))
    tokens = tokenize(sentence)
    assert all(sentence[token.start : token.end] == token.text for token in tokens)
    # Of two commas in a row, one is dropped.
    assert [t.text for t in tokens if t.text != ","] == [text for text in expected if text != ","]


def test_the_dictionary_agrees_with_lemminflect():
    lines = dictionary._table("lemma_lu").decode().splitlines()
    words = [line.partition("\t")[0].lower() for line in lines[::97]]
    for word in [*words, "o", "o'clock", "abdomen", "anybody", "zzz", "wumpus", ""]:
        assert dictionary.lemmas(word) == {
            part: tuple(found)
            for part, found in lemminflect.Lemmatizer().getAllLemmas(word).items()
        }
        theirs = lemminflect.getAllInflections(word)
        theirs.pop("VBP", None)
        ours = {t: tuple(map(str.lower, s)) for t, s in dictionary.inflections(word).items()}
        assert {tag: found for tag, found in ours.items() if tag != "VBP"} == theirs


def test_an_ordinary_sentence_loads_no_slow_library():
    program = (
        'import sys, nelsp; nelsp.parse("Ivo\'s well-known mill in Ayr, Ohio has 1,200 stones.");'
        "print(sorted({'nltk', 'lemminflect', 'torch'} & set(sys.modules)))"
    )
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout == "[]\n", run.stderr
