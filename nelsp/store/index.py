"""Finds statements by their things and predicates, as the reasoner's `Archive` protocol asks."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable
from functools import cache

from nelsp.store.bulk import insert_all
from nelsp.store.bundles import Bundles

_HELD = "status IN ('accepted', 'unchecked')"
_TABLES = "index_version", "predicates", "occurrences", "bundles", "postulates", "relatives"
_LINKS = (
    "DROP TABLE IF EXISTS links_of_rules",
    """CREATE TABLE links_of_rules (
        guard INTEGER NOT NULL, target INTEGER NOT NULL, second INTEGER NOT NULL,
        statement INTEGER NOT NULL, PRIMARY KEY (guard, target, second, statement)
    ) WITHOUT ROWID""",
    "CREATE INDEX links_to_target ON links_of_rules (target)",
)
"""The rules by their guards, which like their targets are rows of `predicates`. The table is made
with the index. A row may outlive its statement, whose number is never used again."""
_PREDICATE = "predicate = (SELECT id FROM predicates WHERE key = ?1)"


class Index:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._run, self._run_many = connection.execute, connection.executemany
        self.bundles = Bundles(connection)
        self._has_bundles = self.bundles.exist()
        self._keys: dict[int, str] = {}

    def version(self) -> int | None:
        """None if there is no index."""
        return next(iter(self._column("SELECT version FROM index_version")), None)

    def reset(self, version: int | None) -> None:
        self._keys.clear()
        for table in _TABLES:
            self._run(f"DELETE FROM {table}")
        if version:
            for command in _LINKS:
                self._run(command)
            self._run("INSERT INTO index_version VALUES (?)", (version,))

    def formulas(self, numbers: Iterable[int]) -> list[tuple[int, str]]:
        return [(number, formula) for number, formula, _ in self.statements(numbers)]

    def statements(self, numbers: Iterable[int]) -> list[tuple[int, str, bool]]:
        """Each with its number, its formula, and whether it is unchecked."""
        among = "id IN (SELECT value FROM json_each(?1))"
        query = f"""SELECT id, formula, 0 FROM postulates WHERE {among} UNION ALL
            SELECT id, formula, status = 'unchecked' FROM sentences WHERE {among} AND {_HELD}"""
        return self._run(query, (json.dumps(list(numbers)),)).fetchall()

    def numbers(self) -> list[int]:
        return self._column(
            f"SELECT id FROM postulates UNION ALL SELECT id FROM sentences WHERE {_HELD}"
        )

    def size(self, limit: int) -> int:
        """The number of statements, counted up to the limit."""
        query = f"SELECT count(*) FROM (SELECT 1 FROM sentences WHERE {_HELD} LIMIT ?)"
        return self._column(query, limit)[0]

    def having(
        self, predicate: str, place: int, thing: int | None = None, limit: int = -1
    ) -> list[int]:
        """The statements with such an occurrence, in order."""
        # SQLite uses a partial index only if the query repeats its condition.
        rest = (
            "place NOT IN (2, 3) AND ?3 IS NULL" if thing is None else "thing != 0 AND thing = ?3"
        )
        query = f"""SELECT statement FROM occurrences
            WHERE {_PREDICATE} AND place = ?2 AND {rest} ORDER BY statement LIMIT ?4"""
        found = self._column(query, predicate, place, thing, limit)
        if self._has_bundles and thing != 0 and (number := self._number_of(predicate)):
            runs = (
                run for run in self.bundles.runs(thing or 0, number) if run[:2] == (number, place)
            )
            found = sorted(set(found).union(*(self.bundles.statements(run, limit) for run in runs)))
        return found if limit < 0 else found[:limit]

    def having_among(self, numbers: Iterable[int], predicate: str, place: int) -> list[int]:
        query = f"""SELECT statement FROM json_each(?3) CROSS JOIN occurrences
            WHERE statement = value AND {_PREDICATE} AND +place = ?2 ORDER BY statement"""
        return self._column(query, predicate, place, json.dumps(list(numbers)))

    def things_in_place(self, things: Iterable[int], place: int) -> set[int]:
        """Those that have an occurrence there with no predicate."""
        query = f"""SELECT value FROM json_each(?3) WHERE EXISTS (SELECT 1 FROM occurrences
            WHERE thing != 0 AND thing = value AND {_PREDICATE} AND place = ?2)"""
        return set(self._column(query, "+", place, json.dumps(list(things))))

    def is_bundled(self, predicate: str) -> bool:
        """Whether some of its facts were loaded in bulk."""
        number = self._has_bundles and self._number_of(predicate)
        return bool(number and any(self.bundles.runs(0, number)))

    def places(self, predicate: str) -> list[int]:
        """The places in facts and rules where the predicate occurs, as values of `Place`."""
        query = """SELECT column1 FROM predicates, (VALUES (1), (5), (6))
            WHERE key = ? AND EXISTS (SELECT 1 FROM occurrences
                WHERE predicate = id AND place = column1 AND place NOT IN (2, 3))"""
        found = self._column(query, predicate)
        if self._has_bundles and (number := self._number_of(predicate)):
            found += (run.place for run in self.bundles.runs(0, number))
        return found

    def links_from(self, guards: Iterable[str]) -> list[tuple[str, str, str]]:
        """Each is a guard, a target and a second guard."""
        query = """SELECT value, (SELECT key FROM predicates WHERE id = target),
            (SELECT key FROM predicates WHERE id = second) FROM (
            SELECT DISTINCT value, target, second FROM json_each(?) CROSS JOIN predicates AS guards
            CROSS JOIN links_of_rules WHERE guards.key = value AND guard = guards.id)"""
        return self._run(query, (json.dumps(list(guards)),)).fetchall()

    def linked(self, target: str, guards: Iterable[str] | None = None) -> list[int]:
        """The rules with a link to the target from one of the guards, or from any."""
        query = "SELECT statement FROM links_of_rules WHERE target = ?"
        if guards is None:
            return self._column(query, self._number_of(target))
        query += """ AND guard IN (SELECT predicates.id FROM json_each(?) CROSS JOIN predicates
            WHERE predicates.key = value)"""
        return self._column(query, self._number_of(target), json.dumps(list(guards)))

    def about(self, thing: int) -> list[int]:
        query = "SELECT statement FROM occurrences WHERE thing != 0 AND thing = ?"
        runs = self.bundles.runs(thing) if self._has_bundles else ()
        return self._column(query, thing) + [
            n for run in runs for n in self.bundles.statements(run)
        ]

    def tally(self, thing: int) -> list[tuple[str, int, int]]:
        """How often the thing occurs with each predicate in each place."""
        query = """SELECT predicate, place, count(*)
            FROM occurrences WHERE thing != 0 AND thing = ? GROUP BY predicate, place"""
        bundled = self.bundles.runs(thing) if self._has_bundles else ()
        sizes = Counter[tuple[int, int]]()
        for predicate, place, size, *_ in (*self._run(query, (thing,)), *bundled):
            sizes[predicate, place] += size
        return [(self._key_of(predicate), place, n) for (predicate, place), n in sizes.items()]

    def last_thing(self) -> int:
        last = self._column("SELECT max(thing) FROM occurrences WHERE thing != 0")[0] or 0
        return max(last, self.bundles.last_thing() if self._has_bundles else 0)

    def relatives(self, family: str) -> list[tuple[str, int]]:
        query = "SELECT predicate, arity FROM relatives WHERE family = ?"
        return self._run(query, (family,)).fetchall()

    def has_postulate(self, formula: str) -> bool:
        return bool(self._column("SELECT id FROM postulates WHERE formula = ?", formula))

    def last_postulate(self) -> int:
        return self._column("SELECT min(id) FROM postulates")[0] or 0

    def add_relatives(self, rows: Iterable[tuple[str, str, int]]) -> None:
        self._run_many("INSERT OR IGNORE INTO relatives VALUES (?, ?, ?)", rows)

    def add_postulate(self, number: int, formula: str) -> bool:
        """Stores a postulate, and returns whether it is new."""
        cursor = self._run("INSERT OR IGNORE INTO postulates VALUES (?, ?)", (number, formula))
        return cursor.rowcount > 0

    def add(self, rows: Iterable[tuple[int, str, int, int]]) -> None:
        """Each row is a statement, a predicate, a place and a thing."""
        if columns := tuple(zip(*rows, strict=True)):
            statements, keys, places, things = columns
            numbers = list(map(cache(self.predicate_id), keys)), list(map(int, places))
            insert, row = "INSERT OR IGNORE INTO occurrences", "(?, ?, ?, ?)"
            insert_all(self._connection, insert, row, (statements, *numbers, things))

    def add_links(self, rows: Iterable[tuple[int, str, str, str]]) -> None:
        """Each row is a statement, a guard, a target and a second guard."""
        number = cache(self.predicate_id)
        numbered = [(*map(number, link), n) for n, *link in rows]
        self._run_many("INSERT OR IGNORE INTO links_of_rules VALUES (?, ?, ?, ?)", numbered)

    def predicate_id(self, key: str) -> int:
        self._run("INSERT OR IGNORE INTO predicates (key) VALUES (?)", (key,))
        return self._number_of(key)

    def _number_of(self, key: str) -> int:
        """0 for a predicate that the index lacks."""
        return next(iter(self._column("SELECT id FROM predicates WHERE key = ?", key)), 0)

    def _key_of(self, predicate: int) -> str:
        if predicate not in self._keys:
            query = "SELECT key FROM predicates WHERE id = ?"
            self._keys[predicate] = self._run(query, (predicate,)).fetchone()[0]
        return self._keys[predicate]

    def _column(self, query: str, *values: object) -> list[int]:
        return [row[0] for row in self._run(query, values)]
