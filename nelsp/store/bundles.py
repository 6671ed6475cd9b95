"""The index of bulk-loaded facts. Each row packs many occurrences, which makes a load quicker."""

import sqlite3
from collections.abc import Iterator
from itertools import pairwise
from struct import Struct
from typing import TYPE_CHECKING, NamedTuple, cast

from nelsp.store.bulk import insert_all

if TYPE_CHECKING:
    from numpy import int64
    from numpy.typing import NDArray

_RUN, _NUMBER = Struct("<4I"), Struct("<I")
_BUCKET = 8


class Occurrences(NamedTuple):
    """The occurrences of things in statements, in columns, ordered by statement."""

    statements: "NDArray[int64]"
    predicates: "NDArray[int64]"
    places: "NDArray[int64]"
    things: "NDArray[int64]"
    """With 0, the statement is listed under its predicate."""


class Run(NamedTuple):
    """The statements of one load that have one thing with one predicate in one place."""

    predicate: int
    place: int
    length: int
    row: int
    start: int
    first: int


class Bundles:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection, self._run = connection, connection.execute

    def exist(self) -> bool:
        """A file of format 1 has no table for them until it is written to."""
        table = self._run("SELECT 1 FROM sqlite_master WHERE name = 'bundles'").fetchone()
        return bool(table and self._run("SELECT 1 FROM bundles").fetchone())

    def runs(self, thing: int, predicate: int = 0) -> Iterator[Run]:
        """The runs of a thing, or, if `thing` is 0, those of the predicate."""
        bucket, wanted = divmod(thing, _BUCKET)
        query = "SELECT id, first, tally FROM bundles WHERE predicate = ? AND shelf = ?"
        for row, first, tally in self._run(query, (0 if thing else predicate, bucket)).fetchall():
            start = 0
            for slot, its_predicate, place, length in _RUN.iter_unpack(tally):
                if slot == wanted:
                    yield Run(its_predicate, place, length, row, start, first)
                start += length

    def statements(self, run: Run, limit: int = -1) -> list[int]:
        end = run.start + (run.length if limit < 0 else min(run.length, limit))
        with self._connection.blobopen("bundles", "statements", run.row, readonly=True) as blob:
            packed = cast(bytes, blob[run.start * _NUMBER.size : end * _NUMBER.size])
        return [run.first + n for (n,) in _NUMBER.iter_unpack(packed)]

    def last_thing(self) -> int:
        """An upper bound on the ids of the things in the bundles."""
        (bucket,) = self._run("SELECT max(shelf) FROM bundles WHERE predicate = 0").fetchone()
        return _BUCKET * int(bucket or 0) + _BUCKET - 1

    def add(self, occurrences: Occurrences) -> None:
        """Stores the occurrences of one load."""
        import numpy as np  # late: only a load in bulk needs it

        def starts(*columns: "NDArray[int64]") -> "NDArray[int64]":
            """The positions where any column changes its value, with the start and the end."""
            changes = np.any([column[1:] != column[:-1] for column in columns], axis=0)
            return np.flatnonzero(np.concatenate(([True], changes, [True])))

        first, (statements, predicates, places, things) = occurrences.statements[0], occurrences
        keys = (things * (predicates.max() + 1) + predicates) * (places.max() + 1) + places
        order = np.argsort(keys, kind="stable")
        runs = starts(keys[order])
        predicates, places, things = (c[order[runs[:-1]]] for c in (predicates, places, things))
        listed, (buckets, slots) = np.where(things == 0, predicates, 0), np.divmod(things, _BUCKET)
        rows = starts(listed, buckets)
        columns = (
            listed[rows[:-1]].tolist(),
            buckets[rows[:-1]].tolist(),
            _cut(np.column_stack((slots, predicates, places, np.diff(runs))), rows * _RUN.size),
            _cut(statements[order] - first, runs[rows] * _NUMBER.size),
        )
        row = f"(NULL, {first:d}, ?, ?, ?, ?)"
        insert_all(self._connection, "INSERT OR FAIL INTO bundles", row, columns)


def _cut(numbers: "NDArray[int64]", offsets: "NDArray[int64]") -> list[bytearray]:
    packed = bytearray(numbers.astype("<u4"))  # sqlite3 would look for an adapter for `bytes`
    return [packed[start:end] for start, end in pairwise(offsets.tolist())]
