"""Reads and writes the records of a knowledge base. The caller holds the transaction."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from nelsp.logic.formulas import Entity
from nelsp.logic.vocabulary import WORD_SETS, Scale, Vocabulary
from nelsp.store.bulk import insert_all
from nelsp.store.records import Mention, SentenceRecord, SourceKind, SourceRecord, Standing, Style

_SENTENCE = 'source, position, line, "column", text, status, reason, form, formula, file'


class Tables:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self._run = connection.execute
        self._run_many = connection.executemany

    def settings(self) -> dict[str, Any]:
        return {name: json.loads(value) for name, value in self._run("SELECT * FROM settings")}

    def save_settings(self, settings: dict[str, Any]) -> None:
        rows = ((name, json.dumps(value)) for name, value in settings.items())
        self._run_many("INSERT OR REPLACE INTO settings VALUES (?, ?)", rows)

    def sources(self) -> list[SourceRecord]:
        return [_source(row) for row in self._run("SELECT * FROM sources ORDER BY id")]

    def declaring_sources(self) -> list[SourceRecord]:
        """The background theories, and the other sources that declare words."""
        query = "SELECT * FROM sources WHERE vocabulary IS NOT NULL OR kind = 'background'"
        return [_source(row) for row in self._run(query + " ORDER BY id")]

    def source(self, key: int | str) -> SourceRecord | None:
        """By id or by name."""
        column = "id" if isinstance(key, int) else "name"
        row = self._run(f"SELECT * FROM sources WHERE {column} = ?", (key,)).fetchone()
        return _source(row) if row else None

    def add_source(
        self, name: str, kind: SourceKind, digest: str, title: str | None, vocabulary: Vocabulary
    ) -> SourceRecord:
        text = json.dumps(vocabulary.declarations()) if vocabulary != Vocabulary() else None
        row = name, kind, digest, title, text
        cursor = self._run("INSERT INTO sources VALUES (NULL, ?, ?, ?, ?, ?)", row)
        return SourceRecord(cursor.lastrowid or 0, name, kind, digest, title, vocabulary)

    def remove_source(self, source: int) -> None:
        self.remove_sentences(source)
        self._run("DELETE FROM sources WHERE id = ?", (source,))

    def remove_sentences(self, source: int) -> None:
        # Only removal needs this index, and it slows every load of new names.
        self._run("CREATE INDEX IF NOT EXISTS names_of_entity ON names (entity)")
        self._run("DELETE FROM sentences WHERE source = ?", (source,))

    def next_id(self, table: str) -> int:
        row = self._run("SELECT seq FROM sqlite_sequence WHERE name = ?", (table,)).fetchone()
        return 1 + (row[0] if row else 0)

    def add_sentence(
        self,
        number: int,
        record: SentenceRecord,
        mentions: Iterable[Mention],
        others: Iterable[int],
    ) -> None:
        fields = (number, *vars(record).values())
        self._run(f"INSERT INTO sentences (id, {_SENTENCE}) VALUES ({', '.join('?' * 11)})", fields)
        self.add_mentions((number, mention) for mention in mentions)
        self.link(number, others)

    def add_facts(self, source: int, columns: Sequence[Sequence[object]]) -> None:
        """Accepted sentences: number, position, line, column, text, form, formula, file or ''."""
        row = f"(?, {source:d}, ?, ?, ?, ?, 'accepted', NULL, ?, ?, nullif(?, ''))"
        insert = f"INSERT OR FAIL INTO sentences (id, {_SENTENCE})"
        insert_all(self.connection, insert, row, columns)

    def add_mentions(self, mentions: Iterable[tuple[int, Mention]]) -> None:
        rows = ((n, m.entity.id, int(m.entity.named), m.name, str(m.style)) for n, m in mentions)
        self._run_many("INSERT INTO mentions VALUES (?, ?, ?, ?, ?)", rows)

    def link(self, number: int, others: Iterable[int]) -> None:
        rows = ((number, other) for other in others if other != number)
        self._run_many("INSERT OR IGNORE INTO links VALUES (?, ?)", rows)

    def set_status(self, number: int, status: Standing) -> None:
        self._run("UPDATE sentences SET status = ? WHERE id = ?", (status, number))

    def sentence(self, number: int) -> SentenceRecord:
        return next(self._sentences("id = ?", number))[1]

    def sentences_of(
        self, source: int, *, unless: Standing | None = None
    ) -> list[tuple[int, SentenceRecord]]:
        return list(self._sentences("source = ? AND status IS NOT ?", source, unless))

    def numbers_of(self, source: int) -> list[int]:
        return [n for (n,) in self._run("SELECT id FROM sentences WHERE source = ?", (source,))]

    def count(self, source: int) -> int:
        query = "SELECT count(*) FROM sentences WHERE source = ?"
        return int(self._run(query, (source,)).fetchone()[0])

    def sentences_with(self, *statuses: Standing) -> Iterator[tuple[int, SentenceRecord]]:
        return self._sentences(f"status IN ({', '.join('?' * len(statuses))})", *statuses)

    def others(self, number: int) -> list[int]:
        return [n for (n,) in self._run("SELECT other FROM links WHERE sentence = ?", (number,))]

    def dependent_sources(self, source: int) -> list[int]:
        """The other sources with a sentence that is linked to one of this source."""
        query = """SELECT DISTINCT later.source FROM sentences AS earlier
            JOIN links ON links.other = earlier.id
            JOIN sentences AS later ON later.id = links.sentence
            WHERE earlier.source = ?1 AND later.source != ?1"""
        return [row[0] for row in self._run(query, (source,))]

    def mentions(self) -> Iterator[tuple[int, Mention]]:
        """Each with its source, in the order of reading."""
        query = """SELECT source, entity, named, name, style FROM mentions
            JOIN sentences ON sentences.id = sentence ORDER BY mentions.rowid"""
        for source, entity, named, name, style in self._run(query):
            yield source, Mention(Entity(entity, bool(named)), name, Style(style))

    def mentions_in(self, record: SentenceRecord) -> list[Mention]:
        query = """SELECT entity, named, name, style FROM mentions JOIN sentences ON id = sentence
            WHERE source = ? AND position = ? ORDER BY mentions.rowid"""
        rows = self._run(query, (record.source, record.position))
        return [Mention(Entity(e, bool(named)), name, Style(s)) for e, named, name, s in rows]

    def _sentences(self, condition: str, *values: object) -> Iterator[tuple[int, SentenceRecord]]:
        query = f"SELECT id, {_SENTENCE} FROM sentences WHERE {condition} ORDER BY id"
        for number, source, position, line, column, text, status, *rest in self._run(query, values):
            yield (
                number,
                SentenceRecord(source, position, line, column, text, Standing(status), *rest),
            )


def _source(row: tuple[Any, ...]) -> SourceRecord:
    number, name, kind, digest, title, text = row
    vocabulary = Vocabulary()
    if text:
        declared = json.loads(text)
        scales = {word: Scale(*scale) for word, scale in declared["scales"].items()}
        vocabulary = Vocabulary(scales, *(frozenset(declared.get(key, ())) for key in WORD_SETS))
    return SourceRecord(number, name, SourceKind(kind), digest, title, vocabulary)
