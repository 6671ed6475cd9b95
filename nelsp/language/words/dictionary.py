"""Looks words up in LemmInflect's tables.

Its own functions add 0.6 s to a cold command, to index them. They are sorted, so we bisect instead.
"""

import gzip
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

Spellings = dict[str, tuple[str, ...]]

_TAGS = {
    "noun": ("NN", "NNS"),
    "adj": ("JJ", "JJR", "JJS"),
    "adv": ("RB", "RBR", "RBS"),
    "verb": ("VB", "VBD", "VBN", "VBG", "VBZ"),
}
_AUXILIARIES: dict[str, Spellings] = {
    "be": {"VBZ": ("is",), "VBD": ("was", "were"), "VBN": ("been",), "VBG": ("being",)},
    "can": {"VBD": ("could",)},
    "may": {"VBD": ("might",)},
    "shall": {"VBD": ("should",)},
    "will": {"VBD": ("would",)},
}
"""The tables leave them out."""


def lemmas(word: str) -> Spellings:
    """By part of speech, such as NOUN, for a word in lower case."""
    found = {part.upper(): tuple(text.split("/")) for part, text in _rows("lemma_lu", word)}
    return found | _overrides("lemma").get(word, {})


def inflections(lemma: str) -> Spellings:
    """By Penn tag, for a lemma in lower case."""
    if lemma in _AUXILIARIES:
        return {"VB": (lemma,), **_AUXILIARIES[lemma]}
    found: Spellings = {}
    for part, *texts in _rows("infl_lu", lemma):
        columns = zip(_TAGS[part], (lemma, *texts), strict=False)
        found.update((tag, tuple(text.split("/"))) for tag, text in columns if text)
    return found | _overrides("infl").get(lemma, {})


def _rows(table: str, word: str) -> Iterator[list[str]]:
    lines = _lines(table)
    number = bisect_left(lines, word)
    while number < len(lines) and (row := lines[number].split("\t"))[0] == word:
        yield row[1:]
        number += 1


@cache
def _lines(table: str) -> tuple[str, ...]:
    text = gzip.decompress(_resource(f"{table}.csv.gz").read_bytes()).decode()
    # A tab sorts before every character of a word, so whole lines are in the order of their words.
    return tuple(text.replace(",", "\t").splitlines())


@cache
def _overrides(table: str) -> dict[str, Spellings]:
    found: dict[str, Spellings] = {}
    for line in _resource(f"{table}_overrides.csv").read_text("utf-8").splitlines():
        if line.strip() and not line.startswith("#"):
            word, key, spelling = line.strip().split(",")
            found.setdefault(word, {})[key] = (spelling,)
    return found


def _resource(name: str) -> Path:
    package = find_spec("lemminflect")  # found, not imported: it would load NumPy
    assert package and package.origin
    return Path(package.origin).with_name("resources") / name
