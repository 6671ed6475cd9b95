"""The phrases of the learned preterminals.

A phrase is drawn word by word until a stop, each given the concept and the word before. At the
root of each hierarchy is the paper's base distribution: any word alike, or the stop.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from math import log
from typing import Any
from unicodedata import normalize

from nelsp.language.meanings import Edges
from nelsp.language.parsing.hdp import Draw, Hdp, Path
from nelsp.language.words.tokens import Token
from nelsp.translators.queries.datalog import template

NAME, PROPERTY, RELATION = CONCEPT_CLASSES = "Name", "Property", "Relation"
SHAPE = "as"
"""The kind of a constant, which has no words."""
STOP = ""
_STOP_PROBABILITY = 0.5
_LONGEST, _LONGEST_FILLER = 5, 12
_LEAST_COUNT = 0.1
_LOST = -6.0
"""For a denial, or a word of a name, in a class of phrases that has hardly had it."""
_WORST, _WORST_PER_WORD = -16.0, -5.0
DENIALS = ("not", "no", "never", "without", "outsid", "except", "exclud")
"""The stems of the English words for negation. To pass over one would turn an answer around."""
_NOT = re.compile(r"n't|cannot|(do|does|did|is|are|was|were|has|have)nt")


def stems(tokens: Sequence[Token]) -> list[str]:
    return [_stem(token.text.casefold()) for token in tokens]


def is_denial(word: str) -> bool:
    return _stem(word.casefold()) in DENIALS


def concepts(tree: Edges) -> Iterator[tuple[str, str]]:
    """Each concept in a query, with the class of phrases that says it."""
    for label, target in tree:
        if not isinstance(target, tuple):
            yield {"is": PROPERTY, "as": SHAPE}.get(label, NAME), str(target)
            continue
        if label != "const":
            yield RELATION, label
        yield from concepts(target)


def place(category: str, concept: str | None) -> Path:
    """The uses of one predicate share their words, as do all that say nothing."""
    if concept is None:
        return "filler", category
    if category == NAME:
        return category, concept
    return category, template(concept).name, concept


def spans(concept: str | None, length: int) -> Iterator[tuple[int, int]]:
    longest = _longest(concept)
    for start in range(length):
        yield from ((start, end) for end in range(start + 1, min(start + longest, length) + 1))


def _longest(concept: str | None) -> int:
    return _LONGEST_FILLER if concept is None else _LONGEST


def phrase_draws(path: Path, words: Sequence[str], vocabulary: int) -> list[Draw]:
    pairs = zip((STOP, *words), (*words, STOP), strict=True)
    return [word_draw(path, before, word, vocabulary) for before, word in pairs]


@lru_cache(maxsize=200_000)
def word_draw(path: Path, before: str, word: str, vocabulary: int) -> Draw:
    base = _STOP_PROBABILITY if word == STOP else (1 - _STOP_PROBABILITY) / vocabulary
    return Draw((*path, before), word, base)


class Phrases:
    """What a trained model knows of words."""

    def __init__(self, hdp: Hdp, sayers: Sequence[tuple[str, str]], vocabulary: int) -> None:
        self._hdp, self._vocabulary = hdp, vocabulary
        self.known = {word for root in (*CONCEPT_CLASSES, "filler") for word in hdp.dishes((root,))}
        self.sayers: dict[str, list[tuple[str, str]]] = defaultdict(list)
        """For each word, the concepts in whose phrases it has been seen."""
        for category, concept in sayers:
            for word, count in hdp.dishes(place(category, concept)[:2]).items():
                if count >= _LEAST_COUNT:
                    self.sayers[word].append((category, concept))
        self._score = lru_cache(maxsize=200_000)(self._find_score)

    def scores(
        self, category: str, concept: str | None, words: Sequence[str], cues: Sequence[int]
    ) -> Iterator[tuple[int, int, float]]:
        """Each likely span with one of the cues, and the log probability of saying it so."""
        path, score, longest = place(category, concept), self._score, _longest(concept)
        next_cue = len(words) + longest
        for start in reversed(range(cues[-1] + 1)):
            next_cue = start if start in cues else next_cue
            inner, before, stop = 0.0, STOP, min(start + longest, len(words))
            for end in range(start + 1, stop + 1) if next_cue < stop else ():
                inner += score(path, before, before := words[end - 1])
                if inner < _WORST + _WORST_PER_WORD * (end - start):
                    break
                if end > next_cue:
                    yield start, end, inner + score(path, before, STOP)

    def _find_score(self, path: Path, before: str, word: str) -> float:
        score = log(self._hdp.probability(*word_draw(path, before, word, self._vocabulary)))
        if word in DENIALS:
            return score + _LOST * (self._hdp.dishes(path[:2]).get(word, 0) < 0.9)
        is_name = word in self._hdp.dishes((NAME,)) or word[:1].isdigit()
        return score + _LOST * (is_name and self._hdp.dishes(path[:1]).get(word, 0) < 0.9)


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    word = normalize("NFC", word)
    if _NOT.fullmatch(word):
        return "not"
    # Both "highest" and "high" stay as they are: only the endings of nouns and verbs go.
    return str(_stemmer().stem(word)) if word.isalpha() and len(word) > 3 else word


@cache
def _stemmer() -> Any:
    from nltk.stem.snowball import EnglishStemmer  # late: NLTK is slow to import

    return EnglishStemmer()
