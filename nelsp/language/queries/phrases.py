"""The phrases of the learned preterminals.

A phrase is drawn word by word until a stop, each given the concept and the word before. At the
root of each hierarchy is the paper's base distribution: any word alike, or the stop.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from math import log
from typing import Any

from nelsp.language.hdp import Draw, Hdp, Path
from nelsp.language.tokens import Token
from nelsp.translators.datalog import template

NAME, PROPERTY, RELATION = CONCEPT_CLASSES = "Name", "Property", "Relation"
STOP = ""
_STOP_PROBABILITY = 0.5
_LONGEST, _LONGEST_FILLER = 5, 12
_LEAST_COUNT = 0.1


def stems(tokens: Sequence[Token]) -> list[str]:
    return [_stem(token.text.casefold()) for token in tokens]


def place(category: str, concept: str | None) -> Path:
    """The uses of one predicate share their words, as do all that say nothing."""
    if concept is None:
        return "filler", category
    if category == NAME:
        return category, concept
    return category, template(concept).name, concept


def spans(concept: str | None, length: int) -> Iterator[tuple[int, int]]:
    longest = _LONGEST_FILLER if concept is None else _LONGEST
    for start in range(length):
        yield from ((start, end) for end in range(start + 1, min(start + longest, length) + 1))


def phrase_draws(path: Path, words: Sequence[str], vocabulary: int) -> list[Draw]:
    pairs = zip((STOP, *words), (*words, STOP), strict=True)
    return [word_draw(path, before, word, vocabulary) for before, word in pairs]


@lru_cache(maxsize=200_000)
def word_draw(path: Path, before: str, word: str, vocabulary: int) -> Draw:
    base = _STOP_PROBABILITY if word == STOP else (1 - _STOP_PROBABILITY) / vocabulary
    return Draw((*path, before), word, base)


class Phrases:
    """What a trained model knows of words."""

    def __init__(self, hdp: Hdp, concepts: Sequence[tuple[str, str]], vocabulary: int) -> None:
        self._hdp, self._vocabulary = hdp, vocabulary
        self.known = {word for root in (*CONCEPT_CLASSES, "filler") for word in hdp.dishes((root,))}
        self.sayers: dict[str, list[tuple[str, str]]] = defaultdict(list)
        """For each word, the concepts in whose phrases it has been seen."""
        for category, concept in concepts:
            for word, count in hdp.dishes(place(category, concept)[:2]).items():
                if count >= _LEAST_COUNT:
                    self.sayers[word].append((category, concept))
        self._score = lru_cache(maxsize=200_000)(self._find_score)

    def scores(
        self, category: str, concept: str | None, words: Sequence[str]
    ) -> Iterator[tuple[int, int, float]]:
        """Each span, with the log probability that the concept is said so."""
        path, score, inner = place(category, concept), self._score, 0.0
        for start, end in spans(concept, len(words)):
            last = words[end - 1]
            if end == start + 1:
                inner = score(path, STOP, last)
            else:
                inner += score(path, words[end - 2], last)
            yield start, end, inner + score(path, last, STOP)

    def _find_score(self, path: Path, before: str, word: str) -> float:
        return log(self._hdp.probability(*word_draw(path, before, word, self._vocabulary)))


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    # Both "highest" and "high" stay as they are: only the endings of nouns and verbs go.
    return str(_stemmer().stem(word)) if word.isalpha() and len(word) > 3 else word


@cache
def _stemmer() -> Any:
    from nltk.stem.snowball import EnglishStemmer  # late: NLTK is slow to import

    return EnglishStemmer()
