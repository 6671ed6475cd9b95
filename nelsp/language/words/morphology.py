"""The ways to read a word as a form of a noun, verb, adjective or adverb."""

import re
from collections.abc import Collection
from functools import cache, lru_cache
from importlib.resources import files
from math import exp
from typing import NamedTuple

from nelsp.language.words import dictionary
from nelsp.logic.vocabulary import concept_name

_CATEGORIES = {
    "NN": "N[sg]",
    "NNS": "N[pl]",
    "VB": "V[base]",
    "VBZ": "V[s]",
    "VBD": "V[past]",
    "VBN": "V[part]",
    "VBG": "V[ing]",
    "JJ": "A",
    "JJR": "A[er]",
    "JJS": "A[est]",
    "RB": "Adv",
}
_LIKE_TAGS = {"VBP": "VB", "NNP": "NN", "NNPS": "NNS", "RBR": "JJR", "RBS": "JJS"}
WORD_CATEGORIES = tuple(_CATEGORIES.values())
WORD_CLASSES = {category: category for category in WORD_CATEGORIES} | {"V[part]": "V[past]"}
"""What word_classes.txt tells apart. A past tense and a participle are nearly always one word."""

# What an unseen word may be: its ending, then the tags with how plausible each is.
_GUESSES = (
    ("[^su]s|[^s]es|ses", {"NNS": 0.5, "VBZ": 0.2, "NN": 0.05, "JJ": 0.01}),
    ("ed", {"VBD": 0.3, "VBN": 0.3, "JJ": 0.3}),
    ("ing", {"VBG": 0.3, "JJ": 0.2, "NN": 0.2}),
    ("ly", {"RB": 0.3, "JJ": 0.1, "NN": 0.05}),
    ("est", {"JJS": 0.3, "NN": 0.1, "JJ": 0.1}),
    ("er", {"NN": 0.4, "JJR": 0.2, "JJ": 0.05, "VB": 0.02}),
    ("", {"NN": 0.3, "JJ": 0.3, "VB": 0.05}),
)
_ENDINGS = [(re.compile(f"({ending})$"), tags) for ending, tags in _GUESSES]
_WORD = re.compile(r"\w[\w'-]*")
_PLAIN_S = re.compile(r"[a-z]{2,}[b-df-hj-np-rtv-z]s")
_CONVERTED = frozenset(("N[sg]", "N[pl]", "V[s]", "V[base]"))
CACHED_WORDS = 8192
"""Enough for most of a text, and so few that endless new names leave memory flat."""
_HARDLY = 0.002
_PARTS_OF_SPEECH = {"N": "NOUN", "V": "VERB", "J": "ADJ", "R": "ADV"}
_IRREGULAR = {
    "people": ("N[pl]", "person"),
    "persons": ("N[pl]", "person"),
    "born": ("V[part]", "born"),
}


class Analysis(NamedTuple):
    category: str
    concept: str
    plausibility: float
    """At most 1."""
    in_dictionary: bool


@lru_cache(maxsize=CACHED_WORDS)
def analyses(word: str) -> tuple[Analysis, ...]:
    """Readings of a word in lower case."""
    if word in _IRREGULAR:
        return (Analysis(*_IRREGULAR[word], 1.0, True),)
    known = [_weighed(word, analysis) for analysis in dictionary_analyses(word)]
    categories = {analysis.category for analysis in known}
    if not known:
        return _guessed(word, 1.0, WORD_CATEGORIES)
    if "A" not in categories and not categories.isdisjoint(("V[part]", "V[ing]")):
        known.append(Analysis("A", concept_name(word), 0.02, True))
    # English turns almost any noun into a verb, and back.
    return (*known, *_guessed(word, 0.003, _CONVERTED - categories))


@lru_cache(maxsize=CACHED_WORDS)
def tagged(word: str, tag: str) -> Analysis:
    """The reading of a word in lower case that has this tag of the Penn Treebank."""
    tag = _LIKE_TAGS.get(tag, tag)
    category = _CATEGORIES.get(tag, "N[sg]")
    known = [_IRREGULAR[word]] if word in _IRREGULAR else []
    readings = [Analysis(*pair, 1.0, True) for pair in known] or dictionary_analyses(word)
    found = [reading for reading in readings if reading.category == category]
    found += (reading for reading in readings if reading.category[0] == category[0] == "V")
    if found:
        return found[0]
    is_inflected = tag in _CATEGORIES and _WORD.fullmatch(word) and word[-1] in "sdgrt"
    lemma = _lemma(word, tag) if is_inflected else word
    return Analysis(category, concept_name(lemma), 1.0, bool(readings))


def _weighed(word: str, analysis: Analysis) -> Analysis:
    rare = _rare_readings().get(word)
    if rare is None or analysis.plausibility <= _HARDLY:
        return analysis
    odds = rare.get(WORD_CLASSES[analysis.category], 0)
    # What can be an adjective is one before a noun, so that "kind people" are people who are kind.
    is_adjective = analysis.category == "A" and analysis.plausibility == 1
    return analysis._replace(plausibility=exp(max(odds, -0.4) if is_adjective else odds))


@cache
def _rare_readings() -> dict[str, dict[str, int]]:
    readings: dict[str, dict[str, int]] = {}
    for line in (
        files("nelsp.language.words").joinpath("word_classes.txt").read_text("utf-8").split("\n")
    ):
        if line and not line.startswith("#"):
            word_class, odds, *words = line.split()
            for word in words:
                readings.setdefault(word, {})[word_class] = int(odds)
    return readings


@lru_cache(maxsize=CACHED_WORDS)
def dictionary_analyses(word: str) -> tuple[Analysis, ...]:
    found: dict[str, Analysis] = {}
    for part_of_speech, lemmas in dictionary.lemmas(word).items():
        for lemma in map(str.lower, lemmas):
            tables = dictionary.inflections(lemma).items()
            forms = {
                t: texts for t, texts in tables if _PARTS_OF_SPEECH.get(t[0]) == part_of_speech
            }
            forms.setdefault("VBN", forms.get("VBD", ()))
            if lemma == word and part_of_speech in ("ADJ", "ADV"):
                forms.setdefault("JJ" if part_of_speech == "ADJ" else "RB", (word,))
            for tag, spellings in forms.items():
                if word in spellings and tag in _CATEGORIES:
                    # The tables list the bare form as a rare plural of any mass noun.
                    weight = 0.5 if tag[0] == "V" else 1.0
                    if tag == "NNS" and lemma == word:
                        weight = 0.05 if spellings[0] == word else _HARDLY
                    analysis = Analysis(_CATEGORIES[tag], concept_name(lemma), weight, True)
                    if tag not in found or found[tag].plausibility < weight:
                        found[tag] = analysis
    if "NNS" in found and "NN" in found and found["NNS"].concept != found["NN"].concept:
        found["NN"] = found["NN"]._replace(plausibility=0.05)
    if "VB" not in found and ("VBG" in found or "VBN" in found):
        # "Living" and "located" are participles first, and adjectives or nouns second.
        for tag in found.keys() & {"JJ", "NN"}:
            found[tag] = found[tag]._replace(plausibility=0.03)
    return tuple(found.values())


def _guessed(word: str, weight: float, categories: Collection[str]) -> tuple[Analysis, ...]:
    if not _WORD.fullmatch(word) or not any(map(str.isalpha, word)):
        return ()
    tags = next(tags for ending, tags in _ENDINGS if ending.search(word))
    if "-" in word:
        tags = {**tags, "JJ": 0.5}
    return tuple(
        Analysis(_CATEGORIES[tag], concept_name(_lemma(word, tag)), weight * share, False)
        for tag, share in tags.items()
        if _CATEGORIES[tag] in categories
    )


def _lemma(word: str, tag: str) -> str:
    if tag in ("NN", "VB", "JJ", "RB"):
        return word
    stem, dash, last = word.rpartition("-")
    part_of_speech = _PARTS_OF_SPEECH[tag[0]]
    if lemmas := dictionary.lemmas(last).get(part_of_speech):
        return stem + dash + lemmas[0].lower()
    if not last or _PLAIN_S.fullmatch(last):
        return stem + dash + last[:-1]
    import lemminflect  # late: its model of unseen words loads NumPy

    guesses = lemminflect.getAllLemmasOOV(last, part_of_speech)
    return f"{stem}{dash}{guesses[part_of_speech][0] if guesses else last}"
