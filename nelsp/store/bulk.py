"""Inserts many rows with each statement, which is quicker than `executemany`."""

import sqlite3
from collections.abc import Sequence

_ROWS = 200


def insert_all(
    connection: sqlite3.Connection, insert: str, row: str, values: Sequence[object]
) -> None:
    """`row` is the SQL for one row, and `values` has those of all rows, one row after another."""
    width = row.count("?")
    whole = len(values) - len(values) % (width * _ROWS)
    for rows, start, end in ((_ROWS, 0, whole), (1, whole, len(values))):
        if chunks := [values[n : n + rows * width] for n in range(start, end, rows * width)]:
            connection.executemany(f"{insert} VALUES {', '.join([row] * rows)}", chunks)
