"""Inserts many rows with each statement, which is quicker than `executemany`."""

import sqlite3
from collections.abc import Sequence

_ROWS = 200


def insert_all(
    connection: sqlite3.Connection, insert: str, row: str, columns: Sequence[Sequence[object]]
) -> None:
    """`row` is the SQL for one row, and `columns` has the values for each of its parameters."""
    width, length = len(columns), len(columns[0])
    values: list[object] = [None] * (width * length)
    for n, column in enumerate(columns):
        values[n::width] = column
    whole = width * (length - length % _ROWS)
    for rows, start, end in ((_ROWS, 0, whole), (1, whole, len(values))):
        if start < end:
            chunks = (values[n : n + rows * width] for n in range(start, end, rows * width))
            connection.executemany(f"{insert} VALUES {', '.join([row] * rows)}", chunks)
