"""Finds entities by their names, and names by their entities."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

from nelsp.logic.formulas import Entity
from nelsp.store.bulk import insert_all
from nelsp.store.records import Mention, Style


class NameTable:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection, self._run = connection, connection.execute

    def last_entity(self) -> int:
        return self._run("SELECT max(entity) FROM mentions").fetchone()[0] or 0

    def last_mention(self) -> int:
        return self._run("SELECT max(rowid) FROM mentions").fetchone()[0] or 0

    def add(self, *columns: Sequence[object], named: bool) -> None:
        """The columns are a key, the word of kind that it leaves out, an entity and its name."""
        row = f"(?, ?, ?, ?, {named:d})"
        insert_all(self._connection, "INSERT OR IGNORE INTO names", row, columns)

    def add_bare_mentions(
        self, sentences: list[int], entities: list[int], names: list[str]
    ) -> None:
        insert, row = "INSERT OR FAIL INTO mentions", f"(?, ?, 1, ?, '{Style.BARE}')"
        insert_all(self._connection, insert, row, (sentences, entities, names))

    def sole_bearers(self, keys: list[str]) -> Iterable[tuple[int, int, str | None]]:
        """For each key that is known: its position, its entity and its spelling.

        The entity is 0 unless the key finds exactly one, which has a name. The spelling is None
        unless it is always the same.
        """
        query = """SELECT json_each.key, (
                SELECT min(entity) * (min(entity) = max(entity) AND min(named) AND max(kind) = '')
                FROM names WHERE names.key = value
            ), (
                SELECT CASE WHEN min(name) = max(name) THEN min(name) END
                FROM names WHERE names.key = value
            ) FROM json_each(?) WHERE EXISTS (SELECT 1 FROM names WHERE names.key = value)"""
        positions: Sequence[int] = range(len(keys))
        if self.last_mention() < len(keys) // 4:  # then reading all beats looking each one up
            known = {key for (key,) in self._run("SELECT key FROM names")}
            positions = list(compress(positions, map(known.__contains__, keys)))
            keys = [keys[n] for n in positions]
        rows = self._run(query, (json.dumps(keys),))
        return ((positions[n], thing, name) for n, thing, name in rows)

    def has(self, key: str) -> bool:
        return bool(self._run("SELECT 1 FROM names WHERE key = ? LIMIT 1", (key,)).fetchone())

    def bearers(self, key: str, limit: int) -> list[Entity]:
        query = """SELECT entity, named FROM names WHERE key = ? AND kind = ''
            ORDER BY entity DESC LIMIT ?"""
        rows = reversed(self._run(query, (key, limit)).fetchall())
        return list(dict.fromkeys(Entity(number, bool(named)) for number, named in rows))

    def count_sources(self, entity: Entity, mentions: int) -> int:
        query = """SELECT count(DISTINCT source) FROM sentences
            WHERE id IN (SELECT sentence FROM mentions WHERE entity = ? LIMIT ?)"""
        return int(self._run(query, (entity.id, mentions)).fetchone()[0])

    def longer(self, key: str, limit: int) -> dict[Entity, str]:
        query = "SELECT entity, named, kind FROM names WHERE key = ? AND kind > '' LIMIT ?"
        rows = sorted(self._run(query, (key, limit)))
        return {Entity(number, bool(named)): kind for number, named, kind in rows}

    def latest_with(self, word: str, mentions: int) -> list[tuple[Entity, str]]:
        """The names that have a word in them, among so many of the latest mentions."""
        # For the sake of DISTINCT, SQLite would go through the whole index of mentions.
        query = """SELECT DISTINCT entity, name FROM mentions NOT INDEXED WHERE rowid > ?2 AND named
            AND instr(name, ?1) AND instr(' ' || replace(name, ',', '') || ' ', ' ' || ?1 || ' ')"""
        rows = self._run(query, (word, self.last_mention() - mentions))
        return [(Entity(number, True), name) for number, name in sorted(rows)]

    def around(self, key: str, size: int) -> dict[str, str]:
        """The keys on either side in alphabetical order, each with a name."""
        side = """SELECT * FROM (SELECT key, name FROM names WHERE key {} ?1 AND kind = ''
            ORDER BY key {} LIMIT ?2)"""
        query = f"{side.format('>=', 'ASC')} UNION ALL {side.format('<', 'DESC')}"
        return dict(self._run(query, (key, size)))

    def title_above(self, sentence: int) -> str | None:
        query = """SELECT title FROM sentences JOIN sources ON sources.id = source
            WHERE sentences.id = ?"""
        return next((title for (title,) in self._run(query, (sentence,))), None)

    def source_name(self, source: int) -> str:
        return str(self._run("SELECT name FROM sources WHERE id = ?", (source,)).fetchone()[0])

    def entities(self) -> list[Entity]:
        rows = self._run("SELECT DISTINCT entity, named FROM mentions ORDER BY entity")
        return [Entity(number, bool(named)) for number, named in rows]

    def mentions_of(self, entity: Entity) -> Iterator[tuple[Mention, int, int, int]]:
        """Each way it is mentioned, in order, with the source, sentence and rank of the last."""
        query = """SELECT ways.name, ways.style, source, sentence, last FROM (
                SELECT name, style, min(rowid) AS first, max(rowid) AS last FROM mentions
                WHERE entity = ? GROUP BY name, style
            ) AS ways
            JOIN mentions ON mentions.rowid = last JOIN sentences ON sentences.id = sentence
            WHERE named = ? ORDER BY first"""
        rows = self._run(query, (entity.id, entity.named)).fetchall()
        for name, style, source, sentence, last in rows:
            yield Mention(entity, name, Style(style)), source, sentence, last
