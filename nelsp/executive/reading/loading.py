"""Takes statements of logic into a knowledge base, by the million if need be."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Protocol

from nelsp.errors import InputError, NotUnderstood
from nelsp.executive.reading.interpreting import Meaning
from nelsp.executive.reading.pipeline import Pipeline
from nelsp.executive.workspace.memory import Memory
from nelsp.logic import formulas as f
from nelsp.logic.entries import Entry, LeftOut, Statements
from nelsp.logic.forms import Form
from nelsp.logic.syntax import parse_logic
from nelsp.reasoning.consistency import Consistency
from nelsp.store.records import SentenceRecord, SourceKind, SourceRecord, Standing

BULK = 1_000
"""If a source has more facts than this, its rules are loaded first and then its facts in bulk."""
_BATCH = 20_000


class _Corpus(Protocol):
    @property
    def memory(self) -> Memory: ...
    def conclude(self, *, wrote: bool) -> None: ...
    def drop_memory(self) -> None: ...


def load_again(corpus: _Corpus, source: SourceRecord, records: list[SentenceRecord]) -> None:
    """Load a source again from its stored forms, after a source that it rested on has gone."""
    entries = Statements(
        Entry(parse_logic(r.form), r.text, r.file or "", r.line, r.column)
        for r in records
        if r.form
    )
    left_out = [LeftOut(r.text, r.line, r.column, r.reason or "") for r in records if not r.form]
    Loader(corpus, source, entries).load(left_out)


class Loader:
    def __init__(self, corpus: _Corpus, source: SourceRecord, entries: Statements) -> None:
        self._corpus, self._source, self._entries = corpus, source, entries
        self._tables = corpus.memory.tables
        self._first = self._tables.next_id("sentences")

    def load(self, left_out: Sequence[LeftOut]) -> None:
        """Where statements contradict each other, the latest is disputed."""
        entries = self._entries
        if len(entries) - len(entries.others) <= BULK or self._source.kind is SourceKind.BACKGROUND:
            self._add_checked(range(len(entries)))
        else:
            from nelsp.executive.reading.fact_writing import FactWriter  # late: it loads NumPy

            self._add_checked(n for n in entries.others if n not in entries.closing)
            memory = self._corpus.memory
            writer = FactWriter(memory, self._source, entries, self._first, self._thing_named)
            others = writer.write_inert()
            self._corpus.drop_memory()
            self._add_checked(others)
            self._add_checked(sorted(entries.closing))
        for n, (text, line, column, reason) in enumerate(left_out, start=len(entries)):
            record = SentenceRecord(self._source.id, n + 1, line, column, text, reason=reason)
            self._tables.add_sentence(self._first + n, record, (), ())

    def _add_checked(self, positions: Iterable[int]) -> None:
        for batch in _batches(positions):
            memory, numbers = self._corpus.memory, [self._first + n for n in batch]
            pipeline = Pipeline(memory, self._source)
            if is_background := self._source.kind is SourceKind.BACKGROUND:
                memory.background.update(numbers)
            for n in batch:
                meaning = self._interpret(pipeline, self._entries[n])
                memory.theory.add(self._first + n, meaning.formula)
                self._store(n, meaning)
            if is_background:
                continue
            for number, finding in memory.consistency.confirm(numbers).items():
                disputed = finding.status is Consistency.INCONSISTENT
                self._tables.set_status(
                    number, Standing.DISPUTED if disputed else Standing.UNCHECKED
                )
                self._tables.link(number, finding.conflict)
            self._corpus.conclude(wrote=True)

    def _interpret(self, pipeline: Pipeline, entry: Entry) -> Meaning:
        assert not isinstance(entry.logic, str)
        try:
            if isinstance(entry.logic, Form):
                return pipeline.interpret(entry.logic)
            return pipeline.interpret_formula(entry.logic)
        except (NotUnderstood, InputError) as error:
            line, column = entry.line, entry.column
            if isinstance(error, InputError) and error.line:
                line, column = line + error.line - 1, error.column or 1
            reason = error.reason if isinstance(error, InputError) else str(error)
            file = entry.file or self._source.name
            raise InputError(reason, source=file, line=line, column=column) from None

    def _store(self, n: int, meaning: Meaning) -> None:
        entry, source = self._entries[n], self._source
        place = source.id, n + 1, entry.line, entry.column
        included = entry.file if entry.file not in ("", source.name) else None
        logic = str(entry.logic), str(meaning.formula), included
        record = SentenceRecord(*place, entry.text, Standing.ACCEPTED, None, *logic)
        self._tables.add_sentence(self._first + n, record, meaning.mentions, ())
        for mention in meaning.mentions:
            self._corpus.memory.names.add(mention, source.id, self._first + n)

    def _thing_named(self, name: str, entry: Entry) -> f.Entity:
        meaning = self._interpret(Pipeline(self._corpus.memory, self._source), entry)
        return next(mention.entity for mention in meaning.mentions if mention.name == name)


def _batches(items: Iterable[int]) -> Iterator[list[int]]:
    remaining = iter(items)
    while batch := list(islice(remaining, _BATCH)):
        yield batch
