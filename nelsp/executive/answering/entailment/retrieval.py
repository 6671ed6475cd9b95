"""Finds the accepted sentences that have the most of a question's words, in a bounded time."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from math import log
from typing import NamedTuple

from nelsp.executive.answering.word_tables.lexicon import implying
from nelsp.executive.workspace.memory import Memory
from nelsp.language.words.dictionary import inflections
from nelsp.store.records import SentenceRecord, Standing
from nelsp.store.texts import Texts

LATEST, MAX_BEARERS, MAX_MENTIONS = 1_000, 4, 25
"""So many of the last sentences are searched, and the first mentions of the question's things."""
MAX_CANDIDATES = 4
"""So many sentences are tried."""
_STEM = 5  # letters


class Candidate(NamedTuple):
    number: int
    record: SentenceRecord
    lacking: int


class _Latest:
    """The last sentences in lower case, by their numbers."""

    def __init__(self, memory: Memory) -> None:
        self._texts: dict[int, str] = {}
        self._next = 0

    def texts(self, memory: Memory) -> dict[int, str]:
        if (following := memory.tables.next_id("sentences")) != self._next:
            rows = Texts(memory.tables.connection).latest(0, LATEST)
            self._texts, self._next = {n: text.lower() for n, _, text in rows}, following
        return self._texts


def latest_texts(memory: Memory) -> dict[int, str]:
    return memory.part(_Latest).texts(memory)


def candidates(
    memory: Memory, words: Collection[str], others: Collection[str], names: Collection[str]
) -> list[Candidate]:
    """Those with the most and the rarest words come first. `others` count only for the order."""
    tables, texts, sources = memory.tables, latest_texts(memory), set[int]()
    if len(texts) == LATEST:
        things = [thing for name in names for thing in memory.resolver.bearers_of(name)[-2:]]
        mentioning = Texts(tables.connection).mentioning
        numbers = {n for thing in things[:MAX_BEARERS] for n in mentioning(thing.id, MAX_MENTIONS)}
        records = {number: tables.sentence(number) for number in numbers}
        texts = texts | {number: record.text.lower() for number, record in records.items()}
        # Among so many texts, those that do not mention its things say nothing of them.
        named = _having((name.split()[-1].lower() for name in names), texts) if things else ()
        sources = {record.source for record in records.values()}
        sources |= {tables.sentence(number).source for number in {*named} - numbers}
    counts, weights = Counter[int](), defaultdict[int, float](float)
    for word in {*words, *others}:
        having = _having([word], texts)
        having = having or (_having(implying(word), texts) if word in words else having)
        counts.update(having if word in words else ())
        for number in having:
            weights[number] += log(1 + len(texts) / len(having)) / (1 if word in words else 2)
    best = sorted(counts, key=lambda n: (-weights[n], n))
    found = (
        Candidate(n, tables.sentence(n), len(words) - counts[n]) for n in best[: 4 * MAX_CANDIDATES]
    )
    found = (one for one in found if not sources or one.record.source in sources)
    return [one for one in found if one.record.status is Standing.ACCEPTED][:MAX_CANDIDATES]


def _having(words: Iterable[str], texts: dict[int, str]) -> set[int]:
    forms = (form for w in words for own in ((w,), *inflections(w).values()) for form in own)
    stems = {form[:_STEM] for form in forms}
    shortest = (s for s in stems if not any(s[:n] in stems for n in range(len(s))))
    return {number for stem in shortest for number, text in texts.items() if stem in text}
