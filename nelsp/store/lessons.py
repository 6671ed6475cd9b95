"""The parser's model and training examples in the knowledge base file."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from typing import Any


def save_model(connection: sqlite3.Connection, text: str) -> None:
    connection.execute("INSERT INTO parser_model VALUES (?)", (text,))


def stored_model(connection: sqlite3.Connection) -> Any:
    row = connection.execute("SELECT record FROM parser_model").fetchone()
    return row and json.loads(row[0])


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


def lessons(connection: sqlite3.Connection) -> Iterator[tuple[int, Any]]:
    """The weight and draws of each, oldest first."""
    for weight, draws in connection.execute("SELECT weight, draws FROM lessons ORDER BY id"):
        yield weight, json.loads(draws)
