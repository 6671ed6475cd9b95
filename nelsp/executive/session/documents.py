"""Adds, replaces and removes whole sources. The caller holds the transaction."""

import gc
import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from os import PathLike, fspath
from pathlib import Path

from nelsp.errors import InputError
from nelsp.executive.answering import queries, questions
from nelsp.executive.entities.names import name_key
from nelsp.executive.entities.titles import Title
from nelsp.executive.reading.loading import Loader, load_again
from nelsp.executive.reading.parsing import parser_of
from nelsp.executive.reading.pipeline import credible_parses
from nelsp.executive.reading.reader import Reader
from nelsp.executive.results.citations import Citations
from nelsp.executive.results.types import Answer, Layout, Report, Skipped
from nelsp.executive.workspace.garbage import seldom_collected
from nelsp.executive.workspace.memory import Memory
from nelsp.files import checked_text, file_name
from nelsp.language.words.sentences import Division, divide
from nelsp.logic.entries import Entry, Statements
from nelsp.logic.forms import Form
from nelsp.logic.formulas import Constant
from nelsp.logic.quantities import Quantity
from nelsp.logic.theory_files import SHIPPED, TheoryFile, read_theory
from nelsp.logic.vocabulary import Vocabulary
from nelsp.store.index import Index
from nelsp.store.records import SentenceRecord, SourceKind, SourceRecord
from nelsp.store.tables import Tables

Progress = Callable[[int, int], None]
"""Told how many sentences are done, and of how many."""


class Corpus:
    """The sources of one knowledge base, and the memory that is built from them."""

    def __init__(self, tables: Tables, *, classical: bool) -> None:
        self.tables = tables
        self._classical = classical
        self._memory: Memory | None = None

    @property
    def memory(self) -> Memory:
        if self._memory is None:
            self._memory = Memory(self.tables, classical=self._classical)
        return self._memory

    def conclude(self, *, wrote: bool) -> None:
        """Call this at the end of a transaction that has gone well."""
        if memory := self._memory:
            memory.theory.rest()
            if wrote:
                memory.save()
            if memory.is_outgrown:
                saturation = memory.consistency.saturation if wrote else None
                del memory
                self.drop_memory()
                gc.collect()  # it is large and full of cycles, and the next is built at once
                if saturation:
                    self.memory.consistency.saturate(saturation)

    def stop_saturating(self) -> None:
        if self._memory:
            self._memory.consistency.stop_saturating()

    def drop_memory(self) -> None:
        memory, self._memory = self._memory, None
        if memory:
            memory.close()

    @seldom_collected()
    def read(
        self,
        text: str | Division,
        name: str | None,
        *,
        title: str | None = None,
        progress: Progress | None = None,
    ) -> Report:
        content, division = (text, divide(text)) if isinstance(text, str) else (repr(text), text)
        source, is_new = self._source(name, SourceKind.TEXT, content, title, Vocabulary())
        if is_new:
            reader, sentences = Reader(self.memory, source), division.sentences
            parser = parser_of(self.memory)
            parser = parser.with_names(Title.of(title).is_name) if title else parser
            for done, sentence in enumerate(sentences, start=1):
                parses = credible_parses(sentence.text, parser, in_article=bool(title))
                reader.read(sentence, (parse.form for parse in parses))
                if progress:
                    progress(done, len(sentences))
        citations = Citations(self.tables)
        return replace(citations.report(source), layout=citations.layout(source, division))

    @seldom_collected()
    def load(
        self, theory: TheoryFile, name: str | None, kind: SourceKind = SourceKind.LOGIC
    ) -> Report:
        source, is_new = self._source(name, kind, _content(theory), None, theory.vocabulary)
        if is_new:
            self.memory.theory.vocabulary |= theory.vocabulary
            Loader(self, source, theory.statements).load(theory.left_out)
        failures = (
            self._failure(source, n, query) for n, query in enumerate(theory.queries, start=1)
        )
        titles = (Layout(source.name, t.line, t.column, t.text, t.reason) for t in theory.titles)
        report = Citations(self.tables).report(source)
        return replace(report, failed=tuple(filter(None, failures)), layout=tuple(titles))

    def source_called(self, name: str | PathLike[str]) -> SourceRecord:
        """By its name, or by any path to its file."""
        record = self.tables.source(checked_text(fspath(name)))
        record = record or self.tables.source(file_name(Path(name).resolve()))
        if record is None:
            raise InputError(f"there is no source {fspath(name)!r}")
        return record

    def forget(self, source: SourceRecord) -> None:
        """Remove a source. Those that it disputed or helped to resolve are taken in again."""
        affected = self._with_dependents({source.id}) - {source.id}
        stored = {
            n: [record for _, record in self.tables.sentences_of(n)] for n in sorted(affected)
        }
        self.conclude(wrote=True)
        if source.vocabulary != Vocabulary():  # the postulates depend on it
            Index(self.tables.connection).reset(None)
        self.tables.remove_source(source.id)
        self._take_in_again(stored)
        if source.vocabulary != Vocabulary():
            self.memory.save()

    def revise(self, forms: Mapping[int, Form]) -> None:
        """Give stored sentences other forms. Their texts, and what rested on those, are redone."""
        if not forms:
            return
        affected = self._with_dependents({self.tables.sentence(n).source for n in forms})
        stored = {
            source: [
                replace(record, form=str(forms[number])) if number in forms else record
                for number, record in self.tables.sentences_of(source)
            ]
            for source in sorted(affected)
        }
        self.conclude(wrote=True)
        self._take_in_again(stored)

    def _with_dependents(self, sources: set[int]) -> set[int]:
        affected, pending = set(sources), list(sources)
        while pending:
            found = set(self.tables.dependent_sources(pending.pop())) - affected
            affected |= found
            pending += found
        return affected

    def _take_in_again(self, stored: Mapping[int, list[SentenceRecord]]) -> None:
        others = [other for number in stored if (other := self.tables.source(number))]
        for other in others:
            self.tables.remove_sentences(other.id)
            if other.kind is SourceKind.LEARNED:
                self.tables.remove_source(other.id)
        self.drop_memory()
        for other in others:
            if other.kind is SourceKind.TEXT:
                Reader(self.memory, other).repeat(stored[other.id])
            elif other.kind is SourceKind.LOGIC:
                load_again(self, other, stored[other.id])

    def _source(
        self,
        name: str | None,
        kind: SourceKind,
        content: str,
        title: str | None,
        vocabulary: Vocabulary,
    ) -> tuple[SourceRecord, bool]:
        """The record for a source, and whether its content still has to be taken in."""
        digest = sha256(content.encode()).hexdigest()
        if name is None:
            number = self.tables.next_id("sources")
            while self.tables.source(f"{kind}-{number}"):
                number += 1
            name = f"{kind}-{number}"
        elif old := self.tables.source(name):
            if old.kind is SourceKind.BACKGROUND:
                raise InputError(f"{name!r} is the name of a background theory; choose another")
            if (old.digest, old.kind) == (digest, kind):
                return old, False
            self.forget(old)
        _ = self.memory  # built before the new source is in the file
        return self.tables.add_source(name, kind, digest, title, vocabulary), True

    def _failure(self, source: SourceRecord, position: int, query: Entry) -> Skipped | None:
        if isinstance(query.logic, str):
            answer = questions.ask(self.memory, query.logic)
        else:
            answer = queries.query(self.memory, query.logic)
        if _is_expected(answer, query):
            return None
        return Skipped(
            query.file, position, query.line, query.column, query.text, f"the answer is {answer}"
        )


@lru_cache
def shipped_theory(name: str) -> TheoryFile:
    theory = read_theory(SHIPPED / f"{name}.theory")
    statements = (entry._replace(file=Path(entry.file).name) for entry in theory.statements)
    return TheoryFile(Statements(statements), vocabulary=theory.vocabulary)


def _content(theory: TheoryFile) -> str:
    """The text whose digest shows whether a theory has changed since it was loaded."""
    texts = [*theory.statements.texts, *(entry.text for entry in theory.left_out)]
    lines = [*theory.statements.lines, *(entry.line for entry in theory.left_out)]
    return json.dumps((texts, lines, theory.vocabulary.declarations()))


def _is_expected(answer: Answer, query: Entry) -> bool:
    if not isinstance(query.expected, tuple):
        return answer.status == query.expected
    expected = {name_key(t.name) if isinstance(t, Constant) else t for t in query.expected}
    found = {
        name_key(value.text) if value.number is None else Quantity(value.number, value.unit or "")
        for value in answer.values
    }
    return answer.status == "found" and found == expected
