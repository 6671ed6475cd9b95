"""Finds the sentences that share most words with a question. Nothing is parsed for that."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import log
from typing import NamedTuple

from nelsp.executive.abduction.alignment import Passage
from nelsp.executive.abduction.graphs import graph_of
from nelsp.executive.abduction.questions import Question
from nelsp.executive.abduction.vocabulary import stem
from nelsp.language.words.dictionary import inflections

MAX_PASSAGES = 5
"""So many sentences are aligned with a question."""
_SHORTLIST = 50
_IN_CONTEXT = 0.4
"""What a word counts for that is only in the sentences before."""
_WORD = re.compile(r"\w+")


class Stored(NamedTuple):
    number: int
    source: int
    text: str


class Hit(NamedTuple):
    """A `Passage` that has not been parsed yet. Parsing takes far longer than finding it."""

    number: int
    text: str
    context: frozenset[str]
    relevance: float
    referents: frozenset[str] = frozenset()

    def parsed(self) -> Passage | None:
        graph = graph_of(self.text)
        if not (graph and graph.weights.any()):
            return None
        return Passage(self.number, graph, self.context, self.relevance, self.referents)


class SentenceIndex:
    """An inverted index of stems. The sentences of a source are added in order."""

    def __init__(self) -> None:
        self.sentences: list[Stored] = []
        self.numbers: set[int] = set()
        self._having: dict[str, list[int]] = {}
        self._openings: dict[int, int] = {}

    def add(self, sentence: Stored) -> None:
        for key in stems_of(sentence.text):
            self._having.setdefault(key, []).append(len(self.sentences))
        self._openings.setdefault(sentence.source, len(self.sentences))
        self.sentences.append(sentence)
        self.numbers.add(sentence.number)

    def having(self, keys: frozenset[str]) -> set[int]:
        return {place for key in keys for place in self._having.get(key, ())}

    def context(self, place: int) -> frozenset[str]:
        source = self.sentences[place].source
        earlier = {self._openings[source], *range(max(place - 2, 0), place)} - {place}
        texts = (self.sentences[n].text for n in earlier if self.sentences[n].source == source)
        return frozenset[str]().union(*map(stems_of, texts))


def hits_for(question: Question, indexes: Sequence[SentenceIndex]) -> list[Hit]:
    """The most relevant first."""
    size = sum(len(index.sentences) for index in indexes)
    scores, terms = Counter[tuple[int, int]](), []
    for keys, weight in _terms(question):
        hits = [(n, place) for n, index in enumerate(indexes) for place in index.having(keys)]
        terms.append((keys, rarity := weight * log(1 + (size + 1) / (len(hits) + 0.5))))
        scores.update(dict.fromkeys(hits, rarity))
    found = []
    for (n, place), score in sorted(scores.items(), key=lambda p: (-p[1], p[0]))[:_SHORTLIST]:
        sentence, context = indexes[n].sentences[place], indexes[n].context(place)
        own = stems_of(sentence.text)
        earlier = sum(rarity for keys, rarity in terms if keys & context and not keys & own)
        found.append((score + _IN_CONTEXT * earlier, score, sentence, context))
    found.sort(key=lambda row: -row[0])
    total = sum(rarity for _, rarity in terms)
    return [
        Hit(sentence.number, sentence.text, context, score / total)
        for _, score, sentence, context in found[:MAX_PASSAGES]
    ]


def _terms(question: Question) -> Iterator[tuple[frozenset[str], float]]:
    for word, weight in zip(question.graph.words, question.weights.tolist(), strict=True):
        if weight:
            yield forms_of(word.lemma) | stems_of(word.text), weight


@lru_cache(maxsize=4096)
def forms_of(lemma: str) -> frozenset[str]:
    """The stems of all its inflections."""
    forms = (form for forms in inflections(lemma).values() for form in forms)
    return stems_of(" ".join((lemma, *forms)))


@lru_cache(maxsize=4096)
def stems_of(text: str) -> frozenset[str]:
    return frozenset(map(stem, _WORD.findall(text.lower())))
