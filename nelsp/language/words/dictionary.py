"""Looks words up in LemmInflect's tables.

Its own functions add 0.6 s to a cold command, to index them. They are sorted, so we bisect instead.
"""

import gzip
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from nelsp.language.words.tables import rows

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
    found = {part.upper(): tuple(text.split("/")) for part, text in rows(_table("lemma_lu"), word)}
    return found | _overrides("lemma").get(word, {})


def inflections(lemma: str) -> Spellings:
    """By Penn tag, for a lemma in lower case."""
    if lemma in _AUXILIARIES:
        return {"VB": (lemma,), **_AUXILIARIES[lemma]}
    found: Spellings = {}
    for part, *texts in rows(_table("infl_lu"), lemma):
        for tag, text in zip(_TAGS[part], (lemma, *texts), strict=False):
            if text:
                found[tag] = tuple(text.split("/"))
    return found | _overrides("infl").get(lemma, {})


@cache
def _table(name: str) -> bytes:
    # A tab sorts before every character of a word, so whole lines are in the order of their words.
    return gzip.decompress(_resource(f"{name}.csv.gz").read_bytes()).replace(b",", b"\t")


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
