"""Finds the stored articles that a question is about, and their sentences that bear on it most."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from nelsp.executive.abduction.questions import Question
from nelsp.executive.abduction.retrieval import (
    IN_ARTICLE,
    LATEST_SENTENCES,
    MAX_MENTIONS,
    Match,
    is_believed,
    match_of,
    things_named,
)
from nelsp.executive.abduction.search import Hit, stems_of
from nelsp.executive.abduction.skimming import scores
from nelsp.executive.entities.titles import Title
from nelsp.executive.sources.titles import fold
from nelsp.executive.workspace.memory import Memory
from nelsp.store.texts import Row, Texts

MAX_TOPICS, MAX_SKIMMED = 3, 8
"""So many articles are searched, and so many of their sentences are aligned with a question."""
LEAST_SHARE = 0.6
"""A sentence is left out if, with its title, it has less of the question than this part of what the
best one has."""


class Topic(NamedTuple):
    """An article whose title is in the question."""

    name: str
    share: float
    """Of what the question says, that its title has."""
    sentences: Sequence[Row]


class Skimmed(NamedTuple):
    match: Match
    topic: Topic | None
    promise: float


class _Titles:
    """The latest articles, by the last word of their names."""

    def __init__(self, memory: Memory) -> None:
        self._ending: dict[str, list[tuple[int, str]]] = {}
        self._seen = 0

    def ending_in(self, memory: Memory, stems: frozenset[str]) -> Iterator[tuple[int, str]]:
        for source, title in Texts(memory.tables.connection).titles(self._seen, LATEST_SENTENCES):
            self._seen = max(self._seen, source)
            for stem in _stems("".join(Title.of(title).name.split()[-1:])):
                self._ending.setdefault(stem, []).append((source, title))
        return (pair for stem in stems for pair in self._ending.get(stem, ()))


def topics_of(memory: Memory, question: Question) -> list[Topic]:
    """The best first. A surname will do for a title."""
    graph, texts = question.graph, Texts(memory.tables.connection)
    asked, found = _stems(graph.text), list[tuple[tuple[float, ...], int, str, frozenset[int]]]()
    titles = {*memory.part(_Titles).ending_in(memory, asked)}
    for thing in things_named(memory, graph):
        titles.update(texts.articles_mentioning(thing.id, MAX_MENTIONS))
        if opening := memory.names.bearers[thing].opening:
            source = memory.tables.source(memory.tables.sentence(opening).source)
            titles.update([(source.id, source.title)] if source and source.title else ())
    words, folded = [_stems(word.text) for word in graph.words], fold(graph.text)
    for number, title in titles:
        name = Title.of(title).name
        own = _stems(name)
        if not (covered := [n for n, stems in enumerate(words) if stems and stems <= own]):
            continue
        lacking = _stems(name.removeprefix("The ")) - asked
        is_name = any(graph.words[n].is_name for n in covered)
        is_loose = is_name and len(lacking) == 1 and lacking.isdisjoint(_stems(name.split()[-1]))
        is_spelled = fold(name).removeprefix("the ") in folded
        is_meant = is_loose or (not lacking and (is_spelled or len(covered) > 1))
        # The article on states does not say which state someone is from.
        is_meant &= covered != [question.focus] or question.sort == "definition"
        if (share := float(question.weights[covered].sum())) and is_meant:
            rank = share / (1 + len(lacking)), name in graph.text
            found.append((rank, number, name, frozenset(covered)))
    # Missouri is no topic of a question on the Missouri River.
    whole = [row for row in found if not any(row[-1] < other[-1] for other in found)]
    best = sorted(whole, reverse=True)[:MAX_TOPICS]
    return [Topic(name, rank[0], texts.of_source(n, IN_ARTICLE)) for rank, n, name, _ in best]


def skimmed(
    memory: Memory,
    question: Question,
    topics: Sequence[Topic],
    patterns: Mapping[str, float],
    others: Sequence[Hit],
) -> list[Skimmed]:
    """The most promising sentences of the topics, and then the `others` that a search found.

    Those count only if they have more of the question than any sentence of the topics has.
    """
    ranked = []
    for topic in topics:
        promises = scores(question, topic.name, [text for *_, text in topic.sentences], patterns)
        ranked += [(topic.share + promise, promise, topic, n) for n, promise in enumerate(promises)]
    ranked.sort(key=lambda row: -row[0])
    own = [(_hit(question, topic, n), topic, p) for _, p, topic, n in ranked[:MAX_SKIMMED]]
    best = max((hit.relevance for hit, *_ in own), default=0)
    chosen: dict[int, tuple[Hit, Topic | None, float]] = {
        hit.number: (hit, topic, promise)
        for hit, topic, promise in own
        if hit.relevance >= LEAST_SHARE * best
    }
    for hit in others:
        if _share(question, stems_of(hit.text)) > best:
            chosen.setdefault(hit.number, (hit, None, 0.0))
    return [
        Skimmed(match, source, promise)
        for hit, source, promise in chosen.values()
        if is_believed(memory.tables.sentence(hit.number))
        and (match := match_of(memory, question, hit))
    ]


def _hit(question: Question, topic: Topic, n: int) -> Hit:
    number, _, text = topic.sentences[n]
    earlier = (row[2] for row in (topic.sentences[0], *topic.sentences[max(n - 2, 0) : n]))
    context = stems_of(topic.name).union(*map(stems_of, earlier))
    names = frozenset(f"{topic.name} {topic.name.lower()}".split())
    share = _share(question, stems_of(text) | stems_of(topic.name))
    return Hit(number, text, context, share, names)


def _share(question: Question, stems: frozenset[str]) -> float:
    """Of what the question says, that is in the words with these stems."""
    shared = [not stems.isdisjoint(stems_of(word.text)) for word in question.graph.words]
    return float(question.weights @ shared)


@lru_cache(maxsize=4096)
def _stems(text: str) -> frozenset[str]:
    return stems_of(fold(text))
