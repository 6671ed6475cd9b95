"""Reads and writes the state of studying one encyclopedia. The caller holds the transaction."""

import json
import sqlite3
from collections import Counter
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
        self._connection, self._encyclopedia = connection, encyclopedia

    def sources_titled(self, title: str) -> dict[int, bool]:
        """The stored articles with this title, and whether each is from this encyclopedia."""
        query = "SELECT source, encyclopedia = ? FROM study_articles WHERE title = ?"
        return {n: bool(here) for n, here in self._run(query, (self._encyclopedia, title))}

    def title_of(self, name: str) -> str | None:
        """The title of the source with this name, if it is an article of this encyclopedia."""
        query = """SELECT study_articles.title FROM sources JOIN study_articles ON source = id
            WHERE name = ? AND encyclopedia = ?"""
        row = self._run(query, (name, self._encyclopedia)).fetchone()
        return str(row[0]) if row else None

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

    def totals(self) -> tuple[int, Counter[str]]:
        """How many articles have been read in, and how many of their sentences have each status."""
        articles = "SELECT count(*) FROM study_articles WHERE encyclopedia = ?"
        statuses = """SELECT status, count(*) FROM sentences JOIN study_articles USING (source)
            WHERE encyclopedia = ? GROUP BY status"""
        here = (self._encyclopedia,)
        return self._run(articles, here).fetchone()[0], Counter(dict(self._run(statuses, here)))

    def stages(self, question: str) -> tuple[int, bool]:
        """The stages that a question has had, and whether their last pass changed its answer."""
        query = "SELECT passes, gained FROM study_questions WHERE encyclopedia = ? AND question = ?"
        row = self._run(query, (self._encyclopedia, question)).fetchone()
        return (row[0], bool(row[1])) if row else (0, True)

    def set_stages(self, question: str, stages: int, *, gained: bool) -> None:
        row = self._encyclopedia, question, stages, gained
        self._run("INSERT OR REPLACE INTO study_questions VALUES (?, ?, ?, ?)", row)

    def clear_stages(self, questions: Iterable[str]) -> None:
        delete = "DELETE FROM study_questions WHERE encyclopedia = ? AND question = ?"
        self._run_many(delete, ((self._encyclopedia, question) for question in questions))

    def queue(self, titles: Iterable[str]) -> "Queue":
        return Queue(self._connection, json.dumps([self._encyclopedia, *sorted(titles)]))


class Queue:
    """The articles that a breadth-first reading has come upon. Each joins it once."""

    def __init__(self, connection: sqlite3.Connection, start: str) -> None:
        self._connection, self._start = connection, start

    def extend(self, leads: Iterable[Lead]) -> None:
        insert = "INSERT OR IGNORE INTO study_queue VALUES (NULL, ?, ?, ?, ?, ?, 0)"
        self._connection.executemany(insert, ((self._start, *lead) for lead in leads))

    def first(self) -> Lead | None:
        query = """SELECT title, sought, origin, depth FROM study_queue
            WHERE start = ? AND done = 0 ORDER BY id LIMIT 1"""
        row = self._connection.execute(query, (self._start,)).fetchone()
        return Lead(*row) if row else None

    def finish(self, lead: Lead) -> None:
        update = "UPDATE study_queue SET done = 1 WHERE start = ? AND title = ?"
        self._connection.execute(update, (self._start, lead.title))

    def clear(self) -> None:
        self._connection.execute("DELETE FROM study_queue WHERE start = ?", (self._start,))
