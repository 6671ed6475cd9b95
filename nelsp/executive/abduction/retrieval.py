"""Aligns a question with the stored sentences that bear on it, in a time that has a bound."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import NamedTuple

from nelsp.executive.abduction.alignment import Alignment
from nelsp.executive.abduction.graphs import Graph
from nelsp.executive.abduction.paraphrases import Evidence, Rule, rules_for
from nelsp.executive.abduction.patterns import asked_patterns
from nelsp.executive.abduction.questions import Question
from nelsp.executive.abduction.search import Hit, SentenceIndex, Stored, forms_of, hits_for
from nelsp.executive.entities.titles import Title
from nelsp.executive.workspace.memory import Memory, stored_formula
from nelsp.language.words.framing import is_unasserted
from nelsp.logic import formulas as f
from nelsp.store.records import SentenceRecord, Standing
from nelsp.store.texts import Texts

LATEST_SENTENCES = 10_000
"""So many of the sentences that were read last are always searched."""
MAX_BEARERS, MAX_MENTIONS, FOLLOWING, IN_ARTICLE = 8, 25, 3, 300
"""Older ones are found by the names in the question: for each of so many things, the sentences
that mention it with a few that follow, and the start of the article on it."""
SOURCES_FOR_RULES, SENTENCES_FOR_RULES = 30, 40
"""Rules for a word are tried on the start of the last sources that have it."""
_LONGEST_NAME = 6


class Match(NamedTuple):
    alignment: Alignment
    record: SentenceRecord


def is_believed(record: SentenceRecord) -> bool:
    """Not so if it is disputed, or if the text only quotes it or asks it."""
    is_doubted = record.status is Standing.DISPUTED or is_unasserted(record.reason or "")
    return not is_doubted and not record.text.endswith("?")


class _Latest:
    def __init__(self, memory: Memory) -> None:
        self.index = SentenceIndex()
        self.is_all = True
        self.rules: dict[tuple[str, ...], dict[str, Rule]] = {}
        """Those that these sentences give for some patterns."""
        self._seen = 0

    def update(self, memory: Memory) -> None:
        """Sentences are only ever added to a memory."""
        if (last := memory.tables.next_id("sentences") - 1) == self._seen:
            return
        texts = Texts(memory.tables.connection)
        rows = texts.latest(self._seen, LATEST_SENTENCES)
        if len(rows) + len(self.index.sentences) >= LATEST_SENTENCES:
            rows = texts.latest(0, LATEST_SENTENCES) if self._seen else rows
            self.index, self.is_all = SentenceIndex(), False
        for row in rows:
            self.index.add(Stored(*row))
        self._seen, self.rules = last, {}


def stored_hits(memory: Memory, question: Question) -> list[Hit]:
    """The most relevant first."""
    latest = memory.part(_Latest)
    latest.update(memory)
    older = SentenceIndex()
    if not latest.is_all:
        for sentence in sorted(set(_by_name(memory, question.graph))):
            if sentence.number not in latest.index.numbers:
                older.add(sentence)
    return hits_for(question, [latest.index, older])


def rules_to(memory: Memory, question: Question) -> dict[str, Rule]:
    """By their first pattern, the rules that lead to the words of the question."""
    latest, goals = memory.part(_Latest), tuple(asked_patterns(question))
    latest.update(memory)
    if goals not in latest.rules:
        latest.rules[goals] = _induced(memory, goals, latest.index)
    return latest.rules[goals]


def _induced(memory: Memory, goals: tuple[str, ...], index: SentenceIndex) -> dict[str, Rule]:
    texts, evidence = Texts(memory.tables.connection), Evidence[int]()
    places = (n for goal in goals for n in index.having(forms_of(goal.split()[0])))
    for number in sorted({index.sentences[n].source for n in places})[-SOURCES_FOR_RULES:]:
        source = memory.tables.source(number)
        topic = Title.of(source.title).name if source and source.title else None
        for sentence, _, text in texts.of_source(number, SENTENCES_FOR_RULES):
            evidence.add(text, topic, sentence)
    return rules_for(goals, evidence)


def matches_of(memory: Memory, question: Question, hits: Iterable[Hit]) -> list[Match]:
    return [match for hit in hits if (match := match_of(memory, question, hit))]


def match_of(memory: Memory, question: Question, hit: Hit) -> Match | None:
    if (passage := hit.parsed()) is None:
        return None
    record, bearers = memory.tables.sentence(passage.number), memory.names.bearers
    things = f.entities(stored_formula(record.formula)) if record.formula else ()
    names = (name for thing in things if thing in bearers for name in bearers[thing].spellings)
    referents = passage.referents.union(" ".join(names).split())
    return Match(Alignment(question, passage._replace(referents=referents)), record)


def things_named(memory: Memory, graph: Graph) -> Iterable[f.Entity]:
    """Names with capitals come first, and then the longest."""
    names, size = memory.names, len(graph.words)
    spans = (
        (start, start + length)
        for length in range(_LONGEST_NAME, 0, -1)
        for start in range(size - length + 1)
        if graph.words[start].is_content or graph.words[start + length - 1].is_content
    )
    ordered = sorted(spans, key=lambda span: not graph.words[span[0]].is_name)
    bearers = (thing for span in ordered for thing in names.with_name(graph.source(*span))[:2])
    return (thing for thing, _ in islice(groupby(bearers), MAX_BEARERS))


def _by_name(memory: Memory, graph: Graph) -> Iterator[Stored]:
    texts = Texts(memory.tables.connection)
    for thing in things_named(memory, graph):
        for number in texts.mentioning(thing.id, MAX_MENTIONS):
            yield from map(Stored._make, texts.following(number, FOLLOWING))
        if opening := memory.names.bearers[thing].opening:
            source = memory.tables.sentence(opening).source
            yield from map(Stored._make, texts.of_source(source, IN_ARTICLE))
