"""Reads and writes the state of studying one encyclopedia. The caller holds the transaction."""

import sqlite3
from collections.abc import Iterable
from typing import Any, NamedTuple


class Lead(NamedTuple):
    """An article that waits to be read, and how it was found."""

    title: str
    sought: str
    origin: str | None
    depth: int


class Studies:
    def __init__(self, connection: sqlite3.Connection, encyclopedia: str) -> None:
        self._run, self._run_many = connection.execute, connection.executemany
        self._encyclopedia = encyclopedia

    def sources_titled(self, title: str) -> dict[int, bool]:
        """The sources that are articles with this title, and whether each is from here."""
        query = "SELECT source, encyclopedia = ? FROM study_articles WHERE title = ?"
        return {n: bool(here) for n, here in self._run(query, (self._encyclopedia, title))}

    def keep_article(self, source: int, title: str) -> None:
        row = source, self._encyclopedia, title
        self._run("INSERT INTO study_articles VALUES (?, ?, ?)", row)

    def add_visit(self, source: int, fields: tuple[object, ...], words: Iterable[str]) -> int:
        """`fields` are the columns after the source. Returns how many of the words are new."""
        insert = "INSERT INTO study_visits VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        visit = self._run(insert, (source, *fields)).lastrowid
        rows = ((word, visit) for word in words)
        return self._run_many("INSERT OR IGNORE INTO study_words VALUES (?, ?)", rows).rowcount

    def visits(self) -> list[tuple[Any, ...]]:
        """Each visit's title, its fields and its number of new words, in order."""
        query = """SELECT title, purpose, sought, origin, question, depth, sentences, understood,
                answered, (SELECT count(*) FROM study_words WHERE visit = study_visits.id)
            FROM study_visits JOIN study_articles USING (source)
            WHERE encyclopedia = ? ORDER BY id"""
        return self._run(query, (self._encyclopedia,)).fetchall()

    def disputed(self) -> list[int]:
        """The sentences of the articles that contradict the theory."""
        query = """SELECT id FROM sentences JOIN study_articles USING (source)
            WHERE encyclopedia = ? AND status = 'disputed' ORDER BY id"""
        return [number for (number,) in self._run(query, (self._encyclopedia,))]

    def passes(self, question: str) -> tuple[int, bool]:
        """How many passes a question has had, and whether the last changed its answer."""
        query = "SELECT passes, gained FROM study_questions WHERE encyclopedia = ? AND question = ?"
        row = self._run(query, (self._encyclopedia, question)).fetchone()
        return (row[0], bool(row[1])) if row else (0, True)

    def set_passes(self, question: str, passes: int, *, gained: bool) -> None:
        row = self._encyclopedia, question, passes, gained
        self._run("INSERT OR REPLACE INTO study_questions VALUES (?, ?, ?, ?)", row)

    def enqueue(self, leads: Iterable[Lead]) -> None:
        """A title that is reached again by a shorter way is taken up again from there."""
        insert = """INSERT INTO study_queue (encyclopedia, title, sought, origin, depth)
            VALUES (?, ?, ?, ?, ?) ON CONFLICT (encyclopedia, title) DO UPDATE
            SET sought = excluded.sought, origin = excluded.origin, depth = excluded.depth, done = 0
            WHERE excluded.depth < depth"""
        self._run_many(insert, ((self._encyclopedia, *lead) for lead in leads))

    def next_lead(self, depth: int) -> Lead | None:
        query = """SELECT title, sought, origin, depth FROM study_queue
            WHERE encyclopedia = ? AND done = 0 AND depth <= ? ORDER BY depth, id LIMIT 1"""
        row = self._run(query, (self._encyclopedia, depth)).fetchone()
        return Lead(*row) if row else None

    def finish_lead(self, title: str) -> None:
        update = "UPDATE study_queue SET done = 1 WHERE encyclopedia = ? AND title = ?"
        self._run(update, (self._encyclopedia, title))
