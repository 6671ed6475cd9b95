"""The parser's model and training examples in the knowledge base file."""

import json
import sqlite3
from collections.abc import Sequence


def save_model(connection: sqlite3.Connection, text: str) -> None:
    connection.execute("INSERT INTO parser_model VALUES (?)", (text,))


def stored_model(connection: sqlite3.Connection) -> str | None:
    row = connection.execute("SELECT record FROM parser_model").fetchone()
    return row[0] if row else None


def add_lesson(
    connection: sqlite3.Connection,
    source: int | None,
    sentence: str,
    form: str,
    weight: int,
    draws: Sequence[object],
) -> None:
    values = source, sentence, form, weight, json.dumps(draws)
    connection.execute("INSERT INTO lessons VALUES (NULL, ?, ?, ?, ?, ?)", values)


def lessons(connection: sqlite3.Connection) -> tuple[tuple[int, str], ...]:
    """The weight of each with its draws in JSON, oldest first."""
    return tuple(connection.execute("SELECT weight, draws FROM lessons ORDER BY id"))


def corrections(connection: sqlite3.Connection) -> dict[str, str]:
    """The latest form that was given to each corrected sentence."""
    query = "SELECT sentence, form FROM lessons WHERE source IS NULL AND weight = 0 ORDER BY id"
    return dict(connection.execute(query))
