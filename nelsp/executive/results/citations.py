"""Turns stored records into results that name their sentences."""

from collections.abc import Iterable
from dataclasses import asdict

from nelsp.executive.entities.memo import Memo
from nelsp.executive.results import types as results
from nelsp.language.words.sentences import Division
from nelsp.store.records import SentenceRecord, SourceKind, SourceRecord, Standing
from nelsp.store.tables import Tables
from nelsp.store.texts import Texts


class Citations:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._sources = Memo(self._source)
        self._records = Memo(tables.sentence)
        self._grounds = Memo(self._grounds_of)
        self._has_links = Memo[int, bool](lambda _: Texts(tables.connection).has_links())
        """By the number of changes to the file. Most tables and theories have none."""
        self.sentences = Memo[int, results.Sentence](lambda n: self._placed(self._records[n]))

    def sentence(self, number: int) -> results.Sentence:
        return self.sentences[number]

    def is_background(self, number: int) -> bool:
        return self._sources[self._records[number].source].kind is SourceKind.BACKGROUND

    def conflict(self, number: int) -> results.Conflict:
        others = self._tables.others(number)
        return results.Conflict(
            **asdict(self.sentence(number)),
            contradicts=tuple(self.sentence(n) for n in others if not self.is_background(n)),
            rules=tuple(self.sentence(n) for n in others if self.is_background(n)),
        )

    def report(self, source: SourceRecord) -> results.Report:
        skipped, conflicts, unchecked, partial = [], [], [], []
        # A file of facts may have a million statements, and none of them is read only in part.
        unless = None if source.kind is SourceKind.TEXT else Standing.ACCEPTED
        for number, record in self._tables.sentences_of(source.id, unless=unless):
            if record.status is Standing.SKIPPED:
                skipped.append(
                    results.Skipped(**asdict(self._placed(record)), reason=record.reason or "")
                )
            elif record.status is Standing.DISPUTED:
                conflicts.append(self.conflict(number))
            else:
                if record.reason:
                    partial.append(
                        results.Skipped(**asdict(self._placed(record)), reason=record.reason)
                    )
                unchecked += [self._placed(record)] if record.status is Standing.UNCHECKED else []
        return results.Report(
            source.name,
            self._tables.count(source.id) - len(skipped) - len(conflicts),
            tuple(skipped),
            tuple(conflicts),
            tuple(unchecked),
            partial=tuple(partial),
        )

    def layout(self, source: SourceRecord, division: Division) -> tuple[results.Layout, ...]:
        """The layout of a text that has been read, with its title if that was not stored."""
        found = [results.Layout(source.name, **asdict(mark)) for mark in division.layout]
        if titles := [sentence for sentence in division.sentences if sentence.may_be_title]:
            stored = {(r.line, r.column) for _, r in self._tables.sentences_of(source.id)}
            found += (
                results.Layout(source.name, title.line, title.column, title.text, "title")
                for title in titles
                if (title.line, title.column) not in stored
            )
        return tuple(sorted(found, key=lambda mark: (mark.line, mark.column)))

    def evidence(self, numbers: Iterable[int]) -> tuple[results.Sentence, ...]:
        """These sentences and those that helped to resolve them, without the background."""
        found = set[int]().union(*map(self._grounds.__getitem__, numbers))
        return tuple(map(self.sentences.__getitem__, sorted(found)))

    def disputing(self, numbers: Iterable[int]) -> tuple[results.Sentence, ...]:
        """The disputed sentences that contradict any of these, the background aside."""
        if not self._has_links[self._tables.connection.total_changes]:
            return ()
        stated = (number for number in numbers if not self.is_background(number))
        return tuple(map(self.sentence, Texts(self._tables.connection).disputing(stated)))

    def _grounds_of(self, number: int) -> tuple[int, ...]:
        return tuple(n for n in (number, *self._tables.others(number)) if not self.is_background(n))

    def _source(self, number: int) -> SourceRecord:
        source = self._tables.source(number)
        assert source
        return source

    def _placed(self, record: SentenceRecord) -> results.Sentence:
        name = record.file or self._sources[record.source].name
        return results.Sentence(name, record.position, record.line, record.column, record.text)
