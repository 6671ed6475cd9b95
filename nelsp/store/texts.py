"""Finds the stored sentences of texts, for the search for likely answers and for corrections."""

import json
import sqlite3
from collections.abc import Iterable

Row = tuple[int, int, str]
"""The number of a sentence, its source and its text."""
_OF_TEXTS = """SELECT sentences.id, source, text
    FROM sources CROSS JOIN sentences ON source = sources.id WHERE kind = 'text'"""


class Texts:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._run = connection.execute

    def text_of(self, number: int) -> str:
        """Empty for a statement of logic, whose text has no phrases."""
        query = """SELECT text FROM sentences CROSS JOIN sources ON source = sources.id
            WHERE sentences.id = ? AND kind = 'text'"""
        return "".join(text for (text,) in self._run(query, (number,)))

    def latest(self, after: int, limit: int) -> list[Row]:
        """The last sentences of the last sources, in order, as far as they come `after` one."""
        order = "ORDER BY sources.id DESC, sentences.id DESC"
        rows = self._run(f"{_OF_TEXTS} AND sentences.id > ? {order} LIMIT ?", (after, limit))
        return rows.fetchall()[::-1]

    def mentioning(self, entity: int, limit: int) -> list[int]:
        query = "SELECT DISTINCT sentence FROM mentions WHERE entity = ? LIMIT ?"
        return [number for (number,) in self._run(query, (entity, limit))]

    def following(self, number: int, count: int) -> list[Row]:
        """A sentence of a text, and those that were stored next for that text."""
        query = """SELECT sentences.id, source, text FROM sentences
            WHERE id BETWEEN ?1 AND ?1 + ?2 - 1 AND +source = (
                SELECT source FROM sentences JOIN sources ON sources.id = source
                WHERE sentences.id = ?1 AND kind = 'text')"""
        return self._run(query, (number, count)).fetchall()

    def titles(self, after: int, limit: int) -> list[tuple[int, str]]:
        """The last articles, as far as they come `after` one, each as its source and its title."""
        query = """SELECT id, title FROM sources WHERE id > ? AND title NOTNULL
            ORDER BY id DESC LIMIT ?"""
        return self._run(query, (after, limit)).fetchall()

    def articles_mentioning(self, entity: int, limit: int) -> list[tuple[int, str]]:
        query = """SELECT DISTINCT source, title FROM (
                SELECT sentence FROM mentions WHERE entity = ? LIMIT ?
            ) JOIN sentences ON sentences.id = sentence JOIN sources ON sources.id = source
            WHERE title NOTNULL"""
        return self._run(query, (entity, limit)).fetchall()

    def of_source(self, source: int, limit: int) -> list[Row]:
        """Its first sentences, in the order of its text."""
        query = "SELECT id, source, text FROM sentences WHERE source = ? ORDER BY position LIMIT ?"
        return self._run(query, (source, limit)).fetchall()

    def from_position(self, source: int, position: int, count: int) -> list[Row]:
        query = """SELECT id, source, text FROM sentences WHERE source = ? AND position >= ?
            ORDER BY position LIMIT ?"""
        return self._run(query, (source, position, count)).fetchall()

    def with_text(self, text: str) -> list[Row]:
        return self._run(f"{_OF_TEXTS} AND text = ?", (text,)).fetchall()

    def containing(self, letters: str) -> list[Row]:
        """The letters are in lower case."""
        return self._run(f"{_OF_TEXTS} AND instr(lower(text), ?)", (letters,)).fetchall()

    def has_links(self) -> bool:
        """Whether any sentence contradicts another, or was resolved with its help."""
        return bool(self._run("SELECT 1 FROM links LIMIT 1").fetchone())

    def disputing(self, numbers: Iterable[int]) -> list[int]:
        """The disputed sentences that contradict any of these."""
        query = """SELECT DISTINCT sentence FROM json_each(?) CROSS JOIN links ON other = value
            CROSS JOIN sentences ON sentences.id = sentence WHERE status = 'disputed' ORDER BY 1"""
        return [number for (number,) in self._run(query, (json.dumps([*numbers]),))]
